"""The effects of a call to one of Claude Code's tools."""

import os
import re
from collections.abc import Mapping
from typing import Any

from agentteam.runtime.guard.effects import (
    OUTWARD,
    READ,
    RUN,
    SPAWN,
    UNCLEAR,
    UNREADABLE,
    WRITE,
    Effect,
)
from agentteam.runtime.guard.places import joined
from agentteam.runtime.guard.viewers import names_like
from agentteam.runtime.policy import Policy

# The key of each tool's input that holds its path.
_EDITING = {
    "Edit": "file_path",
    "MultiEdit": "file_path",
    "Write": "file_path",
    "NotebookEdit": "notebook_path",
}
_READING = {"Read": "file_path", "NotebookRead": "notebook_path"}
_SHELLS = ("Bash", "Monitor", "PowerShell")
_STARTING = ("Agent", "Task", "Workflow", "Skill", "CronCreate", "RemoteTrigger")
_LOOKING_VERBS = {
    "get",
    "list",
    "read",
    "search",
    "find",
    "query",
    "fetch",
    "view",
    "describe",
    "resolve",
    "show",
}
_OUTWARD_VERBS = {
    "push",
    "merge",
    "publish",
    "deploy",
    "release",
    "send",
    "post",
    "comment",
    "commit",
}
_CHANGING_VERBS = {
    "create",
    "update",
    "write",
    "edit",
    "delete",
    "remove",
    "set",
    "add",
    "replace",
    "execute",
    "run",
}


def tool_effects(
    policy: Policy, tool: str, tool_input: Mapping[str, Any], cwd: str, root: str
) -> list[Effect]:
    key = _EDITING.get(tool) or _READING.get(tool) or ("command" if tool in _SHELLS else None)
    if key is None:
        return _other_effects(tool, tool_input, cwd)
    text = tool_input.get(key)
    if not isinstance(text, str) or re.search("[\0\ud800-\udfff]", text):
        return [Effect(UNREADABLE, f"its `{key}` is missing or is not text")]
    if tool in _SHELLS:
        return _shell_effects(policy, tool, text, cwd, root)
    path = joined(cwd, os.path.expanduser(text))
    return [Effect(WRITE if tool in _EDITING else READ, path)]


def _shell_effects(policy: Policy, tool: str, text: str, cwd: str, root: str) -> list[Effect]:
    # Most tool calls are not shell commands, and need not wait for the parser.
    from agentteam.runtime.guard.declared import Declared
    from agentteam.runtime.guard.script import Shell

    effects = []
    if tool == "PowerShell":
        # Plain commands and pipes read the same in both languages.
        text = re.sub(
            r"(?i)(>\s*)\$null\b", r"\1/dev/null", text.replace("\\", "/").replace("\r\n", "\n")
        )
        if re.search(r"[$`(){}@\u2013-\u201e]|<#|--%", text):
            effects.append(
                Effect(UNCLEAR, "it has PowerShell syntax beyond plain commands and pipes")
            )
    return Shell(root, Declared(policy.commands, root)).effects(text, cwd) + effects


def _other_effects(tool: str, tool_input: Mapping[str, Any], cwd: str) -> list[Effect]:
    if tool == "Grep":
        path, glob = (
            re.sub("[\0\ud800-\udfff]", "", str(tool_input.get(key) or ""))
            for key in ("path", "glob")
        )
        return [
            Effect(READ, joined(cwd, each))
            for each in (path, *names_like(glob))
            if each and each[0] != "!"
        ]
    if tool in _STARTING:
        return [Effect(SPAWN, str(tool_input.get("skill", "")) if tool == "Skill" else "", (tool,))]
    if not tool.startswith("mcp__"):
        return []
    # All that we know of another server's tool is its name.
    verbs = [word.lower() for word in re.findall(r"[A-Z]?[a-z]+", tool.rpartition("__")[2])]
    if _LOOKING_VERBS.intersection(verbs) and not _CHANGING_VERBS.intersection(verbs[:1]):
        return []
    return [Effect(OUTWARD if _OUTWARD_VERBS.intersection(verbs) else RUN, tool, (tool,))]
