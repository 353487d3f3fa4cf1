"""No rule costs `verify` a check that CI demands, or the tests of the root."""

import pytest

from agentteam.probing.engine import probe
from agentteam.probing.setup.probe import explain
from agentteam.repo.repo import Repo
from agentteam.team.checks import chosen_checks, typed
from agentteam.team.commands_view import shown_command
from agentteam.team.model import Config
from tests.support.probing import GO, RUST, node, run, sources, within, workflow

BIG_GO = GO | sources("pkg", "go", 9)
UNLISTED_ESLINT = node({"test": "jest"}, "jest") | {"eslint.config.js": ""}
VENDORED = GO | {"vendor/modules.txt": ""}
CASES = {
    "the root's tests, beside an end-to-end suite": (
        node({"test": "jest && npm test --workspaces"}, workspaces=["packages/*"])
        | node({"test": "jest"}, folder="packages/core")
        | node({"test": "jest"}, folder="packages/e2e"),
        "npm test",
    ),
    "ESLint that no manifest lists": (UNLISTED_ESLINT | run("npx eslint ."), "npx eslint ."),
    "a PHP tool that CI installs": (
        {"composer.json": "{}", "src/A.php": "<?php\n", "phpstan.neon": ""}
        | workflow(
            {"uses": "shivammathur/setup-php@v2", "with": {"tools": "phpstan"}},
            {"run": "phpstan analyse"},
        ),
        "phpstan analyse",
    ),
    "gofmt beside vendored code": (VENDORED | run('test -z "$(gofmt -l *.go)"'), "gofmt -l *.go"),
    "gofmt that golangci-lint leaves out": (
        GO | {".golangci.yml": "linters:\n  enable:\n    - govet\n  disable:\n    - gofmt\n"},
        "gofmt -l .",
    ),
    "nightly rustfmt behind an unreadable task": (
        RUST
        | {"rustfmt.toml": "wrap_comments = true\n"}
        | run("rustup component add rustfmt", "cargo xtask tidy"),
        "cargo +nightly fmt --all --check",
    ),
    "a website's check": (
        BIG_GO | node({"lint": "oxlint"}, folder="www") | run("cd www && npm run lint"),
        "cd www && npm run lint",
    ),
    "a browser suite": (
        node({"test": "mocha"})
        | node({"test": "cypress run --component"}, folder="client")
        | run("npm test", "cd client && npm test"),
        "cd client && npm test",
    ),
    "another runtime's linter": (
        node({"lint:deno": "deno lint src"}) | run("npm run lint:deno"),
        "npm run lint:deno",
    ),
    "a module of tests": (
        BIG_GO
        | within("internal/testing", GO)
        | run("go test ./...", "go test ./internal/testing/..."),
        "cd internal/testing && go test ./...",
    ),
}


@pytest.mark.parametrize(("files", "check"), CASES.values(), ids=list(CASES))
def test_verify_keeps_the_check(make_folder, files, check):
    assert check in map(typed, chosen_checks(probe(Repo(make_folder(files))), Config()))


def test_a_command_that_is_left_out_is_not_said_to_have_won(make_folder):
    repo = Repo(make_folder(UNLISTED_ESLINT | {"CONTRIBUTING.md": "Run `npx eslint .`.\n"}))
    assert [verdict.chosen for verdict in explain(repo, "lint_command")] == [False]


@pytest.mark.parametrize(
    ("recipe", "remark"), [("gofmt -l .", " (must name no file)"), ('test -z "$$(gofmt -l .)"', "")]
)
def test_a_task_that_only_prints_its_faults_says_so(make_folder, recipe, remark):
    repo = Repo(make_folder(GO | {"Makefile": f"fmt-check:\n\t{recipe}\n"}))
    fact = probe(repo).best("format_check_command")
    assert shown_command(fact, fact.value) == f"`make fmt-check`{remark}"
