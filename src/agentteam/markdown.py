"""The blocks of a Markdown text, as CommonMark and GitHub's tables define them.

Whoever needs to know where a heading, a paragraph or a piece of code begins and ends asks here.
Nothing inside a line is parsed: emphasis, links and code spans stay as they were written.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from enum import Enum
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token


class BlockKind(Enum):
    FRONTMATTER = "frontmatter"
    HEADING = "heading"
    PARAGRAPH = "paragraph"
    FENCED_CODE = "fenced code"
    INDENTED_CODE = "indented code"
    HTML = "html"  # Comments too.
    TABLE_HEADER = "table header"  # With the row of dashes under it.
    TABLE_ROW = "table row"
    QUOTE = "quote"  # The whole quotation. The blocks inside it follow, marked `is_quoted`.
    RULE = "rule"  # A horizontal rule.


_KIND_OF_TOKEN = {
    "heading_open": BlockKind.HEADING,
    "paragraph_open": BlockKind.PARAGRAPH,
    "fence": BlockKind.FENCED_CODE,
    "code_block": BlockKind.INDENTED_CODE,
    "html_block": BlockKind.HTML,
    "thead_open": BlockKind.TABLE_HEADER,
    "tr_open": BlockKind.TABLE_ROW,
    "blockquote_open": BlockKind.QUOTE,
    "hr": BlockKind.RULE,
}

# From `---` on the first line to the next such line. An empty second line makes it a rule instead.
_FRONTMATTER = re.compile(r"---[ \t]*\n(?![ \t]*\n)(?:.*\n)*?---[ \t]*$", re.MULTILINE)
# An opening or closing tag with nothing else on its line.
_LONE_TAG = re.compile(r"^[ \t]*</?[A-Za-z][\w-]*(?: [^<>\n]*)?>[ \t]*$", re.MULTILINE)


@dataclass(frozen=True)
class Block:
    kind: BlockKind
    start: int
    end: int
    """The block is `text.split("\\n")[start:end]`, so its first line is number `start + 1`."""
    text: str
    """Headings, paragraphs, code and HTML come without the marks around them: `#`, bullets, `>`,
    fences and indentation. Other kinds come as written. No text ends with a line break."""
    level: int = 0
    """A heading's level, from 1 to 6."""
    language: str = ""
    """The first word after an opening fence, in lower case."""
    list_depth: int = 0
    """How many list items it is inside."""
    starts_item: bool = False
    """It is the first block of a list item, so it carries the bullet or the number."""
    is_quoted: bool = False

    @property
    def is_code(self) -> bool:
        return self.kind in (BlockKind.FENCED_CODE, BlockKind.INDENTED_CODE)

    def numbered_lines(self) -> list[tuple[int, str]]:
        """Each line of `text` with its line number in the file, counted from 1."""
        if not self.text:
            return []
        first = self.start + 1
        if self.kind is BlockKind.FENCED_CODE:
            first += 1
        return list(enumerate(self.text.split("\n"), first))


def blocks(text: str, *, frontmatter: bool = True, ignore_tags: bool = False) -> list[Block]:
    """Return the blocks of `text` in order. Link definitions and empty list items are left out.

    Pass `frontmatter=False` for a text that is not the start of a file.

    People put tags such as `<rules>` around part of a prompt. CommonMark takes what follows for
    HTML, but to a model it is still Markdown. `ignore_tags` reads such a line as an empty one,
    wherever it stands.
    """
    # markdown-it would count a lone carriage return as a line break, and our callers do not.
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", " ")
    found = []
    if frontmatter and (header := _FRONTMATTER.match(text)):
        line_breaks = header[0].count("\n")
        found.append(Block(BlockKind.FRONTMATTER, 0, line_breaks + 1, header[0]))
        text = "\n" * line_breaks + text[header.end() :]
    if ignore_tags:
        text = _LONE_TAG.sub("", text)
    return found + _body_blocks(text)


@cache
def _parser() -> MarkdownIt:
    from markdown_it import MarkdownIt  # Slow to import, and not every command needs it.

    return MarkdownIt("commonmark").enable("table").disable(["inline", "text_join"])


def _body_blocks(text: str) -> list[Block]:
    lines = text.split("\n")
    tokens = _parser().parse(text)
    found = []
    list_depth = 0
    quote_depth = 0
    for position, token in enumerate(tokens):
        previous_type = tokens[position - 1].type
        kind = _KIND_OF_TOKEN.get(token.type)
        # The row inside a table's header has been given with the header.
        if kind and token.map and previous_type != "thead_open":
            start, end = token.map
            if kind is BlockKind.TABLE_HEADER:
                end += 1
            block = Block(
                kind,
                start,
                end,
                _text_of(kind, tokens[position : position + 2], lines[start:end]),
                level=_heading_level(token),
                language=_language(token),
                list_depth=list_depth,
                starts_item=previous_type == "list_item_open",
                is_quoted=quote_depth > 0,
            )
            found.append(block)
        if token.tag == "li":
            list_depth += token.nesting
        elif token.tag == "blockquote":
            quote_depth += token.nesting
    return found


def _text_of(kind: BlockKind, tokens: list[Token], lines: list[str]) -> str:
    """Return a block's text, given its own token and the next one, and its lines as written."""
    if kind in (BlockKind.HEADING, BlockKind.PARAGRAPH):
        return tokens[1].content
    if kind in (BlockKind.FENCED_CODE, BlockKind.INDENTED_CODE, BlockKind.HTML):
        return tokens[0].content.removesuffix("\n")
    return "\n".join(lines)


def _heading_level(token: Token) -> int:
    if token.type != "heading_open":
        return 0
    return int(token.tag.removeprefix("h"))


def _language(token: Token) -> str:
    words = token.info.lower().split()
    return words[0] if words else ""
