"""What a tool call would do. One half of the guard works this out, and the other says who may do it."""

from typing import NamedTuple

# Stand-ins, inside an argument or a path, for text that only running the command would reveal.
ANYTHING = "\ue000"
A_NAME = "\ue001"  # Some file name, revision or number: not an option.

# Effects on the path that is their subject.
READ = "read"
MENTION = "mention"  # Given to a program that we do not know.
WRITE = "write"
REMOVE = "remove"  # The path and all below it.
REFORMAT = "reformat"  # By a formatter or fixer that was given the path.
FOLDER = "folder"  # Making one.

# Effects whose subject is the command.
CHECK = "check"
INIT = "init"
DOCS = "docs"
BUILD = "build"
BUMP = "bump"  # Changes version and changelog files.
REWRITE = "rewrite"  # Known to change files, though not which.
RUN = "run"  # A program that we do not know.
UNCLEAR = "unclear"
STAGE = "stage"  # Changes git's index or makes a branch, and leaves the files alone.
SWITCH = "switch"
COMMIT = "commit"
OUTWARD = "outward"  # Push, tag, merge, publish, deploy, or a message to the outside.
STEER = "steer"  # Changes the team or a run, or starts a client that is not guarded.
SPAWN = "spawn"
UNREADABLE = "unreadable"  # Too large, too deep or misshapen to be judged.


class Effect(NamedTuple):
    kind: str
    subject: str
    words: tuple[str, ...] = ()
    """The command that has the effect, without its wrappers."""


def is_known(text: str) -> bool:
    return ANYTHING not in text and A_NAME not in text


def shown(text: str) -> str:
    text = " ".join(text.replace(ANYTHING, "$...").replace(A_NAME, "$...").split())
    return f"`{text[:100]}...`" if len(text) > 100 else f"`{text}`"


def doing(kind: str) -> list[Effect]:
    """An effect of the command at hand. The caller fills in which command that is."""
    return [Effect(kind, "")]


def on(kind: str, paths: list[str]) -> list[Effect]:
    return [Effect(kind, path) for path in paths if path and path != "-"]
