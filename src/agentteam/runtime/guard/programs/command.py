"""One command of a script, with all that surrounds it."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from agentteam.commands.catalogue import Catalogue
from agentteam.commands.tool_model import Tool
from agentteam.runtime.guard.effects import ANYTHING, Effect
from agentteam.runtime.guard.places import joined
from agentteam.runtime.guard.programs.declared import DeclaredCommands
from agentteam.runtime.policy import Policy


class Project(NamedTuple):
    """What is the same for every command of a tool call."""

    root: str
    policy: Policy
    catalogue: Catalogue
    declared: DeclaredCommands
    calls: list[tuple[str, ...]]
    """The words of each command that has been followed so far."""
    new_folders: set[str]
    """The scratch folders that earlier commands of the call have made."""
    new_worktrees: set[str]
    """Those of them that are worktrees."""


class ShellCommand(NamedTuple):
    words: list[str]
    """With variables and globs expanded."""
    cwd: str
    project: Project
    follow_command: Callable[["ShellCommand"], list[Effect]]
    follow_script: Callable[[str, str], list[Effect]]
    """Gives the effects of some shell text in a folder."""
    variables: Mapping[str, str] = {}
    """Those that are set for this command alone."""
    stdin: str = ""
    """The text that it is fed, where that is written out."""
    document: str = ""
    """Its here-document, with the variables expanded."""
    piped_line: str = ANYTHING
    """A stand-in for one line of its input."""
    depth: int = 0
    """How many wrappers are around it."""

    @property
    def program(self) -> str:
        return self.project.catalogue.program_of(self.words[0])

    @property
    def tool(self) -> Tool:
        """The catalogue's entry for the program, which is empty for an unknown one."""
        return self.project.catalogue.tool_or_blank(self.program)

    @property
    def arguments(self) -> list[str]:
        return self.words[1:]

    def starts(
        self, words: list[str], folder: str = "", variables: Mapping[str, str] | None = None
    ) -> list[Effect]:
        """The effects of a command that this one starts."""
        inner = self._replace(
            words=words,
            cwd=joined(self.cwd, folder),
            variables=variables or {},
            depth=self.depth + 1,
        )
        return self.follow_command(inner)
