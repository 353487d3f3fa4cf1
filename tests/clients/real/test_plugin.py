"""The exported plugin in the real Claude Code."""

import pytest

from tests.clients.teams import PROJECT
from tests.support.claude.client import claude_in
from tests.support.claude.script import Script, agent, bash, call, write

pytestmark = pytest.mark.clients


@pytest.fixture
def claude(tmp_path):
    with claude_in(tmp_path / "client") as client:
        yield client


@pytest.fixture
def plugin(cli, tmp_path):
    folder = tmp_path.resolve() / "our plugin"
    assert cli("export", "plugin", folder, "--name", "acme").code == 0
    return folder


def test_it_passes_validation(claude, plugin):
    done = claude.execute(plugin, "claude", "plugin", "validate", plugin)

    assert done.returncode == 0, done.stdout + done.stderr


def test_its_reviewer_is_refused_a_write_and_its_coder_is_not(claude, plugin, make_git):
    root = make_git(PROJECT)
    reviewer = agent(
        "acme:reviewer", bash("echo x > shell.txt"), write(root / "tool.txt", "x"), "APPROVE"
    )
    coder = agent("acme:coder", bash("echo x > coder.txt"), "Done.")

    session = claude.run(root, Script(reviewer, coder, "Done."), "--plugin-dir", plugin)

    assert {f"acme:{file.stem}" for file in (plugin / "agents").iterdir()} <= set(
        session.init["agents"]
    )
    assert [file.name for file in root.glob("*.txt")] == ["coder.txt"]
    assert "read-only" in reviewer.script.errors[0]


def test_a_repository_installs_it_from_its_folder_and_the_lead_may_read_the_manifest(
    claude, plugin, make_git
):
    root = make_git(PROJECT)
    claude.trust(root)
    for step in (("marketplace", "add", plugin), ("install", "acme@acme")):
        done = claude.execute(root, "claude", "plugin", *step, "--scope", "project")
        assert done.returncode == 0, done.stdout + done.stderr
    lead = Script(call("Read", file_path=str(plugin / "agent-team.md")), "Done.")

    claude.run(root, lead, prompt="/acme:agent-team Add a discount")

    assert f"Read `{plugin}/agent-team.md`" in lead.heard
    assert "agentteam hooks are live" in lead.heard
    assert lead.errors == []
    assert "| `acme:reviewer` |" in lead.heard
