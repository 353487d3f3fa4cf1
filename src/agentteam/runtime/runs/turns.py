"""Whose turn it is in a run. Nothing here changes the run."""

from agentteam.runtime.runs.plan import MAX_PASSES
from agentteam.runtime.runs.run import CUT_OFF, NO_VERDICT, OUT_OF_TURN, OVERRULED, Run


def obstacle(run: Run, role: str) -> str:
    """Why a role of the workflow may not start now, or "" if it may."""
    index = _step_for(run, role)
    if index is None or not _has_turn(run, role, index):
        return f"it is not {role}'s turn"
    step = run.plan.steps[index]
    is_fixer = role == step.fixed_by
    is_author = step.kind == "work" or is_fixer
    places_taken = 0
    for other in run.running:
        # A gate and its fixer share a step, but must not work at the same time.
        other_is_fixer = other.role == step.fixed_by
        if other.step != index or other_is_fixer != is_fixer:
            return f"{role} may not work beside the roles that are still running"
        if step.one_of or other.role == role:
            places_taken += 1
    if is_author and places_taken >= step.at_once:
        if step.one_of:
            return f"this step has room for {step.at_once} at a time"
        return f"this step has room for {step.at_once} {role} at a time"
    if is_author and run.is_at_cap:
        return "the correction rounds are used up"
    if run.waits_for_user and (run.is_at_void_cap or run.cannot_verify):
        return "the run waits for the user"
    return ""


def step_to_take(run: Run, agent: str, role: str, teammate: str) -> int | None:
    """The step at which an agent works that has just started, or None if it is out of turn."""
    index = _step_for(run, role)
    if index is None or _has_had_its_say(run, agent, role, index, teammate):
        return None
    if not obstacle(run, role):
        return index
    # Of two that were asked for at once, one may have reported before the other starts.
    if not teammate and _is_late_partner(run, role, index):
        return index
    return None


def can_overrule(run: Run) -> bool:
    """Whether a gate holds the run up, while no writer is at work."""
    if not all(run.is_gate(attempt) for attempt in run.running):
        return False
    if run.objectors:
        return True
    return run.position < len(run.results) and run.current_step.kind == "gate"


def nearest_gate(run: Run) -> int | None:
    """The gate of roles that the run comes to next before the user decides, or else its last."""
    steps = run.plan.steps
    gates = [index for index, step in enumerate(steps) if step.kind == "gate" and step.roles]
    position = run.position
    for index in gates:
        if index >= position and run.plan.stage_start(index) <= position:
            return index
    passed = [index for index in gates if index < position]
    if passed:
        return passed[-1]
    return min(gates, default=None)


def is_extra_pass(run: Run, index: int) -> bool:
    """Whether work at this step opens another pass. The lead may, where no plan gave a number."""
    loop = run.plan.loop
    if not loop or index != loop[0] or run.running:
        return False
    if run.passes is not None or run.current_pass >= MAX_PASSES:
        return False
    return run.position > loop[-1] and not run.has_results_after(loop[-1])


def _step_for(run: Run, role: str) -> int | None:
    """The last of the role's steps that the run has reached, if it has reached one."""
    position = run.position
    for index in reversed(run.plan.steps_of(role)):
        if index <= position:
            return index
    return None


def _has_turn(run: Run, role: str, index: int) -> bool:
    """Whether the run has use for the role at this step now. Who else is at work is left aside."""
    step = run.plan.steps[index]
    if role == step.fixed_by:
        return index == run.position and run.is_sent_back
    if step.kind == "gate":
        if any(other.role == role and other.step == index for other in run.running):
            return index <= run.position
        if role in run.results[index]:
            return False
        # One that the change does not need may still judge, until the run moves past its step.
        is_offered = role in run.skipped[index] and not run.has_results_after(index)
        return index == run.position or is_offered
    # Work can be sent back at any time until the run is complete.
    if not run.is_complete:
        return True
    is_optional_ending = step.optional and not run.has_results_after(index)
    return is_optional_ending or is_extra_pass(run, index)


def _is_late_partner(run: Run, role: str, index: int) -> bool:
    """Whether the role has judged at this gate, and nothing has happened since."""
    step = run.plan.steps[index]
    if step.kind != "gate" or run.results[index].get(role) in (None, OVERRULED):
        return False
    if run.has_results_after(index):
        return False
    return all(other.step == index and run.is_gate(other) for other in run.running)


def _has_had_its_say(run: Run, agent: str, role: str, index: int, teammate: str) -> bool:
    """Whether this agent has had its say, so that starting again must not count as new work."""
    previous = None
    for attempt in run.attempts:
        if attempt.agent == agent and attempt.outcome != OUT_OF_TURN:
            previous = attempt
    if previous is None:
        return False
    if not teammate:
        # A gate that is resumed remembers its findings, so it cannot judge afresh.
        return run.is_gate(previous) and previous.outcome not in (CUT_OFF, NO_VERDICT)
    # Any message wakes a teammate. A planner that answers a question has not replaced its plan.
    is_document = run.plan.steps[index].kind == "work" and run.plan.is_read_only(role)
    return is_document and run.has_results_after(index) and not run.objectors
