import shutil
import sys
from pathlib import Path

import pytest

from agentteam.claude_code import settings
from agentteam.runtime.runs.plan import TEAMS_VARIABLE
from tests.support.teams import PROJECT


@pytest.fixture
def team(make_git, cli):
    """A repository for which `init` has written a team."""
    root = make_git(PROJECT)
    assert cli("init", root, "--yes").code == 0
    return root


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    """A PATH and a HOME of the test's own, with a `claude` that writes down how it was started."""
    folder, record = tmp_path / "bin", tmp_path / "started.json"
    folder.mkdir()
    (folder / "git").symlink_to(shutil.which("git"))
    (folder / "agentteam").symlink_to(Path(sys.executable).with_name("agentteam"))
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setattr(settings, "MANAGED_FOLDER", tmp_path / "managed")
    for name in ("CLAUDE_CONFIG_DIR", TEAMS_VARIABLE):
        monkeypatch.delenv(name, raising=False)

    def install(version="2.1.358"):
        """Put it in `tmp_path / "bin"`, and return the file that it writes."""
        (folder / "claude").write_text(
            STAND_IN.format(python=sys.executable, version=version, record=str(record))
        )
        (folder / "claude").chmod(0o755)
        return record

    return install


STAND_IN = """#!{python}
import json, os, sys
if sys.argv[1:] == ["--version"]:
    print("{version} (Claude Code)")
else:
    json.dump({{"folder": os.getcwd(), "arguments": sys.argv[1:]}}, open({record!r}, "w"))
"""
