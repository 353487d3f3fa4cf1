"""What the results of `agentteam verify` mean for a verify step. Nothing here runs a command."""

import os
import re
from collections.abc import Sequence
from typing import Any

from agentteam.runtime import verification as outcomes
from agentteam.runtime.runs.plan import RunStep
from agentteam.runtime.runs.run import COULD_NOT_START, FAILED, PASSED
from agentteam.runtime.verification import Check, Result, Verification, result_json

# How most tools mark one failure in their output, and how they say how many there are.
_FAILURE_LINE = r"(?im)^.*?(?:\b(?:fail(?:ed|ure)?|error|not ok|panicked)\b|[\u2715\u2717\u2718])"
_FAILURE_COUNT = (
    r"(?i)\b(\d{1,6}) (?:failed|failing|failures?|errors?|problems?|offenses?|issues?)\b"
)
_MAX_LOG_BYTES = 4_000_000


def checks_of(step: RunStep) -> list[Check]:
    return [Check(check["command"], check["dir"]) for check in step.checks]


def judge_checks(
    root: str, results: Sequence[Result], before: Verification | None
) -> tuple[str, list[dict[str, Any]]]:
    """The step's result, and each check as the run keeps it. `before` is from before the change."""
    earlier = {}
    if before:
        earlier = {result.check: result for result in before.results}
    kept = []
    for result in results:
        stored = result_json(result)
        stored["result"] = _result_of(root, result, earlier.get(result.check))
        stored["already_failed"] = stored["result"] == PASSED and result.exit_code != 0
        kept.append(stored)
    # What the author can put right comes before what the user must.
    for worst in (FAILED, COULD_NOT_START):
        if any(stored["result"] == worst for stored in kept):
            return worst, kept
    return PASSED, kept


def _result_of(root: str, result: Result, earlier: Result | None) -> str:
    if result.exit_code == 0:
        return PASSED
    if result.outcome in outcomes.COULD_NOT_START:
        return COULD_NOT_START
    if earlier is None or earlier.outcome != result.outcome:
        return FAILED
    # One that ran out of time both before and after has judged nothing, and is not the author's.
    if result.outcome == outcomes.TIMED_OUT:
        return COULD_NOT_START
    if earlier.exit_code == result.exit_code and _is_no_worse(root, result, earlier):
        return PASSED
    return FAILED


def _is_no_worse(root: str, result: Result, earlier: Result) -> bool:
    """Whether a check that failed before shows no more failures now. Without logs we cannot say."""
    try:
        return _failures_in(root, result.log) <= _failures_in(root, earlier.log)
    except OSError:
        return False


def _failures_in(root: str, log: str) -> int:
    """A number that grows with the failures in a log. It means something only in a comparison."""
    with open(os.path.join(root, log), "rb") as file:
        text = file.read(_MAX_LOG_BYTES).decode(errors="replace")
    stated = sum(int(number) for number in re.findall(_FAILURE_COUNT, text))
    return stated + len(re.findall(_FAILURE_LINE, text))
