"""The paths and commands that a prompt names in code spans, links and shell blocks."""

import re
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from agentteam import markdown
from agentteam.checks.stale import wording
from agentteam.checks.stale.wording import MASK
from agentteam.markdown import Block, BlockKind
from agentteam.sync.merge.body.blocks import sentences

_SPAN_OR_LINK = re.compile(
    r"(?<!`)(?P<ticks>`+)(?!`)(?P<code>.{1,400}?)(?<!`)(?P=ticks)(?!`)"
    r"|\]\((?P<address>[^\s()]{1,400})\)",
    re.DOTALL,
)
_SHELL_LANGUAGES = ("", "sh", "bash", "zsh", "shell", "console")
_WITH_WORDS = (
    BlockKind.PARAGRAPH,
    BlockKind.HEADING,
    BlockKind.QUOTE,
    BlockKind.TABLE_HEADER,
    BlockKind.TABLE_ROW,
)
# The sentence before these says what they are for. So does the one before a list.
_INTRODUCED = (
    BlockKind.FENCED_CODE,
    BlockKind.INDENTED_CODE,
    BlockKind.HTML,
    BlockKind.TABLE_HEADER,
    BlockKind.TABLE_ROW,
)
# A semicolon, or a dash between spaces.
_CLAUSE_END = re.compile(r";|\s[-\u2013\u2014]\s")
# Words further away from a reference than this are about something else.
_REACH_IN_CHARACTERS = 300
_REACH_IN_REFERENCES = 20


class Reference(NamedTuple):
    text: str
    line: int
    passage: int
    """The same for references that stand together: in one sentence, table row or block of code."""
    is_script: bool = False
    """It is the lines of a fenced block."""
    is_doubted: bool = False
    """It is an example, one of several choices, or said to be absent or past."""
    is_output: bool = False
    """It is something that the agent is to write."""
    words_before: str = ""
    """The words that lead up to it, with the other references masked."""
    is_marked_as_shell: bool = False


def references(text: str) -> Iterator[Reference]:
    """Each reference in the body of a prompt, in order."""
    passages = count()
    # The last words of the blocks that say what the current one is about.
    heading = ""
    table_header = ""
    lead_in = ""
    previous = ""
    for block in markdown.blocks(text, ignore_tags=True):
        # A quotation is read as a whole.
        if block.kind is BlockKind.FRONTMATTER or block.is_quoted:
            continue
        own_words = _last_words(block)
        if block.kind is BlockKind.PARAGRAPH:
            own_words = wording.without_other_prohibitions(own_words)
        if block.kind is BlockKind.HEADING:
            heading = own_words
        if block.kind is BlockKind.TABLE_HEADER:
            table_header = own_words
        elif block.kind is not BlockKind.TABLE_ROW:
            table_header = ""
        is_introduced = block.list_depth > 0 or block.kind in _INTRODUCED
        above = f"{heading} {table_header} "
        if is_introduced:
            above += lead_in
        else:
            lead_in = own_words

        if block.kind is BlockKind.FENCED_CODE and block.language in _SHELL_LANGUAGES:
            yield _script(block, next(passages), f"{above} {previous}")
        line = block.start + 1
        for sentence in _sentences_of(block):
            yield from _in_sentence(sentence, line, next(passages), above)
            line += sentence.count("\n")
        previous = own_words


def _sentences_of(block: Block) -> list[str]:
    """A paragraph's sentences, the whole text of another block with words, and nothing for code."""
    if block.kind is BlockKind.PARAGRAPH:
        return sentences(block.text)
    if block.kind in _WITH_WORDS:
        return [block.text]
    return []


def _last_words(block: Block) -> str:
    """A block's last sentence, with its references masked."""
    if found := _sentences_of(block):
        return _masked(found[-1][-_REACH_IN_CHARACTERS:])
    return ""


def _masked(text: str) -> str:
    return _single_spaced(_SPAN_OR_LINK.sub(MASK, text))


def _single_spaced(text: str) -> str:
    return " ".join(text.split())


def _script(block: Block, passage: int, above: str) -> Reference:
    lines = block.text.split("\n")
    is_transcript = any(_typed(line) for line in lines)
    if is_transcript:
        lines = [_typed(line) for line in lines]
    comments = " ".join(line.partition("#")[2] for line in lines)
    first_line = block.start + 2  # Below the fence, and counted from 1.
    is_doubted = wording.doubts_script(comments, above)
    return Reference(
        "\n".join(lines),
        first_line,
        passage,
        is_script=True,
        is_doubted=is_doubted,
        words_before=above.rstrip(".: "),
        is_marked_as_shell=bool(block.language),
    )


def _typed(line: str) -> str:
    """The command after a `$` prompt. A transcript's other lines are output, and give ""."""
    line = line.lstrip()
    if line.startswith("$ "):
        return line.removeprefix("$ ")
    return ""


def _in_sentence(sentence: str, line: int, passage: int, above: str) -> Iterator[Reference]:
    spans = list(_SPAN_OR_LINK.finditer(sentence))
    if not spans:
        return
    is_all_doubted = wording.doubts_sentence(_masked(sentence), above)
    gaps = _text_around(spans, sentence)
    for number, span in enumerate(spans):
        line += gaps[number].count("\n")
        before = _clause_before(gaps, number)
        after = _text_after(gaps, number)
        # If no more than a list's bullet or number comes first, the words above lead up to it.
        starts_item = not before.strip("-*+.0123456789 ")
        yield Reference(
            _single_spaced(span["code"] or span["address"]),
            line,
            passage,
            is_doubted=is_all_doubted or wording.doubts_reference(before, after),
            is_output=wording.asks_to_write(f"{above} {before}"),
            words_before=above.rstrip(".: ") if starts_item else before,
        )
        line += span[0].count("\n")


def _text_around(spans: list[re.Match[str]], sentence: str) -> list[str]:
    """The text before each span, and then the text after the last one."""
    gaps = []
    start = 0
    for span in spans:
        gaps.append(sentence[start : span.start()])
        start = span.end()
    gaps.append(sentence[start:])
    return gaps


def _clause_before(gaps: list[str], number: int) -> str:
    first = max(number - _REACH_IN_REFERENCES, 0)
    text = MASK.join(gaps[first : number + 1])[-_REACH_IN_CHARACTERS:]
    return _CLAUSE_END.split(_single_spaced(text))[-1]


def _text_after(gaps: list[str], number: int) -> str:
    text = MASK.join(gaps[number + 1 : number + _REACH_IN_REFERENCES])
    return text[:_REACH_IN_CHARACTERS]
