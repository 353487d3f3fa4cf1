"""`.agentteam/policy.json` as the hook reads it. team/policy.py writes it."""

import json
import os
from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar

from agentteam.errors import AgentteamError

FORMAT = 1

_T = TypeVar("_T")


class Grant(NamedTuple):
    """What one role may do. `commands`, `paths` and `commit` are the config's widening."""

    name: str
    access: str
    tools: tuple[str, ...] = ()
    folders: tuple[str, ...] = ()
    commands: tuple[str, ...] = ()
    paths: tuple[str, ...] = ()
    commit: bool = False

    @property
    def read_only(self) -> bool:
        return self.access not in ("tests", "docs", "code", "release")


class RepoCommand(NamedTuple):
    kind: str
    """`check`, `docs`, `build`, `init`, `release`, or `rewrite` for a check that changes files."""
    dir: str
    run: str
    """Shell text, with `*` for a placeholder."""


class Policy(NamedTuple):
    roles: Mapping[str, Grant]
    commands: tuple[RepoCommand, ...] = ()
    paths: Mapping[str, tuple[str, ...]] = {}
    """The repository's own `tests`, `docs`, `release` and `migrations` paths, beyond the usual names."""
    related_repos: tuple[str, ...] = ()
    own_agents: tuple[str, ...] = ()
    workflows: Mapping[str, Any] = {}
    plugin: str = ""
    """The name of the Claude Code plugin that carries this policy, if one does."""


def load_policy(folder: str, name: str) -> Policy:
    """`folder` is a repository or an exported plugin. A link out of it could lead to a device that never ends."""
    path = os.path.join(folder, name)
    if not os.path.realpath(path).startswith(os.path.join(os.path.realpath(folder), "")):
        raise AgentteamError(
            "leads outside its folder", path=path, hint="Replace the link with a real file."
        )
    try:
        with open(path, "rb") as file:
            return parse_policy(file.read(), path)
    except OSError as error:
        raise _unusable(f"cannot be read ({error.strerror})", path) from error


def parse_policy(text: str | bytes, path: str = "policy.json") -> Policy:
    try:
        data = _shaped(json.loads(text), dict)
        if _shaped(data["format"], int) > FORMAT:
            raise AgentteamError(
                "was written by a newer agentteam", path=path, hint="Upgrade agentteam."
            )
        return Policy(
            roles={
                name: _grant(name, _shaped(entry, dict))
                for name, entry in _shaped(data["roles"], dict).items()
            },
            commands=tuple(
                RepoCommand(*_strings(entry)) for entry in _shaped(data.get("commands", []), list)
            ),
            paths={
                kind: _strings(paths)
                for kind, paths in _shaped(data.get("paths", {}), dict).items()
            },
            related_repos=_strings(data.get("related_repos", [])),
            own_agents=_strings(data.get("own_agents", [])),
            workflows=_shaped(data.get("workflows", {}), dict),
            plugin=_shaped(data.get("plugin", ""), str),
        )
    except json.JSONDecodeError as error:
        raise _unusable(f"is not valid JSON ({error.msg})", path, error.lineno) from error
    except KeyError as error:
        raise _unusable(f"lacks the key {error}", path) from error
    except (ValueError, TypeError, RecursionError) as error:
        raise _unusable(f"is damaged ({error})", path) from error


def _unusable(cause: str, path: str, line: int | None = None) -> AgentteamError:
    return AgentteamError(
        cause, path=path, line=line, hint="Run `agentteam update` to write it again."
    )


def _grant(name: str, entry: dict[str, Any]) -> Grant:
    return Grant(
        name=name,
        access=_shaped(entry["access"], str),
        tools=_strings(entry.get("tools", [])),
        folders=_strings(entry.get("folders", [])),
        commands=_strings(entry.get("commands", [])),
        paths=_strings(entry.get("paths", [])),
        commit=_shaped(entry.get("commit", False), bool),
    )


def _strings(value: object) -> tuple[str, ...]:
    return tuple(_shaped(item, str) for item in _shaped(value, list))


def _shaped(value: object, shape: type[_T]) -> _T:
    if not isinstance(value, shape):
        raise TypeError(f"expected {shape.__name__}, found {type(value).__name__}")
    return value
