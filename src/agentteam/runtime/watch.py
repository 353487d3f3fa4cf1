"""`guard = "watch"`: comparing the tree before and after a command that the guard does not know.

Below `.agentteam/runs/watch/` it keeps:

    <call>.json       the snapshot from before a call that has not ended yet
    <call>.patch      a change beyond the role's paths, which `git apply -R` undoes
    <session>.txt     what the lead has yet to be told
"""

import hashlib
import os
import shlex
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from agentteam import layout
from agentteam.runtime import guard
from agentteam.runtime.policy import Policy
from agentteam.runtime.runs.store import Store
from agentteam.runtime.snapshots import Snapshots

MAX_FILES = 200
_FOLDER = "watch"
_PATHS_FOR_ONE_DIFF = 100


class StrayChange(NamedTuple):
    paths: list[str]
    undo_command: str
    """It works from any folder."""


class Watch:
    """The watched calls of one project. A `call` is any text that tells a call from the others."""

    def __init__(self, store: Store, policy: Policy) -> None:
        self._store = store
        self._policy = policy

    def begin(self, call: str, top: str) -> None:
        """Note the files of the worktree `top` as they are before the call."""
        snapshot = self._snapshots().take(top)
        self._store.write(_file(call, "json"), {"top": top, "snapshot": snapshot})
        self._prune()

    def end(self, call: str, roles: Sequence[str]) -> StrayChange | None:
        """What has changed since `begin` that none of the roles may change, if anything has."""
        before = self._store.read(_file(call, "json"))
        if not before:
            return None
        os.remove(self._store.path_to_read(_file(call, "json")))
        top = before["top"]
        snapshots = self._snapshots()
        now = snapshots.take(top)
        paths = snapshots.changed_paths(before["snapshot"], now)
        for role in roles:
            paths = guard.beyond_paths(self._policy, role, paths, top)
        if not paths:
            return None

        patch_file = self._store.path_to_write(_file(call + now, "patch"))
        patch = _patch(snapshots, before["snapshot"], now, paths)
        Path(patch_file).write_bytes(patch.encode(errors="surrogateescape"))
        words = ["git", "-C", top, "apply", "-R", "--whitespace=nowarn", patch_file]
        if any(path.startswith("../") for path in paths):
            words.insert(-1, "--unsafe-paths")  # They are in a related repository.
        return StrayChange(paths, shlex.join(words))

    def _snapshots(self) -> Snapshots:
        return Snapshots(self._store.root, self._policy.related_repos)

    def _prune(self) -> None:
        """Delete the oldest files. A call that the user turns down leaves one behind."""
        folder = Path(self._store.root, layout.RUNS, _FOLDER)
        with suppress(FileNotFoundError):  # Another hook may be pruning too.
            files = sorted(folder.iterdir(), key=os.path.getmtime, reverse=True)
            for file in files[MAX_FILES:]:
                file.unlink()


def keep_for_lead(store: Store, session: str, notice: str) -> None:
    store.add_report(_file(session, "txt"), notice)


def news_for_lead(store: Store, session: str) -> str:
    """The notices that were kept for the lead of a session. Each is given once."""
    file = Path(store.path_to_read(_file(session, "txt")))
    try:
        news = file.read_text(encoding="utf-8").strip()
        file.unlink()
    except FileNotFoundError:
        return ""
    return news


def _file(key: str, suffix: str) -> str:
    digest = hashlib.sha256(key.encode(errors="replace")).hexdigest()
    return f"{_FOLDER}/{digest[:12]}.{suffix}"


def _patch(snapshots: Snapshots, before: str, after: str, paths: list[str]) -> str:
    """The change to these paths alone, with the content of binary files."""
    patch = ""
    for part, old_tree, new_tree in snapshots.changed_parts(before, after):
        prefix = "" if part == "." else f"{part}/"
        inside = [path.removeprefix(prefix) for path in paths if path.startswith(prefix)]
        pathspecs = [f":(literal){path}" for path in inside if not path.startswith("../")]
        # In batches, since a command line has a limit.
        for start in range(0, len(pathspecs), _PATHS_FOR_ONE_DIFF):
            patch += snapshots.git(
                *("diff-tree", "-r", "--patch", "--binary", "--no-ext-diff", "--no-textconv"),
                *(f"--src-prefix=a/{prefix}", f"--dst-prefix=b/{prefix}"),
                *(old_tree, new_tree, "--"),
                *pathspecs[start : start + _PATHS_FOR_ONE_DIFF],
            )
    return patch
