"""What speaks for and against a candidate, in points. Only their order of size matters."""

import re
from collections.abc import Iterator, Sequence

from agentteam.probing.ci import CiStep
from agentteam.probing.commands.candidates import Candidate, candidates
from agentteam.probing.commands.effects import CHECKS, JOB_BY_NAME, Act, all_are, name_words
from agentteam.probing.commands.knowledge import knowledge
from agentteam.probing.commands.mentions import mentions
from agentteam.probing.commands.objections import is_named_for, task_name
from agentteam.probing.projects.languages import product_size
from agentteam.probing.tasks import Task
from agentteam.repo.repo import Repo, per_repo

SOURCES = {"ci": "CI", "docs": "the docs"}
MOST = 0.6

_TRAITS = {
    "heavy": (-25, "needs containers, a browser or a cluster"),
    "secrets": (-25, "needs secrets"),
    "rewrites": (-35, "also rewrites files"),
    "fixes": (-22, "may rewrite files"),
    "installs": (-6, "also installs"),
    "reports": (-4, "also measures coverage"),
}
_QUALIFIERS = {
    "narrowed": (-18, "runs only a part"),
    "side": (-50, "is a side check"),
    "basic": (-14, "is only the compiler's own check"),
    "guessed": (-12, "is known only by its name"),
}
# Runners that often serve only CI's matrix or one chore, beside the way that people really take.
_SECONDARY_RUNNERS = ("tox", "nox", "devbox", "scripts")
# Secrets for reports, caches and registries, which the tests themselves do without.
_CI_S_OWN = r"GITHUB|GH_|CODECOV|COVERALLS|SONAR|TURBO|NX_|NPM|NODE_AUTH|GRADLE|DEVELOCITY|CACHE|DOCKER|RECORD"

_Reason = tuple[int, str]


def points_for(
    repo: Repo, candidate: Candidate, job: str, acts: Sequence[Act]
) -> Iterator[_Reason]:
    if candidate.task:
        yield from _as_task(repo, candidate, candidate.task, job, acts)
    elif candidate.source != "default":
        yield -min(len(candidate.command) // 15, 10), "is long"
    elif all("javascript" in act.languages for act in acts) and not re.match(
        r"deno |bun |.* across ", candidate.effects.identity
    ):
        yield 8, f"would do in place of a script, given {candidate.evidence.path}"
    else:
        yield 22, f"is the usual command, given {candidate.evidence.path}"
    yield from _support(repo, candidate, acts)
    if job == "test" and (secret := _secret_needed(repo, candidate)):
        yield -14, f"gets a secret wherever CI runs it ({secret})"
    yield from _flaws(candidate, job, acts)
    yield from _other_jobs(candidate, job, acts)
    share = share_of(repo, acts, candidate.dir)
    if all_are("guessed", acts) and len(name_words(acts[0].tool)) > 3:
        yield -8, "is named for one part"
    if share < MOST:
        yield (
            (-10, "covers a part of the code")
            if share >= 0.2
            else (-35, "covers little of the code")
        )


def _as_task(
    repo: Repo, candidate: Candidate, task: Task, job: str, acts: Sequence[Act]
) -> Iterator[_Reason]:
    words = name_words(task_name(candidate))
    tools = {
        word for act in acts if "guessed" not in act.qualifiers for word in name_words(act.tool)
    }
    if job == "lint" and not candidate.effects.doing(job):
        job = acts[0].job  # It stands in for a linter, under its own name.
    if is_named_for(candidate, job):
        yield (
            (38 if words[0].startswith(job[:4]) and len(words) == 1 else 32),
            "is the task named for it",
        )
    elif len(words) == 1 and words[0] in tools and _runs_the_usual_tool(repo, task, acts):
        yield 24, "is the task named for the usual tool"
    elif any(JOB_BY_NAME.get(word) == job or word in tools for word in words) or words == ("py",):
        yield 16, "is a task with the job or the tool in its name"
    else:
        yield 6, "is a task"
    for hint in dict.fromkeys(knowledge().names.get(word, "") for word in words):
        if hint in _TRAITS and hint not in candidate.effects.traits:
            yield _TRAITS[hint]
    is_used = candidate.mentions or (
        task.runner != "scripts" and task.runner in _mentioned_runners(repo)
    )
    if task.runner in _SECONDARY_RUNNERS and not is_used:
        yield -14, "is not a way that CI or the docs take"


def _runs_the_usual_tool(repo: Repo, task: Task, acts: Sequence[Act]) -> bool:
    defaults = (one for one in candidates(repo) if one.source == "default" and one.dir == task.dir)
    usual = {act.tool for one in defaults for act in one.effects.acts}
    return task.runner not in _SECONDARY_RUNNERS and all(act.tool in usual for act in acts)


@per_repo
def _mentioned_runners(repo: Repo) -> frozenset[str]:
    return frozenset(mention.effects.identity.partition(" ")[0] for mention in mentions(repo))


def _support(repo: Repo, candidate: Candidate, acts: Sequence[Act]) -> Iterator[_Reason]:
    for source, name in SOURCES.items():
        reached, tools = _reached_from(repo, source)
        if any(
            one.source == source and not _is_narrower(one.effects.acts, acts)
            for one in candidate.mentions
        ):
            yield 14, f"is in {name}"
        elif candidate.effects.identity in reached or any(
            (act.job, act.tool) in tools for act in acts
        ):
            yield 8, f"runs what is in {name}"


def _secret_needed(repo: Repo, candidate: Candidate) -> str:
    """It tells only where CI runs other tests without one. Otherwise every spelling of the tests needs it."""
    given = [_secret_of(one.step) for one in candidate.mentions if one.step]
    if not given or not all(given):
        return ""
    others = (
        one.step
        for one in mentions(repo)
        if one.step and one.dir == candidate.dir and one.effects.doing("test")
    )
    return "" if all(map(_secret_of, others)) else given[0]


def _secret_of(step: CiStep) -> str:
    secret = (
        name
        for name, value in step.env.items()
        if "secrets." in value and not re.search(_CI_S_OWN, name + value)
    )
    return next(secret, "")


def _is_narrower(acts: Sequence[Act], than: Sequence[Act]) -> bool:
    return all_are("narrowed", acts) and not all_are("narrowed", than)


@per_repo
def _reached_from(repo: Repo, source: str) -> tuple[set[str], set[tuple[str, str]]]:
    effects = [mention.effects for mention in mentions(repo) if mention.source == source]
    tools = {(act.job, act.tool) for one in effects for act in one.acts}
    return {identity for one in effects for identity in one.reached}, tools


def _flaws(candidate: Candidate, job: str, acts: Sequence[Act]) -> Iterator[_Reason]:
    traits = candidate.effects.traits
    yield from (
        (points, f"{flaw} ({traits[name]})")
        for name, (points, flaw) in _TRAITS.items()
        if name in traits
    )
    # What the task named for the job leaves out, the maintainers meant to leave out.
    counted = [
        name for name in _QUALIFIERS if name != "narrowed" or not is_named_for(candidate, job)
    ]
    by_act = ([_QUALIFIERS[name] for name in counted if name in act.qualifiers] for act in acts)
    yield from max(by_act, key=lambda flaws: sum(points for points, _ in flaws))
    if not candidate.effects.doing(job):
        yield -38, "checks only format or types"


def _other_jobs(candidate: Candidate, job: str, acts: Sequence[Act]) -> Iterator[_Reason]:
    own_tools = {act.tool for act in acts if act.tool not in knowledge().goals}
    jobs = dict.fromkeys(act.job for act in candidate.effects.acts if act.tool not in own_tools)
    others = [
        other
        for other in jobs
        if other not in (job, "build") and not (job == "lint" and other in CHECKS)
    ]
    if job == "test" and others:
        yield -5, f"also does {', '.join(others)}"
        return
    for other in others:
        yield (-5 if other != "test" and job in ("lint", "build") else -25), f"also does {other}"


def share_of(repo: Repo, acts: Sequence[Act], folder: str) -> float:
    """How much of a folder's code the acts cover. Compare it in coarse steps, or one file could tip it."""
    everything = _size(repo, folder, ())
    parts = dict.fromkeys((act.dir, act.languages) for act in acts)
    return sum(_size(repo, *part) for part in parts) / everything if everything else 1


@per_repo
def _size(repo: Repo, folder: str, languages: tuple[str, ...]) -> int:
    return product_size(repo, folder, languages or None)
