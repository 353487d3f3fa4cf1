"""An undo, for people and as JSON."""

import os
from pathlib import Path
from typing import Any

from agentteam.cli.terminal import style, wrap
from agentteam.cli.views.run import short_task
from agentteam.text import counted, one_line
from agentteam.undo.plan import UndoPlan

_COLOURS = {"delete": "red", "restore": "green"}


def file_rows(plan: UndoPlan) -> list[tuple[str, str]]:
    """Return what happens to each file, and its path."""
    rows = []
    for file, content in plan.changes.items():
        action = "delete" if content is None else "restore"
        rows.append((action, _shown(plan, file)))
    return rows


def proposal_lines(plan: UndoPlan, rows: list[tuple[str, str]]) -> list[str]:
    goal = "as they were before the last undo"
    if plan.run:
        goal = f"as run {plan.run.id} found them"
    if rows:
        lines = [f"To put the files back {goal}:"]
    elif plan.left:
        lines = [f"Nothing more can be put back {goal}."]
    else:
        lines = [f"The files are already {goal}."]
    if plan.run and plan.run.task:
        lines.append(wrap("  Task: ", short_task(plan.run)))
    if plan.run and plan.run.folder != str(plan.root):
        lines.append(f"  Worktree: {one_line(plan.run.folder)}")

    if rows or plan.left:
        lines.append("")
    for action, path in rows:
        lines.append(f"  {style(f'{action:7}', _COLOURS[action])}  {one_line(path)}")
    for file, reason in sorted(plan.left.items()):
        lines.append(f"  {style('leave  ', 'yellow')}  {one_line(_shown(plan, file))}: {reason}")
    if plan.notes:
        lines.append("")
    for note in plan.notes:
        lines.append(wrap("Note: ", one_line(note), "yellow"))
    return lines


def result_lines(plan: UndoPlan, saved_in: Path | None) -> list[str]:
    if saved_in is None:
        return ["Nothing was changed."]
    lines = [
        style(f"Put back {counted(len(plan.changes), 'file')}.", "green"),
        f"What was there is saved in {_shown(plan, saved_in)}.",
    ]
    if plan.run:
        lines.append("`agentteam undo --redo` brings it back.")
    return lines


def undo_json(plan: UndoPlan, rows: list[tuple[str, str]], saved_in: Path | None) -> dict[str, Any]:
    left = []
    for file, reason in sorted(plan.left.items()):
        left.append({"path": _shown(plan, file), "reason": reason})
    return {
        "schema": 1,
        "run": plan.run.id if plan.run else None,
        "written": saved_in is not None,
        "saved": _shown(plan, saved_in) if saved_in else None,
        "files": [{"path": path, "action": action} for action, path in rows],
        "left": left,
        "notes": plan.notes,
    }


def _shown(plan: UndoPlan, file: Path) -> str:
    return Path(os.path.relpath(file, plan.root)).as_posix()
