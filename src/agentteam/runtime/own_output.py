"""The files that `agentteam run` prints to, as in `agentteam run ... > run.log 2>&1`.

Such a file grows while the gates judge, and is nobody's work. So while it is untracked, snapshots
leave it out. It is known by its path and its inode, since another file may take its name later.
"""

import os
import stat
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from agentteam import layout
from agentteam.errors import AgentteamError
from agentteam.repo.git import git_top, untracked_paths
from agentteam.runtime.runs.store import Store

_FILE = f"{layout.SNAPSHOTS}/own-output"


def note_own_output(root: Path, descriptors: Iterable[int]) -> None:
    """Remember each untracked file of the project that one of these descriptors writes to."""
    outputs = []
    for descriptor in descriptors:
        with suppress(OSError):
            status = os.fstat(descriptor)
            if stat.S_ISREG(status.st_mode):
                outputs.append(status)
    if not outputs or git_top(root) is None:
        return
    store = Store(str(root))
    known = own_output(store)
    found = {}
    for path in untracked_paths(root):
        file = Path(store.root, path)
        with suppress(OSError):
            status = file.lstat()
            if any(os.path.samestat(status, output) for output in outputs):
                found[str(file)] = status.st_ino
    if found:
        store.write(_FILE, known | found)


def own_output(store: Store) -> dict[str, int]:
    """Return the inode of each remembered file that is still there, by its whole path."""
    try:
        remembered = store.read(_FILE)
    except AgentteamError:
        return {}
    present = {}
    for path, inode in remembered.items():
        with suppress(OSError, ValueError):
            if os.lstat(path).st_ino == inode:
                present[path] = inode
    return present
