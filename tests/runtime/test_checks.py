"""What a verify step makes of the results of its checks."""

import pytest

from agentteam.runtime.runs.checks import judge_checks
from agentteam.runtime.runs.run import COULD_NOT_START, FAILED, PASSED
from agentteam.runtime.verification import FINDINGS, MISSING_TOOL, Check, Result, Verification

RED = Result(Check("pytest"), FINDINGS, 1.0, 1, "test.log")
MISSING = Result(Check("ruff check"), MISSING_TOOL, 1.0, 127, "lint.log")


@pytest.mark.parametrize(("exit_code", "expected"), [(1, PASSED), (2, FAILED)])
def test_an_old_failure_is_excused_only_if_it_ends_the_same_way(tmp_path, exit_code, expected):
    (tmp_path / RED.log).write_text("FAILED test_a\n")
    before = Verification("tree", 1.0, (RED,), finished=True)
    result, _ = judge_checks(str(tmp_path), [RED._replace(exit_code=exit_code)], before)
    assert result == expected


def test_the_author_hears_of_a_failure_before_the_user_hears_of_a_missing_tool(tmp_path):
    assert judge_checks(str(tmp_path), [MISSING], None)[0] == COULD_NOT_START
    assert judge_checks(str(tmp_path), [MISSING, RED], None)[0] == FAILED


@pytest.mark.parametrize(
    ("earlier", "now", "expected"),
    [
        (None, "a.go", FAILED),
        ("a.go\nb.go", "took 2s\na.go", PASSED),
        ("error.go", "error.go\nok.go", FAILED),
        ("+++ a.go\t10:00\n+a", "+++ a.go\t10:01\n+a", PASSED),
        ("+++ a.go\n+a", "+++ a.go\n+a\n+b", FAILED),
    ],
)
def test_printed_faults_are_excused_only_if_each_was_there_before(tmp_path, earlier, now, expected):
    result = Result(Check("gofmt -l ."), FINDINGS, 1.0, 0, "now.log")
    (tmp_path / "now.log").write_text(now)
    (tmp_path / "earlier.log").write_text(earlier or "")
    results = (result._replace(log="earlier.log"),) if earlier else ()
    verdict, kept = judge_checks(str(tmp_path), [result], Verification("tree", 1.0, results))
    assert verdict == expected
    assert kept[0]["already_failed"] == (expected == PASSED)
