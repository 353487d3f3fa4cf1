"""What a kind of fact is made of. "Add a kind" in docs/probes.md explains it with an example."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, IntEnum


class Holds(Enum):
    """What the value of a fact is, which decides how a sentence shows it."""

    COMMAND = "command"
    """In a code span, with its `cd`."""
    PATH = "path"
    """A file, folder or pattern from the root, in a code span."""
    CODE = "code"
    """Any other literal, such as an identifier or a service, in a code span."""
    NAME = "name"
    """A few words, such as "pytest" or "Python 3.10". In a code span only if they hold markup."""
    QUOTE = "quote"
    """A sentence of the repository's, in quotation marks."""


class CommandUse(Enum):
    """What running a command does. It decides which roles may run it, and so which are told to."""

    SET_UP = "init"
    CHECK = "check"
    DOCS = "docs"
    BUILD = "build"
    REWRITE = "rewrite"
    RELEASE = "release"


class Cost(IntEnum):
    """What the mistake costs that a line prevents. Costly lines come first and are dropped last."""

    DETOUR = 1
    """The role would find it out, a few turns later."""
    OFF_STYLE = 2
    """The change works, but not in the way that the project does things."""
    STUCK = 3
    """The role cannot get going, or waits and fails for no reason."""
    SENT_BACK = 4
    """CI or a maintainer refuses the change."""
    BROKEN = 5
    """Work is lost, or a broken change passes for a good one."""


# The built-in roles that advice can be for, with their access. `backend` and `frontend` take the
# coder's, and `orchestrator` the researcher's.
AUDIENCES = {
    "coder": "code",
    "debugger": "code",
    "tester": "tests",
    "documenter": "docs",
    "release": "release",
    "reviewer": "check",
    "auditor": "check",
    "spec-reviewer": "check",
    "test-runner": "check",
    "database-reviewer": "inspect",
    "ui-reviewer": "inspect",
    "researcher": "inspect",
    "planner": "inspect",
    "critic": "inspect",
    "architect": "inspect",
    "fact-checker": "inspect",
}


@dataclass(frozen=True)
class Advice:
    """What some roles are told, under "For this repo", about each fact of a kind."""

    to: Sequence[str]
    """Names from `AUDIENCES`."""
    cost: Cost
    say: Sequence[str]
    """Wordings, the fullest first. A fact gets the first one whose fields it has.

    The fields are `{value}`, `{paths}`, `{source}`, `{command}`, `{detail}`, `{folder}` (its `dir`,
    unless that is the root) and `{file}` (its evidence, unless that is the config). A wording is
    passed over if it names a command that the role may not run. Facts whose sentences differ only
    in `{value}` share one line, even across kinds.
    """
    at_most: int = 4
    """How many facts of the kind are told."""
    if_value: str = ""
    """Only for facts with this value."""
    unless: Sequence[str] = ()
    """Only where there is no fact of these other kinds."""
    only_with: str = ""
    """Only where the role may run a command of this other kind."""
    unless_named_in: Sequence[str] = ()
    """Only if the value of some fact is not already a word in a fact of these other kinds."""
    unless_all_like: str = ""
    """Values that fit this regular expression count as named there."""
    unless_narrowed_by: str = ""
    """Only for folders that hold no folder of this other kind, which says more."""
    if_found_like: str = ""
    """Only for values in which this regular expression is found, or that the config states."""
    unless_found_like: str = ""
    """Only for values in which this regular expression is not found, or that the config states."""
    needs_all: bool = False
    """Only if `if_found_like` is found in every fact of the kind, since some would pose as all."""
    lesser_if_like: str = ""
    """A test command that fits this regular expression ends the telling, unless all fit it."""
    conjunction: str = "and"
    """What stands before the last of several values. Alternatives take "or"."""
    needs_best: bool = False
    """Only if the best fact is told, since the lesser ones alone would mislead."""
    unless_detail: bool = False
    """Only for facts without a `detail`, where that says why the fact is of no use."""
    proven_only: bool = False
    """Not for facts that are `is_unproven`."""
    originals_only: bool = False
    """Only for facts without a `source`, since the others repeat that file."""
    only_mentions: bool = False
    """The sentence names a command without asking the role to run it."""
    to_committers: bool = False
    """Also for any role that the config lets commit."""
    in_table: bool = False
    """In a monorepo, the commands of the parts go into a table instead."""
    say_of_a_part: Sequence[str] = ()
    """The wordings for a lone part's command, where the root has tests of its own."""


@dataclass(frozen=True)
class FactKind:
    name: str
    label: str
    """The words that people see for it."""
    holds: Holds
    meaning: str
    """What a fact of this kind says, for `probe --explain` and the table in docs/probes.md."""
    advice: Sequence[Advice] = ()
    effect: CommandUse = CommandUse.REWRITE
    """Of the value if that is a command, and otherwise of the fact's `command`."""
    per_folder: bool = False
    """The same value in another folder is another fact. That is always so for a command."""
    detail_is_code: bool = False
    """Its `detail` is a literal, such as an identifier, and not a name."""
    needed_by: Sequence[str] = ()
    """Kinds of command. A role is told of the fact exactly when it is given one of those."""
    for_lead: bool = False
    """agent-team.md lists it."""

    @property
    def audiences(self) -> list[str]:
        """The roles that are told of it."""
        told: set[str] = set()
        for advice in self.advice:
            told.update(advice.to)
        return [name for name in AUDIENCES if name in told]
