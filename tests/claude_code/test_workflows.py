"""Each workflow to its end, through `agentteam run --headless`."""

import pytest

from tests.support.claude.project import last_run, make_project, outcomes
from tests.support.claude.script import Script, Until, agent, bash, call, write
from tests.support.repos import git, write_files

pytestmark = pytest.mark.clients

APPROVE = "Nothing found.\n\nAPPROVE"
CHANGES = "One bug.\n\nREQUEST-CHANGES"


def start(claude, root, lead, *flags):
    claude.api.play(lead)
    return claude.execute(root, "agentteam", "run", lead.tag, "--headless", *flags)


def approve(claude, root, *flags):
    return claude.execute(
        root, "agentteam", "run", "--resume", last_run(root).id, "--approve", *flags
    )


def coder(root, price, path="src/shop.py"):
    return agent(
        "coder",
        call("Read", file_path=str(root / "src/shop.py")),
        write(root / path, f"{price}\n"),
        "Built.",
    )


def test_team_stops_at_the_user_gate_and_releases_once_approved(claude, root, tmp_path):
    git(tmp_path, "init", "-q", "--bare", "remote.git")
    git(root, "remote", "add", "origin", str(tmp_path / "remote.git"))
    release = agent(
        "release",
        bash(
            "echo 1.1 >> CHANGELOG.md && git add -A && git commit -qm 1.1 && git push origin main"
        ),
        "Out.",
    )
    lead = Script(
        coder(root, 2),
        agent("tester", write(root / "tests/test_new.py", "def test_new(): ...\n"), "Tested."),
        [agent("reviewer", bash("git diff"), APPROVE), agent("auditor", APPROVE)],
        "Please check the price.",
        release,
        "Released.",
    )

    stopped = start(claude, root / "src", lead)

    run_id = last_run(root).id
    assert stopped.returncode == 3, stopped.stdout + stopped.stderr
    assert "agentteam hooks are live" in lead.heard
    assert "reviewer: APPROVE" in stopped.stderr
    assert f"agentteam run --resume {run_id} --headless --approve" in stopped.stdout
    assert not release.script.requests

    ended = approve(claude, root, "--", "--allowedTools", "Bash")

    assert ended.returncode == 0, ended.stdout + ended.stderr
    assert lead.errors == release.script.errors == []
    assert git(tmp_path / "remote.git", "log", "-1", "--format=%s", "main") == "1.1\n"
    assert "Cost: $" in ended.stdout
    report = f".agentteam/runs/{run_id}/01-coder.md"
    assert report in ended.stdout
    assert report in lead.heard
    assert (root / report).read_text() == "Built.\n"
    assert git(root, "status", "--porcelain") == ""


def test_sliced_asks_the_user_after_the_plan_and_after_each_slice(claude, root):
    def one_slice(price):
        return coder(root, price), agent("tester", "Covered."), agent("critic", APPROVE), "Try it."

    planner = agent("planner", "Two slices.\nSLICE COUNT: 2")
    lead = Script(
        planner,
        agent("critic", APPROVE),
        "The plan.",
        *one_slice(2),
        *one_slice(3),
        "Deploy by hand.",
    )

    sessions = [
        start(claude, root, lead, "--workflow", "sliced"),
        *(approve(claude, root) for _ in range(3)),
    ]

    assert [session.returncode for session in sessions] == [3, 3, 3, 0]
    assert "Try the slice (slice 2 of 2)" in sessions[2].stdout
    assert "SLICE COUNT: N" in planner.script.heard
    assert lead.errors == []
    assert outcomes(root) == [
        "planner done",
        "critic APPROVE",
        *["coder done", "tester done", "critic APPROVE"] * 2,
    ]


def test_research_is_led_by_the_orchestrator(claude, root):
    checker = Script("It does.")
    claude.api.play(checker)
    planner = agent("planner", call("Skill", skill="fact-check", args=checker.tag), "The plan.")
    consulted = agent("fact-checker", "It still does.")
    lead = Script(
        *(agent("researcher", "A or B."), "Pick one."),
        *(planner, consulted, "Agree?"),
        *(coder(root, 2), agent("reviewer", APPROVE), "Post the review?"),
    )

    sessions = [
        start(claude, root, lead, "--workflow", "research"),
        approve(claude, root),
        approve(claude, root),
    ]

    assert [session.returncode for session in sessions] == [3, 3, 0]
    assert "Write" not in lead.tools
    assert (root / ".claude/agents/fact-checker.md").read_text().split("---\n")[
        2
    ].strip() in checker.system
    assert "WebSearch" in consulted.script.tools
    assert lead.errors == planner.script.errors == []
    assert outcomes(root) == [
        *("researcher done", "planner done", "fact-checker done", "fact-checker done"),
        *("coder done", "reviewer APPROVE"),
    ]


def test_gated_starts_from_the_top_after_each_fix(claude, root):
    def gates(*names):
        return [agent(name, APPROVE) for name in names]

    write_files(root, {".venv/bin/pytest": "#!/bin/sh\necho 1 failed\n"})
    (root / ".venv/bin/pytest").chmod(0o755)
    red = agent("test-runner", bash(".venv/bin/pytest -q"), CHANGES)
    late = coder(root, 9)
    lead = Script(
        [coder(root, 2, "src/a.py"), coder(root, 3, "src/b.py")],
        red,
        agent("debugger", write(root / "src/c.py", "fixed\n"), "Fixed."),
        *gates("test-runner", "spec-reviewer"),
        agent("reviewer", CHANGES),
        coder(root, 4),
        *gates("test-runner", "spec-reviewer", "reviewer", "architect", "auditor"),
        late,
        "All gates passed.",
    )

    ended = start(claude, root, lead, "--workflow", "gated")

    assert ended.returncode == 0, ended.stdout + ended.stderr
    assert "1 failed" in red.script.heard
    assert len(lead.errors) == 1
    assert not late.script.requests
    assert outcomes(root)[-5:] == [
        f"{name} APPROVE"
        for name in ("test-runner", "spec-reviewer", "reviewer", "architect", "auditor")
    ]


def test_roles_in_the_background_are_waited_for(claude, root):
    def background(role, *replies):
        return agent(role, *replies, run_in_background=True)

    lead = Script(
        background("coder", write(root / "src/a.py", "1\n"), "Built it."),
        Until("coder reported (done)"),
        [background("reviewer", APPROVE), background("auditor", APPROVE)],
        Until("reviewer reported (APPROVE)"),
        Until("auditor reported (APPROVE)"),
        "Please check it.",
    )

    assert start(claude, root, lead).returncode == 3
    assert lead.errors == []
    assert sorted(outcomes(root)) == ["auditor APPROVE", "coder done", "reviewer APPROVE"]


def test_run_brings_the_hooks_where_the_settings_lack_them(claude, tmp_path):
    root = make_project(tmp_path / "shop", "--no-hooks")
    (claude.bin / "agentteam").rename(claude.home / "agentteam")
    lead = Script(agent("reviewer", APPROVE), "Gave up.")
    claude.api.play(lead)

    ended = claude.execute(root, claude.home / "agentteam", "run", lead.tag, "--headless")

    assert ended.returncode == 1, ended.stdout + ended.stderr
    assert "not reviewer's turn" in lead.errors[0]


def test_run_stops_a_client_that_ignores_the_hooks(claude, root):
    ended = start(
        claude, root, Script("Unguarded."), "--", "--settings", '{"disableAllHooks": true}'
    )

    assert ended.returncode == 2
    assert "the hooks did not start a run" in ended.stderr
