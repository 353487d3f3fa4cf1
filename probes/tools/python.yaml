# Python's tools and package managers.

ecosystems:
  - name: python
    rank: 30
    manifests: [pyproject.toml, setup.py, setup.cfg, Pipfile, requirements.txt, pixi.toml,
                environment.yml, environment.yaml, requirements*.txt]
    languages: [python]
    package_manager: pip
    manager_signs:
      - {manager: uv, file: uv.lock}
      - {manager: poetry, file: poetry.lock}
      - {manager: pdm, file: pdm.lock}
      - {manager: pixi, file: pixi.lock}
      - {manager: pipenv, file: Pipfile}
      - {manager: pixi, file: pixi.toml}
      - {manager: poetry, file: pyproject.toml, key: tool.poetry}
      - {manager: hatch, file: hatch.toml, key: envs}
      - {manager: hatch, file: pyproject.toml, key: tool.hatch.envs}
      - {manager: uv, file: uv.toml}
      - {manager: uv, file: pyproject.toml, key: tool.uv}
      - {manager: pixi, file: pyproject.toml, key: tool.pixi}
      - {manager: pdm, file: pyproject.toml, key: tool.pdm.dev-dependencies}
      - {manager: pdm, file: pyproject.toml, key: tool.pdm.scripts}
      - {manager: pip, file: requirements.txt}
      - {manager: conda, file: environment.yml}
      - {manager: conda, file: environment.yaml}
    managers:
      - name: uv
        run_program: uv run
        project_commands: [sync, add, lock, run]
        elsewhere_options: [--with, --script, --no-project, --isolated]
      - name: poetry
        run_program: poetry run
        project_commands: [install, add, lock, run]
      - name: pdm
        run_program: pdm run
        project_commands: [install, add, lock, sync, run]
        elsewhere_options: [-g, --global]
      - name: pipenv
        run_program: pipenv run
        project_commands: [install, lock, sync, run]
      - {name: pixi, run_program: pixi run}
      - {name: hatch, run_program: hatch run}
    lock_files: [uv.lock, poetry.lock, pdm.lock, pixi.lock, Pipfile.lock, pylock*.toml,
                 conda-lock.yml, "*requirements*.txt"]

test_files:
  - languages: [python]
    names: [test_*py, "*_test.py", "*_tests.py", test.py, tests.py]
    matches: '\bdef test|\bclass \w+\(.{0,200}TestCase'
    match: [pkg/test_cart.py, shop/tests.py]
    not_match: [pkg/latest.py, pkg/testing.py]
  - names: [conftest.py]
    support: true
    match: [pkg/conftest.py]
  - names: ["*.robot"]
    matches: (?i)test cases
    match: [login.robot]

tools:
  - programs: [python]
    aliases: [py]
    languages: [python]
    options:
      takes_value: [-W, -X]
      flags: [-B, -E, -I, -O, -OO, -s, -S, -u]
      risky: [-c]
      end_at_operand: true
    wraps:
      - command_after: [-m]
        needs_marker: true
        match: [python -m tool arg, python3.12 -W error -m tool arg]
        not_match: [python script.py -m tool]
      - runs_file: true
        match: [python -u tool arg]
        not_match: [python -m tool arg]
    rules:
      - arguments: [-V]
        bare: true
        does: [look]
        any_arguments: true
        match: [python -V]
        not_match: [python --version]

  - programs: [pytest]
    aliases: [py.test]
    languages: [python]
    needed_options: [-m, -W, --ignore, --deselect, --doctest-modules]
    rules:
      - arguments: [--inline-snapshot=*fix*, --inline-snapshot=*create*,
                    --inline-snapshot=*update*, --inline-snapshot=*trim*,
                    --inline-snapshot=*review*]
        does: [rewrite]
        any_arguments: true
        match: [pytest --inline-snapshot=fix]
        not_match: [pytest --inline-snapshot=disable]
      - arguments: [--collect-only, --co]
        does: [other_check]
        any_arguments: true
        match: [pytest --co -q]
        not_match: [pytest --cov]
      - arguments: [-f, --looponfail, --pdb, --trace]
        does: [watch]
        any_arguments: true
        match: [pytest --pdb]
        not_match: [pytest --ff]
      - does: [test]
        any_arguments: true
        match: [pytest, .venv/bin/py.test -x tests]
        not_match: [pytest --pdb]
    usual:
      - run: "{run}pytest"
        ecosystem: python
        when:
          - {dependency: pytest}
          - {dependency: pytest-cov}
          - {dependency: pytest-asyncio}
          - {dependency: pytest-django}
          - {file: pytest.ini, unless: [{package_manager: hatch}]}
          - {file: pyproject.toml, contains: tool.pytest, unless: [{package_manager: hatch}]}
          - {file: "*pytest.toml"}
          - {file: .pytest.ini}
          - {file: setup.cfg, contains: tool:pytest}
          - {file: conftest.py, unless: [{package_manager: hatch}]}
          - {file: test*/conftest.py, unless: [{package_manager: hatch}]}
          - test_file: .py
            matches: (?m)^(import|from) pytest\b
            unless: [{package_manager: hatch}]
          # A file that calls its own `test_` functions is a script, whatever its name.
          - test_file: .py
            matches: &not_a_script '(?ms)\A(?!.*(^if __name__|^asyncio\.run\(|^[ \t]*(?:await )?(?:[\w.]+\()*test_\w+\(|^for [^\n]*\btest_)).*^((async )?def test_|class Test\w*:)'
            unless: [{package_manager: hatch}, {dependency: nose2}]
        # pytest cannot run Django's tests unless it has been set up for them.
        unless:
          - file: manage.py
            also: [{test_file: .py, matches: 'django\.test|rest_framework\.test'}]
            unless:
              - {dependency: pytest-django}
              - {test_file: .py, contains: pytest}
              - {file: "*pytest.*"}
              - {file: pyproject.toml, contains: tool.pytest}
              - {file: setup.cfg, contains: tool:pytest}
              - {file: conftest.py}
              - {file: "*/conftest.py"}
          - &set_up_in_a_package
            file: "*/pytest.ini"
            unless:
              - {file: "test*/*.py"}
              - {file: "*pytest.*"}
              - {file: pyproject.toml, contains: tool.pytest}
              - {file: setup.cfg, contains: tool:pytest}
              - {file: "*/pyproject.toml"}
      # From the root, pytest would not read the settings that lie beside the tests.
      - run: "{run}pytest"
        ecosystem: python
        when: [*set_up_in_a_package]
        beside_file: true
      # The tests are at the root, and the requirements beside the code.
      - run: pytest
        when:
          - file: test*/test_*.py
            matches: *not_a_script
            also: [{file: "*/requirements.txt"}]
        unless: [{file: pyproject.toml}, {file: setup.py}, {file: setup.cfg}, {file: Pipfile},
                 {file: "requirements*.txt"}, {file: package.json}, {file: go.mod},
                 {file: Cargo.toml}, {file: "test*/requirements*.txt"}]
    single_test:
      - tool: pytest
        run: "{run}pytest path/to/test_file.py::test_name"
        keeps: [-c, --ds, --import-mode]

  - programs: [unittest, nose2, nosetests, trial, behave]
    languages: [python]
    rules:
      - does: [test]
        any_arguments: true
        match: [unittest, nose2]
        not_match: [unittest --version]
    usual:
      - run: "{run}python -m unittest discover -s {folder}"
        ecosystem: python
        # Discovery does not enter a folder that is no package.
        when:
          - {file: test*/test*.py, contains: unittest}
          - {file: "*/test*/test*.py", contains: unittest, unless: [{file: "*/test*/__init__.py"}]}
        unless:
          - {file: manage.py}
          - {file: "*/manage.py", unless: [{file: setup.py}]}
          - {dependency: pytest}
          - {file: test*/__init__.py}
      - run: "{run}python -m unittest"
        ecosystem: python
        when: [{test_file: .py, contains: unittest}]
        unless:
          - {file: manage.py}
          - {file: "*/manage.py", unless: [{file: setup.py}]}
          - {file: runtests.py}
          - {dependency: pytest}
          # These need settings, which only Django's own runner loads.
          - {test_file: .py, contains: django.test}
    single_test:
      - tool: unittest
        run: "{run}python -m unittest package.module.TestClass.test_name"

  - programs: [ward]
    languages: [python]
    rules:
      - subcommands: [fixtures, completions]
        does: [chore]
        any_arguments: true
        match: [ward fixtures]
        not_match: [ward]
      - does: [test]
        any_arguments: true
        match: [ward]
        not_match: [ward fixtures]

  - programs: [stestr]
    languages: [python]
    rules:
      - subcommands: [run]
        does: [test]
        any_arguments: true
        match: [stestr run]
        not_match: [stestr init]

  - programs: [manage.py, django-admin, django]
    languages: [python]
    is_script: true
    rules:
      - subcommands: [test]
        does: [test]
        any_arguments: true
        match: [manage.py test, django-admin test]
        not_match: [manage.py check]
      - subcommands: [check]
        does: [lint, secondary]
        any_arguments: true
        match: [manage.py check, django-admin check]
        not_match: [manage.py makemigrations --check]
      - subcommands: [makemigrations]
        arguments: [--check, --dry-run]
        does: [other_check]
        any_arguments: true
        match: [manage.py makemigrations --check, django-admin makemigrations --check]
        not_match: [manage.py makemigrations]
      - subcommands: [makemigrations]
        does: [rewrite]
        any_arguments: true
        match: [manage.py makemigrations, django-admin makemigrations]
        not_match: [manage.py makemigrations --check]
      - subcommands: [showmigrations, sqlmigrate]
        does: [look]
        any_arguments: true
        match: [manage.py showmigrations, django-admin showmigrations]
        not_match: [manage.py runserver]
      - subcommands: [runserver]
        does: [watch]
        any_arguments: true
        match: [manage.py runserver, django-admin runserver]
        not_match: [manage.py migrate]
    usual:
      - run: "{run}python manage.py test"
        ecosystem: python
        when:
          - {file: manage.py}
          # `startproject` makes a folder of its own. In a library, such a folder is a demo.
          - file: "*/manage.py"
            unless: [{file: setup.py}, {file: pyproject.toml, contains: build-backend},
                     {dependency: pytest}]
        unless: [{dependency: pytest-django}]
        beside_file: true
    single_test:
      - tool: manage.py test
        run: "{run}python manage.py test app.tests.TestClass.test_name"
        keeps: [--settings]

  - programs: [doctest, py_compile, pip-audit]
    languages: [python]
    rules:
      - does: [other_check]
        any_arguments: true
        match: [doctest, py_compile]
        not_match: [doctest --version]

  - programs: [pylint, flake8, pyflakes, pycodestyle, pydocstyle, prospector, pylama]
    languages: [python]
    needed_options: [--select, --max-line-length, --max-complexity, --fail-under]
    report_options: [--output-file]
    rules:
      - does: [lint]
        any_arguments: true
        match: [pylint, flake8]
        not_match: [pylint --version]
    usual:
      - run: "{run}flake8"
        ecosystem: python
        when: [{dependency: flake8}]
      - run: flake8
        ecosystem: python
        when:
          - {file: .flake8}
          - {file: setup.cfg, contains: "[flake8"}
        unless: [{file: .pre-commit-config.yaml}]

  - programs: [ruff]
    languages: [python]
    needed_options: [--select, --extend-select, --preview]
    report_options: [--output-file, -o]
    settings:
      - configs:
          - {file: ruff.toml, key: fix}
          - {file: .ruff.toml, key: fix}
          - {file: pyproject.toml, key: tool.ruff.fix}
        or_above: true
        changes: lint
        does: [rewrite]
        unless_arguments: [--no-fix, --diff]
      # `--no-fix` does not turn this one off.
      - configs:
          - {file: ruff.toml, key: fix-only}
          - {file: .ruff.toml, key: fix-only}
          - {file: pyproject.toml, key: tool.ruff.fix-only}
        or_above: true
        changes: lint
        does: [rewrite]
        unless_arguments: [--no-fix-only, --diff]
    options: {flags: [-q, --quiet], takes_value: [--config]}
    rules:
      - subcommands: [format]
        arguments: [--check, --diff]
        does: [format]
        any_arguments: true
        match: [ruff format --check .]
        not_match: [ruff format .]
      - subcommands: [format]
        does: [rewrite]
        any_arguments: true
        formats_operands: true
        match: [ruff format]
        not_match: [ruff format --check .]
      - subcommands: [rule, config, linter, version, analyze]
        does: [look]
        any_arguments: true
        match: [ruff rule]
        not_match: [ruff clean]
      - subcommands: [clean, server]
        does: [chore]
        any_arguments: true
        match: [ruff clean]
        not_match: [ruff check -w]
      - subcommands: [check]
        arguments: [-w]
        does: [watch]
        any_arguments: true
        match: [ruff check -w]
        not_match: [ruff check src]
      - subcommands: [check]
        arguments: [--add-noqa]
        does: [rewrite]
        any_arguments: true
        match: [ruff check --add-noqa]
        not_match: [ruff check src]
      - subcommands: [check]
        does: [lint]
        any_arguments: true
        formats_operands: true
        match: [ruff check src, ruff check --no-fix]
        not_match: [ruff check --add-noqa]
      - arguments: [-w]
        does: [watch]
        any_arguments: true
        match: [ruff -w .]
        not_match: [ruff .]
      - does: [lint]
        any_arguments: true
        match: [ruff .]
        not_match: [ruff -w .]
    usual:
      - run: "{run}ruff check --no-fix"
        ecosystem: python
        when:
          - {dependency: ruff, also: [{file: pyproject.toml, matches: "(?m)^fix *= *true"}]}
          - {dependency: ruff, also: [{file: "*ruff.toml", matches: "(?m)^fix *= *true"}]}
      - run: "{run}ruff check ."
        ecosystem: python
        when: [{dependency: ruff}]
      - run: ruff check .
        ecosystem: python
        when:
          - {file: "*ruff.toml"}
          - {file: pyproject.toml, contains: tool.ruff}
        unless:
          - {file: .pre-commit-config.yaml}
          - {package_manager: hatch}
      - run: "{run}ruff format --check ."
        ecosystem: python
        when:
          - dependency: ruff
            also: [{file: .pre-commit-config.yaml, or_above: true, contains: ruff-format}]
            unless: [{dependency: black}]
          - {dependency: ruff, also: [{file: pyproject.toml, contains: ruff.format}]}
          - {dependency: ruff, also: [{file: Makefile, contains: ruff format}]}
          - {dependency: ruff, also: [{file: scripts/*, contains: ruff format}]}

  - programs: [bandit, vulture, deptry, lint-imports, interrogate, slotscheck, xenon]
    languages: [python]
    rules:
      - does: [lint, secondary]
        any_arguments: true
        match: [bandit, vulture]
        not_match: [bandit --version]

  - programs: [black, blue, pyink]
    languages: [python]
    options: {flags: [-q, --quiet]}
    rules:
      - arguments: [--check, --diff]
        does: [format]
        any_arguments: true
        match: [black --check .]
        not_match: [black -q .]
      - does: [rewrite]
        any_arguments: true
        formats_operands: true
        match: [black src]
        not_match: [black --check .]
    usual:
      - run: "{run}black --check ."
        ecosystem: python
        when: [{dependency: black}]
        unless: [{file: .pre-commit-config.yaml, or_above: true, contains: ruff-format}]

  - programs: [isort]
    languages: [python]
    options: {flags: [-q, --quiet]}
    rules:
      - arguments: [--check, --check-only, --diff, -c]
        does: [format]
        any_arguments: true
        match: [isort -c .]
        not_match: [isort --profile black .]
      - does: [rewrite]
        any_arguments: true
        formats_operands: true
        match: [isort .]
        not_match: [isort -c .]

  - programs: [ssort, pycln]
    languages: [python]
    rules:
      - arguments: [--check, --diff, -c]
        does: [format]
        any_arguments: true
        match: [ssort --check, pycln --check]
        not_match: [ssort]
      - does: [rewrite]
        any_arguments: true
        match: [ssort, pycln]
        not_match: [ssort --check]

  - programs: [yapf, autopep8, autoflake, docformatter]
    languages: [python]
    options: {combine: true}
    rules:
      - arguments: [-i]
        does: [rewrite]
        any_arguments: true
        match: [yapf -ir ., autopep8 -i app.py]
        not_match: [yapf -dr .]
      - does: [format]
        any_arguments: true
        match: [yapf --diff app.py, autoflake --check app.py]
        not_match: [yapf -ir .]

  - programs: [pyupgrade]
    languages: [python]
    rules:
      - does: [rewrite]
        any_arguments: true
        match: [pyupgrade --py311-plus app.py]
        not_match: [pyupgrade --version]

  - programs: [mypy, pyright, basedpyright, pytype]
    languages: [python]
    needed_options: [--strict, --disallow-*, --check-untyped-defs, --ignore-missing-imports]
    report_options: [--junit-xml, --*-report, --cache-dir]
    rules:
      - arguments: [-w]
        does: [watch]
        any_arguments: true
        match: [pyright -w]
        not_match: [mypy]
      - arguments: [--install-types]
        does: [typecheck, install]
        any_arguments: true
        match: [mypy --install-types --non-interactive src]
        not_match: [mypy --strict src]
      - arguments: [--createstub]
        does: [rewrite]
        any_arguments: true
        match: [pyright --createstub yaml]
        not_match: [mypy --strict src]
      - does: [typecheck]
        any_arguments: true
        match: [mypy, pyright]
        not_match: [pyright --createstub yaml]
    usual:
      - run: "{run}mypy"
        ecosystem: python
        when:
          - dependency: mypy
            also: [{file: pyproject.toml, matches: 'tool\.mypy\][^\[]*\n(files|packages)'}]
          - {dependency: mypy, also: [{file: "*mypy.ini", matches: \n(files|packages)}]}
      - run: "{run}mypy ."
        ecosystem: python
        when: [{dependency: mypy}]
      - run: "{run}pyright"
        ecosystem: python
        when: [{dependency: pyright}]
      - run: "{run}basedpyright"
        ecosystem: python
        when: [{dependency: basedpyright}]

  - programs: [ty, pyrefly, pyre]
    languages: [python]
    rules:
      - subcommands: [check]
        arguments: [-W, --watch]
        does: [watch]
        any_arguments: true
        match: [ty check --watch]
        not_match: [ty check]
      - subcommands: [check]
        does: [typecheck]
        any_arguments: true
        match: [ty check, pyrefly check]
        not_match: [ty check --watch]
    usual:
      - run: "{run}ty check"
        ecosystem: python
        when: [{dependency: ty}]

  - programs: [build]
    languages: [python]
    option_rules:
      - arguments: [-o]
        does: [write_output]
        match: [build -o out]
        not_match: [build --wheel]
    rules:
      - does: [build]
        any_arguments: true
        match: [build --wheel]
        not_match: [build --version]

  - programs: [twine]
    languages: [python]
    rules:
      - subcommands: [upload]
        does: [publish]
        any_arguments: true
        match: [twine upload dist/*]
        not_match: [twine check dist/*]
      - subcommands: [check]
        does: [other_check]
        any_arguments: true
        match: [twine check dist/*]
        not_match: [twine upload dist/*]

  - programs: [coverage]
    languages: [python]
    wraps:
      - subcommands: [run]
        options:
          takes_value: [--source, --rcfile, --omit, --include]
          flags: [-m, -p, -a, --branch]
        does: [coverage]
        match: [coverage run --source src -m tool arg]
        not_match: [coverage report]
    rules:
      - subcommands: [report]
        does: [coverage, other_check]
        any_arguments: true
        match: [coverage report]
        not_match: [coverage html]
      - does: [coverage, write_output]
        any_arguments: true
        match: [coverage html]
        not_match: [coverage report]

  - programs: [alembic]
    languages: [python]
    rules:
      - subcommands: [heads, history, current]
        does: [look]
        any_arguments: true
        match: [alembic heads]
        not_match: [alembic check]
      - subcommands: [check]
        does: [other_check]
        any_arguments: true
        match: [alembic check]
        not_match: [alembic upgrade head]

  - programs: [ptw, pytest-watcher, uvicorn, gunicorn, fastapi, streamlit, http.server]
    languages: [python]
    rules:
      - does: [watch]
        any_arguments: true
        match: [ptw, pytest-watcher]
        not_match: [ptw --version]

  - programs: [flask]
    languages: [python]
    rules:
      - subcommands: [run]
        does: [watch]
        any_arguments: true
        match: [flask run]
        not_match: [flask routes]

  - programs: [pip]
    aliases: [pip3]
    languages: [python]
    rules:
      - subcommands: [list, show, freeze, check]
        does: [look]
        any_arguments: true
        match: [pip list]
        not_match: [pip install upload]
      - subcommands: [install]
        does: [install]
        any_arguments: true
        match: [pip install upload]
        not_match: [pip list]

  - programs: [uv]
    languages: [python]
    options:
      takes_value: [--python, -p]
      flags: [-q, --quiet, --offline]
      folder: [--directory, --project]
    wraps:
      - subcommands: [run]
        options:
          takes_value: [--package, --extra, --group, --only-group, --no-group, --env-file,
                        --with, --with-requirements, --with-editable]
          flags: [--frozen, --locked, --no-sync, --all-extras, --all-groups, --all-packages, --dev,
                  --no-dev, --no-default-groups, --active, --isolated, --no-project, --exact, -m]
        package_options: [--with, --with-editable]
        known_packages: [., pytest, pytest-cov, pytest-xdist, pytest-asyncio, pytest-mock,
                         pytest-timeout, pytest-django, coverage, hypothesis, freezegun, ruff,
                         mypy, pyright, flake8, pylint, black, isort, bandit, pip-audit, tox,
                         tox-uv, nox, yamllint, codespell, pyyaml, tomli, jsonschema, packaging,
                         setuptools, requests, httpx, pydantic, numpy, pandas]
        match: [uv run tool arg, uv --directory api run --group test --frozen tool arg]
        not_match: [uv sync]
      - subcommands: [tool run]
        options: {risky: [--from, --with]}
        match: [uv tool run tool arg]
        not_match: [uv tool install tool]
    rules:
      - subcommands: [publish]
        does: [publish]
        any_arguments: true
        match: [uv publish]
        not_match: [uv build]
      - subcommands: [build]
        does: [build]
        any_arguments: true
        match: [uv build]
        not_match: [uv tree]
      - subcommands: [tree, pip list, pip show, pip freeze, pip check, pip tree]
        does: [look]
        any_arguments: true
        match: [uv tree]
        not_match: [uv lock --check]
      - subcommands: [lock]
        arguments: [--check, --locked]
        does: [other_check]
        any_arguments: true
        match: [uv lock --check]
        not_match: [uv lock]
      - subcommands: [lock, version]
        does: [bump_version]
        any_arguments: true
        match: [uv lock, uv version --bump minor]
        not_match: [uv lock --check]
      - subcommands: [sync, pip]
        does: [install]
        any_arguments: true
        match: [uv sync, uv pip install build upload]
        not_match: [uv lock]
    usual:
      - run: uv build
        ecosystem: python
        when: [{package_manager: uv, also: [{file: pyproject.toml, contains: build-backend}]}]

  - programs: [uv, poetry, pdm, maturin]
    option_rules:
      - subcommands: [build]
        arguments: [-o, --out, --output, -d, --dest]
        does: [write_output]
        match: [uv build -o out, pdm build -d out]
        not_match: [uv build]

  - programs: [uvx]
    languages: [python]
    wraps:
      - options: {takes_value: [-p, --python], flags: [-q], risky: [--from, --with]}
        match: [uvx --python 3.12 tool arg]
        not_match: [uvx --version]

  - programs: [pipx]
    languages: [python]
    wraps:
      - subcommands: [run]
        options: {risky: [--spec]}
        match: [pipx run tool arg]
        not_match: [pipx install tool]

  - programs: [poetry]
    languages: [python]
    options: {folder: [-C, --directory]}
    wraps:
      - subcommands: [run]
        match: [poetry run tool arg]
        not_match: [poetry install]
    rules:
      - subcommands: [publish]
        does: [publish]
        any_arguments: true
        match: [poetry publish]
        not_match: [poetry build]
      - subcommands: [build]
        does: [build]
        any_arguments: true
        match: [poetry build]
        not_match: [poetry show]
      - subcommands: [show, list]
        does: [look]
        any_arguments: true
        match: [poetry show]
        not_match: [poetry check]
      - subcommands: [check]
        does: [other_check]
        any_arguments: true
        match: [poetry check]
        not_match: [poetry lock]
      - subcommands: [lock, version]
        does: [bump_version]
        any_arguments: true
        match: [poetry lock]
        not_match: [poetry install]
      - subcommands: [install, sync]
        does: [install]
        any_arguments: true
        match: [poetry install]
        not_match: [poetry lock]
    usual:
      - run: poetry build
        ecosystem: python
        when: [{package_manager: poetry}]
        unless: [{file: pyproject.toml, matches: package-mode *= *false}]

  - programs: [pdm]
    languages: [python]
    wraps:
      - subcommands: [run]
        match: [pdm run tool arg]
        not_match: [pdm install]
    tasks:
      run_words: [run]
      has_other_commands: true
      own_commands: [install, sync, publish]
      match: [pdm run test, pdm test]
      not_match: [pdm install]
    rules:
      - subcommands: [publish]
        does: [publish]
        any_arguments: true
        match: [pdm publish]
        not_match: [pdm build]
      - subcommands: [build]
        does: [build]
        any_arguments: true
        match: [pdm build]
        not_match: [pdm show]
      - subcommands: [show, list, outdated]
        does: [look]
        any_arguments: true
        match: [pdm show]
        not_match: [pdm build]
    usual:
      - run: pdm build
        ecosystem: python
        when: [{package_manager: pdm, also: [{file: pyproject.toml, contains: build-backend}]}]

  - programs: [hatch]
    languages: [python]
    options: {takes_value: [-e, --env]}
    wraps:
      - subcommands: [run]
        match: [hatch run tool arg]
        not_match: [hatch test]
    tasks:
      run_words: [run]
      needs_run_word: true
      has_other_commands: true
      match: [hatch run test]
      not_match: [hatch test]
    rules:
      - subcommands: [publish]
        does: [publish]
        any_arguments: true
        match: [hatch publish]
        not_match: [hatch test]
      - subcommands: [test]
        does: [test]
        any_arguments: true
        match: [hatch test]
        not_match: [hatch check]
      - subcommands: [check fmt]
        does: [format]
        any_arguments: true
        match: [hatch check fmt]
        not_match: [hatch check code]
      - subcommands: [check types]
        does: [typecheck]
        any_arguments: true
        match: [hatch check types]
        not_match: [hatch check code]
      - subcommands: [check]
        does: [lint]
        any_arguments: true
        match: [hatch check, hatch check code]
        not_match: [hatch fmt --check]
      - subcommands: [fmt]
        arguments: [--check]
        does: [lint, format]
        any_arguments: true
        match: [hatch fmt --check]
        not_match: [hatch fmt]
      - subcommands: [fmt]
        does: [rewrite]
        any_arguments: true
        match: [hatch fmt]
        not_match: [hatch fmt --check]
      - subcommands: [build]
        does: [build]
        any_arguments: true
        match: [hatch build]
        not_match: [hatch version minor]
      - subcommands: [version]
        does: [bump_version]
        any_arguments: true
        match: [hatch version minor]
        not_match: [hatch build]
    usual:
      - run: hatch test
        ecosystem: python
        when: [{package_manager: hatch}]
        unless: [{dependency: pytest}]
      # These two replace `hatch fmt --check`, which is deprecated.
      - run: hatch check code
        ecosystem: python
        when:
          - {package_manager: hatch, also: [{file: "*ruff*.toml"}]}
          - {package_manager: hatch, also: [{file: pyproject.toml, contains: tool.ruff}]}
        # Hatch brings its own version of ruff, which need not agree with the project's.
        unless:
          - {file: .pre-commit-config.yaml, contains: ruff}
          - {file: pyproject.toml, matches: ruff (check|format)}
      - run: hatch check fmt
        ecosystem: python
        when:
          - {package_manager: hatch, also: [{file: "*ruff*.toml"}]}
          - {package_manager: hatch, also: [{file: pyproject.toml, contains: tool.ruff}]}
        unless:
          - {file: pyproject.toml, contains: tool.black}
          - {file: .pre-commit-config.yaml, contains: ruff}
          - {file: pyproject.toml, matches: ruff (check|format)}
      - run: hatch build
        ecosystem: python
        when: [{package_manager: hatch}]
    single_test:
      - tool: hatch test
        run: hatch test path/to/test_file.py::test_name

  - programs: [pipenv]
    languages: [python]
    wraps:
      - subcommands: [run]
        match: [pipenv run tool arg]
        not_match: [pipenv sync]
    tasks:
      run_words: [run]
      needs_run_word: true
      has_other_commands: true
      match: [pipenv run test]
      not_match: [pipenv install test]

  - programs: [pixi]
    languages: [python]
    options: {takes_value: [-e, --environment], flags: [--frozen, --locked]}
    wraps:
      - subcommands: [run]
        match: [pixi run -e dev tool arg]
        not_match: [pixi install]
    tasks:
      run_words: [run]
      needs_run_word: true
      has_other_commands: true
      match: [pixi run -e dev test]
      not_match: [pixi add test]

  - programs: [conda]
    languages: [python]
    wraps:
      - subcommands: [run]
        options: {takes_value: [-n, --name], flags: [--no-capture-output]}
        match: [conda run -n dev tool arg]
        not_match: [conda install tool]

  - programs: [anaconda]
    languages: [python]
    rules:
      - subcommands: [upload]
        does: [publish]
        any_arguments: true
        match: [anaconda upload]
        not_match: [anaconda search numpy]

  - programs: [rye]
    languages: [python]
    wraps:
      - subcommands: [run]
        match: [rye run tool arg]
        not_match: [rye sync]
    rules:
      - subcommands: [publish]
        does: [publish]
        any_arguments: true
        match: [rye publish]
        not_match: [rye sync]

  - programs: [flit, maturin]
    languages: [python]
    rules:
      - subcommands: [publish, upload]
        does: [publish]
        any_arguments: true
        match: [flit publish, maturin publish]
        not_match: [flit build]
      - subcommands: [build]
        does: [build]
        any_arguments: true
        match: [flit build, maturin build]
        not_match: [flit publish]

  - programs: [tox]
    languages: [python]
    options: {flags: [-q, -v, -p, -r, -R, --parallel, --skip-missing-interpreters]}
    tasks:
      run_words: [run]
      several: true
      checks_by_default: true
      own_commands: [list]
      name_options: [-e, -m, -f]
      file_options: [-c, --conf]
      match: [tox -e test, tox run -e test]
      not_match: [tox list]
    rules:
      - subcommands: [list]
        does: [look]
        any_arguments: true
        match: [tox list]
        not_match: [tox -e py]
      - arguments: [-l, --list, -a]
        does: [look]
        any_arguments: true
        match: [tox -l]
        not_match: [tox -e py]

  - programs: [nox]
    languages: [python]
    options: {takes_value: [--python, -p, --force-python], flags: [-v, -r, -R]}
    tasks:
      several: true
      checks_by_default: true
      name_options: [-s, --session, --sessions, -e]
      file_options: [-f, --noxfile]
      match: [nox -s test, nox --python 3.12 --session test]
      not_match: [nox -s lint]
    rules:
      - arguments: [-l, --list]
        does: [look]
        any_arguments: true
        match: [nox -l]
        not_match: [nox -s tests]

  - programs: [poe, invoke]
    languages: [python]
    options: {flags: [-v, --verbose]}
    tasks:
      match: [poe test -x, invoke test]
      not_match: [poe lint test]

installs:
  - &uv
    ecosystem: python
    package_manager: uv
    when: [{file: uv.lock}]
    run: uv sync --frozen
    commands: [uv sync]
    options:
      takes_value: [--group, --extra]
      flags: [--all-extras, --all-groups, --all-packages]
    freeze: UV_FROZEN=1
    group_option: --group
    extra_option: --extra
    add: uv pip install
    match: [uv sync, uv sync --locked --group test]
    not_match: [uv pip sync requirements.txt]
  - <<: *uv
    when: []
    run: uv sync
  - ecosystem: python
    package_manager: poetry
    run: poetry install
    commands: [poetry install, poetry sync]
    options:
      takes_value: [--with, --extras, -E]
      flags: [--all-extras, --all-groups, --no-root]
    group_option: --with
    extra_option: --extras
    add: poetry run pip install
    in_project: POETRY_VIRTUALENVS_IN_PROJECT=true
    match: [poetry install --with test -n]
    not_match: [poetry add pytest]
  - &pdm
    ecosystem: python
    package_manager: pdm
    when: [{file: pdm.lock}]
    run: pdm sync
    commands: [pdm install, pdm sync]
    options: {takes_value: [-G, --group, --with]}
    freeze: PDM_FROZEN_LOCKFILE=1
    group_option: -G
    extra_option: -G
    add: pdm run python -m ensurepip && pdm run python -m pip install
    match: [pdm install -G test]
    not_match: [pdm add pytest]
  - <<: *pdm
    when: []
    run: pdm install
  - &pipenv
    ecosystem: python
    package_manager: pipenv
    when: [{file: Pipfile.lock}]
    run: pipenv sync --dev
    commands: [pipenv install, pipenv sync]
    add: pipenv run pip install
    match: [pipenv install --dev]
    not_match: [pipenv install pytest]
  - <<: *pipenv
    when: []
    run: pipenv install --dev
  - &pixi
    ecosystem: python
    package_manager: pixi
    when: [{file: pixi.lock}]
    run: pixi install --frozen
    commands: [pixi install]
    match: [pixi install --locked]
    not_match: [pixi add pytest]
  - <<: *pixi
    when: []
    run: pixi install
  - ecosystem: python
    package_manager: conda
    run: conda env update --file {file}
    commands: [conda env update, conda env create]
    match: [conda env create]
    not_match: [conda env list]

packages:
  - {ecosystem: python, programs: [pytest], needs_project: true, comes_with: [pytest-*]}
  - {ecosystem: python, programs: [coverage], needs_project: true, comes_with: [pytest-cov]}
  - {ecosystem: python, programs: [mkdocs], needs_project: true, comes_with: [mkdocs-*]}
  - ecosystem: python
    programs: [sphinx-build, sphinx]
    name: sphinx
    needs_project: true
    comes_with: [sphinx-*, furo]
  - {ecosystem: python, programs: [django-admin, django], name: django, needs_project: true}
  - {ecosystem: python, programs: [lint-imports], name: import-linter, needs_project: true}
  - ecosystem: python
    programs: [nose2, ward, stestr, behave, mypy, pyright, basedpyright, pytype, ty, pyrefly,
               pylint, deptry, zensical, alembic, flask, build, invoke, slotscheck, pdoc,
               prospector]
    needs_project: true
  - {ecosystem: python, programs: [flake8], comes_with: [flake8-*]}
  - ecosystem: python
    programs: [ruff, black, isort, pyflakes, pycodestyle, pydocstyle, bandit, vulture, yapf,
               autopep8, pre-commit, prek, codespell, yamllint, ansible-lint, detect-secrets,
               twine, interrogate, pydoclint, doc8, rstcheck, autoflake, docformatter, pyupgrade,
               pycln, validate-pyproject, check-jsonschema]
  - {ecosystem: python, programs: [poe], name: poethepoet, needs_project: true}
  - {ecosystem: python, programs: [tox], needs_project: true, comes_with: [tox-*]}
  - {ecosystem: python, programs: [nox], needs_project: true}
  - ecosystem: python
    programs: [typos, zizmor, reuse, semgrep, sqlfluff, djlint, mdformat, rumdl, cpplint, cfn-lint]
    is_global: true

  # tox fetches what `requires` lists, but not the plugin that has a runner.
  - ecosystem: python
    programs: [tox]
    name: tox-uv
    is_plugin: true
    when:
      - {file: tox.*, contains: uv-venv}
      - {file: pyproject.toml, contains: uv-venv}

  # What many projects' tests need, and no list of theirs names.
  - ecosystem: python
    programs: [pytest]
    name: pytest-cov
    is_plugin: true
    arguments: [--cov, --cov=*]
    when:
      - {file: pytest.ini, contains: --cov}
      - {file: setup.cfg, matches: 'addopts[^\[]*--cov'}
      - {file: pyproject.toml, matches: 'addopts *= *(\[[^\]]*|"+[^"]*)--cov'}
  - {ecosystem: python, programs: [pytest], name: pytest-xdist, is_plugin: true, arguments: [-n]}
  - ecosystem: python
    programs: [pytest]
    name: pytest-asyncio
    is_plugin: true
    when:
      - {file: pytest.ini, contains: asyncio_mode}
      - {file: pyproject.toml, contains: asyncio_mode}
      - {test_file: .py, matches: 'mark\.asyncio|pytest_asyncio'}
  - ecosystem: python
    programs: [pytest]
    name: pytest-django
    is_plugin: true
    when:
      - {file: pytest.ini, contains: DJANGO_SETTINGS_MODULE}
      - {test_file: .py, contains: mark.django_db}
  - ecosystem: python
    programs: [pytest]
    name: pytest-mock
    is_plugin: true
    when: [{test_file: .py, matches: 'mocker\.patch|pytest_mock'}]
  - ecosystem: python
    programs: [pytest]
    name: aiosqlite
    is_plugin: true
    when: [{file: test*/conftest.py, contains: sqlite+aiosqlite}]
  - ecosystem: python
    programs: [pytest, unittest]
    name: httpx
    is_plugin: true
    comes_with: [httpx2]
    when:
      - {file: test*/conftest.py, matches: '(fastapi|starlette)\.testclient'}
      - {test_file: .py, matches: '(fastapi|starlette)\.testclient'}

preparations:
  - commands: [manage.py compilemessages, django-admin compilemessages, pybabel compile]
    match: [pybabel compile -d app/translations]
    not_match: [manage.py makemessages]
  # With this storage, no page that names a static file renders until they are collected.
  - commands: [manage.py collectstatic]
    ecosystem: python
    run: "{run}python manage.py collectstatic --no-input"
    when:
      - file: "*/settings.py"
        contains: ManifestStaticFilesStorage
        also: [{file: "*/settings.py", matches: 'STATIC_ROOT *=.*staticfiles'}, {file: manage.py}]
    unless: [{file: staticfiles}]
    match: [manage.py collectstatic --no-input]
    not_match: [manage.py findstatic]
  - commands: [manage.py migrate, alembic upgrade, flask db upgrade]
    uses_database: true
    match: [manage.py migrate]
    not_match: [manage.py makemigrations]

ci_packages: [pip, wheel, build, twine, virtualenv, uv, poetry, poetry-*, pdm, hatch, pipenv, flit,
              tox, tox-*, nox, coveralls, python-coveralls, codecov, codecov-*, codacy-*,
              pytest-github-actions-*, cibuildwheel]
ci_variables: [PIP_*, UV_*, POETRY_*, PDM_*, PIPENV_*, HATCH_*, TOX*, NOX*, PY_COLORS, PYTHON,
               PYTHONUNBUFFERED, PYTHONDONTWRITEBYTECODE, PYTHONDEVMODE, PYTHONWARN*, PYTHON_GIL,
               PYTHONIOENCODING, PYTHONUTF8, PYTHONHASHSEED, PYTEST_ADDOPTS, COVERAGE_*]
