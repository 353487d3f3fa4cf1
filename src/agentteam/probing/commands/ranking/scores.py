"""Every candidate for a job with its score, or with the objection that rules it out."""

from typing import NamedTuple

from agentteam.commands import effects
from agentteam.probing.choices.stored import Winner, stored_choices
from agentteam.probing.commands.ranking.contender import Contender, task_name
from agentteam.probing.commands.ranking.objections import objection_to
from agentteam.probing.commands.ranking.points import points_for
from agentteam.probing.commands.sources.candidates import candidates
from agentteam.probing.commands.tracing.names import jobs_named
from agentteam.probing.commands.tracing.trace import STATIC_CHECKS
from agentteam.repo.repo import Repo, per_repo

# More than a new mention in both CI and the docs earns, and less than a rules file's "always use".
_LEAD_OF_STORED_CHOICE = 30


class Scored(NamedTuple):
    contender: Contender
    score: int | None
    """None where it is ruled out."""
    reasons: tuple[str, ...]


@per_repo
def scores(repo: Repo, job: str) -> list[Scored]:
    """Return every candidate that does the job or is named for it, the best first."""
    found = []
    for candidate in candidates(repo):
        work = candidate.trace.doing(job)
        if not work and job == effects.LINT:
            work = candidate.trace.doing(*STATIC_CHECKS)
        if work or job in jobs_named(repo, [task_name(candidate)]):
            found.append(_scored(Contender(repo, candidate, job, work)))
    return sorted(found, key=_best_first)


def _scored(contender: Contender) -> Scored:
    if objection := objection_to(contender):
        return Scored(contender, None, (objection,))
    score = 0
    reasons = []
    for amount, reason in points_for(contender):
        if amount:
            score += amount
            reasons.append(f"{amount:+} {reason}")
    as_stored = Winner(contender.job, contender.candidate.command, contender.dir)
    if as_stored in stored_choices(contender.repo).winners:
        score += _LEAD_OF_STORED_CHOICE
        reasons.append(f"{_LEAD_OF_STORED_CHOICE:+} is what the team already uses")
    return Scored(contender, score, tuple(reasons))


def _best_first(scored: Scored) -> tuple[bool, int, int]:
    """Of two with the same score, the shorter command wins."""
    return scored.score is None, -(scored.score or 0), len(scored.contender.candidate.command)
