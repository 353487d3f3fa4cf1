"""What an undo replaces, kept under `.agentteam/saved/undo-TIME/` until the user deletes it.

Each file is a plain copy, with a number before its name and `.saved` after it, so that no tool
takes it for code. `index` says in JSON where each belongs. It is written before any file changes.
"""

import json
import os
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from agentteam import layout
from agentteam.errors import AgentteamError
from agentteam.runtime.runs.record import has_type
from agentteam.undo import files
from agentteam.undo.files import Content

_FORMAT = 1
_INDEX = "index"
# An empty file, which is added once every file has been replaced.
_FINISHED = "finished"
_PRIVATE = 0o600
_MAX_NAME_LENGTH = 50


class _Saved(NamedTuple):
    run_id: str
    contents: dict[Path, Content | None]


def save(root: Path, run_id: str, replaced: Iterable[Path]) -> Path:
    """Return a new folder that holds these files as they are now, and says which are absent.

    `run_id` names the run that is undone. It is empty for a redo.
    """
    kind = "undo" if run_id else "redo"
    time = datetime.now(UTC).strftime("%Y%m%d-%H%M%S-%f")
    folder = root / layout.SAVED / f"{kind}-{time}"
    files.write(folder / ".gitignore", Content(b"*\n", _PRIVATE))
    entries: dict[str, Any] = {}
    for number, file in enumerate(replaced, start=1):
        path = Path(os.path.relpath(file, root)).as_posix()
        content = files.read(file)
        if content is None:
            entries[path] = None
            continue
        copy = f"{number:03}-{file.name[-_MAX_NAME_LENGTH:]}.saved"
        files.write(folder / copy, Content(content.data, _PRIVATE))
        entries[path] = {"copy": copy, "permissions": content.permissions, "link": content.is_link}
    index = json.dumps({"format": _FORMAT, "run": run_id, "files": entries}, indent=2)
    files.write(folder / _INDEX, Content(index.encode(), _PRIVATE))
    return folder


def mark_finished(folder: Path) -> None:
    (folder / _FINISHED).touch()


def replaced_by_last_undo(root: Path) -> dict[Path, Content | None]:
    """Return what the last undo replaced, with the tries before it that were cut short."""
    # `??do` matches both `undo` and `redo`.
    folders = [index.parent for index in root.glob(f"{layout.SAVED}/??do-*/{_INDEX}")]
    # The time follows that word in the name.
    folders.sort(key=lambda folder: folder.name.partition("-")[2])
    while folders and not folders[-1].name.startswith("undo"):
        folders.pop()
    if not folders:
        raise AgentteamError(f"there is no undo to take back in {layout.SAVED}")

    run_id, contents = _load(root, folders.pop())
    while folders and not (folders[-1] / _FINISHED).exists():
        earlier = _load(root, folders.pop())
        if earlier.run_id != run_id:
            break
        contents = earlier.contents | contents
    return contents


def _load(root: Path, folder: Path) -> _Saved:
    contents = {}
    try:
        index = json.loads((folder / _INDEX).read_bytes())
        if index["format"] != _FORMAT:
            raise ValueError(index["format"])
        for path, entry in index["files"].items():
            contents[Path(os.path.normpath(root / path))] = _content(folder, entry)
        return _Saved(index["run"], contents)
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise AgentteamError(
            "is damaged, or a copy that it names is gone",
            path=str((folder / _INDEX).relative_to(root)),
            hint="Take what you need from that folder by hand.",
        ) from None


def _content(folder: Path, entry: dict[str, Any] | None) -> Content | None:
    if entry is None:
        return None
    copy = files.read(files.file_in(folder, entry["copy"]))
    if copy is None or not has_type(entry["permissions"], int):
        raise ValueError(entry)
    return Content(copy.data, entry["permissions"], bool(entry["link"]))
