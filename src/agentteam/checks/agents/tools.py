"""Where Claude Code gives an agent more or fewer tools than its file says."""

import re
from collections.abc import Iterator

from agentteam.checks.finding import Finding
from agentteam.claude_code.frontmatter import Frontmatter, tool_names
from agentteam.claude_code.tools import EDITING_TOOLS, TOOLS
from agentteam.errors import closest
from agentteam.text import listed

MEMORY_SCOPES = ("user", "project", "local")
EVERY_TOOL = "*"

# Older clients had these. Such a name is no mistake, and its work is now done by another tool.
_RETIRED = (
    "LS",
    "NotebookRead",
    "TodoRead",
    "BashOutput",
    "SlashCommand",
    "TeamCreate",
    "TeamDelete",
)

# Other spellings of the two keys, without case or punctuation.
_MEANT_KEYS = {
    **dict.fromkeys(("tools", "tool", "allowedtools", "allowtools"), "tools"),
    **dict.fromkeys(
        ("disallowedtools", "disallowtools", "deniedtools", "denytools"), "disallowedTools"
    ),
}
# The pattern of the first two names agents, and the client maps the last to its new name.
_ALWAYS_FINE = ("Agent", "Task", EVERY_TOOL, "KillShell")


def tool_findings(path: str, header: Frontmatter) -> Iterator[Finding]:
    yield from _misspelt_keys(path, header)
    for key in ("tools", "disallowedTools"):
        for entry in dict.fromkeys(tool_names(header.get(key))):
            if finding := _entry(path, header.line_of(key), key, entry):
                yield finding
    allowed, denied = tool_names(header.get("tools")), tool_names(header.get("disallowedTools"))
    if "tools" in header.values and not set(allowed) - set(denied):
        cause = (
            "`disallowedTools` takes away all of `tools`" if allowed else "`tools` lists no tool"
        )
        fix = "List the tools with commas between them, or delete `tools` to give it all of them."
        yield Finding(
            "no-tools", path, header.line_of("tools"), f"{cause}, so the agent has none", fix
        )
    added = [tool for tool in ("Write", "Edit") if tool not in denied]
    is_read_only = "tools" in header.values and not {EVERY_TOOL, *EDITING_TOOLS}.intersection(
        allowed
    )
    if header.get("memory") in MEMORY_SCOPES and is_read_only and added:
        message = f"`memory` adds {listed(added)} to `tools`, and they work on any file"
        fix = "Remove `memory`, or list them in `tools` if the agent may edit."
        yield Finding("memory-adds-tools", path, header.line_of("memory"), message, fix)


def squeezed(key: str) -> str:
    return re.sub(r"[\W_]", "", key.lower())


def _misspelt_keys(path: str, header: Frontmatter) -> Iterator[Finding]:
    for field in header.fields:
        meant = _MEANT_KEYS.get(squeezed(field.key), field.key)
        if meant == field.key:
            continue
        message = f"Claude Code ignores `{field.key}` in an agent file"
        if header.field(meant):
            yield Finding(
                "ignored-field",
                path,
                field.line,
                message,
                f"Move what it lists to `{meant}`.",
                field.key,
            )
        else:
            message += (
                ", so the agent gets every tool"
                if meant == "tools"
                else ", so no tool is taken away"
            )
            yield Finding(
                "ignored-tools-key",
                path,
                field.line,
                message,
                f"Rename it to `{meant}`.",
                field.key,
            )


def _entry(path: str, line: int, key: str, entry: str) -> Finding | None:
    tool, pattern, _ = entry.partition("(")
    is_grant = key == "tools"
    if tool in _ALWAYS_FINE or tool.startswith("mcp__"):
        return None
    if tool in _RETIRED:
        message = f"Claude Code no longer has the tool '{tool}'"
        return (
            Finding("retired-tool", path, line, message, "Remove it.", tool) if is_grant else None
        )
    if tool not in TOOLS:
        outcome = "the agent does not get it" if is_grant else "nothing is taken away"
        meant = closest(tool, TOOLS)
        fix = f"Did you mean '{meant}'?" if meant else "Remove it. A program is run through Bash."
        return Finding(
            "unknown-tool", path, line, f"Claude Code has no tool '{tool}', so {outcome}", fix, tool
        )
    if pattern:
        message = f"the pattern is ignored, so '{entry}' {'grants' if is_grant else 'takes away'} all of {tool}"
        fix = f"Write '{tool}' if you mean that. To limit it, use a hook or `permissions` in the settings."
        return Finding("tool-pattern", path, line, message, fix, entry)
    return None
