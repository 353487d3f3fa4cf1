"""A plan as people and programs see it: a numbered proposal, a diff, or JSON."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from agentteam.sync.disk import plain
from agentteam.sync.item import Action, Item
from agentteam.text import one_line, printable

_SIGNS = {
    Action.ADD: "+",
    Action.REMOVE: "-",
    Action.RELEASE: "-",
    Action.CHANGE: "~",
    Action.ADOPT: "~",
    Action.CONFLICT: "!",
}
_LABELS = {Action.KEEP: "Kept", Action.STAYS_DELETED: "Stays deleted", Action.UNCHANGED: "Unchanged"}


def numbered(items: Sequence[Item]) -> list[str]:
    """The lines of the proposal: each pending item, with its reason and notes below it."""
    lines = []
    for number, item in enumerate((item for item in items if item.pending), start=1):
        lines.append(f"{number:>3}. {_SIGNS[item.action]} {one_line(item.path)}")
        lines += [f"       {one_line(detail)}" for detail in (item.reason, *item.notes) if detail]
    return lines


def remarks(items: Iterable[Item]) -> list[str]:
    """A line for each file that is left alone for a reason worth telling."""
    return [
        one_line(f"{_LABELS[item.action]}: {item.path} ({'; '.join(filter(None, (item.reason, *item.notes)))})")
        for item in items
        if item.action in _LABELS and (item.reason or item.notes)
    ]


def diff(items: Iterable[Item]) -> str:
    """A unified diff of the files that people see, without our bases and records."""
    return "".join(line for item in items if item.pending for line in _diff_lines(item))


def _diff_lines(item: Item) -> Iterator[str]:
    from difflib import unified_diff

    before, after = (printable(plain(text or "")).splitlines(keepends=True) for text in (item.before, item.after))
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
            "conflicts": [{"where": each.where, "mine": each.mine, "new": each.new} for each in item.conflicts],
            "saved": [path for path, _ in item.saved],
        }
        for item in items
        if item.action != Action.RECORD
    ]
