"""The lines of a document, told apart as headings, code and prose."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from agentteam import markdown

# AsciiDoc's `== Title`, or `# Title` in a plain text.
_MARKED_HEADING = re.compile(r"(?P<marks>#+|=+) +(?P<title>\S.*)")
# The characters that underline a heading in reStructuredText, by level.
_UNDERLINES = "=-~^"
# A line that looks like a fence, but is a code span or an underline.
_NO_FENCE = re.compile(r"```.*```|~{4}")


class DocumentLine(NamedTuple):
    number: int
    text: str
    is_code: bool = False
    heading_level: int = 0
    is_fence: bool = False
    """A fenced block starts or ends here. Such a line has no text."""
    starts_block: bool = False
    """It is the first line of a paragraph or of a list's item, in Markdown."""


def lines_of(path: str, text: str) -> Iterator[DocumentLine]:
    if path.lower().endswith((".md", ".markdown")):
        return _markdown_lines(text)
    return _other_lines(text)


def _markdown_lines(text: str) -> Iterator[DocumentLine]:
    for block in markdown.blocks(text, ignore_tags=True):
        is_comment = block.kind is markdown.BlockKind.HTML and block.text.lstrip().startswith(
            "<!--"
        )
        # The blocks inside a quotation follow it.
        if is_comment or block.kind in (markdown.BlockKind.FRONTMATTER, markdown.BlockKind.QUOTE):
            continue
        if block.kind is markdown.BlockKind.HEADING:
            yield DocumentLine(block.start + 1, block.text, heading_level=block.level)
        elif block.kind is markdown.BlockKind.FENCED_CODE:
            yield DocumentLine(block.start + 1, "", is_fence=True)
            for number, line in block.numbered_lines():
                yield DocumentLine(number, line.strip(), is_code=True)
            yield DocumentLine(block.end, "", is_fence=True)
        else:
            for number, line in block.numbered_lines():
                # Indented text with code spans is prose, as in the admonitions of MkDocs.
                is_code = block.is_code and "`" not in line
                yield DocumentLine(
                    number, line.strip(), is_code, starts_block=number == block.start + 1
                )


def _other_lines(text: str) -> Iterator[DocumentLine]:
    """Read reStructuredText, AsciiDoc, Org or plain text, where code is fenced or indented."""
    in_fence = False
    above = ""
    for number, line in enumerate(text.split("\n"), 1):
        stripped = line.strip()
        if stripped.startswith(("```", "~~~")) and not _NO_FENCE.match(stripped):
            in_fence = not in_fence
            yield DocumentLine(number, "", is_fence=True)
        elif in_fence:
            yield DocumentLine(number, stripped, is_code=True)
        elif heading := _MARKED_HEADING.match(stripped):
            yield DocumentLine(number, heading["title"], heading_level=len(heading["marks"]))
        elif above and _is_underline(stripped):
            yield DocumentLine(number, above, heading_level=_UNDERLINES.index(stripped[0]) + 1)
        else:
            is_indented = line.startswith(("   ", "\t"))
            yield DocumentLine(number, stripped, is_code=is_indented and "`" not in line)
        above = stripped


def _is_underline(text: str) -> bool:
    return len(text) > 2 and text[0] in _UNDERLINES and len(set(text)) == 1
