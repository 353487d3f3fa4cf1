"""The stored result of `verify`. Nothing but a whole, passing record may count as passed."""

import json

import pytest

from agentteam.runtime.runs.store import Store
from agentteam.runtime.verification import (
    OUTCOMES,
    PASSED,
    Check,
    Result,
    Verification,
    checks_touched_by,
    load_verification,
    save_verification,
)

TREE = "a" * 40
TESTS = Check("pytest", "api")
GREEN = Result(TESTS, PASSED, 1.5, 0, "log")
RECORD = Verification(TREE, 1.0, (GREEN,), finished=True)


@pytest.fixture
def store(tmp_path):
    store = Store(str(tmp_path))
    save_verification(store, RECORD)
    return store


@pytest.fixture
def file(store, tmp_path):
    return tmp_path / f".agentteam/runs/verify/results/{TREE}"


def test_a_record_is_found_by_its_tree_alone(store):
    assert load_verification(store, TREE) == RECORD
    assert load_verification(store, "b" * 40) is None
    assert load_verification(store, f"../results/{TREE}") is None


def test_a_later_record_replaces_a_pass(store):
    save_verification(store, Verification(TREE, 2.0))
    assert not load_verification(store, TREE).passed


def test_only_the_checks_that_ran_have_passed():
    assert RECORD.passed
    assert RECORD.not_run([TESTS]) == []
    assert RECORD.not_run([TESTS, Check("pytest")]) == [Check("pytest", ".")]


@pytest.mark.parametrize("change", [{"results": ()}, {"changed": ("a.py",)}, {"finished": False}])
def test_no_checks_a_changed_tree_or_an_interruption_is_no_pass(change):
    assert not RECORD._replace(**change).passed


@pytest.mark.parametrize("outcome", sorted(set(OUTCOMES) - {PASSED}))
def test_any_other_outcome_is_no_pass(outcome):
    assert not RECORD._replace(results=(GREEN, GREEN._replace(outcome=outcome))).passed


@pytest.mark.parametrize("text", ["", "{", "[]", "null", "{}", '"passed"', "[" * 5000])
def test_a_damaged_file_is_no_result(store, file, text):
    file.write_text(text)
    assert load_verification(store, TREE) is None


def test_a_missing_or_wrongly_typed_field_is_no_result(store, file):
    data = json.loads(file.read_text())
    for table in (data, data["results"][0]):
        for key, value in list(table.items()):
            del table[key]
            for damage in ({}, {key: {}}):
                table.update(damage)
                file.write_text(json.dumps(data))
                assert load_verification(store, TREE) is None, (key, damage)
            table[key] = value


@pytest.mark.parametrize(
    ("old", "new"),
    [('"format": 1', '"format": 2'), (TREE, "b" * 40), ('"exit_code": 0', '"exit_code": 1')],
)
def test_another_format_another_tree_or_a_contradiction_is_no_result(store, file, old, new):
    file.write_text(file.read_text().replace(old, new))
    assert load_verification(store, TREE) is None


@pytest.mark.parametrize(
    ("paths", "folders"),
    [
        (["web/a.ts"], [".", "web"]),
        (["api/plugin/a.py"], [".", "api", "api/plugin"]),
        (["web/a.ts", "website/a.ts"], [".", "api", "api/plugin", "web"]),
        ([], [".", "api", "api/plugin", "web"]),
    ],
)
def test_a_change_needs_the_checks_of_the_parts_that_it_touches(paths, folders):
    checks = [Check("make", folder) for folder in (".", "api", "api/plugin", "web")]
    assert [check.dir for check in checks_touched_by(checks, paths)] == folders
