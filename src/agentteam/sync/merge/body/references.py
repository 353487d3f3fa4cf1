"""Sentences of the user's that point at generated text, which a merge may change under them."""

import re
from collections.abc import Sequence

from agentteam.sync.merge.body.align import ALIKE_IN_PLACE, likeness
from agentteam.sync.merge.body.blocks import HEADING, PROSE, BodyBlock, Document, Unit
from agentteam.sync.merge.log import MergeLog

# "step 2", "rules 2 and 3", "items 2-4". Group 1 holds the numbers.
_NUMBERED = re.compile(
    r"(?i)\b(?:step|item|rule|point|number)s? #?(\d{1,3}(?:(?:, |,? and |,? or | to |-)\d{1,3})*)\b"
)
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
# "the second step", "the 2nd rule".
_BY_ORDINAL = re.compile(
    rf"(?ai)\b(?:({'|'.join(_ORDINALS)})|(\d{{1,2}})(?:st|nd|rd|th)) (?:step|item|rule|point)\b"
)
# The number of a list item, or of a heading such as "## Step 2: test".
_OWN_NUMBER = re.compile(r"(?i)(?:#+ (?:step )?|\s*)(\d{1,3})\b")
_POINTS_DOWN = re.compile(r"(?i)\b(?:below|the following|the next)\b")
_POINTS_UP = re.compile(
    r"(?i)^\W*(?:it|but|except|unless|however|otherwise|not)\b"
    r"|(?:^|[:,] )\W*that\b|\bthat\W*$"  # Elsewhere, "that" mostly starts a clause.
    r"|\b(?:this|these|those)\b(?! (?:repo|project|code|team))"
    r"|\b(?:above|previous|preceding|instead)\b"
)


def note_changed_references(
    generated: Sequence[Unit], mine: Document, merged: Document, log: MergeLog
) -> None:
    """Add a note for each sentence of the user's that points at something else after the merge."""
    generated_keys = {unit.key for unit in generated}
    before = _Text(mine)
    after = _Text(merged)
    for unit in before.units:
        kept = after.by_key.get(unit.key)
        is_own = unit.block.kind == PROSE and unit.key not in generated_keys
        is_repeat = before.by_key[unit.key] is not unit
        if not is_own or is_repeat or kept is None:
            continue
        for old, new in zip(before.meant_by(unit), after.meant_by(kept), strict=True):
            if old and _keys(old) != _keys(new):
                log.changed_reference(unit.text, _joined(old), _joined(new))
        if not unit.starts_block and not kept.starts_block and not before.meant_by(unit):
            # With no word that says so, a sentence may still qualify the one before it.
            neighbour = before.above(unit)[0]
            now = after.above(kept)
            is_reworded = any(likeness(neighbour, each) >= ALIKE_IN_PLACE for each in now)
            if neighbour.key not in after.by_key and not is_reworded:
                log.changed_reference(unit.text, neighbour.text, _joined(now))


class _Text:
    """One version of a document, in which references are looked up."""

    def __init__(self, document: Document) -> None:
        self.units = document.units
        self.position = {unit: number for number, unit in enumerate(self.units)}
        self.by_key = {unit.key: unit for unit in reversed(self.units)}
        self.numbered: dict[str, list[BodyBlock]] = {}
        for block in document.blocks:
            label = block.key if block.kind == HEADING else block.prefix
            if found := _OWN_NUMBER.match(label):
                self.numbered.setdefault(found[1], []).append(block)

    def meant_by(self, unit: Unit) -> list[list[Unit]]:
        """Return the text that each reference in a sentence points at."""
        numbers = re.findall(r"\d+", " ".join(_NUMBERED.findall(unit.key)))
        for word, digits in _BY_ORDINAL.findall(unit.key):
            numbers.append(digits or str(_ORDINALS.index(word.lower()) + 1))
        if numbers:
            return [self._step(number, unit) for number in numbers]
        if _POINTS_DOWN.search(unit.key):
            return [self._neighbour(unit, 1)]
        if _POINTS_UP.search(unit.key):
            return [self.above(unit)]
        return []

    def above(self, unit: Unit) -> list[Unit]:
        return self._neighbour(unit, -1)

    def _neighbour(self, unit: Unit, offset: int) -> list[Unit]:
        """Return the sentence beside it in its own block, or else the whole block beside it."""
        position = self.position[unit] + offset
        if not 0 <= position < len(self.units):
            return []
        neighbour = self.units[position]
        if neighbour.block is unit.block:
            return [neighbour]
        return neighbour.block.units

    def _step(self, number: str, unit: Unit) -> list[Unit]:
        """Return the nearest step with that number, preferably in the sentence's own section."""

        def distance(block: BodyBlock) -> tuple[bool, int]:
            is_elsewhere = block.heading is not unit.block.heading
            return is_elsewhere, abs(self.position[block.units[0]] - self.position[unit])

        if number not in self.numbered:
            return []
        return min(self.numbered[number], key=distance).units


def _keys(units: Sequence[Unit]) -> list[str]:
    return [unit.key for unit in units]


def _joined(units: Sequence[Unit]) -> str:
    return " ".join(unit.text for unit in units)
