"""Which files have changed since the last snapshot.

It goes by the files themselves, so staging or committing is no change. git only lists them:
`git status` and `git diff` would run the repository's filters.
"""

import hashlib
import os
import stat
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from agentteam import layout
from agentteam.errors import AgentteamError
from agentteam.repo.git import run_git

# Each snapshot reads at most this much, newest files first. A file that was never read counts as
# changed once it is written again, even with the same content: the safe mistake.
MAX_READ_FILES = 2_000
MAX_READ_BYTES = 32_000_000

# What running the checks or the client leaves behind, in repositories that forgot to ignore it.
_LEFTOVERS = {
    "__pycache__",
    ".pytest_cache",
    ".mypy_cache",
    ".ruff_cache",
    ".hypothesis",
    ".tox",
    ".nox",
    ".coverage",
    ".venv",
    "node_modules",
    ".eslintcache",
    ".nyc_output",
    ".gradle",
    ".DS_Store",
    ".claude",
}
_SUBMODULE_MODE = "160000"

# Two texts for each path: a stamp of the file's times, size and inode, and a digest of its
# content. The digest is empty if the file was not read.
Snapshot = dict[str, list[str]]


class _Entry(NamedTuple):
    path: str
    is_tracked: bool
    # A submodule, or an untracked clone. git lists none of the files in it.
    is_repository: bool


def take_snapshot(
    root: str, related_repos: Sequence[str], before: Snapshot
) -> tuple[Snapshot, list[str]]:
    """The tree and the related repositories as they are now, and the paths that have changed."""
    paths = list(_files(root, ""))
    for repo in related_repos:
        paths.extend(_files(root, f"{repo}/"))

    now: Snapshot = {}
    touched = {}
    for path in paths:
        try:
            status = os.lstat(os.path.join(root, path))
        except OSError:
            continue  # git still lists a tracked file that was deleted.
        if path in before and before[path][0] == _stamp(status):
            now[path] = before[path]
        else:
            touched[path] = status

    changed = before.keys() - now.keys() - touched.keys()
    digests = _read_newest(root, touched)
    for path, status in touched.items():
        digest = digests.get(path, "")
        now[path] = [_stamp(status), digest]
        has_same_content = bool(digest) and path in before and before[path][1] == digest
        if not has_same_content:
            changed.add(path)
    return now, sorted(changed)


def _stamp(status: os.stat_result) -> str:
    return f"{status.st_mtime_ns} {status.st_ctime_ns} {status.st_size} {status.st_ino}"


def _read_newest(root: str, files: dict[str, os.stat_result]) -> dict[str, str]:
    """The digests of as many of the files as the limits allow, by path."""
    newest_first = sorted(files, key=lambda path: files[path].st_mtime_ns, reverse=True)
    bytes_left = MAX_READ_BYTES
    digests = {}
    for path in newest_first[:MAX_READ_FILES]:
        status = files[path]
        if status.st_size <= bytes_left:
            bytes_left -= status.st_size
            digests[path] = _digest(os.path.join(root, path), status.st_mode)
    return digests


def _files(root: str, prefix: str) -> Iterator[str]:
    """The files of the repository at `prefix`, and of those within it, as paths from the root."""
    folder = Path(root, prefix)
    for entry in _entries(folder):
        if not entry.is_tracked and _is_leftover(entry.path):
            continue
        if not entry.is_repository:
            yield prefix + entry.path
            continue
        inner = folder / entry.path
        if (inner / ".git").exists() and not inner.is_symlink():
            yield from _files(root, f"{prefix}{entry.path.rstrip('/')}/")


def _entries(folder: Path) -> Iterator[_Entry]:
    """What git tracks or would track in a folder, also where that is no git repository."""
    try:
        listing = run_git(
            folder, "ls-files", "-zt", "--stage", "--cached", "--others", "--exclude-standard"
        )
    except AgentteamError:
        # Imported here because it brings pathspec, which a git repository does not need.
        from agentteam.repo.listing import list_by_walking

        for path in list_by_walking(folder, warn=lambda _: None).files:
            yield _Entry(path, is_tracked=False, is_repository=False)
        return
    # An untracked path is `? PATH`, and a tracked one is `TAG MODE HASH STAGE<tab>PATH`.
    for line in listing.split("\0")[:-1]:
        tag, _, rest = line.partition(" ")
        if tag == "?":
            yield _Entry(rest, is_tracked=False, is_repository=rest.endswith("/"))
        else:
            path = rest.partition("\t")[2]
            yield _Entry(path, is_tracked=True, is_repository=rest.startswith(_SUBMODULE_MODE))


def _is_leftover(path: str) -> bool:
    return path.startswith(f"{layout.RUNS}/") or not _LEFTOVERS.isdisjoint(path.split("/"))


def _digest(path: str, mode: int) -> str:
    """A digest of the mode and the content, or "" for what cannot be read, such as a pipe."""
    try:
        if stat.S_ISLNK(mode):
            content = os.fsencode(os.readlink(path))
        elif stat.S_ISREG(mode):
            content = Path(path).read_bytes()
        else:
            return ""
    except OSError:
        return ""
    return f"{mode:o} {hashlib.sha256(content).hexdigest()[:32]}"
