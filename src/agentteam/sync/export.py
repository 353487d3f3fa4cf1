"""Bringing an exported folder up to date.

A record in the folder says which files are ours, and what was chosen.
"""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from pathlib import Path

from agentteam.clients.file import File
from agentteam.errors import AgentteamError
from agentteam.repo.parsers import as_map, as_strings, parse_json
from agentteam.sync.disk import plain, read, styled_like
from agentteam.sync.item import Action, Item
from agentteam.sync.writer import apply

FORMAT = 1
RECORD = ".agentteam-export.json"

# A record comes with the folder, so it must not be able to name any file at all for removal.
_REMOVABLE = re.compile(r"agents/[\w-]+\.md|skills/[\w-]+/SKILL\.md|library-\d\.yaml")


@dataclass(frozen=True)
class ExportRecord:
    name: str = ""
    workflows: Sequence[str] = ()
    roles: Sequence[str] = ()
    digests: Mapping[str, str] = field(default_factory=dict)
    """The SHA-256 of the text that was last generated, by path."""


def library_copy(position: int) -> str:
    """Return the name of the copy of a library. The lowest library is at position 0."""
    if position == 0:
        return "library.yaml"
    return f"library-{position + 1}.yaml"


def read_record(folder: Path) -> ExportRecord:
    if folder.exists() and not folder.is_dir():
        raise AgentteamError("is not a folder", path=str(folder), hint="Name a new or empty one.")
    text = read(folder, RECORD)
    if text is None:
        return ExportRecord()
    data = as_map(parse_json(plain(text), str(folder / RECORD)))
    if data.get("format") != FORMAT:
        hint = "Upgrade agentteam, or restore the file from git."
        raise AgentteamError(
            "is damaged, or was written by a newer agentteam", path=str(folder / RECORD), hint=hint
        )
    name = data.get("name")
    return ExportRecord(
        name if isinstance(name, str) else "",
        as_strings(data.get("workflows")),
        as_strings(data.get("roles")),
        as_map(data.get("files")),
    )


def export(folder: Path, files: Sequence[File], record: ExportRecord) -> list[Item]:
    """Write the files, and return what happened to each.

    `record` has the digests of the last export and the choices of this one.
    """
    items = [_wanted_item(folder, file, record) for file in files]
    items += _unwanted_items(folder, files, record)

    digests = {file.path: _digest(file.text) for file in files}
    for item in items:
        if item.action == Action.CONFLICT:  # It stays a conflict until the user moves the file.
            digests[item.path] = record.digests[item.path]
    record_item = _record_item(folder, replace(record, digests=digests))

    # The writer needs a root that exists, and the folder may not yet.
    root = folder
    while not root.exists():
        root = root.parent
    from_root = []
    for item in (*items, record_item):
        from_root.append(replace(item, path=(folder / item.path).relative_to(root).as_posix()))
    apply(root, from_root)
    return items


def _record_item(folder: Path, record: ExportRecord) -> Item:
    data = {
        "format": FORMAT,
        "name": record.name,
        "workflows": record.workflows,
        "roles": record.roles,
        "files": record.digests,
    }
    before = read(folder, RECORD)
    after = styled_like(before, json.dumps(data, indent=2) + "\n")
    return Item(RECORD, Action.RECORD, before, after)


def _wanted_item(folder: Path, file: File, record: ExportRecord) -> Item:
    before = read(folder, file.path)
    last_digest = record.digests.get(file.path)
    item = Item(file.path, Action.UNCHANGED, before, before, role=file.role)
    if before is None:
        return replace(item, action=Action.ADD, after=file.text)
    if plain(before) == file.text:
        return item
    if last_digest is None:
        hint = "Nothing was written. Move it away, or export to another folder."
        raise AgentteamError(
            "was not written by agentteam", path=str(folder / file.path), hint=hint
        )
    if last_digest == _digest(before):  # Only the generated text changed.
        return replace(item, action=Action.CHANGE, after=styled_like(before, file.text))
    if last_digest == _digest(file.text):  # Only the user's text changed.
        return replace(item, reason="you edited it")
    return replace(
        item,
        action=Action.CONFLICT,
        reason="you edited it, so it stays; move it away to get the new text",
    )


def _unwanted_items(folder: Path, files: Sequence[File], record: ExportRecord) -> list[Item]:
    """Return an item for each file of the last export that this one does not have."""
    wanted = {file.path for file in files}
    items = []
    for path, digest in record.digests.items():
        if path in wanted or not _REMOVABLE.fullmatch(path):
            continue
        before = read(folder, path)
        if before is None:
            continue
        if digest == _digest(before):
            items.append(Item(path, Action.REMOVE, before))
        else:
            reason = "you edited it, so it stays, but is not guarded"
            items.append(Item(path, Action.RELEASE, before, before, reason=reason))
    return items


def _digest(text: str) -> str:
    return sha256(plain(text).encode()).hexdigest()
