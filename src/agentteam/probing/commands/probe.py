"""The command facts, and the account of how each was chosen."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from agentteam.probing.commands.prerequisites import prerequisites
from agentteam.probing.commands.ranking import JOB_OF_KIND, evidence_for, ranked, winners
from agentteam.probing.commands.single_test import single_test
from agentteam.probing.facts import Evidence, Fact
from agentteam.repo.repo import Repo


class Verdict(NamedTuple):
    command: str
    dir: str
    chosen: bool
    score: int | None
    """None where it is ruled out."""
    reasons: tuple[str, ...]
    evidence: tuple[Evidence, ...]


def find_commands(repo: Repo) -> Iterator[Fact]:
    for kind, job in JOB_OF_KIND.items():
        for winner in winners(repo, job):
            candidate = winner.candidate
            rewrites = job != "release" and not {"rewrites", "fixes"}.isdisjoint(
                candidate.effects.traits
            )
            yield Fact(
                kind,
                candidate.command,
                evidence_for(candidate),
                dir=candidate.dir,
                rewrites=rewrites,
            )
    tests = winners(repo, "test")
    yield from _first_of_each(filter(None, (single_test(repo, test) for test in tests)), "dir")
    yield from _first_of_each(
        (fact for test in tests[:5] for fact in prerequisites(repo, test)), "value"
    )


def _first_of_each(facts: Iterable[Fact], field: str) -> Iterable[Fact]:
    first: dict[str, Fact] = {}
    for fact in facts:
        first.setdefault(getattr(fact, field), fact)
    return first.values()


def explain(repo: Repo, kind: str) -> Sequence[Verdict]:
    """Every candidate for a kind of command, the chosen ones first. Empty for a kind that is not ranked."""
    if kind not in JOB_OF_KIND:
        return ()
    chosen = winners(repo, JOB_OF_KIND[kind])
    best = {winner.candidate.dir: winner for winner in chosen}
    others = [
        one for one in ranked(repo, JOB_OF_KIND[kind]) if best.get(one.candidate.dir) is not one
    ]
    return [
        Verdict(
            one.candidate.command,
            one.candidate.dir,
            is_chosen,
            one.score,
            one.reasons,
            evidence_for(one.candidate),
        )
        for group, is_chosen in ((chosen, True), (others, False))
        for one in group
    ]
