"""Questions at the terminal.

questionary takes over 100 ms to import, so import this module only when there is something to ask.
Ctrl-C raises KeyboardInterrupt, which the entry point turns into exit code 130.
So does Escape, unless the caller catches `Escape` to go back.
"""

import sys
import textwrap
from collections.abc import Callable, Sequence
from typing import Any

import questionary
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent, merge_key_bindings
from prompt_toolkit.output import ColorDepth

from agentteam.cli import progress
from agentteam.cli.terminal import terminal_width, wants_colour
from agentteam.text import one_line

# The room that questionary takes before an option: for its pointer, and for a tick box too.
_POINTER_WIDTH = 3
_TICK_BOX_WIDTH = 5
_DESCRIPTION_LABEL = "  Description: "  # questionary's, below the list.
_MIN_ROOM = 20
# An arrow key starts with the same byte as Escape, so a lone one counts only after this long.
_ESCAPE_SECONDS = 0.1


class Escape(KeyboardInterrupt):
    """The user pressed Escape in place of an answer."""


def option(
    title: str, value: str, *, ticked: bool | None = None, indent: int = 0, about: str = ""
) -> questionary.Choice:
    """Return an option of a list. For `ask_many`, say whether it starts `ticked`.

    A long title wraps to the column `indent`. `about` shows while the option is pointed at.
    """
    margin = _POINTER_WIDTH if ticked is None else _TICK_BOX_WIDTH
    description = _wrapped(about, len(_DESCRIPTION_LABEL), 0)
    return questionary.Choice(
        _wrapped(title, margin, indent),
        value,
        checked=bool(ticked),
        description=description or None,
    )


def _wrapped(text: str, margin: int, indent: int) -> str:
    """Return the lines of a text that starts at the column `margin`."""
    room = max(terminal_width() - margin - 1, _MIN_ROOM)
    if room - indent < _MIN_ROOM:
        indent = 0
    lines = textwrap.wrap(
        one_line(text), room, subsequent_indent=" " * indent, break_on_hyphens=False
    )
    return ("\n" + " " * margin).join(lines)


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
    keys = KeyBindings()

    @keys.add("escape", eager=True)
    def leave(event: KeyPressEvent) -> None:
        event.app.exit(exception=Escape, style="class:aborting")

    application = prompt.application
    application.key_bindings = merge_key_bindings([application.key_bindings or KeyBindings(), keys])
    application.ttimeoutlen = _ESCAPE_SECONDS
    # The plain `ask` would swallow Ctrl-C.
    return prompt.unsafe_ask()


def _appearance() -> dict[str, Any]:
    return {
        "style": questionary.Style([("selected", "noreverse"), ("highlighted", "bold")]),
        "color_depth": None if wants_colour(sys.stdout) else ColorDepth.MONOCHROME,
    }
