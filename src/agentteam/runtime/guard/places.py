"""Where a path really leads."""

import os
import re
from collections.abc import Sequence
from typing import NamedTuple

from agentteam.runtime.guard.effects import A_NAME, ANYTHING

# No system opens a longer path, and following one takes time by the square of its length.
MAX_PATH = 4096

# Stands for what `mktemp` makes in the temporary folder.
MADE_BY_MKTEMP = f"tmp.{A_NAME}"
# In the temporary folder, a name that starts like this can be anyone's, or is a running program's.
_NOBODYS_OWN = ("*", "?", "[", A_NAME, ".", "claude-", "ssh-", "tmux-", "systemd-")

_GIT_BASH_DRIVE = r"^/([a-zA-Z])/"
_IN_OUR_FOLDERS = r"\.(agentteam|claude)(/.*|$)"
# Claude Code makes its worktrees inside the project. A path there counts as the same path here.
_WORKTREE = r"^\.claude/worktrees/[^/]+(/|$)"


class Place(NamedTuple):
    path: str
    """From the root of the repository that holds it, with `/`. Absolute where none does."""
    repo: str | None
    """`.` for the project, a related repository as the config names it, or None."""
    real: str
    """Absolute, with every link followed."""


def joined(cwd: str, path: str) -> str:
    """The path from a working folder. It is not normalised: `link/..` is where the link leads."""
    if not path:
        return cwd
    if os.name == "nt":
        path = re.sub(_GIT_BASH_DRIVE, r"\1:/", path)
        if path.startswith("/tmp/"):  # This is Git Bash's name for the user's temporary folder.
            path = scratch_folder() + path.removeprefix("/tmp")
    if path.startswith((ANYTHING, "/dev/")):
        return path
    return os.path.join(cwd, path)


def locate(path: str, root: str, related_repos: Sequence[str]) -> Place:
    """The place of an absolute path. One with an unknown start is taken to be in the project."""
    if path.startswith(ANYTHING):
        ours = re.search(_IN_OUR_FOLDERS, path)
        return Place(ours[0] if ours else path, ".", path)
    if len(path) >= MAX_PATH:
        path = os.path.normpath(path)[:MAX_PATH]
    real = os.path.realpath(path)
    for repo in (".", *related_repos):
        inside = below(real, os.path.realpath(os.path.join(root, os.path.expanduser(repo))))
        if inside is not None:
            return Place(re.sub(_WORKTREE, "", inside) or ".", repo, real)
    return Place(real.replace(os.sep, "/"), None, real)


def below(path: str, folder: str) -> str | None:
    """The way from a folder down to a path, or None if there is none."""
    prefix = os.path.join(folder, "")
    if not os.path.normcase(os.path.join(path, "")).startswith(os.path.normcase(prefix)):
        return None
    return path[len(prefix) :].replace(os.sep, "/") or "."


def scratch_folder() -> str:
    return os.environ.get("TMPDIR") or os.environ.get("TEMP") or "/tmp"


def is_scratch(real: str, root: str) -> bool:
    """Whether a path is in the temporary folder, and not near a project or home folder there."""
    if below(real, os.path.realpath(root)) is not None:
        return False
    for folder in map(os.path.realpath, (scratch_folder(), "/tmp")):
        inside = below(real, folder)
        if inside is None or inside == ".":
            continue
        for taken in (root, os.path.expanduser("~")):
            taken_inside = below(os.path.realpath(taken), folder) or ""
            if taken_inside.partition("/")[0] == inside.partition("/")[0]:
                return False
        return True
    return False


def may_be_anothers_scratch(real: str) -> bool:
    """Whether a path in the temporary folder sweeps across it, or names a running program's."""
    for folder in map(os.path.realpath, (scratch_folder(), "/tmp")):
        inside = below(real, folder)
        if inside is None or not inside.startswith(_NOBODYS_OWN):
            continue
        # Claude Code gives each session a scratch folder in `claude-USER/PROJECT/SESSION/`.
        is_in_a_session = inside.startswith("claude-") and inside.count("/") > 2
        return not is_in_a_session
    return False


def is_scratch_path(path: str, root: str) -> bool:
    """Whether an absolute path, which may hold stand-ins, surely leads to a scratch place."""
    if ANYTHING in path or len(path) >= MAX_PATH:
        return False
    return is_scratch(os.path.realpath(path), root)


def typical_name(glob: str) -> str:
    """A name that a glob matches: `.env` for `**/.env*`."""
    return re.sub(r"\*+/?", "", glob)
