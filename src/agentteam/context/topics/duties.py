"""What else a coder or a committer is told, in the words of each kind of fact."""

from collections.abc import Collection

from agentteam.context.line import DraftLine, evidence_of
from agentteam.probing.conventions.changelog import CHANGELOG_DUTIES
from agentteam.probing.facts import Fact, Facts
from agentteam.probing.kinds import KIND_BY_NAME
from agentteam.probing.kinds.model import Advice, Holds
from agentteam.team.sentences import Sentence, joined, sentence_for

SUBJECTS_OPENING = "Commit subjects use "
_LEFT_OUT = (
    # These have lines of their own in the draft.
    *CHANGELOG_DUTIES,
    "related_set_up",
    "related_check",
    # These only point to something to read, such as the rules file itself.
    "rules_file",
    "nested_rules_file",
    "spec_dir",
    "architecture_doc",
)


def duty_lines(facts: Facts, already_drafted: Collection[str]) -> list[DraftLine]:
    """Return the lines of every kind but those `already_drafted`, the costliest to miss first."""
    wanted = []
    for name, kind in KIND_BY_NAME.items():
        # What a command needs is no part of finishing a change.
        if kind.needed_by:
            continue
        # A quotation could import a file, here where it is not in a code span.
        if name in _LEFT_OUT or name in already_drafted or kind.holds is Holds.QUOTE:
            continue
        for advice in kind.advice:
            is_for_a_change = "coder" in advice.to or advice.to_committers
            if is_for_a_change and not any(map(facts.best, advice.unless)):
                wanted.append((name, advice))
    wanted.sort(key=lambda pair: -pair[1].cost)
    lines = []
    for name, advice in wanted:
        lines += _lines_of(facts.all(name), advice)
    return lines


def _lines_of(facts: list[Fact], advice: Advice) -> list[DraftLine]:
    sentences: list[Sentence] = []
    first_fact: dict[tuple[str, ...], Fact] = {}
    for fact in facts:
        sentence = sentence_for(fact, advice.say, with_command=True)
        is_meant = advice.if_value in ("", fact.value)
        if sentence and is_meant and len(sentences) < advice.at_most:
            sentences.append(sentence)
            first_fact.setdefault(sentence.around_value, fact)
    lines = []
    for sentence in joined(sentences):
        fact = first_fact[sentence.around_value]
        text = f"{sentence.text.removesuffix('.')} ({evidence_of(fact)})"
        # A person who has named one of several values has not said all that the line does.
        about = fact.value if len(sentence.values) == 1 else ""
        lines.append(DraftLine(text, about))
    return lines
