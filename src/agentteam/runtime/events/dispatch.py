"""Handing an event to its handler, and what to answer when that fails."""

import os
from importlib import import_module
from typing import Any

from agentteam import layout
from agentteam.claude_code import replies
from agentteam.claude_code.replies import Reply
from agentteam.claude_code.tools import REPORTING_TOOLS, SUBAGENT_TOOLS
from agentteam.errors import AgentteamError
from agentteam.runtime.bystanders import has_teammate_id
from agentteam.runtime.events.session import Session
from agentteam.runtime.policy import WATCH, load_policy
from agentteam.runtime.runs.store import Store

# The module and the function for each event. The client waits for the hook, so only the one that is
# needed is imported.
HANDLERS = {
    "SessionStart": ("lead_events", "on_session_start"),
    "UserPromptExpansion": ("lead_events", "on_slash_command"),
    "UserPromptSubmit": ("agent_events", "on_prompt"),
    "PreToolUse": ("before_tool", "on_pre_tool_use"),
    "PostToolUse": ("after_tool", "on_post_tool_use"),
    "PostToolUseFailure": ("after_tool", "on_shell_call_end"),
    "SubagentStart": ("agent_events", "on_start"),
    "SubagentStop": ("agent_events", "on_stop"),
    "Stop": ("lead_events", "on_turn_end"),
}


def dispatch(event: dict[str, Any], root: str, plugin_folder: str) -> Reply:
    """The answer to an event. It raises nothing, since the client runs the tool after a crash."""
    if event["hook_event_name"] not in HANDLERS:
        return {}
    policy_folder = plugin_folder or root
    policy_name = layout.PLUGIN_POLICY if plugin_folder else layout.POLICY
    warnings = []
    try:
        warnings += _lost_run_warnings(event, root)
        session = Session(root, load_policy(policy_folder, policy_name), event)
        reply = _handle(session)
        if session.policy.guard == WATCH and _can_inform_lead(session):
            from agentteam.runtime.events.watched_calls import with_news_for_lead

            reply = with_news_for_lead(session, reply)
        warnings += session.warnings
    except Exception as error:
        is_ours = _may_be_ours(event, root, plugin_folder)
        has_team = os.path.lexists(os.path.join(policy_folder, policy_name))
        reply = {}
        if is_ours or has_team:
            reply = _failure(event, is_ours, error)
    if warnings:
        message = f"agentteam: {' '.join(warnings)} {reply.get('systemMessage', '')}"
        reply["systemMessage"] = message.strip()
    return reply


def _handle(session: Session) -> Reply:
    event = session.event
    module, function = HANDLERS[event["hook_event_name"]]
    is_plain_call = event.get("tool_name") not in (*REPORTING_TOOLS, *SUBAGENT_TOOLS)
    if module == "before_tool" and is_plain_call and not session.run:
        module, function = "access", "on_call_outside_a_run"
    reply: Reply = getattr(import_module(f"{__package__}.{module}"), function)(session)
    return reply


def _can_inform_lead(session: Session) -> bool:
    """Whether the reply to this event reaches the lead as it hears from a role or the user."""
    event = session.event
    is_agent_back = event["hook_event_name"] == "PostToolUse" and event.get("tool_name") == "Agent"
    return not session.agent and (is_agent_back or event["hook_event_name"] == "UserPromptSubmit")


def _lost_run_warnings(event: dict[str, Any], root: str) -> list[str]:
    """What to tell the user if the open run's record is gone, until the lead's turn ends."""
    store = Store(root)
    session_id = str(event.get("session_id"))
    run_id = store.lost_run(session_id)
    if not run_id:
        return []
    if event["hook_event_name"] == "Stop":
        store.forget_lost_run(session_id)
    return [
        f"the record of run {run_id} was deleted from {layout.RUNS}/, as `git clean -x` does. "
        "The run is not approved, and its gates are no longer enforced. Start a new one."
    ]


def _may_be_ours(event: dict[str, Any], root: str, plugin_folder: str) -> bool:
    """Whether we may have written the acting agent's file, judged without the policy."""
    agent_type = str(event.get("agent_type") or "")
    if has_teammate_id(str(event.get("agent_id")), agent_type):
        # A teammate's name hides its role, so it might be ours wherever there is a team.
        return bool(plugin_folder) or os.path.isdir(os.path.join(root, layout.BASES))
    if plugin_folder:
        _, colon, role = agent_type.partition(":")
        return bool(colon) and os.path.exists(os.path.join(plugin_folder, "agents", f"{role}.md"))
    base = layout.base_of(f"{layout.AGENTS}/{agent_type}.md")
    return os.path.exists(os.path.join(root, base))


def _failure(event: dict[str, Any], is_ours: bool, error: Exception) -> Reply:
    """A refusal for our roles, since nothing guards them. Others go on, and can put it right."""
    cause = str(error) if isinstance(error, AgentteamError) else f"{error!r}."
    is_tool_call = event["hook_event_name"] == "PreToolUse"
    if is_ours and is_tool_call and event.get("tool_name") not in REPORTING_TOOLS:
        return replies.deny(
            f"This call cannot be checked, so it is refused. Report this and stop: {cause}"
        )
    return replies.tell_user(f"the team's rules could not be applied: {cause}")
