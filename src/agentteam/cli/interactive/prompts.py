"""Questions at the terminal. questionary takes over 100 ms to import, so import this module only to ask.

Ctrl-C raises KeyboardInterrupt, which the entry point turns into exit 130.
"""

import sys
from collections.abc import Callable, Sequence
from typing import Any

import questionary
from prompt_toolkit.output import ColorDepth

from agentteam.cli import progress
from agentteam.cli.terminal import wants_colour, width
from agentteam.text import one_line

_POINTER_WIDTH = 7


def fitted(title: str) -> str:
    """An option's title on one line of the terminal."""
    title, room = one_line(title), width() - _POINTER_WIDTH
    return title if len(title) <= room else f"{title[: room - 1]}…"


def ask_one(question: str, options: Sequence[str | questionary.Choice]) -> str:
    return str(questionary.select(question, options, instruction=" ", **_look()).unsafe_ask())


def ask_many(
    question: str, options: Sequence[questionary.Choice], valid: Callable[[list[str]], bool | str]
) -> list[str]:
    instruction = "(space ticks, enter goes on)"
    return list(
        questionary.checkbox(
            question, options, validate=valid, instruction=instruction, **_look()
        ).unsafe_ask()
    )


def ask_text(
    question: str, default: str = "", valid: Callable[[str], bool | str] | None = None
) -> str:
    return str(questionary.text(question, default, validate=valid, **_look()).unsafe_ask())


def confirm(question: str, *, default: bool = False) -> bool:
    return bool(questionary.confirm(question, default, auto_enter=False, **_look()).unsafe_ask())


def _look() -> dict[str, Any]:
    progress.stop()
    return {
        "style": questionary.Style([("selected", "noreverse"), ("highlighted", "bold")]),
        "color_depth": None if wants_colour(sys.stdout) else ColorDepth.MONOCHROME,
    }
