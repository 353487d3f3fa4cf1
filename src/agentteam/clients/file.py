"""A file as it should be on disk, before anyone's edits are merged in."""

from dataclasses import dataclass


@dataclass(frozen=True)
class File:
    path: str
    text: str
    role: str = ""
    """The role, if this is an agent file."""
    merged: bool = True
    """Whether people may edit it, so that it has a stored base and their edits are merged.

    If not, `text` replaces what is there. That holds for the config, the policy, the copied
    library and the client's settings, whose new text already has what must be kept.
    """
    reason: str = ""
    """For a file that is not merged: what the proposal says of it."""
    saves_old: bool = False
    """For a file that is not merged: the text that it replaces may be someone's work."""
    is_record: bool = False
    """For a file that is not merged: its change is bookkeeping, which nobody is asked about."""
