"""The output of commands on disk, under `.agentteam/runs/verify/logs/`."""

import os
import re
import shutil
import threading
import time
from contextlib import suppress
from pathlib import Path

from agentteam import layout
from agentteam.runtime.runs.pruning import verifications_in_use
from agentteam.runtime.runs.store import Store
from agentteam.runtime.verification import LOG_GAP, LOGS, RESULTS
from agentteam.text import printable

# A log keeps this much of the start of the output, and as much of its end.
KEPT_BYTES = 1_000_000
KEPT_LOG_FOLDERS = 50
KEPT_RESULTS = 200
MAX_LINE_LENGTH = 400
_END_BYTES = 64_000
_MAX_NAME_LENGTH = 40
# A terminal's codes for colour and movement, and those for titles and links.
_ESCAPE_SEQUENCE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\n]*(\x07|\x1b\\)|\x1b\(B")


class BoundedLog:
    """A file that holds the start of some output at once, and its end when it is closed."""

    def __init__(self, path: Path) -> None:
        self._file = path.open("xb", buffering=0)
        self._room = KEPT_BYTES
        self._end = bytearray()
        self._left_out = 0
        self._lock = threading.Lock()

    def __enter__(self) -> "BoundedLog":
        return self

    def add(self, chunk: bytes) -> None:
        with self._lock:
            if self._file.closed:
                return
            start = chunk[: self._room]
            self._room -= len(start)
            # On a full disk the pipe must still be emptied, or the command would hang.
            with suppress(OSError):
                self._file.write(start)
            self._end += chunk[len(start) :]
            excess = len(self._end) - KEPT_BYTES
            if excess > 0:
                del self._end[:excess]
                self._left_out += excess

    def __exit__(self, *_: object) -> None:
        with self._lock, self._file:
            if self._left_out:
                self._file.write(f"\n{LOG_GAP} {self._left_out:,} bytes]\n".encode())
            self._file.write(self._end)


class LogFolder:
    """The logs of one call of `verify`."""

    def __init__(self, root: Path) -> None:
        self._store = Store(str(root))
        self._name = f"{LOGS}/{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}"
        self._count = 0
        self._keep_newest(LOGS, KEPT_LOG_FOLDERS - 1)
        self._keep_newest(RESULTS, KEPT_RESULTS - 1)

    def new_log(self, command: str) -> str:
        """Return the path, from the root, for a command's log."""
        self._count += 1
        words = "-".join(re.findall("[A-Za-z0-9]+", command))[:_MAX_NAME_LENGTH]
        name = f"{self._name}/{self._count:02}-{words}.log"
        self._store.path_to_write(name)
        return f"{layout.RUNS}/{name}"

    def _keep_newest(self, name: str, count: int) -> None:
        folder = Path(self._store.path_to_write(f"{name}/any")).parent
        # Another `verify` may be doing the same.
        with suppress(OSError):
            newest_first = sorted(folder.iterdir(), key=os.path.getmtime, reverse=True)
            old = newest_first[count:]
            # A run compares each failure with the log of the same check from its start.
            in_use = verifications_in_use(self._store) if old else set()
            for path in old:
                if f"{layout.RUNS}/{name}/{path.name}" in in_use:
                    continue
                if path.is_dir() and not path.is_symlink():
                    shutil.rmtree(path)
                else:
                    path.unlink()


def end_of_log(file: Path, count: int) -> list[str]:
    """Return the last lines of a log as inert text, much as a terminal would have shown them."""
    try:
        with file.open("rb") as stream:
            stream.seek(max(0, file.stat().st_size - _END_BYTES))
            text = stream.read().decode(errors="replace")
    except FileNotFoundError:
        return []  # The command cleaned it away, as `git clean -x` does.
    lines = []
    for line in _ESCAPE_SEQUENCE.sub("", text).rstrip().split("\n")[-count:]:
        # A progress bar writes over its line.
        shown = line.rstrip().rpartition("\r")[2]
        if len(shown) > MAX_LINE_LENGTH:
            shown = shown[:MAX_LINE_LENGTH] + "…"
        lines.append(printable(shown))
    return lines if any(lines) else []
