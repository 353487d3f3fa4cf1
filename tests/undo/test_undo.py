"""`agentteam undo`, case by case. test_nothing_is_lost.py mixes the cases at random."""

import hashlib
import json
import os
import shutil
import subprocess

import pytest

from agentteam import layout
from agentteam.runtime.runs import rules
from agentteam.runtime.runs.run import OPEN
from agentteam.runtime.runs.store import Store
from tests.support.claude.project import last_run
from tests.support.repos import add_submodule, commit_all, git, write_files


@pytest.fixture
def root(make_git):
    return make_git({"a.py": "old\n", "gone.py": "gone\n", ".gitignore": ".env\n"})


def test_it_restores_what_the_run_found_and_says_where_the_rest_is(root, cli, start_run, on_disk):
    write_files(root, {"a.py": "mine\n", "notes.txt": "untracked\n"})
    (root / "notes.txt").chmod(0o600)
    before = on_disk(root)
    start_run(root)
    write_files(root, {"a.py": "theirs\n", "new/deep/b.py": "new\n"})
    (root / "notes.txt").unlink()
    (root / "gone.py").unlink()
    after = on_disk(root)

    assert "delete   new/deep/b.py" in cli("undo", root, "--dry-run", "--yes").out
    assert cli("undo", root).code == 2
    assert on_disk(root) == after
    assert not (root / layout.SAVED).exists()

    result = cli("undo", root, "--yes")
    [saved] = (root / layout.SAVED).iterdir()
    assert (result.code, on_disk(root)) == (0, before)
    assert saved.name in result.out
    assert (saved / "001-a.py.saved").read_text() == "theirs\n"
    assert not (root / "new").exists()
    assert git(root, "status", "--porcelain") == " M a.py\n?? notes.txt\n"
    assert "already" in cli("undo", root, "--yes").out

    assert cli("undo", root, "--redo", "--yes").code == 0
    assert on_disk(root) == after


def test_a_redo_leaves_out_a_killed_undo_of_another_run(root, cli, start_run):
    start_run(root)
    write_files(root, {"a.py": "first run\n"})
    cli("undo", root, "--yes")
    [marker] = root.glob(f"{layout.SAVED}/*/finished")
    marker.unlink()
    start_run(root)
    write_files(root, {"b.py": "second run\n"})
    cli("undo", root, "--yes")
    cli("undo", root, "--redo", "--yes")
    assert git(root, "status", "--porcelain") == "?? b.py\n"


def test_commits_and_the_index_stay_and_the_user_is_told(root, cli, start_run):
    start_run(root)
    write_files(root, {"a.py": "committed\n"})
    commit_all(root)
    write_files(root, {"b.py": "staged\n"})
    git(root, "add", "b.py")
    head = git(root, "rev-parse", "HEAD")
    index = (root / ".git/index").read_bytes()
    notes = json.loads(cli("undo", root, "--yes", "--json").out)["notes"]
    assert (root / ".git/index").read_bytes() == index
    assert (git(root, "rev-parse", "HEAD"), (root / "a.py").read_text()) == (head, "old\n")
    assert [note[:14] for note in notes] == ["This also take", "HEAD has moved", "What is staged"]


def test_what_git_ignored_when_the_run_began_decides_what_is_new(root, cli, start_run, on_disk):
    write_files(root, {".env": "KEY=1\n", "venv/.gitignore": "*\n", "venv/lib.py": "1\n"})
    before = on_disk(root)
    start_run(root)
    write_files(root, {".gitignore": "dist/\n", "dist/out.js": "built\n", ":odd": "1\n"})
    cli("undo", root, "--yes")
    assert on_disk(root) == before


def test_an_ignored_file_in_the_way_is_saved(root, cli, start_run):
    start_run(root)
    (root / "a.py").unlink()
    write_files(root, {"a.py/.env": "KEY=1\n"})
    cli("undo", root, "--yes")
    assert (root / "a.py").read_text() == "old\n"
    cli("undo", root, "--redo", "--yes")
    assert (root / "a.py/.env").read_text() == "KEY=1\n"


def test_nothing_is_written_through_a_link(make_git, make_folder, cli, start_run):
    root = make_git({"src/a.py": "old\n"})
    outside = make_folder({"a.py": "not ours\n"})
    start_run(root)
    shutil.rmtree(root / "src")
    (root / "src").symlink_to(outside)
    cli("undo", root, "--yes")
    assert (root / "src/a.py").read_text() == "old\n"
    assert (outside / "a.py").read_text() == "not ours\n"


@pytest.mark.parametrize("setting", ["true", "input"])
def test_line_endings_come_back_as_they_were(make_git, cli, start_run, on_disk, setting):
    root = make_git({".gitattributes": "*.bat eol=crlf\n", "a.bat": b"a\r\n", "b.txt": "b\n"})
    git(root, "config", "core.autocrlf", setting)
    (root / "b.txt").unlink()
    git(root, "checkout", "b.txt")
    write_files(root, {"committed-dos.txt": b"1\r\n", "committed-unix.txt": b"1\n"})
    for path in root.glob("committed-*"):
        os.utime(path, (1, 1))
    commit_all(root)
    write_files(root, {"unix.txt": b"1\n", "dos.txt": b"1\r\n", "mixed.txt": b"1\r\n2\n"})
    before = on_disk(root)
    start_run(root)
    write_files(root, dict.fromkeys(before, "changed\n"))
    cli("undo", root, "--yes")
    assert on_disk(root) == before


def with_filter(root, name, clean, content):
    """Commit `big.bin` through a filter, which from then on leaves a trace if it is run."""
    git(root, "config", f"filter.{name}.clean", clean)
    write_files(root, {".gitattributes": f"*.bin filter={name}\n", "big.bin": content})
    # git reads a file again that is as new as its index.
    os.utime(root / "big.bin", (1, 1))
    commit_all(root)
    for key in ("clean", "smudge"):
        git(root, "config", f"filter.{name}.{key}", f"touch {root}/ran; cat")


@pytest.mark.parametrize("is_downloaded", [True, False])
def test_an_lfs_file_gets_its_content_and_never_its_pointer(root, cli, start_run, is_downloaded):
    digest = hashlib.sha256(b"large").hexdigest()
    pointer = f"version https://git-lfs.github.com/spec/v1\\noid sha256:{digest}\\nsize 5\\n"
    with_filter(root, "lfs", f"cat > /dev/null; printf '{pointer}'", b"large")
    if is_downloaded:
        write_files(root, {f".git/lfs/objects/{digest[:2]}/{digest[2:4]}/{digest}": b"large"})
    start_run(root)
    write_files(root, {"big.bin": b"changed"})
    result = cli("undo", root, "--yes")
    expected = (0, b"large") if is_downloaded else (1, b"changed")
    assert (result.code, (root / "big.bin").read_bytes()) == expected
    assert not (root / "ran").exists()


def test_a_file_that_needs_another_filter_is_left_unless_it_was_uncommitted(root, cli, start_run):
    with_filter(root, "crypt", "tr a-z A-Z", b"secret")
    write_files(root, {"draft.bin": b"draft"})
    start_run(root)
    write_files(root, {"big.bin": b"changed", "draft.bin": b"changed"})
    result = cli("undo", root, "--yes")
    assert (result.code, (root / "big.bin").read_bytes()) == (1, b"changed")
    assert (root / "draft.bin").read_bytes() == b"draft"
    assert not (root / "ran").exists()

    git(root, "config", "filter.crypt.smudge", "tr A-Z a-z")
    subprocess.run(result.out.split("`")[1], shell=True, cwd=root, check=True)
    assert (root / "big.bin").read_bytes() == b"secret"


def test_submodules_and_related_repositories(root, make_git, cli, start_run, on_disk):
    web = make_git({"app.js": "old\n"})
    add_submodule(root, web, "lib")
    commit_all(root)
    write_files(web, {"draft.js": "mine\n"})
    before = (on_disk(root), on_disk(web))
    start_run(root, related_repos=[f"../{web.name}"])
    for folder in (web, root / "lib"):
        write_files(folder, {"app.js": "new\n", "draft.js": "new\n"})
        commit_all(folder)
    assert cli("undo", root, "--yes").code == 0
    assert (on_disk(root), on_disk(web)) == before


def test_a_repository_that_came_or_went_is_left(root, make_git, cli, start_run):
    make_git({"x": "1\n"}).rename(root / "went")
    start_run(root)
    shutil.rmtree(root / "went/.git")
    (root / "a.py").unlink()
    make_git({"y": "1\n"}).rename(root / "a.py")
    result = cli("undo", root, "--yes", "--json")
    assert [each["path"] for each in json.loads(result.out)["left"]] == ["a.py", "went"]
    assert (result.code, (root / "went/x").exists(), (root / "a.py/y").exists()) == (1, True, True)


def test_a_run_in_a_worktree_is_undone_there(root, cli, start_run):
    worktree = root.with_name("beside")
    git(root, "worktree", "add", "-q", str(worktree))
    start_run(root, cwd=worktree)
    write_files(root, {"a.py": "mine\n"})
    write_files(worktree, {"a.py": "theirs\n"})
    assert str(worktree) in cli("undo", root, "--yes").out
    assert ((root / "a.py").read_text(), (worktree / "a.py").read_text()) == ("mine\n", "old\n")
    cli("undo", root, "--redo", "--yes")
    assert (worktree / "a.py").read_text() == "theirs\n"
    git(root, "worktree", "remove", "--force", str(worktree))
    assert "is gone" in cli("undo", root, "--yes").err


def test_of_runs_in_two_worktrees_one_must_be_named(root, cli, start_run):
    worktree = root.with_name("beside")
    git(root, "worktree", "add", "-q", str(worktree))
    here = start_run(root)
    start_run(worktree)
    write_files(root, {"a.py": "new\n"})
    assert "--run ID" in cli("undo", root, "--yes").err
    assert cli("undo", root, "--yes", "--run", here.id).code == 0
    assert (root / "a.py").read_text() == "old\n"


def test_an_open_run_is_abandoned_but_not_under_a_role_at_work(root, cli, start_run):
    run = start_run(root, OPEN)
    write_files(root, {"a.py": "new\n"})
    rules.begin(run, "agent-1", "coder")
    Store(str(root)).save(run)
    assert f"--abandon {run.id}" in cli("undo", root, "--yes").err
    rules.cut_off(run, "agent-1")
    Store(str(root)).save(run)
    assert "abandons" in cli("undo", root, "--yes").out
    assert (last_run(root).state, (root / "a.py").read_text()) == ("abandoned", "old\n")


def test_it_works_outside_git(make_folder, cli, start_run, on_disk):
    root = make_folder({"a.py": "old\n"})
    before = on_disk(root)
    start_run(root)
    write_files(root, {"a.py": "new\n", "b.py": "new\n"})
    cli("undo", root, "--yes")
    assert on_disk(root) == before


@pytest.mark.parametrize(
    ("fault", "cause"),
    [("released", "0.1.0"), ("damaged", "not known"), ("objects", "cannot be read")],
)
def test_without_the_old_files_nothing_changes(root, cli, start_run, on_disk, fault, cause):
    assert "no run yet" in cli("undo", root, "--yes").err
    write_files(root, {"notes.txt": "mine\n"})
    start_run(root)
    run = start_run(root)
    file = root / layout.RUNS / layout.run_file(run.id)
    if fault == "released":
        record = json.loads(file.read_text())
        del record["base"], record["start_tree"]
        file.write_text(json.dumps(record))
    elif fault == "damaged":
        file.write_text("{")
    else:
        shutil.rmtree(root / layout.RUNS / layout.SNAPSHOTS)
    write_files(root, {"notes.txt": "new\n"})
    after = on_disk(root)
    result = cli("undo", root, "--yes")
    assert (result.code, on_disk(root)) == (2, after)
    assert cause in result.err


@pytest.mark.parametrize("path", ["../outside", ".git/config"])
def test_a_record_cannot_send_a_file_elsewhere(root, cli, path):
    entry = {"copy": "copy", "permissions": 0o644, "link": False}
    index = json.dumps({"format": 1, "run": "1", "files": {path: entry}})
    write_files(root / layout.SAVED / "undo-1", {"index": index, "copy": "planted\n"})
    result = cli("undo", root, "--redo", "--yes")
    assert result.code == 2
    assert "the project" in result.err
    assert not (root / path).exists() or (root / path).read_text() != "planted\n"
