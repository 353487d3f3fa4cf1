"""The snapshot in tree.json, which a run has that release 0.1.0 started.

It holds two texts for each path: a stamp of the file's times, size and inode, and a digest of its
content, which is empty if the file was not read. We compare it with the files once, and the run
then goes on with git trees.
"""

import hashlib
import os
import stat
from pathlib import Path

from agentteam import layout
from agentteam.runtime.checkout import SUBMODULE_MODE
from agentteam.runtime.runs.run import Run
from agentteam.runtime.runs.store import Store
from agentteam.runtime.snapshots import Snapshots, path_from_root


def changed_since_released_snapshot(run: Run, snapshots: Snapshots, now: str) -> list[str]:
    """The paths that differ between the run's stored snapshot and the files, which are `now`."""
    name = f"{run.id}/tree.json"
    before = Store(run.root).read(name).get(run.tree, {})
    changed = []
    for path, (stamp, digest) in before.items():
        if not _is_unchanged(Path(run.root, path), stamp, digest):
            changed.append(path)
    for path in _files_in(snapshots, now):
        if path in before:
            continue
        # That release left out untracked files in `.claude`, so only their time can tell.
        if before and ".claude" in path.split("/"):
            taken_at = os.path.getmtime(Path(run.root, layout.RUNS, name))
            if Path(run.root, path).lstat().st_ctime <= taken_at:
                continue
        changed.append(path)
    return sorted(changed)


def _files_in(snapshots: Snapshots, snapshot: str) -> list[str]:
    paths = []
    for folder, tree in snapshots.parts(snapshot).items():
        for line in snapshots.git("ls-tree", "-r", "-z", tree).split("\0")[:-1]:
            details, _, path = line.partition("\t")
            if not details.startswith(SUBMODULE_MODE):
                paths.append(path_from_root(folder, path))
    return paths


def _is_unchanged(file: Path, stamp: str, digest: str) -> bool:
    try:
        status = file.lstat()
        if stamp == f"{status.st_mtime_ns} {status.st_ctime_ns} {status.st_size} {status.st_ino}":
            return True
        if stat.S_ISLNK(status.st_mode):
            content = os.fsencode(os.readlink(file))
        elif stat.S_ISREG(status.st_mode):
            content = file.read_bytes()
        else:
            return False
    except OSError:
        return False
    return digest == f"{status.st_mode:o} {hashlib.sha256(content).hexdigest()[:32]}"
