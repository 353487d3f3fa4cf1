"""The files that a program is pointed at, where we do not know what it does with them."""

import os
import re
from itertools import pairwise

from agentteam.runtime.guard.effects import Effect, Kind, on
from agentteam.runtime.guard.places import joined
from agentteam.runtime.guard.programs.command import ShellCommand
from agentteam.secret_files import is_secret

# A program keeps the file after such an option to itself, or leaves it out.
_OPTION_THAT_SHOWS_NOTHING = "env-?file|exclude|ignore"
# A path that is the first argument of a function, as in `open('.env')`.
_PATH_IN_CODE = r"""\(\s*["']([\w./-]{1,200})["']"""
_INTERPRETERS = ("python", "node", "deno", "bun", "tsx", "ruby", "perl", "php")
# A suffix, a key in some data, a sentence, or a piece of code such as `process.env`.
_MORE_LIKELY_NO_FILE = r"\.key|\.pem|credentials|.* .*|.*\.env"
_MAX_PATH_LENGTH = 300
_MAX_PATHS = 200


def mentioned_files(command: ShellCommand) -> list[Effect]:
    """A mention of each path in the arguments, or in code that is written out."""
    paths = []
    for before, word in pairwise(command.words):
        may_be_path = not word.startswith("-") and len(word) < _MAX_PATH_LENGTH
        if may_be_path and not re.search(_OPTION_THAT_SHOWS_NOTHING, before):
            paths.append(word.removeprefix("@"))  # curl sends `@PATH`.
    if command.program in _INTERPRETERS:
        paths += re.findall(_PATH_IN_CODE, " ".join([*command.arguments, command.stdin]))
    return on(Kind.MENTION, paths[:_MAX_PATHS])


def files_read(command: ShellCommand, strings: list[str]) -> list[Effect]:
    """A reading of each file that code which only reads has among its strings."""
    paths = []
    for text in dict.fromkeys(strings):
        if len(text) >= _MAX_PATH_LENGTH or not text.isprintable():
            continue
        path = os.path.expanduser(text)
        if _names_a_secret(text.rstrip("*")) or os.path.isfile(joined(command.cwd, path)):
            paths.append(path)
    return on(Kind.READ, paths)


def _names_a_secret(text: str) -> bool:
    """Whether a string is a secret file's name, which the code may join to any folder."""
    if not is_secret(text):
        return False
    if text.startswith(".env") or "/" in text:
        return True
    return not re.fullmatch(_MORE_LIKELY_NO_FILE, text)
