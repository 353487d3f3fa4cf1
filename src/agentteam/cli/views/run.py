"""A run, for people and as JSON."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from typing import Any

from agentteam.cli.terminal import style, wrap
from agentteam.runtime.runs.guidance import standing
from agentteam.runtime.runs.run import APPROVE, DONE, FINISHED, OPEN, PASSED, RUNNING, Attempt, Run
from agentteam.text import code, few, one_line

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


def run_text(run: Run, changed_since: list[str] | None = None, here: str = "") -> str:
    """Return the run as `status` prints it.

    `changed_since` are the paths that have changed since it ended. `here` is the user's root.
    """
    title = style(f"Run {run.id}", "bold")
    lines = [wrap(f"{title} ({run.workflow}): ", standing_now(run, changed_since))]
    if task := short_task(run):
        lines.append(wrap("  Task: ", task))
    if run.folder != (here or run.root):
        lines.append(f"  Worktree: {one_line(run.folder)}")

    lines.append("")
    lines.extend(_state_table(step_rows(run), margin="  "))
    lines.append("")
    lines.append(_rounds_line(run))
    if tokens := tokens_by_role(run):
        counts = [f"{role} {count:,}" for role, count in tokens.items()]
        lines.append(wrap("  Tokens: ", ", ".join(counts)))
    if run.cost_usd is not None:
        lines.append(f"  Cost: ${run.cost_usd:.2f}")

    reports = []
    for attempt in run.attempts:
        if attempt.report:
            reports.append((_report_path(run, attempt, here), attempt.outcome))
    if reports:
        lines.append("  Reports:")
        lines.extend(_state_table(reports, margin="    "))

    for notice in run.notices:
        lines.append(wrap("  Note: ", notice, "yellow"))
    return "\n".join(lines)


def standing_now(run: Run, changed_since: list[str] | None = None) -> str:
    """Return where the run stands, or that its approvals are about files that have changed."""
    if run.is_approved and changed_since:
        return one_line(f"out of date: {few(changed_since, 4)} changed since the approvals")
    return standing(run)


def short_task(run: Run) -> str:
    task = one_line(run.task)
    if len(task) > _MAX_TASK_LENGTH:
        return task[:_MAX_TASK_LENGTH] + "..."
    return task


def tokens_by_role(run: Run) -> dict[str, int]:
    """Return the tokens that the client reported for each role, over all its attempts."""
    tokens: dict[str, int] = {}
    for attempt in run.attempts:
        if attempt.tokens is not None:
            tokens[attempt.role] = tokens.get(attempt.role, 0) + attempt.tokens
    return tokens


def check_result(check: dict[str, Any]) -> str:
    return "already failed" if check["already_failed"] else str(check["result"])


def attempt_line(attempt: Attempt) -> str:
    return f"  {attempt.role}: {_coloured(attempt.outcome)}"


def check_lines(run: Run) -> list[str]:
    """Return a line for each check that the run's verify step last read."""
    lines = []
    for check in run.checks:
        lines.append(f"  verify {code(check['command'])}: {_coloured(check_result(check))}")
    return lines


def run_json(run: Run, changed_since: list[str] | None, here: str) -> dict[str, Any]:
    steps = []
    for index, step in enumerate(run.plan.steps):
        steps.append({"title": step.title, "kind": step.kind, "results": _step_states(run, index)})

    reports = []
    for attempt in run.attempts:
        path = _report_path(run, attempt, here) or None
        report = {"role": attempt.role, "outcome": attempt.outcome, "path": path}
        reports.append(report | {"tokens": attempt.tokens})

    return {
        "id": run.id,
        "workflow": run.workflow,
        "task": run.task,
        "started": datetime.fromtimestamp(run.started, UTC).isoformat(timespec="seconds"),
        "state": run.state,
        "approved": run.is_approved,
        "overruled": bool(run.overruled),
        "waits_for_user": run.state == OPEN and run.waits_for_user,
        "summary": standing_now(run, changed_since),
        "rounds": run.all_rounds,
        "steps": steps,
        "reports": reports,
        "notices": run.notices,
        "changed_since": changed_since,
        "worktree": run.folder if run.folder != here else None,
        "tokens": tokens_by_role(run),
        "cost_usd": run.cost_usd,
    }


def _report_path(run: Run, attempt: Attempt, here: str) -> str:
    """Return the path from the user's root, or a whole one if the run is stored elsewhere."""
    if attempt.report and here and here != run.root:
        return f"{run.root}/{attempt.report}"
    return attempt.report


def step_rows(run: Run, kinds: Sequence[str] = ("work", "gate", "user")) -> list[tuple[str, str]]:
    """Return who works in each step of these kinds, and their state."""
    rows = []
    for index, step in enumerate(run.plan.steps):
        if step.kind not in kinds:
            continue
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

    run_has_moved_on = run.state == FINISHED or any(run.results[index + 1 :])
    not_started = "skipped" if step.optional and run_has_moved_on else "pending"
    defaults = dict.fromkeys(step.takers, not_started)
    for role in run.skipped[index]:
        defaults[role] = "skipped"
    return defaults | states


def _rounds_line(run: Run) -> str:
    line = f"  Correction rounds: {run.all_rounds}"
    if run.state != OPEN or not run.rounds:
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
