"""What the results of `agentteam verify` mean for a verify step. Nothing here runs a command."""

import os
from collections.abc import Sequence
from typing import Any

from agentteam.runtime import verification as outcomes
from agentteam.runtime.printed_faults import printed_faults
from agentteam.runtime.runs.failures import shows_new_failure
from agentteam.runtime.runs.plan import RunStep
from agentteam.runtime.runs.run import COULD_NOT_START, FAILED, PASSED
from agentteam.runtime.verification import Check, Result, Verification, result_json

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
        stored["already_failed"] = stored["result"] == PASSED and not result.succeeded
        kept.append(stored)
    # What the author can put right comes before what the user must.
    for worst in (FAILED, COULD_NOT_START):
        if any(stored["result"] == worst for stored in kept):
            return worst, kept
    return PASSED, kept


def _result_of(root: str, result: Result, earlier: Result | None) -> str:
    """What one check counts as. `earlier` is its result from before the change, if it ran then."""
    if result.succeeded:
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
    """Whether a check that failed before shows no new failure. Without logs we cannot say."""
    try:
        log = _read_log(root, result)
        earlier_log = _read_log(root, earlier)
    except OSError:
        return False
    if result.exit_code == 0 and outcomes.LOG_GAP not in log:
        folder = os.path.join(root, result.check.dir)
        faults = printed_faults(log, folder)
        return bool(faults) and not faults - printed_faults(earlier_log, folder)
    return not shows_new_failure(log, earlier_log)


def _read_log(root: str, result: Result) -> str:
    with open(os.path.join(root, result.log), "rb") as file:
        return file.read(_MAX_LOG_BYTES).decode(errors="replace")
