"""The user's own agents on the team: `--use`, the roster, and their steps in a run."""

import json

import pytest

from agentteam import layout
from tests.support.claude.events import Lead
from tests.support.claude.project import make_project, outcomes
from tests.support.repos import snapshot, write_files
from tests.support.teams import AUDITOR, MANIFEST, PROJECT, REVIEWER, hand_written
from tests.support.terminal import DOWN, ENTER, UP, unwrapped

THEIRS = hand_written("code-reviewer", tools="Read, Grep, Bash")


def printed(result):
    return unwrapped(f"{result.out} {result.err}")


def gate_of(root):
    steps = json.loads((root / layout.POLICY).read_text())["workflows"]["review"]["steps"]
    return steps[-1]["roles"]


def test_a_sure_match_fills_the_role_and_a_likely_one_is_offered(make_git, cli):
    own = THEIRS | hand_written("api-security-auditor") | hand_written("historian")
    root = make_git(PROJECT | own)
    shown = printed(cli("init", root, "--yes"))
    assert "code-reviewer (.claude/agents/code-reviewer.md) does the job of reviewer" in shown
    assert "--use auditor=api-security-auditor" in shown
    assert gate_of(root) == ["code-reviewer", "auditor"]
    assert not (root / REVIEWER).exists()
    assert own.items() <= snapshot(root).items()
    assert 'reviewer = "code-reviewer"' in (root / layout.CONFIG).read_text()
    assert "`historian`" in (root / MANIFEST).read_text()
    assert "up to date" in cli("update", root, "--yes").out
    assert cli("check", root, "--strict").code == 0


def test_json_lists_the_agents(make_git, cli):
    result = json.loads(cli("init", make_git(PROJECT | THEIRS), "--json", "--dry-run").out)
    (path,) = THEIRS
    assert result["own_agents"] == [
        {"name": "code-reviewer", "path": path, "fills": ["reviewer"], "could_fill": []}
    ]


def test_use_gives_a_role_away_and_takes_it_back(team, cli):
    write_files(team, THEIRS)
    assert "--use reviewer=code-reviewer" in printed(cli("update", team, "--yes"))
    assert gate_of(team) == ["reviewer", "auditor"]
    before = snapshot(team)

    flags = ("--use", "Reviewer=Code-Reviewer", "--use=auditor=code-reviewer")
    assert f"- {REVIEWER} your code-reviewer fills it" in printed(
        cli("update", team, "--yes", *flags)
    )
    assert gate_of(team) == ["code-reviewer"]
    assert not (team / AUDITOR).exists()
    cli("update", team, "--yes", "--use", "reviewer=", "--use", "auditor=auditor")
    after = snapshot(team)
    assert after.pop(layout.CONFIG).strip() == before.pop(layout.CONFIG).strip()
    assert after == before


def test_ours_can_be_had_beside_theirs(make_git, cli):
    root = make_git(PROJECT | THEIRS)
    cli("init", root, "--yes", "--use", "reviewer=")
    assert "up to date" in cli("update", root, "--yes").out
    assert gate_of(root) == ["reviewer", "auditor"]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--use", "reviewer"], "is not ROLE=AGENT"),
        (["--use", "reveiwer=code-reviewer"], "unknown role"),
        (["--use", "reviewer=code-reveiwer"], "Did you mean 'code-reviewer'"),
        (["--use", "reviewer=code-reviewer", "--without", "reviewer"], "both --use and --without"),
        (["--use", "reviewer=code-reviewer", "--use", "coder=code-reviewer"], "cannot fill both"),
    ],
)
def test_a_wrong_use_writes_nothing(make_git, cli, flags, message):
    root = make_git(PROJECT | THEIRS)
    before = snapshot(root)
    result = cli("init", root, "--yes", *flags)
    assert result.code == 2
    assert message in printed(result)
    assert snapshot(root) == before


def test_when_the_agent_is_gone_our_role_stands_in(make_git, cli):
    root = make_git(PROJECT | THEIRS)
    cli("init", root, "--yes")
    (root / ".claude/agents/code-reviewer.md").unlink()
    assert "Our reviewer stands in" in printed(cli("update", root, "--yes"))
    assert gate_of(root) == ["reviewer", "auditor"]


def test_an_agent_that_does_not_load_is_mentioned(make_git, cli):
    broken = {".claude/agents/code-reviewer.md": "---\nname: code-reviewer\n---\nReview.\n"}
    root = make_git(PROJECT | broken)
    assert "code-reviewer.md: there is no `description`" in printed(cli("init", root, "--yes"))
    assert (root / REVIEWER).exists()


def test_a_client_that_cannot_load_their_agent_gets_our_role(make_git, cli):
    root = make_git(PROJECT | THEIRS)
    cli("init", root, "--yes", "--client", "claude", "--client", "codex")
    assert (root / ".codex/agents/reviewer.toml").exists()
    assert "does not load it, start `reviewer`" in (root / MANIFEST).read_text()


def test_the_picker_changes_who_fills_a_role(make_git, in_terminal):
    root = make_git(PROJECT | THEIRS)
    with in_terminal(root, "init") as terminal:
        for text, keys in [
            ("your code-reviewer fills it", [ENTER]),
            ("What now?", [UP, UP, UP, ENTER]),
            ("Which role?", [DOWN, ENTER]),
            ("Who fills it?", [ENTER]),
        ]:
            terminal.wait_for(text)
            terminal.send(*keys)
        terminal.wait_for(lambda: "Write this team" in terminal.text.rpartition("Who fills")[2])
        terminal.send(ENTER)
        assert terminal.exit_code() == 0
    assert gate_of(root) == ["reviewer", "auditor"]


def test_their_reviewer_is_briefed_and_sends_work_back(tmp_path):
    lead = Lead(make_project(tmp_path / "shop", files=THEIRS))
    assert "pytest" in lead.agent("code-reviewer").start().to_model  # Outside a run too.
    lead.type("/agent-team-quick raise the price")
    assert lead.request("code-reviewer").decision == "deny"
    lead.build()
    assert "code-reviewer" in lead.end_turn().to_model

    reviewer = lead.agent("code-reviewer")
    briefing = reviewer.start().to_model
    assert all(part in briefing for part in ("pytest", "REQUEST-CHANGES", ".diff"))
    assert reviewer.stop("Looks odd.").decision == "block"
    reviewer.stop("REQUEST-CHANGES")
    lead.build(text="better\n")
    lead.delegate("code-reviewer")
    assert outcomes(lead.root)[1::2] == ["code-reviewer REQUEST-CHANGES", "code-reviewer APPROVE"]
    assert "approved" in lead.end_turn().to_user


def test_their_developer_may_take_the_coders_step(tmp_path):
    lead = Lead(make_project(tmp_path / "shop", files=hand_written("ios-dev")))
    lead.type("/agent-team-quick raise the price")
    developer = lead.spawn("ios-dev")
    assert not developer.write("src/shop.py")
    developer.stop("Built.")
    lead.delegate("reviewer")
    assert "approved" in lead.end_turn().to_user


def test_a_workflow_names_their_agents(tmp_path):
    workflow = """
        workflows:
          - name: words
            description: Write and proofread.
            steps: [{role: wordsmith}, {role: pedant, gate: true}]
        """
    files = hand_written("wordsmith") | hand_written("pedant") | {layout.OWN_ROLES: workflow}
    lead = Lead(make_project(tmp_path / "shop", "--workflow=words", files=files))
    lead.type("/agent-team-words explain the price")
    writer = lead.spawn("wordsmith")
    assert not writer.write("README.md")
    writer.stop("Written.")
    lead.delegate("pedant", report="No.\nREJECT")
    assert outcomes(lead.root)[-1] == "pedant REJECT"
