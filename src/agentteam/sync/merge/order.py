"""Following each unit through the three versions, and putting them all in one order."""

from collections.abc import Sequence
from dataclasses import dataclass

from agentteam.sync.merge.align import Alignment, same_addition
from agentteam.sync.merge.blocks import HEADING, ROW, Block, Unit

ALIKE_ADDITIONS = 0.8


@dataclass(eq=False)
class Thread:
    """One unit, in each version that has it."""

    base: Unit | None
    mine: Unit | None
    new: Unit | None

    @property
    def versions(self) -> tuple[Unit | None, Unit | None, Unit | None]:
        return self.base, self.mine, self.new


def weave(base: Sequence[Unit], mine: Sequence[Unit], new: Sequence[Unit]) -> list[Thread]:
    """Every unit of every version, once. Deleted ones are still there: they mark places."""
    to_new = Alignment(base, new)
    to_new.pair_equal()
    to_new.pair_alike()
    to_new.pair_rewritten()
    to_mine, twins = _align_mine(to_new, mine)

    threads = [Thread(unit, to_mine.became.get(unit), to_new.became.get(unit)) for unit in base]
    added_by_me = [Thread(None, unit, twins.get(unit)) for unit in mine if unit not in to_mine.was]
    added_twice = set(twins.values())
    added_by_new = [
        Thread(None, None, unit)
        for unit in new
        if unit not in to_new.was and unit not in added_twice
    ]
    thread_of = {
        unit: each
        for each in (*threads, *added_by_me, *added_by_new)
        for unit in each.versions
        if unit
    }
    moved_by_me, moved_by_new = (
        {thread_of[unit] for unit in set(side.became) - set(side.in_order())}
        for side in (to_mine, to_new)
    )

    order = _Order(
        [each for each in threads if each not in moved_by_me and each not in moved_by_new],
        thread_of,
    )
    order.place(new, moved_by_new - moved_by_me, avoid=moved_by_me)
    order.place(mine, moved_by_me, avoid=moved_by_new - moved_by_me)
    order.place(mine, set(added_by_me), avoid=moved_by_new - moved_by_me)
    order.place(new, set(added_by_new), avoid=moved_by_me)
    return order.threads


def _align_mine(to_new: Alignment, mine: Sequence[Unit]) -> tuple[Alignment, dict[Unit, Unit]]:
    """Also the twins: for a unit that the user added, the one with which the new text adds the same."""
    to_mine = Alignment(to_new.old, mine)
    to_mine.pair_equal()
    twins: dict[Unit, Unit] = {}
    # The user may have made a change of the new text already, or a run that was killed may have.
    fresh = [
        unit for unit in to_new.other if unit not in to_new.was or to_new.was[unit].key != unit.key
    ]
    ahead = Alignment(to_mine.unpaired()[1], fresh)
    ahead.pair_equal()
    for my_unit, new_unit in ahead.became.items():
        old = to_new.was.get(new_unit)
        if old is None and same_addition(my_unit, new_unit):
            twins[my_unit] = new_unit
            to_mine.taken.add(my_unit)
        elif old is not None:
            if kept_too := to_mine.became.get(
                old
            ):  # Beside the new wording, the old one is the user's to keep.
                del to_mine.was[kept_too]
                to_mine.taken.add(kept_too)
            to_mine.pair(old, my_unit)
    to_mine.pair_alike()
    to_mine.pair_rewritten()
    added_twice = set(twins.values())
    near = Alignment(
        to_mine.unpaired()[1], [unit for unit in to_new.unpaired()[1] if unit not in added_twice]
    )
    near.pair_alike(ALIKE_ADDITIONS, ALIKE_ADDITIONS)
    return to_mine, twins | {
        one: other for one, other in near.became.items() if same_addition(one, other)
    }


class _Order:
    def __init__(self, threads: list[Thread], thread_of: dict[Unit, Thread]) -> None:
        self.threads = threads
        self.thread_of = thread_of
        self.placed = set(threads)
        self.last = 0

    def place(self, version: Sequence[Unit], which: set[Thread], avoid: set[Thread]) -> None:
        """Put threads where one version has them. A new block does not follow one that the other side moved away."""
        fixed = {self.thread_of[unit] for unit in version} - avoid
        anchor: Thread | None = None
        mate: Thread | None = None
        for unit in version:
            thread = self.thread_of[unit]
            if unit is unit.block.units[0]:
                mate = None
            if thread in which:
                self.last = (
                    self._index(mate) + 1 if mate else self._start_of(unit.block, anchor, fixed)
                )
                self.threads.insert(self.last, thread)
                self.placed.add(thread)
            if thread in self.placed:
                follows_a_move = thread in avoid or (
                    thread in which and mate is not None and mate is not anchor
                )
                anchor, mate = anchor if follows_a_move else thread, thread

    def _index(self, thread: Thread) -> int:
        return self.last if self.threads[self.last] is thread else self.threads.index(thread)

    def _start_of(self, block: Block, anchor: Thread | None, fixed: set[Thread]) -> int:
        for unit in block.units:
            if self.thread_of.get(unit) in self.placed:
                return self._index(self.thread_of[unit])
        index = self._index(anchor) + 1 if anchor else 0
        while index < len(self.threads) and self.threads[index] not in fixed:
            if not _belongs_above(self.threads[index], block):
                break
            index += 1
        return index


def _belongs_above(thread: Thread, block: Block) -> bool:
    """Whether the other side's text would be cut off from its paragraph, table, list item or section."""
    unit = thread.mine or thread.new
    if unit is None or block.kind == HEADING:
        return True
    if unit.block.kind == ROW:
        return block.kind != ROW
    return unit is not unit.block.units[0] or unit.block.depth > block.depth
