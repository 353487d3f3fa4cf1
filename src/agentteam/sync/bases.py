"""The stored bases: what was last generated for each file that people may edit."""

import re
from dataclasses import dataclass
from pathlib import Path

from agentteam import layout
from agentteam.clients.render import known_clients
from agentteam.repo.reading import read_inside
from agentteam.sync.disk import files_under, plain, read

PENDING_SUFFIX = ".pending"
DELETED_SUFFIX = ".deleted"
# A line of such a file, as `part_name` makes it. Conflict markers that git left are passed over.
_DELETED_PART = re.compile(r'^\w+ ".*"$', re.MULTILINE)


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
        # Bases come with the repository, so one must not be able to name any file for removal.
        if name == layout.base_of(path) and _is_team_path(path):
            is_pending = stored.endswith(PENDING_SUFFIX)
            bases.setdefault(path, Base(read_inside(root, stored), is_pending))
    return bases


def read_deleted(root: Path, home: str) -> tuple[str, ...]:
    """Return the parts of a file that the user deleted, and that its base no longer has."""
    text = read(root, layout.base_of(home) + DELETED_SUFFIX) or ""
    return tuple(_DELETED_PART.findall(plain(text)))


def _is_team_path(path: str) -> bool:
    """Return whether the manifest, or some client's agent, skill or plugin, could be at `path`."""
    if path == layout.MANIFEST or role_at(path):
        return True
    for client in known_clients().values():
        if path in client.hook_plugins:
            return True
        for folder in client.skill_folders:
            if path.startswith(f"{folder}/"):
                return True
    return False


def role_at(path: str) -> str:
    """Return the role that an agent file was generated for. For any other file, it is empty."""
    file_name = path.rpartition("/")[2]
    for client in known_clients().values():
        role = file_name.removesuffix(client.agent_infix + client.agent_suffix)
        if client.agent_path(role) == path:
            return role
    return ""
