"""Signs that are too weak for a line by themselves, each beside the evidence that is enough."""

import json

import pytest

from agentteam.probing.engine import probe
from tests.support.probing import (
    GO,
    JS_TEST,
    PYTHON,
    RUST,
    many,
    node,
    run,
    values,
    within,
    workflow,
)
from tests.support.prompts import told

GO_TEST = "func TestA(t *testing.T) {}\n"
PRETTIER = node({"lint": "eslint ."}, "prettier") | {".prettierrc": "{}"}
RELEASE = node({"release": "npm publish"})
E2E = GO | {"Makefile": "e2e-cli:\n\trunner cli\n"}
GEM = {"Gemfile": "gemspec\n", "lib/a.rb": "code\n", "test/a_test.rb": "def test_a; end\n"}
DEMO = GEM | {
    "shop/Gemfile": "gem 'rails'\ngem 'a', path: '..'\n",
    "shop/config.ru": "code\n",
    "shop/app/a.rb": "code\n",
    "shop/db/migrate/01_a.rb": "create_table :a\n",
}
START_DATABASE = {"run": "docker compose up -d db"}


def go_tests_with(**variables):
    return GO | workflow({"run": "go test ./...", "env": variables})


def beside_service(image):
    job = {"services": {"a": {"image": image}}, "steps": [{"run": "go test ./..."}]}
    return GO | {".github/workflows/ci.yml": json.dumps({"on": "push", "jobs": {"a": job}})}


CASES = {
    "default members of a workspace": (
        RUST | {"Cargo.toml": "[workspace]\ndefault-members = ['a']\n"},
        "test_command",
        ["cargo test"],
    ),
    "default members, where CI hides what it tests": (
        RUST | {"Cargo.toml": "[workspace]\ndefault-members = ['a']\n"} | run("cargo xtask ci"),
        "test_command",
        ["cargo test --workspace"],
    ),
    "default members that CI goes beyond": (
        RUST
        | {"Cargo.toml": "[workspace]\ndefault-members = ['a']\n"}
        | run("cargo test --workspace"),
        "test_command",
        ["cargo test --workspace"],
    ),
    "rustfmt in a nightly job": (
        RUST
        | workflow(
            {"uses": "dtolnay/rust-toolchain@nightly"}, {"run": "cargo fmt --all -- --check"}
        ),
        "format_check_command",
        ["cargo +nightly fmt --all -- --check"],
    ),
    "gofmt beside vendored code": (
        GO | {"vendor/modules.txt": ""} | run("find cmd -name '*.go' -exec gofmt -d {} +"),
        "format_check_command",
        [],
    ),
    "a release task that only builds": (
        GO
        | {
            "Makefile": "release: release-a release-b\n"
            "release-a:\n\tgo build ./a\n\tpack a\nrelease-b:\n\tpack b\n"
        },
        "release_command",
        [],
    ),
    "a switch that only CI names": (go_tests_with(QUIET="1"), "test_command", ["go test ./..."]),
    "a switch that no code reads": (
        go_tests_with(OFFLINE="1") | {"CONTRIBUTING.md": "Set OFFLINE for the tests.\n"},
        "test_command",
        ["go test ./..."],
    ),
    "a key that no code reads": (
        go_tests_with(API_KEY="a", REGION="b"),
        "test_command",
        ["go test ./..."],
    ),
    "a formatter that CI passes over": (PRETTIER | run("npm run lint"), "format_check_command", []),
    "a formatter, and no CI": (PRETTIER, "format_check_command", ["npx prettier --check ."]),
    "the formatter of a language": (
        GO | run("go vet ./..."),
        "format_check_command",
        ["gofmt -l ."],
    ),
    "a release task that the guide omits": (
        RELEASE | {"RELEASING.md": "Push a tag.\n"},
        "release_command",
        [],
    ),
    "a release task that the guide names": (
        RELEASE | {"RELEASING.md": "Run `npm run release`.\n"},
        "release_command",
        ["npm run release"],
    ),
    "settings of git-cliff alone": (GO | {"cliff.toml": ""}, "release_tool", []),
    "git-cliff in use": (GO | run("git cliff --latest"), "release_tool", ["git-cliff"]),
    "a variant of a suite, by its name alone": (E2E, "slow_test_command", []),
    "a variant of a suite that CI runs": (
        E2E | run("go test ./...", "make e2e-cli"),
        "slow_test_command",
        ["make e2e-cli"],
    ),
    "a service for some runs": (
        GO | workflow(START_DATABASE | {"if": "inputs.group == 'api'"}, {"run": "go test ./..."}),
        "test_prerequisite",
        [],
    ),
    "a service for every run": (
        GO | workflow(START_DATABASE, {"run": "go test ./..."}),
        "test_prerequisite",
        ["db"],
    ),
    "an image called server": (
        beside_service("example.com/mssql/server:2019"),
        "test_prerequisite",
        ["mssql"],
    ),
    "a step that only fills a cache": (
        {"mix.exs": "{:dialyxir, []}", "lib/a.ex": "code\n"}
        | workflow(
            {"run": "mix dialyzer --plt", "if": "steps.a.outputs.cache-hit != 'true'"},
            {"run": "mix dialyzer"},
        ),
        "typecheck_command",
        ["mix dialyzer"],
    ),
    "a site whose theme nothing installs": (
        GO | {"mkdocs.yml": "theme: material\n", "docs/a.md": "a"},
        "docs_command",
        [],
    ),
    "the migrations of a demo": (DEMO, "migrations_dir", []),
    "the set-up of a demo": (DEMO, "init_command", ["bundle install"]),
    "an application with tests": (
        DEMO | {"shop/test/a_test.rb": "def test_a; end\n"},
        "migrations_dir",
        ["shop/db/migrate"],
    ),
    "a script that fetches test cases": (
        node({"test:update": "node test/update-specs.js"}),
        "snapshot_command",
        [],
    ),
    "a script that records results": (
        node({"test:update": "jest -u"}) | {"src/__snapshots__/a.snap": ""},
        "snapshot_command",
        ["npm run test:update"],
    ),
    "a changelog that is given up": (
        GO | {"CHANGELOG.md": "# Changes\n\nThis file is no longer updated.\n\n## 1.0.0\n"},
        "changelog",
        [],
    ),
    "the tests of the test helpers": (
        GO | many("api/a#_test.go", GO_TEST, 30) | many("test/a#_test.go", GO_TEST, 5),
        "test_suite_dir",
        [],
    ),
    "a package's one folder of tests": (
        node({}, folder="packages/a") | many("packages/a/__tests__/#.test.js", JS_TEST, 9),
        "test_beside_code",
        [],
    ),
}


@pytest.mark.parametrize(("files", "kind", "expected"), CASES.values(), ids=list(CASES))
def test_a_fact_needs_enough_evidence(make_repo, files, kind, expected):
    assert values(make_repo(files), kind) == expected


def test_a_lesser_language_does_not_speak_for_all_tests(make_repo):
    files = GO | many("a#_test.go", GO_TEST, 30) | node({}, "vitest", folder="ui")
    files |= many("ui/tests/#.test.js", JS_TEST, 12) | many("e2e/#_test.rb", "Minitest::Test", 1)
    text = told(make_repo(files), "tester")
    assert "In `ui`, name a test file like `*.test.js`." in text
    assert "Tests use" not in text


def test_a_package_that_supports_older_versions_is_named(make_repo):
    files = RUST | many("src/a#.rs", "code\n", 30) | within("old", RUST)
    files["Cargo.toml"] += "rust-version = '1.90'\n[workspace]\nmembers = ['old']\n"
    files["old/Cargo.toml"] += "rust-version = '1.70'\n"
    text = told(make_repo(files), "coder")
    assert "Code must work on Rust 1.90." in text
    assert "Code in `old` must work on Rust 1.70." in text


def test_the_evidence_of_a_doc_generator_is_the_site(make_repo):
    files = node({}, "@astrojs/starlight") | node({}, "@astrojs/starlight", folder="docs")
    assert probe(make_repo(files)).best("doc_generator").evidence[0].path == "docs/package.json"


@pytest.mark.parametrize(("framework", "has_command"), [("django", True), ("flask", False)])
def test_only_django_makes_migrations_with_manage_py(make_repo, framework, has_command):
    files = PYTHON | {"manage.py": f"import {framework}\n", "a/migrations/01_a.py": "AddField\n"}
    assert bool(probe(make_repo(files)).best("migrations_dir").command) == has_command


def test_tests_beside_the_code_are_told_for_their_own_part(make_repo):
    files = GO | node({}, folder="ui") | many("ui/src/#.test.js", JS_TEST, 9)
    assert "In `ui`, put a unit test beside its code" in told(make_repo(files), "tester")


@pytest.mark.parametrize(
    ("step", "paths"),
    [
        ({"run": "pytest tests/*.py"}, "tests/*.py"),
        ({"uses": "a/in-container@v1", "with": {"command": "pytest tests/api/"}}, "tests/api"),
    ],
)
def test_pytest_keeps_the_paths_of_ci(make_repo, step, paths):
    tests = dict.fromkeys(["tests/api/test_b.py", "tests/old/test_c.py"], "def test_b(): pass\n")
    [command] = values(make_repo(PYTHON | tests | workflow(step)), "test_command")
    assert command.endswith(f"pytest {paths}")


def test_the_auditor_is_not_told_only_the_tests_of_a_front_end(make_repo):
    files = (
        GO | node({"test": "jest"}) | many("src/#.test.js", JS_TEST, 9) | many("src/#.js", "a", 9)
    )
    root = make_repo(files | {"Makefile": "test:\n\tgo generate\n\tgo test ./...\n"})
    assert len(values(root, "test_command")) == 2
    assert "npm test" not in told(root, "auditor")


def test_tox_takes_dependencies_from_another_section(make_repo):
    tox = "[shared]\ndeps =\n  pexpect\n[testenv]\ndeps =\n  {[shared]deps}\n  pytest\n"
    files = PYTHON | {"tox.ini": tox} | run("pytest")
    assert "pexpect" in " ".join(values(make_repo(files), "init_command"))
