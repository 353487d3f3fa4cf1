"""One fact as a sentence of a prompt. Whatever the repository wrote stays text in it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from string import Formatter

from agentteam import layout
from agentteam.probing.facts import Fact, typed_at_root
from agentteam.probing.kinds import KIND_BY_NAME
from agentteam.probing.kinds.model import Holds
from agentteam.team.commands_view import shown_command
from agentteam.text import code, listed, quoted

MAX_PATHS = 4
# A few words that no reader takes for markup, such as "JUnit 5", "Node.js 20" or "C++17".
_PLAIN_NAME = re.compile(r"[A-Za-z0-9.][A-Za-z0-9 .,+#/-]{0,40}")


@dataclass(frozen=True)
class Sentence:
    """A wording with all of its fields filled in, but for `{value}`."""

    around_value: tuple[str, ...]
    """The text before and after the value. One text alone, if the wording has no value."""
    values: tuple[str, ...]
    conjunction: str = "and"

    @property
    def text(self) -> str:
        return listed(self.values, self.conjunction).join(self.around_value)


def sentence_for(fact: Fact, wordings: Sequence[str], *, with_command: bool) -> Sentence | None:
    """The fact in the first wording whose fields it has. None if there is no such wording."""
    fields = _fields(fact)
    if not with_command:
        fields["command"] = ""
        if KIND_BY_NAME[fact.kind].holds is Holds.COMMAND:
            fields["value"] = ""
    for wording in wordings:
        if sentence := _filled(wording, fields):
            return sentence
    return None


def joined(sentences: Sequence[Sentence]) -> list[Sentence]:
    """The sentences in order, those that differ only in their value made into one."""
    by_wording: dict[tuple[str, ...], Sentence] = {}
    for sentence in sentences:
        earlier = by_wording.get(sentence.around_value, sentence)
        values = tuple(dict.fromkeys(earlier.values + sentence.values))
        by_wording[sentence.around_value] = replace(sentence, values=values)
    return list(by_wording.values())


def _filled(wording: str, fields: dict[str, str]) -> Sentence | None:
    # The wording is taken apart before anything is put in, so a value may hold braces.
    around_value = [""]
    for literal, field, _, _ in Formatter().parse(wording):
        around_value[-1] += literal
        if field is None:
            continue
        if not fields[field]:
            return None
        if field == "value":
            around_value.append("")
        else:
            around_value[-1] += fields[field]
    return Sentence(tuple(around_value), (fields["value"],))


def _fields(fact: Fact) -> dict[str, str]:
    """Each field that a wording can name, as Markdown. Empty where the fact lacks it."""
    fields = dict.fromkeys(("paths", "source", "command", "detail", "folder", "file"), "")
    fields["value"] = _shown_value(fact)
    if fact.paths:
        spans = [code(path) for path in fact.paths[:MAX_PATHS]]
        if len(fact.paths) > MAX_PATHS:
            spans.append("the like")
        fields["paths"] = listed(spans, "or")
    if fact.source:
        fields["source"] = code(fact.source)
    if fact.command:
        fields["command"] = code(typed_at_root(fact.command, fact.dir))
    if fact.detail and KIND_BY_NAME[fact.kind].detail_is_code:
        fields["detail"] = code(fact.detail)
    elif fact.detail:
        fields["detail"] = shown_name(fact.detail)
    if fact.dir != ".":
        fields["folder"] = code(fact.dir)
    if fact.evidence[0].path not in (layout.CONFIG, "."):
        fields["file"] = code(fact.evidence[0].path)
    return fields


def _shown_value(fact: Fact) -> str:
    holds = KIND_BY_NAME[fact.kind].holds
    if holds is Holds.COMMAND:
        return shown_command(fact, fact.from_root)
    if holds is Holds.QUOTE:
        return quoted(fact.value)
    if holds is Holds.NAME:
        return shown_name(fact.value)
    if holds is Holds.PATH and fact.value == ".":
        return ""  # "Tests are in the repository" tells nobody anything.
    return code(fact.value)


def shown_name(name: str) -> str:
    """A few words as they are, or in a code span if they could be markup."""
    if _PLAIN_NAME.fullmatch(name):
        return name
    return code(name)
