"""Whether Claude Code can run the team here. `run` asks first, and `doctor` reports the same."""

from collections.abc import Sequence
from pathlib import Path

from agentteam import layout
from agentteam.checks.finding import Finding
from agentteam.checks.machine.settings import disabled_hooks
from agentteam.claude_code.settings import Scope, variable
from agentteam.claude_code.version import OLDEST_VERSION, TESTED_VERSION, dotted, installed_version
from agentteam.errors import AgentteamError
from agentteam.repo.git import find_program
from agentteam.runtime.policy import Policy, load_policy
from agentteam.runtime.runs.plan import TEAMS_VARIABLE, teams_are_on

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


def old_client(program: str) -> Finding | None:
    """A finding if the client is older than the tested one. It raises if it cannot work at all."""
    version = installed_version(program)
    client = f"Claude Code {dotted(version)}"
    if version < OLDEST_VERSION:
        raise AgentteamError(
            f"{client} is too old for the team's hooks, which need {dotted(OLDEST_VERSION)}",
            hint=_UPDATE,
        )
    if version >= TESTED_VERSION:
        return None
    message = f"{client} is older than {dotted(TESTED_VERSION)}, with which the hooks were tested"
    return Finding("client-old", "", None, message, _UPDATE)


def teammates_off(scopes: Sequence[Scope], *, wanted: bool = False) -> Finding | None:
    """A finding if teammates are wanted, and agent teams are off.

    They are wanted if the caller says so, or if a setting chooses how to show them.
    """
    is_wanted = wanted or any("teammateMode" in scope.values for scope in scopes)
    if not is_wanted or teams_are_on(variable(scopes, TEAMS_VARIABLE)):
        return None
    message = "agent teams are off, so the roles will be subagents"
    return Finding("teammates-off", "", None, message, f"For teammates, set {TEAMS_VARIABLE}=1.")


def require_hooks_enabled(scopes: Sequence[Scope]) -> None:
    for finding in disabled_hooks(scopes):
        raise AgentteamError(
            finding.message, path=finding.path, line=finding.line, hint=finding.fix
        )


def version_warning(program: str) -> str:
    """`old_client` in words, or "" if all is well."""
    return _in_words(old_client(program))


def teams_warning(scopes: Sequence[Scope], *, wanted: bool = False) -> str:
    """`teammates_off` in words, or "" if all is well."""
    return _in_words(teammates_off(scopes, wanted=wanted))


def _in_words(finding: Finding | None) -> str:
    if finding is None:
        return ""
    return f"{finding.message}. {finding.fix}"
