"""Who may make a tool call: the guard's answer, with what a run and its worktree add to it."""

from agentteam.runtime import guard
from agentteam.runtime.guard import Refusal
from agentteam.runtime.guard.effects import Kind, is_known
from agentteam.runtime.role_calls import ToolCall, role_refusal
from agentteam.runtime.runs import guidance
from agentteam.runtime.runs.referee import Referee, is_elsewhere
from agentteam.runtime.runs.run import RUNNING, Attempt, Run
from agentteam.runtime.runs.worktrees import all_worktrees

_CHANGES = (Kind.WRITE, Kind.REFORMAT, Kind.REMOVE)
_LETS_WORK_OUT = (Kind.COMMIT, Kind.OUTWARD)


def refusal_in_run(call: ToolCall, run: Run, role: str, agent: str) -> Refusal | None:
    """Why the call may not be made during the run. `agent` is "" for the lead."""
    attempt = run.latest(agent)
    is_at_its_step = attempt is not None and attempt.outcome == RUNNING
    user_agreed = attempt is not None and run.user_agreed_to(attempt)
    # A role that leads the workflow, such as the orchestrator, is judged as the lead alone.
    is_leading_role = not agent and role == run.plan.led_by
    is_our_role = role in call.policy.roles
    if is_our_role and not is_leading_role:
        refusal = role_refusal(call, role, user_agreed=user_agreed)
        if refusal:
            return refusal
    is_lead = not agent
    # An agent that is not one of our roles has the lead's limits, except at a step of its own.
    if is_lead or not (is_our_role or is_at_its_step):
        return _lead_refusal(call, run)
    if _writes_elsewhere(call, run):
        return Refusal(guidance.wrong_worktree(run))
    if is_our_role or (run.plan.is_release(role) and user_agreed):
        return None
    # The user's own agent does its step in its own way, but lets nothing out unasked.
    if any(effect.kind in (Kind.OUTWARD, Kind.STEER) for effect in call.effects):
        return Refusal(f"In a run, {role} needs the user's consent for this.", needs_consent=True)
    return None


def lets_work_out(call: ToolCall) -> bool:
    """Whether it is a shell call that commits, pushes, tags or publishes."""
    return bool(call.command) and any(effect.kind in _LETS_WORK_OUT for effect in call.effects)


def unapproved_work(call: ToolCall, referee: Referee, attempt: Attempt | None) -> Refusal | None:
    """Why what the call lets out is not the approved tree, or None if it is.

    `attempt` is that of the release. Anyone else waits for every gate.
    """
    from agentteam.runtime.runs.commits import unapproved_in_call

    run = referee.run
    known_notices = len(run.notices)
    referee.evidence.refresh()
    position_needed = attempt.step if attempt else _after_last_gate(run)
    if run.position < position_needed or run.objectors:
        causes = run.notices[known_notices:]
        return Refusal(" ".join([*causes, "The tree as it is now has not been approved."]))
    snapshots = referee.evidence.snapshots
    return unapproved_in_call(run, snapshots, call.effects, call.command, call.cwd)


def _after_last_gate(run: Run) -> int:
    gates = [index for index, step in enumerate(run.plan.steps) if step.kind == "gate"]
    return max(gates, default=-1) + 1


def _lead_refusal(call: ToolCall, run: Run) -> Refusal | None:
    """Why the lead may not make the call. Its limits hold in the run's folders, wherever it is."""
    consent_request = None
    for top in dict.fromkeys([call.top, run.folder, run.root]):
        refusal = guard.lead_refusal(*call._replace(top=top))
        if refusal and not refusal.needs_consent:
            way_out = f"the user can end it with {guidance.typed(run, 'abandon')}"
            return Refusal(f"{refusal.reason} If this is no part of run {run.id}, {way_out}.")
        consent_request = consent_request or refusal
    return consent_request


def _writes_elsewhere(call: ToolCall, run: Run) -> bool:
    """Whether the call changes a file in another worktree, where no gate would see it."""
    if len(all_worktrees(run.root)) == 1:
        return False
    for effect in call.effects:
        is_change = effect.kind in _CHANGES and is_known(effect.subject)
        if is_change and is_elsewhere(run, effect.subject):
            return True
    return False
