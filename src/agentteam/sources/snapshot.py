"""A source as it is now, as the text of one YAML library.

A folder becomes one file too. So a copy means the same whichever agentteam reads it, and an
upgrade is one diff.
"""

import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from agentteam.errors import AgentteamError
from agentteam.repo.reading import MAX_FILE_BYTES, read_text
from agentteam.repo.yaml_writer import to_yaml
from agentteam.secret_files import is_secret
from agentteam.sources import git
from agentteam.sources.address import Address, LocalAddress
from agentteam.sources.folder import (
    SETTINGS_FILES,
    Agents,
    Folder,
    is_markdown,
    local_folder,
    notes_of,
    read_agents,
)
from agentteam.team.library import Layer, read_document
from agentteam.team.markdown_role import read_markdown_role

_HEADING = "# agentteam made this from the source that config.toml names. Edit that, not this.\n"


@dataclass(frozen=True)
class Snapshot:
    text: str
    layers: tuple[Layer, ...]
    """The same library by the source's own files and lines, for errors to name."""
    commit: str = ""
    notes: tuple[str, ...] = ()


def take_snapshot(address: Address) -> Snapshot:
    """Return the library at an address. Raise if it cannot be reached or read."""
    if isinstance(address, LocalAddress):
        if address.path.is_dir():
            return _of_folder(local_folder(address.path, address.typed))
        if is_secret(os.path.realpath(address.path)):
            raise AgentteamError("looks like a secret file, so it is not read", path=address.typed)
        return _of_file(address.path, address.typed)

    with git.fetched(address) as (commit, content):
        if isinstance(content, Folder):
            return replace(_of_folder(content), commit=commit)
        return replace(_of_file(content, address.source), commit=commit)


def _of_file(file: Path, shown_as: str) -> Snapshot:
    text = read_text(file, shown_as)
    if is_markdown(shown_as):
        return _joined(None, Agents([read_markdown_role(text, shown_as)]), shown_as)
    return Snapshot(text, (Layer(shown_as, text),))


def _of_folder(folder: Folder) -> Snapshot:
    shown_as = folder.prefix[:-1]  # Without the `/` or `#` at its end.
    agents = read_agents(folder)
    # To pass over a broken agent would take its role off every team at the next upgrade.
    if agents.refused:
        raise agents.refused[0]

    names = [name for name in SETTINGS_FILES if name in folder.files]
    if len(names) > 1:
        raise AgentteamError(f"has both {names[0]} and {names[1]}", path=shown_as, hint="Keep one.")
    settings = None
    if names:
        path = folder.prefix + names[0]
        settings = Layer(path, read_text(folder.files[names[0]], path))

    if agents.roles:
        return _joined(settings, agents, shown_as)
    if settings:
        return Snapshot(settings.text, (settings,), notes=tuple(agents.notes))
    hint = "An agent is a .md file with a 'name' in its frontmatter. No link is followed."
    raise AgentteamError(f"holds no agent and no {SETTINGS_FILES[0]}", path=shown_as, hint=hint)


def _joined(settings: Layer | None, agents: Agents, shown_as: str) -> Snapshot:
    """Return the one library that holds these settings and agents."""
    layers = [role.layer for role in agents.roles]
    data: dict[str, Any] = {}
    entries = [role.entry for role in agents.roles]
    if settings:
        layers.append(settings)
        document = read_document(settings)
        data.update(document.data)
        paths = {role.name: role.path for role in agents.roles}
        for item in document.items("roles"):
            entry = document.nested("roles", item, "a role")
            if path := paths.get(entry.slug("name")):
                raise entry.error("name", f"this role is also defined by {path}", "Keep one.")
            entries.append(item)
    data["roles"] = entries

    # Writing YAML is slow, so the prompts alone are measured first.
    if sum(len(role.entry.get("prompt_body", "")) for role in agents.roles) <= MAX_FILE_BYTES:
        text = _HEADING + to_yaml(data)
        if len(text.encode()) <= MAX_FILE_BYTES:
            return Snapshot(text, tuple(layers), notes=(*agents.notes, *notes_of(agents.roles)))
    cause = f"is over the limit of {MAX_FILE_BYTES >> 20} MiB for a library"
    raise AgentteamError(cause, path=shown_as, hint="Split it into several.")
