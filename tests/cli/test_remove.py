import json

import pytest

from tests.support.repos import git, snapshot, write_files
from tests.support.teams import AUDITOR, CODER, MY_RULE, PROJECT, append, saved_texts, substitute

SETTINGS = '{\n    "model": "opus"\n}\n'


def test_remove_takes_out_what_we_wrote_and_nothing_else(make_git, cli):
    own = {
        ".claude/settings.json": SETTINGS,
        ".claude/agents/mine.md": "Mine\n",
        ".agentteam/probes/a.yaml": "[]\n",
    }
    root = make_git({**PROJECT, **own})
    before, entries = snapshot(root), set(root.rglob("*"))
    cli("init", root, "--yes")
    (root / AUDITOR).unlink()
    substitute(root / CODER, "\n- ", "\n* ")
    write_files(root, {".agentteam/runs/1/report.md": "Done\n"})
    assert cli("remove", root, "--yes").code == 0
    assert (snapshot(root), set(root.rglob("*"))) == (before, entries)
    assert "no team" in cli("remove", root, "--yes").out


def test_an_edited_file_stays(team, cli):
    append(team / CODER)
    assert "--force" in cli("remove", team, "--yes").out
    assert snapshot(team).keys() == {*PROJECT, CODER}


def test_force_removes_an_edited_file_and_saves_its_text(team, cli):
    append(team / CODER)
    files = json.loads(cli("remove", team, "--yes", "--force", "--json").out)["files"]
    saved = [path for file in files for path in file["saved"]]
    assert snapshot(team).keys() == {*PROJECT, *saved, ".agentteam/saved/.gitignore"}
    assert git(team, "status", "--porcelain") == ""
    assert MY_RULE in saved_texts(team)["mine"]


def test_a_broken_config_is_no_obstacle_and_is_saved(team, cli):
    append(team / ".agentteam/config.toml", "facts = {")
    assert cli("remove", team, "--yes").code == 0
    (saved,) = (team / ".agentteam/saved").rglob("config.toml.*")
    assert "facts = {\n" in saved.read_text()


def test_nothing_is_removed_without_consent(team, cli):
    before = snapshot(team)
    assert [cli("remove", team, *flags).code for flags in ((), ("--dry-run", "--yes"))] == [2, 0]
    assert snapshot(team) == before


def test_remove_asks_at_a_terminal(team, in_terminal):
    with in_terminal(team, "remove") as terminal:
        terminal.wait_for("Remove the team?")
        terminal.send("y\r")
        assert terminal.exit_code() == 0
    assert snapshot(team).keys() == PROJECT.keys()


@pytest.mark.parametrize("command", [("remove",), ("update", "--no-hooks")])
def test_an_edited_hook_entry_is_saved(team, cli, command):
    substitute(team / ".claude/settings.json", '"type": ', '"timeout": 77, "type": ')
    assert ".agentteam/saved/claude/settings.json." in cli(*command, team, "--yes").out
    (saved,) = (team / ".agentteam/saved").rglob("settings.json.*")
    assert '"timeout": 77' in saved.read_text()


@pytest.mark.parametrize("line", ['models = { coder = "opus" }', '[models]\ncoder = "opus"'])
def test_a_config_with_a_line_added_by_hand_is_saved(team, cli, line):
    append(team / ".agentteam/config.toml", line)
    assert ".agentteam/saved/agentteam/config.toml." in cli("remove", team, "--yes").out


def test_half_a_character_in_the_settings_is_named(make_git, cli):
    root = make_git({**PROJECT, ".claude/settings.json": r'{"a": "\ud83d"}'})
    result = cli("init", root, "--yes")
    assert r"settings.json holds \ud83d" in " ".join(result.err.split())
    assert (result.code, cli("remove", root, "--yes").code) == (0, 0)
