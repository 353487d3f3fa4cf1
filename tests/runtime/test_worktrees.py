"""A run follows its work into a worktree, or says why it cannot."""

import json

import pytest

from tests.support.claude.events import Lead
from tests.support.claude.project import last_run, outcomes
from tests.support.repos import commit_all, git, write_files


def add_worktree(root, path=".claude/worktrees/w"):
    git(root, "worktree", "add", "-q", path)
    return (root / path).resolve()


@pytest.mark.parametrize("path", [".claude/worktrees/w", "../beside"])
def test_the_run_follows_the_lead(checked, path):
    checked.type("/agent-team-quick A task")
    assert not checked.use("EnterWorktree", name="w")
    checked.cwd = add_worktree(checked.root, path)
    checked.build(text="broken\n")
    assert "These checks fail" in checked.verify()
    checked.build(text="mended\n")
    checked.verify()
    checked.delegate("reviewer")
    run = last_run(checked.root)
    for folder in (checked.root, checked.cwd):
        assert "+mended" in (folder / run.attempts[-1].diff).read_text()
    assert run.worktree == str(checked.cwd)

    write_files(checked.cwd, {"src/shop.py": "later\n"})
    checked.cwd = checked.root
    assert checked.end_turn().decision == "block"
    assert "is in " + run.worktree in checked.request("coder").to_model


def test_the_lead_may_not_leave_the_work_behind(lead, shop):
    lead.type("/agent-team-quick A task")
    lead.build()
    assert "finish the run there" in lead.use("EnterWorktree", name="w").to_model
    lead.cwd = add_worktree(shop)
    assert f"is in {shop}" in lead.request("reviewer").to_model
    assert lead.write(shop / "src/shop.py").decision == "deny"


def test_a_role_that_isolates_itself_is_refused_with_the_reason(lead, shop):
    lead.type("/agent-team-quick A task")
    coder = lead.agent("coder")
    coder.cwd = add_worktree(shop, ".claude/worktrees/agent-1")
    assert "`isolation: worktree`" in coder.start().to_user
    assert "no gate sees another worktree" in coder.write("src/shop.py").to_model
    coder.stop("Built.")
    assert outcomes(shop) == ["coder out of turn"]


def test_a_writer_may_not_reach_into_another_worktree(lead, shop):
    worktree = add_worktree(shop)
    lead.type("/agent-team-quick A task")
    coder = lead.spawn("coder")
    assert coder.write(worktree / "src/shop.py").decision == "deny"
    assert coder.bash(f"cd {worktree} && echo 2 > src/shop.py").decision == "deny"
    assert not coder.write("src/shop.py")


def test_outside_a_run_a_worktree_beside_the_checkout_is_the_project(lead, shop):
    worktree = add_worktree(shop, "../beside")
    assert not lead.agent("coder").write(worktree / "src/shop.py")
    lead.cwd = worktree
    assert not lead.agent("coder").bash("echo 2 > src/shop.py")
    assert lead.agent("coder").write(".claude/agents/coder.md").decision == "deny"
    assert lead.agent("tester").write("src/shop.py").decision == "deny"


@pytest.mark.parametrize("is_merged", [True, False])
def test_a_worktree_that_is_removed_leaves_only_merged_work_approved(lead, shop, is_merged):
    lead.cwd = add_worktree(shop)
    lead.type("/agent-team-quick A task")
    lead.build()
    lead.delegate("reviewer")
    commit_all(lead.cwd)
    if is_merged:
        git(shop, "merge", "-q", "w")
    git(shop, "worktree", "remove", lead.cwd)
    lead.cwd = shop
    lead.end_turn()
    assert last_run(shop).is_approved == is_merged


def test_a_session_that_starts_in_a_worktree_is_seen_from_the_root(shop, cli):
    Lead(add_worktree(shop)).type("/agent-team A task")
    (run,) = json.loads(cli("status", shop, "--json").out)["runs"]
    assert f"Abandoned run {run['id']}" in cli("status", shop, "--abandon").out
    assert last_run(shop).state == "abandoned"


def test_an_earlier_runs_work_stays_behind_and_holds_nobody_there(lead, shop):
    lead.type("/agent-team-quick A task")
    lead.build()
    assert "without approval" in lead.type("/agent-team-quick Another task").to_user
    assert not lead.use("EnterWorktree", name="w").decision
    lead.cwd = shop.with_name("beside")
    git(shop, "worktree", "add", "-q", str(lead.cwd))
    lead.bash("ls")
    run = last_run(shop)
    assert (run.folder, run.base, run.notices) == (str(lead.cwd), run.tree, [])
