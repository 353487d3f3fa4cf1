"""The rules of a run, as changes to its state. Nothing here knows about hooks, files or time.

Asking whether a role may start changes nothing: the user or another hook may still stop it. `begin` decides again
when it really starts, which also settles a race between roles that were asked for at once.
"""

from __future__ import annotations

from agentteam.runtime.runs.plan import MAX_PASSES
from agentteam.runtime.runs.run import (
    APPROVE,
    CUT_OFF,
    DONE,
    NO_VERDICT,
    OUT_OF_TURN,
    RUNNING,
    VOID,
    Attempt,
    Run,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


def obstacle(run: Run, role: str) -> str:
    """Why a role of the workflow may not start now. Empty if it may."""
    index = _step_for(run, role)
    if index is None or not _has_turn(run, role, index):
        return f"it is not {role}'s turn"
    step = run.plan.steps[index]
    if any(
        other.step != index or (other.role == step.fixed_by) != (role == step.fixed_by)
        for other in run.running
    ):
        return f"{role} may not work beside the roles that are still running"
    rivals = [other for other in run.running if step.one_of or other.role == role]
    if len(rivals) >= step.at_once:
        return f"this step has room for {step.at_once} {'at a time' if step.one_of else f'{role} at a time'}"
    if run.is_at_cap and _is_author(run, role, index):
        return "the correction rounds are used up"
    return ""


def begin(run: Run, agent: str, role: str, teammate: str = "") -> Attempt:
    """An agent has started, with or without the right to."""
    cut_off(run, agent)
    index = _step_for(run, role)
    if (
        index is None
        or obstacle(run, role)
        or _is_no_fresh_start(run, agent, role, index, teammate)
    ):
        attempt = Attempt(agent, role, 0, OUT_OF_TURN, teammate)
    else:
        attempt = Attempt(agent, role, index, RUNNING, teammate)
        if _is_author(run, role, index):
            _start_work(run, role, index)
    run.attempts.append(attempt)
    return attempt


def finish(run: Run, attempt: Attempt, verdict: str = "", passes: int | None = None) -> None:
    """A running agent has reported."""
    plan = run.plan
    if not run.is_gate(attempt) or plan.is_advice(attempt.role):
        attempt.outcome = DONE
    else:
        attempt.outcome = VOID if attempt.saw_change else verdict or NO_VERDICT
    if attempt.outcome not in (VOID, NO_VERDICT) and attempt.role in plan.steps[attempt.step].roles:
        run.results[attempt.step][attempt.role] = attempt.outcome
    if plan.steps[attempt.step].kind == "work" and (
        plan.is_read_only(attempt.role) or plan.is_advice(attempt.role)
    ):
        _replace_document(run, attempt.step)
    if attempt.step == plan.counting_step():
        run.current_pass, run.passes = 1, passes
    _move_on(run)


def cut_off(run: Run, agent: str) -> None:
    """The agent is gone without a report: its turn cap, an interrupt or a crash."""
    for attempt in run.running:
        if attempt.agent == agent:
            attempt.outcome = CUT_OFF
            _move_on(run)


def tree_changed(run: Run) -> list[str]:
    """Files have changed since the last role started or stopped. Returns whose approvals or verdicts that voids."""
    plan = run.plan
    if any(plan.access.get(attempt.role) == "release" for attempt in run.running):
        return []
    judges = [
        attempt
        for attempt in run.running
        if run.is_gate(attempt) and not plan.is_advice(attempt.role)
    ]
    for attempt in judges:
        attempt.saw_change = True
    voided = [attempt.role for attempt in judges]
    if run.objectors and run.position >= run.watched_from:
        if run.is_at_cap:
            return voided  # The objection stands, or any agent that we do not guard could make the next round.
        _count_round(run)
    return voided + _clear_gates(run, run.watched_from)


def user_approves(run: Run) -> bool:
    """The user has agreed to whatever the run waits for. False if it was not waiting."""
    if not run.waits_for_user:
        return False
    if run.is_at_user_gate:
        run.results[run.position]["user"] = APPROVE
        run.rounds, run.granted = {}, {}
        _move_on(run)
    else:
        fixer = run.plan.steps[run.position].fixed_by
        run.granted[fixer] = run.granted.get(fixer, 0) + 1
    return True


def claim(run: Run, agent: str, paths: list[str], is_migration: Callable[[str], bool]) -> str:
    """Reserve files for a writer until all who work beside it are done. Returns why not, if it cannot."""
    theirs = {path for path, owner in run.claims.items() if owner != agent}
    files = [path for path in paths if not path.endswith("/")]
    folders = tuple(path.removeprefix("./") for path in paths if path.endswith("/"))
    if shared := min(
        (path for path in theirs if path in files or path.startswith(folders)), default=""
    ):
        return f"this would change {shared}, which belongs to another writer of this step"
    if any(map(is_migration, files)) and any(map(is_migration, theirs)):
        return "another writer of this step is changing migrations, and they go one at a time"
    run.claims.update(dict.fromkeys(files, agent))
    return ""


def _step_for(run: Run, role: str) -> int | None:
    """A role can have several steps. It is wanted for the last that the run has reached."""
    position = run.position
    return max((index for index in run.plan.steps_of(role) if index <= position), default=None)


def _is_author(run: Run, role: str, index: int) -> bool:
    return run.plan.steps[index].kind == "work" or role == run.plan.steps[index].fixed_by


def _has_turn(run: Run, role: str, index: int) -> bool:
    step = run.plan.steps[index]
    if role == step.fixed_by:
        return index == run.position and bool(run.objectors)
    if step.kind == "gate":
        return index == run.position and role not in run.results[index]
    # Work can be sent back at any time, but nothing follows the last step.
    is_last = step.optional and not any(run.results[index + 1 :])
    return is_last or not run.is_complete or _is_extra_pass(run, index)


def _is_no_fresh_start(run: Run, agent: str, role: str, index: int, teammate: str) -> bool:
    earlier = [
        attempt
        for attempt in run.attempts
        if attempt.agent == agent and attempt.outcome != OUT_OF_TURN
    ]
    if not earlier:
        return False
    if not teammate:  # A gate that is resumed remembers its findings, so it cannot judge afresh.
        return run.is_gate(earlier[-1]) and earlier[-1].outcome != CUT_OFF
    # Any message wakes a teammate. A planner that answers a question has not replaced the accepted plan.
    is_document = run.plan.steps[index].kind == "work" and run.plan.is_read_only(role)
    return is_document and any(run.results[index + 1 :]) and not run.objectors


def _start_work(run: Run, role: str, index: int) -> None:
    plan = run.plan
    if run.objectors:
        _count_round(run)
        _clear_gates(run, plan.stage_start(run.position))
    elif _is_extra_pass(run, index):
        _next_pass(run)
    if not plan.is_read_only(role) and plan.access.get(role) != "release":
        run.watched_from = plan.stage_start(index)


def _count_round(run: Run) -> None:
    fixer = run.plan.steps[run.position].fixed_by
    run.rounds[fixer] = run.rounds.get(fixer, 0) + 1
    run.all_rounds += 1


def _clear_gates(run: Run, start: int) -> list[str]:
    """Returns whose approvals were lost."""
    gates = [
        index for index in range(start, len(run.results)) if run.plan.steps[index].kind != "work"
    ]
    approvers = [
        role
        for index in gates
        for role, outcome in run.results[index].items()
        if outcome == APPROVE
    ]
    for index in gates:
        run.results[index] = {}
    return approvers


def _replace_document(run: Run, index: int) -> None:
    """Each step's report is the next one's input, so a new one puts all that followed out of date."""
    run.results[index + 1 :] = [{} for _ in run.results[index + 1 :]]
    if index < run.watched_from:
        run.watched_from = len(run.results)


def _move_on(run: Run) -> None:
    if run.running:
        return
    run.claims = {}
    if run.plan.loop and run.position > run.plan.loop[-1] and run.current_pass < (run.passes or 0):
        _next_pass(run)


def _is_extra_pass(run: Run, index: int) -> bool:
    """Where no plan gave a number, the lead decides how often the steps repeat."""
    loop = run.plan.loop
    is_open_ended = run.passes is None and run.current_pass < MAX_PASSES and not run.running
    return (
        is_open_ended
        and loop[:1] == [index]
        and run.position > loop[-1]
        and not any(run.results[loop[-1] + 1 :])
    )


def _next_pass(run: Run) -> None:
    run.current_pass += 1
    run.rounds, run.granted = {}, {}
    for index in run.plan.loop:
        run.results[index] = {}
