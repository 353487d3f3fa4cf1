"""Before and after a tool call. Most calls meet only the guard, so the rules of a run are imported when needed."""

from __future__ import annotations

import os

from agentteam.claude_code import replies
from agentteam.runtime import guard
from agentteam.runtime.runs.plan import REPORTING_TOOLS, TEAMS_VARIABLE, teams_are_on
from agentteam.runtime.runs.run import CUT_OFF, OUT_OF_TURN, RUNNING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from agentteam.claude_code.replies import Reply
    from agentteam.runtime.events.session import Session
    from agentteam.runtime.runs.run import Run


def before(session: Session) -> Reply:
    tool, arguments = session.event["tool_name"], session.event["tool_input"]
    if tool not in REPORTING_TOOLS and (
        reply := _turn(session) or _access(session, tool, arguments)
    ):
        return reply
    if tool in ("Agent", "Task"):
        return _spawn(session, arguments)
    if not session.run:
        return {}
    if tool in ("SubagentHandback", "SendMessage", "AskUserQuestion"):
        return _talk(session, session.run, tool, arguments)
    return _claim(session, session.run, tool, arguments)


def after(session: Session) -> Reply:
    from agentteam.runtime.events import agent_events, lead_events

    tool, response = session.event["tool_name"], session.event.get("tool_response")
    if tool == "AskUserQuestion":
        return lead_events.user_answered(session)
    if tool == "TaskStop" and session.run:
        target = str(session.event["tool_input"].get("task_id")).partition("@")[0]
        stopped = [
            attempt.agent
            for attempt in session.run.running
            if target in (attempt.agent, attempt.teammate)
        ]
        return agent_events.came_back(session, stopped)
    if tool not in ("Agent", "Task") or not isinstance(response, dict):
        return {}
    if response.get("status") == "teammate_spawned":
        return _teammate_spawned(session, response)
    return (
        agent_events.came_back(session, [response["agentId"]])
        if response.get("status") == "completed"
        else {}
    )


def _turn(session: Session) -> Reply:
    """SubagentStart cannot refuse, so a role that started out of turn is stopped here."""
    run, role = session.run, session.role
    if not run or not session.agent or role not in session.policy.roles:
        return {}
    attempt = run.latest(session.agent)
    if attempt and attempt.outcome == RUNNING:
        return {}
    is_stray = attempt is not None and attempt.outcome == OUT_OF_TURN
    if session.policy.roles[role].read_only and (session.teammate or not is_stray):
        return {}
    from agentteam.runtime.events import agent_events
    from agentteam.runtime.runs import guidance

    # A writer may go on after its report, as when one of the user's own hooks sends it back to work.
    if attempt and not is_stray:
        agent_events.started(session)
        return _turn(session)
    return replies.deny(guidance.NOT_YOUR_TURN)


def _access(session: Session, tool: str, arguments: dict[str, Any]) -> Reply:
    run, role, policy = session.run, session.role, session.policy
    call = (tool, arguments, session.event.get("cwd") or session.root, session.root)
    refusal, advice = None, ""
    if not run or session.agent or role != run.plan.led_by:
        attempt = run.latest(session.agent) if run else None
        refusal = guard.refusal(
            policy, role, *call, user_agreed=bool(run and attempt and run.user_agreed_to(attempt))
        )
    if run and not session.agent and not refusal:
        refusal = guard.lead_refusal(policy, *call)
        advice = f" If this is no part of run {run.id}, the user can end it with `/{run.command} abandon`."
    if not refusal:
        return {}
    return (
        replies.ask(refusal.reason)
        if refusal.needs_consent
        else replies.deny(refusal.reason + advice)
    )


def _spawn(session: Session, arguments: dict[str, Any]) -> Reply:
    agent_type = session.requested_type(arguments.get("subagent_type") or "general-purpose")
    role, name = session.unqualified(agent_type), arguments.get("name")
    is_bound_by_run = bool(session.run) and role in session.policy.roles
    if not name and not is_bound_by_run:
        return {}
    with session:
        if name:
            session.expect_teammate(name, agent_type)
        if not session.run or not is_bound_by_run:
            return {}
        if arguments.get("isolation"):
            return replies.deny(
                "A worktree would lack the run's uncommitted work. Start the role without `isolation`."
            )
        is_reader = session.policy.roles[role].read_only
        if is_reader and (
            not session.run.plan.steps_of(role)
            or (name and teams_are_on(os.environ.get(TEAMS_VARIABLE)))
        ):
            return {}  # It is only consulted, or it is a teammate that reads in before its turn.
        return _admit(session, session.run, role)


def _admit(session: Session, run: Run, role: str) -> Reply:
    from agentteam.runtime.runs import guidance, rules

    if not run.running:
        session.look_at_tree()
    reason = (
        rules.obstacle(run, role)
        if run.plan.steps_of(role)
        else f"the workflow has no step for {role}"
    )
    cause = f" {session.warning}" if session.warning else ""
    return replies.deny(f"Not now: {reason}.{cause} {guidance.next_move(run)}") if reason else {}


def _talk(session: Session, run: Run, tool: str, arguments: dict[str, Any]) -> Reply:
    from agentteam.runtime.events import agent_events, lead_events
    from agentteam.runtime.runs import guidance

    message = arguments.get("message")
    if tool == "AskUserQuestion":
        is_early = lead_events.gate_questions(arguments) and not run.waits_for_user
        return (
            replies.deny(f"The run is not at a user gate. {guidance.next_move(run)}")
            if is_early
            else {}
        )
    if not isinstance(message, str):
        return {}
    if tool == "SubagentHandback":
        return replies.deny(demand) if (demand := agent_events.hand_in(session, message)) else {}
    if session.teammate and arguments.get("to") == "team-lead":
        agent_events.messaged_lead(session, message)
        return {}
    return _resume(session, run, str(arguments.get("to")))


def _resume(session: Session, run: Run, agent: str) -> Reply:
    """A message to a subagent that has stopped starts it again."""
    attempt = run.latest(agent)
    if (
        not attempt
        or attempt.teammate
        or attempt.outcome == RUNNING
        or run.plan.is_advice(attempt.role)
    ):
        return {}
    if attempt.outcome != CUT_OFF and run.is_gate(attempt):
        return replies.deny(
            f"A gate judges afresh. Start a new {attempt.role} when its turn comes."
        )
    with session:
        refusal = _admit(session, session.run, attempt.role) if session.run else {}
    if refusal or attempt.outcome != CUT_OFF:
        return refusal
    return replies.ask(
        f"{attempt.role} was cut off, and resuming it needs the user's consent. A fresh one does not."
    )


def _claim(session: Session, run: Run, tool: str, arguments: dict[str, Any]) -> Reply:
    attempt = run.latest(session.agent)
    if (
        not attempt
        or attempt.outcome != RUNNING
        or run.plan.is_advice(attempt.role)
        or run.is_gate(attempt)
    ):
        return {}
    step = run.plan.steps[attempt.step]
    if step.at_once == 1 and (step.one_of or len(step.roles) == 1):
        return {}
    paths = guard.written_files(
        session.policy, tool, arguments, session.event.get("cwd") or session.root, session.root
    )
    if not paths:
        return {}
    from agentteam.runtime.runs.rules import claim

    with session:
        reason = claim(
            session.run or run,
            session.agent,
            paths,
            lambda path: guard.is_migration(session.policy, path),
        )
    advice = "Leave it alone, and say in your report what it needs: the lead will hand that out afterwards."
    return replies.deny(f"{reason}. {advice}") if reason else {}


def _teammate_spawned(session: Session, response: dict[str, Any]) -> Reply:
    with session:
        session.bind_teammate(
            response["agentId"], session.requested_type(response.get("agent_type") or "teammate")
        )
    if not session.run or not response.get("is_splitpane"):
        return {}
    return replies.tell_model(
        "PostToolUse",
        "agentteam: a teammate in a pane of its own is another session, so this run cannot count its work. "
        "Shut it down, and start the role again without `name`.",
    )
