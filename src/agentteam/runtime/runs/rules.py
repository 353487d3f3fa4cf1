"""The rules of a run, as changes to its state. Nothing here knows about hooks, files or time.

Asking whether a role may start changes nothing: the user or another hook may still stop it.
`begin` decides again when it really starts, which also settles a race between roles that were
asked for at once.
"""

from collections.abc import Callable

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


def obstacle(run: Run, role: str) -> str:
    """Why a role of the workflow may not start now, or "" if it may."""
    index = _step_for(run, role)
    if index is None or not _has_turn(run, role, index):
        return f"it is not {role}'s turn"
    step = run.plan.steps[index]
    is_fixer = role == step.fixed_by
    places_taken = 0
    for other in run.running:
        # A gate and its fixer share a step, but must not work at the same time.
        other_is_fixer = other.role == step.fixed_by
        if other.step != index or other_is_fixer != is_fixer:
            return f"{role} may not work beside the roles that are still running"
        if step.one_of or other.role == role:
            places_taken += 1
    if places_taken >= step.at_once:
        if step.one_of:
            return f"this step has room for {step.at_once} at a time"
        return f"this step has room for {step.at_once} {role} at a time"
    if run.is_at_cap and _is_author(run, role, index):
        return "the correction rounds are used up"
    return ""


def begin(run: Run, agent: str, role: str, teammate: str = "") -> Attempt:
    """The new attempt of an agent that has started, with or without the right to."""
    cut_off(run, agent)
    index = _step_for(run, role)
    if index is None or obstacle(run, role) or _is_spent(run, agent, role, index, teammate):
        attempt = Attempt(agent, role, 0, OUT_OF_TURN, teammate)
    else:
        attempt = Attempt(agent, role, index, RUNNING, teammate)
        if _is_author(run, role, index):
            _start_work(run, role, index)
    run.attempts.append(attempt)
    return attempt


def finish(run: Run, attempt: Attempt, verdict: str = "", passes: int | None = None) -> None:
    """Record the report of a running agent."""
    plan = run.plan
    step = plan.steps[attempt.step]
    if not _gives_verdict(run, attempt):
        attempt.outcome = DONE
    elif attempt.saw_change:
        attempt.outcome = VOID
    else:
        attempt.outcome = verdict or NO_VERDICT

    # A fixer's report settles nothing: its gate has to run again.
    if attempt.outcome not in (VOID, NO_VERDICT) and attempt.role in step.roles:
        run.results[attempt.step][attempt.role] = attempt.outcome
    is_document = plan.is_read_only(attempt.role) or plan.is_own_agent(attempt.role)
    if step.kind == "work" and is_document:
        _replace_document(run, attempt.step)
    if attempt.step == plan.counting_step():
        run.current_pass = 1
        run.passes = passes
    _move_on(run)


def cut_off(run: Run, agent: str) -> None:
    """Record that the agent is gone without a report: its turn cap, an interrupt or a crash."""
    for attempt in run.running:
        if attempt.agent == agent:
            attempt.outcome = CUT_OFF
            _move_on(run)


def tree_changed(run: Run) -> list[str]:
    """Whose approvals or verdicts are void, now that files have changed since the last snapshot."""
    # A release edits the version and the changelog after the last approval, and is meant to.
    if any(run.plan.is_release(attempt.role) for attempt in run.running):
        return []
    voided = []
    for attempt in run.running:
        if _gives_verdict(run, attempt):
            attempt.saw_change = True
            voided.append(attempt.role)
    if run.objectors and run.position >= run.watched_from:
        # A change after an objection is a correction, whoever made it. At the cap the objection
        # stands, or any agent that we do not guard could make the next round.
        if run.is_at_cap:
            return voided
        _count_round(run)
    return voided + _clear_gates(run, run.watched_from)


def user_approves(run: Run) -> bool:
    """Whether the run was waiting for the user. If so, it now has their approval."""
    if not run.waits_for_user:
        return False
    if run.is_at_user_gate:
        run.results[run.position]["user"] = APPROVE
        _reset_rounds(run)
        _move_on(run)
    else:
        # It is out of correction rounds, and gets one more.
        fixer = run.current_step.fixed_by
        run.granted[fixer] = run.granted.get(fixer, 0) + 1
    return True


def claim(run: Run, agent: str, paths: list[str], is_migration: Callable[[str], bool]) -> str:
    """Why a writer may not change these paths, or "" once the files are reserved for it.

    It keeps them until all who work beside it are done. A folder ends in a slash.
    """
    files = []
    folders = []
    for path in paths:
        if path.endswith("/"):
            folders.append(path.removeprefix("./"))
        else:
            files.append(path)
    taken = sorted(path for path, owner in run.claims.items() if owner != agent)
    for path in taken:
        if path in files or path.startswith(tuple(folders)):
            return f"this would change {path}, which belongs to another writer of this step"
    if any(map(is_migration, files)) and any(map(is_migration, taken)):
        return "another writer of this step is changing migrations, and they go one at a time"
    for path in files:
        run.claims[path] = agent
    return ""


def _step_for(run: Run, role: str) -> int | None:
    """The last of the role's steps that the run has reached, if it has reached one."""
    position = run.position
    for index in reversed(run.plan.steps_of(role)):
        if index <= position:
            return index
    return None


def _is_author(run: Run, role: str, index: int) -> bool:
    """Whether the role makes or corrects the work at this step, and does not judge it."""
    step = run.plan.steps[index]
    return step.kind == "work" or role == step.fixed_by


def _gives_verdict(run: Run, attempt: Attempt) -> bool:
    return run.is_gate(attempt) and not run.plan.is_own_agent(attempt.role)


def _has_turn(run: Run, role: str, index: int) -> bool:
    step = run.plan.steps[index]
    if role == step.fixed_by:
        return index == run.position and bool(run.objectors)
    if step.kind == "gate":
        return index == run.position and role not in run.results[index]
    # Work can be sent back at any time until the run is complete.
    if not run.is_complete:
        return True
    is_optional_ending = step.optional and not run.has_results_after(index)
    return is_optional_ending or _is_extra_pass(run, index)


def _is_spent(run: Run, agent: str, role: str, index: int, teammate: str) -> bool:
    """Whether this agent has had its say, so that starting again must not count as new work."""
    previous = None
    for attempt in run.attempts:
        if attempt.agent == agent and attempt.outcome != OUT_OF_TURN:
            previous = attempt
    if previous is None:
        return False
    if not teammate:
        # A gate that is resumed remembers its findings, so it cannot judge afresh.
        return run.is_gate(previous) and previous.outcome != CUT_OFF
    # Any message wakes a teammate. A planner that answers a question has not replaced its plan.
    is_document = run.plan.steps[index].kind == "work" and run.plan.is_read_only(role)
    return is_document and run.has_results_after(index) and not run.objectors


def _start_work(run: Run, role: str, index: int) -> None:
    plan = run.plan
    if run.objectors:
        _count_round(run)
        _clear_gates(run, plan.stage_start(run.position))
    elif _is_extra_pass(run, index):
        _next_pass(run)
    # Once a writer has started, the approvals of its stage and of later ones are about the tree.
    if not plan.is_read_only(role) and not plan.is_release(role):
        run.watched_from = plan.stage_start(index)


def _count_round(run: Run) -> None:
    fixer = run.current_step.fixed_by
    run.rounds[fixer] = run.rounds.get(fixer, 0) + 1
    run.all_rounds += 1


def _reset_rounds(run: Run) -> None:
    run.rounds = {}
    run.granted = {}


def _clear_gates(run: Run, start: int) -> list[str]:
    """Whose approvals are lost by clearing every gate and user gate from `start` on."""
    approvers = []
    for index in range(start, len(run.results)):
        if run.plan.steps[index].kind == "work":
            continue
        for role, outcome in run.results[index].items():
            if outcome == APPROVE:
                approvers.append(role)
        run.results[index] = {}
    return approvers


def _replace_document(run: Run, index: int) -> None:
    """Clear all that followed a step whose report, such as a plan, was the input to the rest."""
    for later in range(index + 1, len(run.results)):
        run.results[later] = {}
    if index < run.watched_from:
        run.watched_from = len(run.results)


def _move_on(run: Run) -> None:
    """Once nobody is at work, free the claimed files, and start the next pass if one is due."""
    if run.running:
        return
    run.claims = {}
    is_past_loop = bool(run.plan.loop) and run.position > run.plan.loop[-1]
    if is_past_loop and run.passes is not None and run.current_pass < run.passes:
        _next_pass(run)


def _is_extra_pass(run: Run, index: int) -> bool:
    """Whether work at this step opens another pass. The lead may, where no plan gave a number."""
    loop = run.plan.loop
    if not loop or index != loop[0] or run.running:
        return False
    if run.passes is not None or run.current_pass >= MAX_PASSES:
        return False
    return run.position > loop[-1] and not run.has_results_after(loop[-1])


def _next_pass(run: Run) -> None:
    run.current_pass += 1
    _reset_rounds(run)
    for index in run.plan.loop:
        run.results[index] = {}
