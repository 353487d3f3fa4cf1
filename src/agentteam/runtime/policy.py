"""`.agentteam/policy.json` as the hook reads it. team/policy.py writes it."""

import json
import os
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from agentteam.errors import AgentteamError

if TYPE_CHECKING:
    from agentteam.commands.catalogue import Catalogue

FORMAT = 1
# How the guard treats a program that it does not know.
STRICT = "strict"
WATCH = "watch"

# A policy from version 0.1.0 lists neither of these. It stands for the clients of that version, so
# a new client needs no line here.
_FIRST_TEAM_PATHS = (
    ".agents/skills/agent-team*",
    ".agents/skills/fact-check",
    ".claude/agents",
    ".claude/skills/agent-team*",
    ".claude/skills/fact-check",
    ".codex/agents",
    ".cursor/agents",
    ".gemini/agents",
    ".github/agents",
    ".opencode/agents",
)
_FIRST_CLIENT_PROGRAMS = (
    "claude",
    "claude-code",
    "codex",
    "copilot",
    "cursor-agent",
    "gemini",
    "opencode",
)

_T = TypeVar("_T")


class Grant(NamedTuple):
    """What one role may do. The fields from `commands` on are what the config adds and denies."""

    name: str
    access: str
    tools: tuple[str, ...] = ()
    folders: tuple[str, ...] = ()
    commands: tuple[str, ...] = ()
    paths: tuple[str, ...] = ()
    commit: bool = False
    skills: tuple[str, ...] = ()
    mcp_tools: tuple[str, ...] = ()
    denied_commands: tuple[str, ...] = ()
    denied_paths: tuple[str, ...] = ()

    @property
    def read_only(self) -> bool:
        return self.access not in ("tests", "docs", "code", "release")


class RepoCommand(NamedTuple):
    kind: str
    """`check`, `docs`, `build`, `init`, `release`, or `rewrite` for a check that changes files."""
    dir: str
    run: str
    """Shell text, with `*` for a placeholder."""


class GeneratedFiles(NamedTuple):
    pattern: str
    """A path, a folder that ends in `/`, or a pattern with `*`."""
    command: str
    """What writes them, as it is typed at the root. Empty if the repository does not say."""


class RewritingConfig(NamedTuple):
    """A linter's config that makes it fix what it finds, unasked."""

    program: str
    dir: str
    unless_arguments: tuple[str, ...]


class Policy(NamedTuple):
    roles: Mapping[str, Grant]
    commands: tuple[RepoCommand, ...] = ()
    paths: Mapping[str, tuple[str, ...]] = {}
    """The repository's `tests`, `docs`, `release` and `migrations` paths, beside the usual ones."""
    related_repos: tuple[str, ...] = ()
    own_agents: tuple[str, ...] = ()
    workflows: Mapping[str, Any] = {}
    plugin: str = ""
    """The name of the Claude Code plugin that carries this policy, if one does."""
    own_tools: Mapping[str, Any] = {}
    """The data of `.agentteam/tools.yaml`, so that the hook reads no YAML."""
    workspace_patterns: tuple[str, ...] = ()
    """Patterns for the folders that `pnpm --filter` and its like can pick. `!` excludes."""
    guard: str = STRICT
    briefings: Mapping[str, str] = {}
    """What each agent of the user's that fills a role is told as it starts."""
    team_paths: tuple[str, ...] = _FIRST_TEAM_PATHS
    """Where the clients keep agents and our skills, and where links there lead."""
    client_programs: tuple[str, ...] = _FIRST_CLIENT_PROGRAMS
    generated: tuple[GeneratedFiles, ...] = ()
    rewriting_configs: tuple[RewritingConfig, ...] = ()

    def catalogue(self) -> "Catalogue":
        """The catalogue with the repository's own tools. Many calls never need it."""
        from agentteam.commands.catalogue import with_own_tools

        return with_own_tools(self.own_tools)


def load_policy(folder: str, name: str) -> Policy:
    """The policy of a repository or an exported plugin."""
    path = os.path.join(folder, name)
    # A link out of the folder could lead to a device that never ends.
    if not os.path.realpath(path).startswith(os.path.join(os.path.realpath(folder), "")):
        hint = "Replace the link with a real file."
        raise AgentteamError("leads outside its folder", path=path, hint=hint)
    try:
        with open(path, "rb") as file:
            return parse_policy(file.read(), path)
    except OSError as error:
        raise _unusable(f"cannot be read ({error.strerror})", path) from error


def parse_policy(text: str | bytes, path: str = "policy.json") -> Policy:
    try:
        data = _typed(json.loads(text), dict)
        if _typed(data["format"], int) > FORMAT:
            cause = "was written by a newer agentteam"
            raise AgentteamError(cause, path=path, hint="Upgrade agentteam.")
        return _policy(data)
    except json.JSONDecodeError as error:
        raise _unusable(f"is not valid JSON ({error.msg})", path, error.lineno) from error
    except KeyError as error:
        raise _unusable(f"lacks the key {error}", path) from error
    except (ValueError, TypeError, RecursionError) as error:
        raise _unusable(f"is damaged ({error})", path) from error


def _unusable(cause: str, path: str, line: int | None = None) -> AgentteamError:
    hint = "Run `agentteam update` to write it again."
    return AgentteamError(cause, path=path, line=line, hint=hint)


def _policy(data: dict[str, Any]) -> Policy:
    roles = _typed(data["roles"], dict)
    commands = _typed(data.get("commands", []), list)
    paths = _typed(data.get("paths", {}), dict)
    generated = _typed(data.get("generated", []), list)
    briefings = _typed(data.get("briefings", {}), dict)
    rewriting_configs = _typed(data.get("rewriting_configs", []), list)
    return Policy(
        roles={name: _grant(name, _typed(entry, dict)) for name, entry in roles.items()},
        commands=tuple(RepoCommand(*_strings(entry)) for entry in commands),
        paths={kind: _strings(listed) for kind, listed in paths.items()},
        related_repos=_strings(data.get("related_repos", [])),
        own_agents=_strings(data.get("own_agents", [])),
        workflows=_typed(data.get("workflows", {}), dict),
        plugin=_typed(data.get("plugin", ""), str),
        own_tools=_own_tools(data.get("own_tools", {})),
        generated=tuple(GeneratedFiles(*_strings(entry)) for entry in generated),
        rewriting_configs=tuple(map(_rewriting_config, rewriting_configs)),
        workspace_patterns=_strings(data.get("workspace_patterns", [])),
        briefings={agent: _typed(text, str) for agent, text in briefings.items()},
        guard=_typed(data.get("guard", STRICT), str),
        team_paths=_strings(data.get("team_paths", [])) or _FIRST_TEAM_PATHS,
        client_programs=_strings(data.get("client_programs", [])) or _FIRST_CLIENT_PROGRAMS,
    )


def _grant(name: str, entry: dict[str, Any]) -> Grant:
    return Grant(
        name=name,
        access=_typed(entry["access"], str),
        tools=_strings(entry.get("tools", [])),
        folders=_strings(entry.get("folders", [])),
        commands=_strings(entry.get("commands", [])),
        paths=_strings(entry.get("paths", [])),
        commit=_typed(entry.get("commit", False), bool),
        skills=_strings(entry.get("skills", [])),
        mcp_tools=_strings(entry.get("mcp_tools", [])),
        denied_commands=_strings(entry.get("denied_commands", [])),
        denied_paths=_strings(entry.get("denied_paths", [])),
    )


def _rewriting_config(entry: object) -> RewritingConfig:
    program, folder, *unless_arguments = _strings(entry)
    return RewritingConfig(program, folder, tuple(unless_arguments))


def _own_tools(value: object) -> dict[str, Any]:
    """The data, once we know that the catalogue can make its records of it."""
    data = _typed(value, dict)
    if data:
        from agentteam.commands.model import CatalogueFile, record

        try:
            record(CatalogueFile, data)
        except AttributeError as error:
            raise TypeError("an entry of own_tools is no object") from error
    return data


def _strings(value: object) -> tuple[str, ...]:
    return tuple(_typed(item, str) for item in _typed(value, list))


def _typed(value: object, expected: type[_T]) -> _T:
    if not isinstance(value, expected):
        raise TypeError(f"expected {expected.__name__}, found {type(value).__name__}")
    return value
