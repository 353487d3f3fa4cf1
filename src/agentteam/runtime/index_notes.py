"""What we know about the index that a checkout's last snapshot left, so the next one is quick.

The notes are only a cache. They count while the user's index and ours are both as they describe.
"""

import json
import os
from pathlib import Path
from typing import NamedTuple

# An index ends in a checksum of its content, which is this long at most.
_CHECKSUM_BYTES = 32


class IndexNotes(NamedTuple):
    users_stamp: str
    unusual: dict[str, str]
    """`TAG MODE ID STAGE` of each submodule, conflict and marked file in the user's index."""
    untracked: list[str]
    watched: dict[str, str]
    """The paths whose change git would not report, each with the `MODE ID` that we gave it, or
    with "" if our index lacks it. Most are deleted files and submodules.
    """
    tree: str = ""
    our_stamp: str = ""


def stamp_of(index: Path) -> str:
    """A text that changes whenever git writes the index. It is empty if there is none."""
    try:
        with index.open("rb") as file:
            status = os.fstat(file.fileno())
            file.seek(max(status.st_size - _CHECKSUM_BYTES, 0))
            return f"{status.st_ino} {status.st_mtime_ns} {status.st_size} {file.read().hex()}"
    except FileNotFoundError:
        return ""


def load_notes(index: Path) -> IndexNotes | None:
    try:
        return IndexNotes(**json.loads(_file_of(index).read_bytes()))
    except (OSError, ValueError, TypeError):
        return None


def save_notes(index: Path, notes: IndexNotes) -> None:
    staged = index.with_suffix(f".{os.urandom(4).hex()}")
    staged.write_text(json.dumps(notes._asdict()))
    staged.replace(_file_of(index))


def _file_of(index: Path) -> Path:
    return index.with_suffix(".notes")
