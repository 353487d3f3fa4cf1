import re

import pytest

from agentteam.team.library import load_library
from tests.support.repos import snapshot
from tests.support.terminal import CTRL_C, CTRL_U, DOWN, ENTER, ESCAPE, SPACE, UP

PROJECT = {
    "go.mod": "module ledger\n",
    "a.go": "package a\n",
    "a_test.go": "func TestA(t *testing.T) {}\n",
}
COLOUR = re.compile(rb"\x1b\[(?:\d+;)*(?:3[1-8]|9[0-7])(?:;\d+)*m")


def answer(terminal, question, *keys):
    """Wait until `question` is being asked: it is the last on the screen, and has no answer."""

    def last_question():
        from_there_on = terminal.text.rpartition("\n? ")[2]
        return from_there_on.partition("\n")[0].strip()

    terminal.wait_for(lambda: last_question() == question)
    terminal.send(*keys)


ROLES, MENU = "Roles (space ticks, enter goes on)", "What now?"


def test_roles_a_model_and_a_command_are_changed_then_written(make_git, in_terminal):
    root = make_git(PROJECT)
    with in_terminal(root) as terminal:
        terminal.wait_for("debugger")
        assert re.search(r"● tester +~\d+ tokens .*1 test file", terminal.text)
        assert re.search(r"○ documenter +~\d+ tokens +no ", terminal.text)
        answer(terminal, ROLES, DOWN, DOWN, SPACE, DOWN, DOWN, SPACE, ENTER)
        answer(terminal, MENU, DOWN, DOWN, ENTER)
        answer(terminal, "Whose model?", DOWN, ENTER)
        answer(terminal, "Which model?", DOWN, ENTER)
        answer(terminal, MENU, DOWN, DOWN, DOWN, ENTER)
        answer(terminal, "Which command?", DOWN, ENTER)
        answer(
            terminal,
            "The test command (empty for none): go test ./...",
            CTRL_U,
            "make check",
            ENTER,
        )
        answer(terminal, MENU, ENTER)
        assert terminal.exit_code() == 0
    written = sorted(path.stem for path in (root / ".claude/agents").iterdir())
    coder = (root / ".claude/agents/coder.md").read_text()
    assert written == ["coder", "documenter", "reviewer", "tester"]
    assert "model: opus" in coder
    assert "run `make check`" in coder
    assert COLOUR.search(terminal.raw)


@pytest.mark.parametrize(("keys", "code"), [((CTRL_C,), 130), ((UP, ENTER), 0), ((ESCAPE,), 0)])
def test_ctrl_c_or_cancel_writes_nothing(make_git, in_terminal, keys, code):
    root = make_git(PROJECT)
    with in_terminal(root, "init", NO_COLOR="1") as terminal:
        answer(terminal, ROLES, ENTER)
        answer(terminal, MENU, *keys)
        assert terminal.exit_code() == code
    assert sorted(snapshot(root)) == sorted(PROJECT)
    assert not COLOUR.search(terminal.raw)


def test_a_required_role_cannot_be_unticked(make_git, in_terminal):
    with in_terminal(make_git(PROJECT), "init") as terminal:
        answer(terminal, ROLES, SPACE, ENTER)
        terminal.wait_for("cannot run without coder")
        terminal.send(CTRL_C)
        assert terminal.exit_code() == 130


def test_outside_git_it_asks_first(make_folder, in_terminal):
    root = make_folder(PROJECT)
    with in_terminal(root, "init") as terminal:
        answer(terminal, "Go on all the same? (y/N)", ENTER)
        assert terminal.exit_code() == 0
    assert sorted(snapshot(root)) == sorted(PROJECT)


def test_the_picker_offers_watch(make_git, in_terminal):
    root = make_git(PROJECT)
    with in_terminal(root, "init") as terminal:
        answer(terminal, ROLES, ENTER)
        answer(terminal, MENU, UP, UP, UP, ENTER)
        answer(terminal, "What if a role runs a program that the guard does not know?", DOWN, ENTER)
        answer(terminal, MENU, ENTER)
        assert terminal.exit_code() == 0
    assert 'guard = "watch"' in (root / ".agentteam/config.toml").read_text()


def test_a_role_is_previewed_no_text_is_cut_and_escape_goes_back(make_git, in_terminal):
    root = make_git(PROJECT)
    with in_terminal(root, "init") as terminal:
        terminal.wait_for("Description: Implements one task")
        answer(terminal, ROLES, ENTER)
        answer(terminal, MENU, DOWN, DOWN, DOWN, DOWN, ENTER)
        for workflow in load_library().workflows.values():
            words = workflow.description.strip()
            terminal.wait_for(lambda words=words: words in " ".join(terminal.text.split()))
        terminal.send(ESCAPE)
        answer(terminal, MENU, UP, UP, ENTER)
        answer(terminal, "Which role?", ENTER)
        terminal.wait_for("`go test ./...`")
        answer(terminal, "Seen enough?", ENTER)
        answer(terminal, MENU, ENTER)
        assert terminal.exit_code() == 0


def test_a_private_team_is_asked_about_hooks_in_the_local_settings(make_git, in_terminal):
    with in_terminal(make_git(PROJECT), "init", "--private") as terminal:
        answer(terminal, ROLES, ENTER)
        answer(terminal, MENU, *[DOWN] * 6, ENTER)
        terminal.wait_for("Enforce the rules with hooks in")
        terminal.send(CTRL_C)
        assert "hooks in .claude/settings.local.json?" in terminal.text
