"""The file that holds the choices which a team was last written from, one JSON object a line.

Git merges it by keeping the lines of both sides. Nothing in it is taken on trust, and a choice
that is lost is only made again, so a line that cannot be read is passed over.
"""

import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from agentteam import __version__, layout
from agentteam.errors import AgentteamError
from agentteam.probing.facts import KINDS, Evidence, Facts
from agentteam.probing.stated import as_table, read_fact
from agentteam.repo.fields import Fields
from agentteam.repo.parsers import parse_json
from agentteam.repo.reading import read_inside
from agentteam.repo.repo import Repo, per_repo


class Winner(NamedTuple):
    """The command that won a job, as it was ranked and before it was spelt for a new shell."""

    job: str
    command: str
    dir: str


@dataclass
class StoredChoices:
    facts: Facts = field(default_factory=Facts)
    winners: set[Winner] = field(default_factory=set)
    unreadable: set[str] = field(default_factory=set)
    """The files that could not be read even then."""
    stale_locks: set[str] = field(default_factory=set)
    """The lock files that the commands were spelt to put up with."""
    versions: set[str] = field(default_factory=set)
    """Of the agentteam that chose. There is none if nothing is stored."""


@per_repo
def stored_choices(repo: Repo) -> StoredChoices:
    """Return what is stored, or nothing if the choices are to be made afresh."""
    stored = StoredChoices()
    if repo.chooses_afresh:
        return stored
    try:
        text = read_inside(repo.root, layout.CHOICES)
    except AgentteamError:
        return stored
    facts = []
    for line in dict.fromkeys(text.split("\n")):
        with suppress(AgentteamError):
            entry = Fields(parse_json(line, layout.CHOICES), layout.CHOICES, "a choice")
            if entry.text("kind") in KINDS:
                evidence = (Evidence(entry.text("evidence", ".")),)
                fact = read_fact(entry.text("kind"), entry, evidence)
                facts.append(replace(fact, is_side_check=entry.flag("side_check")))
            elif job := entry.text("job"):
                stored.winners.add(Winner(job, entry.text("command"), entry.text("dir")))
            elif path := entry.text("unreadable"):
                stored.unreadable.add(path)
            elif path := entry.text("stale_lock"):
                stored.stale_locks.add(path)
            elif version := entry.text("agentteam"):
                stored.versions.add(version)
    stored.facts = Facts(facts)
    return stored


def choices_text(
    facts: Facts, winners: Iterable[Winner], unreadable: Iterable[str], stale_locks: Iterable[str]
) -> str:
    """Return the text that `stored_choices` reads."""
    entries: list[dict[str, object]] = [{"agentteam": __version__}]
    for winner in winners:
        entries.append(winner._asdict())
    for fact in facts:
        entry = {"kind": fact.kind, **as_table(fact), "evidence": fact.evidence[0].path}
        if fact.is_side_check:
            entry["side_check"] = True
        entries.append(entry)
    for path in sorted(unreadable):
        entries.append({"unreadable": path})
    for path in sorted(stale_locks):
        entries.append({"stale_lock": path})
    return "".join(json.dumps(entry) + "\n" for entry in entries)
