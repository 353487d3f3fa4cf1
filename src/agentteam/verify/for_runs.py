"""What the open runs of a folder need from `verify`, and telling them its result."""

from collections.abc import Sequence
from pathlib import Path

from agentteam.runtime.runs import guidance, history, rules
from agentteam.runtime.runs.run import Run
from agentteam.runtime.verification import Check


def runs_that_verify(folder: Path) -> list[Run]:
    """The open runs with a verify step whose work is in this folder, newest first."""
    runs = [run for run in history.open_runs_in(str(folder)) if run.plan.verify_steps]
    # A result is stored under one root only, so it can serve only the runs that share the newest's.
    return [run for run in runs if run.root == runs[0].root]


def checks_for_runs(runs: Sequence[Run], usual: Sequence[Check]) -> list[Check]:
    """The checks to run. A run at its verify step needs only its own, for the parts it touches."""
    checks: list[Check] = []
    for run in runs:
        with history.changing(run) as referee:
            if referee.run.plan.lacks_checks:
                rules.checks_found(referee.run, [check._asdict() for check in usual])
            referee.evidence.refresh()
            if referee.run.position < run.plan.verify_steps[0]:
                checks += usual
            checks += referee.evidence.checks_to_run()
    return list(dict.fromkeys(checks))


def tell_runs(runs: Sequence[Run]) -> list[str]:
    """A line for each run, on what it makes of the stored result and what comes next."""
    lines = []
    for run in runs:
        with history.changing(run) as referee:
            current = referee.run
            known_notices = len(current.notices)
            referee.evidence.refresh()
            # Where a role is at work, this is for the role and not for the lead.
            if not current.running:
                news = [*current.notices[known_notices:], guidance.next_move(current)]
                lines.append(f"For the lead of run {run.id}: {' '.join(news)}")
    return lines
