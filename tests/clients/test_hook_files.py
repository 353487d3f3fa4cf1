"""The files through which other clients call the hook, and what `doctor` and `run` make of them."""

import json
from hashlib import sha256

import pytest

from tests.clients.teams import PROJECT, init
from tests.support.repos import git, write_files
from tests.support.terminal import unwrapped

HOOK_PATHS = {
    "codex": ".codex/hooks.json",
    "copilot": ".claude/settings.json",
    "opencode": ".opencode/plugins/agentteam.js",
}


@pytest.fixture
def home(tmp_path, monkeypatch):
    """A home with no client's settings, and on PATH a stand-in for each client."""
    programs = tmp_path / "bin"
    programs.mkdir()
    for name in (*HOOK_PATHS, "gemini"):
        (programs / name).write_text("#!/bin/sh\n")
        (programs / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(programs), prepend=":")
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    for variable in ("CODEX_HOME", "COPILOT_HOME", "COPILOT_ALLOW_ALL", "GEMINI_CLI_HOME"):
        monkeypatch.delenv(variable, raising=False)
    return tmp_path / "home"


@pytest.mark.parametrize(("client", "path"), HOOK_PATHS.items())
def test_they_come_with_the_team_and_go_with_it(cli, make_git, client, path):
    root = make_git(PROJECT)
    result = init(cli, root, [client])

    assert f"access and workflows are enforced by {path}" in unwrapped(result.out)
    assert (root / ".agentteam/policy.json").exists()
    assert cli("check", root).code == 0
    assert cli("remove", root, "--yes").code == 0
    assert not (root / path).exists()


def test_no_hooks_leaves_them_out_and_claims_none(cli, make_git):
    root = make_git(PROJECT)
    result = init(cli, root, HOOK_PATHS, "--no-hooks")

    assert [path for path in HOOK_PATHS.values() if (root / path).exists()] == []
    assert "workflows are enforced" not in unwrapped(result.out)


def test_codex_s_own_hooks_stay(cli, make_git):
    own = {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "notify"}]}]}}
    before = json.dumps(own, indent=2) + "\n"
    root = make_git(PROJECT | {".codex/hooks.json": before})

    init(cli, root, ["codex"])
    assert len(json.loads((root / ".codex/hooks.json").read_text())["hooks"]["Stop"]) == 2
    cli("remove", root, "--yes")
    assert (root / ".codex/hooks.json").read_text() == before


def test_a_broken_hooks_file_is_left_alone_and_nothing_is_claimed(cli, make_git):
    root = make_git(PROJECT | {".codex/hooks.json": "{,}"})
    result = init(cli, root, ["codex"])

    assert (root / ".codex/hooks.json").read_text() == "{,}"
    assert "read-only is only requested" in unwrapped(result.out)
    assert "hooks-missing" in cli("doctor", root, "--json").out


def test_doctor_reports_each_client_s_trust_and_writes_none(cli, make_git, home):
    root = make_git(PROJECT)
    init(cli, root, [*HOOK_PATHS, "gemini", "cursor"])

    before = unwrapped(cli("doctor", root).out)
    for words in ("Codex does not trust", "Copilot does not trust", "Gemini CLI lacks your"):
        assert words in before
    assert not home.exists()

    hashes = {}
    for file in root.glob(".gemini/agents/*"):
        hashes[file.stem] = sha256(file.read_bytes()).hexdigest()
    stored = {
        ".copilot/config.json": "// Managed.\n" + json.dumps({"trustedFolders": [str(root)]}),
        ".codex/config.toml": f'[projects."{root}"]\ntrust_level = "trusted"\n',
        ".gemini/acknowledgments/agents.json": json.dumps({str(root): hashes}),
    }
    write_files(home, stored)
    after = unwrapped(cli("doctor", root).out)
    for words in ("Copilot trusts", "could not be asked about the hooks", "has your approval"):
        assert words in after


@pytest.mark.parametrize(
    ("client", "words"),
    [
        ("copilot", "does not trust this folder"),
        ("opencode", "did not start a run"),
        ("codex", "not set up for Codex"),
        ("gemini", "cannot enforce a workflow"),
        ("copliot", "copilot"),
    ],
)
def test_run_says_why_a_client_would_enforce_nothing(
    cli, make_git, home, monkeypatch, client, words
):
    root = make_git(PROJECT)
    init(cli, root, ["copilot", "opencode", "gemini"])
    monkeypatch.chdir(root)

    result = cli("run", "Add a cart.", "--headless", "--client", client)

    assert result.code == 2
    assert words in unwrapped(result.err)


def test_a_private_team_hides_them_from_git(cli, make_git):
    root = make_git(PROJECT)
    before = git(root, "status", "--porcelain")
    init(cli, root, HOOK_PATHS, "--private")

    assert git(root, "status", "--porcelain") == before
    assert "hooks-missing" not in cli("doctor", root, "--json").out


def test_update_names_the_trust_step_when_it_is_due(cli, make_git):
    root = make_git(PROJECT)
    init(cli, root, ["claude"])

    assert "with /hooks" in unwrapped(cli("update", root, "--yes", "--client", "codex").out)
    assert "trust" not in cli("update", root, "--yes", "--with", "documenter").out

    config = root / ".agentteam/config.toml"
    config.write_text(f'guard = "watch"\n{config.read_text()}')
    assert "with /hooks" in unwrapped(cli("update", root, "--yes").out)
