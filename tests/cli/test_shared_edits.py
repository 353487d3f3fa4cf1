"""An edit to one client's copy of a role is offered to the others."""

import tomllib

import pytest

from tests.support.repos import snapshot
from tests.support.teams import MY_RULE, PROJECT, REVIEWER, append, substitute, switch_to_pnpm
from tests.support.terminal import DOWN, ENTER

CODEX = ".codex/agents/reviewer.toml"
GEMINI = ".gemini/agents/reviewer.md"


@pytest.fixture
def root(make_git, cli):
    root = make_git(PROJECT)
    cli("init", root, "--yes", "--client=claude", "--client=codex", "--client=gemini")
    append(root / REVIEWER)
    return root


def test_an_added_rule_is_offered_and_check_does_not_insist(root, cli):
    assert cli("check", root, "--strict").code == 0
    before = snapshot(root)
    assert f"your edit of {REVIEWER}" in cli("update", root, "--dry-run").out
    assert snapshot(root) == before

    cli("update", root, "--yes")
    assert MY_RULE in tomllib.loads((root / CODEX).read_text())["developer_instructions"]
    for path in (REVIEWER, CODEX, GEMINI):
        assert (root / path).read_text().count(MY_RULE) == 1
    after = snapshot(root)
    assert "up to date" in cli("update", root, "--yes").out
    assert snapshot(root) == after


def test_what_is_deleted_from_a_copy_is_offered_as_a_deletion(root, cli):
    cli("update", root, "--yes")
    substitute(root / GEMINI, MY_RULE, "")
    cli("update", root, "--yes")
    assert not any(MY_RULE in (root / path).read_text() for path in (REVIEWER, CODEX, GEMINI))


def test_edits_go_both_ways_beside_an_update_and_reach_a_new_client(root, cli):
    substitute(root / CODEX, "## For this repo", "Mind the cache.\n\n## For this repo")
    switch_to_pnpm(root)
    assert cli("update", root, "--yes").code == 0
    cli("update", root, "--yes", "--client=opencode")
    for path in (REVIEWER, CODEX, GEMINI, ".opencode/agents/reviewer.md"):
        text = (root / path).read_text()
        assert text.count(MY_RULE) == 1
        assert text.count("Mind the cache.") == 1
        assert "`npm " not in text
    assert "up to date" in cli("update", root, "--yes").out
    cli("remove", root, "--yes")
    assert not (root / ".agentteam/base").exists()


def test_a_declined_edit_is_not_offered_again(root, cli, in_terminal):
    with in_terminal(root, "update") as terminal:
        terminal.wait_for("Update the team?")
        terminal.send(DOWN, ENTER)
        terminal.wait_for("Keep my edit out")
        terminal.send(DOWN, DOWN, ENTER)
        terminal.wait_for(lambda: terminal.text.count("? reviewer:") == 2)
        terminal.send(ENTER)
        assert terminal.exit_code() == 0
    assert [MY_RULE in (root / path).read_text() for path in (CODEX, GEMINI)] == [False, True]
    assert "up to date" in cli("update", root, "--yes").out


def test_a_copy_has_the_heading_only_while_a_shared_line_stands_under_it(root, cli):
    assert "## For this repo" not in (root / GEMINI).read_text()
    cli("update", root, "--yes")
    assert (root / GEMINI).read_text().endswith(f"\n\n## For this repo\n\n{MY_RULE}\n")
    substitute(root / REVIEWER, MY_RULE, "")
    cli("update", root, "--yes")
    assert "## For this repo" not in (root / GEMINI).read_text()
