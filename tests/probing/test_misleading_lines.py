"""Repositories that nearly show a fact, and lines that would only repeat another."""

import pytest

from agentteam.probing.engine import probe
from agentteam.probing.facts import Evidence, Fact, Facts
from agentteam.probing.guides.quotes import binding_rules
from agentteam.team.library import load_library
from agentteam.team.model import Config
from agentteam.team.tuning import Tuning
from tests.support.probing import (
    GO,
    PYTHON,
    RUST,
    commands,
    many,
    node,
    run,
    values,
    within,
    workflow,
)
from tests.support.prompts import told

ROLES = load_library().roles
DOTNET = {"a.csproj": "<Project/>", "A.cs": "class A {}\n"}
DART_TEST = "import 'package:test/test.dart';\nvoid main() { test('a', () {}); }\n"
INTEGRATION = GO | {"Makefile": "integration-tests:\n\tgo test -tags=integration ./...\n"}
INTEGRATION |= {"CONTRIBUTING.md": "Run `make integration-tests`.\n"}
SCHEMA_HEADER = (
    "# This file is auto-generated from the current state of the database. Instead\n"
    "# of editing this file, please use migrations.\n"
)
FRAGMENTS = GO | {"CHANGELOG.md": "## 1.0.0\n", "CONTRIBUTING.md": "See `changelog/NAME.md`.\n"}


def languages(folder):
    return {f"{folder}/{name}.json": '{"a": "b"}' for name in ("en-US", "de-DE", "fr-FR")}


def cmake(registration):
    return {
        "CMakeLists.txt": "project(a)\nenable_testing()\n",
        "a.cpp": "code\n",
        "tests/CMakeLists.txt": f"find_package(Catch2)\n{registration}\n",
        "tests/test_a.cpp": 'TEST_CASE("a") {}\n',
    }


CASES = {
    "data beside the messages": (
        node({}) | languages("intl/country") | languages("intl/messages"),
        "translation_source",
        ["intl/messages/en-US.json"],
    ),
    "demos are no components": (
        node({}) | many("src/f#/demo.vue", "code\n", 12),
        "ui_components_dir",
        [],
    ),
    "a linter of workflows": (DOTNET | run("zizmor ."), "lint_command", []),
    "prettier as a part of eslint": (
        node({}, "prettier", "eslint-plugin-prettier") | {".prettierrc": "{}"},
        "format_check_command",
        [],
    ),
    "docfx as a local tool": (
        DOTNET | {".config/dotnet-tools.json": '{"tools": {"docfx": {}}}', "docs/docfx.json": "{}"},
        "docs_command",
        ["dotnet tool run docfx docs/docfx.json"],
    ),
    "a release script with arguments": (
        GO | {"scripts/release.sh": "VERSION=$1\nFOLDER=$2\nnpm publish $FOLDER\n"},
        "release_command",
        [],
    ),
    "a release that a person starts": (
        workflow({"run": "node tools/release/upload.mjs"}, on="workflow_dispatch", name="release"),
        "release_workflow",
        [".github/workflows/release.yml"],
    ),
    "a base image": (
        workflow({"run": "docker push a/b"}, name="build-docker-base"),
        "release_workflow",
        [],
    ),
    "the fix beside a plain format": (
        node({"format": "prettier --write src", "format:fix": "prettier --write ."}),
        "fix_command",
        ["npm run format:fix"],
    ),
    "a task for golden files": (
        GO
        | {"Makefile": "generate-fixtures:\n\trm -f testdata/*.golden\n\tgo test ./...\n"}
        | {"testdata/a.golden": ""},
        "snapshot_command",
        ["make generate-fixtures"],
    ),
    "a ban with exceptions": (
        node({})
        | {
            ".eslintrc.json": '{"rules": {"no-restricted-imports": '
            '["error", {"patterns": [{"group": ["@a/*", "!@a/core"]}]}]}}'
        },
        "banned_api",
        [],
    ),
    "a suite with no account": (INTEGRATION, "slow_test_command", ["make integration-tests"]),
    "a suite on a real account": (
        INTEGRATION | {"integration_tests/README.md": "Set `SHOP_API_KEY` first.\n"},
        "slow_test_command",
        [],
    ),
    "a suite with its own environment": (
        PYTHON
        | {
            "uv.lock": "",
            "Makefile": "env:\n\tpython3 -m venv .venv\ne2e: env\n\t.venv/bin/pytest e2e\n",
            "CONTRIBUTING.md": "Run `make e2e`.\n",
        },
        "slow_test_command",
        ["make e2e"],
    ),
    "a suite that the tests include": (
        node({"test": "vitest run && npm run test-e2e", "test-e2e": "playwright test"})
        | run("npm test", "npm run test-e2e"),
        "slow_test_command",
        [],
    ),
    "a mirror of the code is no suite": (
        {"Gemfile": "", "lib/a/a.rb": "code\n"} | many("spec/a/f#_spec.rb", "describe 'a' do\n", 6),
        "test_suite_dir",
        [],
    ),
    "a suite is no helper": (
        {"Package.swift": "", "Tests/A/HelpTests.swift": "import XCTest\nfunc testA() {}\n"}
        | many(
            "Tests/A/F#Tests.swift", "import XCTest\nextension HelpTests { func testB() {} }", 8
        ),
        "test_helper",
        [],
    ),
    "one package's framework": (
        within("core", {"pubspec.yaml": "name: core\n", "lib/a.dart": "code\n"})
        | many("core/test/f#_test.dart", DART_TEST, 3)
        | within("app", {"pubspec.yaml": "dependencies: {flutter: any}\n", "lib/a.dart": "code\n"}),
        "test_framework",
        ["dart-test"],
    ),
    "tests that CTest cannot name": (
        cmake("add_test(NAME a COMMAND a)"),
        "single_test_command",
        [],
    ),
    "tests that CTest discovers": (
        cmake("catch_discover_tests(a)"),
        "single_test_command",
        ["cmake --build build && ctest --test-dir build -R test_name"],
    ),
    "a piece of a suite on a real account": (
        GO
        | {"Makefile": "e2e:\n\tgo test -tags=e2e ./...\ne2e-cart:\n\tgo test -tags=cart ./...\n"}
        | {"e2e/README.md": "Set `SHOP_API_KEY` first.\n"}
        | run("make e2e-cart"),
        "slow_test_command",
        [],
    ),
    "one guide in two versions of the docs": (
        GO | many("docs/v#/contributing.md", "Write it well.\n" * 40, 2),
        "convention_doc",
        ["docs/v0/contributing.md"],
    ),
    "the pages of the next release": (
        many("site/src/latest/#.md", "code\n", 5) | many("site/src/next/#.md", "code\n", 5),
        "docs_pages_dir",
        ["site/src/next"],
    ),
    "pages beside those of earlier releases": (
        many("website/docs/#.md", "code\n", 5)
        | many("website/versioned_docs/version-1/#.md", "code\n", 9),
        "docs_pages_dir",
        ["website/docs"],
    ),
    "a section of a site is not the docs": (
        {"packages/.vitepress/config.ts": "", "packages/guide/start.md": "a"}
        | many("packages/core/f#/index.md", "code\n", 9),
        "docs_dir",
        [],
    ),
    "internals for the authors of plugins": (
        {"docs/internals.md": "# Internals for plugins\n"},
        "architecture_doc",
        [],
    ),
    "a workflow that the release only calls": (
        workflow({"run": "npm publish"}, on="release", name="release")
        | workflow({"run": "docker push a/b"}, on="workflow_call", name="image"),
        "release_workflow",
        [".github/workflows/release.yml"],
    ),
    "a root task of turbo": (
        node({"docs:build": "turbo run docs:site", "docs:site": "vitepress build"})
        | {"turbo.json": '{"tasks": {"//#docs:site": {}}}', "docs/a.md": "a"},
        "docs_command",
        ["npm run docs:build"],
    ),
    "an old config that the newest ESLint ignores": (
        GO
        | {"ui/.eslintrc.json": "{}", "ui/a.js": "code\n"}
        | workflow({"run": "go test ./..."}, {"run": "eslint ui/a.js"}, on="pull_request"),
        "ci_check_command",
        [],
    ),
    "unit tests beside the code, and a browser suite": (
        node({"test": "vitest run"})
        | many("src/f#.test.js", "test('a', () => {})\n", 5)
        | many("cypress/e2e/f#.cy.js", "it('a', () => {})\n", 6),
        "test_beside_code",
        ["*.test.js"],
    ),
    "a folder for CI's reports": (GO | run("mkdir coverage", "go test ./..."), "init_command", []),
    "a package with nothing to install": (
        GO | within("web", node({"pack": "zip a.zip src"})) | {"web/package.json": "{}"},
        "init_command",
        [],
    ),
    "submodules that only another job needs": (
        GO
        | {".gitmodules": '[submodule "a"]\n\tpath = themes\n'}
        | {
            ".github/workflows/ci.yml": "on: push\njobs:\n"
            "  test: {steps: [{uses: actions/checkout@v4}, {run: go test ./...}]}\n"
            "  pack: {steps: [{uses: actions/checkout@v4, with: {submodules: true}}]}\n"
        },
        "init_command",
        [],
    ),
    "a flake that CI's tests do without": (
        RUST | {"flake.nix": "mkShell {}"} | run("cargo nextest run --lib"),
        "init_command",
        [],
    ),
    "a variable that the task has a default for": (
        node({"test": "vitest run --mode=${PRESET:-quick}"})
        | workflow({"run": "npm test", "env": {"PRESET": "all"}}),
        "test_command",
        ["npm test"],
    ),
    "two options that Prettier refuses together": (
        node({"fix": "prettier --write --list-different src"}, "prettier") | {".prettierrc": "{}"},
        "format_check_command",
        ["npx prettier --check src"],
    ),
    "a variable that turns on the tests for CI's machine": (
        GO | workflow({"run": "go test ./...", "env": {"SHOP_CI_TEST": "1"}}),
        "test_command",
        ["go test ./..."],
    ),
    "the services of a file for CI": (
        GO | run("docker compose --file ci.yml up --detach", "go test ./..."),
        "test_prerequisite",
        [],
    ),
    "a suite that a guide runs in a folder which it does not name": (
        PYTHON
        | within("ui", node({}))
        | {"CONTRIBUTING.md": "## Tests\n\n```sh\nnpx playwright test\n```\n"},
        "slow_test_command",
        [],
    ),
    "one page beside a long README": (
        {"README.md": "a\n" * 600, "docs/pager.md": "a"},
        "docs_dir",
        [],
    ),
    "a guide among the developers' docs": (
        GO | {"dev/docs/go-testing.md": "Write it well.\n" * 40},
        "testing_doc",
        ["dev/docs/go-testing.md"],
    ),
    "English that Crowdin writes too": (
        node({})
        | languages("src/locale")
        | {"crowdin.yml": "files: [{source: /a.json, translation: /src/locale/%locale%.json}]"},
        "translation_source",
        [],
    ),
    "a runner of the project's own, beside npm": (
        PYTHON
        | many("a/f#.py", "code\n", 9)
        | node({"test": "jest"})
        | {"runtests.py": "code\n", "Makefile": "test:\n\tpython runtests.py\n"}
        | {"tests/test_a.py": "import unittest\nclass A(unittest.TestCase): pass\n"},
        "test_command",
        ['PATH="$PWD/.venv/bin:$PATH" make test', "npm test"],
    ),
    "a site before a reference": (
        node({"build-docs": "typedoc"}) | {"mkdocs.yml": "", "docs/a.md": "a"},
        "docs_command",
        ["uvx mkdocs build"],
    ),
    "a reference alone": (node({"docs": "typedoc"}), "docs_command", ["npm run docs"]),
    "a folder called doxyfile": (RUST | {"queries/doxyfile/a.scm": "a"}, "doc_generator", []),
    "a guide among the issue templates": (
        GO | {".github/ISSUE_TEMPLATE/CONTRIBUTING.md": "a"},
        "nested_rules_file",
        [],
    ),
    "a module with a task for each target": (
        {"settings.gradle.kts": 'include(":a", ":b")', "build.gradle.kts": "", "gradlew": ""}
        | {"a/src/commonTest/kotlin/ATest.kt": "@Test fun a() {}", "a/src/main/A.kt": "code\n"},
        "single_test_command",
        [],
    ),
    "English that is extracted from the code": (
        node({}) | languages("src/locales") | {"i18next-parser.config.js": ""},
        "translation_source",
        [],
    ),
    "settings that the tests have of their own": (
        node({"test": "vitest run"})
        | {".env.test": "DATABASE_URL=postgres://localhost/mine\n"}
        | workflow({"run": "npm test", "env": {"DATABASE_URL": "postgres://localhost/ci"}}),
        "test_command",
        ["npm test"],
    ),
    "a product for testing is no helper": (
        node({})
        | {"testing/src/testing.js": "code\n"}
        | many("testing/src/f#.spec.js", "import { a } from './testing'\ntest('a', f)\n", 6),
        "test_helper",
        [],
    ),
    "a check after the merge": (
        GO | workflow({"run": "typos"}, on={"pull_request": {"types": ["closed"]}}),
        "ci_check_command",
        [],
    ),
    "a check against another checkout": (
        GO | workflow(*[{"uses": "actions/checkout@v4"}] * 2, {"run": "typos"}, on="pull_request"),
        "ci_check_command",
        [],
    ),
    "a workflow that only opens the release's pull request": (
        workflow({"run": "npx release-it --no-npm"}, on="workflow_dispatch", name="release-pr"),
        "release_workflow",
        [],
    ),
    "Mocha's tests in a folder where it does not look": (
        node({"test": "eslint . && mocha test/unit"}, "mocha") | {"test/unit/a.js": "it('a', f)"},
        "single_test_command",
        ["npx mocha --grep 'test name' test/unit"],
    ),
    "one test with the tags of the suite": (
        GO | {"Makefile": "test:\n\tgo test -tags fts5 ./...\n"},
        "single_test_command",
        ["go test -tags=fts5 ./path/to/package -run TestName"],
    ),
    "a formatter that is not installed": (
        {"composer.json": "{}", ".php-cs-fixer.php": "", "src/A.php": "code\n"},
        "format_check_command",
        [],
    ),
    "the schema of an app inside the tests": (
        {"Gemfile": "", "lib/a.rb": "code\n", "test/app/db/schema.rb": SCHEMA_HEADER},
        "generated_files",
        [],
    ),
    "hooks are no components": (
        node({}, folder="queries") | many("queries/use#.tsx", "code\n", 12),
        "ui_components_dir",
        [],
    ),
    "a database that the tests can do without": (
        PYTHON
        | {"tests/conftest.py": "getenv('DATABASE_URL') or 'django.db.backends.sqlite3'"}
        | run("docker compose up -d postgres", "pytest"),
        "test_prerequisite",
        [],
    ),
    "an address that the settings have a default for": (
        {"mix.exs": "", "lib/a.ex": "code\n", "test/a_test.exs": 'test "a" do\nend\n'}
        | {"config/test.exs": 'url: System.get_env("DB_URL") || "postgres://localhost/a"'}
        | workflow({"run": "mix test", "env": {"DB_URL": "postgres://ci:ci@localhost/a"}}),
        "test_command",
        ["mix test"],
    ),
    "a script called generate that builds the site": (
        node({"generate": "vite build"}) | {"src/api.js": "// Generated. Do not edit.\n"},
        "regenerate_command",
        [],
    ),
    "a piece of a suite that the tests include": (
        node({"test": "vitest run && npm run e2e", "e2e": "playwright test"})
        | {"Makefile": "test: e2e\n\tnpm test\ne2e:\n\tnpm run e2e\ne2e-cli:\n\t./odd\n"}
        | run("make test"),
        "slow_test_command",
        [],
    ),
    "each of many modules has its tests": (
        {"pom.xml": ""}
        | {
            f"m{number % 8}/src/test/java/F{number}Test.java": "@Test void a() {}"
            for number in range(48)
        },
        "test_suite_dir",
        [],
    ),
    "fragments": (FRAGMENTS | {"changelog/fix_a.md": "a"}, "changelog_fragments", ["changelog"]),
    "a page for each release": (FRAGMENTS | {"changelog/1.0.md": "a"}, "changelog_fragments", []),
}


@pytest.mark.parametrize(("files", "kind", "expected"), CASES.values(), ids=list(CASES))
def test_the_fact_is_right_or_missing(make_repo, files, kind, expected):
    assert values(make_repo(files), kind) == expected


def test_a_migration_command_goes_only_with_its_own_tools_folder(make_repo):
    files = node({}) | {"prisma/schema.prisma": "", "prisma/migrations/01/migration.sql": "a"}
    files["db/events/migrations/01.sql"] = "a"
    facts = probe(make_repo(files)).all("migrations_dir")
    assert [(fact.value, bool(fact.command)) for fact in facts] == [
        ("prisma/migrations", True),
        ("db/events/migrations", False),
    ]


def test_a_script_that_needs_the_name_of_a_migration_is_given_it(make_repo):
    files = node({"db:new": "sequelize migration:create"}) | {"migrations/01-a.js": "a"}
    assert probe(make_repo(files)).best("migrations_dir").command == "npm run db:new -- --name NAME"


def test_a_make_target_that_needs_the_name_of_a_migration_is_given_it(make_repo):
    files = GO | {"Makefile": "migration:\n\tgoose create $(name) sql\n", "migrations/1.sql": "a"}
    assert probe(make_repo(files)).best("migrations_dir").command == "make migration name=NAME"


def test_every_folder_of_migrations_is_told_the_largest_first(make_repo):
    files = (
        GO
        | many("store#/migrations/1.sql", "code\n", 4)
        | many("users/migrations/#.sql", "code\n", 9)
    )
    folders = values(make_repo(files), "migrations_dir")
    assert (folders[0], len(folders)) == ("users/migrations", 5)


def test_the_evidence_of_a_tool_is_its_main_config(make_repo):
    names = [
        ".goreleaser-nightly.yml",
        ".goreleaser.yml",
        "docs/.vitepress/blog.ts",
        "docs/.vitepress/config.ts",
    ]
    facts = probe(make_repo(GO | dict.fromkeys(names, "a")))
    assert facts.best("release_tool").evidence[0].path == ".goreleaser.yml"
    assert facts.best("doc_generator").evidence[0].path == "docs/.vitepress/config.ts"


@pytest.mark.parametrize(
    "sentence",
    [
        "You don't understand the generated code.",
        "Never change the `public` methods of the API. .",
        "The same goes for the schema files: edit `next.json`, never `schema.json`.",
        "Code that must work in every package -> the shared `tests` package.",
    ],
)
def test_a_piece_of_a_list_is_no_rule(sentence):
    assert binding_rules(f"# Rules\n\n- {sentence}\n") == []


def test_a_check_that_the_lint_script_runs_is_not_told_again(make_repo):
    files = node({"lint": "tsc --noEmit && eslint ."}, "typescript")
    repo = make_repo(files | {"tsconfig.json": "{}", "src/b.ts": "code\n"})
    assert "tsc" in commands(repo, "typecheck")[0]
    assert "npm run lint" in told(repo, "coder")
    assert "tsc" not in told(repo, "coder")


@pytest.mark.parametrize(
    ("files", "is_told"),
    [
        (PYTHON, True),
        (within("web", node({"test": "vitest run"})), False),
        (PYTHON | many("tests/unit/test_#.py", "def test_a(): pass\n", 6), False),
    ],
)
def test_a_test_folder_is_told_only_where_it_adds_something(make_repo, files, is_told):
    assert ("Tests are in" in told(make_repo(files), "tester")) == is_told


def test_a_check_of_a_part_that_the_root_runs_is_not_told_again(make_repo):
    files = node({"lint": "npm run lint --workspaces"}, workspaces=["a", "b"])
    for name in "ab":
        files |= node({"lint": "eslint ."}, folder=name)
    assert told(make_repo(files), "coder").count("npm run lint") == 1


def test_a_lesser_test_folder_is_not_told_without_the_main_one():
    folders = [Fact("test_dir", name, (Evidence("a"),)) for name in ("core", "extra-tests")]
    assert "Tests are in" not in Tuning(ROLES["tester"], Facts(folders), Config()).section()


def test_the_file_for_new_text_makes_its_library_needless(make_repo):
    repo = make_repo(node({}, "i18next") | languages("src/locales"))
    assert values(repo, "translation_library") == ["i18next"]
    assert "src/locales/en-US.json" in told(repo, "coder")
    assert "i18next" not in told(repo, "coder")
