"""What misleads a detector that goes by names.

Each case gives the files, and the first command or None.
"""

import pytest

from agentteam.probing.engine import probe
from tests.support.probing import (
    GO,
    JAVA,
    PYTHON,
    RUBY,
    RUST,
    commands,
    node,
    package,
    run,
    sources,
    within,
    workflow,
)

ESLINT = {"eslint.config.js": ""}
UV = {
    "uv.lock": "",
    "pyproject.toml": "[project]\nname = 'a'\n[dependency-groups]\ndev = ['pytest', 'ruff']\n",
}
PNPM_WORKSPACE = {"pnpm-workspace.yaml": "packages: [packages/*]\n", "pnpm-lock.yaml": ""}

TESTS = {
    "npm's placeholder": (node({"test": 'echo "Error: no test specified" && exit 1'}), None),
    "a script that only talks": (node({"test": "echo no tests yet"}), None),
    "a runner with no tests": (
        {"package.json": package(scripts={"test": "jest"}), "a.js": "code\n"},
        None,
    ),
    "an empty test package": (PYTHON | UV | {"tests/test_a.py": "", "tests/__init__.py": ""}, None),
    "tests only in a fixture": (
        {"go.mod": "module a\n", "a.go": ""} | within("testdata", GO),
        None,
    ),
    "tests only in a template": (within("{{cookiecutter.name}}", PYTHON), None),
    "bare vitest waits": (node({"test": "vitest"}), "npm test -- --run"),
    "bare vitest under pnpm": (
        node({"test": "vitest"}) | {"pnpm-lock.yaml": ""},
        "pnpm test --run",
    ),
    "react-scripts waits": (node({"test": "react-scripts test"}), "npm test -- --watchAll=false"),
    "a watching script": (
        node({"test": "jest --watch", "test:ci": "jest --ci"}),
        "npm run test:ci",
    ),
    "bun's own runner is not the script": (
        node({"test": "vitest run"}) | {"bun.lock": ""},
        "bun run test",
    ),
    "the declared manager beats a stale lock": (
        node({"test": "jest"}, packageManager="pnpm@9.0.0") | {"package-lock.json": "{}"},
        "pnpm test",
    ),
    "test only lints": (node({"test": "eslint .", "unit": "mocha"}), "npm run unit"),
    "test needs a browser": (
        node({"test": "playwright test", "test:unit": "vitest run"}),
        "npm run test:unit",
    ),
    "test updates snapshots": (
        node({"test": "jest --updateSnapshot", "test:ci": "jest"}),
        "npm run test:ci",
    ),
    "test records snapshots": (node({"test": "jest -u"}, "jest"), "npx jest"),
    "a variable records them": (
        RUST | {"Makefile": "test:\n\tUPDATE_EXPECT=1 cargo test\n"},
        "cargo test",
    ),
    "cross-env sets that variable": (node({"test": "cross-env UPDATE_SNAPSHOTS=1 mocha"}), None),
    "that variable is off": (node({"test": "UPDATE_SNAPSHOTS=0 mocha"}), "npm test"),
    "an unknown program deploys": (
        GO | {"Makefile": "test:\n\todd deploy\n\tgo test ./...\n"},
        "go test ./...",
    ),
    "test opens a vault": (
        node({"test": "op run -- jest", "test:unit": "jest unit"}),
        "npm run test:unit",
    ),
    "CI hands test a secret": (
        node({"test": "jest", "test:unit": "jest unit"})
        | workflow(
            {"run": "npm test", "env": {"KEY": "${{ secrets.KEY }}"}}, {"run": "npm run test:unit"}
        ),
        "npm run test:unit",
    ),
    "a secret for the coverage report": (
        node({"test": "jest", "test:unit": "jest unit"})
        | workflow(
            {"run": "npm test", "env": {"KEY": "${{ secrets.CODECOV }}"}},
            {"run": "npm run test:unit"},
        ),
        "npm test",
    ),
    "the whole suite also builds and checks": (
        node(
            {
                "test": "tsc --noEmit && eslint . && typedoc && npm run test:unit",
                "test:unit": "mocha",
            }
        )
        | {"CONTRIBUTING.md": "`npm test`"}
        | run("npm run test:unit"),
        "npm test",
    ),
    "composer installs elsewhere": (
        {"composer.json": package(config={"bin-dir": "bin"}), "phpunit.xml": ""}
        | {"src/A.php": "code\n", "tests/ATest.php": "function testA() {}\n"},
        "bin/phpunit",
    ),
    "test deploys": (
        GO | {"Makefile": "test: up\n\tgo test ./...\nup:\n\tkubectl apply -f k\n"},
        "go test ./...",
    ),
    "test needs a container": (
        GO | {"Makefile": "test:\n\tdocker run a go test ./...\n"},
        "go test ./...",
    ),
    "test calls a lost script": (
        GO | {"Makefile": "test:\n\t./scripts/test.sh\n"},
        "go test ./...",
    ),
    "the docs name a lost target": (
        GO | {"Makefile": "all:\n", "CONTRIBUTING.md": "`make test`\n"},
        "go test ./...",
    ),
    "the docs warn against it": (
        GO
        | {
            "Makefile": "unit:\n\tgo test ./...\nspec:\n\tgo test ./...\n",
            "AGENTS.md": "Never `make spec`. Use `make unit`.",
        },
        "make unit",
    ),
    "the docs forbid the usual command": (
        JAVA
        | {"build.gradle": "", "README.md": "Do not run `gradle test`, it fails."}
        | run("gradle testFreeDebug"),
        "gradle testFreeDebug",
    ),
    "the docs only set a condition": (
        GO | {"AGENTS.md": "Never run `go test ./...` without a reason."},
        "go test ./...",
    ),
    "a no-break space in what they forbid": (
        GO | {"AGENTS.md": "Do not run `go\u00a0test ./...`."},
        None,
    ),
    "an operator's tests need its Makefile": (
        GO | {"Makefile": "test:\n\tgo fmt ./...\n\tKUBEBUILDER_ASSETS=bin go test ./...\n"},
        "make test",
    ),
    "the docs only describe": (
        RUST | {"AGENTS.md": "The hook does not run `cargo test`, sadly."},
        "cargo test",
    ),
    "the docs warn of leaving it out": (
        RUST | {"AGENTS.md": "If you do not run `cargo test`, CI fails."},
        "cargo test",
    ),
    "a condition after two commands": (
        RUST | {"AGENTS.md": "Never run `cargo test` or `a b` as root."},
        "cargo test",
    ),
    "the docs also ask for it": (
        RUST | {"AGENTS.md": "Run `cargo test`. Docs: do not run `cargo test`."},
        "cargo test",
    ),
    "the docs name another": (
        RUST | {"AGENTS.md": "Do not run `a b` or `cargo test`; use `cargo nextest run`."},
        "cargo nextest run",
    ),
    "a task named for an unusual tool": (
        RUST | {"Makefile": "tarpaulin:\n\tcargo tarpaulin\n"},
        "cargo test",
    ),
    "only an operator's other tests need it": (
        GO | {"Makefile": "test-integration:\n\tKUBEBUILDER_ASSETS=bin go test ./...\n"},
        "go test ./...",
    ),
    "a placeholder in braces": (
        JAVA
        | {"build.gradle": "", "AGENTS.md": "Don't use `gradle test`. Run `gradle {variant}Test`."},
        None,
    ),
    "a prerequisite fetches the script": (
        GO
        | {
            "Makefile": "test: tools/kit\n\t./tools/kit/prepare.sh\n\tgo test ./...\n"
            "tools/kit:\n\tgit clone a $@\n"
        },
        "make test",
    ),
    "a script in dev/ need not watch": (
        GO
        | {
            "Makefile": "test:\n\tpython dev/test_names.py\n\tgo test ./...\n",
            "dev/test_names.py": "code\n",
        },
        "make test",
    ),
    "a task is judged by its work": (
        GO | {"Makefile": "test:\n\tgo build ./...\n"},
        "go test ./...",
    ),
    "a script finds its way back to the root": (
        GO
        | {"Makefile": "test:\n\thack/run.sh\n", "hack/tools/a.txt": ""}
        | {"hack/run.sh": 'cd hack/tools\ncd "$REPO_ROOT"\ngo test ./...\n'},
        "make test",
    ),
    "make's check, made of files": (
        {
            "Makefile": "check: $(T:%.sh=$(B)/%.out)\n\t@echo done\n",
            "tests/a.sh": "a\n",
            "tests/b.sh": "b\n",
        },
        "make check",
    ),
    "a script needs the environment": (
        PYTHON
        | UV
        | {"scripts/test.sh": "pytest\n"}
        | run("bash scripts/test.sh", "uv run bash scripts/test.sh"),
        "uv run bash scripts/test.sh",
    ),
    "uv wraps": (PYTHON | UV, "uv run pytest"),
    "uv wraps where CI and the docs all say so": (
        PYTHON | run("uv run pytest -q"),
        "uv run pytest",
    ),
    "an extra must be asked for": (
        PYTHON
        | {
            "uv.lock": "",
            "pyproject.toml": "[project]\nname='a'\noptional-dependencies.test=['pytest']\n",
        },
        "uv run --extra test pytest",
    ),
    "nox is listed only for its types": (
        PYTHON
        | {
            "uv.lock": "",
            "pyproject.toml": "[project]\nname='a'\n[dependency-groups]\ntyping=['nox']\n",
        }
        | {
            "noxfile.py": "@nox.session\ndef test(session):\n    session.run('nose2')\n",
            "AGENTS.md": "`nox -s test`",
        },
        "nox -s test",
    ),
    "poetry wraps": (PYTHON | {"poetry.lock": ""}, "poetry run pytest"),
    "a build backend is no manager": (
        PYTHON | {"pyproject.toml": "[build-system]\nrequires=['hatchling']\n"},
        "pytest",
    ),
    "django has its own runner": (
        {
            "manage.py": "",
            "requirements.txt": "django\n",
            "a/tests.py": "class A(TestCase):\n def test_a(self): 1\n",
        },
        "python manage.py test",
    ),
    "the tests belong to a member": (
        {"uv.lock": "", "pyproject.toml": "[tool.uv.workspace]\nmembers = ['backend']\n"}
        | within("backend", PYTHON),
        "cd backend && uv run pytest",
    ),
    "unit tests come before a browser's": (
        within("backend", PYTHON) | node({"test": "playwright test"}, folder="frontend"),
        "cd backend && pytest",
    ),
    "a cargo workspace": (
        RUST | {"Cargo.toml": "[package]\n[workspace]\nmembers=['b']\n"},
        "cargo test --workspace",
    ),
    "features that CI always adds": (
        RUST | run("cargo test --all-features"),
        "cargo test --all-features",
    ),
    "the gradle wrapper": (JAVA | {"build.gradle": "", "gradlew": "#!/bin/sh\n"}, "./gradlew test"),
    "CI skips the tests": (
        JAVA | {"pom.xml": "", "mvnw": ""} | run("./mvnw package -DskipTests"),
        "./mvnw test",
    ),
    "bundler wraps": (RUBY | {"Rakefile": "Rake::TestTask.new\n"}, "bundle exec rake test"),
    "a workspace with no script at its root": (
        PNPM_WORKSPACE
        | {"package.json": "{}"}
        | node({"test": "jest"}, folder="packages/a")
        | node({"test": "jest"}, folder="packages/b"),
        "pnpm -r test",
    ),
    "turbo has nothing to call": (
        PNPM_WORKSPACE
        | {"package.json": package(scripts={"test": "turbo test"})}
        | node({}, folder="packages/a"),
        None,
    ),
}

LINTS = {
    "a fixing script": (node({"lint": "eslint --fix ."}, "eslint") | ESLINT, "npx eslint ."),
    "a variant of the fixing flag": (node({"lint": "oxlint --fix-suggestions"}), None),
    "a fix that is only shown": (node({"lint": "eslint --fix-dry-run ."}), "npm run lint"),
    "an unknown program fixes": (node({"lint": "odd lint:fix"}), None),
    "an unknown program formats": (node({"lint": "eslint . && odd format"}), None),
    "an unknown program checks the format": (
        node({"lint": "eslint . && odd format --check"}),
        "npm run lint",
    ),
    "its checking twin": (
        node({"lint": "biome check --write", "lint:check": "biome check"}),
        "npm run lint:check",
    ),
    "a fix two calls down": (
        node({"lint": "run-s lint:*", "lint:js": "eslint .", "lint:md": "prettier -w ."}),
        "npm run lint:js",
    ),
    "a fix in a pre-script": (node({"prelint": "prettier --write .", "lint": "eslint ."}), None),
    "a hook is never the command": (node({"prepublishOnly": "eslint ."}), None),
    "vue's lint fixes by default": (
        node({"lint": "vue-cli-service lint"}, "@vue/cli-plugin-eslint"),
        "npx vue-cli-service lint --no-fix",
    ),
    "a linter with no config": (node({}, "eslint"), None),
    "a script of ESLint with no config": (
        {"package.json": package(scripts={"lint": "eslint ."}), "a.js": "a\n"},
        None,
    ),
    "next lint would ask for a config": (node({"lint": "next lint"}), None),
    "the config is in a folder above": (
        node({"lint": "next lint"}, folder="web") | ESLINT,
        "cd web && npm run lint",
    ),
    "the config is in the manifest": (node({"lint": "next lint"}, eslintConfig={}), "npm run lint"),
    "the config is in a manifest below": (
        node({"lint": "next lint"}) | node({}, folder="packages/a", eslintConfig={}),
        "npm run lint",
    ),
    "the config is handed over": (node({"lint": "next lint --config a.js"}), "npm run lint"),
    "ESLint 8 reads the old config": (
        node({}, dependencies={"eslint": "^8.1.0"}) | {".eslintrc": ""},
        "npx eslint .",
    ),
    "ESLint 9 does not": (node({}, dependencies={"eslint": "^9.1.0"}) | {".eslintrc": ""}, None),
    "a chart only deploys the code": (
        node({"lint": "eslint ."}, folder="app")
        | sources("app/src", "js", 20)
        | {"charts/a/Chart.yaml": "name: a\n"},
        "cd app && npm run lint",
    ),
    "a task named for the tool": (
        RUST | {"Makefile": "clippy:\n\tcargo clippy -- -D warnings\n"},
        "make clippy",
    ),
    "a check of something else": (
        {"scripts/model-check.py": "code\n"} | run("python scripts/model-check.py"),
        None,
    ),
    "a script named only check": (
        {"a/run-checks.py": "code\n"} | run("python a/run-checks.py"),
        "python a/run-checks.py",
    ),
    "a script that wraps the tool": (
        node({"test:js": "node bin/w.js eslint src"}) | {"bin/w.js": "#!/bin/node"},
        "npm run test:js",
    ),
    "a format check stands in": (node({"format": "prettier --check ."}), "npm run format"),
    "a type check stands in": (node({"typecheck": "tsc --noEmit"}), "npm run typecheck"),
    "a prerequisite formats": (
        GO | {"Makefile": "lint: fmt\n\tgo vet ./...\nfmt:\n\tgofmt -w .\n"},
        "go vet ./...",
    ),
    "a flag hides in a variable": (
        PYTHON | UV | {"Makefile": "F = --fix\nlint:\n\truff check $(F)\n"},
        "uv run ruff check .",
    ),
    "ruff's config fixes": (
        PYTHON | UV | {"ruff.toml": "fix = true\n"},
        "uv run ruff check --no-fix",
    ),
    "an action runs the linter": (
        GO | workflow({"uses": "golangci/golangci-lint-action@v8"}),
        "golangci-lint run",
    ),
    "a config before the sub-command": (
        GO | {"Makefile": "lint:\n\tgolangci-lint -c a/b.yml run\n"},
        "make lint",
    ),
    "CI uploads a build scan": (
        JAVA | {"build.gradle": ""} | run("gradle spotlessCheck --scan"),
        "gradle spotlessCheck",
    ),
    "CI does without clippy": (RUST | run("cargo fmt --check"), "cargo fmt --check"),
    "an unreadable side check": (
        node({"lint:dockerfile": "odd-tool"}) | run("npm run lint:dockerfile"),
        None,
    ),
    "vendored code has its own": ({"a.c": ""} | within("deps/lib", GO), None),
}


@pytest.mark.parametrize(("files", "expected"), TESTS.values(), ids=TESTS)
def test_the_test_command(make_repo, files, expected):
    assert next(iter(commands(make_repo(files), "test")), None) == expected


@pytest.mark.parametrize(("files", "expected"), LINTS.values(), ids=LINTS)
def test_the_lint_command(make_repo, files, expected):
    assert next(iter(commands(make_repo(files), "lint")), None) == expected


@pytest.mark.parametrize(
    ("hook", "rewrites"), [("ruff-format", True), ("end-of-file-fixer", True), ("flake8", False)]
)
def test_pre_commit_says_whether_it_rewrites(make_repo, hook, rewrites):
    config = f"repos:\n  - hooks:\n      - id: mypy\n      - id: {hook}\n"
    fact = probe(make_repo(PYTHON | {".pre-commit-config.yaml": config})).all("lint_command")[0]
    assert (fact.value, fact.rewrites) == ("uvx pre-commit run --all-files", rewrites)


def test_a_project_among_the_tests_is_no_part(make_repo):
    repo = make_repo(
        RUST | within("test-crates/a", RUST) | within("tests/b", RUST) | sources("src", "rs", 9)
    )
    assert commands(repo, "test") == ["cargo test"]


def test_a_command_that_the_root_only_hands_over_to_is_given_once(make_repo):
    files = {"Makefile": "test:\n\tcd web && npm test\n"} | node({"test": "jest"}, folder="web")
    assert commands(make_repo(files), "test") == ["make test"]


def test_a_link_check_does_not_build_the_docs(make_repo):
    files = {
        "docs/Makefile": "linkcheck:\n\tsphinx-build -b linkcheck . out\n",
        "docs/index.rst": "",
    }
    assert commands(make_repo(files | run("make -C docs linkcheck")), "docs") == []


def test_one_test_goes_through_the_project_s_script(make_repo):
    assert commands(make_repo(node({"test": "jest --ci"})), "single_test") == [
        "npm test -- path/to/file.test.js"
    ]


def test_one_test_is_not_a_browser_s_where_there_are_others(make_repo):
    repo = make_repo(node({"test": "playwright test && jest"}))
    assert commands(repo, "single_test") == ["npx jest path/to/file.test.js"]


def test_a_formatter_that_is_only_installed_gives_way_to_ci_s(make_repo):
    files = PYTHON | {"requirements.txt": "black\n"}
    assert commands(make_repo(files), "format_check") == ["black --check ."]
    files |= {"Makefile": "all:\n\tyapf -d a\n\tflake8\n"} | run("make all")
    assert commands(make_repo(files), "format_check") == []


def test_the_format_check_keeps_nightly(make_repo):
    repo = make_repo(RUST | run("cargo +nightly fmt --check"))
    assert commands(repo, "format_check") == ["cargo +nightly fmt --check"]


def test_a_debug_build_is_no_debugger(make_repo):
    repo = make_repo(node({"build": "npm run build:debug", "build:debug": "odd-bundler"}))
    assert commands(repo, "build") == ["npm run build"]


def test_a_build_may_check_its_environment_first(make_repo):
    repo = make_repo(
        node({"build": "run-s check-env app", "check-env": "odd", "app": "next build"})
    )
    assert commands(repo, "build") == ["npm run build"]


@pytest.mark.parametrize("way_in", ["cd a", "git clone git@example.com:me/b.git\ncd b"])
def test_the_docs_enter_the_clone_and_not_the_package_of_its_name(make_repo, way_in):
    tests = dict.fromkeys(("a/test_b.py", "b/test_b.py"), "def test_b(): pass\n")
    repo = make_repo(PYTHON | tests | {"CONTRIBUTING.md": f"```\n{way_in}\npytest -s\n```\n"})
    assert commands(repo, "test") == ["pytest"]


def test_only_a_service_that_every_job_has_must_be_running(make_repo):
    def job(*images):
        services = "".join(f"      {image}: {{image: '{image}:1'}}\n" for image in images)
        return f"    services:\n{services}    steps: [{{run: go test ./...}}]\n"

    ci = f"on: push\njobs:\n  a:\n{job('redis', 'mysql')}  b:\n{job('redis', 'postgres')}"
    repo = make_repo(GO | {".github/workflows/ci.yml": ci})
    assert probe(repo).values("test_prerequisite") == ["redis"]


def test_a_check_of_the_release_is_not_the_release(make_repo):
    repo = make_repo(GO | {"Makefile": "release-check:\n\t./bin/tool check\n"})
    assert commands(repo, "release") == []


def test_a_side_check_gives_way_to_a_part_s_linter(make_repo):
    files = node({"lint": "eslint ."}, folder="web") | within("api", PYTHON) | run("semgrep ci")
    assert commands(make_repo(files), "lint") == ["cd web && npm run lint"]


def test_the_root_s_task_stands_in_for_a_part_s_default(make_repo):
    files = (
        within("api", GO)
        | within("cli", GO)
        | {"Makefile": "test:\n\tcd api && go test -race ./...\n"}
    )
    assert commands(make_repo(files), "test") == ["make test", "cd cli && go test ./..."]


@pytest.mark.parametrize(
    "scripts",
    [
        {"check:docs": "odd-tool"},
        {"docs:check": "typedoc"},
        {"docs": "odd-tool serve"},
        {"everything": "tsup && typedoc"},
    ],
)
def test_what_only_touches_the_docs_is_not_their_build(make_repo, scripts):
    assert commands(make_repo(node(scripts)), "docs") == []


def test_a_gem_that_an_application_carries_is_not_its_release(make_repo):
    gem = within("gems/a", RUBY | {"Rakefile": "require 'bundler/gem_tasks'\n"})
    assert commands(make_repo(gem), "release") == ["cd gems/a && bundle exec rake release"]
    assert commands(make_repo(gem | RUBY | sources("app", "rb", 40)), "release") == []


def test_a_small_inner_module_has_only_its_tests_listed(make_repo):
    repo = make_repo(GO | sources("pkg", "go", 60) | within("pkg/ext", GO))
    assert commands(repo, "test") == ["go test ./...", "cd pkg/ext && go test ./..."]
    assert commands(repo, "lint") == ["go vet ./..."]
