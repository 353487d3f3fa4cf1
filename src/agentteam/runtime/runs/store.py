"""Runs on disk, under `.agentteam/runs/`.

    <run>/run.json, tree.json, 01-coder.md     the state, the last look at the tree, and the reports
    sessions/<session>.json, .lock             which run a session has, and who its teammates are

Hooks run in parallel, so a change is made under the session's lock, which dies with its process. A file is replaced
whole, so a reader needs no lock and a crash leaves the previous state.
"""

from __future__ import annotations

import json
import os
import re
import sys

from agentteam import layout
from agentteam.errors import AgentteamError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, BinaryIO

    from agentteam.runtime.runs.run import Run


class Store:
    def __init__(self, root: str) -> None:
        self.root = os.path.realpath(root)

    def read(self, name: str) -> dict[str, Any]:
        """Empty if there is no such file."""
        try:
            with open(self._path(name), "rb") as file:
                return dict(json.load(file))
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except (ValueError, TypeError, RecursionError):
            raise self._damaged(name) from None

    def write(self, name: str, data: dict[str, Any]) -> None:
        path = self._prepare(name)
        staged = f"{path}.{os.urandom(4).hex()}"
        with open(staged, "x", encoding="ascii") as file:
            file.write(json.dumps(data))
        os.replace(staged, path)

    def add_report(self, name: str, text: str) -> str:
        """Returns the path from the root. A teammate may report in several messages."""
        with open(self._prepare(name), "a", encoding="utf-8", errors="replace") as file:
            file.write(("\n" if file.tell() else "") + text.strip() + "\n")
        return f"{layout.RUNS}/{name}"

    def lock(self, session: str) -> BinaryIO:
        """Waits for the session's lock. Closing the returned file releases it."""
        file = open(self._prepare(f"{session_file(session)}.lock"), "ab")  # noqa: SIM115
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_LOCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX)
        return file

    def load(self, run_id: str) -> Run | None:
        from agentteam.runtime.runs.run import Run

        name = f"{_safe(run_id)}/run.json"
        try:
            return Run.from_json(data) if (data := self.read(name)) else None
        except (KeyError, TypeError, ValueError, AttributeError):
            raise self._damaged(name) from None

    def save(self, run: Run) -> None:
        self.write(f"{_safe(run.id)}/run.json", run.to_json())

    def run_ids(self) -> list[str]:
        folder = self._path("")
        names = os.listdir(folder) if os.path.isdir(folder) else []
        return sorted(
            name for name in names if os.path.isfile(os.path.join(folder, name, "run.json"))
        )

    def _path(self, name: str) -> str:
        path = os.path.normpath(os.path.join(self.root, layout.RUNS, name))
        if os.path.realpath(path) != path:
            raise AgentteamError(
                "is reached through a link", path=f"{layout.RUNS}/{name}", hint="Remove the link."
            )
        return path

    def _prepare(self, name: str) -> str:
        path = self._path(name)
        os.makedirs(os.path.dirname(path), exist_ok=True)
        if not os.path.exists(ignore := self._path(".gitignore")):
            with open(ignore, "wb") as file:
                file.write(b"*\n")
        return path

    def _damaged(self, name: str) -> AgentteamError:
        return AgentteamError(
            "is damaged, or was written by another version of agentteam",
            path=f"{layout.RUNS}/{name}",
            hint="Delete it, and start a new run.",
        )


def session_file(session: str) -> str:
    return f"sessions/{_safe(session)}.json"


def _safe(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9-]", "_", name)[:100]
