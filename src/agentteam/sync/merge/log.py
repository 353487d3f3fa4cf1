"""The conflicts and notes that one merge collects for the user."""

import textwrap
from collections.abc import Mapping
from dataclasses import dataclass, field

from agentteam.sync.item import Conflict

_LONGEST_QUOTE = 400


@dataclass
class MergeLog:
    answers: Mapping[Conflict, str] = field(default_factory=dict)
    conflicts: list[Conflict] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def settle(self, where: str, mine: str, new: str) -> str:
        """Return the text for a place that both sides changed.

        Without an answer, the conflict is recorded and the user's text stays.
        """
        conflict = Conflict(where, mine, new)
        if conflict in self.answers:
            return self.answers[conflict]
        if conflict not in self.conflicts:
            self.conflicts.append(conflict)
        return mine

    def left_out(self, text: str) -> None:
        quote = textwrap.shorten(text, _LONGEST_QUOTE, placeholder=" ...")
        self.notes.append(f"left out, as you deleted that part: {quote}")
