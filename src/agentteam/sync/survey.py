"""What is there already: our files, wherever people have moved them, and agents that are not ours."""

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


@dataclass(frozen=True)
class Survey:
    has_team: bool
    own_agents: Mapping[str, str]
    """Claude Code agents that load and are not ours: the path of each, by name."""
    written_roles: frozenset[str]
    deleted_roles: frozenset[str]
    """We wrote them, and the user deleted them."""


def has_team(root: Path) -> bool:
    """A config alone is none: it may hold choices for `init`, or silence findings in hand-written agents."""
    return bool(files_under(root, layout.BASES)) or os.path.lexists(root / layout.POLICY)


def survey(root: Path) -> Survey:
    root = root.resolve()
    finder, bases = Finder(root), read_bases(root)
    present: dict[str, dict[str, bool]] = {}
    for home, base in bases.items():
        if role := role_at(home):
            found = finder.find(home) is not None
            if found or not base.pending:
                present.setdefault(role, {})[posixpath.dirname(home)] = found
    # The roster and the hooks are Claude Code's, so where it has the role, its file decides.
    deleted = (
        role for role, found in present.items() if not found.get(layout.AGENTS, any(found.values()))
    )
    own: dict[str, str] = {}
    for path, name in finder.names_in(layout.AGENTS).items():
        if name and layout.AGENTS not in present.get(name, {}):
            own.setdefault(name, path)
    return Survey(has_team(root), own, frozenset(present), frozenset(deleted))


class Finder:
    """Finds an agent by its `name`, as the clients do."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._names: dict[str, dict[str, str | None]] = {}

    def find(self, home: str) -> str | None:
        """Where the file that was generated for `home` is now."""
        role = role_at(home)
        names = self.names_in(posixpath.dirname(home)) if role else {}
        if role and names.get(home) == role:
            return home
        moved = next((path for path, name in names.items() if name == role), None)
        is_another_agent = names.get(home) is not None
        return moved or (
            home if os.path.lexists(self.root / home) and not is_another_agent else None
        )

    def is_in_the_way(self, path: str, role: str) -> bool:
        """Whether a file at a role's path is another agent, or one that Claude Code cannot load."""
        names = self.names_in(posixpath.dirname(path))
        return names.get(path) != role and (
            names.get(path) is not None or path.startswith(f"{layout.AGENTS}/")
        )

    def names_in(self, folder: str) -> Mapping[str, str | None]:
        """The name that each agent file in a folder gives itself, by path."""
        if folder not in self._names:
            paths = [
                path for path in files_under(self.root, folder) if path.endswith((".md", ".toml"))
            ]
            self._names[folder] = {path: self._name(path) for path in paths}
        return self._names[folder]

    def _name(self, path: str) -> str | None:
        try:
            text = read_inside(self.root, path)
            if path.startswith(f"{layout.AGENTS}/"):
                return frontmatter.agent_name(text) if path.endswith(".md") else None
            fields = (
                parse_toml(text, path) if path.endswith(".toml") else frontmatter.as_written(text)
            )
        except AgentteamError:
            return None
        name = fields.get("name") if fields else None
        return name if isinstance(name, str) else None
