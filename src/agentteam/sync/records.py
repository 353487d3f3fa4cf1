"""Two small files beside the bases: which agentteam wrote them, and from which facts.

Both are lists of lines that may come in any order, so git is told to merge them by keeping the lines of both sides.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from agentteam import __version__, layout
from agentteam.errors import AgentteamError
from agentteam.probing.facts import KINDS, Facts
from agentteam.sync.disk import plain, read, styled_like
from agentteam.sync.item import Action, Item
from agentteam.text import few, one_line

FORMAT = 1
VERSION = f"{layout.BASES}/version"
FACTS = f"{layout.BASES}/facts"
ATTRIBUTES = f"{layout.BASES}/.gitattributes"
RECORDS = (ATTRIBUTES, FACTS, VERSION)

Values = Mapping[str, Sequence[str]]


def written_by(root: Path) -> str:
    """The version of agentteam that last brought the whole team up to date. Empty if that is not known."""
    text = read(root, VERSION) or ""
    if any(int(number) > FORMAT for number in re.findall(r"format (\d{1,9})", text)):
        raise AgentteamError(
            "was written by a newer agentteam", path=VERSION, hint="Upgrade agentteam."
        )
    return max(re.findall(r"agentteam (\S+)", text), key=_in_order, default="")


def _in_order(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d{1,9}", version)]


def stored_facts(root: Path) -> Values:
    values: dict[str, list[str]] = {}
    for kind, value in re.findall(r"^(\w+): (.+)$", plain(read(root, FACTS) or ""), re.MULTILINE):
        values.setdefault(kind, []).append(value)
    return values


def facts_in(text: str, facts: Facts) -> Values:
    """Only facts that the team's files mention are stored, or others would change the record for nothing."""
    mentioned = _Mentions(text)
    return {
        kind: [value for value in map(one_line, facts.values(kind)) if value in mentioned]
        for kind in KINDS
    }


def changed_facts(old: Values, new: Values, base: str, generated: str) -> list[str]:
    """The changes of fact that show in one file, such as "test command: npm test → pnpm test"."""
    before, after = _Mentions(base), _Mentions(generated)
    changes = []
    for kind, label in KINDS.items():
        gone = [value for value in old.get(kind, ()) if value not in new[kind] and value in before]
        come = [value for value in new[kind] if value not in old.get(kind, ()) and value in after]
        if gone and come:
            changes.append(f"{label}: {few(gone)} → {few(come)}")
        elif any(value not in before for value in come):
            changes.append(f"{label}: added {few(come)}")
        elif any(value not in after for value in gone):
            changes.append(f"{label}: no longer {few(gone)}")
    return changes


class _Mentions:
    """A text mentions a value as a whole code span or as whole words of prose: `npm test` does not mention npm."""

    def __init__(self, text: str) -> None:
        parts = re.split(r"`([^`\n]+)`", text)
        self.spans = {
            part for span in parts[1::2] for part in (span, re.sub(r"^cd .+? && ", "", span))
        }
        self.prose = self._words(" ".join(parts[::2]))

    def __contains__(self, value: str) -> bool:
        words = self._words(" ".join(value.split("`")[::2]))
        return value in self.spans or (not words.isspace() and words in self.prose)

    @staticmethod
    def _words(text: str) -> str:
        words = " ".join(re.findall(r"[\w/-]+", text))
        return f" {words} "


def record_items(root: Path, facts: Values, *, team_changes: bool) -> Iterator[Item]:
    stored = written_by(root)
    # An older agentteam that changes nothing leaves the version be, or two teammates would flip it back and forth.
    version = __version__ if team_changes else max(__version__, stored, key=_in_order)
    texts = {
        ATTRIBUTES: "*.base linguist-generated\n/facts merge=union\n/version merge=union\n",
        FACTS: "".join(f"{kind}: {value}\n" for kind, values in facts.items() for value in values),
        VERSION: f"format {FORMAT}\nagentteam {version}\n",
    }
    for path, text in texts.items():
        before = read(root, path)
        if before is None or set(plain(before).splitlines()) != set(text.splitlines()):
            yield Item(path, Action.RECORD, before, styled_like(before, text))
