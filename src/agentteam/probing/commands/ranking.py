"""Which candidate is best for a kind of command, and why each other one lost."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from agentteam.probing.commands.candidates import Candidate, candidates
from agentteam.probing.commands.effects import CHECKS, JOB_BY_NAME, Act, name_words
from agentteam.probing.commands.knowledge import knowledge
from agentteam.probing.commands.mentions import mentions
from agentteam.probing.commands.objections import objection, task_name
from agentteam.probing.facts import Evidence
from agentteam.probing.languages import product_size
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

_SOURCES = {"ci": "CI", "docs": "the docs"}
_TRAITS = {
    "heavy": (-25, "needs containers, a browser or a cluster"),
    "rewrites": (-35, "also rewrites files"),
    "fixes": (-22, "may rewrite files"),
    "installs": (-8, "also installs"),
    "reports": (-4, "also measures coverage"),
}
_QUALIFIERS = {
    "narrowed": (-18, "covers only a part"),
    "side": (-40, "is a side check"),
    "basic": (-14, "is only the compiler's own check"),
    "implied": (-30, "lints only if a linter is set up"),
    "guessed": (-12, "is known only by its name"),
}
_NEUTRAL_WORDS = frozenset({"run", "all", "check", "checks", "sh", "py"})

_Reason = tuple[int, str]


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
        acts = candidate.effects.doing(job) or (candidate.effects.doing(*CHECKS) if job == "lint" else [])
        if acts or JOB_BY_NAME.get(task_name(candidate)) == job:
            found.append(_judged(repo, candidate, job, acts))
    return sorted(found, key=lambda one: (one.score is None, -(one.score or 0), len(one.candidate.command)))


@per_repo
def winners(repo: Repo, job: str) -> list[Ranked]:
    """The best of each folder, the one that says most about the whole repository first."""
    best: dict[str, Ranked] = {}
    for one in ranked(repo, job):
        if one.score is not None:
            best.setdefault(one.candidate.dir, one)

    def importance(one: Ranked) -> int:
        at_root = 15 if one.candidate.dir == "." else 0
        return (one.score or 0) + at_root + _coverage(repo, one.acts, ".")[0]

    return sorted(best.values(), key=importance, reverse=True)


def evidence_for(candidate: Candidate) -> tuple[Evidence, ...]:
    by_source = {mention.source: mention.evidence for mention in reversed(candidate.mentions)}
    return tuple(
        dict.fromkeys([candidate.evidence, *(by_source[source] for source in _SOURCES if source in by_source)])
    )


def _judged(repo: Repo, candidate: Candidate, job: str, acts: Sequence[Act]) -> Ranked:
    if refusal := objection(repo, candidate, job, acts):
        return Ranked(candidate, acts, None, (refusal,))
    reasons = [
        *_standing(candidate, job),
        *_support(repo, candidate, acts),
        *_fit(candidate, job, acts),
        _coverage(repo, acts, candidate.dir),
    ]
    told = tuple(f"{points:+} {reason}" for points, reason in reasons if points)
    return Ranked(candidate, acts, sum(points for points, _ in reasons), told)


def _standing(candidate: Candidate, job: str) -> Iterator[_Reason]:
    if candidate.source == "default":
        yield 22, f"is the usual command, given {candidate.evidence.path}"
    elif candidate.task:
        words = name_words(task_name(candidate))
        named = [word for word in words if JOB_BY_NAME.get(word) == job]
        if job == "test" and candidate.task.runner == "tox" and words == ["py"]:
            yield 10, "is the base environment"
        elif named and all(word in named or word in _NEUTRAL_WORDS for word in words):
            yield (36 if words[0].startswith(job[:4]) and len(words) == 1 else 32), "is the task named for it"
        else:
            yield (16, "is a task with the job in its name") if named else (6, "is a task")
        for hint in dict.fromkeys(knowledge().names.get(word) for word in words):
            if hint in ("heavy", "reports") and hint not in candidate.effects.traits:
                yield _TRAITS[hint]
        if candidate.task.runner in ("tox", "nox", "devbox", "scripts") and not candidate.mentions:
            yield -12, "is not the way in that CI or the docs take"
    else:
        yield -min(len(candidate.command) // 15, 10), "is long"


def _support(repo: Repo, candidate: Candidate, acts: Sequence[Act]) -> Iterator[_Reason]:
    for source, name in _SOURCES.items():
        reached, tools = _reached_from(repo, source)
        if any(mention.source == source for mention in candidate.mentions):
            yield 14, f"is in {name}"
        elif candidate.effects.identity in reached or any((act.job, act.tool) in tools for act in acts):
            yield 8, f"runs what is in {name}"


@per_repo
def _reached_from(repo: Repo, source: str) -> tuple[set[str], set[tuple[str, str]]]:
    effects = [mention.effects for mention in mentions(repo) if mention.source == source]
    tools = {(act.job, act.tool) for one in effects for act in one.acts}
    return {identity for one in effects for identity in one.reached}, tools


def _fit(candidate: Candidate, job: str, acts: Sequence[Act]) -> Iterator[_Reason]:
    effects = candidate.effects
    yield from (
        (_TRAITS[name][0], f"{_TRAITS[name][1]} ({effects.traits[name]})") for name in _TRAITS if name in effects.traits
    )
    if weakest := min(([q for q in _QUALIFIERS if q in act.qualifiers] for act in acts), key=_cost):
        yield from (_QUALIFIERS[qualifier] for qualifier in weakest)
    if not effects.doing(job):
        yield -26, "checks only format or types"
    own_tools = {act.tool for act in acts}
    others = dict.fromkeys(act.job for act in effects.acts if act.job != job and act.tool not in own_tools)
    for other in others:
        is_akin = (job == "lint" and other in CHECKS) or (job in ("test", "docs", "release") and other == "build")
        yield (
            (0 if is_akin else -6 if job == "test" or (other != "test" and job in ("lint", "build")) else -25),
            f"also does {other}",
        )


def _cost(qualifiers: Sequence[str]) -> int:
    return -sum(_QUALIFIERS[qualifier][0] for qualifier in qualifiers)


def _coverage(repo: Repo, acts: Sequence[Act], folder: str) -> _Reason:
    """In coarse steps, so that a few more files change nothing."""
    parts = dict.fromkeys((act.dir, act.languages) for act in acts)
    share = sum(_size(repo, *part) for part in parts) / max(_size(repo, folder, ()), 1)
    if share >= 0.6 or not _size(repo, folder, ()):
        return 20, "covers most of the code"
    return (10, "covers a part of the code") if share >= 0.2 else (-15, "covers little of the code")


@per_repo
def _size(repo: Repo, folder: str, languages: tuple[str, ...]) -> int:
    return product_size(repo, folder, languages or None)
