"""Which files a repository has: regular files, and links to regular files inside it."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from pathspec import GitIgnoreSpec

from agentteam.errors import AgentteamError
from agentteam.repo.git import LIST_DELETED, LIST_TRACKED, LIST_UNTRACKED, run_git, started_git
from agentteam.repo.index import parse_pattern
from agentteam.repo.reading import is_file_inside, on_disk, read_inside

# How `ls-files -t --stage` starts the entry of a regular file that is checked out.
_CHECKED_OUT_FILE = "H 100"
# Without git nothing says that these are not the project's, and they can hold most of a tree.
_NEVER_WALKED = frozenset({".git", ".hg", ".svn", "node_modules", ".venv", "__pycache__"})


class Listing(NamedTuple):
    files: list[str]
    untracked: frozenset[str] = frozenset()


def list_with_git(root: Path) -> Listing:
    """The files that git tracks, without the deleted ones, and those that it would add."""
    # These two visit every file, so they run beside the reading of the index.
    with (
        started_git(root, *LIST_UNTRACKED) as untracked_output,
        started_git(root, *LIST_DELETED) as deleted_output,
    ):
        files = _tracked(root)
        for path in _entries(deleted_output()):
            files.pop(path, None)
        untracked = [path for path in _entries(untracked_output()) if is_file_inside(root, path)]
    return Listing(sorted([*files, *untracked]), frozenset(untracked))


def _tracked(root: Path) -> dict[str, None]:
    """The tracked files, as keys: git lists an unmerged path three times."""
    files: dict[str, None] = {}
    for entry in _entries(run_git(root, *LIST_TRACKED)):
        state, _, path = entry.partition("\t")
        # Anything else is a link, a submodule, or a file that a sparse checkout may lack.
        if state.startswith(_CHECKED_OUT_FILE) or is_file_inside(root, path):
            files[path] = None
    return files


def _entries(output: str) -> list[str]:
    """The entries of git's `-z` output, each of which ends with a NUL."""
    return output.split("\0")[:-1]


def list_by_walking(root: Path, warn: Callable[[str], None]) -> Listing:
    """The files of a folder that git cannot list, without those that a `.gitignore` names."""
    return Listing(sorted(_walk(root, warn)))


def _walk(root: Path, warn: Callable[[str], None]) -> Iterator[str]:
    # Each folder that is still to be read, with the ignore files that reach it.
    pending: list[tuple[str, list[tuple[str, GitIgnoreSpec]]]] = [("", [])]
    while pending:
        prefix, ignores = pending.pop()
        try:
            entries = list(os.scandir(on_disk(root, prefix)))
        except OSError:
            continue
        names = {entry.name for entry in entries}
        if prefix and ".git" in names:
            continue
        if ".gitignore" in names:
            ignores = [(prefix, read_ignores(root, f"{prefix}.gitignore", warn)), *ignores]
        for entry in entries:
            path = prefix + os.fsencode(entry.name).decode(errors="surrogateescape")
            if entry.name in _NEVER_WALKED:
                continue
            if entry.is_dir(follow_symlinks=False):
                if not _is_ignored(f"{path}/", ignores):
                    pending.append((f"{path}/", ignores))
                continue
            if _is_ignored(path, ignores):
                continue
            if entry.is_file(follow_symlinks=False) or is_file_inside(root, path):
                yield path


def read_ignores(root: Path, path: str, warn: Callable[[str], None]) -> GitIgnoreSpec:
    """The patterns of an ignore file. As in git, a bad line costs only itself."""
    try:
        lines = read_inside(root, path).split("\n")
    except AgentteamError as error:
        warn(str(error))
        lines = []
    patterns = []
    for number, line in enumerate(lines, 1):
        if line and not line.startswith("#"):
            try:
                patterns.append(parse_pattern(line))
            except ValueError as error:
                warn(f"{path}:{number}: this pattern is not followed: {error}")
    return GitIgnoreSpec(patterns)


def _is_ignored(path: str, nearest_first: list[tuple[str, GitIgnoreSpec]]) -> bool:
    for prefix, spec in nearest_first:
        verdict = spec.check_file(path.removeprefix(prefix)).include
        if verdict is not None:
            return verdict
    return False
