"""Commands as a reader needs them: a few that run from the root, and a short table for the parts of a monorepo."""

from collections import defaultdict
from collections.abc import Sequence

from agentteam.probing.facts import KINDS, Fact, Facts
from agentteam.text import code, table

CHECK_KINDS = ("test_command", "lint_command", "typecheck_command", "format_check_command")
MAX_TABLE_ROWS = 6
MAX_FOLDERS_IN_A_ROW = 3


def root_commands(facts: Facts, kinds: Sequence[str]) -> list[Fact]:
    """The commands that need no table: those of the root, and those of a lone part."""
    tabled = _commands_by_part(facts, kinds)
    found = [fact for kind in kinds for fact in facts.all(kind) if fact.dir not in tabled]
    return list({fact.from_root: fact for fact in found}.values())


def component_table(facts: Facts, kinds: Sequence[str]) -> str:
    """Empty unless two or more parts have checks of their own. Parts with the same commands share a row."""
    rules = {fact.dir: fact.value for fact in reversed(facts.all("nested_rules_file"))}
    alike: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for folder, commands in _commands_by_part(facts, kinds).items():
        alike[(*_cells(commands, kinds), code(rules[folder]) if folder in rules else "")].append(
            folder
        )
    shown = [
        (cells, folders[:MAX_FOLDERS_IN_A_ROW])
        for cells, folders in list(alike.items())[:MAX_TABLE_ROWS]
    ]
    if not shown:
        return ""
    headings = ["Folder", *(KINDS[kind].capitalize() for kind in kinds), "Rules file"]
    rows = [[", ".join(map(code, folders)), *cells] for cells, folders in shown]
    filled = [column for column in range(len(headings)) if any(row[column] for row in rows)]
    text = table(
        [headings[column] for column in filled],
        [[row[column] for column in filled] for row in rows],
    )
    if sum(map(len, alike.values())) > sum(len(folders) for _, folders in shown):
        text += "\n\nFor a folder that is not listed, take the commands from its own manifest."
    return text


def _commands_by_part(facts: Facts, kinds: Sequence[str]) -> dict[str, list[Fact]]:
    parts: dict[str, list[Fact]] = defaultdict(list)
    if len({fact.dir for kind in CHECK_KINDS for fact in facts.all(kind)} - {"."}) > 1:
        for fact in (fact for kind in kinds for fact in facts.all(kind) if fact.dir != "."):
            parts[fact.dir].append(fact)
    return parts


def _cells(commands: list[Fact], kinds: Sequence[str]) -> list[str]:
    """A type check that stands in as the lint command is shown once, as the type check."""
    kind_of = {fact.value: fact.kind for fact in commands if fact.kind == "lint_command"}
    kind_of |= {fact.value: fact.kind for fact in reversed(commands) if fact.kind != "lint_command"}
    return [
        ", ".join(code(value) for value, shown_as in kind_of.items() if shown_as == kind)
        for kind in kinds
    ]
