"""What is there already: our files, wherever people have moved them, and their own agents."""

import os
import posixpath
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from agentteam import layout
from agentteam.claude_code import frontmatter
from agentteam.errors import AgentteamError
from agentteam.repo.parsers import parse_toml
from agentteam.repo.reading import read_inside
from agentteam.sync.bases import read_bases, role_at
from agentteam.sync.disk import files_under
from agentteam.team.model import OwnAgent
from agentteam.team.own_agents import read_own_agent


@dataclass(frozen=True)
class Survey:
    has_team: bool
    own_agents: Mapping[str, OwnAgent]
    """Claude Code agents that load and are not ours, by name."""
    written_roles: frozenset[str]
    deleted_roles: frozenset[str]
    """We wrote them, and the user deleted them."""
    adopted_agents: frozenset[str] = frozenset()
    """The user wrote them, and they are among `written_roles` since we took them over."""


def has_team(root: Path) -> bool:
    """Return whether agentteam has written a team here.

    A config alone is none: it may hold choices for `init`, or silence findings of `check`.
    """
    return bool(files_under(root, layout.BASES)) or os.path.lexists(root / layout.POLICY)


def survey(root: Path) -> Survey:
    root = root.resolve()
    finder = Finder(root)
    # For each role that we wrote: the folders that it went into, and whether it is still there.
    written: dict[str, dict[str, bool]] = {}
    for home, base in read_bases(root).items():
        if role := role_at(home):
            is_there = finder.find(home) is not None
            if is_there or not base.pending:
                written.setdefault(role, {})[posixpath.dirname(home)] = is_there

    deleted = set()
    for role, is_in_folder in written.items():
        # The roster and the hooks are Claude Code's, so where it has the role, its file decides.
        is_in_any = any(is_in_folder.values())
        if not is_in_folder.get(layout.AGENTS, is_in_any):
            deleted.add(role)

    own_agents: dict[str, OwnAgent] = {}
    adopted = set()
    for path, name in finder.names_in(layout.AGENTS).items():
        if not name or name in own_agents:
            continue
        if layout.AGENTS not in written.get(name, {}):
            if agent := read_own_agent(path, read_inside(root, path)):
                own_agents[name] = agent
        elif os.path.lexists(root / layout.original_of(f"{layout.AGENTS}/{name}.md")):
            adopted.add(name)
    return Survey(
        has_team(root), own_agents, frozenset(written), frozenset(deleted), frozenset(adopted)
    )


class Finder:
    """Finds an agent by its `name`, as the clients do."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._names: dict[str, dict[str, str | None]] = {}

    def find(self, home: str) -> str | None:
        """Return where the file that was generated for `home` is now, or None if it is gone."""
        if role := role_at(home):
            names = self.names_in(posixpath.dirname(home))
            if names.get(home) == role:
                return home
            for path, name in names.items():
                if name == role:
                    return path
            if names.get(home) is not None:
                return None  # Another agent has taken its place.
        # A skill has no name to go by, and neither has an agent whose frontmatter is broken.
        if os.path.lexists(self.root / home):
            return home
        return None

    def is_in_the_way(self, path: str, role: str) -> bool:
        """Return whether a role's path holds another agent, or one that Claude Code cannot load."""
        name = self.names_in(posixpath.dirname(path)).get(path)
        if name is None:
            return path.startswith(f"{layout.AGENTS}/")
        return name != role

    def names_in(self, folder: str) -> Mapping[str, str | None]:
        """Return the name that each agent file in a folder gives itself, by path."""
        if folder not in self._names:
            names = {}
            for path in files_under(self.root, folder):
                if path.endswith((".md", ".toml")):
                    names[path] = self._name(path)
            self._names[folder] = names
        return self._names[folder]

    def _name(self, path: str) -> str | None:
        is_toml = path.endswith(".toml")
        try:
            text = read_inside(self.root, path)
            if path.startswith(f"{layout.AGENTS}/"):
                # For Claude Code, only an agent that it would load has a name.
                return None if is_toml else frontmatter.agent_name(text)
            fields = parse_toml(text, path) if is_toml else frontmatter.as_written(text)
        except AgentteamError:
            return None
        if fields and isinstance(name := fields.get("name"), str):
            return name
        return None
