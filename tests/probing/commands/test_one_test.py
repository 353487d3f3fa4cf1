"""One test is started as the suite is, and the suite as the project starts it."""

import json

import pytest

from agentteam.probing.extras.snapshots import find_snapshot_commands
from agentteam.repo.repo import Repo
from tests.support.probing import GO, PY_TEST, PYTHON, RUST, commands, node, run, sources

FILE = "path/to/file.test.js"
PYTEST = PYTHON | {"requirements-dev.txt": "pytest\n"}
TWO_SUITES = PYTEST | {"integration/test_b.py": PY_TEST}


@pytest.mark.parametrize(
    ("scripts", "expected"),
    [
        ({"test": "dotenv -e .env.test -- jest"}, [f"npm test -- {FILE}"]),
        (
            {"test": "tsc && npm run jest", "jest": "node --expose-gc node_modules/.bin/jest"},
            [f"npm run jest -- {FILE}"],
        ),
        ({"test": "tsc && TZ=UTC jest -c a.json src"}, [f"TZ=UTC npx jest {FILE} -c a.json"]),
        ({"test": "tsc && dotenv -- jest"}, []),
        ({"test": "jest -c a.json && jest -c b.json"}, []),
        ({"test": "nyc mocha --exit src/"}, ["npx mocha --grep 'test name' --exit src/"]),
        ({"test": "tsc && mocha out/a.test.js"}, []),
    ],
)
def test_one_test_gets_what_the_script_gives_the_runner(make_folder, scripts, expected):
    files = node(scripts, "jest", "mocha") | {"a.json": "{}", "b.json": "{}"}
    assert commands(Repo(make_folder(files)), "single_test") == expected


@pytest.mark.parametrize(("variable", "count"), [("ORM_CONF", 0), ("PREFIX", 1)])
def test_one_test_is_not_started_without_the_settings_of_a_script(make_folder, variable, count):
    script = {"scripts/test.sh": f"#!/bin/sh\nexport {variable}=a\npytest\n"}
    assert len(commands(Repo(make_folder(PYTEST | script)), "single_test")) == count


def test_one_test_goes_through_a_recipe_that_loads_an_env_file(make_folder):
    justfile = {"justfile": "set dotenv-load\n\ntest *args:\n    pytest {{ args }}\n"}
    found = commands(Repo(make_folder(PYTEST | justfile)), "single_test")
    assert found == ["just test path/to/test_file.py::test_name"]


def test_a_floor_is_seen_in_options_over_several_lines(make_folder):
    config = '[tool.coverage.report]\nfail_under = 90\n[tool.pytest]\naddopts="""\n--cov a"""\n'
    files = PYTEST | {"pyproject.toml": PYTHON["pyproject.toml"] + config}
    assert commands(Repo(make_folder(files)), "single_test")[0].endswith(" --no-cov")


def test_vitest_does_not_hold_one_test_to_a_floor(make_folder):
    config = "export default {test: {coverage: {enabled: true, thresholds: {lines: 90}}}}\n"
    files = node({"test": "vitest run"}, "vitest") | {"vitest.config.js": config}
    found = commands(Repo(make_folder(files)), "single_test")
    assert found == [f"npm test -- {FILE} --coverage.enabled=false"]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (TWO_SUITES | run("pytest tests"), "pytest tests"),
        (TWO_SUITES | run("pytest -v", "pytest tests"), "pytest"),
        (TWO_SUITES | run("pytest tests") | {"pytest.ini": "testpaths = tests\n"}, "pytest"),
        (PYTEST | run("pytest tests"), "pytest"),
    ],
)
def test_pytest_is_bare_only_where_that_collects_the_suite(make_folder, files, expected):
    assert commands(Repo(make_folder(files)), "test") == [expected]


def test_the_options_of_one_row_of_a_matrix_are_not_taken(make_folder):
    matrix = {"include": [{"os": "a", "extra": "--features=dist"}, {"os": "b"}]}
    job = {"strategy": {"matrix": matrix}, "steps": [{"run": "cargo test ${{ matrix.extra }}"}]}
    ci = {".github/workflows/ci.yml": json.dumps({"on": "push", "jobs": {"job": job}})}
    assert commands(Repo(make_folder(RUST | ci)), "test") == ["cargo test"]


def test_a_task_named_for_the_tests_and_their_tool_beats_the_tool(make_folder):
    files = RUST | {"Makefile": "test-cargo:\n\tcargo test\n"}
    assert commands(Repo(make_folder(files)), "test") == ["make test-cargo"]


def test_a_guide_shows_how_snapshots_are_updated(make_folder):
    command = "UPDATE_GOLDEN=1 go test ./..."
    repo = Repo(make_folder(GO | {"CONTRIBUTING.md": f"Run:\n\n```sh\n{command}\n```\n"}))
    assert [fact.value for fact in find_snapshot_commands(repo)] == [command]


@pytest.mark.parametrize(
    ("in_ci", "expected"),
    [
        (["pytest tests", "pytest integration"], "pytest tests integration"),
        (["pytest tests integration"], "pytest tests integration"),
        (["pytest tests", "pytest integration/test_b.py"], "pytest tests integration/test_b.py"),
        (["pytest tests", "pytest integration", "pytest manual"], "pytest"),
    ],
)
def test_the_paths_of_pytest_leave_out_nothing_that_ci_runs(make_folder, in_ci, expected):
    others = {"manual/test_c.py": PY_TEST, "CONTRIBUTING.md": "Run `pytest tests`.\n"}
    assert commands(Repo(make_folder(TWO_SUITES | others | run(*in_ci))), "test") == [expected]


def test_a_second_suite_of_a_part_stays_if_ci_runs_it(make_folder):
    files = {"package.json": '{"scripts": {"test:api": "cd app && npm run test:api"}}'}
    files |= node({"test": "jest", "test:api": "jest -c api.json"}, folder="app")
    found = commands(Repo(make_folder(files | run("npm run test:api"))), "test")
    assert "npm run test:api" in found


def test_a_check_gets_no_option_that_only_leads_to_its_folder(make_folder):
    files = node({"lint": "odd"}, folder="web") | sources("web/src", "js", 3)
    found = commands(Repo(make_folder(files | run("npm run lint --prefix web"))), "lint")
    assert found == ["cd web && npm run lint"]
