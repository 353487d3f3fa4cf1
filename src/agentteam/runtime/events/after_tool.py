"""After a tool call: the user has answered, or an agent has started, ended or been stopped."""

from typing import Any

from agentteam.claude_code import replies
from agentteam.claude_code.replies import Reply
from agentteam.claude_code.tools import SHELL_TOOLS, SUBAGENT_TOOLS
from agentteam.runtime import casting
from agentteam.runtime.events import lead_events
from agentteam.runtime.events.agent_events import Ending, on_roles_returned, update_lead
from agentteam.runtime.events.session import Session
from agentteam.runtime.policy import WATCH


def on_post_tool_use(session: Session) -> Reply:
    """PostToolUse."""
    tool = session.event["tool_name"]
    response = session.event.get("tool_response")
    if tool in SHELL_TOOLS:
        return on_shell_call_end(session)
    if tool == "AskUserQuestion":
        return lead_events.on_user_answer(session)
    if tool == "TaskStop":
        return _task_stopped(session)
    if tool in SUBAGENT_TOOLS and isinstance(response, dict):
        if response.get("status") == "teammate_spawned":
            return _teammate_started(session, response)
        if response.get("status") == "completed":
            return _agent_returned(session, response)
        if response.get("status") == "returned":
            return on_roles_returned(session, response["failed"])
    return {}


def on_shell_call_end(session: Session) -> Reply:
    """PostToolUse or PostToolUseFailure of a shell call. Only `guard = "watch"` asks for these."""
    if session.policy.guard != WATCH or session.role not in session.policy.roles:
        return {}
    from agentteam.runtime.events.watched_calls import after_shell_call

    return after_shell_call(session)


def _agent_returned(session: Session, response: dict[str, Any]) -> Reply:
    tokens = response.get("totalTokens")
    ending = Ending(
        response["agentId"],
        is_final=True,
        has_reported=response.get("handback") != "withheld",
        tokens=tokens if type(tokens) is int else None,
    )
    return update_lead(session, [ending])


def _task_stopped(session: Session) -> Reply:
    if not session.run:
        return {}
    # A subagent or a shell is named by its id, and a teammate as NAME or NAME@TEAM.
    target = str(session.event["tool_input"].get("task_id")).partition("@")[0]
    target = session.agent_called(target)
    endings = []
    for attempt in session.run.attempts:
        if attempt.is_at_work and target in (attempt.agent, attempt.teammate):
            endings.append(Ending(attempt.agent, is_final=True, has_reported=False))
        elif attempt.waits_for == [target]:
            endings.append(Ending(attempt.agent, is_final=True))
    return update_lead(session, endings)


def _teammate_started(session: Session, response: dict[str, Any]) -> Reply:
    agent_type = casting.requested_type(session.policy, response.get("agent_type") or "teammate")
    with session.changing():
        session.bind_teammate(response["agentId"], agent_type)
    if not session.run or not response.get("is_splitpane"):
        return {}
    return replies.tell_model(
        "PostToolUse",
        "agentteam: a teammate in a pane of its own is another session, so this run cannot count "
        "its work. Shut it down, and start the role again without `name`.",
    )
