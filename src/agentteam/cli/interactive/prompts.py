"""Questions at the terminal.

questionary takes over 100 ms to import, so import this module only when there is something to ask.
Ctrl-C raises KeyboardInterrupt, which the entry point turns into exit code 130.
"""

import sys
from collections.abc import Callable, Sequence
from typing import Any

import questionary
from prompt_toolkit.output import ColorDepth

from agentteam.cli import progress
from agentteam.cli.terminal import terminal_width, wants_colour
from agentteam.text import one_line

# The room that questionary takes before an option, for its pointer and tick box.
_POINTER_WIDTH = 7


def option(title: str, value: str, *, ticked: bool = False) -> questionary.Choice:
    """Return an option whose title is cut to one line of the terminal."""
    title = one_line(title)
    room = terminal_width() - _POINTER_WIDTH
    if len(title) > room:
        title = title[: room - 1] + "…"
    return questionary.Choice(title, value, checked=ticked)


def ask_one(question: str, options: Sequence[str | questionary.Choice]) -> str:
    """Return the value of the option that the user picks."""
    return str(_ask(questionary.select(question, options, instruction=" ", **_appearance())))


def ask_many(
    question: str,
    options: Sequence[questionary.Choice],
    validate: Callable[[list[str]], bool | str] = lambda ticked: True,
) -> list[str]:
    """Return the values that the user ticks. `validate` gives True, or what is wrong."""
    instruction = "(space ticks, enter goes on)"
    prompt = questionary.checkbox(
        question, options, validate=validate, instruction=instruction, **_appearance()
    )
    return list(_ask(prompt))


def ask_text(
    question: str, default: str = "", validate: Callable[[str], bool | str] | None = None
) -> str:
    return str(_ask(questionary.text(question, default, validate=validate, **_appearance())))


def confirm(question: str, *, default: bool = False) -> bool:
    return bool(_ask(questionary.confirm(question, default, auto_enter=False, **_appearance())))


def _ask(prompt: questionary.Question) -> Any:
    progress.stop()
    # The plain `ask` would swallow Ctrl-C.
    return prompt.unsafe_ask()


def _appearance() -> dict[str, Any]:
    return {
        "style": questionary.Style([("selected", "noreverse"), ("highlighted", "bold")]),
        "color_depth": None if wants_colour(sys.stdout) else ColorDepth.MONOCHROME,
    }
