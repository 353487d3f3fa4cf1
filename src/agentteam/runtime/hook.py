"""`agentteam hook`: one event from Claude Code on stdin, and at most one answer on stdout.

It runs on every tool call, so it and what it always imports stay clear of typing, dataclasses and pathlib.
"""

from __future__ import annotations

import json
import os
import sys

from agentteam import layout
from agentteam.claude_code import replies
from agentteam.errors import AgentteamError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from agentteam.claude_code.replies import Reply

HANDLERS = {
    "SessionStart": ("lead_events", "session_resumed"),
    "UserPromptExpansion": ("lead_events", "command_typed"),
    "UserPromptSubmit": ("agent_events", "notified"),
    "PreToolUse": ("tool_events", "before"),
    "PostToolUse": ("tool_events", "after"),
    "SubagentStart": ("agent_events", "started"),
    "SubagentStop": ("agent_events", "stopped"),
    "Stop": ("lead_events", "turn_ended"),
}
# The client shows this exit code as an error and goes on. It would take 2 as a refusal, and lock the user out.
NOT_UNDERSTOOD = 1


def main(argv: list[str]) -> int:
    has_plugin = len(argv) == 2 and argv[0] == "--plugin"
    try:
        event = (
            None if (argv and not has_plugin) or sys.stdin.isatty() else json.load(sys.stdin.buffer)
        )
    except (ValueError, RecursionError):
        event = None
    if not isinstance(event, dict) or not isinstance(event.get("hook_event_name"), str):
        print(
            "error: `agentteam hook [--plugin DIR]` is for Claude Code, which sends it JSON.",
            file=sys.stderr,
        )
        return NOT_UNDERSTOOD
    start = os.environ.get("CLAUDE_PROJECT_DIR") or str(event.get("cwd") or ".")
    if reply := respond(event, start, argv[1] if has_plugin else ""):
        print(json.dumps(reply))
    return 0


def respond(event: dict[str, Any], start: str, plugin: str = "") -> Reply:
    """`start` is the folder that the client was started in, and `plugin` the folder of an exported team."""
    root = _root(os.path.realpath(start))
    policy_at = (plugin, "policy.json") if plugin else (root, layout.POLICY)
    if event["hook_event_name"] not in HANDLERS:
        return {}
    try:
        return _handle(event, root, policy_at)
    except (
        Exception
    ) as error:  # Whatever it is, the client's answer to a crash would be to run the tool.
        is_ours = _may_be_ours(event, root, plugin)
        if not is_ours and not os.path.lexists(os.path.join(*policy_at)):
            return {}
        return _failure(
            event, is_ours, str(error) if isinstance(error, AgentteamError) else f"{error!r}."
        )


def _handle(event: dict[str, Any], root: str, policy_at: tuple[str, str]) -> Reply:
    from agentteam.runtime.events.session import Session
    from agentteam.runtime.policy import load_policy

    session = Session(root, load_policy(*policy_at), event)
    module, function = HANDLERS[event["hook_event_name"]]
    reply: Reply = getattr(
        __import__(f"agentteam.runtime.events.{module}", fromlist=[function]), function
    )(session)
    if session.warning:
        reply["systemMessage"] = (
            f"agentteam: {session.warning} {reply.get('systemMessage', '')}".strip()
        )
    return reply


def _root(start: str) -> str:
    """The nearest folder with a team, within the repository around `start`."""
    folder = start
    while not any(
        os.path.exists(os.path.join(folder, marker))
        for marker in (layout.POLICY, layout.CONFIG, ".git")
    ):
        if folder == os.path.dirname(folder):
            return start
        folder = os.path.dirname(folder)
    return folder


def _may_be_ours(event: dict[str, Any], root: str, plugin: str) -> bool:
    """Without the policy: did we write this agent's file? A teammate's name hides its role, so it might be ours."""
    name = str(event.get("agent_type") or "")
    if name and f"{name}-" in str(event.get("agent_id")):
        return bool(plugin) or os.path.isdir(os.path.join(root, layout.BASES))
    if plugin:
        return ":" in name and os.path.exists(
            os.path.join(plugin, "agents", f"{name.partition(':')[2]}.md")
        )
    return os.path.exists(os.path.join(root, layout.base_of(f"{layout.AGENTS}/{name}.md")))


def _failure(event: dict[str, Any], is_ours: bool, cause: str) -> Reply:
    """Our roles stop, since nothing guards them. Everyone else goes on, so that it can be put right."""
    from agentteam.runtime.runs.plan import REPORTING_TOOLS

    if (
        is_ours
        and event["hook_event_name"] == "PreToolUse"
        and event.get("tool_name") not in REPORTING_TOOLS
    ):
        return replies.deny(
            f"This call cannot be checked, so it is refused. Report this and stop: {cause}"
        )
    return replies.tell_user(f"the team's rules could not be applied: {cause}")
