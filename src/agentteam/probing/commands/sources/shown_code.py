"""The pieces of code in a document's lines, each with what the document says of it."""

import re
from collections.abc import Iterator, Sequence

from agentteam.probing.commands.sources.advice import (
    CODE_SPAN,
    Stance,
    advice_in_code,
    advice_in_prose,
)
from agentteam.probing.commands.sources.document_lines import DocumentLine

MAX_LINE_LENGTH = 2_000

_PROMPT = re.compile(r"^[$>%] +")
_COMMENT = re.compile(r"(?:^|\s)#")
# An item of a list or a row of a table, which does not continue the line above.
_ITEM = re.compile(r"(?:[-*+]|\d+[.)]) |\|")
_MAX_CODE_LENGTH = 200
# How much text is read on each side of a span, and how far above a command its label may be.
_CONTEXT_CHARACTERS = 240
_LABEL_LINES = 12


def code_in(lines: Sequence[DocumentLine], index: int) -> Iterator[tuple[str, Stance]]:
    """Yield each piece of code in one of the lines, with the document's advice on it."""
    line = lines[index]
    text = line.text[:MAX_LINE_LENGTH]
    if line.is_code:
        code, *comments = _COMMENT.split(_PROMPT.sub("", text), maxsplit=1)
        if 0 < len(code.strip()) < _MAX_CODE_LENGTH:
            advice = advice_in_code("".join(comments))
            if advice is Stance.SHOWN:
                advice = advice_in_code(_label_above(lines, index))
            yield code.strip(), advice
        return
    for span in CODE_SPAN.finditer(text):
        if len(span[1]) >= _MAX_CODE_LENGTH:
            continue
        before = text[: span.start()]
        after = text[span.end() :]
        # A sentence may be wrapped over several lines.
        if _continues(lines, index):
            before = f"{lines[index - 1].text} {before}"
        if _continues(lines, index + 1):
            after = f"{after} {lines[index + 1].text}"
        advice = advice_in_prose(_last_whole_spans(before), after[:_CONTEXT_CHARACTERS])
        # Under "Never run:", an item that is only a command is one of those.
        if _is_only_code(text) and advice is Stance.SHOWN:
            advice = advice_in_code(_label_of_list(lines, index))
        yield span[1], advice


def _last_whole_spans(text: str) -> str:
    """Return the end of a text, cut so that it does not start inside a code span."""
    end = text[-_CONTEXT_CHARACTERS:]
    starts_inside_span = end.count("`") % 2 == 1
    if starts_inside_span:
        return end.partition("`")[2]
    return end


def _continues(lines: Sequence[DocumentLine], index: int) -> bool:
    """Whether a line of prose goes on from the one above it."""
    if not 0 < index < len(lines) or lines[index].starts_block or _ITEM.match(lines[index].text):
        return False
    above = lines[index - 1]
    line = lines[index]
    is_prose = not any(one.is_code or one.is_fence or one.heading_level for one in (above, line))
    return is_prose and line.number == above.number + 1


def _label_above(lines: Sequence[DocumentLine], index: int) -> str:
    """Return the nearest comment above a line of code, or else the line that opens its block."""
    is_above_the_block = False
    for line in reversed(lines[max(0, index - _LABEL_LINES) : index]):
        if line.is_fence and is_above_the_block:  # This is the end of an earlier block.
            break
        is_above_the_block = is_above_the_block or line.is_fence
        if line.is_code and line.text.startswith("#"):
            return line.text[:_CONTEXT_CHARACTERS]
        if line.text and not line.is_code:
            return _as_label(line)
    return ""


def _label_of_list(lines: Sequence[DocumentLine], index: int) -> str:
    for line in reversed(lines[max(0, index - _LABEL_LINES) : index]):
        if line.is_fence or (line.text and not _is_only_code(line.text)):
            return _as_label(line)
    return ""


def _is_only_code(text: str) -> bool:
    return bool(CODE_SPAN.fullmatch(text.lstrip("-*+ ")))


def _as_label(line: DocumentLine) -> str:
    """Return the line's text if it is a short heading or ends in a colon, or else nothing.

    A line with code of its own is about that code, as in "`a` does not work, so run:".
    """
    is_label = line.heading_level or line.text.rstrip("*_").endswith(":")
    is_short = len(line.text) < 60 and not re.search(r"[`,.;]", line.text)
    return line.text if is_label and is_short else ""
