"""What a tool call would do. `scripts` and `programs` work this out, and `access` says who may."""

from collections.abc import Iterable
from enum import StrEnum, auto
from typing import NamedTuple

# Stand-ins, inside an argument or a path, for text that only running the command would reveal.
ANYTHING = "\ue000"
A_NAME = "\ue001"  # Some file name, revision or number: not an option.

_MAX_SHOWN = 100


class Kind(StrEnum):
    # The subject of these is a path.
    READ = auto()
    MENTION = auto()  # It is given to a program that we do not know.
    WRITE = auto()
    REMOVE = auto()  # The path and all below it.
    REFORMAT = auto()  # By a formatter or fixer that was given the path.
    MAKE_FOLDER = auto()
    OUTPUT = auto()  # A check or a build is told to write its result there.

    # The subject of these is the command.
    CHECK = auto()
    SET_UP = auto()
    DOCS = auto()
    BUILD = auto()
    PACKAGE = auto()  # A build that does more: it makes an image, installs, or rewrites files.
    FETCH = auto()  # Reads from a server on another machine.
    BUMP = auto()  # Changes version and changelog files.
    REWRITE = auto()  # Known to change files, though not which.
    RUN = auto()  # A program that we do not know.
    STAGE = auto()  # Changes git's index or makes a branch, and leaves the files alone.
    ALTER = auto()  # Changes git's branches, remotes or worktrees, and leaves the files alone.
    SWITCH = auto()
    DESTROY = auto()  # Throws away uncommitted work, a stash, a branch or stored data.
    OTHER_HOST = auto()  # Runs a command on another machine, or sends it data.
    COMMIT = auto()
    OUTWARD = auto()  # Push, tag, merge, publish, deploy, or a message to the outside.
    STEER = auto()  # Changes the team or a run, or starts a client that is not guarded.
    START_AGENT = auto()  # Or a skill, which is then the subject.
    CALL = auto()  # Every command has this, whatever else it does, so that the config can deny it.

    # The subject of these is the cause.
    UNCLEAR = auto()  # It depends on text that only running it would reveal.
    UNREADABLE = auto()  # Too large, too deep or misshapen to be judged.


class Effect(NamedTuple):
    kind: Kind
    subject: str
    words: tuple[str, ...] = ()
    """The command that has the effect, without its wrappers."""


def doing(*kinds: Kind) -> list[Effect]:
    """Effects of the command at hand. `command_effects` fills in which command that is."""
    return [Effect(kind, "") for kind in kinds]


def on(kind: Kind, paths: Iterable[str]) -> list[Effect]:
    """An effect on each path. `-` is no path, but the standard input or output."""
    return [Effect(kind, path) for path in paths if path not in ("", "-")]


def only(effects: Iterable[Effect], *kinds: Kind) -> list[Effect]:
    """The effects that are of one of these kinds."""
    return [effect for effect in effects if effect.kind in kinds]


def is_known(text: str) -> bool:
    """Whether the text holds no stand-in."""
    return ANYTHING not in text and A_NAME not in text


def shown(text: str) -> str:
    """The text as a refusal quotes it: on one line, short, and in backticks."""
    text = " ".join(text.replace(ANYTHING, "$...").replace(A_NAME, "$...").split())
    if len(text) > _MAX_SHOWN:
        return f"`{text[:_MAX_SHOWN]}...`"
    return f"`{text}`"
