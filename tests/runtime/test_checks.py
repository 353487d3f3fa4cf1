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
