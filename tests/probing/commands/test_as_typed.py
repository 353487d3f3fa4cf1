"""A command works as it is typed, on any platform, and claims no more than it does."""

import pytest

from agentteam.probing.ci import all_steps
from agentteam.probing.commands.gate import without_harmful_checks
from agentteam.probing.commands.probe import find_commands
from agentteam.probing.facts import Fact
from agentteam.repo.repo import Repo
from agentteam.team.commands_view import shown_command
from tests.support.probing import GO, PYTHON, commands, node, run, workflow

PYTEST = PYTHON | {"requirements-dev.txt": "pytest\nsphinx\n"}


def shown_tests(repo):
    facts = [fact for fact in find_commands(repo) if fact.kind == "test_command"]
    return [shown_command(fact, fact.from_root) for fact in facts]


@pytest.mark.parametrize(
    "argument", ["'[]'", "{posargs}", "{toxinidir}/a", "'{env:A}'", "'{{ args }}'", "${UNKNOWN}"]
)
def test_no_command_keeps_a_placeholder_of_a_runner(make_folder, argument):
    facts = [
        Fact("lint_command", f"ruff check {argument}", ()),
        Fact("generated_files", "a.py", (), command=f"gen {argument}"),
    ]
    assert not list(without_harmful_checks(Repo(make_folder(PYTHON)), facts))


@pytest.mark.parametrize("argument", ["'*.{js,ts}'", "'.[dev]'", '"${PWD}"', "{}"])
def test_the_shells_own_brackets_are_no_placeholder(make_folder, argument):
    facts = [Fact("lint_command", f"ruff check {argument}", ())]
    assert list(without_harmful_checks(Repo(make_folder(PYTHON)), facts)) == facts


def test_a_release_of_tox_that_takes_its_version_is_not_offered_bare(make_folder):
    tox = {"tox.ini": "[testenv:release]\ncommands = python release.py {posargs}\n"}
    assert commands(Repo(make_folder(PYTHON | tox)), "release") == []


@pytest.mark.parametrize(
    ("condition", "count"),
    [("false", 0), ("${{ false }}", 0), ("false && a", 0), ("false || a", 1), ("a == false", 1)],
)
def test_a_step_that_is_switched_off_is_not_read(make_folder, condition, count):
    files = workflow({"run": "make lint", "if": condition})
    assert len(all_steps(Repo(make_folder(files)))) == count


def test_nested_modules_of_kotlin_multiplatform_have_no_test_task(make_folder):
    files = {
        "build.gradle.kts": "",
        "modules/a/src/commonMain/kotlin/A.kt": "class A\n",
        "modules/a/src/commonTest/kotlin/ATest.kt": "@Test\n",
    }
    repo = Repo(make_folder(files))
    assert commands(repo, "test") == ["gradle check"]
    assert commands(repo, "single_test") == []


@pytest.mark.parametrize(
    ("frameworks", "option"), [("net8.0;net10.0;net462", " -f net10.0"), ("net8.0;net10.0", "")]
)
def test_dotnet_leaves_out_a_framework_that_needs_windows(make_folder, frameworks, option):
    files = {
        "A.sln": "",
        "A/A.csproj": "",
        "A/A.cs": "class A {}\n",
        "A.Tests/A.Tests.csproj": f'<TargetFrameworks>{frameworks}</TargetFrameworks> "xunit"',
        "A.Tests/ATests.cs": "[Fact]\n",
    }
    assert commands(Repo(make_folder(files)), "test") == [f"dotnet test{option}"]


@pytest.mark.parametrize(
    ("script", "ci", "shown"),
    [
        ("jest", "npm test", "`npm test`"),
        ("jest", "npx jest --ci", "`npm test`"),
        ("jest", "npm run build", "`npm test` (only its new failures count)"),
        ("jest --onlyChanged", "npm test", "`npm test` (skips what has not changed)"),
    ],
)
def test_a_test_command_says_how_far_it_can_be_trusted(make_folder, script, ci, shown):
    files = node({"test": script, "build": "tsc"}) | run(ci)
    assert shown_tests(Repo(make_folder(files))) == [shown]


@pytest.mark.parametrize(
    ("options", "is_off"),
    [("--cov=a --cov-fail-under=90", True), ("--cov=a", False), ("--cov-fail-under=90", False)],
)
def test_one_python_test_is_not_held_to_the_coverage_floor(make_folder, options, is_off):
    files = PYTEST | {"pytest.ini": f"[pytest]\naddopts = {options}\n"}
    [command] = commands(Repo(make_folder(files)), "single_test")
    assert command.endswith(" --no-cov") == is_off


@pytest.mark.parametrize(
    ("script", "setting", "expected"),
    [
        ("jest --coverage", "", "npx jest path/to/file.test.js"),
        ("jest", "collectCoverage: true,", "npm test -- path/to/file.test.js --coverage=false"),
    ],
)
def test_one_test_of_jest_is_not_held_to_the_coverage_floor(make_folder, script, setting, expected):
    config = {"jest.config.js": f"export default {{\n{setting}\ncoverageThreshold: {{}}}}\n"}
    repo = Repo(make_folder(node({"test": script}, "jest") | config))
    assert commands(repo, "single_test") == [expected]


def test_one_test_does_not_take_the_ending_of_the_end_to_end_suite(make_folder):
    files = node({"test": "jest"}) | {"e2e/a.spec.ts": "test()\n", "e2e/b.spec.ts": "test()\n"}
    assert commands(Repo(make_folder(files)), "single_test") == ["npm test -- path/to/file.test.js"]


def test_one_call_of_just_may_run_several_recipes(make_folder):
    justfile = {"justfile": "lint:\n    go vet ./...\ntest:\n    go test ./...\n"}
    assert shown_tests(Repo(make_folder(GO | justfile | run("just lint test")))) == ["`just test`"]


def test_tags_of_one_special_call_are_not_for_every_go_test(make_folder):
    makefile = {"Makefile": "test:\n\tgo test ./...\n\tgo test -tags=install .\n"}
    repo = Repo(make_folder(GO | makefile))
    assert commands(repo, "single_test") == ["go test ./path/to/package -run TestName"]


def test_sphinx_writes_where_git_does_not_look(make_folder):
    files = PYTEST | {"docs/source/conf.py": "", ".gitignore": "/docs/build\n"}
    [command] = commands(Repo(make_folder(files)), "docs")
    assert command.endswith("sphinx-build docs/source docs/build/html")


@pytest.mark.parametrize(("script", "detail"), [("npm test -w web", "npm test"), ("jest", "")])
def test_a_parts_tests_are_marked_where_the_same_command_of_the_root_runs_them(
    make_folder, script, detail
):
    files = node({"test": f"{script} && npm test -w api"}, workspaces=["web", "api"])
    files |= node({"test": "jest"}, folder="web") | node({"test": "jest"}, folder="api")
    facts = [fact for fact in find_commands(Repo(make_folder(files))) if fact.dir == "web"]
    assert [fact.detail for fact in facts if fact.kind == "test_command"] == [detail]
