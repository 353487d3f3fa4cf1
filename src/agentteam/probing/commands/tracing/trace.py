"""What running a command comes down to, in the catalogue's words for effects."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from agentteam.commands import effects

# The jobs that the probe finds a command for.
JOBS = (*effects.JOBS, effects.PUBLISH)
# The checks that read the code without running it.
STATIC_CHECKS = (effects.LINT, effects.TYPECHECK, effects.FORMAT)

# Side effects that only the repository's files can show, so the catalogue has no word for them.
CALLS_MISSING = "calls_missing"
ALWAYS_FAILS = "always_fails"
ASKS_FIRST = "asks_first"
ONE_PLATFORM = "one_platform"
UP_TO_DATE = "up_to_date"
CHANGES_ONLY = "changes_only"
MAY_REWRITE = "may_rewrite"
UNREADABLE = "unreadable"

# The qualifier of work for which a name is the only evidence.
GUESSED = "guessed"


class Work(NamedTuple):
    """One job, done by one tool."""

    job: str
    tool: str
    """The program with its subcommand. For guessed work, the name that it was guessed from."""
    dir: str
    languages: tuple[str, ...] = ()
    qualifiers: tuple[str, ...] = ()
    """How well the job is done, such as `partial`."""


class Identity(NamedTuple):
    """The task, script or tool that a command calls. Two spellings of one command share it."""

    program: str = ""
    """The task runner, the tool, or the path of the script."""
    names: tuple[str, ...] = ()
    """The tasks, the goal or the subcommand."""
    dir: str = ""
    job: str = ""
    """Tells a tool's uses apart, such as `tsc` as a build and as a type check."""
    is_group: bool = False
    """It calls several tasks, or one task in several packages."""


NO_IDENTITY = Identity()


class TracedCall(NamedTuple):
    """One call of a tool of the catalogue, with no wrapper around it."""

    words: tuple[str, ...]
    identity: Identity


class Trace(NamedTuple):
    work: tuple[Work, ...] = ()
    side_effects: Mapping[str, str] = {}
    """Such as `rewrite` or `watch`, each with the first command that has it."""
    identity: Identity = NO_IDENTITY
    reached: frozenset[Identity] = frozenset()
    """All that it calls in turn."""
    calls: tuple[TracedCall, ...] = ()
    """Those that do a job or rewrite files."""

    def doing(self, *jobs: str) -> list[Work]:
        return [work for work in self.work if work.job in jobs]

    def calls_doing(self, job: str) -> list[TracedCall]:
        return [call for call in self.calls if call.identity.job == job]

    def has(self, side_effect: str) -> bool:
        return side_effect in self.side_effects

    def adding(self, side_effect: str, cause: str) -> "Trace":
        return self._replace(side_effects={side_effect: cause, **self.side_effects})

    def without(self, side_effect: str) -> "Trace":
        others = dict(self.side_effects)
        others.pop(side_effect, None)
        return self._replace(side_effects=others)

    def moved_to(self, folder: str) -> "Trace":
        moved = [work._replace(dir=folder) for work in self.work]
        return self._replace(work=tuple(moved), calls=())

    def qualified(self, qualifier: str) -> "Trace":
        marked = [work._replace(qualifiers=(*work.qualifiers, qualifier)) for work in self.work]
        return self._replace(work=tuple(marked))


def all_are(qualifier: str, work: Iterable[Work]) -> bool:
    return all(qualifier in one.qualifiers for one in work)


def only(side_effect: str, cause: str) -> Trace:
    """Return the trace of something that does no job, and has one side effect."""
    return Trace(side_effects={side_effect: cause})


def combined(parts: Iterable[Trace]) -> Trace:
    """Return the trace of all the parts. It has the identity of the last that does a job."""
    work: list[Work] = []
    side_effects: dict[str, str] = {}
    reached: set[Identity] = set()
    identity = NO_IDENTITY
    calls: dict[TracedCall, None] = {}
    for part in parts:
        calls.update(dict.fromkeys(part.calls))
        work += part.work
        side_effects = {**part.side_effects, **side_effects}
        reached.update(part.reached, [part.identity])
        if part.work or identity == NO_IDENTITY:
            identity = part.identity
    return Trace(
        tuple(dict.fromkeys(work)), side_effects, identity, frozenset(reached), tuple(calls)
    )
