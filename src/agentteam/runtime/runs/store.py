"""Runs on disk, under `.agentteam/runs/`.

    <run>/run.json             the state
    <run>/tree.json            the last two snapshots of the tree
    <run>/01-coder.md          the reports
    sessions/<session>.json    which run a session has, and who its teammates are

Hooks run in parallel, so a change is made under the session's lock, which dies with its process.
A file is replaced whole, so a reader needs no lock and a crash leaves the previous state.
"""

import json
import os
import sys
from typing import Any, BinaryIO

from agentteam import layout
from agentteam.errors import AgentteamError
from agentteam.runtime.runs.run import Run


class Store:
    """The runs folder of one repository. A `name` is a path below that folder."""

    def __init__(self, root: str) -> None:
        self.root = os.path.realpath(root)

    def read(self, name: str) -> dict[str, Any]:
        """The object in a JSON file, which is empty if there is no such file."""
        try:
            with open(self._path(name), "rb") as file:
                return dict(json.load(file))
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except (ValueError, TypeError, RecursionError):
            raise _damaged(name) from None

    def write(self, name: str, data: dict[str, Any]) -> None:
        path = self.path_to_write(name)
        staged = f"{path}.{os.urandom(4).hex()}"
        with open(staged, "x", encoding="ascii") as file:
            file.write(json.dumps(data))
        os.replace(staged, path)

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
        name = layout.run_file(run_id)
        data = self.read(name)
        if not data:
            return None
        try:
            return Run.from_json(data)
        except (KeyError, TypeError, ValueError, AttributeError):
            raise _damaged(name) from None

    def save(self, run: Run) -> None:
        self.write(layout.run_file(run.id), run.to_json())

    def run_ids(self) -> list[str]:
        folder = self._path("")
        if not os.path.isdir(folder):
            return []
        found = []
        for name in sorted(os.listdir(folder)):
            if os.path.isfile(os.path.join(folder, layout.run_file(name))):
                found.append(name)
        return found

    def _path(self, name: str) -> str:
        path = os.path.normpath(os.path.join(self.root, layout.RUNS, name))
        if os.path.realpath(path) != path:
            raise AgentteamError(
                "is reached through a link", path=f"{layout.RUNS}/{name}", hint="Remove the link."
            )
        return path

    def path_to_write(self, name: str) -> str:
        """The file's path, once its folder exists and git ignores it."""
        path = self._path(name)
        os.makedirs(os.path.dirname(path), exist_ok=True)
        gitignore = self._path(".gitignore")
        if not os.path.exists(gitignore):
            with open(gitignore, "wb") as file:
                file.write(b"*\n")
        return path


def _damaged(name: str) -> AgentteamError:
    return AgentteamError(
        "is damaged, or was written by another version of agentteam",
        path=f"{layout.RUNS}/{name}",
        hint="Delete it, and start a new run.",
    )
