"""Finding out what became of each unit of the base in another version: kept, moved, reworded or deleted."""

from bisect import bisect_left
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from difflib import SequenceMatcher

from agentteam.sync.merge.blocks import PROSE, ROW, Unit, words_in

ALIKE_IN_PLACE = 0.5
ALIKE_ELSEWHERE = 0.65
FEWEST_SHARED_WORDS = 4  # Away from its place, a sentence that shares fewer is alike by chance.
LONGEST_PLACE = (
    20  # Units. In a longer stretch of other text, lying between the same neighbours says nothing.
)
LONGEST_REWRITE = (
    6  # Units. Past this, unrelated text in the same place is a deletion and an addition.
)


class Alignment:
    """Pairs units of `old` with units of `other`. Each step takes only what the steps before it left."""

    def __init__(self, old: Sequence[Unit], other: Sequence[Unit]) -> None:
        self.old = old
        self.other = other
        self.became: dict[Unit, Unit] = {}
        self.was: dict[Unit, Unit] = {}
        self.taken: set[Unit] = set()
        """Units of `other` that are known not to come from `old`."""

    def pair(self, old: Unit, other: Unit) -> None:
        self.became[old], self.was[other] = other, old

    def unpaired(self) -> tuple[list[Unit], list[Unit]]:
        others = [unit for unit in self.other if unit not in self.was and unit not in self.taken]
        return [unit for unit in self.old if unit not in self.became], others

    def pair_equal(self) -> None:
        """Whole blocks first, so that a sentence that occurs twice stays with its own block."""
        self._pair_by(lambda unit: (unit.block.kind, unit.block.key, unit.key))
        self._pair_by(lambda unit: (unit.block.kind, unit.key))

    def _pair_by(self, key: Callable[[Unit], Hashable]) -> None:
        olds, others = self.unpaired()
        matcher = SequenceMatcher(
            None, [key(unit) for unit in olds], [key(unit) for unit in others], autojunk=False
        )
        for old_start, other_start, size in matcher.get_matching_blocks():
            for offset in range(size):
                self.pair(olds[old_start + offset], others[other_start + offset])
        olds, others = self.unpaired()
        waiting: dict[Hashable, deque[Unit]] = defaultdict(deque)
        for unit in others:
            waiting[key(unit)].append(unit)
        for unit in olds:
            if moved := waiting[key(unit)]:
                self.pair(unit, moved.popleft())

    def pair_alike(
        self, in_place: float = ALIKE_IN_PLACE, elsewhere: float = ALIKE_ELSEWHERE
    ) -> None:
        gap = self._gaps()
        olds, others = self.unpaired()
        crowd = Counter(gap[unit] for unit in others)

        def margin(old: Unit, other: Unit) -> float:
            if gap[old] == gap[other] and crowd[gap[old]] <= LONGEST_PLACE:
                return likeness(old, other) - in_place
            by_chance = (
                old.block.kind == PROSE and len(old.words & other.words) < FEWEST_SHARED_WORDS
            )
            return -1 if by_chance else likeness(old, other) - elsewhere

        margins = ((margin(old, other), old, other) for old in olds for other in others)
        for _, old, other in sorted(
            (each for each in margins if each[0] >= 0), key=lambda each: -each[0]
        ):
            if old not in self.became and other not in self.was:
                self.pair(old, other)

    def pair_rewritten(self) -> None:
        """A little text that gave way to a little other text was rewritten, even if no word is left."""
        gap = self._gaps()
        places: dict[tuple[int, str], tuple[list[Unit], list[Unit]]] = defaultdict(lambda: ([], []))
        for side, units in enumerate(self.unpaired()):
            for unit in units:
                if unit.block.kind != ROW:
                    places[gap[unit], unit.block.kind][side].append(unit)
        for olds, others in places.values():
            if len(olds) > LONGEST_REWRITE or len(others) > LONGEST_PLACE:
                continue
            for number, old in enumerate(olds[: len(others)]):
                to_spare = max(len(others) - (len(olds) - number), 0)
                best = max(others[: to_spare + 1], key=lambda other: self._fit(old, other))
                self.pair(old, best)
                others = others[others.index(best) + 1 :]

    def _fit(self, old: Unit, other: Unit) -> tuple[bool, bool, float]:
        same_block = any(
            mate in self.became and self.became[mate].block is other.block
            for mate in old.block.units
        )
        return same_block, old.block.shape == other.block.shape, likeness(old, other)

    def in_order(self) -> list[Unit]:
        """The longest run of old units that kept their order. The other paired ones were moved."""
        position = {unit: number for number, unit in enumerate(self.other)}
        ends: list[Unit] = []
        before: dict[Unit, Unit | None] = {}
        for unit in (unit for unit in self.old if unit in self.became):
            length = bisect_left(
                ends, position[self.became[unit]], key=lambda end: position[self.became[end]]
            )
            before[unit] = ends[length - 1] if length else None
            ends[length : length + 1] = [unit]
        run = ends[-1:]
        while run and (earlier := before[run[-1]]):
            run.append(earlier)
        return run[::-1]

    def _gaps(self) -> dict[Unit, int]:
        """Units with the same number lie between the same two fixed points."""
        fixed = {unit for old in self.in_order() for unit in (old, self.became[old])}
        gap: dict[Unit, int] = {}
        for units in (self.old, self.other):
            passed = 0
            for unit in units:
                passed += unit in fixed
                gap[unit] = passed
        return gap


def likeness(one: Unit, other: Unit) -> float:
    """From 0 to 1."""
    if one.block.kind != other.block.kind:
        return 0
    shared = _shared(one.words, other.words)
    if one.block.kind == ROW:  # Rows of one table look alike. The first cell says which is which.
        subject = words_in(one.key.partition(" | ")[0])
        cells = other.key.split(" | ")
        first_cells = cells[
            : 1 + max(len(cells) - len(one.key.split(" | ")), 0)
        ]  # Columns may have come before it.
        is_same_row = any(_shared(subject, words_in(cell)) > 0.7 for cell in first_cells)
        return 0.8 + shared / 5 if is_same_row else shared * 0.6
    return shared


def _shared(one: frozenset[str], other: frozenset[str]) -> float:
    return 2 * len(one & other) / (len(one) + len(other) or 1)


def same_addition(mine: Unit, new: Unit) -> bool:
    """Whether two equal units are one addition made twice. A short sentence can be equal by chance."""
    if mine.block.kind != PROSE or len(mine.words) > 3 or mine.block.key == new.block.key:
        return True
    return len({unit.key for unit in mine.block.units} & {unit.key for unit in new.block.units}) > 1
