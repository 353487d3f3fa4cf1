"""A file as it should be on disk, before anyone's edits are merged in."""

from dataclasses import dataclass


@dataclass(frozen=True)
class File:
    path: str
    text: str
    role: str = ""
    """The role, if this is an agent file."""
    merged: bool = True
    """People may edit it, so it has a stored base. Otherwise `text` replaces what is there, and has taken that into
    account if it must: the config, the policy, the copied library and the client's settings."""
