"""The commands beside the everyday checks."""

import pytest

from agentteam.probing.engine import probe
from agentteam.probing.facts import typed_at_root
from tests.support.probing import GO, PYTHON, RUST, node, typed, within, workflow

VITEST = {"test": "vitest run"}
WORKSPACE = (
    {"Cargo.toml": "[workspace]\nmembers = ['a', 'b']\n"}
    | within("a", RUST)
    | within("b", {"Cargo.toml": "[package]\nname = 'b'\n", "src/lib.rs": ""})
)


def pull_request(*steps, on="pull_request"):
    return workflow(*({"run": step} if isinstance(step, str) else step for step in steps), on=on)


def python_with(package):
    return PYTHON | {"pyproject.toml": f"[project]\ndependencies = ['pytest', '{package}']\n"}


def tox_lint(command, name="lint"):
    return PYTHON | {"tox.ini": f"[testenv:{name}]\ncommands = {command}\n"}


CHECKED = node({"build": "vite build", "check:size": "node size.js"}) | {"size.js": ""}
E2E = node(VITEST | {"test:e2e": "playwright test"}) | {"e2e/a.ts": ""}
PLAYWRIGHT = node(VITEST, "@playwright/test") | {"playwright.config.ts": "webServer: {}"}
KNIP = node({"lint": "eslint .", "unused": "knip"})


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (KNIP | pull_request("npm run lint", "npm run unused"), [("npm run unused", ())]),
        (node({"lint": "eslint . && knip"}) | pull_request("npm run lint", "npx knip"), []),
        (CHECKED | pull_request("npm run check:size"), [("npm run check:size", ())]),
        (CHECKED | pull_request("npm run build", "npm run check:size"), []),
        (RUST | pull_request("cargo doc -p a", "cargo doc -p b"), []),
        (
            node({"check:ids": "ids"}) | pull_request("npm run check:ids"),
            [("npm run check:ids", ())],
        ),
        (node({"check:ids": "ids origin/main"}) | pull_request("npm run check:ids"), []),
        (KNIP | pull_request("npm run unused || true"), []),
        (KNIP | pull_request("npx knip --workspace $PART"), []),
        (KNIP | pull_request({"run": "npm run unused", "env": {"STRICT": "1"}}), []),
        (GO | pull_request({"uses": "crate-ci/typos@v1", "with": {"config": "a.toml"}}), []),
        (GO | {"a.py": ""} | pull_request("flake8 . --select=E9", "flake8 . --exit-zero"), []),
        (
            RUST | pull_request({"run": "cargo doc", "env": {"RUSTDOCFLAGS": "-D warnings"}}),
            [("RUSTDOCFLAGS='-D warnings' cargo doc", ())],
        ),
        (KNIP | pull_request({"run": "npm run unused", "continue-on-error": True}), []),
        (KNIP | pull_request({"run": "npm run unused", "if": "github.ref == 'main'"}), []),
        (KNIP | pull_request("npm run unused", on={"push": {"branches": ["main"]}}), []),
        (KNIP | pull_request("npm run unused", on="schedule"), []),
        (
            KNIP | pull_request("npm run unused", on={"pull_request": {"paths": ["src/**"]}}),
            [("npm run unused", ("src/",))],
        ),
        (GO | pull_request({"uses": "bufbuild/buf-lint-action@v1"}), [("buf lint", ("*.proto",))]),
        (
            {"build.gradle": "", "gradlew": ""} | pull_request("./gradlew revapi"),
            [("./gradlew revapi", ())],
        ),
    ],
)
def test_the_other_checks_of_ci(make_repo, files, expected):
    facts = probe(make_repo(files)).all("ci_check_command")
    assert [(fact.from_root, fact.paths) for fact in facts] == expected


CASES = {
    "audit": [
        (
            GO | pull_request("go install x/govulncheck@v1", "govulncheck ./..."),
            ["govulncheck ./..."],
        ),
        (GO | pull_request("go install x/govulncheck@v1"), []),
    ],
    "slow_test": [
        (
            node(VITEST | {"e2e:ui": "playwright test --ui", "test:e2e": "playwright test"})
            | pull_request("npm run e2e:ui", "npm run test:e2e", on="schedule"),
            ["npm run test:e2e"],
        ),
        (E2E, []),
        (E2E | {"README.md": "## Tests\n\nRun `npm run test:e2e`.\n"}, []),
        (E2E | {"CONTRIBUTING.md": "Run `npm run test:e2e`.\n"}, ["npm run test:e2e"]),
        (E2E | pull_request("npx playwright test"), ["npm run test:e2e"]),
        (node(VITEST | {"e2e:ci": "cypress run"}) | pull_request("npm run e2e:ci"), []),
        (node(VITEST) | {"CONTRIBUTING.md": "Run `docker exec -it app npm run test`.\n"}, []),
        (GO | {"e2e.sh": "cp rc ~/.gitconfig\n"} | pull_request("./e2e.sh", on="schedule"), []),
        (PLAYWRIGHT, []),
        (PYTHON | {"pytest.ini": "addopts = -m 'not slow'\n"}, [".venv/bin/pytest -m slow"]),
        (PYTHON | {"pytest.ini": "addopts = -q\nmarkers =\n  slow: use -m 'not slow'\n"}, []),
        (node(VITEST | {"e2e": "cypress open", "e2e:setup": "./seed"}), []),
        (node(VITEST | {"settings:integration": "./load"}), []),
        (
            PLAYWRIGHT | pull_request("npx playwright test", on="schedule"),
            ["npx playwright test"],
        ),
        (node(VITEST) | {"playwright.config.ts": ""}, []),
        (node(VITEST | {"e2e": "ng e2e"}), []),
        (node(VITEST) | {"CONTRIBUTING.md": "## Tests\n\n```sh\nnpx playwright test\n```\n"}, []),
        (node(VITEST | {"e2e": "ng e2e"}) | {"e2e/a.ts": ""}, []),
        (PYTHON | {"tox.ini": "[testenv:py3.11-integration]\ncommands = pytest it\n"}, []),
        (PYTHON | {"CONTRIBUTING.md": "## Tests\n\n```sh\npytest gone --slow\n```\n"}, []),
        (
            node(VITEST | {"test:e2e": "playwright test"})
            | pull_request({"run": "npm run test:e2e", "env": {"KEY": "${{ secrets.STRIPE }}"}}),
            [],
        ),
        (GO | {"e2e/a_test.go": "//go:build e2e\n"}, ["go test -tags=e2e ./..."]),
        (PYTHON | {"tests/e2e/test_b.py": "@pytest.mark.e2e\n"}, []),
        (GO | {"e2e/a_test.go": "//go:build e2e_cloud\n"}, []),
        (GO | {"e2e/a_test.go": "package e2e\n"}, []),
        (GO | {"Makefile": "test-acceptance:\n\tTF_ACC=1 go test ./...\n"}, []),
        (
            GO | {"e2e/run-e2e.sh": "./drive\n"} | pull_request("./e2e/run-e2e.sh", on="schedule"),
            ["./e2e/run-e2e.sh"],
        ),
    ],
    "fix": [
        (node({"lint": "eslint src", "lint:fix": "eslint --fix src"}), ["npm run lint:fix"]),
        (node({"lint": "eslint src", "fix:rights": "./rights"}), ["npx eslint --fix src"]),
        (node({"format": "prettier --check docs"}), ["npx prettier --write docs"]),
        (GO | {"Makefile": "fmt:\n\tgofumpt -w .\n"}, ["make fmt"]),
        (GO, []),
        (PYTHON | pull_request("ruff check . --select E9,F63"), []),
        (GO | node({"lint": "eslint $A", "format": "prettier --write ."}, folder="ui"), []),
        (tox_lint("black --check {toxinidir}"), []),
        (tox_lint("{envpython} -m isort --check .", "isort"), ["uvx isort ."]),
        (node({"lint": "FLAT=false eslint src"}), ["FLAT=false npx eslint --fix src"]),
        (node({"lint": "cross-env FLAT=false eslint src"}), []),
        (node({"lint": "eslint --config $RULES src"}), []),
        (node({"lint": "eslint '*.{js,ts}'"}), ["npx eslint --fix '*.{js,ts}'"]),
        (GO | pull_request("go run mvdan.cc/gofumpt@v1 -l ."), []),
        (RUST | pull_request("cargo +nightly-2025-01-01 fmt --check"), []),
        (GO | {"Makefile": "apply:\n\t./deploy\n"}, []),
        (RUST | pull_request("cargo +nightly fmt --check"), ["cargo +nightly fmt --all"]),
    ],
    "snapshot": [
        (node(VITEST) | {"src/__snapshots__/a.snap": ""}, ["npm test -- path/to/file.test.js -u"]),
        (node(VITEST), []),
        (python_with("syrupy"), []),
        (node({"test:update": "jest -u"}), []),
        (node({"test": "tsup && vitest run"}) | {"src/__snapshots__/a.snap": ""}, []),
        (node(VITEST | {"update-snapshot": "mksnapshot app.js"}), []),
        (
            python_with("syrupy") | {"tests/__snapshots__/a.ambr": ""},
            [".venv/bin/pytest path/to/test_file.py::test_name --snapshot-update"],
        ),
        (
            python_with("inline-snapshot")
            | {"Makefile": "snapshots-fix:\n\tpytest --snapshot-update\n"},
            ['PATH="$PWD/.venv/bin:$PATH" make snapshots-fix'],
        ),
        (
            WORKSPACE | {"a/Cargo.toml": "[package]\nname = 'a'\n[dev-dependencies]\ninsta = '1'"},
            ["cargo insta test --accept --workspace"],
        ),
    ],
    "package_test": [(WORKSPACE, ["cargo test -p a"]), (RUST, [])],
    "single_test": [
        (
            {"build.zig": 'b.step("test", ""); b.option("test-filter")', "a.zig": 'test "a" {}'},
            ["zig build test -Dtest-filter=test_name"],
        ),
    ],
}


@pytest.mark.parametrize(
    ("kind", "files", "expected"),
    [(kind, *case) for kind, cases in CASES.items() for case in cases],
)
def test_the_commands_of_each_kind(make_repo, kind, files, expected):
    assert typed(make_repo(files), f"{kind}_command") == expected


def test_a_fix_for_a_side_language_names_its_files(make_repo):
    files = RUST | {"src/a.rs": "", "src/b.rs": "", "init.lua": ""}
    facts = probe(make_repo(files | pull_request("stylua --check ."))).all("fix_command")
    assert [(fact.value, fact.paths) for fact in facts] == [("stylua .", ("*.lua",))]


def test_a_fix_for_one_part_names_its_folder(make_repo):
    files = GO | node({"lint": "eslint .", "lint:fix": "eslint --fix ."}, folder="ui")
    files |= {"ui/a.js": "code\n"} | pull_request("cd ui && npm run lint")
    facts = probe(make_repo(files)).all("fix_command")
    assert [(fact.value, fact.paths) for fact in facts] == [("npm run lint:fix", ("ui/",))]


SQL = {"migrations/001_start.sql": ""}


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (
            within("api", PYTHON | {"manage.py": "import django", "a/migrations/0001_a.py": ""}),
            ["cd api && .venv/bin/python manage.py makemigrations"],
        ),
        (node({"db:generate": "drizzle-kit generate"}) | SQL, ["npm run db:generate"]),
        (node({"db:push": "drizzle-kit push"}) | SQL, [""]),
        (GO | SQL | {"justfile": "new-migration name:\n  ./new\n"}, ["just new-migration NAME"]),
        (
            RUST | {"diesel.toml": "", "migrations/1_a/up.sql": ""},
            ["diesel migration generate NAME"],
        ),
        (GO | {f"migration/{name}.go": "" for name in [*"abcdefghi", "oauth2"]}, []),
        (GO | {"migrations/upgrade_to_v2.go": ""}, []),
        (GO | {"migrations/001_host.go": "settings.Host = host"}, []),
        (GO | {"migrations/001_host.go": "ALTER TABLE a"}, [""]),
        (node({"migration:create": "tsx migrate.ts create"}) | SQL, [""]),
        (node({"migration:create": "typeorm migration:create"}) | SQL, [""]),
        (node({"db:new": "knex migrate:make"}) | SQL, ["npm run db:new -- NAME"]),
        (node({"db:new": "knex migrate:make && ./tidy"}) | SQL, [""]),
        (GO | SQL | {"Makefile": "migrate-to-new-storage:\n\t./move\n"}, [""]),
    ],
)
def test_the_command_that_makes_a_migration(make_repo, files, expected):
    """`[""]` is a folder of migrations with no command, and `[]` is no such folder."""
    found = []
    for fact in probe(make_repo(files)).all("migrations_dir"):
        found.append(typed_at_root(fact.command, fact.dir))
    assert found == expected


def test_a_migration_command_that_needs_a_database_is_marked(make_repo):
    files = node({"db:migrate": "prisma migrate dev"}) | SQL
    fact = probe(make_repo(files)).best("migrations_dir")
    assert (fact.command, fact.detail) == ("npm run db:migrate -- --name NAME", "database")


def test_djangos_command_serves_each_of_its_applications(make_repo):
    files = PYTHON | {"manage.py": "import django", "index/migrations/m0001.py": ""}
    files |= {"a/migrations/0001_a.py": "", "b/migrations/0001_b.py": ""}
    facts = probe(make_repo(files)).all("migrations_dir")
    assert [fact.value for fact in facts if fact.command] == ["a/migrations", "b/migrations"]


def test_a_php_tool_that_only_ci_installs_is_taken_from_the_machine(make_repo):
    files = {"composer.json": "{}", "src/A.php": "<?php"}
    files |= pull_request("composer bin pint update", "vendor/bin/pint --test")
    facts = probe(make_repo(files))
    assert not facts.all("ci_check_command")
    assert facts.values("format_check_command") == ["pint --test"]
    assert facts.values("fix_command") == facts.values("separate_tool") == ["pint"]


def test_a_task_that_repeats_the_generator_of_ci_is_left_out(make_repo):
    files = GO | {"Makefile": "generate:\n\tgo generate ./...\n"}
    files |= pull_request("go generate ./...", "git diff --exit-code")
    facts = probe(make_repo(files)).all("regenerate_command")
    assert [fact.value for fact in facts] == ["go generate ./..."]


@pytest.mark.parametrize(
    ("path", "remark", "has_command"),
    [
        ("lib/a.g.dart", "", True),
        ("lib/a.g.dart", "// Change /tools/generate.dart instead.\n", False),
        ("test/a.fix.dart", "", False),
    ],
)
def test_a_borrowed_header_does_not_give_its_generators_command(
    make_repo, path, remark, has_command
):
    files = {"pubspec.yaml": "dev_dependencies: {build_runner: any}", "tools/generate.dart": ""}
    files[path] = f"// GENERATED CODE - DO NOT MODIFY BY HAND\n{remark}"
    facts = probe(make_repo(files)).all("generated_files")
    assert any(fact.command for fact in facts) == has_command
