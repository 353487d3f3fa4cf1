"""A static check, a fix or a build of the docs is told only if it starts and does what it says."""

import pytest

from agentteam.probing.commands.probe import find_commands
from tests.support.probing import GO, PYTHON, commands, node, package, run, values

FLAKE8 = PYTHON | {"requirements-dev.txt": "flake8\npytest\n"} | run("pytest")
RUFF_HOOK = {".pre-commit-config.yaml": "repos:\n  - hooks:\n      - id: ruff\n"}
TSC = node({"test": "jest"}, "typescript") | {"tsconfig.json": "{}", "src/b.ts": "code\n"}
RUBY_LINT = {"bin/lint": "#!/usr/bin/env ruby\n", "lib/a.rb": "code\n"}
MAGEFILE = """//go:build mage
func Lint() error {
\treturn buildAndRunTool("golangci-lint", "run", "--fix")
}
"""


def old_eslint(version, script="eslint ."):
    manifest = package(scripts={"lint": script}, devDependencies={"eslint": version})
    return {"package.json": manifest, ".eslintrc.json": "{}", "src/a.js": "code\n"}


CASES = {
    "an installed linter, and no other": ("lint", FLAKE8, ["flake8"]),
    "an installed linter beside a hook": (
        "lint",
        FLAKE8 | RUFF_HOOK,
        ["pre-commit run --all-files"],
    ),
    "a tool of Node's, with no CI": ("typecheck", TSC, ["npx tsc --noEmit"]),
    "a tool of Node's that nothing starts": ("typecheck", TSC | run("npm test"), []),
    "a tool that only another folder starts": (
        "format_check",
        node({"test": "jest"}, "prettier")
        | {".prettierrc": "{}"}
        | node({"format:check": "prettier --check ."}, folder="web")
        | run("npm test"),
        ["cd web && npm run format:check"],
    ),
    "ESLint 8 with the old config": ("lint", old_eslint("^8.57.0"), ["npm run lint"]),
    "ESLint 9 with the old config": ("lint", old_eslint("^9.1.0"), []),
    "ESLint 9, told to read the old config": (
        "lint",
        old_eslint("^9.1.0", "ESLINT_USE_FLAT_CONFIG=false eslint ."),
        ["npm run lint"],
    ),
    "a command that Next.js has removed": (
        "lint",
        old_eslint("8")
        | {"package.json": package(scripts={"lint": "next lint"}, dependencies={"next": "16.0.1"})},
        [],
    ),
    "a script that needs another package manager": (
        "lint",
        node({"lint": "yarn check:eslint", "check:eslint": "eslint ."}),
        ["npm run check:eslint"],
    ),
    "an unread script, with CI's options": (
        "lint",
        RUBY_LINT | run("bin/lint --nofix"),
        ["bin/lint --nofix"],
    ),
    "a fix inside a helper of Mage's": ("lint", GO | {"magefile.go": MAGEFILE}, ["go vet ./..."]),
    "a docs task for one thing": ("docs", node({"doc:c": "typedoc --tsconfig a.json"}), []),
    "a check of the docs that CI reaches": (
        "docs",
        node({"check-docs": "odd", "gate": "npm run check-docs"}, folder="web")
        | run("cd web && npm run gate"),
        ["cd web && npm run check-docs"],
    ),
    "a task that only another's body declares": (
        "docs",
        {"Rakefile": "task :api do\n  YARD::Rake::YardocTask.new\nend\n", "lib/a.rb": "code\n"},
        [],
    ),
    "a docs task that only has the name": (
        "docs",
        {"Rakefile": "namespace :docs do\n  task :build do\n  end\nend\n", "lib/a.rb": "code\n"},
        [],
    ),
}


@pytest.mark.parametrize(("kind", "files", "expected"), CASES.values(), ids=list(CASES))
def test_the_command_has_a_witness(make_repo, kind, files, expected):
    assert commands(make_repo(files), kind) == expected


@pytest.mark.parametrize(("in_ci", "rewrites"), [("bin/lint", False), ("rspec", True)])
def test_an_unread_check_may_rewrite_unless_ci_runs_it(make_repo, in_ci, rewrites):
    facts = find_commands(make_repo(RUBY_LINT | run(in_ci)))
    assert [fact.rewrites for fact in facts if fact.kind == "lint_command"] == [rewrites]


def test_a_lint_task_that_fixes_is_the_fix(make_repo):
    files = GO | {"Makefile": "lint:\n\tgolangci-lint run --fix\n"} | run("golangci-lint run")
    assert values(make_repo(files), "fix_command") == ["make lint"]


def test_the_projects_own_fix_goes_before_a_composed_one(make_repo):
    scripts = {
        "lint": "eslint . && biome check .",
        "lint:fix": "eslint --fix .",
        "biome:check:fix": "biome check --apply .",
    }
    repo = make_repo(node(scripts) | run("npm run lint"))
    assert values(repo, "fix_command") == ["npm run lint:fix", "npm run biome:check:fix"]


@pytest.mark.parametrize(
    ("script", "files", "is_kept"),
    [
        ("jest --config src/jest.js", {}, False),
        ("jest --config=./jest.json", {}, False),
        ("jest --config src/jest.js", {"src/jest.js": ""}, True),
        ("jest --config src/jest.js", {".gitignore": "jest.js"}, True),
        ("jest --config src/jest.js", run("npm test"), True),
        ("cp a.json jest.json && jest --config jest.json", {}, True),
        ("jest --rootDir examples --config jest.json", {"examples/jest.json": ""}, True),
        ("jest --config node_modules/shared/jest.json", {}, True),
    ],
)
def test_a_task_whose_config_is_gone_is_out(make_repo, script, files, is_kept):
    assert ("npm test" in commands(make_repo(node({"test": script}) | files), "test")) == is_kept
