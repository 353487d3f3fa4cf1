"""Old runs go, with what only they need."""

import os

import pytest

from agentteam import layout
from agentteam.runtime.runs import pruning
from agentteam.runtime.runs.store import Store
from agentteam.runtime.snapshots import Snapshots
from agentteam.verify import logs
from tests.support.claude.events import Lead
from tests.support.claude.project import last_run
from tests.support.repos import git, write_files


@pytest.fixture(autouse=True)
def _few_runs_are_kept(monkeypatch):
    monkeypatch.setattr(pruning, "MAX_ENDED_RUNS", 2)
    monkeypatch.setattr(pruning, "KEPT_ENDED_RUNS", 1)


def ended_run(lead, text):
    write_files(lead.cwd, {"draft.txt": text})
    lead.type("/agent-team-quick A task")
    lead.verify()
    lead.type("/agent-team-quick abandon")
    return last_run(lead.root)


def make_old(root):
    for path in (root / layout.RUNS).rglob("*"):
        os.utime(path, (1, 1))


def test_old_runs_go_with_their_snapshots_and_logs(checked, cli):
    root = checked.root
    write_files(root, {"draft.txt": b"open\r\n"})
    git(root, "config", "core.autocrlf", "input")
    Lead(root, "window-2").type("/agent-team-quick An open run")
    still_open = last_run(root)
    first, _, third = (ended_run(checked, text) for text in ("1\n", "2\n", "3\n"))
    make_old(root)
    checked.type("/agent-team-quick The next task")

    runs = root / layout.RUNS
    assert set(Store(str(root)).run_ids()) == {still_open.id, third.id, last_run(root).id}
    assert len(list(runs.glob("verify/logs/*"))) == len(list(runs.glob("verify/results/*"))) == 1
    assert "missing" in Snapshots(root).git("cat-file", "--batch-check", stdin=first.start_tree)
    assert cli("undo", root, "--yes", "--run", still_open.id).code == 0
    assert (root / "draft.txt").read_bytes() == b"open\r\n"


def test_the_last_run_of_a_worktree_and_a_record_that_we_cannot_read_stay(checked):
    root = checked.root
    git(root, "worktree", "add", "-q", "../beside")
    checked.cwd = root.with_name("beside")
    in_worktree = ended_run(checked, "0\n")
    checked.cwd = root
    first, second = (ended_run(checked, text) for text in ("1\n", "2\n"))
    write_files(root / layout.RUNS, {"newer/run.json": '{"format": 2}'})
    make_old(root)
    checked.type("/agent-team-quick The next task")

    kept = {in_worktree.id, "newer", second.id, last_run(root).id}
    assert set(Store(str(root)).run_ids()) == kept
    assert Snapshots(root).parts(first.start_tree)


def test_verify_keeps_the_logs_and_results_of_an_open_run(checked, monkeypatch):
    monkeypatch.setattr(logs, "KEPT_LOG_FOLDERS", 1)
    monkeypatch.setattr(logs, "KEPT_RESULTS", 1)
    checked.type("/agent-team-quick A task")
    checked.verify()
    needed = list((checked.root / layout.RUNS).glob("verify/*/*"))
    assert len(needed) == 2
    logs.LogFolder(checked.root)
    assert all(path.exists() for path in needed)

    checked.type("/agent-team-quick abandon")
    logs.LogFolder(checked.root)
    assert not any(path.exists() for path in needed)


def test_remove_deletes_every_run(checked, cli):
    root = checked.root
    run = ended_run(checked, "1\n")
    checked.type("/agent-team-quick An open run")
    large = {"tree.json": b" " * 22_000_000, "02-reviewer.diff": b"\xff"}
    write_files(root / layout.RUNS / run.id, large)
    assert cli("remove", root, "--yes").code == 0
    assert not (root / layout.RUNS).exists()
    assert not list(root.glob(".git/agentteam*"))
