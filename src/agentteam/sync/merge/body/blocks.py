"""Markdown cut into the units that are merged: sentences of prose, and other blocks as a whole.

Each unit keeps its exact text, so that a document can be put together again byte for byte. It
also has a key, which is its text without the differences that a formatter makes.
"""

import re
from dataclasses import dataclass, field
from functools import cached_property

from agentteam import markdown
from agentteam.markdown import BlockKind

# The merge tells fewer kinds of block apart than Markdown does.
PROSE = "prose"
HEADING = "heading"
HEADER = "header"  # Of a table.
ROW = "row"
QUOTE = "quote"
RULE = "rule"
VERBATIM = "verbatim"
_KINDS = {
    BlockKind.PARAGRAPH: PROSE,
    BlockKind.HEADING: HEADING,
    BlockKind.TABLE_HEADER: HEADER,
    BlockKind.TABLE_ROW: ROW,
    BlockKind.QUOTE: QUOTE,
    BlockKind.RULE: RULE,
    BlockKind.FENCED_CODE: VERBATIM,
    BlockKind.INDENTED_CODE: VERBATIM,
    BlockKind.HTML: VERBATIM,
}

_CODE_SPAN = r"(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)"  # Group 1 is its backticks.
_ESCAPED_PUNCTUATION = r"\\[!-/:-@\[-`{-~]"
# A code span is one word, whatever spaces and full stops it holds.
_WORD = re.compile(rf"(?:\\\S|{_CODE_SPAN}|\S)+", re.DOTALL)
_MARKUP = re.compile(rf"{_CODE_SPAN}|{_ESCAPED_PUNCTUATION}|_", re.DOTALL)
_SENTENCE_END = re.compile(
    r"(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)(?<!\betc)"  # Not an abbreviation.
    r"[.!?\u3002\uff01\uff1f]"  # Chinese and Japanese have their own three.
    r"""[)"'*_\]]*\Z"""  # Brackets, quotes and emphasis may close after it.
)
_LIST_MARKERS = re.compile(r"[ \t]*(?:(?:[-*+]|\d{1,9}[.)])[ \t]+)*")
_OUTER_PIPES = re.compile(r"^\||(?<!\\)\|$")
_UNESCAPED_PIPE = re.compile(r"(?<!\\)\|")
_CLOSING_HASHES = re.compile(r"[ \t]#+$")
_QUOTE_MARKS = re.compile(r"^[ \t>]+", re.MULTILINE)
_FENCE = re.compile(r"^[`~]{3,} ?")


@dataclass(eq=False)
class BodyBlock:
    """Its text is `gap`, `prefix`, each unit's `space` and `text`, then `tail`."""

    kind: str
    depth: int
    """How many list items it is inside."""
    gap: str
    """The empty lines above it."""
    previous: "BodyBlock | None"
    prefix: str = ""
    """The indentation of prose, and its bullet or number."""
    tail: str = "\n"
    units: "list[Unit]" = field(default_factory=list)
    heading: "BodyBlock | None" = None
    """The heading that it stands under. For a heading, itself."""
    header: "BodyBlock | None" = None
    """The first lines of the table that a row is in. For those lines, themselves."""

    @property
    def is_item(self) -> bool:
        return bool(self.prefix.strip())

    @cached_property
    def marker(self) -> str:
        """Its prefix without spaces, with `-` for any bullet and `1.` for any number."""
        marker = "".join(self.prefix.split()).replace("*", "-").replace("+", "-")
        return re.sub(r"\d+[.)]", "1.", marker)

    @property
    def nesting(self) -> tuple[int, str]:
        """Its place in a list, whatever the bullet or number."""
        return self.depth, self.marker

    @cached_property
    def key(self) -> str:
        return " ".join(unit.key for unit in self.units)


@dataclass(eq=False)
class Unit:
    """What is merged as one: a sentence of prose, or a whole block of another kind."""

    block: BodyBlock
    space: str
    """The white space between the sentence before it and itself."""
    text: str
    key: str

    @property
    def starts_block(self) -> bool:
        return self is self.block.units[0]

    @cached_property
    def words(self) -> frozenset[str]:
        return words_in(self.key)


@dataclass(frozen=True)
class Document:
    blocks: list[BodyBlock]
    tail: str

    @property
    def units(self) -> list[Unit]:
        units = []
        for block in self.blocks:
            units += block.units
        return units

    @property
    def meaning(self) -> list[tuple[str, tuple[int, str], str]]:
        """The same for two documents that differ only in their formatting."""
        return [(block.kind, block.nesting, block.key) for block in self.blocks]


def parse(text: str) -> Document:
    """Return the blocks and units of a text that has no frontmatter."""
    starting_at: dict[int, markdown.Block] = {}
    for each in markdown.blocks(text, frontmatter=False, ignore_tags=True):
        if not each.is_quoted:  # A quotation is merged as a whole.
            starting_at[each.start] = each
    if text and not text.endswith("\n"):
        text += "\n"
    lines = re.findall(r".*\n", text)

    blocks: list[BodyBlock] = []
    previous = None
    gap = ""
    start = 0
    while start < len(lines):
        if found := starting_at.get(start):
            block = BodyBlock(_KINDS[found.kind], found.list_depth, gap, previous)
            end = found.end
        else:  # An empty line, a link definition, an empty list item or a lone tag.
            block = BodyBlock(VERBATIM, 0, gap, previous)
            end = start + 1
        source = "".join(lines[start:end])
        start = end
        if source.strip():
            _link_upwards(block)
            _cut_into_units(block, source)
            blocks.append(block)
            previous = block
            gap = ""
        else:
            gap += source
    return Document(blocks, gap)


def _link_upwards(block: BodyBlock) -> None:
    """Set the block's heading, and the header of its table."""
    if block.kind == HEADING:
        block.heading = block
    elif block.previous:
        block.heading = block.previous.heading
    if block.kind == HEADER:
        block.header = block
    elif block.kind == ROW and block.previous:
        block.header = block.previous.header


def _cut_into_units(block: BodyBlock, source: str) -> None:
    content = source.rstrip()
    block.tail = source.removeprefix(content)
    if block.kind != PROSE:
        block.units = [Unit(block, "", content, _block_key(block.kind, content))]
        return
    if markers := _LIST_MARKERS.match(content):
        block.prefix = markers[0]
    for with_space in sentences(content.removeprefix(block.prefix)):
        sentence = with_space.lstrip()
        space = with_space.removesuffix(sentence)
        block.units.append(Unit(block, space, sentence, prose_key(sentence)))


def sentences(prose: str) -> list[str]:
    """Return the sentences of a paragraph, each with the white space before it."""
    found = []
    start = 0
    for word in _WORD.finditer(prose):
        if word.end() == len(prose) or _SENTENCE_END.search(word[0]):
            found.append(prose[start : word.end()])
            start = word.end()
    return found


def prose_key(text: str) -> str:
    """Return `text` without what formatters change: wrapping, `_` for `*`, and backslashes."""
    return " ".join(_MARKUP.sub(_normal_markup, text).split())


def _normal_markup(markup: re.Match[str]) -> str:
    is_code_span = markup[1] is not None
    if is_code_span:
        return markup[0]
    character = markup[0][-1]
    return character.replace("_", "*")


def words_in(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", text.lower()))


def cells(row: str) -> list[str]:
    inside = _OUTER_PIPES.sub("", row.strip())
    return [cell.strip() for cell in _UNESCAPED_PIPE.split(inside)]


def _block_key(kind: str, text: str) -> str:
    lines = text.split("\n")
    if kind in (HEADER, ROW):
        return " | ".join(map(prose_key, cells(lines[0])))
    if kind == HEADING:
        return prose_key(_heading_with_hashes(text))
    if kind == QUOTE:
        return prose_key(_QUOTE_MARKS.sub("", text))
    if kind == RULE:
        return "---"
    # Code is the same however far it is indented, and whichever fence is around it.
    indent = lines[0].removesuffix(lines[0].lstrip())
    return "\n".join(_FENCE.sub("```", line.removeprefix(indent).rstrip()) for line in lines)


def _heading_with_hashes(text: str) -> str:
    """Return a heading in the form `## Title`, even if it was underlined."""
    if "\n" not in text:
        return _CLOSING_HASHES.sub("", text)
    title, _, underline = text.rpartition("\n")
    if "=" in underline:
        return f"# {title}"
    return f"## {title}"
