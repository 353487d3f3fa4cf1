"""The effects of a call to one of Claude Code's tools."""

import os
import re
from collections.abc import Mapping
from typing import Any

from agentteam.claude_code import tools
from agentteam.runtime.guard.effects import Effect, Kind
from agentteam.runtime.guard.places import joined, typical_name
from agentteam.runtime.policy import Policy

# No path or command can hold a null or half a character.
_NOT_TEXT = "[\0\ud800-\udfff]"
_TO_POWERSHELL_NULL = r"(?i)(>\s*)\$null\b"
# Variables, blocks, curly quotes and dashes, block comments, and the end of parsing.
_POWERSHELL_SYNTAX = r"[$`(){}@\u2013-\u201e]|<#|--%"


def call_effects(
    policy: Policy, tool: str, tool_input: Mapping[str, Any], cwd: str, root: str
) -> list[Effect]:
    """Each effect of the call, once."""
    if tool in tools.SHELL_TOOLS:
        key = "command"
    elif tool in tools.EDITING_TOOLS:
        key = tools.EDITING_TOOLS[tool]
    elif tool in tools.READING_TOOLS:
        key = tools.READING_TOOLS[tool]
    else:
        return _other_effects(policy, tool, tool_input, cwd)

    text = tool_input.get(key)
    if not isinstance(text, str) or not _is_text(text):
        return [Effect(Kind.UNREADABLE, f"its `{key}` is missing or is not text")]
    if tool in tools.SHELL_TOOLS:
        return list(dict.fromkeys(_shell_effects(policy, tool, text, cwd, root)))
    kind = Kind.WRITE if tool in tools.EDITING_TOOLS else Kind.READ
    return [Effect(kind, joined(cwd, os.path.expanduser(text)))]


def _is_text(text: str) -> bool:
    if text.isascii():  # This saves compiling the pattern.
        return "\0" not in text
    return not re.search(_NOT_TEXT, text)


def _shell_effects(policy: Policy, tool: str, text: str, cwd: str, root: str) -> list[Effect]:
    # Most tool calls are not shell commands, and need not wait for the parser.
    from agentteam.runtime.guard.scripts.following import Shell

    shell = Shell(policy, root)
    if tool == "PowerShell":
        # Plain commands and pipes read the same in both languages.
        text = text.replace("\\", "/").replace("\r\n", "\n")
        text = re.sub(_TO_POWERSHELL_NULL, r"\1/dev/null", text)
    effects = shell.effects(text, cwd)
    for words in shell.project.calls:
        effects.append(Effect(Kind.CALL, " ".join(words), words))
    if tool == "PowerShell" and re.search(_POWERSHELL_SYNTAX, text):
        cause = "it has PowerShell syntax beyond plain commands and pipes"
        effects.append(Effect(Kind.UNCLEAR, cause))
    return effects


def _other_effects(
    policy: Policy, tool: str, tool_input: Mapping[str, Any], cwd: str
) -> list[Effect]:
    if tool == "Grep":
        return _grep_effects(tool_input, cwd)
    if tool == "Skill":
        return [Effect(Kind.START_AGENT, str(tool_input.get("skill", "")), (tool,))]
    if tool in tools.STARTING_TOOLS:
        return [Effect(Kind.START_AGENT, "", (tool,))]
    if tool.startswith(tools.MCP_PREFIX):
        return _mcp_effects(policy, tool)
    return []


def _grep_effects(tool_input: Mapping[str, Any], cwd: str) -> list[Effect]:
    path = str(tool_input.get("path") or "")
    glob = str(tool_input.get("glob") or "")
    effects = []
    for name in (path, typical_name(glob)):
        if name and not name.startswith("!"):
            effects.append(Effect(Kind.READ, joined(cwd, re.sub(_NOT_TEXT, "", name))))
    return effects


def _mcp_effects(policy: Policy, tool: str) -> list[Effect]:
    """The effects of an MCP tool, as far as the verbs in its name tell."""
    from agentteam.commands import effects as does
    from agentteam.commands.catalogue import suggested_by

    verbs = policy.catalogue().mcp_verbs
    words = [word.lower() for word in re.findall(r"[A-Z]?[a-z]+", tool.rpartition("__")[2])]
    suggested = []
    for word in words:
        suggested += suggested_by(word, verbs)
    # In `create_view`, it is the first word that is the verb.
    if does.LOOK in suggested and does.REWRITE not in suggested_by(words[0], verbs):
        return []
    kind = Kind.OUTWARD if does.DEPLOY in suggested else Kind.RUN
    return [Effect(kind, tool, (tool,))]
