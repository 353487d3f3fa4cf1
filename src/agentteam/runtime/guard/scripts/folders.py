"""Where a script's commands run, as far as its `cd` commands tell."""

import os
from typing import NamedTuple

from agentteam.runtime.guard.effects import ANYTHING
from agentteam.runtime.guard.places import MADE_BY_MKTEMP, joined, scratch_folder
from agentteam.runtime.guard.programs.arguments import getopt
from agentteam.shell import Command

CHANGES_FOLDER = ("cd", "pushd", "popd", "set-location")
_MAX_POSSIBLE = 8


class _Whereabouts(NamedTuple):
    in_chain: list[str]
    """Where the shell is while its `&&` chain holds."""
    possible: list[str]
    """Everywhere it may be once the chain ends, since a `cd` may have failed or been skipped."""


class WorkingFolders:
    """Keeps the working folder of the script and of each of its subshells."""

    def __init__(self, cwd: str, new_folders: set[str]) -> None:
        """`new_folders` are not there yet, but will be once the script has got this far."""
        self._new_folders = new_folders
        self._by_subshell: dict[tuple[int, ...], _Whereabouts] = {(): _Whereabouts([cwd], [cwd])}

    def enter(self, command: Command) -> list[str]:
        """The folders in which the next command of the script may run."""
        scope = command.subshells
        while scope not in self._by_subshell:
            scope = scope[:-1]
        in_chain, possible = self._by_subshell[scope]
        if command.after != "&&" and not command.substituted:
            in_chain = possible
        self._by_subshell[command.subshells] = _Whereabouts(in_chain, possible)
        return in_chain

    def change(self, command: Command, words: list[str]) -> None:
        """Follow the `cd` that was entered last. `words` are its expanded words."""
        here, possible = self._by_subshell[command.subshells]
        operands = getopt(words[1:]).all_operands
        target = os.path.expanduser("~")
        if operands and operands[0]:
            target = operands[0]
        has_glob = any(word.globs and not word.expansions for word in command.words)
        moved = [ANYTHING]
        if target != "-" and words[0] != "popd" and not has_glob:
            moved = _unique([os.path.normpath(joined(cwd, target)) for cwd in here])

        always_runs = not command.conditional and not command.after and here == possible
        if always_runs and all(map(self._will_exist, moved)):
            possible = list(moved)
        else:
            possible = _unique(moved + possible)[:_MAX_POSSIBLE]
        if command.conditional and target.startswith(".."):
            possible.append(ANYTHING)  # A loop may climb any number of times.
        self._by_subshell[command.subshells] = _Whereabouts(moved, possible)

    def _will_exist(self, folder: str) -> bool:
        made_by_mktemp = folder == os.path.normpath(f"{scratch_folder()}/{MADE_BY_MKTEMP}")
        return made_by_mktemp or folder in self._new_folders or os.path.isdir(folder)


def _unique(folders: list[str]) -> list[str]:
    return list(dict.fromkeys(folders))
