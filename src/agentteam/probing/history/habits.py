"""Turning what recent commits do into facts that do not come and go with each commit."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import NamedTuple

from agentteam.errors import AgentteamError
from agentteam.probing.facts import Fact
from agentteam.repo.git import asked_ahead
from agentteam.repo.history import Commit, log_arguments, read_history
from agentteam.repo.repo import Repo

# How many commits are read with their files, and how many for their subjects alone.
CHANGES_READ = 150
SUBJECTS_READ = 300


class Tally(NamedTuple):
    """A fact that history may show, and how many of the commits that count agree with it."""

    fact: Fact
    agreeing: int
    total: int


class Thresholds(NamedTuple):
    """The gap between the two shares is what keeps a fact steady."""

    found_above: float
    lost_below: float
    min_agreeing: int
    """So many commits must agree for a new fact. With fewer in all, a stored one is not judged."""


def history_read_ahead(repo: Repo) -> AbstractContextManager[None]:
    """Have git read the commits while the tree is probed."""
    changes = log_arguments(repo.root, CHANGES_READ, with_files=True)
    subjects = log_arguments(repo.root, SUBJECTS_READ, with_files=False)
    return asked_ahead(repo.root, changes, subjects)


def whole_history(repo: Repo, limit: int, *, with_files: bool) -> Sequence[Commit]:
    """The last commits, or none if this clone cannot give all of them."""
    if not repo.in_git:
        return ()
    try:
        history = read_history(repo.root, limit, with_files=with_files)
    except AgentteamError:
        return ()  # Such as a partial clone, which lacks old trees.
    if history.is_cut_short:
        return ()
    return history.commits


def habits(stored: Sequence[Fact], tallies: Sequence[Tally], limits: Thresholds) -> list[Fact]:
    """The stored facts that history has not clearly turned against, or else those it now shows.

    With no tally for it, as in a shallow clone, a stored fact stays.
    """
    tally_of = {tally.fact.value: tally for tally in tallies}
    kept = []
    for fact in stored:
        tally = tally_of.get(fact.value)
        if tally is None or tally.total < limits.min_agreeing:
            kept.append(fact)
        elif tally.agreeing >= limits.lost_below * tally.total:
            kept.append(replace(fact, note=tally.fact.note))
    if kept:
        return kept
    found = []
    for fact, agreeing, total in tallies:
        if agreeing >= limits.min_agreeing and agreeing > limits.found_above * total:
            found.append(replace(fact, remembered=True))
    return found
