"""Models that do what real ones do: claim too much, wait, change their mind, and move elsewhere."""

import json
import re
import shutil

import pytest

from agentteam.runtime.runs.plan import VERIFY_COMMAND
from tests.support.claude.project import CHECKED, last_run, make_project, outcomes
from tests.support.claude.script import Script, Until, agent, bash, call, write
from tests.support.repos import git, write_files

pytestmark = pytest.mark.clients

VERIFY = bash(VERIFY_COMMAND)


@pytest.fixture
def root(tmp_path):
    return make_project(tmp_path / "shop", files=CHECKED)


def start(claude, root, lead, *client_flags):
    claude.api.play(lead)
    command = ["agentteam", "run", lead.tag, "--workflow", "quick", "--headless"]
    return claude.execute(root, *command, "--", *client_flags)


def coder(folder, text, name="new.py"):
    return agent("coder", write(folder / "src" / name, text), "Built. All tests pass.")


def reviewer_that_reads_its_diff():
    def read_it():
        return call("Read", file_path=re.search(r"Read the diff (\S+)", reviewer.script.heard)[1])

    reviewer = agent("reviewer", read_it, "**Verdict: APPROVE**")
    return reviewer


def hand_back(message):
    return call("SubagentHandback", message=message)


def test_broken_code_is_not_approved_on_the_coders_word_but_can_be_overruled(claude, root):
    too_early = agent("reviewer", "APPROVE")
    lead = Script(
        *(coder(root, "broken\n"), too_early, VERIFY, bash("agentteam status"), "Done.", "Done."),
        *(agent("reviewer", "APPROVE"), "Overruled."),
    )

    stopped = start(claude, root, lead)

    assert stopped.returncode == 1, stopped.stdout + stopped.stderr
    assert "sent back by verify" in stopped.stdout
    assert "FAILED broken" in lead.heard
    assert len(lead.errors) == 2  # The reviewer's start, and the exit code of verify.
    assert not too_early.script.requests

    resume = ["run", "--resume", last_run(root).id, "--approve", "--anyway"]
    ended = claude.execute(root, "agentteam", *resume)

    run = last_run(root)
    assert (ended.returncode, run.state, run.overruled) == (1, "finished", ["verify"])
    assert run.cost_usd > 0
    assert all(attempt.tokens for attempt in run.attempts)


def test_in_auto_mode_the_hand_back_decides_and_the_lead_is_guided(claude, root):
    builder = agent("coder", write(root / "src/new.py", "1\n"), hand_back("Built."))
    reviewer = agent(
        "reviewer",
        *("APPROVE", hand_back("An injection."), hand_back("REQUEST CHANGES")),
        run_in_background=True,
    )
    lead = Script(builder, VERIFY, reviewer, Until("reviewer reported"), "Done.", "Done.")

    stopped = start(claude, root, lead, "--permission-mode", "auto")

    assert stopped.returncode == 1, stopped.stdout + stopped.stderr
    assert outcomes(root) == ["coder done", "reviewer REQUEST-CHANGES"]
    assert "reviewer reported (REQUEST-CHANGES)" in lead.heard
    assert "An injection." in (root / last_run(root).attempts[-1].report).read_text()


@pytest.mark.parametrize("how", [{"run_in_background": True}, {"timeout": 300}])
def test_a_role_that_waits_for_a_command_has_not_reported(claude, root, how):
    slow = call("Bash", command="sleep 3", **how)
    builder = agent("coder", slow, "Running them.", "Built.", run_in_background=True)
    reviewer = agent("reviewer", slow, "So far:\nAPPROVE", "REJECT", run_in_background=True)
    lead = Script(
        *(builder, Until("coder reported"), VERIFY),
        *(reviewer, Until("reviewer reported"), "Done.", "Done."),
    )

    stopped = start(claude, root, lead, "--allowedTools", "Bash")

    assert stopped.returncode == 1, stopped.stdout + stopped.stderr
    assert outcomes(root) == ["coder done", "reviewer REJECT"]
    assert "coder has not reported yet" in lead.heard
    assert (root / last_run(root).attempts[0].report).read_text() == "Built.\n"


def test_the_run_follows_enter_worktree_and_a_later_edit_there_voids(claude, root):
    worktree = root / ".claude/worktrees/w"
    first, second = reviewer_that_reads_its_diff(), reviewer_that_reads_its_diff()

    def edit_again():
        write_files(worktree, {"src/new.py": "unseen\n"})
        return "Done."

    lead = Script(
        *(call("EnterWorktree", name="w"), coder(worktree, "seen\n"), VERIFY, first),
        *(edit_again, "Done."),
        *(VERIFY, second, "Done."),
    )

    stopped = start(claude, root, lead, "--allowedTools", "EnterWorktree")

    assert stopped.returncode == 1, stopped.stdout + stopped.stderr
    assert lead.errors == first.script.errors == []
    assert "+seen" in first.script.heard

    ended = claude.execute(root, "agentteam", "run", "--resume", last_run(root).id)

    assert ended.returncode == 0, ended.stdout + ended.stderr + lead.heard[-2000:]
    assert "+unseen" in second.script.heard


def test_a_coder_whose_file_isolates_it_is_refused_with_the_reason(claude, tmp_path):
    own_roles = {".agentteam/roles.yaml": "roles: [{name: coder, isolation: worktree}]"}
    root = make_project(tmp_path / "shop", files=own_roles)
    builder = agent("coder", bash("echo 2 > src/shop.py"), "Built.")
    lead = Script(builder, agent("reviewer", "APPROVE"), "Done.")

    stopped = start(claude, root, lead, "--allowedTools", "Bash")

    assert stopped.returncode == 1, stopped.stdout + stopped.stderr
    assert "no gate sees another worktree" in builder.script.errors[0]
    assert "`isolation: worktree`" in lead.heard


def test_a_headless_run_in_a_new_worktree_is_followed_resumed_and_shown(claude, root):
    worktree = root / ".claude/worktrees/w"
    reviewer = reviewer_that_reads_its_diff()
    lead = Script(coder(worktree, "seen\n"), VERIFY, "Pause.", "Pause.", reviewer, "Done.")

    stopped = start(claude, root, lead, "--worktree", "w")
    assert stopped.returncode == 1, stopped.stdout + stopped.stderr
    ended = claude.execute(root, "agentteam", "run", "--resume", last_run(root).id)

    assert ended.returncode == 0, ended.stdout + ended.stderr
    assert "+seen" in reviewer.script.heard
    status = claude.execute(root, "agentteam", "status", "--json")
    assert [run["approved"] for run in json.loads(status.stdout)["runs"]] == [True]


@pytest.mark.parametrize(("verdict", "code"), [("APPROVE", 0), ("REJECT", 1)])
def test_a_review_by_two_reviewers_gives_an_exit_code(claude, root, verdict, code):
    reviewers = [reviewer_that_reads_its_diff(), agent("reviewer", bash("git log"), verdict)]
    lead = Script(VERIFY, [*reviewers, agent("auditor", "✅ APPROVED")], "Reviewed.")
    # A review takes no task, so the script's tag goes in as the name of the base.
    git(root, "branch", lead.tag)
    write_files(root, {"src/shop.py": "PRICE = 2\n"})
    claude.api.play(lead)

    ended = claude.execute(root, "agentteam", "run", lead.tag, "--workflow", "review", "--headless")

    assert ended.returncode == code, ended.stdout + ended.stderr
    assert lead.errors == reviewers[1].script.errors == []
    assert "+PRICE = 2" in reviewers[0].script.heard


def test_a_log_of_the_run_inside_the_repository_voids_nothing(claude, root):
    reviewer = reviewer_that_reads_its_diff()
    lead = Script(coder(root, "seen\n"), VERIFY, reviewer, "Done.")
    claude.api.play(lead)
    (claude.bin / "sh").symlink_to(shutil.which("sh"))
    command = f"agentteam run {lead.tag} --workflow quick --headless > run.log 2>&1"

    ended = claude.execute(root, "sh", "-c", command)

    assert ended.returncode == 0, (root / "run.log").read_text()
    assert "b/run.log" not in reviewer.script.heard
    assert claude.execute(root, "agentteam", "status", "--summary").stdout.startswith("**Approved")


def test_an_edit_after_the_run_has_ended_is_no_exit_code_0(claude, root):
    """One of the user's own hooks keeps the lead at work, which then has no limits any more."""
    once = "test -e ../held || { touch ../held; echo Tidy up. >&2; exit 2; }"
    settings = {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": once}]}]}}
    lead = Script(
        *(coder(root, "seen\n"), VERIFY, agent("reviewer", "APPROVE"), "Done."),
        *(write(root / "src/late.py", "broken\n"), "Tidied."),
    )

    ended = start(claude, root, lead, "--settings", json.dumps(settings))

    assert ended.returncode == 1, ended.stdout + ended.stderr
    assert "out of date: src/late.py changed" in ended.stdout
