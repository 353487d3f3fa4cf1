"""A program in a real pseudo-terminal, and the screen that a person would see."""

import time

import pexpect
import pyte

UP = "\x1b[A"
DOWN = "\x1b[B"
ENTER = "\r"
ESCAPE = "\x1b"
SPACE = " "
CTRL_C = "\x03"
CTRL_U = "\x15"
PATIENCE_SECONDS = 90


def unwrapped(text):
    """The text on one line, so that a search does not depend on where the output was wrapped."""
    return " ".join(text.split())


class Terminal:
    def __init__(self, command, *, cwd, env, columns=80, rows=50):
        self.screen = pyte.Screen(columns, rows)
        self.screen.write_process_input = lambda answer: self.child.send(answer)
        self.stream = pyte.ByteStream(self.screen)
        self.raw = b""
        program, *arguments = map(str, command)
        env = {"TERM": "xterm-256color", **env}
        self.child = pexpect.spawn(program, arguments, cwd=cwd, env=env, dimensions=(rows, columns))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.child.close(force=True)

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display).strip()

    def send(self, *keys):
        self.child.send("".join(keys))

    def wait_for(self, expected):
        """`expected` is text on the screen, or a function that says whether the wait is over."""
        holds = expected if callable(expected) else lambda: expected in self.text
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not holds():
            still_running = self._read() and time.monotonic() < deadline
            assert still_running or holds(), f"never saw {expected!r} on:\n{self.text}"

    def exit_code(self):
        self.wait_for(lambda: not self._read())
        return self.child.wait()

    def _read(self):
        """Whether the program is still running, once what it wrote is on the screen."""
        try:
            data = self.child.read_nonblocking(65536, 0.05)
        except pexpect.TIMEOUT:
            return True
        except pexpect.EOF:
            return False
        self.raw += data
        self.stream.feed(data)
        return True
