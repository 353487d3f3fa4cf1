"""What is to happen to one file, as plain data."""

from dataclasses import dataclass
from enum import StrEnum


class Action(StrEnum):
    ADD = "add"
    CHANGE = "change"
    ADOPT = "adopt"
    REMOVE = "remove"
    RELEASE = "release"
    """No longer generated, but edited: the file stays, and is the user's own from now on."""
    CONFLICT = "conflict"
    KEEP = "keep"
    """Not ours."""
    STAYS_DELETED = "stays-deleted"
    UNCHANGED = "unchanged"
    RECORD = "record"
    """Our own bookkeeping, which nobody is asked about."""


PENDING = (Action.ADD, Action.CHANGE, Action.ADOPT, Action.REMOVE, Action.RELEASE, Action.CONFLICT)


@dataclass(frozen=True)
class Conflict:
    """One place that both sides changed. An empty text was deleted."""

    where: str
    mine: str
    new: str


@dataclass(frozen=True)
class Item:
    path: str
    action: Action
    before: str | None = None
    """The text on disk, with its own line endings and BOM. None: there is no file."""
    after: str | None = None
    role: str = ""
    reason: str = ""
    notes: tuple[str, ...] = ()
    conflicts: tuple[Conflict, ...] = ()
    home: str = ""
    """The path that the file was generated for, which names its base even after a move. Empty: it has no base."""
    base: str | None = None
    """What was last generated."""
    generated: str | None = None
    """What is generated now, and becomes the base."""
    saved: tuple[tuple[str, str], ...] = ()
    """Texts that would otherwise be lost, each with the path to keep it at."""
    unfinished: bool = False
    """A run was stopped before it had put the base in its place."""

    @property
    def pending(self) -> bool:
        """Whether the team is out of date because of this file."""
        return self.action in PENDING

    @property
    def writes(self) -> bool:
        differs = self.after != self.before or self.generated != self.base
        return self.action != Action.CONFLICT and (differs or self.unfinished)
