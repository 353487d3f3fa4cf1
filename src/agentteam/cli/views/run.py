"""A run, for people and as JSON."""

from datetime import UTC, datetime
from typing import Any

from agentteam.cli.terminal import hanging, style
from agentteam.runtime.runs.guidance import standing
from agentteam.runtime.runs.run import APPROVE, DONE, RUNNING, Attempt, Run
from agentteam.text import one_line

_COLOURS = {APPROVE: "green", DONE: "green", RUNNING: "cyan", "pending": "dim", "skipped": "dim"}
_TASK_LENGTH = 200


def run_text(run: Run) -> str:
    task = one_line(run.task)
    lines = [hanging(style(f"Run {run.id}", "bold") + f" ({run.workflow}): ", standing(run))]
    if task:
        lines.append(hanging("  Task: ", task[:_TASK_LENGTH] + "..." * (len(task) > _TASK_LENGTH)))
    rows = [
        (f"user: {step.title}" if step.kind == "user" else who, state)
        for index, step in enumerate(run.plan.steps)
        for who, state in _step_states(run, index).items()
    ]
    width = max((len(who) for who, _ in rows), default=0)
    lines += ["", *(f"  {who:{width}}  {_styled(state)}" for who, state in rows)]
    lines += ["", f"  Correction rounds: {run.all_rounds}{_allowance(run)}"]
    if reports := [attempt for attempt in run.attempts if attempt.report]:
        width = max(len(attempt.report) for attempt in reports)
        lines += [
            "  Reports:",
            *(f"    {attempt.report:{width}}  {_styled(attempt.outcome)}" for attempt in reports),
        ]
    return "\n".join(lines + [hanging("  Note: ", notice, "yellow") for notice in run.notices])


def progress_line(attempt: Attempt) -> str:
    return f"  {attempt.role}: {_styled(attempt.outcome)}"


def run_json(run: Run) -> dict[str, Any]:
    return {
        "id": run.id,
        "workflow": run.workflow,
        "task": run.task,
        "started": datetime.fromtimestamp(run.started, UTC).isoformat(timespec="seconds"),
        "state": run.state,
        "approved": run.is_approved,
        "waits_for_user": run.state == "open" and run.waits_for_user,
        "summary": standing(run),
        "rounds": run.all_rounds,
        "steps": [
            {"title": step.title, "kind": step.kind, "results": _step_states(run, index)}
            for index, step in enumerate(run.plan.steps)
        ],
        "reports": [
            {"role": attempt.role, "outcome": attempt.outcome, "path": attempt.report or None}
            for attempt in run.attempts
        ],
        "notices": run.notices,
    }


def _step_states(run: Run, index: int) -> dict[str, str]:
    step = run.plan.steps[index]
    states = run.results[index] | {
        attempt.role: RUNNING for attempt in run.running if attempt.step == index
    }
    if step.one_of:
        return states or {step.title: "pending"}
    is_passed = step.optional and (run.state == "finished" or any(run.results[index + 1 :]))
    return dict.fromkeys(step.roles or ["user"], "skipped" if is_passed else "pending") | states


def _allowance(run: Run) -> str:
    """The caps start again at each user gate."""
    left = [
        f"{max(run.cap(fixer) - used, 0)} left for {fixer or 'this stage'}"
        for fixer, used in run.rounds.items()
    ]
    return f" ({', '.join(left)})" if left and run.state == "open" else ""


def _styled(outcome: str) -> str:
    return style(outcome, _COLOURS.get(outcome, "yellow"))
