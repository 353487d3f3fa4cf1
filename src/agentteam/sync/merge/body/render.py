"""Merged units as Markdown again, laid out as the user has them wherever that is known."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeVar

from agentteam.sync.merge.body.blocks import PROSE, ROW, BodyBlock, Document, Unit
from agentteam.sync.merge.body.order import Track
from agentteam.sync.merge.log import MergeLog

T = TypeVar("T")
_NUMBER = re.compile(r"\d+")


@dataclass(frozen=True)
class MergedUnit:
    track: Track
    text: str

    @property
    def space(self) -> str:
        """What comes before it in a paragraph. A line break goes with the text's wrapping."""
        source = self.track.mine or self.track.new or self.track.base
        if self._has_new_wrapping():
            source = self.track.new
        if source and source.space:
            return source.space
        return " "

    def _has_new_wrapping(self) -> bool:
        track = self.track
        if not track.mine or not track.new or track.new.text != self.text:
            return False
        if track.mine.text != self.text:
            return True
        # The text is the same on both sides, so the user's wrapping stays if the user changed it.
        return track.base is not None and track.base.space == track.mine.space


class _Origin:
    """The blocks of one version that the units of a merged block come from."""

    def __init__(self) -> None:
        self.blocks: list[BodyBlock] = []

    @property
    def first(self) -> BodyBlock | None:
        return self.blocks[0] if self.blocks else None

    def add(self, unit: Unit | None) -> None:
        if unit and unit.block not in self.blocks:
            self.blocks.append(unit.block)

    def holds(self, unit: Unit | None) -> bool | None:
        """Return whether `unit` is in one of these blocks, or None if this version cannot say."""
        if unit is None or not self.blocks:
            return None
        return unit.block in self.blocks

    def gap_below(self, above: "_Origin") -> str | None:
        """Return the empty lines between the two, or None if they are not neighbours here."""
        if self.first and self.first.previous in above.blocks:
            return self.first.gap
        return None


class _MergedBlock:
    def __init__(self, unit: MergedUnit) -> None:
        self.units: list[MergedUnit] = []
        self.base = _Origin()
        self.mine = _Origin()
        self.new = _Origin()
        self.prefix = ""
        self.add(unit)

    def add(self, unit: MergedUnit) -> None:
        self.units.append(unit)
        self.base.add(unit.track.base)
        self.mine.add(unit.track.mine)
        self.new.add(unit.track.new)

    def goes_on_with(self, unit: MergedUnit) -> bool:
        """Return whether the unit belongs here. Either side may have split or joined paragraphs."""
        in_base = self.base.holds(unit.track.base)
        in_mine = self.mine.holds(unit.track.mine)
        in_new = self.new.holds(unit.track.new)
        return bool(_three_way(in_base, in_mine, in_new))

    @property
    def model(self) -> BodyBlock:
        """The block whose kind and layout it takes: the user's, if there is one."""
        if self.mine.first:
            return self.mine.first
        return self.new.blocks[0]

    @property
    def text(self) -> str:
        text = self.prefix + self.units[0].text
        for unit in self.units[1:]:
            text += unit.space + unit.text
        return text + self.model.tail


def _three_way(base: T | None, mine: T | None, new: T | None) -> T | None:
    """Return the user's value if the user changed it, or else the new one. None is unknown."""
    if mine is None:
        return new
    if mine == base and new is not None:
        return new
    return mine


def render(units: Sequence[MergedUnit], mine: Document, log: MergeLog) -> str:
    """Return the Markdown of the units."""
    blocks: list[_MergedBlock] = []
    for unit in units:
        if blocks and blocks[-1].goes_on_with(unit):
            blocks[-1].add(unit)
        else:
            blocks.append(_MergedBlock(unit))
    if not blocks:
        return mine.tail

    my_bullets = _my_bullets(blocks)
    for block in blocks:
        block.prefix = _prefix(block, my_bullets, log)
    for items in _numbered_lists(blocks):
        _renumber(items)

    top = mine.blocks[0] if mine.blocks else blocks[0].model
    parts = [top.gap, blocks[0].text]
    for above, block in pairwise(blocks):
        parts += [_gap(above, block), block.text]
    return "".join(parts) + mine.tail


def _my_bullets(blocks: Sequence[_MergedBlock]) -> dict[str, str]:
    """Return how the user writes each of our bullets. Another one would start a new list."""
    bullets = {}
    for block in blocks:
        base = block.base.first
        mine = block.mine.first
        if base and mine and base.nesting == mine.nesting and base.marker == "-":
            bullets[base.prefix] = mine.prefix
    return bullets


def _prefix(block: _MergedBlock, my_bullets: dict[str, str], log: MergeLog) -> str:
    """Return the block's indentation, and its bullet or number."""
    base = block.base.first
    mine = block.mine.first
    new = block.new.first
    if new is None:
        return block.model.prefix
    new_prefix = my_bullets.get(new.prefix, new.prefix)
    if mine is None:
        return new_prefix
    if base is None:
        return mine.prefix
    if mine.nesting == base.nesting:
        if new.nesting != base.nesting or mine.prefix == base.prefix:
            return new_prefix
    elif new.nesting not in (base.nesting, mine.nesting):
        sentence = block.units[0].text
        log.notes.append(f"kept your list nesting, although the generated one changed: {sentence}")
    return mine.prefix


def _numbered_lists(blocks: Sequence[_MergedBlock]) -> list[list[_MergedBlock]]:
    """Return the items of each numbered list."""
    lists = []
    open_lists: dict[int, list[_MergedBlock]] = {}  # By their indentation.
    for block in blocks:
        if block.model.kind != PROSE and block.model.depth:
            continue  # Code inside an item does not end the list.
        indent = len(block.prefix) - len(block.prefix.lstrip())
        is_numbered = _NUMBER.search(block.prefix) is not None
        for list_indent in list(open_lists):
            if list_indent > indent or (list_indent == indent and not is_numbered):
                lists.append(open_lists.pop(list_indent))
        if is_numbered:
            open_lists.setdefault(indent, []).append(block)
    return lists + list(open_lists.values())


def _renumber(items: Sequence[_MergedBlock]) -> None:
    """Count a list again if it gained or lost an item. A model reads the numbers as written."""
    generated = [item for item in items if item.new.first]
    if not generated:
        return  # The list is the user's own.
    my_prefixes = [item.mine.first.prefix for item in items if item.mine.first]
    if len(generated) == len(items) and my_prefixes == [item.prefix for item in items]:
        return
    # Some people and formatters give every item the same number.
    repeats_one_number = len(my_prefixes) > 1 and len(set(my_prefixes)) == 1
    number = min(int(_NUMBER.findall(item.prefix)[0]) for item in items)
    for item in items:
        item.prefix = _NUMBER.sub(str(number), item.prefix, count=1)
        if not repeats_one_number:
            number += 1


def _gap(above: _MergedBlock, block: _MergedBlock) -> str:
    """Return the empty lines between two blocks."""
    known = _three_way(
        block.base.gap_below(above.base),
        block.mine.gap_below(above.mine),
        block.new.gap_below(above.new),
    )
    if known is not None:
        return known
    if block.model.kind == ROW and above.model.header:
        return ""
    are_list_items = block.prefix.strip() and above.prefix.strip()
    if not are_list_items:
        return "\n"
    # Space them as either is spaced from the item above it in its own version.
    for item in (block.model, above.model):
        if item.previous and item.previous.is_item:
            return item.gap
    return ""
