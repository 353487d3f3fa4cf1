"""The sections that are drafted, and a line of one."""

from collections.abc import Sequence
from dataclasses import dataclass

from agentteam.probing.facts import Fact
from agentteam.text import code, few, listed

COMMANDS = "Commands"
FINISHING = "Finishing a change"
PITFALLS = "Pitfalls that have shipped"
RELATED = "Related repos"
TITLES = (COMMANDS, FINISHING, PITFALLS, RELATED)

PITFALLS_PREFACE = (
    "Suggestions from git history, not rules: each line quotes a revert or repeated fixes, "
    "so check that a change there does not bring those bugs back."
)


@dataclass(frozen=True)
class DraftLine:
    """One sentence, so that the merge never takes it apart.

    Text from the repository is only ever in code spans.
    """

    text: str
    about: str = ""
    """If a person's own text already mentions this, the line is not needed."""


def cited(paths: Sequence[str]) -> str:
    """Return the evidence for a line, which names at most two files."""
    first_two = list(dict.fromkeys(paths))[:2]
    return f"from {listed([code(path) for path in first_two])}"


def evidence_of(fact: Fact) -> str:
    """Return the evidence for a line about a fact: its files, or what git history counted."""
    if fact.remembered:
        return fact.note or "from git history"
    return cited([place.path for place in fact.evidence])


def few_spans(names: Sequence[str], limit: int = 3) -> str:
    """Return the names as a list of code spans, cut short with "and 7 more"."""
    return few([code(name) for name in names], limit)
