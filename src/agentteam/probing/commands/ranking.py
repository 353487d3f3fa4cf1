"""Which candidate is best for a kind of command, and why each other one lost."""

from collections.abc import Sequence
from typing import NamedTuple

from agentteam.probing.commands.candidates import Candidate, candidates
from agentteam.probing.commands.effects import CHECKS, JOB_BY_NAME, Act, all_are
from agentteam.probing.commands.objections import objection, task_name
from agentteam.probing.commands.points import MOST, SOURCES, points_for, share_of
from agentteam.probing.facts import Evidence
from agentteam.probing.projects.components import component_at, is_trimming
from agentteam.probing.projects.folders import purpose_of
from agentteam.repo.repo import Repo, per_repo

JOB_OF_KIND = {
    "test_command": "test",
    "lint_command": "lint",
    "typecheck_command": "typecheck",
    "format_check_command": "format",
    "build_command": "build",
    "docs_command": "docs",
    "scan_command": "scan",
    "release_command": "release",
}
_DONE_IN_ONE_PLACE = ("docs", "release", "scan")


class Ranked(NamedTuple):
    candidate: Candidate
    acts: Sequence[Act]
    """Those that do the job."""
    score: int | None
    """None where it is ruled out."""
    reasons: tuple[str, ...]


@per_repo
def ranked(repo: Repo, job: str) -> list[Ranked]:
    """Every candidate that does the job or is named for it, the best first."""
    found = []
    for candidate in candidates(repo):
        acts = candidate.effects.doing(job) or (
            candidate.effects.doing(*CHECKS) if job == "lint" else []
        )
        if acts or JOB_BY_NAME.get(task_name(candidate)) == job:
            found.append(_judged(repo, candidate, job, acts))
    return sorted(
        found, key=lambda one: (one.score is None, -(one.score or 0), len(one.candidate.command))
    )


@per_repo
def winners(repo: Repo, job: str) -> list[Ranked]:
    """The best of each folder, the one that says most about the whole repository first."""
    best: dict[str, Ranked] = {}
    for one in ranked(repo, job):
        if one.score is not None:
            best.setdefault(one.candidate.dir, one)

    own = [
        one
        for one in best.values()
        if not _is_covered(repo, one, best) and not _is_left_to_the_root(one, best)
    ]
    own = [one for one in own if job == "test" or not _is_a_trimming_s_default(repo, one)]
    # A project inside the tests is what they work on, or a suite of its own that few people run.
    own = [one for one in own if purpose_of(one.candidate.dir) != "tests"] or own
    own = [one for one in own if not all_are("side", one.acts)] or own
    return sorted(own, key=lambda one: _importance(repo, one, job), reverse=True)[
        : 1 if job in _DONE_IN_ONE_PLACE else None
    ]


def _importance(repo: Repo, one: Ranked, job: str) -> int:
    share = share_of(repo, one.acts, ".")
    effects = one.candidate.effects
    points = (one.score or 0) // 2 + 8 * sum(share >= step for step in (0.02, 0.1, 0.2, 0.4, MOST))
    if one.candidate.dir == "." and "heavy" not in effects.traits:
        points += 40 if share >= MOST else 25 if share >= 0.4 else 10
    return points - 15 * ("heavy" in effects.traits or not effects.doing(job))


def _is_left_to_the_root(one: Ranked, best: dict[str, Ranked]) -> bool:
    """The root's task only hands over to this one, or does this job there in place of the ecosystem's default."""
    root = best.get(".")
    if root is None or root is one or not root.candidate.task:
        return False
    folders = {act.dir for act in root.acts}
    if one.candidate.source == "default":
        return one.candidate.dir in folders
    return (
        folders == {one.candidate.dir}
        and one.candidate.effects.identity in root.candidate.effects.reached
    )


def _is_a_trimming_s_default(repo: Repo, one: Ranked) -> bool:
    component = component_at(repo, one.candidate.dir)
    return one.candidate.is_only_usual and component is not None and is_trimming(repo, component)


def _is_covered(repo: Repo, one: Ranked, best: dict[str, Ranked]) -> bool:
    """A workspace member has no command of its own if the workspace's does the same."""
    member = component_at(repo, one.candidate.dir)
    outer = best.get(member.workspace or "") if member and member.is_member else None
    if outer is None or one.candidate.task:
        return False
    return not {act.languages for act in one.acts}.isdisjoint(act.languages for act in outer.acts)


def evidence_for(candidate: Candidate) -> tuple[Evidence, ...]:
    by_source = {mention.source: mention.evidence for mention in reversed(candidate.mentions)}
    return tuple(
        dict.fromkeys(
            [candidate.evidence, *(by_source[source] for source in SOURCES if source in by_source)]
        )
    )


def _judged(repo: Repo, candidate: Candidate, job: str, acts: Sequence[Act]) -> Ranked:
    if refusal := objection(repo, candidate, job, acts):
        return Ranked(candidate, acts, None, (refusal,))
    reasons = list(points_for(repo, candidate, job, acts))
    told = tuple(f"{points:+} {reason}" for points, reason in reasons if points)
    return Ranked(candidate, acts, sum(points for points, _ in reasons), told)
