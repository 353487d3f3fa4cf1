"""Finding out what became of each unit in another version: kept, moved, reworded or deleted."""

from bisect import bisect_left
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from difflib import SequenceMatcher

from agentteam.sync.merge.body.blocks import PROSE, ROW, Unit, words_in
from agentteam.sync.merge.body.candidates import MOST_CANDIDATES, WordIndex

# The likeness at which two units are one that was reworded: between the same neighbours, or not.
ALIKE_IN_PLACE = 0.5
_ALIKE_ELSEWHERE = 0.65
# Away from its place, a sentence that shares fewer words is alike by chance.
_FEWEST_SHARED_WORDS = 4
# Among more units of other text than this, lying between the same neighbours says nothing.
_MOST_UNITS_IN_A_PLACE = 20
# Past this many units, unrelated text in the same place is a deletion and an addition.
_MOST_UNITS_IN_A_REWRITE = 6
_ALIKE_FIRST_CELLS = 0.7


class Alignment:
    """Pairs units of `old` with units of `other`. Each step takes only what is still unpaired."""

    def __init__(self, old: Sequence[Unit], other: Sequence[Unit]) -> None:
        self.old = old
        self.other = other
        self.became: dict[Unit, Unit] = {}
        """From `old` to `other`."""
        self.was: dict[Unit, Unit] = {}
        """From `other` to `old`."""
        self.added: set[Unit] = set()
        """Units of `other` that are known not to come from `old`."""

    def pair(self, old: Unit, other: Unit) -> None:
        self.became[old] = other
        self.was[other] = old

    def unpaired_old(self) -> list[Unit]:
        return [unit for unit in self.old if unit not in self.became]

    def unpaired_other(self) -> list[Unit]:
        return [unit for unit in self.other if unit not in self.was and unit not in self.added]

    def pair_equal(self) -> None:
        """Pair units that are the same, apart from their formatting."""
        # Whole blocks go first, so that a sentence that occurs twice stays with its own block.
        self._pair_by(lambda unit: (unit.block.kind, unit.block.key, unit.key))
        self._pair_by(lambda unit: (unit.block.kind, unit.key))

    def _pair_by(self, key: Callable[[Unit], Hashable]) -> None:
        # First those that occur once on each side, which is nearly all.
        old_counts = Counter(map(key, self.unpaired_old()))
        other_counts = Counter(map(key, self.unpaired_other()))
        other_with = {key(unit): unit for unit in self.unpaired_other()}
        for unit in self.unpaired_old():
            if old_counts[key(unit)] == other_counts[key(unit)] == 1:
                self.pair(unit, other_with[key(unit)])
        # Then repeated ones that kept their place and their order.
        place = self._places()
        others_at = _by_place(self.unpaired_other(), place)
        for where, olds in _by_place(self.unpaired_old(), place).items():
            others = others_at.get(where, [])
            matcher = SequenceMatcher(
                None, list(map(key, olds)), list(map(key, others)), autojunk=False
            )
            for old_start, other_start, size in matcher.get_matching_blocks():
                for offset in range(size):
                    self.pair(olds[old_start + offset], others[other_start + offset])
        # Then those that were moved.
        waiting: dict[Hashable, deque[Unit]] = defaultdict(deque)
        for unit in self.unpaired_other():
            waiting[key(unit)].append(unit)
        for unit in self.unpaired_old():
            if moved := waiting[key(unit)]:
                self.pair(unit, moved.popleft())

    def pair_alike(
        self, in_place: float = ALIKE_IN_PLACE, elsewhere: float = _ALIKE_ELSEWHERE
    ) -> None:
        """Pair units whose likeness reaches a threshold. The widest margin goes first."""
        place = self._places()
        while True:
            # Among many units, each is compared with some only. What is left gets another look.
            others_left = len(self.unpaired_other())
            self._pair_most_alike(place, in_place, elsewhere)
            if others_left <= MOST_CANDIDATES or len(self.unpaired_other()) == others_left:
                return
            in_place = max(in_place, elsewhere)  # A place that is short only now says nothing.

    def _pair_most_alike(self, place: dict[Unit, int], in_place: float, elsewhere: float) -> None:
        olds = self.unpaired_old()
        others = self.unpaired_other()
        index = WordIndex(others)
        position = {unit: number for number, unit in enumerate(others)}
        others_at = _by_place(others, place)
        candidates = []
        for number, old in enumerate(olds):
            neighbours = others_at.get(place[old], [])
            if len(neighbours) > _MOST_UNITS_IN_A_PLACE:
                neighbours = []
            # As far through the other units as this one is through the old ones.
            expected_at = number * len(others) // len(olds)
            positions = index.candidates(old, expected_at)
            positions.update(position[unit] for unit in neighbours)
            for other_position in sorted(positions):
                other = others[other_position]
                if neighbours and place[old] == place[other]:
                    threshold = in_place
                elif _may_be_alike_by_chance(old, other):
                    continue
                else:
                    threshold = elsewhere
                margin = likeness(old, other) - threshold
                if margin >= 0:
                    candidates.append((margin, old, other))
        candidates.sort(key=lambda candidate: candidate[0], reverse=True)
        for _, old, other in candidates:
            if old not in self.became and other not in self.was:
                self.pair(old, other)

    def pair_rewritten(self) -> None:
        """Pair a little text with the little text that took its place, even if no word is left."""
        place = self._places()
        others_at = _by_place_and_kind(self.unpaired_other(), place)
        for where, olds in _by_place_and_kind(self.unpaired_old(), place).items():
            others = others_at.get(where, [])
            if len(olds) <= _MOST_UNITS_IN_A_REWRITE and len(others) <= _MOST_UNITS_IN_A_PLACE:
                self._pair_in_order(olds, others)

    def _pair_in_order(self, olds: list[Unit], others: list[Unit]) -> None:
        for number, old in enumerate(olds):
            if not others:
                return
            # Skip only so many that each old unit after this one still gets a partner.
            olds_left = len(olds) - number
            to_spare = max(len(others) - olds_left, 0)
            best = max(others[: to_spare + 1], key=lambda other: self._fit(old, other))
            self.pair(old, best)
            others = others[others.index(best) + 1 :]

    def _fit(self, old: Unit, other: Unit) -> tuple[bool, bool, float]:
        """Return how well `other` fits as the rewrite of `old`, as a key to sort by."""
        is_same_block = any(
            unit in self.became and self.became[unit].block is other.block
            for unit in old.block.units
        )
        return is_same_block, old.block.nesting == other.block.nesting, likeness(old, other)

    def moved(self) -> set[Unit]:
        """Return the old units that stand somewhere else in `other`."""
        return set(self.became) - self._unmoved()

    def _unmoved(self) -> set[Unit]:
        """Return the most old units that kept their order: a longest increasing subsequence."""
        position = {unit: number for number, unit in enumerate(self.other)}

        def new_position(old: Unit) -> int:
            return position[self.became[old]]

        run_ends: list[Unit] = []  # For each length, the last unit of the run that ends earliest.
        before: dict[Unit, Unit] = {}
        for unit in self.old:
            if unit not in self.became:
                continue
            length = bisect_left(run_ends, new_position(unit), key=new_position)
            if length > 0:
                before[unit] = run_ends[length - 1]
            if length == len(run_ends):
                run_ends.append(unit)
            else:
                run_ends[length] = unit
        run = set()
        last = run_ends[-1] if run_ends else None
        while last:
            run.add(last)
            last = before.get(last)
        return run

    def _places(self) -> dict[Unit, int]:
        """Return a number for each unit. Between the same two unmoved units, it is the same."""
        unmoved = self._unmoved()
        unmoved |= {self.became[unit] for unit in unmoved}
        place = {}
        for units in (self.old, self.other):
            passed = 0
            for unit in units:
                if unit in unmoved:
                    passed += 1
                place[unit] = passed
        return place


def _by_place(units: list[Unit], place: dict[Unit, int]) -> dict[int, list[Unit]]:
    groups = defaultdict(list)
    for unit in units:
        groups[place[unit]].append(unit)
    return groups


def _by_place_and_kind(
    units: list[Unit], place: dict[Unit, int]
) -> dict[tuple[int, str], list[Unit]]:
    groups = defaultdict(list)
    for unit in units:
        if unit.block.kind != ROW:  # A row with another first cell is another row.
            groups[place[unit], unit.block.kind].append(unit)
    return groups


def _may_be_alike_by_chance(old: Unit, other: Unit) -> bool:
    return old.block.kind == PROSE and len(old.words & other.words) < _FEWEST_SHARED_WORDS


def likeness(one: Unit, other: Unit) -> float:
    """Return how alike two units are, from 0 to 1."""
    if one.block.kind != other.block.kind:
        return 0
    shared = _share_in_common(one.words, other.words)
    if one.block.kind != ROW:
        return shared
    # All rows of one table look alike, so the first cell counts for most.
    if _has_same_first_cell(one, other):
        return 0.8 + shared / 5
    return shared * 0.6


def _has_same_first_cell(row: Unit, other: Unit) -> bool:
    cells = row.key.split(" | ")
    other_cells = other.key.split(" | ")
    added_columns = max(len(other_cells) - len(cells), 0)  # They may stand before it.
    subject = words_in(cells[0])
    for cell in other_cells[: added_columns + 1]:
        if _share_in_common(subject, words_in(cell)) > _ALIKE_FIRST_CELLS:
            return True
    return False


def _share_in_common(one: frozenset[str], other: frozenset[str]) -> float:
    if not one and not other:
        return 0
    return 2 * len(one & other) / (len(one) + len(other))


def is_same_addition(mine: Unit, new: Unit) -> bool:
    """Return whether two equal units are one addition that both sides made."""
    if mine.block.kind != PROSE or len(mine.words) >= _FEWEST_SHARED_WORDS:
        return True
    # A short sentence can be equal by chance, so its block has to agree too.
    if mine.block.key == new.block.key:
        return True
    my_sentences = {unit.key for unit in mine.block.units}
    new_sentences = {unit.key for unit in new.block.units}
    return len(my_sentences & new_sentences) > 1
