"""Tracking each unit through the three versions, and putting them all in one order."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from agentteam.sync.merge.body.align import Alignment, is_same_addition
from agentteam.sync.merge.body.blocks import HEADING, ROW, BodyBlock, Unit

# The likeness at which an addition of the user's and a generated one are the same.
_ALIKE_ADDITIONS = 0.8


@dataclass(eq=False)
class Track:
    """One unit, in each version that has it."""

    base: Unit | None = None
    mine: Unit | None = None
    new: Unit | None = None


def track_units(base: Sequence[Unit], mine: Sequence[Unit], new: Sequence[Unit]) -> list[Track]:
    """Return a track for every unit, in the merged order. Deleted ones stay, to mark places."""
    to_new = Alignment(base, new)
    to_new.pair_equal()
    to_new.pair_alike()
    to_new.pair_rewritten()
    to_mine, added_by_both = _align_mine(to_new, mine)

    from_base = [Track(unit, to_mine.became.get(unit), to_new.became.get(unit)) for unit in base]
    added_by_me = set()
    for unit in mine:
        if unit not in to_mine.was:
            added_by_me.add(Track(mine=unit, new=added_by_both.get(unit)))
    added_by_new = {Track(new=unit) for unit in _added_only_by_new(to_new, added_by_both)}
    track_of = tracks_by_unit([*from_base, *added_by_me, *added_by_new])

    moved_by_me = {track_of[unit] for unit in to_mine.moved()}
    # Where both sides moved a unit, the user's place wins.
    moved_by_new = {track_of[unit] for unit in to_new.moved()} - moved_by_me
    moved = moved_by_me | moved_by_new

    order = _Order([track for track in from_base if track not in moved], track_of)
    order.place(new, moved_by_new, moved_away=moved_by_me)
    order.place(mine, moved_by_me, moved_away=moved_by_new)
    order.place(mine, added_by_me, moved_away=moved_by_new)
    order.place(new, added_by_new, moved_away=moved_by_me)
    return order.tracks


def tracks_by_unit(tracks: Iterable[Track]) -> dict[Unit, Track]:
    track_of = {}
    for track in tracks:
        for unit in (track.base, track.mine, track.new):
            if unit:
                track_of[unit] = track
    return track_of


def _align_mine(to_new: Alignment, mine: Sequence[Unit]) -> tuple[Alignment, dict[Unit, Unit]]:
    """Return the base aligned with the user's text, and what both sides added, from mine to new."""
    to_mine = Alignment(to_new.old, mine)
    to_mine.pair_equal()
    added_by_both = _pair_changes_already_made(to_mine, to_new)
    to_mine.pair_alike()
    to_mine.pair_rewritten()

    # Both sides may also have added one thing in slightly different words.
    additions = Alignment(to_mine.unpaired_other(), _added_only_by_new(to_new, added_by_both))
    additions.pair_alike(_ALIKE_ADDITIONS, _ALIKE_ADDITIONS)
    for my_unit, new_unit in additions.became.items():
        if is_same_addition(my_unit, new_unit):
            added_by_both[my_unit] = new_unit
    return to_mine, added_by_both


def _pair_changes_already_made(to_mine: Alignment, to_new: Alignment) -> dict[Unit, Unit]:
    """Pair the new wordings that the user's text has already. Return the additions that it has.

    The user may have made the same change, or a run that was killed may have.
    """
    changed = []
    for unit in to_new.other:
        if unit not in to_new.was or to_new.was[unit].key != unit.key:
            changed.append(unit)
    already_made = Alignment(to_mine.unpaired_other(), changed)
    already_made.pair_equal()

    added_by_both = {}
    for my_unit, new_unit in already_made.became.items():
        if base_unit := to_new.was.get(new_unit):
            # If the old wording stands beside the new one, it is the user's to keep.
            if old_wording := to_mine.became.get(base_unit):
                del to_mine.was[old_wording]
                to_mine.added.add(old_wording)
            to_mine.pair(base_unit, my_unit)
        elif is_same_addition(my_unit, new_unit):
            added_by_both[my_unit] = new_unit
            to_mine.added.add(my_unit)
    return added_by_both


def _added_only_by_new(to_new: Alignment, added_by_both: dict[Unit, Unit]) -> list[Unit]:
    shared = set(added_by_both.values())
    return [unit for unit in to_new.unpaired_other() if unit not in shared]


class _Order:
    """The merged order, while moved and added tracks are put into it."""

    def __init__(self, tracks: list[Track], track_of: dict[Unit, Track]) -> None:
        self.tracks = tracks
        self.track_of = track_of
        self.placed = set(tracks)
        self.last_index = 0

    def place(self, version: Sequence[Unit], to_place: set[Track], moved_away: set[Track]) -> None:
        """Put tracks where one version has them.

        A sentence follows the one before it in its block, wherever that went. A block follows the
        anchor, which is the last track before it that the other side has not `moved_away`.
        """
        staying = {self.track_of[unit] for unit in version} - moved_away
        anchor: Track | None = None
        previous_in_block: Track | None = None
        for unit in version:
            track = self.track_of[unit]
            if unit.starts_block:
                previous_in_block = None
            went_elsewhere = track in moved_away
            if track in to_place:
                if previous_in_block:
                    self._insert(self._index(previous_in_block) + 1, track)
                    if previous_in_block is not anchor:
                        went_elsewhere = True
                else:
                    self._insert(self._start_of(unit.block, anchor, staying), track)
            if track in self.placed:
                previous_in_block = track
                if not went_elsewhere:
                    anchor = track

    def _insert(self, index: int, track: Track) -> None:
        self.tracks.insert(index, track)
        self.placed.add(track)
        self.last_index = index

    def _index(self, track: Track) -> int:
        # It is mostly the one inserted last, and a search each time would be slow in a long file.
        if self.tracks[self.last_index] is track:
            return self.last_index
        return self.tracks.index(track)

    def _start_of(self, block: BodyBlock, anchor: Track | None, staying: set[Track]) -> int:
        """Return the index at which a block's first unit belongs."""
        for unit in block.units:
            if self.track_of.get(unit) in self.placed:
                return self._index(self.track_of[unit])
        index = self._index(anchor) + 1 if anchor else 0
        while index < len(self.tracks):
            following = self.tracks[index]
            if following in staying or not _belongs_above(following, block):
                break
            index += 1
        return index


def _belongs_above(track: Track, block: BodyBlock) -> bool:
    """Return whether `block` would cut a unit off from its paragraph, table, item or section."""
    unit = track.mine or track.new
    if unit is None or block.kind == HEADING:
        return True
    if unit.block.kind == ROW:
        return block.kind != ROW
    return not unit.starts_block or unit.block.depth > block.depth
