"""All printing passes through here, so that text from a repository cannot steer the terminal."""

import errno
import io
import json
import os
import re
import sys
from collections.abc import Iterable
from typing import TextIO

from agentteam.cli import progress
from agentteam.text import printable

_MAX_WIDTH = 120
_MIN_WRAP_WIDTH = 24

_ANSI_CODES = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33, "cyan": 36}
# Printing replaces every escape character, so until then a style is this mark and an ANSI code.
# The mark is random, so that no repository can forge a style.
_MARK = f"\ue000{os.urandom(4).hex()}"
_MARKED_STYLE = re.compile(rf"{_MARK}(\d+)m")

# Windows reports a closed pipe as EINVAL.
_CLOSED_PIPE_ERRORS = (errno.EPIPE, errno.EINVAL)


def style(text: str, *styles: str) -> str:
    """Return the text in these styles. Pad it first: the result is longer than it looks."""
    if not text or not styles:
        return text
    opening = ""
    for name in styles:
        opening += f"{_MARK}{_ANSI_CODES[name]}m"
    return f"{opening}{text}{_MARK}0m"


def wrap(prefix: str, text: str, *styles: str, indent: int | None = None) -> str:
    """Return the prefix and the styled text, wrapped to the terminal.

    Further lines start below the start of the text, unless an `indent` is given.
    """
    import textwrap

    if indent is None:
        indent = len(_MARKED_STYLE.sub("", prefix))
    width = max(terminal_width() - indent - 1, _MIN_WRAP_WIDTH)
    # A path or a flag stays whole, so that it can be copied.
    lines = textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=False)
    styled_lines = [style(line, *styles) for line in lines]
    line_break = "\n" + " " * indent
    return (prefix + line_break.join(styled_lines)).rstrip()


def say(text: str = "") -> None:
    """Print a result, on stdout."""
    _print_styled(text, sys.stdout)


def say_lines(lines: Iterable[str]) -> None:
    for line in lines:
        say(line)


def note(text: str) -> None:
    """Print for people, on stderr, beside a result that a program may be reading."""
    _print_styled(text, sys.stderr)


def warn(text: str) -> None:
    note(f"{style('warning:', 'yellow')} {text}")


def print_error(text: str) -> None:
    note(f"{style('error:', 'red', 'bold')} {text}")


def print_json(data: object) -> None:
    # JSON escapes control characters by itself.
    _print(json.dumps(data, indent=2), sys.stdout)


def print_patch(patch: str) -> None:
    """Print a patch. A file or a pipe gets its very bytes, or `git apply` could not use it."""
    if sys.stdout.isatty():
        say(patch.removesuffix("\n"))
        return
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape", newline="")
    _print(patch.removesuffix("\n"), sys.stdout)


def is_interactive() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def is_stdout(path: str) -> bool:
    """Whether the shell sends our output to this file."""
    try:
        return os.path.samestat(os.lstat(path), os.fstat(sys.stdout.fileno()))
    except OSError:
        return False


def wants_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def terminal_width() -> int:
    from shutil import get_terminal_size

    return min(get_terminal_size(fallback=(100, 24)).columns, _MAX_WIDTH)


def _print_styled(text: str, stream: TextIO) -> None:
    text = printable(text)
    if wants_colour(stream):
        text = _MARKED_STYLE.sub("\x1b[\\1m", text)
    else:
        text = _MARKED_STYLE.sub("", text)
    _print(text, stream)


def _print(text: str, stream: TextIO) -> None:
    progress.stop()
    try:
        print(text, file=stream, flush=True)
    except OSError as error:
        if error.errno not in _CLOSED_PIPE_ERRORS:
            raise
        # The reader has seen enough, as `head` does. The command still finishes its work and
        # gives its exit code.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
