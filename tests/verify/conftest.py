import json
import os
from pathlib import Path

import pytest

from agentteam.verify import process


@pytest.fixture(autouse=True)
def _short_grace(monkeypatch):
    monkeypatch.setattr(process, "GRACE_SECONDS", 0.2)


@pytest.fixture
def project(make_git):
    """A repository whose config has `verify` run these commands."""

    def make(*commands, files=()):
        config = f"[verify]\ncommands = {json.dumps(commands)}\n"
        return make_git({"a.txt": "a\n", ".agentteam/config.toml": config, **dict(files)})

    return make


@pytest.fixture
def programs(tmp_path, monkeypatch):
    """Puts shell scripts on a PATH that otherwise has only the system's own programs."""
    folder = tmp_path / "programs"
    folder.mkdir()
    for name in ("bash", "sh", "git", "make", "cat", "ln", "mkdir", "touch"):
        for entry in os.get_exec_path():
            if Path(entry, name).exists():
                (folder / name).symlink_to(Path(entry, name))
                break
    monkeypatch.setenv("PATH", str(folder))

    def install(**scripts):
        for name, script in scripts.items():
            (folder / name).write_text(f"#!/bin/sh\n{script}\n")
            (folder / name).chmod(0o755)

    return install
