"""The records beside the bases: which agentteam wrote them, from which facts and choices.

Each is a list of lines that stand alone, so git is told to merge them by keeping the
lines of both sides.
"""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from agentteam import __version__, layout
from agentteam.errors import AgentteamError
from agentteam.probing.facts import COMMAND_KINDS, KINDS, Facts
from agentteam.sync.disk import plain, read, styled_like
from agentteam.sync.item import Action, Item
from agentteam.sync.mentions import Mentions
from agentteam.text import few, one_line

FORMAT = 1
VERSION = f"{layout.BASES}/version"
FACTS = f"{layout.BASES}/facts"
ATTRIBUTES = f"{layout.BASES}/.gitattributes"
PRETTIER = f"{layout.HOME}/.prettierrc"
RECORDS = (ATTRIBUTES, FACTS, VERSION, PRETTIER)

FactValues = Mapping[str, Sequence[str]]
"""The values of each kind of fact."""

_ATTRIBUTES_TEXT = """\
*.base linguist-generated
/choices linguist-generated merge=union
/facts merge=union
/version merge=union
"""
# Prettier reads no ignore file below the root. It skips files that lack a pragma, except JSON.
_PRETTIER_TEXT = """\
# Written by agentteam. It keeps Prettier from checking or rewriting the files in this folder.
requirePragma: true
overrides: [{ files: "*", options: { parser: yaml } }]
"""
_FACT_LINE = re.compile(r"^(\w+): (.+)$", re.MULTILINE)


def written_by(root: Path) -> str:
    """Return the version of agentteam that last updated the whole team. Empty if it is unknown."""
    text = read(root, VERSION) or ""
    if any(int(number) > FORMAT for number in re.findall(r"format (\d{1,9})", text)):
        raise AgentteamError(
            "was written by a newer agentteam", path=VERSION, hint="Upgrade agentteam."
        )
    # After a merge of two branches, the file can name two.
    return max(re.findall(r"agentteam (\S+)", text), key=_version_numbers, default="")


def _version_numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d{1,9}", version)]


def stored_facts(root: Path) -> FactValues:
    text = plain(read(root, FACTS) or "")
    values: dict[str, list[str]] = {}
    for kind, value in _FACT_LINE.findall(text):
        values.setdefault(kind, []).append(value)
    return values


def facts_in(text: str, facts: Facts) -> FactValues:
    """Return the facts that `text` mentions. Storing others would change the record for nothing."""
    mentions = Mentions(text)
    values = {}
    for kind in KINDS:
        values[kind] = [value for value in map(one_line, facts.values(kind)) if value in mentions]
    return values


def changed_facts(old: FactValues, new: FactValues, base: str, generated: str) -> list[str]:
    """Return the changes of fact that show in one file: "test command: npm test → pnpm test"."""
    before = Mentions(base)
    after = Mentions(generated)
    changes = []
    for kind, label in KINDS.items():
        old_values = old.get(kind, ())
        removed = [value for value in old_values if value not in new[kind] and value in before]
        added = [value for value in new[kind] if value not in old_values and value in after]
        if removed and added:
            changes.append(f"{label}: {few(removed)} → {few(added)}")
        elif any(value not in before for value in added):
            changes.append(f"{label}: added {few(added)}")
        elif any(value not in after for value in removed):
            changes.append(f"{label}: no longer {few(removed)}")
    return changes


def record_items(root: Path, facts: FactValues, *, team_changes: bool) -> list[Item]:
    """Return an item for each record that is out of date."""
    version = __version__
    if not team_changes:
        # An older agentteam leaves the version be, or two colleagues would flip it back and forth.
        version = max(__version__, written_by(root), key=_version_numbers)
    fact_lines = ""
    for kind, values in facts.items():
        for value in values:
            fact_lines += f"{kind}: {value}\n"
    texts = {
        ATTRIBUTES: _ATTRIBUTES_TEXT,
        FACTS: fact_lines,
        VERSION: f"format {FORMAT}\nagentteam {version}\n",
    }
    items = []
    for path, text in texts.items():
        before = read(root, path)
        if before is None or set(plain(before).splitlines()) != set(text.splitlines()):
            items.append(Item(path, Action.RECORD, before, styled_like(before, text)))
    if team_changes and read(root, PRETTIER) is None:
        items.append(Item(PRETTIER, Action.RECORD, after=_PRETTIER_TEXT))
    return items


def choices_items(root: Path, text: str, *, team_changes: bool) -> list[Item]:
    """Return the item that stores the choices. A team that stays as it is keeps those it has."""
    try:
        before = read(root, layout.CHOICES)
    except AgentteamError as error:
        error.hint = "Restore it from git, or delete it to have the choices made afresh."
        raise
    if before is not None and (not team_changes or plain(before) == text):
        return []
    return [Item(layout.CHOICES, Action.RECORD, before, styled_like(before, text))]


def lost_a_command(root: Path, facts: Facts) -> bool:
    """Return whether the team names a command that is not among the facts."""
    for kind, values in stored_facts(root).items():
        if kind in COMMAND_KINDS and not set(values) <= set(map(one_line, facts.values(kind))):
            return True
    return False
