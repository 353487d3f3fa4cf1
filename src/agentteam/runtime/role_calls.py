"""A tool call as the guard takes it, in whichever worktree it is made. No run is needed here."""

import os
from collections.abc import Mapping
from typing import Any, NamedTuple

from agentteam.runtime import guard
from agentteam.runtime.guard import Refusal
from agentteam.runtime.guard.effects import Effect
from agentteam.runtime.guard.places import MAX_PATH
from agentteam.runtime.guard.tool_calls import call_effects
from agentteam.runtime.policy import Policy
from agentteam.runtime.runs.worktrees import worktree_around


class ToolCall(NamedTuple):
    """A call as the guard's functions take it. `top` is the worktree that counts as the project."""

    policy: Policy
    tool: str
    arguments: Mapping[str, Any]
    cwd: str
    top: str

    @property
    def effects(self) -> list[Effect]:
        return call_effects(*self)

    @property
    def command(self) -> str:
        """The shell text, or "" for another tool."""
        command = self.arguments.get("command")
        return command if isinstance(command, str) else ""


def tool_call(
    policy: Policy, root: str, tool: str, arguments: Mapping[str, Any], cwd: str
) -> ToolCall:
    """The call, with the worktree that it works in as the project."""
    file = arguments.get("file_path")
    top = ""
    # The worktree of the file that the call names counts before that of the caller.
    if isinstance(file, str) and "\0" not in file and len(file) < MAX_PATH:
        top = worktree_around(os.path.join(cwd, file), root)
    top = top or worktree_around(cwd, root) or root
    if top != root:
        # A path that leaves the project starts at the root, wherever the worktree lies.
        related_repos = []
        for path in policy.related_repos:
            if path.startswith("../"):
                path = os.path.relpath(os.path.join(root, path), top)
            related_repos.append(path)
        policy = policy._replace(related_repos=tuple(related_repos))
    return ToolCall(policy, tool, arguments, cwd, top)


def role_refusal(call: ToolCall, role: str, *, user_agreed: bool = False) -> Refusal | None:
    """Why the role's access does not allow the call, in a run or outside one."""
    return guard.refusal(
        call.policy, role, call.tool, call.arguments, call.cwd, call.top, user_agreed=user_agreed
    )
