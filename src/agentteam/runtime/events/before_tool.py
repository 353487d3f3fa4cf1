"""Before a tool call: is it the caller's turn, does its access allow the call, and does the run?

Each check returns a refusal, or an empty reply to let the call go on.
"""

import os
from functools import partial
from typing import Any

from agentteam.claude_code import replies
from agentteam.claude_code.replies import Reply
from agentteam.claude_code.tools import REPORTING_TOOLS, SUBAGENT_TOOLS
from agentteam.runtime import guard
from agentteam.runtime.events import agent_events, lead_events
from agentteam.runtime.events.session import Session
from agentteam.runtime.runs import guidance, rules
from agentteam.runtime.runs.plan import TEAMS_VARIABLE, teams_are_on
from agentteam.runtime.runs.run import CUT_OFF, OUT_OF_TURN, RUNNING, Run


def on_pre_tool_use(session: Session) -> Reply:
    """PreToolUse."""
    tool = session.event["tool_name"]
    arguments = session.event["tool_input"]
    if tool not in REPORTING_TOOLS:
        refusal = _check_turn(session) or _check_access(session, tool, arguments)
        if refusal:
            return refusal
    if tool in SUBAGENT_TOOLS:
        return _check_new_agent(session, arguments)
    run = session.run
    if not run:
        return {}
    if tool == "AskUserQuestion":
        return _check_question(run, arguments)
    if tool in ("SubagentHandback", "SendMessage"):
        return _check_message(session, run, tool, arguments)
    return _claim_files(session, run, tool, arguments)


def _check_turn(session: Session) -> Reply:
    """A refusal for a role that started out of turn, since SubagentStart cannot refuse."""
    grant = session.policy.roles.get(session.role)
    if not session.run or not session.agent or grant is None:
        return {}
    attempt = session.attempt
    if attempt and attempt.outcome == RUNNING:
        return {}
    is_out_of_turn = attempt is not None and attempt.outcome == OUT_OF_TURN
    # A read-only role may be consulted at any time, and as a teammate it may read in early.
    if grant.read_only and (session.teammate or not is_out_of_turn):
        return {}
    if attempt and not is_out_of_turn:
        # A writer goes on after its report, as when one of the user's own hooks sends it back to
        # work. That is a new start, which the rules may or may not allow.
        agent_events.on_start(session)
        return _check_turn(session)
    return replies.deny(guidance.NOT_YOUR_TURN)


def _check_access(session: Session, tool: str, arguments: dict[str, Any]) -> Reply:
    """The guard's answer: by the caller's role, and in a run also by the rules for the lead."""
    run = session.run
    call = (tool, arguments, session.cwd, session.root)
    is_lead = run is not None and not session.agent
    # A role that leads the workflow, such as the orchestrator, is judged as the lead alone.
    is_leading_role = run is not None and is_lead and session.role == run.plan.led_by

    refusal = None
    way_out = ""
    if not is_leading_role:
        attempt = session.attempt
        user_agreed = bool(run and attempt and run.user_agreed_to(attempt))
        refusal = guard.refusal(session.policy, session.role, *call, user_agreed=user_agreed)
    if run and is_lead and not refusal:
        refusal = guard.lead_refusal(session.policy, *call)
        way_out = (
            f" If this is no part of run {run.id}, "
            f"the user can end it with `/{run.command} abandon`."
        )
    if not refusal:
        return {}
    if refusal.needs_consent:
        return replies.ask(refusal.reason)
    return replies.deny(refusal.reason + way_out)


def _check_new_agent(session: Session, arguments: dict[str, Any]) -> Reply:
    """A refusal if the run has no place for the agent now. It also notes a teammate's role."""
    agent_type = session.requested_type(arguments.get("subagent_type") or "general-purpose")
    role = session.without_plugin(agent_type)
    teammate = arguments.get("name")
    is_role_in_run = session.run is not None and role in session.policy.roles
    if not teammate and not is_role_in_run:
        return {}
    with session:
        if teammate:
            session.expect_teammate(teammate, agent_type)
        run = session.run
        if not run or not is_role_in_run:
            return {}
        if arguments.get("isolation"):
            return replies.deny(
                "A worktree would lack the run's uncommitted work. "
                "Start the role without `isolation`."
            )
        is_only_consulted = not run.plan.steps_of(role)
        may_read_in_early = teammate and teams_are_on(os.environ.get(TEAMS_VARIABLE))
        if session.policy.roles[role].read_only and (is_only_consulted or may_read_in_early):
            return {}
        return _check_start(session, run, role)


def _check_start(session: Session, run: Run, role: str) -> Reply:
    """A refusal if the role may not start now. The session must be locked."""
    if not run.running:
        session.check_tree()
    if run.plan.steps_of(role):
        reason = rules.obstacle(run, role)
    else:
        reason = f"the workflow has no step for {role}"
    if not reason:
        return {}
    message = f"Not now: {reason}."
    if session.warning:
        message += f" {session.warning}"
    return replies.deny(f"{message} {guidance.next_move(run)}")


def _check_question(run: Run, arguments: dict[str, Any]) -> Reply:
    """A refusal if the user would be asked for an approval that cannot count."""
    if lead_events.gate_questions(arguments) and not run.waits_for_user:
        return replies.deny(f"The run is not at a user gate. {guidance.next_move(run)}")
    return {}


def _check_message(session: Session, run: Run, tool: str, arguments: dict[str, Any]) -> Reply:
    """A refusal for a report that lacks its ending, or a message that would resume an agent."""
    message = arguments.get("message")
    if not isinstance(message, str):
        return {}
    if tool == "SubagentHandback":
        reminder = agent_events.take_report(session, message)
        return replies.deny(reminder) if reminder else {}
    if session.teammate and arguments.get("to") == "team-lead":
        agent_events.take_message(session, message)
        return {}
    return _check_resume(session, run, str(arguments.get("to")))


def _check_resume(session: Session, run: Run, agent: str) -> Reply:
    """A refusal if the agent may not work again: a message starts a subagent that has stopped."""
    attempt = run.latest(agent)
    if not attempt or attempt.teammate or attempt.outcome == RUNNING:
        return {}
    if run.plan.is_own_agent(attempt.role):
        return {}
    was_cut_off = attempt.outcome == CUT_OFF
    if run.is_gate(attempt) and not was_cut_off:
        return replies.deny(
            f"A gate judges afresh. Start a new {attempt.role} when its turn comes."
        )
    with session:
        if session.run:
            refusal = _check_start(session, session.run, attempt.role)
            if refusal:
                return refusal
    if was_cut_off:
        return replies.ask(
            f"{attempt.role} was cut off, and resuming it needs the user's consent. "
            "A fresh one does not."
        )
    return {}


def _claim_files(session: Session, run: Run, tool: str, arguments: dict[str, Any]) -> Reply:
    """A refusal if a parallel writer has a file that the call changes. Else they are reserved."""
    attempt = session.attempt
    if not attempt or attempt.outcome != RUNNING:
        return {}
    if run.plan.is_own_agent(attempt.role) or run.is_gate(attempt):
        return {}
    if not run.plan.steps[attempt.step].is_parallel:
        return {}
    paths = guard.written_files(session.policy, tool, arguments, session.cwd, session.root)
    if not paths:
        return {}
    is_migration = partial(guard.is_migration, session.policy)
    with session:
        reason = rules.claim(session.run or run, session.agent, paths, is_migration)
    if not reason:
        return {}
    return replies.deny(
        f"{reason}. Leave it alone, and say in your report what it needs: "
        "the lead will hand that out afterwards."
    )
