"""What `verify` shows: its plan before it starts, and its summary or JSON at the end."""

from collections.abc import Sequence
from pathlib import Path

from agentteam import layout
from agentteam.cli.terminal import style, wrap
from agentteam.runtime.verification import (
    COULD_NOT_START,
    PASSED,
    REWROTE,
    Check,
    Result,
    Verification,
    result_json,
)
from agentteam.team.checks import typed
from agentteam.text import code, counted, few
from agentteam.verify.fresh import FreshPlan, FreshReport
from agentteam.verify.logs import end_of_log

LINES_SHOWN = 15


def plan_lines(checks: Sequence[Check], skipped: Sequence[Check]) -> list[str]:
    lines = _command_list("The checks:", checks)
    lines += _command_list("Left out, as they may rewrite your files:", skipped)
    return lines


def fresh_plan_lines(plan: FreshPlan) -> list[str]:
    lines = [f"In a throw-away clone of {plan.commit[:10]}, with no active environment."]
    if not plan.set_up:
        lines.append("No set-up command was found.")
    lines += _command_list("The set-up:", plan.set_up)
    lines += _command_list("The checks:", plan.checks)
    repairs = (
        "A check that cannot start is tried through the project's package manager. A Python "
        "tool is also tried with `python -m`, and with one of the project's extras or groups."
    )
    lines.append(wrap("", repairs))
    lines += _command_list("After that, these may be tried in its place:", _runners_up(plan))
    return lines


def _runners_up(plan: FreshPlan) -> list[Check]:
    others: list[Check] = []
    for checks in plan.runners_up.values():
        others += checks
    return list(dict.fromkeys(others))


def _command_list(heading: str, checks: Sequence[Check]) -> list[str]:
    if not checks:
        return []
    # A command is shown whole, since the user is agreeing to it.
    return [heading, *("  " + typed(check).replace("\n", "\n    ") for check in checks)]


def few_checks(checks: Sequence[Check]) -> str:
    return few([code(typed(check)) for check in checks])


def all_passed(results: Sequence[Result]) -> bool:
    return bool(results) and all(result.outcome == PASSED for result in results)


def summary_lines(results: Sequence[Result]) -> list[str]:
    passed = [result for result in results if result.outcome == PASSED]
    not_started = [result for result in results if result.outcome in COULD_NOT_START]
    text = f"{len(passed)} of {counted(len(results), 'check')} passed."
    if not_started:
        text += f" {len(not_started)} could not start."
    return ["", style(text, "green" if all_passed(results) else "red")]


def changed_warning(record: Verification) -> str:
    text = (
        f"{few(record.changed, 4)} changed while the checks ran, so no workflow will take this "
        "result as a pass."
    )
    if all(result.outcome != REWROTE for result in record.results):
        text += " If a check writes that, add it to .gitignore."
    return text


def fresh_summary_lines(report: FreshReport, *, is_saving: bool) -> list[str]:
    lines = summary_lines(list(report.checks.values()))
    if not report.set_up_worked:
        lines.append(style("The set-up failed.", "red"))
    elif any(result.outcome == REWROTE for result in report.set_up):
        lines.append(style("The set-up changed tracked files.", "red"))
    lines += _command_list("The set-up also had to run:", report.added_set_up)
    for planned, result in report.checks.items():
        if result.check != planned:
            lines.append(f"{code(typed(result.check))} ran in place of {code(typed(planned))}.")
    if report.needed_repairs and not is_saving:
        lines.append("The team is not told so until you run `agentteam verify --fresh --save`.")
    return lines


def saved_line(saved: bool, has_team: bool) -> str:
    if not saved:
        return "There was nothing new to save."
    command = "update" if has_team else "init"
    return f"Saved in {layout.CONFIG}. Run `agentteam {command}` to tell the roles."


def planned_json(
    checks: Sequence[Check], skipped: Sequence[Check] = (), plan: FreshPlan | None = None
) -> dict[str, object]:
    """Return the JSON as it is before anything has run."""
    data: dict[str, object] = {
        "schema": 1,
        "fresh": plan is not None,
        "ran": False,
        "passed": False,
        "commands": _checks_json(checks),
        "skipped": _checks_json(skipped),
        "results": [],
    }
    if plan:
        data["commit"] = plan.commit
        data["set_up"] = _checks_json(plan.set_up)
        data["runners_up"] = _checks_json(_runners_up(plan))
    return data


def working_tree_json(root: Path, record: Verification) -> dict[str, object]:
    return {
        "ran": True,
        "passed": record.passed,
        "results": [_result_json(root, result) for result in record.results],
        "tree": record.tree,
        "changed": record.changed,
    }


def fresh_json(root: Path, report: FreshReport) -> dict[str, object]:
    results = []
    for planned, result in report.checks.items():
        in_place_of = planned.command if planned != result.check else None
        results.append({**_result_json(root, result), "in_place_of": in_place_of})
    return {
        "ran": True,
        "passed": all_passed(report.results),
        "results": results,
        "set_up_results": [_result_json(root, result) for result in report.set_up],
        "added_set_up": _checks_json(report.added_set_up),
    }


def _checks_json(checks: Sequence[Check]) -> list[dict[str, str]]:
    return [check._asdict() for check in checks]


def _result_json(root: Path, result: Result) -> dict[str, object]:
    return {**result_json(result), "output": "\n".join(end_of_failure(root, result))}


def end_of_failure(root: Path, result: Result) -> list[str]:
    """Return the last lines of the output of a command that failed, and none if it succeeded."""
    if result.succeeded:
        return []
    return end_of_log(root / result.log, LINES_SHOWN)
