"""Everything that reaches the terminal passes through here, so text from a repository cannot steer it."""

import errno
import json
import os
import re
import sys
from typing import TextIO

from agentteam.cli import progress
from agentteam.text import printable

_CODES = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33, "cyan": 36}
# Styles travel as this mark until they are printed. No repository can know it, so none can forge a style.
_MARK = f"\ue000{os.urandom(4).hex()}"
_STYLE = re.compile(rf"{_MARK}(\d+)m")
MAX_WIDTH = 120


def style(text: str, *names: str) -> str:
    """Pad before styling: the result is longer than it looks."""
    return (
        "".join(f"{_MARK}{_CODES[name]}m" for name in names) + f"{text}{_MARK}0m"
        if text and names
        else text
    )


def say(text: str = "") -> None:
    _write(text, sys.stdout)


def note(text: str) -> None:
    """For people, beside a result that a program may be reading."""
    _write(text, sys.stderr)


def warn(text: str) -> None:
    note(f"{style('warning:', 'yellow')} {text}")


def complain(text: str) -> None:
    note(f"{style('error:', 'red', 'bold')} {text}")


def print_json(data: object) -> None:
    _emit(json.dumps(data, indent=2), sys.stdout)


def is_interactive() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def wants_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def width() -> int:
    from shutil import get_terminal_size

    return min(get_terminal_size((100, 24)).columns, MAX_WIDTH)


def hanging(first: str, text: str, *names: str, indent: int | None = None) -> str:
    """`text` after `first`, wrapped to the terminal and continued under its own start."""
    from textwrap import wrap

    indent = len(_STYLE.sub("", first)) if indent is None else indent
    lines = wrap(
        text, max(width() - indent - 1, 24), break_long_words=False, break_on_hyphens=False
    )
    return (first + f"\n{' ' * indent}".join(style(line, *names) for line in lines)).rstrip()


def _write(text: str, stream: TextIO) -> None:
    _emit(_STYLE.sub("\x1b[\\1m" if wants_colour(stream) else "", printable(text)), stream)


def _emit(text: str, stream: TextIO) -> None:
    progress.stop()
    try:
        print(text, file=stream, flush=True)
    except OSError as error:
        if error.errno not in (
            errno.EPIPE,
            errno.EINVAL,
        ):  # Windows gives the second for a closed pipe.
            raise
        # The reader has seen enough, as `head` does. The command still finishes its work and gives its exit code.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
