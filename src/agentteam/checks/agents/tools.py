"""Where Claude Code gives an agent more or fewer tools than its file says."""

from collections.abc import Iterator

from agentteam.checks.finding import Finding
from agentteam.claude_code.frontmatter import Frontmatter, normalized_key, tool_names
from agentteam.claude_code.names import MEMORY_SCOPES
from agentteam.claude_code.tools import (
    EDITING_TOOLS,
    EVERY_TOOL,
    MCP_PREFIX,
    MEMORY_TOOLS,
    RENAMED_TOOLS,
    RETIRED_TOOLS,
    SUBAGENT_TOOLS,
    TOOLS,
)
from agentteam.errors import closest
from agentteam.text import listed

# How people spell the two keys, without case or punctuation, and the key that they mean.
_MEANT_KEYS = {
    "tools": "tools",
    "tool": "tools",
    "allowedtools": "tools",
    "allowtools": "tools",
    "disallowedtools": "disallowedTools",
    "disallowtools": "disallowedTools",
    "deniedtools": "disallowedTools",
    "denytools": "disallowedTools",
}
# A subagent tool may have a pattern, which names agents.
_ALWAYS_FINE = (*SUBAGENT_TOOLS, *RENAMED_TOOLS, EVERY_TOOL)


def tool_findings(path: str, header: Frontmatter) -> Iterator[Finding]:
    yield from _misspelt_keys(path, header)
    for key in ("tools", "disallowedTools"):
        for entry in dict.fromkeys(tool_names(header.get(key))):
            if finding := _entry_finding(path, header.line_of(key), key, entry):
                yield finding
    if "tools" in header.values:
        yield from _no_tools(path, header)
        yield from _tools_from_memory(path, header)


def _misspelt_keys(path: str, header: Frontmatter) -> Iterator[Finding]:
    for field in header.fields:
        meant = _MEANT_KEYS.get(normalized_key(field.key), field.key)
        if meant == field.key:
            continue
        message = f"Claude Code ignores `{field.key}` in an agent file"
        if header.field(meant):
            fix = f"Move what it lists to `{meant}`."
            yield Finding("ignored-field", path, field.line, message, fix, field.key)
            continue
        if meant == "tools":
            message += ", so the agent gets every tool"
        else:
            message += ", so no tool is taken away"
        fix = f"Rename it to `{meant}`."
        yield Finding("ignored-tools-key", path, field.line, message, fix, field.key)


def _entry_finding(path: str, line: int, key: str, entry: str) -> Finding | None:
    """What is wrong with one entry of `tools` or `disallowedTools`, if anything."""
    tool = entry.partition("(")[0]
    is_granted = key == "tools"
    if tool in _ALWAYS_FINE or tool.startswith(MCP_PREFIX):
        return None
    if tool in RETIRED_TOOLS:
        if not is_granted:
            return None
        message = f"Claude Code no longer has the tool '{tool}'"
        return Finding("retired-tool", path, line, message, "Remove it.", tool)
    if tool not in TOOLS:
        outcome = "the agent does not get it" if is_granted else "nothing is taken away"
        message = f"Claude Code has no tool '{tool}', so {outcome}"
        fix = "Remove it. A program is run through Bash."
        if meant := closest(tool, TOOLS):
            fix = f"Did you mean '{meant}'?"
        return Finding("unknown-tool", path, line, message, fix, tool)
    if entry != tool:
        verb = "grants" if is_granted else "takes away"
        message = f"the pattern is ignored, so '{entry}' {verb} all of {tool}"
        fix = (
            f"Write '{tool}' if you mean that. "
            "To limit it, use a hook or `permissions` in the settings."
        )
        return Finding("tool-pattern", path, line, message, fix, entry)
    return None


def _no_tools(path: str, header: Frontmatter) -> Iterator[Finding]:
    allowed = set(tool_names(header.get("tools")))
    denied = set(tool_names(header.get("disallowedTools")))
    if allowed - denied:
        return
    cause = "`disallowedTools` takes away all of `tools`" if allowed else "`tools` lists no tool"
    message = f"{cause}, so the agent has none"
    fix = "List the tools with commas between them, or delete `tools` to give it all of them."
    yield Finding("no-tools", path, header.line_of("tools"), message, fix)


def _tools_from_memory(path: str, header: Frontmatter) -> Iterator[Finding]:
    """A finding if `memory` lets an agent edit whose `tools` say that it cannot."""
    allowed = tool_names(header.get("tools"))
    may_edit = any(tool == EVERY_TOOL or tool in EDITING_TOOLS for tool in allowed)
    if may_edit or header.get("memory") not in MEMORY_SCOPES:
        return
    denied = tool_names(header.get("disallowedTools"))
    if added := [tool for tool in MEMORY_TOOLS if tool not in denied]:
        message = f"`memory` adds {listed(added)} to `tools`, and they work on any file"
        fix = "Remove `memory`, or list them in `tools` if the agent may edit."
        yield Finding("memory-adds-tools", path, header.line_of("memory"), message, fix)
