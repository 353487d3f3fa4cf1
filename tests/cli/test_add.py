import json

import pytest

from tests.support.libraries import agent, policy, role_text
from tests.support.repos import snapshot, write_files
from tests.support.terminal import ENTER, SPACE

HOOKED = agent(
    "dba",
    "Check each migration.",
    "hooks: {Stop: [{hooks: [{type: command, command: ./report.sh}]}]}",
    "mcpServers: [{db: {command: db-server}}]",
)


@pytest.fixture
def agents(make_folder):
    return make_folder(
        {
            "README.md": "# Agents\n",
            "dba.md": agent("dba", "Check each migration.", "tools: Read, Write, Bash"),
            "more/writer.md": agent("writer"),
        }
    )


def test_an_agent_becomes_a_tuned_role_in_every_client(team, agents, cli):
    cli("update", team, "--yes", "--client", "codex")
    result = cli("add", agents / "dba.md", team, "--yes", "--access", "check")

    assert result.code == 0
    assert "with access check it loses Write" in result.err
    assert "Check each migration.\n\n## For this repo" in role_text(team, "dba")
    assert "`npm test`" in role_text(team, "dba")
    assert "Check each migration." in (team / ".codex/agents/dba.toml").read_text()
    assert policy(team)["roles"]["dba"] == {"access": "check", "tools": ["Read", "Bash"]}

    before = snapshot(team)
    assert "up to date" in cli("add", agents / "dba.md", team, "--access", "check").out
    (agents / "dba.md").unlink()
    assert (cli("update", team, "--yes").code, snapshot(team)) == (0, before)
    assert cli("check", team, "--strict").code == 0

    (team / ".agentteam/roles/dba.md").unlink()
    cli("update", team, "--yes")
    assert "dba" not in policy(team)["roles"]


@pytest.mark.parametrize("flags", [[], ["--dry-run"], ["--dry-run", "--json"]])
def test_hooks_and_servers_are_shown_before_they_are_taken(team, agents, cli, flags):
    write_files(agents, {"dba.md": HOOKED})
    before = snapshot(team)
    result = cli("add", agents / "dba.md", team, *flags)
    assert snapshot(team) == before
    assert "dba runs a hook on Stop: `./report.sh`" in result.out
    assert "dba uses the MCP server" in result.out
    assert "db-server" in result.out


def test_a_folder_gives_its_sound_agents_and_the_cause_for_each_other(team, agents, cli):
    write_files(agents, {"bad.md": agent("bad", "Job.", "model: opsu"), "twin.md": agent("dba")})
    result = cli("add", agents, team, "--yes", "--json")

    assert result.code == 1
    assert {"dba", "writer"} <= set(policy(team)["roles"])
    warnings = "\n".join(json.loads(result.out)["warnings"])
    assert "bad.md:4: unknown model 'opsu'" in warnings
    assert "twin.md:2: the name 'dba' is also that of" in warnings


def test_only_takes_the_named_agents(team, agents, cli, monkeypatch):
    write_files(agents, {"bad.md": agent("bad", "")})
    monkeypatch.chdir(team)
    assert "Did you mean 'writer'?" in cli("add", agents, "--yes", "--only", "writr").err
    assert "has no prompt" in cli("add", agents, "--yes", "--only", "bad").err
    assert cli("add", agents, "--yes", "--only", "writer").code == 0
    assert {"dba", "writer"} & set(policy(team)["roles"]) == {"writer"}


def test_the_picker_takes_the_ticked_agents(team, agents, in_terminal):
    with in_terminal(team, "add", agents) as terminal:
        terminal.wait_for("Which agents")
        terminal.send(SPACE, ENTER)
        terminal.wait_for("Update the team?")
        terminal.send(ENTER)
        assert terminal.exit_code() == 0
    assert {"dba", "writer"} & set(policy(team)["roles"]) == {"dba"}


def test_adding_again_keeps_what_was_edited(team, agents, cli):
    cli("add", agents / "dba.md", team, "--yes")
    source = team / ".agentteam/roles/dba.md"
    source.write_text(source.read_text() + "\nFrom the stored file.\n")
    (team / ".claude/agents/dba.md").write_text(role_text(team, "dba") + "\nFrom the team's.\n")
    write_files(agents, {"dba.md": agent("dba", "Check each migration twice.")})

    assert cli("add", agents / "dba.md", team, "--yes").code == 0
    assert "twice" in role_text(team, "dba")
    assert "From the team's." in role_text(team, "dba")
    [saved] = team.glob(".agentteam/saved/**/dba.md.mine-*")
    assert "From the stored file." in saved.read_text()


def test_a_role_that_was_left_out_or_is_not_triggered_joins(team, agents, cli):
    write_files(agents, {"a.md": agent("auditor"), "b.md": agent("b", "Job.", "triggers_on: x")})
    cli("update", team, "--yes", "--without", "auditor")
    result = cli("add", agents / "a.md", agents / "b.md", team, "--yes")
    assert "it replaces the prompt of the role auditor" in result.err
    assert policy(team)["roles"]["auditor"]["access"] == "check"
    assert "b" in policy(team)["roles"]


def test_an_agent_of_the_repository_is_taken_over_where_it_is(team, cli):
    own = {".claude/agents/db/mine.md": agent("dba", "My words.", "# My comment.")}
    write_files(team, {**own, ".claude/agents/other.md": agent("other")})

    assert cli("add", team / ".claude/agents/db/mine.md", team, "--yes").code == 0

    text = (team / ".claude/agents/db/mine.md").read_text()
    assert "# My comment." in text
    assert text.count("My words.") == 1
    assert "## For this repo" in text
    assert not (team / ".claude/agents/dba.md").exists()
    assert (policy(team)["own_agents"], cli("check", team).code) == (["other"], 0)


def test_what_cannot_be_added_is_exit_2_and_changes_nothing(team, agents, cli, make_folder):
    write_files(team, {".claude/agents/mine.md": agent("dba")})
    before = snapshot(team)
    cases = [
        ([agents / "dba.md"], ".claude/agents/mine.md is already an agent named 'dba'"),
        ([team / ".claude/agents/coder.md"], "coder is a role already"),
        ([agents / "README.md"], "does not start with frontmatter"),
        ([agents / "gone.md"], "cannot be read"),
        ([make_folder({})], "holds no agent"),
        (["--access", "chek", agents], "Did you mean 'check'?"),
    ]
    for arguments, message in cases:
        result = cli("add", *arguments, team, "--yes")
        assert result.code == 2, result.err
        assert message in result.err
    assert snapshot(team) == before


@pytest.mark.parametrize(("key", "is_said"), [("model: opus", True), ("joins: reviewer", False)])
def test_a_second_reviewer_is_told_how_to_get_a_step(team, make_folder, cli, key, is_said):
    folder = make_folder({"a.md": agent("code-reviewer", "Review.", key)})
    result = cli("add", folder / "a.md", team, "--yes")
    assert ("`joins: reviewer` to share it" in " ".join(result.err.split())) == is_said


@pytest.mark.parametrize("key", ["when", "known_as"])
def test_a_list_past_its_limit_is_refused(team, make_folder, cli, key):
    entries = [f"entry{number}" for number in range(101)]
    folder = make_folder({"a.md": agent("dba", "Review.", f"{key}: {entries}")})
    result = cli("add", folder / "a.md", team, "--yes")
    assert result.code == 2
    assert "limit of 100 entries" in " ".join(result.err.split())
