"""Runs on disk, under `.agentteam/runs/`.

    <run>/run.json             the state
    <run>/01-coder.md          the reports
    <run>/02-reviewer.diff     the change that a gate was given
    sessions/<session>.json    which run a session has, and who its teammates are

Hooks run in parallel, so a change is made under the session's lock, which dies with its process.
A file is replaced whole, so a reader needs no lock and a crash leaves the previous state.

`git clean -x` deletes all of this. So while a run is open, its id is also kept in git's own folder,
by which we can tell that it was lost.
"""

import json
import os
import sys
from contextlib import suppress
from typing import Any, BinaryIO

from agentteam import layout
from agentteam.errors import AgentteamError
from agentteam.runtime.runs import record
from agentteam.runtime.runs.run import OPEN, Run
from agentteam.runtime.runs.worktrees import git_dir_of

_MARKER_PREFIX = "agentteam-open-run-"
_MAX_MARKER_BYTES = 100
# Prettier reads only the root's .gitignore, so `prettier --check .` would fail on our files. It
# skips those that lack a pragma, except JSON, which it must therefore take for YAML.
_KEEP_TOOLS_OUT = {
    ".gitignore": b"*\n",
    ".prettierrc": b'requirePragma: true\noverrides: [{ files: "*", options: { parser: yaml } }]\n',
}


class Store:
    """The runs folder of one repository. A `name` is a path below that folder."""

    def __init__(self, root: str) -> None:
        self.root = os.path.realpath(root)

    def read(self, name: str) -> dict[str, Any]:
        """The object in a JSON file, which is empty if there is no such file."""
        try:
            with open(self.path_to_read(name), "rb") as file:
                return dict(json.load(file))
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except (ValueError, TypeError, RecursionError):
            raise damaged(name) from None

    def write(self, name: str, data: dict[str, Any]) -> None:
        self.write_bytes(name, json.dumps(data).encode())

    def write_bytes(self, name: str, content: bytes) -> str:
        """The file's path from the root, once it holds this content."""
        path = self.path_to_write(name)
        staged = f"{path}.{os.urandom(4).hex()}"
        with open(staged, "xb") as file:
            file.write(content)
        os.replace(staged, path)
        return f"{layout.RUNS}/{name}"

    def add_report(self, name: str, text: str) -> str:
        """The report's path from the root, once the text is added to it."""
        # A teammate may report in several messages.
        with open(self.path_to_write(name), "a", encoding="utf-8", errors="replace") as file:
            if file.tell() > 0:
                file.write("\n")
            file.write(text.strip() + "\n")
        return f"{layout.RUNS}/{name}"

    def lock(self, session: str) -> BinaryIO:
        """A file that holds the session's lock until it is closed. This waits for the lock."""
        path = self.path_to_write(f"{layout.session_file(session)}.lock")
        file = open(path, "ab")  # noqa: SIM115
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_LOCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX)
        return file

    def load(self, run_id: str) -> Run | None:
        """The stored run, or None if there is none. A damaged record is an error."""
        name = layout.run_file(run_id)
        if not os.path.exists(self.path_to_read(name)):
            return None
        try:
            run = record.from_json(self.read(name))
        except (KeyError, TypeError, ValueError, AttributeError, OSError):
            raise damaged(name) from None
        # The id names the folder that is written to.
        if run.id != os.path.dirname(name):
            raise damaged(name)
        run.root = self.root
        return run

    def load_all(self) -> tuple[list[Run], list[AgentteamError]]:
        """The runs, and what was wrong with those that could not be read."""
        runs = []
        errors = []
        for run_id in self.run_ids():
            try:
                if run := self.load(run_id):
                    runs.append(run)
            except AgentteamError as error:
                errors.append(error)
        return runs, errors

    def save(self, run: Run) -> None:
        self.write(layout.run_file(run.id), record.to_json(run))
        if run.worktree and git_dir_of(run.worktree):
            self._copy_to_worktree(run)
        self._update_marker(run)

    def _update_marker(self, run: Run) -> None:
        """Note in git's folder that the run is open, or take the note away once it has ended."""
        marker = self._marker(run.session)
        # The marker only gives a better message, so a git folder that is read-only is no error.
        with suppress(OSError):
            if run.state != OPEN and self._marked_run(run.session) == run.id:
                self.forget_lost_run(run.session)
            elif run.state == OPEN and marker and not os.path.exists(marker):
                with open(marker, "x", encoding="ascii") as file:
                    file.write(run.id)

    def lost_run(self, session: str) -> str:
        """The id of the session's open run if its record has been deleted, or else ""."""
        run_id = self._marked_run(session)
        if not run_id:
            return ""
        run_file = layout.run_file(run_id)
        needed = (run_file, layout.session_file(session))
        if all(os.path.exists(self.path_to_read(name)) for name in needed):
            return ""
        return os.path.dirname(run_file)

    def forget_lost_run(self, session: str) -> None:
        with suppress(OSError):
            os.remove(self._marker(session))

    def forget_open_runs(self) -> None:
        """Delete every session's marker, so that none is told that its run was lost."""
        if git_dir := git_dir_of(self.root):
            for name in os.listdir(git_dir):
                if name.startswith(_MARKER_PREFIX):
                    os.remove(os.path.join(git_dir, name))

    def run_ids(self) -> list[str]:
        folder = self.path_to_read("")
        if not os.path.isdir(folder):
            return []
        found = []
        for name in sorted(os.listdir(folder)):
            if os.path.isfile(os.path.join(folder, layout.run_file(name))):
                found.append(name)
        return found

    def _copy_to_worktree(self, run: Run) -> None:
        """Copy what agents are told to read. The client would ask before they read it here."""
        paths = [check["log"] for check in run.checks]
        for attempt in run.attempts:
            paths += [attempt.report, attempt.diff]
        worktree_store = Store(run.worktree)
        for path in paths:
            name = path.removeprefix(f"{layout.RUNS}/")
            is_in_store = name != path and ".." not in name.split("/")
            if not is_in_store:
                continue
            original = self.path_to_read(name)
            if not os.path.isfile(original):
                continue
            copy = worktree_store.path_to_write(name)
            # Of these files only a report changes, and it only grows.
            if os.path.exists(copy) and os.path.getsize(copy) == os.path.getsize(original):
                continue
            with open(original, "rb") as file:
                worktree_store.write_bytes(name, file.read())

    def _marked_run(self, session: str) -> str:
        try:
            with open(self._marker(session), encoding="ascii", errors="replace") as file:
                return file.read(_MAX_MARKER_BYTES)
        except OSError:
            return ""

    def _marker(self, session: str) -> str:
        """The file in git's folder that names the session's open run. Empty outside git."""
        git_dir = git_dir_of(self.root)
        if not git_dir:
            return ""
        name = os.path.basename(layout.session_file(session)).removesuffix(".json")
        return os.path.join(git_dir, _MARKER_PREFIX + name)

    def path_to_read(self, name: str) -> str:
        """The file's path, which no link leads to. The file need not exist."""
        path = os.path.normpath(os.path.join(self.root, layout.RUNS, name))
        if os.path.realpath(path) != path:
            raise AgentteamError(
                "is reached through a link", path=f"{layout.RUNS}/{name}", hint="Remove the link."
            )
        return path

    def path_to_write(self, name: str) -> str:
        """The file's path, once its folder exists and git ignores it."""
        path = self.path_to_read(name)
        os.makedirs(os.path.dirname(path), exist_ok=True)
        for file_name, content in _KEEP_TOOLS_OUT.items():
            if not os.path.exists(self.path_to_read(file_name)):
                with open(self.path_to_read(file_name), "wb") as file:
                    file.write(content)
        return path


def damaged(name: str) -> AgentteamError:
    return AgentteamError(
        "is damaged, or was written by another version of agentteam",
        path=f"{layout.RUNS}/{name}",
        hint="Delete it, and start a new run.",
    )
