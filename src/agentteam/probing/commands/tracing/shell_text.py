"""The commands of a shell text, each with the folder that it runs in."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from agentteam.probing.tasks.model import UNKNOWN
from agentteam.repo.repo import Repo, join

if TYPE_CHECKING:
    from agentteam.shell import Command

MAX_SCRIPT_CHARACTERS = 20_000

_CI_EXPRESSION = re.compile(r"\$\{\{.*?\}\}")
_LEADING_VARIABLE = re.compile(r"^\$.*?/")
# `cd -`, or `cd "$REPO_ROOT"` and the like.
_WAY_BACK = re.compile(r"-|\$\{?\w*(root|top|repo|base|pwd)\w*\}?", re.IGNORECASE)


def placed_commands(repo: Repo, script: str, folder: str) -> Iterator[tuple[Command, str]]:
    """Yield each command of a script with its folder. A `cd` to an unknown place is passed over."""
    folder_of_shell: dict[tuple[int, ...], str] = {(): folder}
    for command in _parsed(script):
        if not command.words:
            continue
        # A subshell starts where the shell around it is.
        shell = command.subshells
        while shell not in folder_of_shell:
            shell = shell[:-1]
        here = folder_of_shell[shell]
        if command.words[0] in ("cd", "pushd", "popd"):
            folder_of_shell[command.subshells] = _entered(repo, command.words, here, folder)
        else:
            yield command, here


def without_leading_variable(path: str) -> str:
    """Return `scripts/test.sh` for `$ROOT/scripts/test.sh`."""
    return _LEADING_VARIABLE.sub("", path)


def _entered(repo: Repo, words: Sequence[str], here: str, start: str) -> str:
    target = words[1] if len(words) > 1 else ""
    if words[0] == "popd" or _WAY_BACK.fullmatch(target):
        return start
    # `$ROOT/backend` most likely starts at the root.
    for place in (join(here, target), join(".", without_leading_variable(target))):
        if repo.is_folder(place):
            return place
    return here


@lru_cache(maxsize=4096)
def _parsed(script: str) -> tuple[Command, ...]:
    from agentteam.shell import parse  # Slow to import, and not every repository needs it.

    return parse(_CI_EXPRESSION.sub(UNKNOWN, script[:MAX_SCRIPT_CHARACTERS])).commands
