"""The shape that Claude Code demands of `hooks`, in an agent file and in a settings file alike."""

from typing import Any

# A fault in a hook that could have refused something makes the client drop the whole file. Under any other event
# it drops only that hook.
_GUARDING_EVENTS = ("PreToolUse", "PermissionRequest")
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
    """Empty if there is none. It quotes nothing from `hooks`, where a command may hold a credential."""
    if hooks is None:
        return ""
    if not isinstance(hooks, dict):
        return "`hooks` is not a mapping of events"
    faults = (
        (event, _event_fault(hooks[event]))
        for event in _GUARDING_EVENTS
        if hooks.get(event) is not None
    )
    return next((f"`hooks.{event}` {fault}" for event, fault in faults if fault), "")


def _event_fault(groups: Any) -> str:
    if not isinstance(groups, list):
        return "is not a list"
    for group in groups:
        if not isinstance(group, dict) or not isinstance(group.get("hooks"), list):
            return "has an entry with no `hooks` list"
        if not isinstance(group.get("matcher", ""), str):
            return "has a `matcher` that is not text"
        if fault := next(filter(None, map(_handler_fault, group["hooks"])), ""):
            return fault
    return ""


def _handler_fault(handler: Any) -> str:
    required = _REQUIRED_KEY.get(str(handler.get("type"))) if isinstance(handler, dict) else None
    if required is None:
        return "has a hook with no known `type`"
    if not isinstance(handler.get(required), str):
        return f"has a hook with no `{required}`"
    return (
        ""
        if _is_positive(handler.get("timeout", 1))
        else "has a `timeout` that is not a positive number"
    )


def _is_positive(value: Any) -> bool:
    try:
        return float(str(value)) > 0  # Our YAML reader leaves a fraction as text.
    except ValueError:
        return False
