"""The lines about generated files, from the facts that the roles are told too."""

from agentteam import layout
from agentteam.context.line import DraftLine, cited, few_spans
from agentteam.probing.facts import Fact, Facts, typed_at_root
from agentteam.text import code

_MAX_LINES = 5
_MAX_NAMES = 5


def generated_lines(facts: Facts) -> list[DraftLine]:
    """Return a line for each way of regenerating, in the order of the facts."""
    by_advice: dict[str, list[Fact]] = {}
    for fact in facts.all("generated_files"):
        by_advice.setdefault(_advice(fact), []).append(fact)
    lines = []
    for advice, alike in by_advice.items():
        names = [fact.value for fact in alike]
        text = f"Do not edit the generated {few_spans(names, _MAX_NAMES)} by hand{advice}"
        text += f" ({_evidence(alike)})"
        lines.append(DraftLine(text, about=names[0] if len(names) == 1 else ""))
    return lines[:_MAX_LINES]


def _advice(fact: Fact) -> str:
    if fact.command and fact.detail:
        return f": run {code(fact.command)} beside the nearest {code(fact.detail)}"
    if fact.command:
        return f": regenerate with {code(typed_at_root(fact.command, fact.dir))}"
    if fact.source:
        return f": regenerate from {code(fact.source)}"
    return ""


def _evidence(facts: list[Fact]) -> str:
    first = facts[0]
    # A file without a header is cited after the one that declares it.
    if len(first.evidence) > 1:
        return cited([first.evidence[0].path])
    if len(facts) == 1 and first.value == first.evidence[0].path:
        return "its header says so"
    if first.evidence[0].path == layout.CONFIG:
        return cited([layout.CONFIG])
    return "their headers say so"
