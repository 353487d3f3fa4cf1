"""Our hook entries, and a file such as `.claude/settings.json` with or without them."""

import json
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from agentteam import layout
from agentteam.claude_code.hook_command import below_root_command, hook_command, plugin_command
from agentteam.claude_code.hook_edits import RELEASED_COMMAND, is_as_written, without_our_call
from agentteam.claude_code.json_layout import refuse_lossy, with_lists_of
from agentteam.errors import AgentteamError
from agentteam.repo.parsers import as_list, as_map, parse_json

# The tools or agents that each event is wanted for. No matcher: all of them.
EVENTS = {
    "SessionStart": "startup|resume|compact",
    "UserPromptExpansion": "",
    "UserPromptSubmit": "",
    "PreToolUse": "",
    "PostToolUse": "Agent|AskUserQuestion|TaskStop",
    # Copilot tells in no other way that a role has died.
    "PostToolUseFailure": "Agent",
    "SubagentStart": "",
    "SubagentStop": "",
    "Stop": "",
}
# `guard = "watch"` also needs to know when a shell call has ended, be it well or badly.
_WATCH_EVENTS = ("PostToolUse", "PostToolUseFailure")
_WATCH_MATCHER = "Bash|PowerShell"
# For a user whose hooks will not find agentteam.
INSTALL_HINT = (
    "Install it with `pipx install PATH-OR-GIT-URL` or `uv tool install PATH-OR-GIT-URL`."
)
# Our hook, also where someone has changed how it is started, say to `uv run agentteam hook`.
_OUR_COMMAND = re.compile(r"\bagentteam(\.exe)?\"? hook\b")
_INDENT_OF_A_KEY = re.compile(r'^[ \t]+(?=")', re.MULTILINE)

_RELEASED_START_MATCHER = "resume|compact"  # That of version 0.1.0.

# Started in a subdirectory, the client loads the root's agents but not the root's settings. This
# `hooks` value for an agent file guards the role there.
AGENT_HOOKS = {"PreToolUse": [{"hooks": [{"type": "command", "command": below_root_command()}]}]}


class HookFile(NamedTuple):
    """A JSON file whose `hooks` has Claude Code's shape, and which the user's own hooks share."""

    path: str
    events: Mapping[str, str]
    watch_events: tuple[str, ...]
    client: str = ""
    """The adapter that the command names."""


SETTINGS = HookFile(layout.SETTINGS, EVENTS, _WATCH_EVENTS)


def hook_entries(
    file: HookFile = SETTINGS, *, for_plugin: bool = False
) -> dict[str, list[dict[str, Any]]]:
    """The value of `hooks`, in a settings file or in a plugin's hooks.json."""
    entries: dict[str, list[dict[str, Any]]] = {}
    for event, matcher in file.events.items():
        command = plugin_command() if for_plugin else hook_command(event, file.client)
        handlers = [{"type": "command", "command": command}]
        if matcher:
            entries[event] = [{"matcher": matcher, "hooks": handlers}]
        else:
            entries[event] = [{"hooks": handlers}]
    return entries


def set_watch_entries(
    hooks: dict[str, Any], *, watch: bool, file: HookFile = SETTINGS, command: str = ""
) -> None:
    """Add the entries for `guard = "watch"` to a value of `hooks`, or take them out."""
    command = command or hook_command(client=file.client)
    wanted = {"matcher": _WATCH_MATCHER, "hooks": [{"type": "command", "command": command}]}
    for event in file.watch_events:
        groups = as_list(hooks.get(event))
        if watch and not any(_covers(group, wanted) for group in groups):
            hooks[event] = [*groups, wanted]
        elif not watch and wanted in groups:
            hooks[event] = [group for group in groups if group != wanted]
            if not hooks[event]:
                del hooks[event]


def agent_hooks(*, watch: bool) -> dict[str, Any]:
    """The hooks for an agent file."""
    hooks = dict(AGENT_HOOKS)
    set_watch_entries(hooks, watch=watch, command=below_root_command())
    return hooks


def has_hooks(settings: dict[str, Any], file: HookFile = SETTINGS) -> bool:
    """Whether our hook is registered for every event in these parsed settings."""
    hooks = as_map(settings.get("hooks"))
    # The entries of version 0.1.0 lack this one, and enforce every rule without it.
    needed = file.events.keys() - {"PostToolUseFailure"}
    return all(_has_ours(hooks.get(event)) for event in needed)


def with_hooks(text: str | None, file: HookFile = SETTINGS, *, watch: bool = False) -> str:
    """The text of a settings file with our hooks in it. `text` is None if there is no file yet."""
    settings = _parse(text, file.path)
    hooks = settings.setdefault("hooks", {})
    for event, (wanted,) in hook_entries(file).items():
        groups = hooks.get(event, [])
        _migrate(event, groups)
        if not any(_covers(group, wanted) for group in groups):
            hooks[event] = [*groups, *_entries_for_unmatched(groups, wanted)]
    set_watch_entries(hooks, watch=watch, file=file)
    return _format(settings, text or "")


def without_hooks(text: str, file: HookFile = SETTINGS) -> str | None:
    """The text of a settings file without our hooks. None if it held nothing else."""
    settings = _parse(text, file.path)
    hooks = settings.get("hooks", {})
    our_events = [event for event, groups in hooks.items() if _has_ours(groups)]
    if not our_events:
        return text
    for event in our_events:
        hooks[event] = _without_ours(hooks[event])
        if not hooks[event]:
            del hooks[event]
    if not hooks:
        del settings["hooks"]
    if not settings:
        return None
    return _format(settings, text)


def edited_entries(text: str) -> int:
    """How many of our entries in a settings file someone has changed."""
    matchers = ["", _WATCH_MATCHER, _RELEASED_START_MATCHER, *EVENTS.values()]
    count = 0
    for groups in _parse(text).get("hooks", {}).values():
        for group in as_list(groups):
            for handler in filter(_is_ours, _handlers(group)):
                command = str(handler["command"])
                is_plain = is_as_written(command) and handler.keys() <= {"type", "command"}
                # The matchers of other clients are not known here.
                is_our_matcher = group.get("matcher", "") in matchers or "--client" in command
                if not (is_plain and is_our_matcher):
                    count += 1
    return count


def _parse(text: str | None, path: str = layout.SETTINGS) -> dict[str, Any]:
    content = (text or "").removeprefix("\ufeff")
    if not content.strip():
        return {}
    settings = parse_json(content, path)
    if not isinstance(settings, dict) or not _can_take_ours(settings.get("hooks", {})):
        raise AgentteamError(
            "must be an object whose `hooks` holds a list for each event",
            path=path,
            hint="Correct it, or pass --no-hooks.",
        )
    return settings


def _can_take_ours(hooks: Any) -> bool:
    if not isinstance(hooks, dict):
        return False
    return all(isinstance(hooks.get(event, []), list) for event in EVENTS)


# Each event has a list of groups. A group has a `matcher`, and its handlers under `hooks`.


def _handlers(group: Any) -> list[Any]:
    handlers = as_map(group).get("hooks")
    if isinstance(handlers, list):
        return handlers
    return []


def _is_ours(handler: Any) -> bool:
    return is_our_command(str(as_map(handler).get("command")))


def is_our_command(command: str) -> bool:
    return bool(_OUR_COMMAND.search(command))


def _runs_ours(group: Any) -> bool:
    return any(_is_ours(handler) for handler in _handlers(group))


def _has_ours(groups: Any) -> bool:
    return isinstance(groups, list) and any(_runs_ours(group) for group in groups)


def _covers(group: Any, wanted: dict[str, Any]) -> bool:
    """Whether the group runs our hook for all that the wanted group matches."""
    matchers = ["", "*", wanted.get("matcher")]
    if wanted.get("matcher") == EVENTS["SessionStart"]:
        # `startup` is only for the notice, which a command that someone has edited does not give.
        matchers.append(_RELEASED_START_MATCHER)
    return _runs_ours(group) and group.get("matcher", "") in matchers


def _entries_for_unmatched(groups: list[Any], wanted: dict[str, Any]) -> list[dict[str, Any]]:
    """The entry to add, if any, where someone has narrowed the matcher of ours or it is missing."""
    entry = dict(wanted)
    matched = set()
    for group in filter(_runs_ours, groups):
        matched.update(str(group.get("matcher")).split("|"))
        for handler in filter(_is_ours, _handlers(group)):
            # Their way to start agentteam holds here too, but not a command joined to it.
            if not without_our_call(str(handler["command"])):
                entry["hooks"] = [handler]
    if "matcher" in wanted:
        missing = [name for name in wanted["matcher"].split("|") if name not in matched]
        if not missing:
            return []
        entry["matcher"] = "|".join(missing)
    return [entry]


def _migrate(event: str, groups: list[Any]) -> None:
    """Put today's command in place of the released one. Whatever someone has changed stays."""
    for group in groups:
        for handler in _handlers(group):
            if as_map(handler).get("command") != RELEASED_COMMAND:
                continue
            handler["command"] = hook_command(event)
            # A wider matcher would also start any hook of the user's in the same group.
            is_alone = len(_handlers(group)) == 1
            if is_alone and group.get("matcher") == _RELEASED_START_MATCHER:
                group["matcher"] = EVENTS["SessionStart"]


def _without_ours(groups: list[Any]) -> list[Any]:
    """The groups without our handlers. A command that someone has joined to ours stays."""
    kept = []
    for group in groups:
        if not _runs_ours(group):
            kept.append(group)
            continue
        others = []
        for handler in _handlers(group):
            if not _is_ours(handler):
                others.append(handler)
            elif joined := without_our_call(str(handler["command"])):
                others.append({**handler, "command": joined})
        if others:
            kept.append({**group, "hooks": others})
    return kept


def _format(settings: dict[str, Any], before: str) -> str:
    """The settings as JSON, with the indentation and line endings that the file had before."""
    if settings == _parse(before):
        return before
    indent = "  "
    if found := _INDENT_OF_A_KEY.search(before):
        indent = found[0]
    refuse_lossy(before)
    text = with_lists_of(before, json.dumps(settings, indent=indent, ensure_ascii=False) + "\n")
    if "\r\n" in before:
        return text.replace("\n", "\r\n")
    return text
