"""A repository's recent commits. Only trees are compared, so no filter, diff driver or signature check ever runs."""

import os
import re
from dataclasses import dataclass, replace
from pathlib import Path

from agentteam.repo.git import run_git

# No path starts with a slash, so this tells a commit from a file.
_FORMAT = "--format=/%H %P%n%an <%ae>%n%s"
_HEADER = re.compile(r"/([0-9a-f]+) ([0-9a-f ]*)\n(.*)\n(.*)", re.DOTALL)
_WHATEVER_THE_CONFIG = (
    *(
        "--no-ext-diff",
        "--no-textconv",
        "--no-show-signature",
        "--no-notes",
        "--no-mailmap",
        "--no-renames",
    ),
    *("--no-color", "--encoding=UTF-8", "--ignore-submodules=all", f"-O{os.devnull}"),
)


@dataclass(frozen=True)
class Commit:
    id: str
    parents: tuple[str, ...]
    author: str
    subject: str
    files: tuple[str, ...] = ()
    """Empty for a merge, and for a first commit, which in a shallow clone would seem to add every file."""


@dataclass(frozen=True)
class History:
    commits: tuple[Commit, ...] = ()
    """Newest first."""
    is_cut_short: bool = False
    """The clone lacks commits that were asked for."""


def read_history(root: Path, limit: int) -> History:
    output = run_git(
        root,
        "log",
        f"-{limit}",
        "-z",
        "--name-only",
        _FORMAT,
        *_WHATEVER_THE_CONFIG,
        "--ignore-missing",
        "HEAD",
        "--",
    )
    found: list[tuple[Commit, list[str]]] = []
    for field in output.split("\0"):
        if header := _HEADER.fullmatch(field):
            found.append((Commit(header[1], tuple(header[2].split()), header[3], header[4]), []))
        elif field and found:
            files = found[-1][1]
            files.append(field if files else field.removeprefix("\n"))
    commits = tuple(
        replace(commit, files=tuple(files)) if commit.parents else commit for commit, files in found
    )
    is_cut_short = (
        len(commits) < limit
        and run_git(root, "rev-parse", "--is-shallow-repository").strip() == "true"
    )
    return History(commits, is_cut_short)
