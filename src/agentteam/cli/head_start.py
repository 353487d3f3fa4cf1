"""Letting git list the repository on another core while Python imports a subcommand."""

import argparse
from contextlib import AbstractContextManager, nullcontext

# These probe the repository at PATH before they change anything.
_PROBING_SUBCOMMANDS = ("init", "update", "check", "probe", "context")


def start_listing(arguments: argparse.Namespace) -> AbstractContextManager[None]:
    """Return a block inside which the repository's listing is already under way."""
    if arguments.subcommand not in _PROBING_SUBCOMMANDS:
        return nullcontext()
    from agentteam.repo import git

    root = git.project_root(arguments.path, here=getattr(arguments, "here", False))
    if git.git_top(root) is None:
        return nullcontext()
    return git.asked_ahead(root, git.LIST_UNTRACKED, git.LIST_DELETED, git.LIST_TRACKED)
