"""Merged units as Markdown again, laid out as the user has them wherever that is known."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from agentteam.sync.merge.blocks import PROSE, ROW, Block, Document
from agentteam.sync.merge.ledger import Ledger
from agentteam.sync.merge.order import Thread

T = TypeVar("T")
_NUMBER = re.compile(r"\d+")


@dataclass(frozen=True)
class Piece:
    thread: Thread
    text: str

    @property
    def space(self) -> str:
        """What comes before it in a paragraph. A line break goes with the wrapping of the text."""
        base, mine, new = self.thread.versions
        is_mine = mine and not (
            new and new.text == self.text and (mine.text != self.text or _same_space(self.thread))
        )
        source = mine if is_mine else new or base
        return (source.space if source else "") or " "


def _same_space(thread: Thread) -> bool:
    return (
        thread.base is not None
        and thread.mine is not None
        and thread.base.space == thread.mine.space
    )


class _Group:
    """The pieces of one block of the result."""

    def __init__(self, piece: Piece) -> None:
        self.pieces: list[Piece] = []
        self.sources: tuple[list[Block], ...] = ([], [], [])
        """The blocks that the pieces come from: in the base, the user's text and the new text."""
        self.prefix = ""
        self.add(piece)

    def add(self, piece: Piece) -> None:
        self.pieces.append(piece)
        for blocks, unit in zip(self.sources, piece.thread.versions, strict=True):
            if unit and unit.block not in blocks:
                blocks.append(unit.block)

    def takes(self, piece: Piece) -> bool:
        """Whether the piece goes on in this block. Either side may have split or joined paragraphs."""
        base, mine, new = (
            unit.block in blocks if unit and blocks else None
            for blocks, unit in zip(self.sources, piece.thread.versions, strict=True)
        )
        return bool(_pick(base, mine, new))

    @property
    def firsts(self) -> tuple[Block | None, ...]:
        return tuple(blocks[0] if blocks else None for blocks in self.sources)

    @property
    def block(self) -> Block:
        return (self.sources[1] or self.sources[2])[0]


def _pick(base: T | None, mine: T | None, new: T | None) -> T | None:
    return new if mine is None or (mine == base and new is not None) else mine


def render(pieces: Sequence[Piece], mine: Document, ledger: Ledger) -> str:
    groups: list[_Group] = []
    for piece in pieces:
        if groups and groups[-1].takes(piece):
            groups[-1].add(piece)
        else:
            groups.append(_Group(piece))
    my_bullets = _my_bullets(groups)
    for group in groups:
        group.prefix = _prefix(group, my_bullets, ledger)
    for run in _numbered_lists(groups):
        _renumber(run)
    parts = []
    for above, group in zip([None, *groups], groups, strict=False):
        parts += [
            _gap(above, group) if above else (mine.blocks or [group.block])[0].gap,
            group.prefix,
        ]
        parts += [
            group.pieces[0].text,
            *(piece.space + piece.text for piece in group.pieces[1:]),
            group.block.tail,
        ]
    return "".join(parts) + mine.tail


def _my_bullets(groups: Sequence[_Group]) -> dict[str, str]:
    """How the user writes each of our bullets. With another one, a new item would start a list of its own."""
    pairs = ((base, mine) for base, mine, _ in (group.firsts for group in groups) if base and mine)
    return {
        base.prefix: mine.prefix
        for base, mine in pairs
        if base.shape == mine.shape and base.shape[1] == "-"
    }


def _prefix(group: _Group, my_bullets: dict[str, str], ledger: Ledger) -> str:
    base, mine, new = group.firsts
    if new is None:
        return group.block.prefix
    if mine is None or (
        base
        and base.shape == mine.shape
        and (new.shape != base.shape or mine.prefix == base.prefix)
    ):
        return my_bullets.get(new.prefix, new.prefix)
    if base and new.shape not in (base.shape, mine.shape):
        ledger.notes.append(
            f"kept your list nesting, although the generated one changed: {group.pieces[0].text}"
        )
    return mine.prefix


def _numbered_lists(groups: Sequence[_Group]) -> Iterator[list[_Group]]:
    open_lists: dict[int, list[_Group]] = {}
    for group in groups:
        indent, is_numbered = (
            len(group.prefix) - len(group.prefix.lstrip()),
            _NUMBER.search(group.prefix),
        )
        if group.block.kind != PROSE and group.block.depth:
            continue
        for ended in [
            level for level in open_lists if level > indent or (level == indent and not is_numbered)
        ]:
            yield open_lists.pop(ended)
        if is_numbered:
            open_lists.setdefault(indent, []).append(group)
    yield from open_lists.values()


def _renumber(items: Sequence[_Group]) -> None:
    """A model reads the numbers as they are written, so a list that gained or lost an item is counted again."""
    mine = [block for item in items for block in item.sources[1][:1]]
    numbers = [int(number) for item in items for number in _NUMBER.findall(item.prefix)[:1]]
    if [block.prefix for block in mine] == [item.prefix for item in items] and all(
        item.sources[2] for item in items
    ):
        return
    if not any(item.sources[2] for item in items):
        return
    all_the_same = len(mine) > 1 and len({block.prefix for block in mine}) == 1
    for offset, item in enumerate(items):
        item.prefix = _NUMBER.sub(
            str(min(numbers) + (0 if all_the_same else offset)), item.prefix, count=1
        )


def _gap(above: _Group, group: _Group) -> str:
    known = _pick(
        *(
            block.gap if block and block.previous in blocks else None
            for block, blocks in zip(group.firsts, above.sources, strict=True)
        )
    )
    if known is not None:
        return known
    if group.block.kind == ROW and above.block.header:
        return ""
    if group.prefix.strip() and above.prefix.strip():
        return next(
            (
                each.gap
                for each in (group.block, above.block)
                if each.previous and each.previous.is_item
            ),
            "",
        )
    return "\n"
