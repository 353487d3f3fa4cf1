"""Markdown as a flat list of blocks and their sentences, each with its exact text and a key that ignores formatting."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property

from markdown_it import MarkdownIt

PROSE, HEADING, HEADER, ROW, QUOTE, RULE, VERBATIM = (
    "prose",
    "heading",
    "header",
    "row",
    "quote",
    "rule",
    "verbatim",
)
_KINDS = {
    "paragraph_open": PROSE,
    "heading_open": HEADING,
    "thead_open": HEADER,
    "tr_open": ROW,
    "blockquote_open": QUOTE,
    "hr": RULE,
    "fence": VERBATIM,
    "code_block": VERBATIM,
    "html_block": VERBATIM,
}

_CODE_SPAN = r"(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)"
_WORD = re.compile(rf"(?:\\\S|{_CODE_SPAN}|\S)+", re.DOTALL)
_MARKUP = re.compile(rf"{_CODE_SPAN}|\\[!-/:-@\[-`{{-~]|_", re.DOTALL)
_SENTENCE_END = re.compile(
    r"""(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)(?<!\betc)[.!?\u3002\uff01\uff1f][)"'*_\]]*\Z"""
)
_LONE_TAG = re.compile(r"^[ \t]*</?[A-Za-z][\w-]*(?: [^<>\n]*)?>[ \t]*$", re.MULTILINE)
_MARKERS = re.compile(r"[ \t]*(?:(?:[-*+]|\d{1,9}[.)])[ \t]+)*")


@dataclass(eq=False)
class Block:
    """Its text is `gap`, `prefix`, each unit's `space` and `text`, then `tail`."""

    kind: str
    depth: int
    """How many list items it is inside."""
    gap: str
    previous: "Block | None"
    prefix: str = ""
    tail: str = "\n"
    units: "list[Unit]" = field(default_factory=list)
    heading: "Block | None" = None
    header: "Block | None" = None
    """The first lines of the table that a row is in."""

    @property
    def is_item(self) -> bool:
        return bool(self.prefix.strip())

    @cached_property
    def shape(self) -> tuple[int, str]:
        """Its place in a list, whatever the bullet or number."""
        return self.depth, re.sub(
            r"\d+[.)]", "1.", re.sub(r"[*+]", "-", "".join(self.prefix.split()))
        )

    @cached_property
    def key(self) -> str:
        return " ".join(unit.key for unit in self.units)


@dataclass(eq=False)
class Unit:
    """What is merged as one: a sentence of prose, or a whole block of another kind."""

    block: Block
    space: str
    text: str
    key: str

    @cached_property
    def words(self) -> frozenset[str]:
        return words_in(self.key)


@dataclass(frozen=True)
class Document:
    blocks: list[Block]
    tail: str

    @property
    def units(self) -> list[Unit]:
        return [unit for block in self.blocks for unit in block.units]

    @property
    def meaning(self) -> list[tuple[str, tuple[int, str], str]]:
        return [(block.kind, block.shape, block.key) for block in self.blocks]


def parse(text: str) -> Document:
    lines = re.findall(r".*\n", text if text.endswith("\n") or not text else text + "\n")
    leaves = {start: (end, kind, depth) for start, end, kind, depth in _leaves(text)}
    blocks: list[Block] = []
    gap, number = "", 0
    while number < len(lines):
        # markdown-it gives no token for a link definition, an empty list item or a lone tag.
        end, kind, depth = leaves.get(number) or (number + 1, VERBATIM, 0)
        source = "".join(lines[number:end])
        if source.strip():
            blocks.append(_block(source, Block(kind, depth, gap, blocks[-1] if blocks else None)))
        gap, number = "" if source.strip() else gap + source, end
    return Document(blocks, gap)


@cache
def _parser() -> MarkdownIt:
    return MarkdownIt("commonmark").enable("table").disable(["inline", "text_join"])


def _leaves(text: str) -> Iterator[tuple[int, int, str, int]]:
    """The first and end line, kind and list depth of each block that holds no other."""
    depth = done = 0
    # People put tags such as <rules> around part of a prompt. To a model, what is inside is still Markdown.
    for token in _parser().parse(_LONE_TAG.sub("", text.replace("\r", " "))):
        if token.tag == "li":
            depth += token.nesting
        elif token.type in _KINDS and token.map and token.map[0] >= done:
            done = token.map[1] + (token.type == "thead_open")  # With the row of dashes.
            yield token.map[0], done, _KINDS[token.type], depth


def _block(source: str, block: Block) -> Block:
    content = source.rstrip()
    block.tail = source[len(content) :]
    above = block.previous
    block.heading = block if block.kind == HEADING else above.heading if above else None
    block.header = (
        block if block.kind == HEADER else above.header if above and block.kind == ROW else None
    )
    if block.kind != PROSE:
        block.units = [Unit(block, "", content, _key(block.kind, content))]
        return block
    markers = _MARKERS.match(content)
    block.prefix = markers[0] if markers else ""
    block.units = list(_sentences(block, content[len(block.prefix) :]))
    return block


def _sentences(block: Block, prose: str) -> Iterator[Unit]:
    start = 0
    for word in _WORD.finditer(prose):
        if word.end() == len(prose) or _SENTENCE_END.search(word[0]):
            spaced, start = prose[start : word.end()], word.end()
            text = spaced.lstrip()
            yield Unit(block, spaced.removesuffix(text), text, prose_key(text))


def prose_key(text: str) -> str:
    """Formatters rewrap lines, swap `*` and `_`, and add or drop backslashes, but not inside code."""
    return " ".join(
        _MARKUP.sub(
            lambda found: found[0] if found[1] else found[0][-1].replace("_", "*"), text
        ).split()
    )


def words_in(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", text.lower()))


def cells(row: str) -> list[str]:
    return [
        cell.strip() for cell in re.split(r"(?<!\\)\|", re.sub(r"^\||(?<!\\)\|$", "", row.strip()))
    ]


def _key(kind: str, text: str) -> str:
    first, _, rest = text.partition("\n")
    if kind in (HEADER, ROW):
        return " | ".join(map(prose_key, cells(first)))
    if kind == HEADING and rest:
        title, _, underline = text.rpartition("\n")
        return prose_key(f"{'#' if '=' in underline else '##'} {title}")
    if kind == HEADING:
        return prose_key(re.sub(r"[ \t]#+$", "", text))
    if kind == QUOTE:
        return prose_key(re.sub(r"^[ \t>]+", "", text, flags=re.MULTILINE))
    if kind == RULE:
        return "---"
    indent = first.removesuffix(first.lstrip())
    return "\n".join(
        re.sub(r"^[`~]{3,} ?", "```", line.removeprefix(indent).rstrip())
        for line in text.split("\n")
    )
