"""Finding the few units that may be the rewording of another, without comparing all pairs."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence

from agentteam.sync.merge.body.blocks import Unit

MOST_CANDIDATES = 40


class WordIndex:
    """The positions of the units that have each word."""

    def __init__(self, units: Sequence[Unit]) -> None:
        self.positions: dict[str, list[int]] = defaultdict(list)
        for position, unit in enumerate(units):
            for word in unit.words:
                self.positions[word].append(position)

    def candidates(self, unit: Unit, expected_at: int) -> set[int]:
        """Return the positions of the units that share the rarest words with `unit`.

        Of the many units with a common word, only those around `expected_at` are taken.
        """
        found: set[int] = set()
        shared = [word for word in sorted(unit.words) if word in self.positions]
        for word in sorted(shared, key=lambda word: len(self.positions[word])):
            positions = self.positions[word]
            if len(positions) > MOST_CANDIDATES:
                start = max(bisect_left(positions, expected_at) - MOST_CANDIDATES // 2, 0)
                positions = positions[start : start + MOST_CANDIDATES]
            found.update(positions)
            if len(found) >= MOST_CANDIDATES:
                break
        return found
