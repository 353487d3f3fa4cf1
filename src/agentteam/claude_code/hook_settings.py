"""Our hook entries, and `.claude/settings.json` with or without them."""

import json
import re
from typing import Any

from agentteam import layout
from agentteam.errors import AgentteamError
from agentteam.repo.parsers import as_map, parse_json

# The tools or agents that each event is wanted for. No matcher: all of them.
EVENTS = {
    "SessionStart": "resume|compact",
    "UserPromptExpansion": "",
    "UserPromptSubmit": "",
    "PreToolUse": "",
    "PostToolUse": "Agent|AskUserQuestion|TaskStop",
    "SubagentStart": "",
    "SubagentStop": "",
    "Stop": "",
}
_INSTALLED = "command -v agentteam >/dev/null"


def _command(condition: str, arguments: str = "") -> str:
    # Without agentteam the payload is still read, so that the client does not write to a closed pipe.
    return f"if {condition}; then agentteam hook{arguments}; else cat >/dev/null; fi"


COMMAND = _command(_INSTALLED)
PLUGIN_COMMAND = _command(_INSTALLED, ' --plugin "${CLAUDE_PLUGIN_ROOT}"')

# Started in a subdirectory, the client loads the root's agents but not the root's settings. This `hooks` value for
# an agent file guards the role there, and stands back at the root, where it would fire a second time.
_BELOW_ROOT = _command(f'test ! -d "$CLAUDE_PROJECT_DIR/{layout.HOME}" && {_INSTALLED}')
AGENT_HOOKS = {"PreToolUse": [{"hooks": [{"type": "command", "command": _BELOW_ROOT}]}]}


def hook_entries(command: str = COMMAND) -> dict[str, list[dict[str, Any]]]:
    """The value of `hooks`, in a settings file or in a plugin's hooks.json."""
    hooks = [{"type": "command", "command": command}]
    return {
        event: [{"matcher": matcher, "hooks": hooks} if matcher else {"hooks": hooks}]
        for event, matcher in EVENTS.items()
    }


def has_hooks(settings: dict[str, Any]) -> bool:
    """Whether every event is registered in these parsed settings."""
    hooks = as_map(settings.get("hooks"))
    return all(any(map(_is_ours, _handlers(hooks.get(event)))) for event in EVENTS)


def with_hooks(text: str | None) -> str:
    settings = _parse(text)
    hooks = settings.setdefault("hooks", {})
    for event, (wanted,) in hook_entries().items():
        groups = hooks.setdefault(event, [])
        if not any(_covers(group, wanted) for group in groups):
            groups[:] = [*_without_ours(groups), wanted]
    return _format(settings, text)


def without_hooks(text: str) -> str | None:
    """None when the file held our hooks and nothing else."""
    settings = _parse(text)
    hooks = settings.get("hooks", {})
    ours = [event for event, groups in hooks.items() if any(map(_is_ours, _handlers(groups)))]
    if not ours:
        return text
    for event in ours:
        hooks[event] = _without_ours(hooks[event])
        if not hooks[event]:
            del hooks[event]
    if not hooks:
        del settings["hooks"]
    return _format(settings, text) if settings else None


def _parse(text: str | None) -> dict[str, Any]:
    content = (text or "").removeprefix("\ufeff")
    settings = parse_json(content, layout.SETTINGS) if content.strip() else {}
    hooks = settings.get("hooks", {}) if isinstance(settings, dict) else None
    if not isinstance(hooks, dict) or not all(
        isinstance(hooks.get(event, []), list) for event in EVENTS
    ):
        raise AgentteamError(
            "must be an object whose `hooks` holds a list for each event",
            path=layout.SETTINGS,
            hint="Correct it, or pass --no-hooks.",
        )
    return dict(settings)


def _handlers(groups: Any) -> list[Any]:
    lists = (
        [group.get("hooks") for group in groups if isinstance(group, dict)]
        if isinstance(groups, list)
        else []
    )
    return [handler for handlers in lists if isinstance(handlers, list) for handler in handlers]


def _is_ours(handler: Any) -> bool:
    """Also when someone has changed how agentteam is started, say to `uv run agentteam hook`."""
    return isinstance(handler, dict) and bool(
        re.search(r"\bagentteam(\.exe)?\"? hook\b", str(handler.get("command")))
    )


def _covers(group: Any, wanted: dict[str, Any]) -> bool:
    return any(map(_is_ours, _handlers([group]))) and group.get("matcher", "") in (
        "",
        "*",
        wanted.get("matcher"),
    )


def _without_ours(groups: list[Any]) -> list[Any]:
    kept = []
    for group in groups:
        handlers = _handlers([group])
        others = [handler for handler in handlers if not _is_ours(handler)]
        if others == handlers:
            kept.append(group)
        elif others:
            kept.append({**group, "hooks": others})
    return kept


def _format(settings: dict[str, Any], before: str | None) -> str:
    """In the indentation and line endings that the file had."""
    before = before or ""
    if settings == _parse(before):
        return before
    indent = re.search(r"^[ \t]+(?=\")", before, re.MULTILINE)
    text = json.dumps(settings, indent=indent[0] if indent else 2, ensure_ascii=False) + "\n"
    return text.replace("\n", "\r\n") if "\r\n" in before else text
