"""A folder of Markdown agents: which of its files count, and the roles in them."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from agentteam import layout
from agentteam.errors import AgentteamError
from agentteam.repo.reading import read_text
from agentteam.team.library import MAX_ROLES
from agentteam.team.markdown_role import MarkdownRole, is_meant_as_agent, read_markdown_role

# At the top of a folder, such a file is a YAML library that goes with the agents.
SETTINGS_FILES = ("library.yaml", "library.yml", "roles.yaml", "roles.yml")

MAX_ENTRIES = 20_000
MAX_FILES = 2_000
MAX_TOTAL_BYTES = 16 * 1024 * 1024

# Skills and slash commands have a frontmatter like an agent's.
_SKIPPED_FOLDERS = ("skills", "commands", "node_modules")
_SKIPPED_FILES = ("skill.md", "readme.md")


@dataclass(frozen=True)
class Folder:
    prefix: str
    """What comes before a file's path where a message names it."""
    files: Mapping[str, Path]
    """Where to read each file that counts, by its path in the folder."""
    links: tuple[str, ...] = ()
    """The links and submodules that would count, were they followed."""


@dataclass
class Agents:
    roles: list[MarkdownRole] = field(default_factory=list)
    refused: list[AgentteamError] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def is_markdown(path: str) -> bool:
    return path.lower().endswith(".md")


def wanted_files(sizes: Mapping[str, int], shown_as: str) -> list[str]:
    """Return those of a folder's files that may be agents or its settings. Raise past a limit."""
    wanted = [path for path in sizes if _is_wanted(path)]

    hint = "Name the folder that holds only the agents."
    if len(wanted) > MAX_FILES:
        cause = f"is over the limit of {MAX_FILES:,} Markdown files"
        raise AgentteamError(cause, path=shown_as, hint=hint)
    if sum(sizes[path] for path in wanted) > MAX_TOTAL_BYTES:
        cause = f"is over the limit of {MAX_TOTAL_BYTES >> 20} MiB of Markdown"
        raise AgentteamError(cause, path=shown_as, hint=hint)
    return sorted(wanted)


def _is_wanted(path: str) -> bool:
    *folders, name = path.split("/")
    if path in SETTINGS_FILES:
        return True
    if name.startswith(".") or name.lower() in _SKIPPED_FILES:
        return False
    if path.startswith(f"{layout.AGENTS}/"):
        return is_markdown(name)
    return is_markdown(name) and not any(map(_is_skipped, folders))


def _is_skipped(folder_name: str) -> bool:
    return folder_name.startswith(".") or folder_name.lower() in _SKIPPED_FOLDERS


def relevant_links(files: Iterable[str], folders: Iterable[str]) -> tuple[str, ...]:
    """Return the links that stand where an agent or a folder of them would be read."""
    found = [path for path in files if _is_wanted(path)]
    for path in folders:
        if not any(map(_is_skipped, path.split("/"))):
            found.append(path)
    return tuple(sorted(found))


def refuse_too_many_entries(count: int, shown_as: str) -> None:
    if count > MAX_ENTRIES:
        cause = f"is over the limit of {MAX_ENTRIES:,} files and folders"
        raise AgentteamError(cause, path=shown_as, hint="Name the folder that holds the agents.")


def local_folder(top: Path, shown_as: str) -> Folder:
    """Return a folder on this machine. No link in it is followed."""

    def refuse(error: OSError) -> None:
        raise AgentteamError(f"cannot be read: {error.strerror}", path=error.filename)

    sizes = {}
    linked_files = []
    linked_folders = []
    entries = 0
    for current, folders, names in os.walk(top, onerror=refuse):
        entries += len(folders) + len(names)
        refuse_too_many_entries(entries, shown_as)
        for name in (*folders, *names):
            entry = Path(current, name)
            path = entry.relative_to(top).as_posix()
            if entry.is_symlink() and name in folders:
                linked_folders.append(path)
            elif entry.is_symlink():
                linked_files.append(path)
            elif name not in folders:
                sizes[path] = entry.stat().st_size
        folders[:] = [name for name in folders if name == ".claude" or not _is_skipped(name)]

    files = {path: top / path for path in wanted_files(sizes, shown_as)}
    return Folder(f"{shown_as.rstrip('/')}/", files, relevant_links(linked_files, linked_folders))


def read_agents(folder: Folder, access: str = "") -> Agents:
    """Return the folder's agents as roles, with an error for each that cannot be one."""
    # The agents in `.claude/agents` work on that repository itself. They are taken only if it
    # has no others.
    in_use = []
    on_offer = []
    for path in filter(is_markdown, folder.files):
        if path.startswith(f"{layout.AGENTS}/"):
            in_use.append(path)
        else:
            on_offer.append(path)
    agents = _agents_in(folder, on_offer, access)
    if in_use and not agents.roles and not agents.refused:
        agents = _agents_in(folder, in_use, access)
    for path in folder.links:
        agents.notes.append(f"{folder.prefix}{path}: is a link or a submodule, so it is not read")
    return agents


def _agents_in(folder: Folder, paths: Iterable[str], access: str) -> Agents:
    agents = Agents()
    for path in paths:
        shown_as = folder.prefix + path
        try:
            text = read_text(folder.files[path], shown_as)
            if is_meant_as_agent(text):
                add_role(agents, read_markdown_role(text, shown_as, access))
            elif text.startswith("---"):
                agents.notes.append(f"{shown_as}: has no 'name', so it is not taken for an agent")
        except AgentteamError as error:
            agents.refused.append(error)
        if len(agents.roles) > MAX_ROLES:
            cause = f"has more than the limit of {MAX_ROLES} roles"
            raise AgentteamError(cause, path=folder.prefix)
    return agents


def add_role(agents: Agents, role: MarkdownRole) -> None:
    """Add the role to `agents`. Raise if another file has its name."""
    for other in agents.roles:
        if other.name == role.name:
            cause = f"the name '{role.name}' is also that of {other.path}"
            line = role.entry.lines.get("name")
            raise AgentteamError(cause, path=role.path, line=line, hint="Rename one of them.")
    agents.roles.append(role)


def notes_of(roles: Iterable[MarkdownRole]) -> list[str]:
    """Return what was changed or left out of each role, with its file."""
    notes = []
    for role in roles:
        for note in role.notes:
            notes.append(f"{role.path}: {note}")
    return notes
