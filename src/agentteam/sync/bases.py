"""The stored bases: what was last generated for each file that people may edit."""

import re
from dataclasses import dataclass
from pathlib import Path

from agentteam import layout
from agentteam.repo.reading import read_inside
from agentteam.sync.disk import files_under

PENDING = ".pending"

# Bases come with the repository, so one must not be able to name any file at all for removal.
_AGENT = re.compile(r"(\.[\w-]+/agents)/([^/]+?)(\.agent\.md|\.md|\.toml)")
_OTHER = re.compile(rf"\.[\w-]+/skills/.+|{re.escape(layout.MANIFEST)}")


@dataclass(frozen=True)
class Base:
    text: str
    pending: bool = False
    """A run stopped while it added or removed the file. If the file is missing, the user did not delete it."""


def read_bases(root: Path) -> dict[str, Base]:
    """By the path that each was generated for."""
    bases: dict[str, Base] = {}
    for stored in files_under(root, layout.BASES):
        name = stored.removesuffix(PENDING)
        home = name.removeprefix(f"{layout.BASES}/").removesuffix(".base")
        if name == layout.base_of(home) and (_AGENT.fullmatch(home) or _OTHER.fullmatch(home)):
            bases.setdefault(home, Base(read_inside(root, stored), pending=name != stored))
    return bases


def role_at(home: str) -> str:
    """The role that an agent file was generated for. Empty for any other file."""
    agent = _AGENT.fullmatch(home)
    return agent[2] if agent else ""
