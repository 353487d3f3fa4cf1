"""A repository's recent commits.

Only trees are compared, so no filter, diff driver or signature check ever runs.
"""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from agentteam import layout
from agentteam.repo.git import run_git

# No path starts with a slash, so this tells a commit from a file.
_FORMAT = "--format=/%H %P%n%an <%ae>%n%s"
_HEADER = re.compile(r"/([0-9a-f]+) ([0-9a-f ]*)\n(.*)\n(.*)", re.DOTALL)
# These make the output the same, and run nothing, whatever the repository's config says.
_OVERRIDING_OPTIONS = (
    "--no-ext-diff",
    "--no-textconv",
    "--no-show-signature",
    "--no-notes",
    "--no-use-mailmap",  # Git knows the shorter spelling only from 2.27 on.
    "--no-renames",
    "--no-color",
    "--encoding=UTF-8",
    "--ignore-submodules=all",
    f"-O{os.devnull}",
)


@dataclass(frozen=True)
class Commit:
    id: str
    parents: tuple[str, ...]
    author: str
    subject: str
    files: tuple[str, ...] = ()
    """Empty for a merge, and for a first commit: in a shallow clone it seems to add every file."""


@dataclass(frozen=True)
class History:
    commits: tuple[Commit, ...] = ()
    """Newest first."""
    is_cut_short: bool = False
    """The clone lacks commits that were asked for."""


def read_history(root: Path, limit: int, *, with_files: bool = True) -> History:
    """The newest commits, up to the limit."""
    output = run_git(root, *log_arguments(root, limit, with_files=with_files))
    commits = _parse_log(output)
    if len(commits) >= limit:
        return History(commits)
    is_shallow = run_git(root, "rev-parse", "--is-shallow-repository").strip() == "true"
    return History(commits, is_cut_short=is_shallow)


def log_arguments(root: Path, limit: int, *, with_files: bool) -> tuple[str, ...]:
    """What `read_history` asks git."""
    files = "--name-only" if with_files else "--no-patch"
    options = (f"-{limit}", "-z", files, _FORMAT, *_OVERRIDING_OPTIONS)
    revisions = ["--ignore-missing", "HEAD", "--"]
    if not layout.is_work_tree(root):  # One folder of the repository has a team of its own.
        revisions = ["--relative", *revisions, "."]
    return ("log", *options, *revisions)


def paths_ever_committed(root: Path, paths: Sequence[str]) -> set[str]:
    """The files at or below these paths that any commit up to HEAD has touched."""
    options = ("-z", "--name-only", "--format=", "--root", "--no-follow", *_OVERRIDING_OPTIONS)
    # On standard input, any number of paths fits.
    wanted = "HEAD\n--\n" + "".join(f"{path}\n" for path in paths)
    literal = {"GIT_LITERAL_PATHSPECS": "1"}
    output = run_git(root, "log", *options, "--stdin", stdin=wanted, variables=literal)
    return {field.strip("\n") for field in output.split("\0")}


def _parse_log(output: str) -> tuple[Commit, ...]:
    entries: list[tuple[re.Match[str], list[str]]] = []
    for field in output.split("\0"):
        if header := _HEADER.fullmatch(field):
            entries.append((header, []))
        elif field and entries:
            _, files = entries[-1]
            if not files:  # A line break stands between the header and the first file.
                field = field.removeprefix("\n")
            files.append(field)
    commits = []
    for header, files in entries:
        commit_id, parents, author, subject = header.groups()
        if not parents.strip():
            files = []
        commits.append(Commit(commit_id, tuple(parents.split()), author, subject, tuple(files)))
    return tuple(commits)
