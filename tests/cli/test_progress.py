import io
import threading

import pytest

from agentteam.cli import progress
from agentteam.cli.terminal import note


class Screen(io.StringIO):
    def __init__(self, is_terminal):
        super().__init__()
        self.isatty = lambda: is_terminal
        self.written = threading.Event()

    def flush(self):
        self.written.set()


@pytest.fixture
def screen(monkeypatch):
    def install(*, is_terminal, delay):
        stream = Screen(is_terminal)
        monkeypatch.setattr("sys.stderr", stream)
        monkeypatch.setattr(progress, "DELAY_SECONDS", delay)
        progress.start()
        return stream

    return install


def test_long_work_shows_a_line_that_the_first_output_wipes(screen):
    stream = screen(is_terminal=True, delay=0.001)
    assert stream.written.wait(60)
    note("done")
    *_, shown, wiped, last = stream.getvalue().split("\r")
    assert shown.startswith("Reading the repository")
    assert (wiped, last) == (" " * len(shown), "done\n")


@pytest.mark.parametrize(("is_terminal", "delay"), [(True, 600), (False, 0)])
def test_short_work_and_a_pipe_get_none(screen, is_terminal, delay):
    stream = screen(is_terminal=is_terminal, delay=delay)
    note("done")
    assert stream.getvalue() == "done\n"
