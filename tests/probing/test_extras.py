"""The commands beside the everyday checks."""

import pytest

from agentteam.probing.engine import probe
from agentteam.probing.facts import typed_at_root
from tests.support.probing import GO, PYTHON, RUST, node, within, workflow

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


KNIP = node({"lint": "eslint .", "unused": "knip"})


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (KNIP | pull_request("npm run lint", "npm run unused"), [("npm run unused", ())]),
        (node({"lint": "eslint . && knip"}) | pull_request("npm run lint", "npx knip"), []),
        (KNIP | pull_request("npm run unused || true"), []),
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
            node(VITEST | {"e2e:ui": "playwright test --ui", "test:e2e": "playwright test"}),
            ["npm run test:e2e"],
        ),
        (node(VITEST | {"e2e": "cypress open", "e2e:setup": "./seed"}), []),
        (node(VITEST | {"settings:integration": "./load"}), []),
        (node(VITEST) | {"playwright.config.ts": ""}, ["npx playwright test"]),
        (
            node(VITEST | {"test:e2e": "playwright test"})
            | pull_request({"run": "npm run test:e2e", "env": {"KEY": "${{ secrets.STRIPE }}"}}),
            [],
        ),
        (GO | {"e2e/a_test.go": "//go:build e2e\n"}, ["go test -tags=e2e ./..."]),
        (PYTHON | {"tests/e2e/test_b.py": "@pytest.mark.e2e\n"}, [".venv/bin/pytest -m e2e"]),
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
        (RUST | pull_request("cargo +nightly fmt --check"), ["cargo +nightly fmt --all"]),
    ],
    "snapshot": [
        (node(VITEST) | {"src/__snapshots__/a.snap": ""}, ["npm test -- path/to/file.test.ts -u"]),
        (node(VITEST), []),
        (
            python_with("syrupy"),
            [".venv/bin/pytest path/to/test_file.py::test_name --snapshot-update"],
        ),
        (
            python_with("syrupy") | {"Makefile": "snapshots-fix:\n\tpytest --snapshot-update\n"},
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
def test_commands(make_repo, kind, files, expected):
    facts = probe(make_repo(files)).all(f"{kind}_command")
    assert [fact.from_root for fact in facts] == expected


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
    ],
)
def test_the_command_that_makes_a_migration(make_repo, files, expected):
    found = []
    for fact in probe(make_repo(files)).all("migrations_dir"):
        found.append(typed_at_root(fact.command, fact.dir))
    assert found == expected
