"""How a change gets into the changelog: as a fragment, as an entry, or not by hand at all."""

from agentteam.context.line import DraftLine, evidence_of
from agentteam.probing.facts import Facts
from agentteam.team.sentences import shown_name
from agentteam.text import code

ENTRY_OPENING = "A change that users will notice gets an entry in "


def changelog_lines(facts: Facts) -> list[DraftLine]:
    lines = []
    for fact in facts.all("changelog_fragments"):
        noun = shown_name(fact.detail or "file")
        folder = code(f"{fact.value.rstrip('/')}/")
        evidence = evidence_of(fact)
        if fact.evidence[0].path == fact.value:
            evidence = "the folder is there for them"
        text = f"A change that users will notice gets a {noun} in {folder} ({evidence})"
        lines.append(DraftLine(text, about=fact.value))
    for fact in facts.all("changelog_entry"):
        text = f"{ENTRY_OPENING}{code(fact.value)} ({evidence_of(fact)})"
        lines.append(DraftLine(text, about=fact.value))
    for fact in facts.all("generated_changelog"):
        tool = shown_name(fact.detail or "a tool")
        text = f"Do not edit {code(fact.value)}: {tool} writes it ({evidence_of(fact)})"
        lines.append(DraftLine(text, about=fact.value))
    return lines
