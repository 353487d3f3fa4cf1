"""Random work before and during a run, an undo that may be killed, and then the way back."""

import os
import random
import shutil

import pytest

from agentteam.undo import files
from tests.support.repos import commit_all, git

# Each can be a file, a link or a folder by turns. git ignores the last two.
PATHS = ("a", "a/b", "a/b/c", "d/e f", "d/é", "run.sh", "x.log", "a/y.log")
TEXTS = (b"", b"one\n", b"two\r\n", b"\x00\xff", b"three")


def clear_the_way(root, name):
    path = root / name
    for folder in reversed(path.parents):
        if root in folder.parents and (folder.is_symlink() or folder.is_file()):
            folder.unlink()
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    path.unlink(missing_ok=True)
    return path


def work(root, chance, steps):
    for _ in range(steps):
        action = chance.choice(["write"] * 5 + ["delete", "link", "stage", "commit"])
        if action == "stage":
            git(root, "add", "-A")
        elif action == "commit":
            commit_all(root)
        else:
            path = clear_the_way(root, chance.choice(PATHS))
            path.parent.mkdir(parents=True, exist_ok=True)
            if action == "link":
                path.symlink_to(chance.choice(["nowhere", str(root / "kept")]))
            elif action == "write":
                path.write_bytes(chance.choice(TEXTS) + chance.choice(TEXTS))
                path.chmod(chance.choice([0o644, 0o755]))


def kill_after(patch, count):
    """Make the undo die before its next write or deletion, once it has made this many."""
    left = count

    def dying(real):
        def call(*arguments):
            nonlocal left
            if left == 0:
                raise KeyboardInterrupt
            left -= 1
            real(*arguments)

        return call

    patch.setattr(files, "write", dying(files.write))
    patch.setattr(files, "delete", dying(files.delete))


def not_ignored(found):
    return {name: content for name, content in found.items() if not name.endswith(".log")}


@pytest.fixture
def usual_umask():
    earlier = os.umask(0o022)
    yield
    os.umask(earlier)


@pytest.mark.usefixtures("usual_umask")
@pytest.mark.parametrize("seed", range(12))
def test_nothing_is_lost(make_git, cli, start_run, on_disk, monkeypatch, seed):
    chance = random.Random(seed)
    root = make_git({".gitignore": "*.log\n", "a/b": "first\n", "kept/b": "never touched\n"})
    work(root, chance, 6)
    before = on_disk(root)
    start_run(root)
    work(root, chance, 8)
    after = on_disk(root)
    in_git = ((root / ".git/index").read_bytes(), git(root, "rev-parse", "HEAD"))

    with monkeypatch.context() as patch:
        kill_after(patch, chance.randrange(16))
        cli("undo", root, "--yes")
    saved = [copy.read_bytes() for copy in root.glob(".agentteam/saved/*/*.saved")]
    killed = on_disk(root)
    for name, content in after.items():
        assert killed.get(name) == content or content[1] in saved, name

    assert cli("undo", root, "--yes").code == 0
    undone = on_disk(root)
    assert not_ignored(undone) == not_ignored(before)
    assert undone.get("x.log") == after.get("x.log")

    cli("undo", root, "--redo", "--yes")
    assert on_disk(root) == after
    assert ((root / ".git/index").read_bytes(), git(root, "rev-parse", "HEAD")) == in_git
