"""The stored bases: what was last generated for each file that people may edit."""

import re
from dataclasses import dataclass
from pathlib import Path

from agentteam import layout
from agentteam.repo.reading import read_inside
from agentteam.sync.disk import files_under

PENDING_SUFFIX = ".pending"

# Bases come with the repository, so one must not be able to name any file at all for removal.
_AGENT = re.compile(r"\.[\w-]+/agents/(?P<role>[^/]+?)(\.agent\.md|\.md|\.toml)")
_SKILL_OR_MANIFEST = re.compile(rf"\.[\w-]+/skills/.+|{re.escape(layout.MANIFEST)}")


@dataclass(frozen=True)
class Base:
    text: str
    pending: bool = False
    """A run was stopped while it added or removed the file, so the user did not delete it."""


def read_bases(root: Path) -> dict[str, Base]:
    """Return the stored bases, by the path that each was generated for."""
    bases: dict[str, Base] = {}
    for stored in files_under(root, layout.BASES):
        name = stored.removesuffix(PENDING_SUFFIX)
        path = name.removeprefix(f"{layout.BASES}/").removesuffix(".base")
        is_team_file = _AGENT.fullmatch(path) or _SKILL_OR_MANIFEST.fullmatch(path)
        if is_team_file and name == layout.base_of(path):
            is_pending = stored.endswith(PENDING_SUFFIX)
            bases.setdefault(path, Base(read_inside(root, stored), is_pending))
    return bases


def role_at(path: str) -> str:
    """Return the role that an agent file was generated for. For any other file, it is empty."""
    agent = _AGENT.fullmatch(path)
    return agent["role"] if agent else ""
