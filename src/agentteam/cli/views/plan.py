"""What is to happen to the files: as a numbered list, a diff, or JSON."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

from agentteam.cli.terminal import style, wrap
from agentteam.cli.views.team import role_json
from agentteam.sync.disk import plain
from agentteam.sync.item import Action, Conflict, Item
from agentteam.team.model import Choice
from agentteam.text import one_line, printable

_SIGNS = {
    Action.ADD: style("+", "green"),
    Action.REMOVE: style("-", "red"),
    Action.RELEASE: style("=", "dim"),
    Action.CHANGE: style("~", "yellow"),
    Action.ADOPT: style("~", "yellow"),
    Action.CONFLICT: style("!", "red"),
}
_UNTOUCHED_LABELS = {
    Action.KEEP: "Kept",
    Action.STAYS_DELETED: "Stays deleted",
    Action.UNCHANGED: "Unchanged",
}
_MAX_LINES_IN_FULL = 12


def numbered_changes(items: Iterable[Item]) -> Iterator[str]:
    """Yield the lines of the proposal, with a number for each pending item."""
    pending = [item for item in items if item.pending]
    for number, item in enumerate(pending, start=1):
        yield from change_lines(item, prefix=f"{number:>3}. ")


def change_lines(item: Item, prefix: str = "") -> Iterator[str]:
    """Yield the item's path, and below it the reason, the notes and the conflicts."""
    yield f"{prefix}{_SIGNS[item.action]} {one_line(item.path)}"
    details = _reason_and_notes(item)
    for conflict in item.conflicts:
        details.append(f"conflict in {conflict.where}")
    margin = " " * (len(prefix) + 2)
    for detail in details:
        yield wrap(margin, one_line(detail), "dim")


def untouched_file_lines(items: Iterable[Item]) -> Iterator[str]:
    """Yield a line for each file that is left alone for a reason worth telling."""
    for item in items:
        details = "; ".join(_reason_and_notes(item))
        if details and item.action in _UNTOUCHED_LABELS:
            line = f"{_UNTOUCHED_LABELS[item.action]}: {item.path} ({details})"
            yield wrap("", one_line(line), indent=2)


def _reason_and_notes(item: Item) -> list[str]:
    return [detail for detail in (item.reason, *item.notes) if detail]


def all_conflict_lines(items: Iterable[Item]) -> Iterator[str]:
    for item in items:
        for conflict in item.conflicts:
            yield from conflict_lines(item, conflict)
            yield ""


def conflict_lines(item: Item, conflict: Conflict) -> Iterator[str]:
    """Yield where the conflict is, and the text of each side."""
    yield wrap("", one_line(f"Conflict in {item.path}, in {conflict.where}:"), "bold")
    yield from _side_lines("  mine: ", conflict.mine, conflict.new)
    yield from _side_lines("  new:  ", conflict.new, conflict.mine)


def _side_lines(label: str, text: str, other_text: str) -> Iterator[str]:
    if not text:
        yield f"{label}(deleted)"
        return
    prefix = label
    for line in _abridged(text, other_text):
        yield wrap(prefix, line)
        prefix = " " * len(label)


def _abridged(text: str, other_text: str) -> list[str]:
    """Return the lines of a short text. Of a long one, return only those that differ."""
    lines = text.rstrip("\n").split("\n")
    if len(lines) <= _MAX_LINES_IN_FULL:
        return lines

    other_lines = set(other_text.split("\n"))
    shown = []
    for is_shared, group in groupby(lines, key=lambda line: line in other_lines):
        if is_shared:
            shown.append("[...]")
        else:
            shown.extend(group)
    return shown


def saved_text_lines(items: Iterable[Item]) -> list[str]:
    """Return the lines that say where replaced text was saved. There are none if none was."""
    lines = []
    for item in items:
        for path, _ in item.saved:
            lines.append(f"  {one_line(path)}")
    if lines:
        lines.insert(0, "The text that gave way is saved in:")
    return lines


def coloured_diff(items: Iterable[Item]) -> str:
    lines = []
    for line in plain_diff(items).split("\n"):
        if line.startswith("+"):
            line = style(line, "green")
        elif line.startswith("-"):
            line = style(line, "red")
        elif line.startswith("@"):
            line = style(line, "cyan")
        lines.append(line)
    return "\n".join(lines)


def plain_diff(items: Iterable[Item]) -> str:
    """Return a unified diff of the files that people see, without our bases and records."""
    lines: list[str] = []
    for item in items:
        if item.pending:
            lines.extend(_diff_lines(item))
    return "".join(lines)


def _diff_lines(item: Item) -> Iterator[str]:
    from difflib import unified_diff

    path = one_line(item.path)
    old_name = "/dev/null" if item.before is None else f"a/{path}"
    new_name = "/dev/null" if item.after is None else f"b/{path}"
    for line in unified_diff(_lines_of(item.before), _lines_of(item.after), old_name, new_name):
        if not line.endswith("\n"):
            line += "\n\\ No newline at end of file\n"
        yield line


def _lines_of(text: str | None) -> list[str]:
    if text is None:
        return []
    return printable(plain(text)).splitlines(keepends=True)


def team_result_json(
    choices: Iterable[Choice], items: Iterable[Item], warnings: Sequence[str], *, written: bool
) -> dict[str, Any]:
    """Return what `init --json` and `update --json` print."""
    return {
        "schema": 1,
        "written": written,
        "roles": [role_json(choice) for choice in choices],
        "files": files_json(items),
        "warnings": warnings,
    }


def files_json(items: Iterable[Item]) -> list[dict[str, Any]]:
    """Return the value of `files` in the output of `--json`."""
    files = []
    for item in items:
        # Our own bookkeeping is not shown.
        if item.action == Action.RECORD:
            continue
        conflicts = []
        for conflict in item.conflicts:
            conflicts.append({"where": conflict.where, "mine": conflict.mine, "new": conflict.new})
        files.append(
            {
                "path": item.path,
                "action": item.action.value,
                "role": item.role or None,
                "reason": item.reason,
                "notes": list(item.notes),
                "conflicts": conflicts,
                "saved": [path for path, _ in item.saved],
            }
        )
    return files
