import shutil

import pytest

from tests.compatibility.stored import unpack
from tests.support.repos import commit_all, git


@pytest.fixture(scope="session")
def _stored(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stored")
    root = unpack("repository", folder / "shop")
    git(root, "init", "-qb", "main")
    commit_all(root)
    unpack("probe-plugin", folder / "site")
    (folder / "bin").mkdir()
    (folder / "bin/git").symlink_to(shutil.which("git"))
    return folder


@pytest.fixture
def shop(_stored, tmp_path, monkeypatch):
    """The repository as the release left it, as the working folder of a machine with no client."""
    root = shutil.copytree(_stored / "shop", tmp_path.resolve() / "shop")
    monkeypatch.chdir(root)
    monkeypatch.syspath_prepend(_stored / "site")
    monkeypatch.setenv("PATH", str(_stored / "bin"))
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    for name in ("CLAUDE_CONFIG_DIR", "CLAUDE_PROJECT_DIR"):
        monkeypatch.delenv(name, raising=False)
    return root
