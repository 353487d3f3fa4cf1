"""After a tool call: the user has answered, or an agent has started, ended or been stopped."""

from typing import Any

from agentteam.claude_code import replies
from agentteam.claude_code.replies import Reply
from agentteam.claude_code.tools import SUBAGENT_TOOLS
from agentteam.runtime.events import agent_events, lead_events
from agentteam.runtime.events.session import Session


def on_post_tool_use(session: Session) -> Reply:
    """PostToolUse."""
    tool = session.event["tool_name"]
    response = session.event.get("tool_response")
    if tool == "AskUserQuestion":
        return lead_events.on_user_answer(session)
    if tool == "TaskStop":
        return _task_stopped(session)
    if tool in SUBAGENT_TOOLS and isinstance(response, dict):
        if response.get("status") == "teammate_spawned":
            return _teammate_started(session, response)
        if response.get("status") == "completed":
            return agent_events.update_lead(session, [response["agentId"]])
    return {}


def _task_stopped(session: Session) -> Reply:
    if not session.run:
        return {}
    # A subagent is named by its id, and a teammate as NAME or NAME@TEAM.
    target = str(session.event["tool_input"].get("task_id")).partition("@")[0]
    stopped = []
    for attempt in session.run.running:
        if target in (attempt.agent, attempt.teammate):
            stopped.append(attempt.agent)
    return agent_events.update_lead(session, stopped)


def _teammate_started(session: Session, response: dict[str, Any]) -> Reply:
    agent_type = session.requested_type(response.get("agent_type") or "teammate")
    with session:
        session.bind_teammate(response["agentId"], agent_type)
    if not session.run or not response.get("is_splitpane"):
        return {}
    return replies.tell_model(
        "PostToolUse",
        "agentteam: a teammate in a pane of its own is another session, so this run cannot count "
        "its work. Shut it down, and start the role again without `name`.",
    )
