"""Commands as a reader needs them: a few that run from the root, and a short table for the parts of a monorepo."""

from collections.abc import Sequence

from agentteam.probing.facts import KINDS, Fact, Facts
from agentteam.text import code, table

CHECK_KINDS = ("test_command", "lint_command", "typecheck_command", "format_check_command")
MAX_TABLE_ROWS = 6


def root_commands(facts: Facts, kinds: Sequence[str]) -> list[Fact]:
    """The commands that need no table: those of the root, and those of a lone part."""
    tabled = _tabled_folders(facts, kinds)
    found = [fact for kind in kinds for fact in facts.all(kind) if fact.dir not in tabled]
    return list({fact.from_root: fact for fact in found}.values())


def component_table(facts: Facts, kinds: Sequence[str]) -> str:
    """Empty unless two or more parts have commands of their own."""
    folders = _tabled_folders(facts, kinds)
    if not folders:
        return ""
    shown = list(folders)[:MAX_TABLE_ROWS]
    columns = {KINDS[kind].capitalize(): _cells(facts.all(kind), shown) for kind in (*kinds, "nested_rules_file")}
    columns = {heading: cells for heading, cells in columns.items() if any(cells)}
    rows = [[code(folder), *(cells[row] or "none" for cells in columns.values())] for row, folder in enumerate(shown)]
    text = table(["Folder", *columns], rows)
    if len(folders) > len(shown):
        text += "\n\nFor a folder that is not listed, take the commands from its own manifest."
    return text


def _tabled_folders(facts: Facts, kinds: Sequence[str]) -> dict[str, None]:
    folders = dict.fromkeys(fact.dir for kind in kinds for fact in facts.all(kind) if fact.dir != ".")
    return folders if len(folders) > 1 else {}


def _cells(found: list[Fact], folders: list[str]) -> list[str]:
    return [", ".join(code(fact.value) for fact in found if fact.dir == folder) for folder in folders]
