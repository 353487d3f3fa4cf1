"""How calls are read, whichever tool they are of."""

import shlex

import pytest

from agentteam.commands.catalogue import built_in
from agentteam.commands.classify import classify, variable_effects
from agentteam.commands.tasks import task_call
from agentteam.commands.wrappers import unwrap


@pytest.mark.parametrize(
    ("command", "does", "is_certain"),
    [
        ("pytest -k slow --cov", "test partial coverage", True),
        ("pytest --snapshot-update", "other_check rewrite", True),
        ("ruff check --fix=false", "lint", True),
        ("rubocop -Da", "rewrite", True),
        ("rubocop -f a", "lint", True),
        ("dart format --output none .", "format", True),
        ("Cargo.exe fmt -- --check", "format", True),
        ("cargo --config x test", "test", False),
        ("kubectl --cluster eu apply", "deploy", False),
        ("helm upgrade app chart --version 1.2", "deploy", True),
        ("npm publish --dry-run", "remote", True),
        ("npm publish --help", "run_code", True),
        ("terraform --version", "look", True),
        ("Rscript -e 'devtools::test()'", "test", True),
        ("Rscript -e 'devtools::test(); unlink(\"R\")'", "test", False),
        ("./gradlew build -x test", "other_check build", True),
        ("./gradlew -I other.gradle test", "test", False),
        ("mvn -Dtest=A test deploy", "test publish", True),
        ("sbt 'scalafmtCheckAll; +core/test'", "format test partial", True),
        ("pants lint test src/app::", "lint format test", True),
    ],
)
def test_what_a_call_does(command, does, is_certain):
    found = classify(built_in(), shlex.split(command))
    assert (" ".join(found.does), found.is_certain) == (does, is_certain)


@pytest.mark.parametrize("command", ["anvil test", "cargo xtask test", "cargo"])
def test_a_call_without_a_rule_is_unknown(command):
    assert classify(built_in(), command.split()) is None


@pytest.mark.parametrize(
    ("command", "inner", "folder", "variables", "is_plain"),
    [
        ("uv run --directory api pytest -p x", "pytest -p x", "api", {}, True),
        ("uv run --index=mirror pytest", "pytest", "", {}, False),
        ("env -C web CI=1 npm test", "npm test", "web", {"CI": "1"}, True),
        ("op run --new-option x -- terraform apply", "terraform apply", "", {}, False),
        ("npx cargo test -- --nocapture", "cargo test -- --nocapture", "", {}, True),
        ("timeout -- 5 git push", "git push", "", {}, True),
    ],
)
def test_what_a_wrapper_starts(command, inner, folder, variables, is_plain):
    found = unwrap(built_in(), command.split())
    assert " ".join(found.words) == inner
    assert (found.folder, found.variables, found.is_plain) == (folder, variables, is_plain)


@pytest.mark.parametrize(
    ("command", "names", "arguments", "packages", "is_plain"),
    [
        ("make -j lint test", ["lint", "test"], [], [], True),
        ("make test SHELL=./run.sh", ["test"], [], [], False),
        ("make -f other.mk test", ["test"], [], [], False),
        ("just test -k slow", ["test"], ["-k", "slow"], [], True),
        ("tox -e py311,lint -- -x", ["py311", "lint"], ["-x"], [], True),
        ("npm run lint -w web -- --fix", ["lint"], ["--fix"], ["web"], True),
        ("pnpm -r lint --filter x", ["lint"], ["--filter", "x"], ["*"], True),
        ("yarn workspace web lint", ["lint"], [], ["web"], True),
    ],
)
def test_which_tasks_are_asked_for(command, names, arguments, packages, is_plain):
    call = task_call(built_in(), command.split())
    assert (call.names, call.arguments, call.packages) == (names, arguments, packages)
    assert call.is_plain == is_plain


def test_a_variable_that_records_results_rewrites():
    assert variable_effects(built_in(), {"UPDATE_EXPECT": "1"}) == {"rewrite": "UPDATE_EXPECT=1"}
    assert variable_effects(built_in(), {"UPDATE_EXPECT": "0", "CI": "1"}) == {}


@pytest.mark.parametrize(
    ("path", "is_lock"), [("web/pnpm-lock.yaml", True), ("go.sum", True), ("src/lock.py", False)]
)
def test_lock_files(path, is_lock):
    assert built_in().is_lock_file(path) == is_lock
