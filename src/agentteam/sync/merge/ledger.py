"""What a merge has to ask or tell."""

import textwrap
from collections.abc import Mapping
from dataclasses import dataclass, field

from agentteam.sync.item import Conflict


@dataclass
class Ledger:
    answers: Mapping[Conflict, str] = field(default_factory=dict)
    conflicts: list[Conflict] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def settle(self, where: str, mine: str, new: str) -> str:
        """The text for a place that both sides changed. Until there is an answer, it is the user's."""
        conflict = Conflict(where, mine, new)
        if conflict not in self.answers and conflict not in self.conflicts:
            self.conflicts.append(conflict)
        return self.answers.get(conflict, mine)

    def left_out(self, text: str) -> None:
        self.notes.append(
            f"left out, as you deleted that part: {textwrap.shorten(text, 400, placeholder=' ...')}"
        )
