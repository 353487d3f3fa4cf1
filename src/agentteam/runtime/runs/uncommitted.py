"""The files that were uncommitted when a run began, byte for byte, for `agentteam undo`.

A snapshot holds a file as git stores it: perhaps with other line endings, or as a filter left it,
and with no permission but "executable". For a committed file that is all that a checkout gives
back too. These files exist nowhere else, so we keep them as they are. Most have the same bytes as
in the snapshot, and take no more room.
"""

import os
import stat
from pathlib import Path
from typing import NamedTuple

from agentteam.errors import AgentteamError
from agentteam.runtime.runs.record import has_type
from agentteam.runtime.runs.run import Run
from agentteam.runtime.runs.store import Store, damaged
from agentteam.runtime.snapshots import Snapshots

# The user waits while they are read. The rest is restored from the snapshot.
MAX_FILES = 2_000
MAX_BYTES = 100_000_000


class Uncommitted(NamedTuple):
    worktree: str
    """Where the run began. Empty for the root."""
    tree: str
    """A git tree that lists their blobs, so that pruning keeps them. Empty if there are none."""
    blobs: dict[str, str]
    permissions: dict[str, int]


def keep_uncommitted_files(run: Run, snapshots: Snapshots) -> None:
    """Store them for a run that has just taken its first snapshot."""
    files = {}
    permissions = {}
    room = MAX_BYTES
    for path in snapshots.changed_paths(run.start_head, run.start_tree):
        file = snapshots.file_at(path, run.folder)
        # git reads the names line by line.
        if not os.path.lexists(file) or not str(file).isprintable():
            continue
        status = file.lstat()
        if stat.S_ISREG(status.st_mode) and status.st_size <= room:
            room -= status.st_size
            files[path] = file
            permissions[path] = stat.S_IMODE(status.st_mode)
        if len(files) == MAX_FILES:
            break

    try:
        tree, blobs = _store_blobs(snapshots, files)
    except AgentteamError:
        # One has gone meanwhile. That is no reason to refuse the run.
        tree, blobs = "", {}
    kept = Uncommitted(run.worktree, tree, blobs, permissions)
    Store(run.root).write(_file_of(run), kept._asdict())


def load_uncommitted(run: Run) -> Uncommitted:
    """Return what was stored. It holds no files if the run has no such record."""
    data = Store(run.root).read(_file_of(run))
    if not data:
        return Uncommitted(run.worktree, "", {}, {})
    for key, expected in Uncommitted.__annotations__.items():
        if not has_type(data.get(key), expected):
            raise damaged(_file_of(run))
    kept = Uncommitted(data["worktree"], data["tree"], data["blobs"], data["permissions"])
    if not kept.blobs.keys() <= kept.permissions.keys():
        raise damaged(_file_of(run))
    return kept


def _store_blobs(snapshots: Snapshots, files: dict[str, Path]) -> tuple[str, dict[str, str]]:
    """Return the tree that lists the files' blobs, and the blob of each."""
    if not files:
        return "", {}
    names = "".join(f"{file}\n" for file in files.values())
    blobs = snapshots.git("hash-object", "-w", "--no-filters", "--stdin-paths", stdin=names).split()
    listing = "".join(f"100644 blob {blob}\t{blob}\n" for blob in set(blobs))
    return snapshots.git("mktree", stdin=listing).strip(), dict(zip(files, blobs, strict=True))


def _file_of(run: Run) -> str:
    return f"{run.id}/uncommitted.json"
