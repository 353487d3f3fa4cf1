"""Which files have changed since the last look.

It goes by the files themselves, so staging or committing is no change. git only lists them: `git status` and
`git diff` would run the repository's filters.
"""

import hashlib
import os
import stat
from collections.abc import Iterator, Sequence
from pathlib import Path

from agentteam import layout
from agentteam.errors import AgentteamError
from agentteam.repo.git import run_git

# Each look reads at most this much, newest files first. A file that was never read counts as changed once it is
# written again, even with the same content: the safe mistake.
MAX_READ_FILES = 2_000
MAX_READ_BYTES = 32_000_000

# What running the checks or the client leaves behind, in repositories that forgot to ignore it.
_LEFTOVERS = frozenset(
    {
        *(
            "__pycache__",
            ".pytest_cache",
            ".mypy_cache",
            ".ruff_cache",
            ".hypothesis",
            ".tox",
            ".nox",
            ".coverage",
        ),
        *(
            ".venv",
            "node_modules",
            ".eslintcache",
            ".nyc_output",
            ".gradle",
            ".DS_Store",
            ".claude",
        ),
    }
)

Snapshot = dict[str, list[str]]
"""By path: the file's times, size and inode; then a digest of its content, if it was read."""


def look(root: str, related: Sequence[str], before: Snapshot) -> tuple[Snapshot, list[str]]:
    """The tree and the related repositories as they are now, and the paths that differ from `before`."""
    now: Snapshot = {}
    unread = []
    for path in (
        path for prefix in ("", *(f"{repo}/" for repo in related)) for path in _files(root, prefix)
    ):
        try:
            status = os.lstat(os.path.join(root, path))
        except OSError:
            continue
        stamp = f"{status.st_mtime_ns} {status.st_ctime_ns} {status.st_size} {status.st_ino}"
        if path in before and before[path][0] == stamp:
            now[path] = before[path]
        else:
            now[path] = [stamp, ""]
            unread.append((path, status))
    allowance = MAX_READ_BYTES
    for path, status in sorted(unread, key=lambda entry: -entry[1].st_mtime_ns)[:MAX_READ_FILES]:
        if status.st_size <= allowance:
            allowance -= status.st_size
            now[path][1] = _digest(os.path.join(root, path), status.st_mode)
    written = {
        path
        for path, _ in unread
        if not now[path][1] or now[path][1] != before.get(path, ["", ""])[1]
    }
    return now, sorted(written | (before.keys() - now.keys()))


def _files(root: str, prefix: str) -> Iterator[str]:
    folder = Path(root, prefix)
    try:
        listing = run_git(
            folder, "ls-files", "-zt", "--stage", "--cached", "--others", "--exclude-standard"
        )
        entries = listing.split("\0")[:-1]
    except AgentteamError:
        from agentteam.repo.listing import list_by_walking

        entries = [f"? {path}" for path in list_by_walking(folder, warn=lambda _: None).files]
    for entry in entries:
        is_tracked = entry[0] != "?"
        path = entry.partition("\t")[2] if is_tracked else entry[2:]
        if not is_tracked and (
            path.startswith(f"{layout.RUNS}/") or not _LEFTOVERS.isdisjoint(path.split("/"))
        ):
            continue
        if not (entry.startswith("160000", 2) if is_tracked else path.endswith("/")):
            yield prefix + path
        elif (folder / path / ".git").exists() and not (
            folder / path
        ).is_symlink():  # A repository of its own.
            yield from _files(root, f"{prefix}{path.rstrip('/')}/")


def _digest(path: str, mode: int) -> str:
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
