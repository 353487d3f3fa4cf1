"""The conflicts and notes that one merge collects for the user."""

import json
import textwrap
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from agentteam.sync.item import Conflict

_LONGEST_QUOTE = 400


def part_name(kind: str, name: str) -> str:
    """Return how a deleted part is remembered. `kind` is `text`, `field`, or a list of tools."""
    return f"{kind} {json.dumps(name)}"


@dataclass
class MergeLog:
    answers: Mapping[Conflict, str] = field(default_factory=dict)
    deleted: Collection[str] = ()
    """The parts that the user deleted from an earlier base, by `part_name`."""
    conflicts: dict[Conflict, None] = field(default_factory=dict)
    """In order, and each once."""
    notes: list[str] = field(default_factory=list)

    def settle(self, where: str, mine: str, new: str) -> str:
        """Return the text for a place that both sides changed.

        Without an answer, the conflict is recorded and the user's text stays.
        """
        conflict = Conflict(where, mine, new)
        if conflict in self.answers:
            return self.answers[conflict]
        self.conflicts[conflict] = None
        return mine

    def was_deleted(self, kind: str, name: str) -> bool:
        return part_name(kind, name) in self.deleted

    def left_out(self, text: str) -> None:
        self.notes.append(f"left out, as you deleted that part: {_short(text)}")

    def changed_reference(self, sentence: str, old: str, new: str) -> None:
        now = f'"{_short(new)}"' if new else "nothing"
        self.notes.append(
            f'check your "{_short(sentence)}": it went with "{_short(old)}", and now with {now}'
        )


def _short(text: str) -> str:
    return textwrap.shorten(text, _LONGEST_QUOTE, placeholder=" ...")
