import os

import pytest

from agentteam.runtime.runs import tree
from tests.support.repos import commit_all, git, write_files

FILES = {"a.py": "a", "dé jà/b.py": "b", ".gitignore": "build/\n"}


def changes(root, act, related=()):
    before, _ = tree.take_snapshot(str(root), related, {})
    act(root)
    return tree.take_snapshot(str(root), related, before)[1]


def rewrite_in_disguise(root):
    status = (root / "a.py").stat()
    (root / "new").write_text("z")
    (root / "new").replace(root / "a.py")
    os.utime(root / "a.py", ns=(status.st_atime_ns, status.st_mtime_ns))


@pytest.mark.parametrize("maker", ["make_git", "make_folder"])
@pytest.mark.parametrize(
    ("act", "changed"),
    [
        (
            lambda root: write_files(root, {"dé jà/b.py": "other", "new.py": ""}),
            ["dé jà/b.py", "new.py"],
        ),
        (lambda root: (root / "a.py").unlink(), ["a.py"]),
        (lambda root: (root / "a.py").chmod(0o755), ["a.py"]),
        (rewrite_in_disguise, ["a.py"]),
        (lambda root: write_files(root, {"a.py": "a"}), []),
        (
            lambda root: write_files(
                root, {"build/x": "", "x/__pycache__/a.pyc": "", ".coverage": ""}
            ),
            [],
        ),
        (
            lambda root: write_files(
                root, {".agentteam/runs/1/a.md": "", ".claude/settings.local.json": ""}
            ),
            [],
        ),
    ],
)
def test_what_counts_as_a_change(request, maker, act, changed):
    assert changes(request.getfixturevalue(maker)(FILES), act) == changed


def test_committing_is_no_change(make_git):
    root = make_git(FILES)
    write_files(root, {"a.py": "edited", "new.py": ""})
    (root / "dé jà/b.py").unlink()
    assert changes(root, commit_all) == []


def test_nested_and_related_repositories_are_watched(make_git):
    root, other = make_git(FILES), make_git(FILES)
    git(root, "clone", "-q", str(other), "module")
    commit_all(root)
    git(root, "clone", "-q", str(other), "untracked")
    paths = [f"../{other.name}/a.py", "module/a.py", "untracked/a.py"]
    related = [f"../{other.name}", "../missing"]
    assert (
        changes(root, lambda root: write_files(root, dict.fromkeys(paths, "edited")), related)
        == paths
    )


def test_a_file_that_was_never_read_counts_as_changed_when_written(make_git, monkeypatch):
    monkeypatch.setattr(tree, "MAX_READ_FILES", 0)
    root = make_git(FILES)
    assert changes(root, lambda root: None) == []
    assert changes(root, lambda root: os.utime(root / "a.py", (1, 1))) == ["a.py"]


def test_nothing_of_the_repository_is_run(make_git):
    root = make_git(FILES | {".gitattributes": "* filter=mine\n"})
    for key in ("core.fsmonitor", "filter.mine.clean"):
        git(root, "config", key, "touch ran; cat")
    assert changes(root, lambda root: write_files(root, {"a.py": "z"})) == ["a.py"]
    assert not (root / "ran").exists()
