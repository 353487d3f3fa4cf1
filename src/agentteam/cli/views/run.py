"""A run, for people and as JSON."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from typing import Any

from agentteam.cli.terminal import style, wrap
from agentteam.runtime.runs.guidance import standing
from agentteam.runtime.runs.run import APPROVE, DONE, PASSED, RUNNING, Attempt, Run
from agentteam.text import code, one_line

# Any other state calls for attention, and is yellow.
_COLOURS = {
    APPROVE: "green",
    DONE: "green",
    PASSED: "green",
    RUNNING: "cyan",
    "pending": "dim",
    "skipped": "dim",
}
_MAX_TASK_LENGTH = 200


def run_text(run: Run) -> str:
    title = style(f"Run {run.id}", "bold")
    lines = [wrap(f"{title} ({run.workflow}): ", standing(run))]

    task = one_line(run.task)
    if len(task) > _MAX_TASK_LENGTH:
        task = task[:_MAX_TASK_LENGTH] + "..."
    if task:
        lines.append(wrap("  Task: ", task))

    lines.append("")
    lines.extend(_state_table(_step_rows(run), margin="  "))
    lines.append("")
    lines.append(_rounds_line(run))

    reports = []
    for attempt in run.attempts:
        if attempt.report:
            reports.append((attempt.report, attempt.outcome))
    if reports:
        lines.append("  Reports:")
        lines.extend(_state_table(reports, margin="    "))

    for notice in run.notices:
        lines.append(wrap("  Note: ", notice, "yellow"))
    return "\n".join(lines)


def attempt_line(attempt: Attempt) -> str:
    return f"  {attempt.role}: {_coloured(attempt.outcome)}"


def check_lines(run: Run) -> list[str]:
    """Return a line for each check that the run's verify step last read."""
    lines = []
    for check in run.checks:
        result = "already failed" if check["already_failed"] else check["result"]
        lines.append(f"  verify {code(check['command'])}: {_coloured(result)}")
    return lines


def run_json(run: Run) -> dict[str, Any]:
    steps = []
    for index, step in enumerate(run.plan.steps):
        steps.append({"title": step.title, "kind": step.kind, "results": _step_states(run, index)})

    reports = []
    for attempt in run.attempts:
        path = attempt.report or None
        reports.append({"role": attempt.role, "outcome": attempt.outcome, "path": path})

    return {
        "id": run.id,
        "workflow": run.workflow,
        "task": run.task,
        "started": datetime.fromtimestamp(run.started, UTC).isoformat(timespec="seconds"),
        "state": run.state,
        "approved": run.is_approved,
        "overruled": bool(run.overruled),
        "waits_for_user": run.state == "open" and run.waits_for_user,
        "summary": standing(run),
        "rounds": run.all_rounds,
        "steps": steps,
        "reports": reports,
        "notices": run.notices,
    }


def _step_rows(run: Run) -> list[tuple[str, str]]:
    """Return who works in each step, and their state."""
    rows = []
    for index, step in enumerate(run.plan.steps):
        for who, state in _step_states(run, index).items():
            if step.kind == "user":
                who = f"user: {step.title}"
            rows.append((who, state))
    return rows


def _step_states(run: Run, index: int) -> dict[str, str]:
    """Return the state of each role in a step, also of those that have not started."""
    step = run.plan.steps[index]
    states = dict(run.results[index])
    for attempt in run.running:
        if attempt.step == index:
            states[attempt.role] = RUNNING

    # The lead picks one role for such a step. Until then the step's title stands for it.
    if step.one_of:
        if states:
            return states
        return {step.title: "pending"}

    run_has_moved_on = run.state == "finished" or any(run.results[index + 1 :])
    not_started = "skipped" if step.optional and run_has_moved_on else "pending"
    not_needed = dict.fromkeys(run.skipped[index], "skipped")
    return dict.fromkeys(step.takers, not_started) | not_needed | states


def _rounds_line(run: Run) -> str:
    line = f"  Correction rounds: {run.all_rounds}"
    if run.state != "open" or not run.rounds:
        return line

    # The caps start again at each user gate, so what is left does not follow from the total.
    allowances = []
    for fixer, used in run.rounds.items():
        left = max(run.cap(fixer) - used, 0)
        allowances.append(f"{left} left for {fixer or 'this stage'}")
    return f"{line} ({', '.join(allowances)})"


def _state_table(rows: Sequence[tuple[str, str]], margin: str) -> Iterator[str]:
    name_width = max((len(name) for name, _ in rows), default=0)
    for name, state in rows:
        yield f"{margin}{name:{name_width}}  {_coloured(state)}"


def _coloured(state: str) -> str:
    return style(state, _COLOURS.get(state, "yellow"))
