"""Each step of the set-up serves a command, and none that the tests need is missing."""

import pytest

from tests.probing.setup.cases import APP, CODE, NPM, POETRY, TEST_EXTRA, UV, WORKSPACE, library
from tests.support.probing import GO, node, package, run, sources, typed, values, within

VENV = "python3 -m venv .venv"
PIP = ".venv/bin/pip install"
PNPM = "pnpm install --frozen-lockfile"
SYNC = "uv sync --frozen"
FLAKE = GO | {"flake.nix": "mkShell { packages = [ go ]; }"}
PLUGIN = library()["pyproject.toml"].replace("'shop'", "'pay'") + "dependencies = ['shop']\n"
NUXT = {"nuxt.config.js": "", "package-lock.json": "{}"}

RSPEC = {
    "Gemfile": "gem 'rails'\ngem 'rspec-rails'\n",
    "bin/rails": "#!/usr/bin/env ruby\n",
    "db/schema.rb": "code\n",
    "spec/cart_spec.rb": "describe Cart do\n it 'a'\nend",
}
KEEPS_SCHEMA = "ActiveRecord::Migration.maintain_test_schema!\n"


def nuxt(version):
    manifest = package(scripts={"test": "jest"}, dependencies={"nuxt": version, "jest": "1"})
    return NPM | NUXT | {"package.json": manifest}


SET_UPS = {
    "a folder that only CI names": (GO | run("mkdir -p scratch", "go test ./..."), []),
    "a folder that the code embeds": (
        GO | {"web.go": "//go:embed all:site\n"} | run("mkdir site", "go test ./..."),
        ["mkdir -p site"],
    ),
    "tools that no command uses": (
        UV | {"package.json": package(devDependencies={"pa11y": "1"})},
        [SYNC],
    ),
    "an inner project that is only built": (
        NPM
        | sources("src", "js", 9)
        | {"perf/package.json": package(scripts={"build": "tsc"}, dependencies={"a": "1"})}
        | {"perf/package-lock.json": "{}", "perf/a.js": "code\n"},
        ["npm ci"],
    ),
    "a plugin that would get the last release of the product": (
        UV
        | sources("shop", "py", 9)
        | run("uv run pytest")
        | within("plugins/pay", library() | {"pyproject.toml": PLUGIN}),
        [SYNC],
    ),
    "CI's driver of another database": (
        library(TEST_EXTRA) | run("pip install -e .[test]", "pip install mysqlclient", "pytest"),
        [VENV, f"{PIP} -e '.[test]'"],
    ),
    "a requirements file beside a lock file": (
        UV | {"requirements-dev.txt": "ruff==1\nflask==1\n"},
        [SYNC, "uv pip install ruff==1"],
    ),
    "only another ecosystem has a lock file": (
        library("[dependency-groups]\ndev = ['pytest']\n")
        | {"Makefile": "init:\n\tuv sync\n", "package-lock.json": "{}"},
        ["make init"],
    ),
    "a build before tests that we cannot follow": (
        node({"test": "runner test", "test:full": "runner all", "build": "runner build"})
        | run("npm run build", "npm run test:full")
        | {".github/workflows/release.yml": "jobs: {publish: {steps: [{run: npm test}]}}\n"},
        ["npm install", "npm run build"],
    ),
    "a shell that no command enters": (UV | {"devbox.json": '{"packages": ["jq"]}'}, [SYNC]),
    "a package that the workspace leaves out": (
        node({"test": "jest"}, "jest")
        | {"pnpm-lock.yaml": "", "pnpm-workspace.yaml": "packages: [.]\n", "app/pnpm-lock.yaml": ""}
        | node({"test": "jest"}, "jest", folder="app"),
        [PNPM, f"cd app && {PNPM} --ignore-workspace"],
    ),
    "the extras of another folder": (
        APP | {"core/README.md": ""} | run("pip install ./core[test]", "pytest"),
        [VENV, f"{PIP} -r requirements.txt", f"{PIP} -e './core[test]'"],
    ),
    "a file of Travis beside a workflow": (
        UV
        | {".travis.yml": "script: [uv run pytest]\n"}
        | {
            ".github/workflows/test-docs.yml": "jobs: {test: {steps: "
            "[{run: uv sync --all-extras}, {run: uv run pytest}]}}\n"
        },
        [f"{SYNC} --all-extras"],
    ),
    "a build among the guide's first steps": (
        WORKSPACE | run("pnpm test") | {"CONTRIBUTING.md": "```sh\npnpm i\npnpm build\n```\n"},
        [PNPM, "pnpm build"],
    ),
    "a build that the guide only lists": (
        WORKSPACE | run("pnpm test") | {"CONTRIBUTING.md": "```sh\npnpm build\n```\n"},
        [PNPM],
    ),
    "a build that would undo the install's links to the sources": (
        node({"test": "jest", "postinstall": "preconstruct dev", "build": "preconstruct build"})
        | run("npm run build", "npm test"),
        ["npm install"],
    ),
    "a task that expects Poetry's environment in the clone": (
        CODE | {"pyproject.toml": POETRY.format("shop"), "Makefile": "test:\n\t.venv/bin/pytest\n"},
        ["POETRY_VIRTUALENVS_IN_PROJECT=true poetry install"],
    ),
    "specs that load the schema": (
        RSPEC | {"spec/rails_helper.rb": KEEPS_SCHEMA},
        ["bundle install"],
    ),
    "specs that do not load the schema": (
        RSPEC | {"spec/rails_helper.rb": f"# {KEEPS_SCHEMA}"},
        ["bundle install", "RAILS_ENV=test bin/rails db:test:prepare"],
    ),
    "Nuxt 2": (nuxt("^2.17.0"), ["npm ci"]),
    "Nuxt 3": (nuxt("^3.2.0"), ["npm ci", "npx nuxt prepare"]),
    "a runner from a plugin of tox": (
        APP
        | {"tox.ini": "[testenv]\nrunner = uv-venv-runner\n[testenv:lint]\ncommands = ruff check"}
        | run("tox -e lint"),
        [VENV, f"{PIP} -r requirements.txt", f"{PIP} tox tox-uv"],
    ),
}


@pytest.mark.parametrize(("files", "expected"), SET_UPS.values(), ids=SET_UPS)
def test_the_steps(files, expected, make_repo):
    assert typed(make_repo(files), "init_command") == expected


def test_a_shell_that_runs_every_step_of_ci_runs_the_tests(make_repo):
    files = dict(FLAKE)
    files[".github/workflows/ci.yml"] = (
        "defaults: {run: {shell: 'nix develop -c bash {0}'}}\n"
        "jobs: {test: {steps: [{uses: a/install-nix}, {run: go test ./...}]}}\n"
    )
    assert typed(make_repo(files), "test_command") == ["nix develop --command go test ./..."]


def test_an_environment_of_tox_needs_the_python_in_its_name(make_repo):
    files = APP | {
        "tox.ini": "[testenv]\ncommands = pytest\n",
        "Makefile": "test:\n\ttox -e py310\n",
    }
    assert "python3.10" in values(make_repo(files | run("make test")), "separate_tool")


@pytest.mark.parametrize(
    ("program", "start"), [("shop", 'PATH="$PWD/.venv/bin:$PATH" '), ("git", "")]
)
def test_tests_that_start_the_product_find_it(program, start, make_repo):
    files = library("[project.scripts]\nshop = 'shop:main'\n" + TEST_EXTRA)
    files["tests/test_cart.py"] += f"subprocess.run(['{program}', '--help'])\n"
    assert typed(make_repo(files), "test_command") == [f"{start}.venv/bin/pytest"]


def test_tasks_that_we_cannot_read_get_the_path(make_repo):
    files = CODE | {
        "requirements.txt": "invoke\npytest\n",
        "tasks.py": "from invoke import task\n@task\ndef test(c):\n    run_all(c)\n",
    }
    expected = 'PATH="$PWD/.venv/bin:$PATH" .venv/bin/invoke test'
    assert typed(make_repo(files | run("invoke test")), "test_command") == [expected]


def test_a_new_dependency_is_added_with_the_option_that_the_install_needs(make_repo):
    files = node({}, folder="api") | {"package.json": package(workspaces=["api"])}
    files["package-lock.json"] = "{}"
    repo = make_repo(files | run("npm ci --legacy-peer-deps"))
    expected = "npm install NAME -w PACKAGE --legacy-peer-deps"
    assert typed(repo, "add_dependency_command") == [expected]


def test_a_new_dependency_is_not_added_to_the_tools_around_the_product(make_repo):
    files = {"package.json": package(devDependencies={"prettier": "1"}), "pnpm-lock.yaml": ""}
    files |= node({"test": "jest"}, "jest", folder="app") | {"app/pnpm-lock.yaml": ""}
    assert typed(make_repo(files), "add_dependency_command") == ["cd app && pnpm add NAME"]
