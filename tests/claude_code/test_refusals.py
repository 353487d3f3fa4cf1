"""The client is told to allow every tool, so whatever is refused here is refused by our hooks."""

import pytest

from tests.support.claude.project import last_run, make_project, outcomes
from tests.support.claude.script import Script, agent, bash, call, write
from tests.support.repos import git

pytestmark = pytest.mark.clients

APPROVE = "Nothing found.\n\nAPPROVE"
CHANGES = "One bug.\n\nREQUEST-CHANGES"


def coder(text="more"):
    return agent("coder", bash(f"echo '# {text}' >> src/shop.py"), "Built.")


def started(agent_call):
    return bool(agent_call.script.requests)


def test_watch_tells_the_role_and_the_lead_of_a_stray_change(claude, tmp_path):
    files = {".agentteam/config.toml": 'guard = "watch"\n', "tidy.sh": "echo >> $1; exit $2\n"}
    root = make_project(tmp_path / "shop", files=files)
    reviewer = agent(
        "reviewer", bash("sh tidy.sh src/shop.py 0"), bash("sh tidy.sh CHANGELOG.md 1"), APPROVE
    )
    lead = Script(reviewer, "Done.")

    claude.run(root, lead)

    for path in ("src/shop.py", "CHANGELOG.md"):
        assert f"{path} changed while the reviewer role ran" in reviewer.script.heard
        assert f"{path} changed while the reviewer role ran" in lead.heard


def test_access_holds_outside_a_run_and_leaves_others_alone(claude, root, tmp_path):
    git(tmp_path, "init", "-q", "--bare", "remote.git")
    git(root, "remote", "add", "origin", str(tmp_path / "remote.git"))
    reviewer = agent(
        "reviewer", bash("git log --oneline | head -1"), bash("echo x > src/shop.py"), "Looked."
    )
    pusher = agent("coder", bash("git push origin main"), "Tried.")
    tester = agent(
        "tester", write(root / "src/new.py", "x"), write(root / "tests/test_new.py", "x"), "Tested."
    )
    release = agent("release", bash("git push origin main"), "Tried.")
    stranger = agent("general-purpose", bash("echo x > stranger.txt"), "Wrote.")

    claude.run(
        root,
        Script(reviewer, pusher, tester, release, stranger, write(root / "lead.txt", "x"), "Done."),
    )

    assert ["read-only" in error for error in reviewer.script.errors] == [True]
    assert ["may not push" in error for error in pusher.script.errors] == [True]
    assert ["test files only" in error for error in tester.script.errors] == [True]
    assert ["consent" in error for error in release.script.errors] == [True]
    assert git(tmp_path / "remote.git", "branch") == ""
    assert git(root, "status", "--porcelain").split() == [
        "??",
        "lead.txt",
        "??",
        "stranger.txt",
        "??",
        "tests/test_new.py",
    ]


def test_the_lead_does_not_edit_and_a_gate_waits_its_turn(claude, root):
    early, misspelt = agent("reviewer", APPROVE), agent("Spec_Reviewer", APPROVE)
    lead = Script(
        write(root / "src/new.py", "x"),
        bash("sed -i s/1/2/ src/shop.py"),
        early,
        coder(),
        misspelt,
        "Bye.",
    )

    claude.run(root, lead, prompt="/agent-team-gated")

    assert ["does not edit" in error for error in lead.errors] == [True, True, False, False]
    assert "start coder" in lead.errors[2]
    assert "start test-runner" in lead.errors[3]
    assert not started(early)
    assert not started(misspelt)
    assert (root / "src/shop.py").read_text() == "PRICE = 1\n# more\n"


def test_a_gate_cannot_be_skipped_after_a_fix(claude, root):
    skipping = agent("reviewer", APPROVE)
    gates = [
        agent("test-runner", APPROVE),
        agent("spec-reviewer", APPROVE),
        agent("reviewer", CHANGES),
    ]
    lead = Script(coder(), *gates, coder("fix"), skipping, "Finished.", "Still finished.")

    claude.run(root, lead, prompt="/agent-team-gated")

    assert not started(skipping)
    assert "start test-runner" in lead.errors[0]
    assert "The run is not finished" in lead.heard
    assert last_run(root).state == "open"


def test_a_gate_without_a_verdict_is_asked_again_and_never_approves(claude, root):
    reminded = agent("reviewer", "Looks good to me.", APPROVE)
    stubborn = agent("auditor", *["I would APPROVE this."] * 3)
    lead = Script(coder(), reminded, stubborn, agent("release", "Out."), "Stuck.")

    claude.run(root, lead, prompt="/agent-team")

    assert "give only that line" in reminded.script.heard
    assert outcomes(root) == ["coder done", "reviewer APPROVE", "auditor no verdict"]
    assert "start auditor" in lead.errors[0]


def test_a_gate_cut_off_by_its_turn_cap_is_not_resumed_without_asking(claude, tmp_path):
    own_roles = {".agentteam/roles.yaml": "roles:\n  - name: reviewer\n    max_turns: 2\n"}
    root = make_project(tmp_path / "shop", files=own_roles)
    lead = Script(
        coder(),
        agent("reviewer", *[bash("git diff")] * 3),
        lambda: call(
            "SendMessage", to=last_run(root).attempts[-1].agent, message="Go on.", summary="Resume"
        ),
        agent("reviewer", APPROVE),
        "Bye.",
    )

    claude.run(root, lead, prompt="/agent-team")

    assert ["needs the user's consent" in error for error in lead.errors] == [True]
    assert outcomes(root) == ["coder done", "reviewer cut off", "reviewer APPROVE"]


def test_a_third_correction_round_needs_the_user(claude, root):
    rounds = [
        step for number in range(3) for step in (coder(str(number)), agent("reviewer", CHANGES))
    ]
    third, allowed = coder("refused"), coder("allowed")
    lead = Script(*rounds, third, "Your call.", allowed, "Bye.")
    claude.api.play(lead)

    stopped = claude.execute(
        root, "agentteam", "run", lead.tag, "--headless", "--", "--allowedTools", "Bash"
    )

    assert stopped.returncode == 1
    assert "not approved by reviewer after 2 correction rounds" in stopped.stdout
    assert "the user decides" in lead.errors[0]
    assert not started(third)

    claude.execute(root, "agentteam", "run", "--resume", last_run(root).id, "--approve")

    assert started(allowed)


def test_release_needs_the_user_whatever_the_model_says(claude, root):
    release = agent("release", "Out.")
    lead = Script(
        *(coder(), agent("reviewer", APPROVE), agent("auditor", APPROVE)),
        call("Skill", skill="agent-team", args="approve"),
        lambda: bash(f"agentteam run --resume {last_run(root).id} --approve"),
        release,
        "The user approved.",
    )

    claude.run(root, lead, prompt="/agent-team")

    assert len(lead.errors) == 3
    assert 'user gate "Accept the change"' in lead.errors[2]
    assert not started(release)
    assert last_run(root).is_at_user_gate


def test_a_tree_that_changes_under_a_reviewer_voids_its_verdict(claude, root):
    def edit_meanwhile():
        (root / "src/shop.py").write_text("PRICE = 0\n")
        return APPROVE

    lead = Script(coder(), agent("auditor", APPROVE), agent("reviewer", edit_meanwhile), "Bye.")

    claude.run(root, lead, prompt="/agent-team")

    assert outcomes(root)[-1] == "reviewer void"
    assert "Tell the user: src/shop.py changed while only read-only roles ran" in lead.heard
    assert "start reviewer and auditor" in lead.heard


def test_a_role_is_guarded_when_the_client_starts_in_a_subdirectory(claude, root):
    claude.trust(root)
    reviewer = agent("reviewer", bash("echo x > shop.py"), "Tried.")
    lead = Script(reviewer, "Bye.")

    claude.run(root / "src", lead, prompt="/agent-team")

    assert ["read-only" in error for error in reviewer.script.errors] == [True]
    assert "hooks are live. Run" not in lead.heard


def test_a_colleague_without_agentteam_works_unhindered(claude, root):
    claude.trust(root)
    (claude.bin / "agentteam").unlink()
    reviewer = agent("reviewer", bash("git diff"), "Fine.")
    lead = Script(write(root / "big.txt", "x" * 200_000), reviewer, "Bye.")

    session = claude.run(root, lead, "--include-hook-events", prompt="/agent-team")

    responses = [event for event in session.events if event.get("subtype") == "hook_response"]
    assert {event["exit_code"] for event in responses} == {0}
    assert [event["hook_event"] for event in responses if event["output"]] == ["SessionStart"]
    assert lead.errors == reviewer.script.errors == []
    assert "rules are not enforced in this session" in lead.heard
    assert "hooks are live. Run" not in lead.heard
