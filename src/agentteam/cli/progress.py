"""A sign of life on a terminal, for work that lasts over a second before it has anything to say."""

import sys
import threading
from itertools import count

DELAY_SECONDS = 1.0
_LINE = "Reading the repository ({} s)"

_showing: list[tuple[threading.Thread, threading.Event]] = []


def start() -> None:
    if sys.stderr.isatty():
        over = threading.Event()
        thread = threading.Thread(target=_show, args=(over,), daemon=True)
        _showing.append((thread, over))
        thread.start()


def stop() -> None:
    """Call it before anything else is printed or asked. It leaves the line empty."""
    while _showing:
        thread, over = _showing.pop()
        over.set()
        thread.join()


def _show(over: threading.Event) -> None:
    line = ""
    for seconds in count(1):
        if over.wait(DELAY_SECONDS):
            break
        line = _LINE.format(seconds)
        print(f"\r{line}", end="", file=sys.stderr, flush=True)
    if line:
        print(f"\r{' ' * len(line)}\r", end="", file=sys.stderr, flush=True)
