"""What running a command comes down to."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from agentteam.probing.commands.knowledge import knowledge

JOBS = ("test", "lint", "typecheck", "format", "build", "docs", "scan", "release")
CHECKS = ("lint", "typecheck", "format")
# These say how well a job is done. Any other effect is a trait of the whole command.
QUALIFIERS = ("narrowed", "side", "basic", "implied", "guessed")

_JOB_NAMES = {
    "test": "test tests spec specs unit unittest unittests pytest rspec runtests quicktest",
    "typecheck": "typecheck types type typing typings tsc mypy pyright typechecks",
    "format": "format fmt formatting prettier",
    "lint": "lint lints linter linters linting style check checks validate analyze analyse vet quality",
    "docs": "docs doc documentation",
    "build": "build compile",
    "release": "release publish",
    "scan": "secrets",
}
JOB_BY_NAME = {word: job for job, words in _JOB_NAMES.items() for word in words.split()}


class Act(NamedTuple):
    """One job, done by one tool."""

    job: str
    tool: str
    dir: str
    languages: tuple[str, ...] = ()
    qualifiers: tuple[str, ...] = ()


class Effects(NamedTuple):
    acts: tuple[Act, ...] = ()
    traits: Mapping[str, str] = {}
    """Such as `rewrites` or `watches`, each with the first command that has it."""
    identity: str = ""
    """The task, script or tool that is called. Two spellings of one command share it."""
    reached: frozenset[str] = frozenset()
    """The identities of all that it calls in turn."""

    def doing(self, *jobs: str) -> list[Act]:
        return [act for act in self.acts if act.job in jobs]

    def without(self, trait: str) -> "Effects":
        return self._replace(
            traits={name: cause for name, cause in self.traits.items() if name != trait}
        )

    def moved_to(self, folder: str) -> "Effects":
        return self._replace(acts=tuple(act._replace(dir=folder) for act in self.acts))

    def qualified(self, qualifier: str) -> "Effects":
        return self._replace(
            acts=tuple(act._replace(qualifiers=(*act.qualifiers, qualifier)) for act in self.acts)
        )


def all_are(qualifier: str, acts: Iterable[Act]) -> bool:
    return all(qualifier in act.qualifiers for act in acts)


def trait(name: str, cause: str) -> Effects:
    return Effects(traits={} if name == "idle" else {name: cause})


def combined(parts: Iterable[Effects], identity: str = "") -> Effects:
    """All of `parts`. Without an identity of its own, it takes that of the last part that does a job."""
    acts: dict[Act, None] = {}
    traits: dict[str, str] = {}
    reached: set[str] = set()
    last = ""
    for part in parts:
        acts |= dict.fromkeys(part.acts)
        traits = {**part.traits, **traits}
        reached |= part.reached | {part.identity}
        last = part.identity if part.acts or not last else last
    return Effects(tuple(acts), traits, identity or last, frozenset(reached))


@lru_cache(maxsize=1024)
def name_words(name: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[a-z0-9]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()))


def guessed_from(name: str, folder: str) -> Effects:
    """The last resort for a task or program that cannot be read: what its name suggests."""
    words = name_words(name)
    # After `build`, these name a profile.
    telling = [word for word in words if not (words[0] == "build" and word in ("debug", "dev"))]
    hints = {knowledge().names[word]: name for word in telling if word in knowledge().names}
    named = [JOB_BY_NAME[word] for word in words if word in JOB_BY_NAME]
    # `test:types` checks types, and `lint:tests` lints.
    job = next(
        (job for job in ("typecheck", "format", "docs", "release") if job in named),
        named[0] if named else "",
    )
    if job == "format" and "check" not in words:
        hints["rewrites"] = name
    qualifiers = ("guessed", "side") if hints.pop("side", "") and job in CHECKS else ("guessed",)
    acts = (Act(job, name, folder, qualifiers=qualifiers),) if job and "aside" not in hints else ()
    return Effects(acts, {"unknown": name, **(hints if acts else {})})
