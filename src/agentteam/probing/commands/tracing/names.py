"""What the name of a task or a script suggests, by the catalogue's `task_words`."""

from collections.abc import Iterable

from agentteam.commands import effects
from agentteam.commands.tasks import name_words
from agentteam.probing.commands.tracing.trace import (
    GUESSED,
    JOBS,
    STATIC_CHECKS,
    UNREADABLE,
    Trace,
    Work,
    only,
)
from agentteam.probing.known_tools import catalogue_of
from agentteam.repo.repo import Repo

# These win wherever they stand in a name: `test:types` checks types, but `lint:tests` lints.
_TELLING_JOBS = (effects.TYPECHECK, effects.FORMAT, effects.DOCS, effects.PUBLISH)
_BUILD_PROFILES = ("debug", "dev")


def suggestions(repo: Repo, words: Iterable[str]) -> list[str]:
    """Return the effects that the words of a name suggest, in order."""
    task_words = catalogue_of(repo).task_words
    found = []
    for word in words:
        hint = task_words.get(word)
        # A word with several effects, such as `dist` or `html`, says too little to go by.
        if hint and len(hint.does) == 1:
            found.append(hint.does[0])
    return found


def jobs_named(repo: Repo, words: Iterable[str]) -> list[str]:
    """Return the jobs that the words of a name stand for, in order."""
    return [effect for effect in suggestions(repo, words) if effect in JOBS]


def guess_from_name(repo: Repo, name: str, folder: str) -> Trace:
    """Return what a name suggests. It is the last resort for what cannot be read."""
    words = list(name_words(name))
    if words and words[0] == "build":
        words = [word for word in words if word not in _BUILD_PROFILES]
    suggested = suggestions(repo, words)
    job = _main_job(jobs_named(repo, words))
    if not job or effects.CHORE in suggested:
        return only(UNREADABLE, name)

    qualifiers = [GUESSED]
    if effects.SECONDARY in suggested and job in STATIC_CHECKS:
        qualifiers.append(effects.SECONDARY)
    side_effects = {UNREADABLE: name}
    for effect in suggested:
        if effect not in (*effects.JOBS, *effects.QUALIFIERS):
            side_effects[effect] = name
    if job == effects.FORMAT and "check" not in words:
        side_effects[effects.REWRITE] = name
    return Trace((Work(job, name, folder, qualifiers=tuple(qualifiers)),), side_effects)


def _main_job(jobs: list[str]) -> str:
    for job in _TELLING_JOBS:
        if job in jobs:
            return job
    return jobs[0] if jobs else ""
