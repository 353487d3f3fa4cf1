"""The shape that Claude Code demands of `hooks`, in an agent file or a settings file."""

from typing import Any

# A fault in a hook that could have refused something makes the client drop the whole file. Under
# any other event it drops only that hook.
_GUARDING_EVENTS = ("PreToolUse", "PermissionRequest")
# Each type of hook, and the key that it cannot do without.
_REQUIRED_KEY = {
    "command": "command",
    "prompt": "prompt",
    "agent": "prompt",
    "http": "url",
    "mcp_tool": "tool",
}

SHAPE = (
    'Write each event as [{"matcher": "...", "hooks": [{"type": "command", "command": "..."}]}].'
)


def fatal_hook_fault(hooks: Any) -> str:
    """The first fault that makes the client drop the file, or "" if there is none.

    It quotes nothing from `hooks`, where a command may hold a credential.
    """
    if hooks is None:
        return ""
    if not isinstance(hooks, dict):
        return "`hooks` is not a mapping of events"
    for event in _GUARDING_EVENTS:
        groups = hooks.get(event)
        if groups is not None and (fault := _event_fault(groups)):
            return f"`hooks.{event}` {fault}"
    return ""


def _event_fault(groups: Any) -> str:
    if not isinstance(groups, list):
        return "is not a list"
    for group in groups:
        if not isinstance(group, dict) or not isinstance(group.get("hooks"), list):
            return "has an entry with no `hooks` list"
        if not isinstance(group.get("matcher", ""), str):
            return "has a `matcher` that is not text"
        for handler in group["hooks"]:
            if fault := _handler_fault(handler):
                return fault
    return ""


def _handler_fault(handler: Any) -> str:
    if not isinstance(handler, dict) or str(handler.get("type")) not in _REQUIRED_KEY:
        return "has a hook with no known `type`"
    required = _REQUIRED_KEY[handler["type"]]
    if not isinstance(handler.get(required), str):
        return f"has a hook with no `{required}`"
    if "timeout" in handler and not _is_positive(handler["timeout"]):
        return "has a `timeout` that is not a positive number"
    return ""


def _is_positive(value: Any) -> bool:
    try:
        return float(str(value)) > 0  # Our YAML reader leaves a fraction as text.
    except ValueError:
        return False
