"""What `verify` shows: its plan, each command as it ends, and a summary or JSON."""

import sys
from collections.abc import Sequence
from pathlib import Path

from agentteam import layout
from agentteam.cli import progress
from agentteam.cli.terminal import note, say, say_lines, style, terminal_width, wrap
from agentteam.pipeline import Inspection
from agentteam.runtime.verification import (
    COULD_NOT_START,
    FINDINGS,
    MISSING_TOOL,
    MISSING_VARIABLE,
    PASSED,
    REWROTE,
    SERVICE_DOWN,
    TIMED_OUT,
    Check,
    Result,
    Verification,
    result_json,
)
from agentteam.team.checks import check_of, checks_in, typed
from agentteam.text import code, counted, few, listed, one_line
from agentteam.verify.fresh import FreshPlan, FreshReport
from agentteam.verify.logs import end_of_log
from agentteam.verify.runner import Listener

LINES_SHOWN = 15
_LABELS = {
    PASSED: "passed",
    FINDINGS: "failed",
    MISSING_TOOL: "missing tool",
    MISSING_VARIABLE: "missing variable",
    SERVICE_DOWN: "service down",
    TIMED_OUT: "timed out",
    REWROTE: "rewrote files",
}
_LABEL_WIDTH = max(map(len, _LABELS.values()))
_INDENT = "    "
# What the progress line adds to the command: "Running " and " (1234 s)".
_PROGRESS_WIDTH = 20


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


class Reporter(Listener):
    """Prints each command as it ends. With `--json` that goes to stderr, in one line."""

    def __init__(
        self, inspection: Inspection, root: Path, *, is_fresh: bool, as_json: bool
    ) -> None:
        self._inspection = inspection
        self._root = root
        self._is_fresh = is_fresh
        self._as_json = as_json
        self._is_trying = False
        self._has_set_up_failed = False
        self._set_up = [check_of(fact) for fact in inspection.facts.all("init_command")]

    def started(self, check: Check) -> None:
        command = one_line(typed(check))
        if sys.stderr.isatty():
            progress.stop()
            progress.start(f"Running {command[: terminal_width() - _PROGRESS_WIDTH]}")
        else:
            note(f"Running {command}")

    def ended(self, result: Result) -> None:
        if self._is_set_up(result.check) and result.exit_code != 0:
            self._has_set_up_failed = True
        line = _result_line(result)
        if self._as_json:
            note(line)
        elif self._is_trying:
            say(_INDENT + line)
        else:
            say(line)
            if result.outcome != PASSED:
                say_lines(self._explanation(result))

    def trying_instead(self, check: Check) -> None:
        self._is_trying = True
        if not self._as_json:
            say(f"{_INDENT}Trying other ways to start it:")

    def settled(self, check: Check, replacement: Result | None) -> None:
        self._is_trying = False
        if self._as_json:
            return
        if replacement is None:
            say(f"{_INDENT}None of them started.")
        elif replacement.outcome != PASSED:
            say_lines(self._explanation(replacement))

    def _explanation(self, result: Result) -> list[str]:
        lines = []
        for line in _end_of_failure(self._root, result):
            # The bar keeps the repository's words apart from ours.
            lines.append(f"{_INDENT}{style('|', 'dim')} {line}".rstrip())
        lines.append(wrap(_INDENT, self._next_step(result)))
        # In a worktree, the logs are kept with the run.
        log = result.log if self._root == self._inspection.repo.root else self._root / result.log
        lines.append(f"{_INDENT}Log: {log}")
        return lines

    def _next_step(self, result: Result) -> str:
        if result.outcome == MISSING_TOOL:
            what = code(result.detail) if result.detail else "A tool or module"
            return f"{what} is missing. {self._how_to_install(result.check)}"
        if result.outcome == MISSING_VARIABLE:
            what = code(result.detail) if result.detail else "A variable"
            return f"{what} is not set. Set it, or put it before the command in the config."
        if result.outcome == SERVICE_DOWN:
            return self._how_to_start_services(result)
        if result.outcome == TIMED_OUT:
            return (
                "It was ended at the time limit. If it is only slow, raise --timeout, or `timeout` "
                "under [verify]. If it watches or waits, put a form that ends in the config."
            )
        if result.outcome == REWROTE:
            return f"It changed {result.detail}. {self._after_rewriting(result.check)}"
        if result.detail:
            return (
                f"It exited with {result.exit_code}. Its output also says {code(result.detail)}, "
                "so look at the set-up before you blame the code."
            )
        return f"It exited with {result.exit_code}. {self._after_findings(result.check)}"

    def _is_set_up(self, check: Check) -> bool:
        return self._is_fresh and check in self._set_up

    def _how_to_install(self, check: Check) -> str:
        if self._is_set_up(check):
            return "Install it, or correct `init_command` under [facts]."
        if self._has_set_up_failed:
            return "That may come from the failed set-up."
        if self._is_fresh:
            return "Unless another way starts it, install it with `init_command` under [facts]."
        search = "`agentteam verify --fresh` looks for a command that works."
        if self._set_up:
            return f"Run the set-up, {few_checks(self._set_up)}. If you have, {search}"
        return f"Install it, or activate the environment that has it. {search}"

    def _how_to_start_services(self, result: Result) -> str:
        what = code(result.detail) if result.detail else "a service"
        text = f"It could not reach {what}. Start it or check the network, and run this again."
        if needed := self._inspection.facts.values("test_prerequisite"):
            text += f" The project's tests need {listed(needed)}."
        return text

    def _after_rewriting(self, check: Check) -> str:
        if self._is_set_up(check):
            return "Commit that change, or use a form of the set-up that leaves it alone."
        if self._is_fresh:
            return "With --save, it is withheld from the read-only roles."
        return (
            "Read `git diff`, and keep or undo the change. Listed as `rewrites` under [verify], "
            "it is no longer run here or given to the read-only roles."
        )

    def _after_findings(self, check: Check) -> str:
        if self._is_set_up(check):
            return "Mend the set-up first, as the checks may fail for lack of it."
        if self._is_fresh and self._has_set_up_failed:
            return "That may come from the failed set-up."
        if self._is_fresh:
            return "It is red on a clean checkout. Fix it, or let --save tell the roles so."
        if check in checks_in(self._inspection.config.verify.red):
            return "The config says that it fails on a clean checkout too, so look for what is new."
        return "Fix what it reports."


def _result_line(result: Result) -> str:
    colour = "green" if result.outcome == PASSED else "red"
    label = style(_LABELS[result.outcome].ljust(_LABEL_WIDTH), colour)
    return f"{label} {result.seconds:6.1f} s  {one_line(typed(result.check))}"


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
    return {**result_json(result), "output": "\n".join(_end_of_failure(root, result))}


def _end_of_failure(root: Path, result: Result) -> list[str]:
    if result.exit_code == 0:
        return []
    return end_of_log(root / result.log, LINES_SHOWN)
