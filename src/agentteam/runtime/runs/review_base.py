"""Which change a review is about: the uncommitted one, or else the branch."""

from pathlib import Path
from typing import NamedTuple

from agentteam.errors import AgentteamError
from agentteam.repo.git import run_git, untracked_paths
from agentteam.runtime.checkout import is_in_repository
from agentteam.runtime.snapshots import Snapshots
from agentteam.text import code

# Where a branch usually starts. The remote's own default comes first.
_DEFAULT_BRANCHES = (
    *("origin/HEAD", "origin/main", "origin/master"),
    *("main", "master", "trunk", "develop"),
)
_FETCH_HINT = "In a shallow clone, fetch the history of both branches first."


class ReviewBase(NamedTuple):
    snapshot: str
    description: str
    """What is reviewed, such as "the uncommitted change"."""


def review_base(snapshots: Snapshots, folder: str, named: str) -> ReviewBase:
    """Where the change begins. `named` is the user's BASE, if any. Raises if there is no change."""
    if not is_in_repository(Path(folder)):
        raise AgentteamError("a review needs a git repository, to tell what has changed")
    tree = snapshots.take(folder)
    if named:
        base = _since(snapshots, folder, named)
    else:
        base = _uncommitted_or_branch(snapshots, folder, tree)
    if base.snapshot == tree:
        raise AgentteamError(
            f"there is nothing to review: {base.description} is empty",
            hint="Name the branch or commit at which the change begins.",
        )
    return base


def _since(snapshots: Snapshots, folder: str, revision: str) -> ReviewBase:
    """The point at which HEAD's branch left the revision."""
    commit = _commit(folder, revision)
    if not commit:
        raise AgentteamError(
            f"git knows no branch or commit {code(revision)}",
            hint=f"Name the one at which the change begins, or none. {_FETCH_HINT}",
        )
    fork = _fork_point(folder, commit)
    if not fork:
        raise AgentteamError(f"{code(revision)} shares no history with HEAD", hint=_FETCH_HINT)
    return ReviewBase(snapshots.of_commit(fork, folder), f"the change since {code(revision)}")


def _uncommitted_or_branch(snapshots: Snapshots, folder: str, tree: str) -> ReviewBase:
    """HEAD if a tracked file has changed, or else the point at which the branch began."""
    head = snapshots.of_commit("HEAD", folder)
    uncommitted = ReviewBase(head, "the uncommitted change")
    changed = snapshots.changed_paths(head, tree)
    # A stray log must not stand in for the branch, so untracked files alone do not decide.
    if changed and not set(changed).issubset(untracked_paths(Path(folder))):
        return uncommitted
    for name in _DEFAULT_BRANCHES:
        if _commit(folder, name) and _commit(folder, "HEAD"):
            branch = _since(snapshots, folder, name)
            if changed and branch.snapshot == head:
                return uncommitted
            return branch
    return uncommitted


def _commit(folder: str, revision: str) -> str:
    """The id of the commit that git knows by this name, or ""."""
    arguments = ("rev-parse", "--quiet", "--verify", "--end-of-options", f"{revision}^{{commit}}")
    return run_git(Path(folder), *arguments, accept=(0, 1, 128)).strip()


def _fork_point(folder: str, commit: str) -> str:
    return run_git(Path(folder), "merge-base", commit, "HEAD", accept=(0, 1, 128)).strip()
