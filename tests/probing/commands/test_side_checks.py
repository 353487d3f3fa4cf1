"""A part's check goes into a prompt only on good evidence, and to `verify` in any case."""

import pytest

from agentteam import layout
from agentteam.probing.engine import choices_to_store, probe
from agentteam.repo.repo import Repo
from agentteam.team.checks import chosen_checks, typed
from agentteam.team.library import load_library
from agentteam.team.model import Config
from agentteam.team.tuning import Tuning
from tests.support.probing import GO, PYTHON, node, run, sources, within
from tests.support.repos import write_files

LARGE = GO | sources("pkg", "go", 30)
SMALL_PART = LARGE | node({"test": "jest"}, folder="web")
GROWN = sources("web/src", "js", 10)
WEB_TESTS = "cd web && npm test"
WORKSPACE = node({"test": "jest"}, workspaces=["web"]) | sources("src", "js", 30)
ONLY_OWN_TESTS = "[tool.pytest.ini_options]\ntestpaths = ['tests']\n"
PLUGIN = "[project]\nname = 'b'\ndependencies = ['a', 'pytest']\n"
WITH_RUFF = "[project]\nname = 'a'\ndependencies = ['ruff']\n[tool.ruff]\n"
HOOKS = "repos: [{repo: r, hooks: [{id: uv-export}, {id: ruff-check}]}]\n"


def section(facts, role="coder", folders=()):
    return Tuning(load_library().roles[role], facts, Config(), folders).section()


CASES = {
    "a small part's task": (SMALL_PART, WEB_TESTS, False),
    "a small part's task that CI gives": (SMALL_PART | run(WEB_TESTS), WEB_TESTS, True),
    "a large part's task": (SMALL_PART | GROWN, WEB_TESTS, True),
    "a small part, where the root has no tests": (
        {"go.mod": "module a\n"} | sources("pkg", "go", 30) | node({"test": "jest"}, folder="web"),
        WEB_TESTS,
        True,
    ),
    "a small member's task like the root's": (
        WORKSPACE | node({"test": "mocha"}, "mocha", folder="web"),
        WEB_TESTS,
        False,
    ),
    "a small member's task that the root lacks": (
        WORKSPACE | node({"lint": "eslint ."}, folder="web"),
        "cd web && npm run lint",
        True,
    ),
    "a usual command for the root's language": (
        PYTHON | within("engine", PYTHON),
        "cd engine && .venv/bin/pytest",
        False,
    ),
    "the usual tests of a large Go module, which the root's leave out": (
        GO | within("engine", GO),
        "cd engine && go test ./...",
        True,
    ),
    "the root's Go module, where it is one of many": (
        GO | within("engine", LARGE) | {"Makefile": "test:\n\tgotestsum --watch\n"},
        "go test ./...",
        False,
    ),
    "a task that forwards to a part's lesser suite": (
        {"package.json": '{"scripts": {"test:smoke": "cd app && npm run test:smoke"}}'}
        | node({"test": "jest", "test:smoke": "jest -c smoke.json"}, folder="app"),
        "npm run test:smoke",
        False,
    ),
    "the tests of a plug-in, which the root's leave out": (
        PYTHON
        | {"pyproject.toml": f"[project]\nname = 'a'\n{ONLY_OWN_TESTS}"}
        | within("plugin", PYTHON | {"pyproject.toml": PLUGIN}),
        "cd plugin && .venv/bin/pytest",
        False,
    ),
    "a second language's linter, beside hooks that CI runs": (
        PYTHON
        | sources("app", "py", 200)
        | node({"lint": "eslint ."})
        | {"pyproject.toml": WITH_RUFF, ".pre-commit-config.yaml": HOOKS}
        | run("pre-commit run --all-files"),
        "npm run lint",
        True,
    ),
}


@pytest.mark.parametrize(("files", "command", "is_told"), CASES.values(), ids=CASES)
def test_verify_runs_a_check_whether_or_not_it_is_told(make_folder, files, command, is_told):
    facts = probe(Repo(make_folder(files)))
    assert command in map(typed, chosen_checks(facts, Config()))
    assert (f"`{command}`" in section(facts)) == is_told


def test_a_role_that_is_confined_to_the_part_is_told(make_folder):
    facts = probe(Repo(make_folder(SMALL_PART)))
    assert f"`{WEB_TESTS}`" in section(facts, "frontend", ["web"])


def test_checks_that_the_config_states_are_told(make_folder):
    overrides = {"test_command": ["go test ./...", WEB_TESTS]}
    assert f"`{WEB_TESTS}`" in section(probe(Repo(make_folder(SMALL_PART)), overrides=overrides))


@pytest.mark.parametrize(("change", "is_told"), [(GROWN, False), (run(WEB_TESTS), True)])
def test_a_stored_side_check_is_told_once_ci_gives_it(make_folder, change, is_told):
    root = make_folder(SMALL_PART)
    write_files(root, {layout.CHOICES: choices_to_store(Repo(root))} | change)
    assert (f"`{WEB_TESTS}`" in section(probe(Repo(root)))) == is_told
