"""Snapshots of real git repositories."""

import random
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from agentteam.errors import AgentteamError
from agentteam.runtime.own_output import note_own_output
from agentteam.runtime.snapshots import Snapshots
from tests.support.repos import add_submodule, commit_all, git, write_files

FILES = {"a.py": "one\n", "lib/b.py": "two\n", ".gitignore": "*.log\n"}


@pytest.fixture
def root(make_git):
    return make_git(FILES)


def changes_since_head(root, related=()):
    snapshots = Snapshots(root, related)
    return snapshots.changed_paths(snapshots.of_commit(), snapshots.take())


def test_the_id_follows_the_content_and_not_the_index(root):
    snapshots = Snapshots(root)
    clean = snapshots.take()
    assert clean == snapshots.of_commit() == snapshots.of_staged()
    write_files(root, {"a.py": "uno\n", "new é.py": "x\n"})
    (root / "lib/b.py").unlink()
    edited = snapshots.take()
    assert snapshots.changed_paths(clean, edited) == ["a.py", "lib/b.py", "new é.py"]
    assert "--- a/a.py\n+++ b/a.py\n@@ -1 +1 @@\n-one\n+uno\n" in snapshots.diff(clean, edited)
    assert snapshots.of_staged() == clean
    commit_all(root)
    assert snapshots.take() == snapshots.of_commit() == edited
    assert snapshots.of_commit("HEAD~") == clean
    with pytest.raises(AgentteamError, match="knows no commit"):
        snapshots.of_commit("--nowhere")


def test_the_users_repository_is_left_alone(root):
    def git_files():
        return {path: path.read_bytes() for path in (root / ".git").rglob("*") if path.is_file()}

    git(root, "config", "core.splitIndex", "true")
    git(root, "update-index", "--split-index")
    write_files(root, {"a.py": "uno\n"})
    before = git_files()
    assert changes_since_head(root) == ["a.py"]
    Snapshots(root).of_staged()
    assert git_files() == before
    assert git(root, "status", "--short") == " M a.py\n"


def test_leftovers_are_left_out_but_a_new_hook_is_not(root):
    names = ["x.log", ".a.py.swp", "a.py~", "#a.py#", "lib/__pycache__/b.pyc", "node_modules/x"]
    names += [".claude/settings.local.json", ".claude/hooks/x.sh"]
    write_files(root, dict.fromkeys(names, "x"))
    assert changes_since_head(root) == [".claude/hooks/x.sh"]


def test_a_file_stops_counting_once_it_is_ignored(root):
    write_files(root, {"junit.xml": "x"})
    assert changes_since_head(root) == ["junit.xml"]
    write_files(root, {".git/info/exclude": "junit.xml\n"})
    assert changes_since_head(root) == []


def test_our_own_output_counts_only_once_it_is_tracked_or_replaced(root):
    with (root / "out.txt").open("w") as output:
        note_own_output(root, [output.fileno()])
    assert changes_since_head(root) == []
    git(root, "add", "out.txt")
    assert changes_since_head(root) == ["out.txt"]
    git(root, "reset", "-q")
    write_files(root, {"other.txt": "x"})
    (root / "other.txt").replace(root / "out.txt")
    assert changes_since_head(root) == ["out.txt"]


def test_paths_can_be_taken_from_another_snapshot(root, make_git):
    add_submodule(root, make_git(FILES), "sub")
    commit_all(root)
    write_files(root, dict.fromkeys(["a.py", "new.py", "kept.py", "sub/a.py"], "x"))
    (root / "lib/b.py").unlink()
    snapshots = Snapshots(root)
    head = snapshots.of_commit()
    paths = ["a.py", "new.py", "lib/b.py", "sub/a.py"]
    mixed = snapshots.with_paths_from(snapshots.take(), head, paths)
    assert snapshots.changed_paths(head, mixed) == ["kept.py"]


@pytest.mark.parametrize("path", ["kept.log", ".agentteam/runs/verify/results/x.json"])
def test_a_tracked_file_counts_wherever_it_is(root, path):
    """So a commit cannot bring along a passing result for its own tree."""
    write_files(root, {path: "x"})
    git(root, "add", "-f", path)
    assert changes_since_head(root) == [path]


@pytest.mark.parametrize("mark", ["--assume-unchanged", "--skip-worktree"])
def test_a_mark_in_the_index_hides_no_change(root, mark):
    git(root, "update-index", mark, "a.py")
    assert changes_since_head(root) == []
    write_files(root, {"a.py": "uno\n"})
    assert changes_since_head(root) == ["a.py"]


def test_a_sparse_checkout_has_deleted_nothing(root):
    git(root, "sparse-checkout", "set", "--sparse-index", "other")
    assert not (root / "lib").exists()
    assert changes_since_head(root) == changes_since_head(root) == []


def test_files_folders_and_links_can_swap_places(root):
    assert changes_since_head(root) == []
    (root / "a.py").unlink()
    write_files(root, {"a.py/inner": "x"})
    (root / "lib").rename(root / "moved")
    (root / "lib").symlink_to("moved")
    (root / ".gitignore").chmod(0o755)
    expected = [".gitignore", "a.py", "a.py/inner", "lib", "lib/b.py", "moved/b.py"]
    assert changes_since_head(root) == expected


def test_a_merge_conflict_is_taken_as_it_stands(root):
    for branch in ("left", "right"):
        git(root, "checkout", "-qb", branch, "main")
        write_files(root, {"a.py": branch})
        commit_all(root)
    git(root, "read-tree", "-m", "main", "right", "left")
    write_files(root, {"a.py": "both"})
    assert changes_since_head(root) == ["a.py"]


def test_line_endings_are_as_git_stores_them(make_git):
    root = make_git({".gitattributes": "*.bat text eol=crlf\n", "a.bat": b"x\r\n"})
    write_files(root, {"a.bat": b"x\r\n"})
    assert changes_since_head(root) == []


def test_none_of_the_repositorys_programs_run(root, make_git, tmp_path):
    add_submodule(root, make_git(FILES), "sub")
    commit_all(root)
    program = tmp_path / "program"
    program.write_text(f"#!/bin/sh\ntouch {tmp_path}/ran\ncat\n")
    program.chmod(0o755)
    for folder in (root, root / "sub"):
        write_files(folder, {".gitattributes": "* filter=a=b diff=x\n", "a.py": "uno\n"})
        for key in ("filter.a=b.clean", "diff.x.textconv", "diff.external", "core.fsmonitor"):
            git(folder, "config", key, program)
        git(folder, "config", "filter.a=b.required", "true")
    shutil.copy(program, root / ".git/hooks/post-index-change")
    snapshots = Snapshots(root)
    assert snapshots.diff(snapshots.of_commit(), snapshots.take()).count("+uno") == 2
    assert not (tmp_path / "ran").exists()


def test_a_submodule_counts_with_its_files_and_its_pointer(root, make_git):
    add_submodule(root, make_git(FILES), "lib/sub")
    commit_all(root)
    assert changes_since_head(root) == []
    git(root / "lib/sub", "commit", "-q", "--allow-empty", "-m", "moved")
    assert changes_since_head(root) == ["lib/sub"]
    write_files(root, {"lib/sub/a.py": "uno\n"})
    assert changes_since_head(root) == ["lib/sub", "lib/sub/a.py"]
    git(root, "submodule", "deinit", "--force", "lib/sub")
    assert changes_since_head(root) == []


def test_related_repositories_and_untracked_clones_count(root, make_git):
    related = make_git(FILES)
    write_files(related, {"a.py": "uno\n"})
    git(root, "init", "-q", "clone")
    write_files(root, {"clone/c.py": "x"})
    names = [f"../{related.name}/", "../absent"]
    assert changes_since_head(root, names) == [f"../{related.name}/a.py", "clone/c.py"]


def test_a_linked_worktree_has_its_own_snapshot(root):
    git(root, "worktree", "add", "-q", "trees/w")
    snapshots = Snapshots(root)
    clean = snapshots.take()
    assert snapshots.take(root / "trees/w") == Snapshots(root / "trees/w").take() == clean
    write_files(root, {"trees/w/a.py": "uno\n"})
    assert snapshots.changed_paths(clean, snapshots.take(root / "trees/w")) == ["a.py"]
    assert snapshots.take() == clean


@pytest.mark.parametrize("init", [None, ["init"], ["init", "--object-format=sha256"]])
def test_it_needs_no_commit_and_no_repository(make_folder, init):
    root = make_folder({**FILES, "x.log": "x"})
    if init:
        git(root, *init)
    assert changes_since_head(root) == [".gitignore", "a.py", "lib/b.py"]


def test_a_damaged_index_of_ours_and_a_moved_project_do_no_harm(root):
    before = Snapshots(root).take()
    moved = root.rename(root.with_name("moved"))
    assert Snapshots(moved).take() == before
    for index in (moved / ".agentteam/runs/snapshots").glob("index-*"):
        index.write_text("damaged")
    assert Snapshots(moved).take() == before


def test_several_can_be_taken_at_once(root):
    write_files(root, {"new.py": "x"})
    with ThreadPoolExecutor(4) as pool:
        ids = set(pool.map(lambda _: Snapshots(root).take(), range(4)))
    assert ids == {Snapshots(root).take()}


def test_after_any_steps_it_is_what_git_would_stage(root, tmp_path, monkeypatch):
    """Edits keep a file's size, and follow each other within git's one second of precision."""
    chance = random.Random(1)
    snapshots = Snapshots(root)
    for _ in range(30):
        name = chance.choice(["a.py", "lib/b.py", "new.py", "x.log"])
        step = chance.choice(["edit", "edit", "delete", "stage", "unstage", "commit"])
        if step == "edit":
            write_files(root, {name: chance.choice(["one\n", "two\n", "six\n"])})
        elif step == "delete":
            (root / name).unlink(missing_ok=True)
        elif step == "stage":
            git(root, "update-index", "--add", "--remove", name)
        elif step == "unstage":
            git(root, "update-index", "--force-remove", name)
        else:
            commit_all(root)
        taken = snapshots.parts(snapshots.take())["."]
        shutil.copy2(root / ".git/index", tmp_path / "index")
        with monkeypatch.context() as patch:
            patch.setenv("GIT_INDEX_FILE", str(tmp_path / "index"))
            git(root, "add", "-A")
            assert taken == git(root, "write-tree").strip()
