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
from agentteam.team.model import ACCESS_LEVELS, SIDES, Role, Trigger

INCLUDE_MODES = ("always", "auto", "opt-in")


def apply_entry(entry: Fields, start: Role) -> Role:
    """`start` with the keys that the entry gives."""
    entry.only(*ROLE_KEYS)
    changes = {key: read(entry, key) for key, read in _READERS.items() if key in entry}
    if "tools" in entry.data and "tools" not in entry:
        changes["tools"] = ()
    role = replace(
        start,
        **changes,
        passthrough={**start.passthrough, **_passthrough(entry)},
        origins={**start.origins, **{key: (entry.path, entry.line_of(key)) for key in entry}},
    )
    if "append" in entry:
        role = replace(role, prompt_body=f"{role.prompt_body}\n\n{_prose(entry, 'append')}".strip())
    if changes.get("triggers_on") and "include" not in entry and role.include == "opt-in":
        role = replace(role, include="auto")
    role = _with_tools_and_access_agreed(role, entry, tools_given="tools" in changes)
    if role.read_only and "memory" in role.passthrough:
        cause = f"'memory' gives {role.name} Write and Edit, but its access is {role.access}"
        raise entry.error("memory", cause, "Remove 'memory', or choose an access that may edit.")
    return role


def _passthrough(entry: Fields) -> dict[str, Any]:
    """Two are vetted: a fault in them would cost the role a restriction, its shell or its place in the client."""
    fields = {key: entry.data[key] for key in PASSTHROUGH_FIELDS if key in entry}
    if "disallowedTools" in fields:
        fields["disallowedTools"] = ", ".join(_tools(entry, "disallowedTools")) or []
    if "hooks" in fields:
        from agentteam.claude_code.hook_shape import SHAPE, fatal_hook_fault

        if fault := fatal_hook_fault(fields["hooks"]):
            raise entry.error("hooks", fault, SHAPE)
    return fields


def _with_tools_and_access_agreed(role: Role, entry: Fields, *, tools_given: bool) -> Role:
    """Where the entry gives only one of the two, the other follows."""
    if tools_given and "access" in entry:
        if role.read_only and role.tools and can_edit(role.tools):
            cause = f"{role.name} has tools that edit, but its access is {role.access}"
            raise entry.error(
                "tools", cause, "Remove those tools, or choose an access that may edit."
            )
    elif tools_given:
        releases_through_the_shell = role.access == "release" and "Bash" in role.tools
        if role.read_only == can_edit(role.tools) and not releases_through_the_shell:
            return replace(role, access="code" if can_edit(role.tools) else "check")
    elif "access" in entry and role.tools:
        if role.read_only:
            return replace(
                role,
                tools=tuple(tool for tool in role.tools if tool not in EDITING_TOOLS) or ("Read",),
            )
        if not can_edit(role.tools):
            return replace(role, tools=(*role.tools, "Edit", "Write"))
    return role


def _prose(entry: Fields, key: str) -> str:
    return entry.text(key).strip()


def _tools(entry: Fields, key: str) -> tuple[str, ...]:
    listed = tool_names(list(entry.texts(key)))
    with entry.at(key):
        return tuple(dict.fromkeys(map(tool_name, listed)))


def _model(entry: Fields, key: str) -> str:
    model = entry.text(key)
    with entry.at(key):
        return model and model_name(model)


def _triggers(entry: Fields, key: str) -> tuple[Trigger, ...]:
    return tuple(
        Trigger(path=_pattern(entry, key, item))
        if isinstance(item, str)
        else _trigger(entry.nested(key, item, "a trigger"))
        for item in entry.items(key)
    )


def _trigger(fields: Fields) -> Trigger:
    at_least = fields.number("at_least", 1)
    if "fact" in fields:
        fields.only("fact", "value", "at_least")
        return Trigger(
            fact=fields.choice("fact", KINDS), value=fields.text("value").strip(), at_least=at_least
        )
    fields.only("path", "at_least", "lines_over", "fact")
    fields.require("path")
    path = _pattern(fields, "path", fields.text("path"))
    return Trigger(path=path, at_least=at_least, lines_over=fields.number("lines_over"))


def _pattern(fields: Fields, key: str, pattern: str) -> str:
    try:
        compile_pattern(pattern.strip())
    except ValueError as error:
        raise fields.error(
            key, f"'{pattern}' is not a usable pattern: {error}", "Write it as in .gitignore."
        ) from None
    return pattern.strip()


_READERS: dict[str, Callable[[Fields, str], Any]] = {
    "description": lambda entry, key: " ".join(entry.text(key).split()),
    "include": lambda entry, key: entry.choice(key, INCLUDE_MODES),
    "access": lambda entry, key: entry.choice(key, ACCESS_LEVELS),
    "component": lambda entry, key: entry.choice(key, SIDES),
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
