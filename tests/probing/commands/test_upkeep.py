"""A check is demanded only as firmly as the project keeps it, and in the form that works there."""

import pytest

from agentteam.probing.commands.probe import find_commands
from agentteam.probing.facts import Fact, Facts
from agentteam.repo.repo import Repo
from agentteam.team.commands_view import shown_command
from agentteam.team.library import load_library
from agentteam.team.model import Config
from agentteam.team.tuning import Tuning
from tests.support.probing import (
    GO,
    PYTHON,
    commands,
    node,
    package,
    run,
    sources,
    within,
    workflow,
)

LINTED = node({"test": "jest", "lint": "eslint ."})
WITH_MYPY = PYTHON | {"requirements-dev.txt": "mypy\npytest\n"}


@pytest.mark.parametrize(
    ("files", "is_unproven"),
    [
        (LINTED, False),
        (LINTED | run("npm test"), True),
        (LINTED | run("npm test", "npm run lint"), False),
        (LINTED | run("npm test", "npm run ${{ matrix.script }}"), False),
        (LINTED | workflow({"run": "npm test"}, {"uses": "a/b/.github/workflows/c.yml@v1"}), False),
        (LINTED | run("npm test", "npx eslint ."), False),
        (LINTED | run("npm test") | {"CONTRIBUTING.md": "Run `npm run lint`.\n"}, False),
    ],
)
def test_a_check_is_unproven_where_neither_ci_nor_a_guide_makes_it(make_folder, files, is_unproven):
    facts = find_commands(Repo(make_folder(files)))
    assert [fact.is_unproven for fact in facts if fact.kind == "lint_command"] == [is_unproven]


@pytest.mark.parametrize(
    ("command", "remark"),
    [("flake8", "only its new findings count"), ("gofmt -l .", "must name no changed file")],
)
def test_an_unproven_check_is_about_the_change_alone(command, remark):
    fact = Fact("lint_command", command, (), is_unproven=True)
    assert shown_command(fact, command) == f"`{command}` ({remark})"


@pytest.mark.parametrize(("in_ci", "is_unproven"), [("pre-commit run -a", False), ("pytest", True)])
def test_a_hook_proves_its_tool_where_ci_runs_the_hooks(make_folder, in_ci, is_unproven):
    hooks = {".pre-commit-config.yaml": "repos:\n  - hooks:\n      - id: ruff-format\n"}
    files = PYTHON | hooks | {"ruff.toml": "[format]\n", "requirements-dev.txt": "ruff\npytest\n"}
    files |= run(in_ci)
    facts = find_commands(Repo(make_folder(files)))
    checks = [fact for fact in facts if fact.kind == "format_check_command"]
    assert [fact.is_unproven for fact in checks] == [is_unproven]


def test_a_tool_that_the_hooks_run_is_part_of_the_lint_command(make_folder):
    hooks = {
        ".pre-commit-config.yaml": "repos:\n  - hooks:\n      - id: flake8\n      - id: mypy\n"
    }
    facts = find_commands(Repo(make_folder(WITH_MYPY | hooks)))
    details = [fact.detail for fact in facts if fact.kind == "typecheck_command"]
    assert details == ["pre-commit run --all-files"]


def test_a_lone_part_is_checked_only_for_a_change_in_it(make_folder):
    files = GO | sources("pkg", "go", 3) | node({"test": "jest"}, folder="web")
    facts = Facts(find_commands(Repo(make_folder(files))))
    section = Tuning(load_library().roles["coder"], facts, Config()).section()
    assert "For a change in `web`, also run `cd web && npm test`." in section.splitlines()


CASES = {
    "a type checker that is only installed": ("typecheck", WITH_MYPY | run("pytest"), []),
    "mypy as in CI, without its installing": (
        "typecheck",
        WITH_MYPY | run("mypy --ignore-missing-imports --install-types --non-interactive a"),
        ["mypy --ignore-missing-imports a"],
    ),
    "what CI ignores, unless another job runs that file": (
        "test",
        PYTHON
        | {"tests/test_b.py": "def test_b(): pass\n"}
        | {"tests/test_c.py": "def test_c(): pass\n"}
        | run("pytest --ignore tests/test_b.py --ignore tests/test_c.py", "pytest tests/test_b.py"),
        ["pytest --ignore tests/test_c.py"],
    ),
    "pytest set up inside the package": (
        "test",
        {"pyproject.toml": PYTHON["pyproject.toml"], "a/a.py": "code\n", "a/pytest.ini": ""}
        | {"a/tests/test_a.py": "def test_a(): pass\n"},
        ["cd a && pytest"],
    ),
    "the manage.py of a demo": (
        "single_test",
        PYTHON
        | {
            "demo/manage.py": "code\n",
            "tests/test_a.py": "import django.test\nclass A(TestCase):\n",
        }
        | run("python demo/manage.py test"),
        [],
    ),
    "no test target": (
        "test",
        {"Package.swift": ".target()\n", "Tests/ATests.swift": "import XCTest\nfunc testA() {}\n"},
        [],
    ),
    "a second ecosystem's test that only has the name": (
        "test",
        GO | sources("pkg", "go", 9) | node({"test": "odd --production"}) | run("go test ./..."),
        ["go test ./..."],
    ),
    "the docs site's own script": (
        "lint",
        GO | sources("pkg", "go", 9) | node({"lint": "eslint ."}, folder="gen-docs"),
        ["go vet ./..."],
    ),
    "ExDoc in an environment of its own": (
        "docs",
        {"mix.exs": 'defp deps, do: [{:ex_doc, "1", only: :docs}]\n', "lib/a.ex": "code\n"},
        ["MIX_ENV=docs mix docs"],
    ),
    "a file named like the tests": (
        "single_test",
        {"package.json": package(scripts={"test": "jest"})}
        | within("src", {"a.ts": "code\n", "a.spec.ts": "test('a', () => {})\n"}),
        ["npm test -- path/to/file.spec.ts"],
    ),
}


@pytest.mark.parametrize(("kind", "files", "expected"), CASES.values(), ids=list(CASES))
def test_the_command_is_one_that_works_there(make_folder, kind, files, expected):
    assert commands(Repo(make_folder(files)), kind) == expected
