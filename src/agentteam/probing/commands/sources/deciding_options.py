"""The options that decide whether a check passes, such as `-D warnings` or `--all-features`.

The catalogue lists them as each tool's `needed_options`.
"""

import re
from collections.abc import Iterable, Sequence

from agentteam.commands.catalogue import fits_any
from agentteam.probing.commands.tracing.programs import tool_of
from agentteam.probing.commands.tracing.trace import TracedCall
from agentteam.repo.repo import Repo

# Of the options that decide a test run, these stand alone. Any other is followed by its value.
_FLAG = re.compile(r"--?(all-features|no-default-features|race|short|doctest-modules|unstable.*)")
# As in `-Dwarnings`.
_HAS_JOINED_VALUE = re.compile(r"-[A-Z]\w")


def deciding_options(repo: Repo, call: TracedCall) -> list[tuple[str, ...]]:
    """Return each deciding option of a call, with the word that holds its value if it has one."""
    options = []
    for position, word in enumerate(call.words):
        if word == "--":
            break
        if _deciding_name(repo, call, word):
            is_whole = "=" in word or _FLAG.fullmatch(word) or _HAS_JOINED_VALUE.match(word)
            length = 1 if is_whole else 2
            options.append(call.words[position : position + length])
    return options


def shared_options(by_call: Sequence[list[tuple[str, ...]]]) -> list[tuple[str, ...]]:
    """Return the options that each of one or more calls has."""
    return [option for option in by_call[0] if all(option in others for others in by_call)]


def deciding_names(repo: Repo, calls: Iterable[TracedCall]) -> set[str]:
    """Return the names of the options in some calls that decide the verdict."""
    names = set()
    for call in calls:
        for word in call.words:
            if name := _deciding_name(repo, call, word):
                names.add(name)
    return names


def _deciding_name(repo: Repo, call: TracedCall, word: str) -> str:
    """Return the name of the option in a word if it is a deciding one, or else nothing."""
    name = word.partition("=")[0]
    if _HAS_JOINED_VALUE.match(word):
        name = word[:2]
    return name if fits_any(name, tool_of(repo, call.words[0]).needed_options) else ""
