"""Bringing an exported folder up to date. A record in it says which files are ours, and what was chosen."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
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
LIBRARY = "library.yaml"

# A record comes with the folder, so it must not be able to name any file at all for removal.
_MAY_GO = re.compile(r"agents/[\w-]+\.md|skills/[\w-]+/SKILL\.md")


@dataclass(frozen=True)
class Record:
    name: str = ""
    workflows: Sequence[str] = ()
    roles: Sequence[str] = ()
    digests: Mapping[str, str] = field(default_factory=dict)
    """Of the text that was last generated, by path."""


def read_record(folder: Path) -> Record:
    if folder.exists() and not folder.is_dir():
        raise AgentteamError("is not a folder", path=str(folder), hint="Name a new or empty one.")
    text = read(folder, RECORD)
    if text is None:
        return Record()
    data = as_map(parse_json(plain(text), str(folder / RECORD)))
    if data.get("format") != FORMAT:
        hint = "Upgrade agentteam, or restore the file from git."
        raise AgentteamError(
            "is damaged, or was written by a newer agentteam", path=str(folder / RECORD), hint=hint
        )
    name = "".join(as_strings(data.get("name")))
    return Record(
        name,
        as_strings(data.get("workflows")),
        as_strings(data.get("roles")),
        as_map(data.get("files")),
    )


def export(folder: Path, files: Sequence[File], record: Record) -> list[Item]:
    """`record` has the digests of the last export and the choices of this one. Returns what happened to each file."""
    items = [*(_wanted(folder, file, record) for file in files), *_unwanted(folder, files, record)]
    digests = {
        item.path: record.digests[item.path] for item in items if item.action == Action.CONFLICT
    }
    digests = {file.path: digests.get(file.path) or _digest(file.text) for file in files}
    choices = {"name": record.name, "workflows": record.workflows, "roles": record.roles}
    before, text = (
        read(folder, RECORD),
        json.dumps({"format": FORMAT, **choices, "files": digests}, indent=2) + "\n",
    )
    todo = [*items, Item(RECORD, Action.RECORD, before, styled_like(before, text))]
    root = next(each for each in (folder, *folder.parents) if each.exists())
    apply(
        root,
        [replace(item, path=(folder / item.path).relative_to(root).as_posix()) for item in todo],
    )
    return items


def _wanted(folder: Path, file: File, record: Record) -> Item:
    before, last = read(folder, file.path), record.digests.get(file.path)
    item = Item(file.path, Action.UNCHANGED, before, before, role=file.role)
    if before is None:
        return replace(item, action=Action.ADD, after=file.text)
    if plain(before) == file.text:
        return item
    if last is None:
        hint = "Nothing was written. Move it away, or export to another folder."
        raise AgentteamError(
            "was not written by agentteam", path=str(folder / file.path), hint=hint
        )
    if last == _digest(before):
        return replace(item, action=Action.CHANGE, after=styled_like(before, file.text))
    if last == _digest(file.text):
        return replace(item, reason="you edited it")
    return replace(
        item,
        action=Action.CONFLICT,
        reason="you edited it, so it stays; move it away to get the new text",
    )


def _unwanted(folder: Path, files: Sequence[File], record: Record) -> Iterator[Item]:
    wanted = {file.path for file in files}
    for path, digest in record.digests.items():
        if (
            path not in wanted
            and _MAY_GO.fullmatch(path)
            and (before := read(folder, path)) is not None
        ):
            if digest == _digest(before):
                yield Item(path, Action.REMOVE, before)
            else:
                yield Item(
                    path,
                    Action.RELEASE,
                    before,
                    before,
                    reason="you edited it, so it stays, but is not guarded",
                )


def _digest(text: str) -> str:
    return sha256(plain(text).encode()).hexdigest()
