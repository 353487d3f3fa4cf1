"""`update` in a real pseudo-terminal."""

import shlex
import sys

from tests.support.repos import snapshot, write_files
from tests.support.teams import (
    CODER,
    MANIFEST,
    SCRIBE,
    append,
    saved_texts,
    start_a_conflict,
    switch_to_pnpm,
)
from tests.support.terminal import CTRL_C, DOWN, ENTER

# Leaves the markers in the first time, and settles the conflict the second time.
EDITOR = """
import pathlib, sys
draft = pathlib.Path(sys.argv[1])
text = draft.read_text()
draft.write_text("Keep the diary exact and funny.\\n" if "tried" in text else text + "tried\\n")
"""


def choose(terminal, option):
    """Waits for a menu with the option, and answers with it."""

    def menu():
        lines = [line.strip() for line in terminal.text.splitlines()]
        pointed = [number for number, line in enumerate(lines) if line.startswith("» ")]
        return [line.removeprefix("» ") for line in lines[pointed[-1] :]] if pointed else []

    terminal.wait_for(lambda: option in menu())
    terminal.send(DOWN * menu().index(option), ENTER)
    seen = len(terminal.raw)
    # The prompt turns bracketed paste off when it lets go of the terminal.
    terminal.wait_for(lambda: b"\x1b[?2004l" in terminal.raw[seen:])


def test_items_are_decided_one_by_one_and_roles_are_remembered(team, in_terminal, cli):
    (team / "DIARY.md").unlink()
    write_files(team, {"mkdocs.yml": "site_name: x\n"})
    with in_terminal(team, "update") as terminal:
        choose(terminal, "Decide one by one")
        choose(terminal, "Leave it out, and do not ask again")
        choose(terminal, "Keep it, and do not ask again")
        choose(terminal, "Show the diff")
        terminal.wait_for("+- Doc generator: `mkdocs`")
        choose(terminal, "Accept")
        assert terminal.exit_code() == 0
    assert "| `scribe`" in (team / MANIFEST).read_text()
    assert not (team / ".claude/agents/documenter.md").exists()
    assert "up to date" in cli("update", team).out


def test_an_edited_role_is_removed_on_request_and_a_skipped_change_stays_pending(
    team, in_terminal, cli
):
    append(team / SCRIBE)
    (team / "DIARY.md").unlink()
    with in_terminal(team, "update") as terminal:
        choose(terminal, "Decide one by one")
        choose(terminal, "Remove it, and save my text")
        choose(terminal, "Skip for now")
        assert terminal.exit_code() == 0
    assert not (team / SCRIBE).exists()
    assert saved_texts(team).keys() == {"mine"}
    assert f"1. ~ {MANIFEST}" in cli("update", team).out


def test_a_conflict_is_settled_in_the_editor_and_markers_are_refused(team, in_terminal):
    start_a_conflict(team)
    with in_terminal(team, "update", EDITOR=shlex.join([sys.executable, "-c", EDITOR])) as terminal:
        choose(terminal, "Accept all")
        choose(terminal, "Edit in $EDITOR")
        terminal.wait_for("must go")
        choose(terminal, "Edit in $EDITOR")
        assert terminal.exit_code() == 0
    assert "happened.\n\nKeep the diary exact and funny.\n" in (team / SCRIBE).read_text()
    assert saved_texts(team).keys() == {"mine", "new"}


def test_ctrl_c_writes_nothing(team, in_terminal):
    switch_to_pnpm(team)
    append(team / CODER)
    before = snapshot(team)
    with in_terminal(team, "update") as terminal:
        choose(terminal, "Decide one by one")
        choose(terminal, "Accept")
        terminal.wait_for("» Accept")
        terminal.send(CTRL_C)
        assert terminal.exit_code() == 130
    assert snapshot(team) == before
