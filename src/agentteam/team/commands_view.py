"""Commands as a prompt shows them: a few to run from the root, and a table for a monorepo."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import islice, pairwise

from agentteam.commands.catalogue import built_in
from agentteam.probing.facts import KINDS, Fact, Facts
from agentteam.text import code, committed_table

CHECK_KINDS = ("test_command", "lint_command", "typecheck_command", "format_check_command")
MAX_TABLE_ROWS = 6
MAX_FOLDERS_IN_A_ROW = 3


def shown_command(fact: Fact, command: str) -> str:
    """A fact's command as Markdown, with how to read its result where the exit code cannot tell."""
    if demand := demand_on_output(fact):
        return f"{code(command)} ({demand})"
    if fact.covers_only_changes:
        return f"{code(command)} (skips what has not changed)"
    if fact.is_unproven:
        results = "failures" if fact.kind == "test_command" else "findings"
        return f"{code(command)} (only its new {results} count)"
    return code(command)


def demand_on_output(fact: Fact) -> str:
    """Words such as "must print nothing" for a check that always exits 0. Empty for any other."""
    # A word with no option after it may be the name of a task, as in `make gofmt`.
    programs = [word for word, after in pairwise(fact.value.split()) if after.startswith("-")]
    # In `test -z "$(gofmt -l .)"`, the shell turns the output into an exit code.
    is_plain = fact.kind in CHECK_KINDS and "$(" not in fact.value and "|" not in fact.value
    if is_plain and any(built_in().tool_or_blank(name).only_prints_faults for name in programs):
        return "must name no changed file" if fact.is_unproven else "must print nothing"
    if fact.only_prints_faults:  # A task's runner prints lines of its own.
        return "must name no changed file" if fact.is_unproven else "must name no file"
    return ""


def root_commands(facts: Facts, kinds: Sequence[str]) -> list[Fact]:
    """The commands that need no table: those of the root, and those of a lone component."""
    in_table = _commands_by_folder(facts, kinds)
    by_text = {}  # One command can be of two kinds.
    for kind in kinds:
        for fact in facts.all(kind):
            if fact.dir not in in_table:
                by_text[fact.from_root] = fact
    return list(by_text.values())


def parts_section(facts: Facts, kinds: Sequence[str], max_rows: int = MAX_TABLE_ROWS) -> str:
    """The table of commands by folder as a role is given it, set off by empty lines."""
    by_folder = component_table(facts, kinds, max_rows) if max_rows else ""
    if not by_folder:
        return ""
    opening = "For each part that the task touches, run its own commands in its folder:"
    return f"\n{opening}\n\n{by_folder}\n"


def commands_in_table(facts: Facts, kinds: Sequence[str], max_rows: int) -> list[Fact]:
    """The commands that the first rows of the table show."""
    by_folder = _commands_by_folder(facts, kinds)
    commands = []
    for folders in islice(_folders_by_cells(facts, kinds).values(), max_rows):
        for folder in folders[:MAX_FOLDERS_IN_A_ROW]:
            commands += by_folder[folder]
    return commands


def component_table(facts: Facts, kinds: Sequence[str], max_rows: int = MAX_TABLE_ROWS) -> str:
    """A Markdown table of commands by folder. Empty unless two components have their own checks."""
    folders_by_cells = _folders_by_cells(facts, kinds)
    if not folders_by_cells:
        return ""
    rows = []
    is_cut_short = len(folders_by_cells) > max_rows
    for cells, folders in islice(folders_by_cells.items(), max_rows):
        if len(folders) > MAX_FOLDERS_IN_A_ROW:
            is_cut_short = True
        rows.append([", ".join(map(code, folders[:MAX_FOLDERS_IN_A_ROW])), *cells])
    headings = ["Folder", *(KINDS[kind].capitalize() for kind in kinds), "Rules file"]
    text = _table_without_empty_columns(headings, rows)
    if is_cut_short:
        text += "\n\nFor a folder that is not listed, take the commands from its own manifest."
    return text


def _commands_by_folder(facts: Facts, kinds: Sequence[str]) -> dict[str, list[Fact]]:
    """Each component's commands. Empty unless two or more components have checks of their own."""
    folders_with_checks = set()
    for kind in (*CHECK_KINDS, "single_test_command"):
        for fact in facts.all(kind):
            folders_with_checks.add(fact.dir)
    if len(folders_with_checks - {"."}) < 2:
        return {}
    commands = defaultdict(list)
    for kind in kinds:
        for fact in facts.all(kind):
            if fact.dir != ".":
                commands[fact.dir].append(fact)
    return commands


def _folders_by_cells(facts: Facts, kinds: Sequence[str]) -> dict[tuple[str, ...], list[str]]:
    """The folders that share each row of the table: they have the same commands and rules file."""
    rules_cells: dict[str, str] = {}
    for fact in facts.all("nested_rules_file"):
        rules_cells.setdefault(fact.dir, code(fact.value))
    folders = defaultdict(list)
    for folder, commands in _commands_by_folder(facts, kinds).items():
        cells = (*_command_cells(commands, kinds), rules_cells.get(folder, ""))
        folders[cells].append(folder)
    return folders


def _command_cells(commands: list[Fact], kinds: Sequence[str]) -> list[str]:
    """One cell for each kind. A command that is of two kinds is shown once."""
    shown = {}
    for fact in commands:
        if fact.kind == "lint_command":
            shown[fact.value] = fact
    # Any other kind wins over lint, as when a type check stands in as the lint command.
    # Going backwards lets the first of those kinds win.
    for fact in reversed(commands):
        if fact.kind != "lint_command":
            shown[fact.value] = fact
    in_column = defaultdict(list)
    for command, fact in shown.items():
        in_column[fact.kind].append(shown_command(fact, command))
    return [", ".join(in_column[kind]) for kind in kinds]


def _table_without_empty_columns(headings: list[str], rows: list[list[str]]) -> str:
    columns = []
    for heading, *cells in zip(headings, *rows, strict=True):
        if any(cells):
            columns.append([heading, *cells])
    header, *body = zip(*columns, strict=True)
    return committed_table(header, body)
