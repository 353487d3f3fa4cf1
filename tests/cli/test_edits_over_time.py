"""Edits that must outlast several updates, and updates that overlap."""

import subprocess
import sys

import pytest

from tests.support.repos import snapshot, write_files
from tests.support.teams import AUDITOR, CODER, PROJECT, SCRIBE, library, substitute

SENTENCE = "Keep the diary short."
CODEX_SCRIBE = ".codex/agents/scribe.toml"


def change_library(root, cli, sentence=SENTENCE, tools="Read, Write"):
    files = library(sentence)
    write_files(root, {path: text.replace("Read, Write", tools) for path, text in files.items()})
    result = cli("update", root, "--yes")
    assert result.code == 0, result
    return " ".join(result.out.split())


@pytest.mark.parametrize("path", [SCRIBE, CODEX_SCRIBE])
def test_a_deleted_sentence_stays_deleted_when_it_comes_back(make_git, cli, path):
    root = make_git(PROJECT)
    cli("init", root, "--yes", "--client", "claude", "--client", "codex")
    substitute(root / path, f"\n\n{SENTENCE}", "")
    change_library(root, cli, "")
    told = change_library(root, cli, f"{SENTENCE} Date each entry.")
    assert f"left out, as you deleted that part: {SENTENCE}" in told
    (other,) = {SCRIBE, CODEX_SCRIBE} - {path}
    assert SENTENCE in (root / other).read_text()
    assert SENTENCE not in (root / path).read_text()
    assert "Date each entry." in (root / path).read_text()
    assert cli("remove", root, "--yes", "--force").code == 0
    assert not (root / ".agentteam/base").exists()


def test_a_deleted_tool_stays_deleted_until_the_user_puts_it_back(team, cli):
    substitute(team / SCRIBE, "Read, Write", "Read")
    change_library(team, cli, tools="Read")
    assert "tools: Write" in change_library(team, cli, tools="Read, Write, Grep")
    assert "Grep" in (team / SCRIBE).read_text()
    assert "Write," not in (team / SCRIBE).read_text()

    substitute(team / SCRIBE, "tools: Read", "tools: Read, Write")
    change_library(team, cli, tools="Read")
    change_library(team, cli)
    assert "Write" in (team / SCRIBE).read_text().partition("description")[0]


def test_updates_at_once_act_as_if_in_turn(team, cli):
    flags = [("--without", "auditor"), ("--model", "coder=opus"), ("--without", "scribe")]
    command = [sys.executable, "-Pm", "agentteam", "update", team, "--yes"]
    runs = [subprocess.Popen([*command, *each], stdout=subprocess.DEVNULL) for each in flags]
    assert [run.wait() for run in runs] == [0, 0, 0]
    assert not {AUDITOR, SCRIBE} & snapshot(team).keys()
    assert "model: opus" in (team / CODER).read_text()
    assert "up to date" in cli("update", team, "--yes").out
