"""One command, with all that surrounds it."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from agentteam.runtime.guard.declared import Declared
from agentteam.runtime.guard.effects import ANYTHING, Effect
from agentteam.runtime.guard.places import joined


class Call(NamedTuple):
    words: list[str]
    cwd: str
    declared: Declared
    command_effects: Callable[["Call"], list[Effect]]
    """Follows a command that this one runs."""
    script_effects: Callable[[str, str], list[Effect]]
    """Follows a script that this command hands to a shell, in a given folder."""
    env: Mapping[str, str] = {}
    stdin: str = ""
    """The text that it is fed, where that is written out."""
    piped_item: str = ANYTHING
    """What one line of its input is."""
    depth: int = 0

    def then(self, words: list[str], folder: str = "") -> list[Effect]:
        cwd = joined(self.cwd, folder) if folder else self.cwd
        return self.command_effects(
            self._replace(words=words, cwd=cwd, env={}, depth=self.depth + 1)
        )
