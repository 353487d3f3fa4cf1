"""One entry of a library's `roles`, validated and laid over the role that it starts from."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from agentteam.claude_code.frontmatter import tool_names
from agentteam.claude_code.names import (
    PASSTHROUGH_FIELDS,
    can_edit,
    model_name,
    tool_name,
)
from agentteam.claude_code.tools import EDITING_TOOLS
from agentteam.probing.facts import KINDS
from agentteam.repo.fields import Fields
from agentteam.repo.index import compile_pattern
from agentteam.team.model import ACCESS_LEVELS, READ_ONLY_ACCESS, SIDES, Role, Trigger

# For `when` and `known_as`.
MAX_ENTRIES = 100

INCLUDE_MODES = ("always", "auto", "opt-in")


def apply_entry(entry: Fields, start: Role) -> Role:
    """`start` with the keys that the entry gives."""
    entry.only(*ROLE_KEYS)
    changes = {}
    for key, read in _READERS.items():
        if key in entry:
            changes[key] = read(entry, key)
    if "tools" in entry.data and entry.data["tools"] is None:
        changes["tools"] = ()  # `tools:` with no value gives the role every tool again.
    origins = dict(start.origins)
    for key in entry:
        origins[key] = (entry.path, entry.line_of(key))
    passthrough = {**start.passthrough, **_passthrough(entry)}
    role = replace(start, **changes, passthrough=passthrough, origins=origins)

    if "append" in entry:
        body = f"{role.prompt_body}\n\n{_prose(entry, 'append')}"
        role = replace(role, prompt_body=body.strip())
    if changes.get("triggers_on") and "include" not in entry and role.include == "opt-in":
        role = replace(role, include="auto")
    if changes.get("joins") and "include" not in entry and role.include == "opt-in":
        # An opt-in role would stay off the team, and `joins` would silently do nothing.
        role = replace(role, include="always")

    # Where the entry gives only one of `tools` and `access`, the other follows.
    if "tools" in changes and "access" in entry:
        _refuse_editing_tools_if_read_only(role, entry)
    elif "tools" in changes:
        role = replace(role, access=_access_for_tools(role))
    elif "access" in entry:
        role = replace(role, tools=tools_for_access(role.tools, role.access))

    if role.read_only and "memory" in role.passthrough:
        cause = f"'memory' gives {role.name} Write and Edit, but its access is {role.access}"
        raise entry.error("memory", cause, "Remove 'memory', or choose an access that may edit.")
    return role


def _passthrough(entry: Fields) -> dict[str, Any]:
    """The entry's fields that go to Claude Code as they are."""
    fields = {key: entry.data[key] for key in PASSTHROUGH_FIELDS if key in entry}
    # Two are validated, since a fault in them would cost the role a restriction, its shell or
    # its place in the client.
    if "disallowedTools" in fields:
        disallowed = _tools(entry, "disallowedTools")
        fields["disallowedTools"] = ", ".join(disallowed) if disallowed else []
    if "hooks" in fields:
        from agentteam.claude_code.hook_shape import SHAPE, fatal_hook_fault

        if fault := fatal_hook_fault(fields["hooks"]):
            raise entry.error("hooks", fault, SHAPE)
    return fields


def _refuse_editing_tools_if_read_only(role: Role, entry: Fields) -> None:
    if role.read_only and role.tools and can_edit(role.tools):
        cause = f"{role.name} has tools that edit, but its access is {role.access}"
        raise entry.error("tools", cause, "Remove those tools, or choose an access that may edit.")


def _access_for_tools(role: Role) -> str:
    """The role's access if its tools fit that, and otherwise one that they do fit."""
    if can_edit(role.tools):
        return "code" if role.read_only else role.access
    releases_through_the_shell = role.access == "release" and "Bash" in role.tools
    if role.read_only or releases_through_the_shell:
        return role.access
    return "check"


def tools_for_access(tools: tuple[str, ...], access: str) -> tuple[str, ...]:
    """The tools, with those that edit added or taken away to fit the access."""
    if not tools:
        return ()
    if access in READ_ONLY_ACCESS:
        kept = tuple(tool for tool in tools if tool not in EDITING_TOOLS)
        return kept or ("Read",)  # An empty list would mean every tool.
    if not can_edit(tools):
        return (*tools, "Edit", "Write")
    return tools


def _prose(entry: Fields, key: str) -> str:
    return entry.text(key).strip()


def _joined_role(entry: Fields, key: str) -> str:
    """The name under `key`, which the library checks. An empty one undoes an inherited `joins`."""
    return entry.text(key).strip().lower()


def _tools(entry: Fields, key: str) -> tuple[str, ...]:
    """The tools under `key`, as Claude Code spells them, each once."""
    listed = tool_names(list(entry.texts(key)))
    with entry.at(key):
        return tuple(dict.fromkeys(map(tool_name, listed)))


def _model(entry: Fields, key: str) -> str:
    model = entry.text(key)
    if not model:
        return ""
    with entry.at(key):
        return model_name(model)


def _triggers(entry: Fields, key: str) -> tuple[Trigger, ...]:
    triggers = []
    for item in entry.items(key):
        if isinstance(item, str):
            triggers.append(Trigger(path=_pattern(entry, key, item)))
        else:
            triggers.append(_trigger(entry.nested(key, item, "a trigger")))
    return tuple(triggers)


def _trigger(fields: Fields) -> Trigger:
    at_least = fields.number("at_least", 1)
    if "fact" in fields:
        fields.only("fact", "value", "at_least")
        kind = fields.choice("fact", KINDS)
        return Trigger(fact=kind, value=fields.text("value").strip(), at_least=at_least)
    # `fact` is listed so that a misspelling of it gets the right hint.
    fields.only("path", "at_least", "lines_over", "fact")
    fields.require("path")
    path = _pattern(fields, "path", fields.text("path"))
    return Trigger(path=path, at_least=at_least, lines_over=fields.number("lines_over"))


def _pattern(fields: Fields, key: str, pattern: str) -> str:
    """The pattern without stray spaces, once it is known to compile."""
    try:
        compile_pattern(pattern.strip())
    except ValueError as error:
        cause = f"'{pattern}' is not a usable pattern: {error}"
        raise fields.error(key, cause, "Write it as in .gitignore.") from None
    return pattern.strip()


# How to read each key that sets the field of `Role` with the same name.
_READERS: dict[str, Callable[[Fields, str], Any]] = {
    "description": lambda entry, key: " ".join(entry.text(key).split()),
    "include": lambda entry, key: entry.choice(key, INCLUDE_MODES),
    "access": lambda entry, key: entry.choice(key, ACCESS_LEVELS),
    "component": lambda entry, key: entry.choice(key, SIDES),
    "joins": _joined_role,
    "when": lambda entry, key: entry.few_texts(key, MAX_ENTRIES),
    "known_as": lambda entry, key: entry.few_texts(key, MAX_ENTRIES),
    "tools": _tools,
    "model": _model,
    "max_turns": Fields.number,
    "triggers_on": _triggers,
    "prompt_body": _prose,
    "tuning": _prose,
    "summary": _prose,
}
# `version` means nothing here. Libraries written for the public agent-team skill carry it.
ROLE_KEYS = ("name", "extends", "append", "version", *_READERS, *PASSTHROUGH_FIELDS)
