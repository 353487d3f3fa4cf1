"""What the parser returns."""

import re
from collections.abc import Mapping
from typing import NamedTuple

TOO_LARGE = "more text or nesting than can be read"


class Word(str):
    """A word without its quotes. Expansions stay as written: `"$HOME"/x` is `$HOME/x`."""

    source = ""
    expansions: tuple[str, ...] = ()
    """Each variable, substitution and calculation in it, as written."""
    splits = False
    """One of them is unquoted, so it may become several words."""
    globs = False
    """It holds an unquoted `*`, `?`, `[a]` or `{a,b}`."""

    @property
    def literal(self) -> bool:
        return not self.expansions and not self.globs


class Redirect(NamedTuple):
    operator: str
    target: Word
    """A file, a descriptor, or the text of a here-document or here-string."""

    @property
    def writes(self) -> bool:
        """Whether the target is opened for writing. `2>&1` opens nothing."""
        copies_descriptor = re.fullmatch(r">&(\d+-?|-)", self.operator + self.target)
        return ">" in self.operator and not copies_descriptor


class Command(NamedTuple):
    """`words` is empty for bare assignments, and for the redirects of a whole group or loop."""

    words: tuple[Word, ...] = ()
    env: Mapping[str, Word] = {}
    redirects: tuple[Redirect, ...] = ()
    line: int = 1
    text: str = ""
    """As written, with its assignments and without the redirects that follow it."""
    after: str = ""
    """`&&` or `||`, where one joins it to what came before."""
    conditional: bool = False
    """In an `if`, a `case` or a loop, or after `||`. What follows `&&` does not count."""
    function: str = ""
    """The function whose body holds it."""
    piped: bool = False
    """Any part of a pipeline."""
    substituted: bool = False
    """In `$(...)`, backquotes or `<(...)`. It comes before the command that uses its output."""
    subshells: tuple[int, ...] = ()
    """The subshells around it, outermost first. A `cd` reaches the later commands whose subshells
    start with its own."""
    loops: Mapping[str, tuple[Word, ...]] = {}
    """The values of each `for` variable around it."""


class Script(NamedTuple):
    commands: tuple[Command, ...]
    problems: tuple[str, ...] = ()
    """What was not understood. The commands are then a best effort."""
