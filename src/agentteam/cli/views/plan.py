"""A plan as people and programs see it: a numbered proposal, a diff, or JSON."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from agentteam.cli.terminal import hanging, style
from agentteam.sync.disk import plain
from agentteam.sync.item import Action, Conflict, Item
from agentteam.text import one_line, printable

_SIGNS = {
    Action.ADD: ("+", "green"),
    Action.REMOVE: ("-", "red"),
    Action.RELEASE: ("=", "dim"),
    Action.CHANGE: ("~", "yellow"),
    Action.ADOPT: ("~", "yellow"),
    Action.CONFLICT: ("!", "red"),
}
_LABELS = {
    Action.KEEP: "Kept",
    Action.STAYS_DELETED: "Stays deleted",
    Action.UNCHANGED: "Unchanged",
}
_MOST_LINES_IN_FULL = 12


def numbered(items: Iterable[Item]) -> list[str]:
    """The lines of the proposal: each pending item, with its reason and notes below it."""
    pending = (item for item in items if item.pending)
    return [
        line
        for number, item in enumerate(pending, start=1)
        for line in described(item, f"{number:>3}. ")
    ]


def described(item: Item, lead: str = "") -> list[str]:
    sign, colour = _SIGNS[item.action]
    details = [
        item.reason,
        *item.notes,
        *(f"conflict in {conflict.where}" for conflict in item.conflicts),
    ]
    indent = " " * (len(lead) + 2)
    return [
        f"{lead}{style(sign, colour)} {one_line(item.path)}",
        *(hanging(indent, one_line(detail), "dim") for detail in details if detail),
    ]


def remarks(items: Iterable[Item]) -> list[str]:
    """A line for each file that is left alone for a reason worth telling."""
    lines = []
    for item in items:
        details = "; ".join(filter(None, (item.reason, *item.notes)))
        if details and item.action in _LABELS:
            lines.append(
                hanging("", one_line(f"{_LABELS[item.action]}: {item.path} ({details})"), indent=2)
            )
    return lines


def both_texts(item: Item, conflict: Conflict) -> list[str]:
    lines = [hanging("", one_line(f"Conflict in {item.path}, in {conflict.where}:"), "bold")]
    for label, text, other in (
        ("mine", conflict.mine, conflict.new),
        ("new", conflict.new, conflict.mine),
    ):
        first, *rest = _abridged(text, other) if text else ["(deleted)"]
        lines += [hanging(f"  {label + ':':6}", first), *(hanging(" " * 8, line) for line in rest)]
    return lines


def _abridged(text: str, other: str) -> list[str]:
    """Of a long text, such as a whole file, the lines in which it differs."""
    lines, shared = text.rstrip("\n").split("\n"), set(other.split("\n"))
    if len(lines) <= _MOST_LINES_IN_FULL:
        return lines
    runs = groupby(lines, key=shared.__contains__)
    return [line for is_shared, run in runs for line in (["[...]"] if is_shared else run)]


def saved_texts(items: Iterable[Item]) -> list[str]:
    paths = [f"  {one_line(path)}" for item in items for path, _ in item.saved]
    return ["The text that gave way is saved in:", *paths] if paths else []


def coloured(diff: str) -> str:
    colours = {"+": ("green",), "-": ("red",), "@": ("cyan",)}
    return "\n".join(style(line, *colours.get(line[:1], ())) for line in diff.split("\n"))


def diff(items: Iterable[Item]) -> str:
    """A unified diff of the files that people see, without our bases and records."""
    return "".join(line for item in items if item.pending for line in _diff_lines(item))


def _diff_lines(item: Item) -> Iterator[str]:
    from difflib import unified_diff

    before, after = (
        printable(plain(text or "")).splitlines(keepends=True) for text in (item.before, item.after)
    )
    old = "/dev/null" if item.before is None else f"a/{one_line(item.path)}"
    new = "/dev/null" if item.after is None else f"b/{one_line(item.path)}"
    for line in unified_diff(before, after, old, new):
        yield line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n"


def as_json(items: Iterable[Item]) -> list[dict[str, Any]]:
    """The value of `files` in the output of `--json`."""
    return [
        {
            "path": item.path,
            "action": item.action.value,
            "role": item.role or None,
            "reason": item.reason,
            "notes": list(item.notes),
            "conflicts": [
                {"where": each.where, "mine": each.mine, "new": each.new} for each in item.conflicts
            ],
            "saved": [path for path, _ in item.saved],
        }
        for item in items
        if item.action != Action.RECORD
    ]
