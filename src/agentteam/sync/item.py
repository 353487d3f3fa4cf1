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
    """A file that agentteam did not write, and leaves alone."""
    STAYS_DELETED = "stays-deleted"
    UNCHANGED = "unchanged"
    RECORD = "record"
    """Our own bookkeeping, which nobody is asked about."""


_OUT_OF_DATE = (
    Action.ADD,
    Action.CHANGE,
    Action.ADOPT,
    Action.REMOVE,
    Action.RELEASE,
    Action.CONFLICT,
)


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
    """The text to leave on disk. None: there is to be no file."""
    role: str = ""
    reason: str = ""
    notes: tuple[str, ...] = ()
    conflicts: tuple[Conflict, ...] = ()
    home: str = ""
    """The path that it was generated for, which names its base after a move. Empty: no base."""
    base: str | None = None
    """What was last generated."""
    generated: str | None = None
    """What is generated now, and becomes the base."""
    saved: tuple[tuple[str, str], ...] = ()
    """Texts that would otherwise be lost: for each, the path to keep it at and the text."""
    original: str | None = None
    """For an adopted file: the record of what it was before, which is kept beside its base."""
    deleted: tuple[str, ...] | None = None
    """The parts that the user deleted and that no base shows any more. None: as they are stored."""
    announcement: str = ""
    """For a record: a text to keep beside it while the files that it describes are written."""
    unfinished: bool = False
    """A run was stopped before it had put the base in its place."""

    @property
    def pending(self) -> bool:
        """Whether the team is out of date because of this file."""
        return self.action in _OUT_OF_DATE

    @property
    def writes(self) -> bool:
        """Whether there is anything to write or delete, in the file or in its base."""
        if self.action == Action.CONFLICT:
            return False
        return self.after != self.before or self.generated != self.base or self.unfinished
