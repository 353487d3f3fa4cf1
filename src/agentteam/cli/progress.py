"""A sign of life on a terminal, for work that lasts over a second before it prints anything."""

import sys
import threading

DELAY_SECONDS = 1.0


class _Ticker(threading.Thread):
    def __init__(self, work: str) -> None:
        super().__init__(daemon=True)
        self.work = work
        self.stopped = threading.Event()

    def run(self) -> None:
        line = ""
        seconds = 0
        while not self.stopped.wait(DELAY_SECONDS):
            seconds += 1
            line = f"{self.work} ({seconds} s)"
            print(f"\r{line}", end="", file=sys.stderr, flush=True)
        if line:
            # Spaces wipe the line on any terminal, also on one that knows no escape codes.
            print(f"\r{' ' * len(line)}\r", end="", file=sys.stderr, flush=True)


_ticker: _Ticker | None = None


def start(work: str = "Reading the repository") -> None:
    global _ticker
    if _ticker is None and sys.stderr.isatty():
        _ticker = _Ticker(work)
        _ticker.start()


def stop() -> None:
    """Leave the line empty. Call it before anything else is printed or asked."""
    global _ticker
    if _ticker is not None:
        _ticker.stopped.set()
        _ticker.join()
        _ticker = None
