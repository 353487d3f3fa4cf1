"""Before a tool call: is it the caller's turn, does its access allow the call, and does the run?

Each check returns a refusal, or an empty reply to let the call go on.
"""

import os
from functools import partial
from typing import Any

from agentteam.claude_code import replies
from agentteam.claude_code.replies import Reply
from agentteam.claude_code.tools import REPORTING_TOOLS, SUBAGENT_TOOLS
from agentteam.runtime import casting, guard
from agentteam.runtime.events import agent_events, lead_events
from agentteam.runtime.events.access import as_reply, log_refusal, start_watch
from agentteam.runtime.events.session import Session
from agentteam.runtime.role_calls import ToolCall, role_refusal, tool_call
from agentteam.runtime.runs import guidance, limits, rules
from agentteam.runtime.runs.plan import TEAMS_VARIABLE, teams_are_on
from agentteam.runtime.runs.referee import is_elsewhere
from agentteam.runtime.runs.run import CUT_OFF, OUT_OF_TURN, RUNNING, Run


def on_pre_tool_use(session: Session) -> Reply:
    """PreToolUse."""
    tool = session.event["tool_name"]
    arguments = session.event["tool_input"]
    _follow_lead(session)
    if tool not in REPORTING_TOOLS:
        call = tool_call(session.policy, session.root, tool, arguments, session.cwd)
        if refusal := _check_call(session, call):
            return refusal
    if tool in SUBAGENT_TOOLS:
        return _check_new_agent(session, arguments)
    run = session.run
    if not run:
        return {}
    if tool == "AskUserQuestion":
        return _check_question(session, arguments)
    if tool in ("SubagentHandback", "SendMessage"):
        return _check_message(session, run, tool, arguments)
    if tool in ("EnterWorktree", "ExitWorktree") and not is_elsewhere(run, session.cwd):
        return _check_leaving(session)
    return {}


def _check_call(session: Session, call: ToolCall) -> Reply:
    """A refusal or a question, from the checks that all but the reporting tools go through."""
    if refusal := _check_turn(session):
        return refusal
    _note_activity(session, call)
    reply = _check_access(session, call)
    if replies.is_denial(reply):
        return reply
    # Also where the user is asked: their consent to a reset must not cost a parallel writer its
    # work.
    if refusal := _claim_files(session, call):
        return refusal
    start_watch(session, call)
    return reply


def _follow_lead(session: Session) -> None:
    """Move the run to the lead's worktree. After EnterWorktree, only its next call tells which."""
    if session.run and not session.agent and is_elsewhere(session.run, session.cwd):
        with session.changing() as referee:
            if referee:
                referee.follow_lead(session.cwd)


def _check_leaving(session: Session) -> Reply:
    with session.changing() as referee:
        if referee and (obstacle := referee.obstacle_to_leaving()):
            return replies.deny(f"{obstacle} {guidance.way_out(referee.run)}")
    return {}


def _check_turn(session: Session) -> Reply:
    """A refusal for a role that started out of turn, since SubagentStart cannot refuse."""
    run = session.run
    grant = session.policy.roles.get(session.role)
    if not run or not session.agent or grant is None:
        return {}
    attempt = session.attempt
    if attempt and attempt.is_at_work:
        return {}
    is_out_of_turn = attempt is not None and attempt.outcome == OUT_OF_TURN
    # A read-only role may be consulted at any time, and as a teammate it may start early.
    if grant.read_only and (session.teammate or not is_out_of_turn):
        return {}
    if is_elsewhere(run, session.cwd):
        return replies.deny(f"{guidance.wrong_worktree(run)} Say so in your report, and stop.")
    if attempt and not is_out_of_turn:
        # A writer goes on after its report, as when one of the user's own hooks sends it back to
        # work. That is a new start, which the rules may or may not allow.
        agent_events.on_start(session)
        restarted = session.attempt
        if restarted and restarted.is_at_work:
            return {}
    return replies.deny(guidance.NOT_YOUR_TURN)


def _note_activity(session: Session, call: ToolCall) -> None:
    """Record that the agent is still at work, and which command it runs.

    Any shell command may go to the background, and the client does not say whose it is then.
    """
    attempt = session.attempt
    if not attempt or not attempt.is_at_work:
        return
    if call.command or attempt.last_words is not None:
        with session.changing() as referee:
            if referee and session.attempt:
                referee.agent_acts(session.attempt, call.command)


def _check_access(session: Session, call: ToolCall) -> Reply:
    """The guard's answer, and in a run whether a commit or a push is of the approved tree."""
    run = session.run
    if not run:
        return as_reply(log_refusal(session, role_refusal(call, session.role)))
    refusal = log_refusal(session, limits.refusal_in_run(call, run, session.role, session.agent))
    is_release = bool(session.agent) and run.plan.is_release(session.role)
    is_user_asked = refusal is not None and refusal.needs_consent
    may_go_on = is_user_asked or (is_release and refusal is None)
    if not may_go_on or not limits.lets_work_out(call):
        return as_reply(refusal)

    with session.changing() as referee:
        if not referee:
            return as_reply(refusal)
        objection = limits.unapproved_work(call, referee, session.attempt if is_release else None)
    if objection and is_release:
        return as_reply(objection)
    if objection and refusal:
        return replies.ask(f"{refusal.reason} {objection.reason}")
    return as_reply(refusal)


def _check_new_agent(session: Session, arguments: dict[str, Any]) -> Reply:
    """A refusal if the run has no place for the agent now. It also notes a teammate's role."""
    policy = session.policy
    agent_type = casting.requested_type(policy, arguments.get("subagent_type") or "general-purpose")
    role = casting.role_of(policy, agent_type)
    teammate = arguments.get("name")
    is_role_in_run = session.run is not None and _is_in_run(session, session.run, role)
    if not teammate and not is_role_in_run:
        return {}
    with session.changing() as referee:
        if teammate:
            session.expect_teammate(teammate, agent_type)
        if not referee or not is_role_in_run:
            return {}
        if arguments.get("isolation"):
            return replies.deny(
                "A worktree would lack the run's uncommitted work. "
                "Start the role without `isolation`."
            )
        plan = referee.run.plan
        grant = policy.roles.get(role)
        is_read_only = plan.is_read_only(role) or (grant is not None and grant.read_only)
        # A read-only teammate may start before its turn, to read up on the task.
        may_start_early = teammate and teams_are_on(os.environ.get(TEAMS_VARIABLE))
        if is_read_only and (may_start_early or not plan.steps_of(role)):
            return {}
        obstacle = referee.obstacle_to_start(role, session.cwd)
    if obstacle:
        return replies.deny(obstacle)
    return {}


def _is_in_run(session: Session, run: Run, role: str) -> bool:
    """Whether the run says when the role may start."""
    return role in session.policy.roles or not run.plan.is_advisor(role)


def _check_question(session: Session, arguments: dict[str, Any]) -> Reply:
    """A refusal if the user would be asked for an approval that cannot count."""
    if not lead_events.gate_questions(arguments):
        return {}
    with session.changing() as referee:
        if not referee:
            return {}
        run = referee.run
        referee.evidence.refresh()
    if run.waits_for_user:
        return {}
    return replies.deny(f"The run is not at a user gate. {guidance.next_move(run)}")


def _check_message(session: Session, run: Run, tool: str, arguments: dict[str, Any]) -> Reply:
    """A refusal for a report that lacks its ending, or a message that would resume an agent."""
    message = arguments.get("message")
    if not isinstance(message, str):
        return {}
    if tool == "SubagentHandback":
        return agent_events.on_hand_back(session, message)
    if session.teammate and arguments.get("to") == "team-lead":
        agent_events.on_teammate_message(session, message)
        return {}
    return _check_resume(session, run, session.agent_called(str(arguments.get("to"))))


def _check_resume(session: Session, run: Run, agent: str) -> Reply:
    """A refusal if the agent may not work again: a message starts a subagent that has stopped."""
    attempt = run.latest(agent)
    if not attempt or attempt.teammate or attempt.is_at_work:
        return {}
    if run.plan.is_advisor(attempt.role) or not run.plan.steps_of(attempt.role):
        return {}
    was_cut_off = attempt.outcome == CUT_OFF
    if run.is_gate(attempt) and not was_cut_off:
        return replies.deny(
            f"A gate judges afresh. Start a new {attempt.role} when its turn comes."
        )
    with session.changing() as referee:
        if referee and (obstacle := referee.obstacle_to_start(attempt.role, session.cwd)):
            return replies.deny(obstacle)
    if was_cut_off:
        return replies.ask(
            f"{attempt.role} was cut off, and resuming it needs the user's consent. "
            "A fresh one does not."
        )
    return {}


def _claim_files(session: Session, call: ToolCall) -> Reply:
    """A refusal if a parallel writer has a file that the call changes. Else they are reserved."""
    run = session.run
    attempt = session.attempt
    if not run or not attempt or attempt.outcome != RUNNING:
        return {}
    if run.plan.is_advisor(attempt.role) or run.is_gate(attempt):
        return {}
    if not run.plan.steps[attempt.step].is_parallel:
        return {}
    paths = guard.written_files(*call)
    if not paths:
        return {}
    is_migration = partial(guard.is_migration, session.policy)
    with session.changing():
        reason = rules.claim(session.run or run, session.agent, paths, is_migration)
    if not reason:
        return {}
    return replies.deny(
        f"{reason}. Leave it alone, and say in your report what it needs: "
        "the lead will hand that out afterwards."
    )
