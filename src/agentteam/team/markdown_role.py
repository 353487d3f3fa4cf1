"""A Markdown agent as an entry of a library's `roles`.

Agent files are written for Claude Code, which passes over much that a library would be refused
for. So what the client would ignore is left out with a note, and only the rest is an error.
"""

import re
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any

from agentteam.claude_code.frontmatter import (
    MAX_AGENT_BYTES,
    Frontmatter,
    as_written,
    normalized_key,
    tool_names,
)
from agentteam.claude_code.names import can_edit, tool_name
from agentteam.claude_code.tools import EVERY_TOOL, SHELL_TOOLS
from agentteam.errors import AgentteamError, closest
from agentteam.repo.fields import Fields
from agentteam.repo.yaml_reader import YamlMap
from agentteam.repo.yaml_writer import to_yaml
from agentteam.team.library import Layer, refuse_oversized, role_name
from agentteam.team.model import ACCESS_LEVELS, READ_ONLY_ACCESS, Role
from agentteam.team.role_entry import ROLE_KEYS, apply_entry, tools_for_access
from agentteam.text import listed, printable

# Each role key by its normalized spelling, so that `maxTurns` is `max_turns`. The prompt is the
# file's body. `allowed-tools` is the key of a skill, which people use for agents too.
_KEYS = {normalized_key(key): key for key in ROLE_KEYS if key != "prompt_body"}
_KEYS["allowedtools"] = "tools"

# A frontmatter with a name, below nothing but blank lines, comments and headings.
_LATE_FRONTMATTER = re.compile(r"(?:[ \t]*\n|<!--.*\n|#.*\n)+---[ \t]*\n(?:\w.*\n){0,20}?name:")
_NAME_LINE = re.compile(r"""^[ \t]*["']?name["']?\s*:""", re.IGNORECASE | re.MULTILINE)
_NOT_IN_A_NAME = re.compile(r"[\s._]+")


@dataclass(frozen=True)
class MarkdownRole:
    path: str
    entry: YamlMap
    """The keys of a role, each with its line in the file."""
    notes: tuple[str, ...]
    """What was changed or left out."""

    @property
    def name(self) -> str:
        return str(self.entry["name"])

    @property
    def layer(self) -> Layer:
        return Layer(self.path, text="", data={"roles": [self.entry]})


def is_meant_as_agent(text: str) -> bool:
    """Return whether a file among others is an agent, sound or not: its frontmatter has a name."""
    if header := as_written(text):
        if header.error:
            return bool(_NAME_LINE.search(header.head))
        return any(key.lower() == "name" for key in header.values)
    if text.startswith("---"):  # The frontmatter is never closed.
        return bool(_NAME_LINE.search(text))
    return bool(_LATE_FRONTMATTER.match(text))


def read_markdown_role(text: str, path: str, access: str = "") -> MarkdownRole:
    """Return the role in an agent file. Raise if it cannot be one. `access` overrules the file."""
    header = _header(text, path)
    notes: list[str] = []
    entry = _known_keys(header, notes)
    refuse_oversized(entry, path)
    fields = Fields(entry, path, "the agent")
    _set_name(fields, notes)
    _set_prompt(fields, header, notes)
    _set_tools(fields, notes)
    if access:
        _impose_access(fields, access, notes)
    elif "access" not in fields:
        _derive_access(fields)
    if fields.choice("access", ACCESS_LEVELS) in READ_ONLY_ACCESS:
        _drop_memory(fields, notes)

    # Claude Code uses every agent in its folder, so by default such a role is on every team.
    changes_a_role = fields.text("extends") == entry["name"]
    if "include" not in fields and "triggers_on" not in fields and not changes_a_role:
        entry["include"] = "always"

    # This is only to raise for a wrong value now, while the other files can still be taken.
    apply_entry(fields, Role(entry["name"], description="", prompt_body=""))
    return MarkdownRole(path, entry, tuple(notes))


def _header(text: str, path: str) -> Frontmatter:
    if len(text.encode()) > MAX_AGENT_BYTES:
        raise AgentteamError("is over the limit of 1 MiB for an agent", path=path)
    header = as_written(text)
    if header is None and text.startswith("---"):
        hint = "End it with a line of `---`."
        raise AgentteamError("the frontmatter is never closed", path=path, line=1, hint=hint)
    if header is None:
        hint = "Make `---` its very first line, then give `name`, `description` and `---` again."
        raise AgentteamError("does not start with frontmatter", path=path, line=1, hint=hint)
    if error := header.error:
        hint = error.hint or "Put a value of several lines below `key: |`, and any other in quotes."
        raise AgentteamError(error.cause, path=path, line=error.line, hint=hint)
    return header


def _known_keys(header: Frontmatter, notes: list[str]) -> YamlMap:
    """Return the header's values under the keys of a role."""
    entry = YamlMap(line=1)
    for written, value in header.values.items():
        key = _KEYS.get(normalized_key(written))
        if key is None:
            note = f"the unknown key '{written}' is left out"
            if meant := closest(written, _KEYS.values()):
                note += f" (did you mean '{meant}'?)"
            notes.append(note)
        elif key != written and key in header.values:
            notes.append(f"'{written}' is left out, as '{key}' is given too")
        elif value is not None or key == "tools":
            entry[key] = value
            entry.lines[key] = header.line_of(written)
    return entry


def _set_name(fields: Fields, notes: list[str]) -> None:
    """Give the entry a name that can be a file name in every client."""
    written = fields.text("name").strip() or PurePosixPath(fields.path).name.partition(".")[0]
    name = _NOT_IN_A_NAME.sub("-", written.lower())
    if "name" not in fields:
        notes.append(f"it has no 'name', so it is named {name}")
    elif name != written:
        notes.append(f"'{written}' is named {name}")
    fields.data["name"] = name
    role_name(fields)


def _set_prompt(fields: Fields, header: Frontmatter, notes: list[str]) -> None:
    body = header.body.strip()
    if printable(body) != body:
        notes.append("its prompt has characters that a reader cannot see")
    if "extends" in fields:
        if addition := f"{body}\n\n{fields.text('append')}".strip():
            fields.data["append"] = addition
        return
    if "description" not in fields:
        hint = "Add one, or start from another role with 'extends'."
        raise fields.error("description", "the agent has no 'description'", hint)
    if not body:
        hint = "Write the job below the frontmatter."
        raise AgentteamError("has no prompt", path=fields.path, line=header.body_line, hint=hint)
    fields.data["prompt_body"] = body


def _set_tools(fields: Fields, notes: list[str]) -> None:
    entry = fields.data
    if "disallowedTools" in entry:
        entry["disallowedTools"] = _usable_tools(fields, "disallowedTools", notes)
    if "tools" not in entry:
        return
    written = tool_names(list(fields.texts("tools")))
    if EVERY_TOOL in written:
        del entry["tools"]
    elif not written:
        # To Claude Code that means no tool, and to a library it would mean every tool.
        notes.append("its list of tools is empty, so it gets only Read")
        entry["tools"] = ["Read"]
    elif usable := _usable_tools(fields, "tools", notes):
        entry["tools"] = usable
    else:
        cause = f"Claude Code has none of its tools: {listed(written)}"
        raise fields.error("tools", cause, "List tools such as Read, Grep and Bash.")


def _usable_tools(fields: Fields, key: str, notes: list[str]) -> list[str]:
    """Return the tools under `key` that Claude Code has, as it spells them."""
    usable = []
    unknown = []
    for written in tool_names(list(fields.texts(key))):
        whole_tool = written.partition("(")[0]
        if name := _known_tool(written):
            usable.append(name)
        elif name := _known_tool(whole_tool):
            notes.append(f"'{written}' stands for all of {name}, as it does in Claude Code")
            usable.append(name)
        else:
            unknown.append(written)
    if unknown:
        notes.append(f"left out of '{key}', as Claude Code has no such tool: {listed(unknown)}")
    return list(dict.fromkeys(usable))


def _known_tool(written: str) -> str | None:
    try:
        return tool_name(written)
    except AgentteamError:
        return None


def _impose_access(fields: Fields, access: str, notes: list[str]) -> None:
    fields.data["access"] = access
    tools = fields.texts("tools")
    if not tools:
        return
    fitting = tools_for_access(tools, access)
    if lost := [tool for tool in tools if tool not in fitting]:
        notes.append(f"with access {access} it loses {listed(lost)}")
    if gained := [tool for tool in fitting if tool not in tools]:
        notes.append(f"with access {access} it gains {listed(gained)}")
    fields.data["tools"] = list(fitting)


def _derive_access(fields: Fields) -> None:
    """Make an agent that cannot edit read-only. Any other keeps the access that it inherits."""
    denied = fields.texts("disallowedTools")
    tools = fields.texts("tools")
    if not tools:
        if "Edit" in denied and "Write" in denied:
            fields.data["access"] = "check"
        return

    usable = [tool for tool in tools if tool not in denied]
    if not usable:
        cause = "'disallowedTools' takes away all of 'tools'"
        raise fields.error("disallowedTools", cause, "Leave it a tool.")
    fields.data["tools"] = usable
    if can_edit(usable):
        return
    if not any(tool in SHELL_TOOLS for tool in usable):
        fields.data["access"] = "inspect"
    elif "memory" in fields:
        fields.data["access"] = "check"


def _drop_memory(fields: Fields, notes: list[str]) -> None:
    if fields.data.pop("memory", None):
        notes.append("'memory' is left out, as it would give Write and Edit to a read-only role")


def markdown_text(role: MarkdownRole) -> str:
    """Return a file that reads as this role, with nothing left to note."""
    entry: dict[str, Any] = dict(role.entry)
    body_key = "append" if "extends" in entry else "prompt_body"
    body = entry.pop(body_key, "")
    return f"---\n{to_yaml(entry)}---\n\n{body}".rstrip() + "\n"
