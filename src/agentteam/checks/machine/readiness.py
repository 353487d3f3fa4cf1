"""Whether Claude Code can run the team here. `run` asks before it starts, and `doctor` reports the same."""

import os
import re
import subprocess
from collections.abc import Sequence
from pathlib import Path

from agentteam import layout
from agentteam.checks.machine.settings import Scope, hook_blockers
from agentteam.errors import AgentteamError
from agentteam.repo.git import find_program
from agentteam.repo.parsers import as_map
from agentteam.runtime.policy import Policy, load_policy
from agentteam.runtime.runs.plan import TEAMS_VARIABLE, teams_are_on

TESTED_VERSION = (2, 1, 358)
OLDEST_VERSION = (2, 1, 0)
VERSION_TIMEOUT_SECONDS = 60
_UPDATE = "Run `claude update`."


def team_policy(root: Path) -> Policy:
    if (root / layout.POLICY).exists():
        return load_policy(str(root), layout.POLICY)
    if (root / layout.BASES).exists():
        raise AgentteamError(
            "the team is not set up for Claude Code", hint="Run `agentteam update --client claude`."
        )
    raise AgentteamError(f"there is no team in {root}", hint="Run `agentteam init` first.")


def client_program() -> str:
    if (program := find_program("claude")) is None:
        hint = "Install it with `npm install -g @anthropic-ai/claude-code`."
        raise AgentteamError("Claude Code (`claude`) is not on PATH", hint=hint)
    return program


def version_warning(program: str) -> str:
    """Raises for a client that cannot work. Empty for one that is known to."""
    try:
        done = subprocess.run(
            [program, "--version"],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=VERSION_TIMEOUT_SECONDS,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise AgentteamError(
            f"`claude --version` failed: {error}", hint="Install Claude Code again."
        ) from None
    found = re.search(rb"(\d+)\.(\d+)\.(\d+)", done.stdout)
    if done.returncode or not found:
        raise AgentteamError(
            "`claude --version` gave no version", hint="Run it yourself to see what is wrong."
        )
    version, tested = tuple(map(int, found.groups())), ".".join(map(str, TESTED_VERSION))
    if version < OLDEST_VERSION:
        raise AgentteamError(
            f"Claude Code {found[0].decode()} is too old for the team's hooks", hint=_UPDATE
        )
    if version < TESTED_VERSION:
        return f"Claude Code {found[0].decode()} is older than {tested}, with which the hooks were tested. {_UPDATE}"
    return ""


def require_hooks_enabled(scopes: Sequence[Scope]) -> None:
    if blocker := next(hook_blockers(scopes), None):
        raise AgentteamError(
            blocker.message, path=blocker.path, line=blocker.line, hint=blocker.fix
        )


def teams_warning(scopes: Sequence[Scope], *, wanted: bool = False) -> str:
    """Teammates are wanted if the caller says so, or if a setting chooses how to show them."""
    sources = [*(as_map(scope.values.get("env")) for scope in scopes), dict(os.environ)]
    value = next((source[TEAMS_VARIABLE] for source in sources if TEAMS_VARIABLE in source), None)
    if teams_are_on(value) or not (
        wanted or any("teammateMode" in scope.values for scope in scopes)
    ):
        return ""
    return f"agent teams are off, so the roles will be subagents. For teammates, set {TEAMS_VARIABLE}=1."
