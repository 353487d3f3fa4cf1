"""Real clients from npm: pinned, installed once in a cache, and never the machine's own copy."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest


def npm_program(package, version, program):
    """The path of a pinned package's program. Without npm the test is skipped, except in CI."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "agentteam-tests"
    folder = cache / f"{package.lstrip('@').replace('/', '-')}-{version}"
    if not folder.exists():
        _install(f"{package}@{version}", folder)
    return folder / "node_modules" / ".bin" / program


def _install(pinned, folder):
    npm = shutil.which("npm")
    if npm is None:
        reason = f"npm is needed to install {pinned}"
        if os.environ.get("CI"):
            pytest.fail(reason)
        pytest.skip(reason)
    folder.parent.mkdir(parents=True, exist_ok=True)
    # Renamed into place, so that a broken download or a second process leaves no half install.
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        staged = Path(scratch, "install")
        staged.mkdir()
        done = subprocess.run(
            [npm, "install", "--prefix", staged, "--no-audit", "--no-fund", pinned],
            capture_output=True,
            text=True,
        )
        if done.returncode:
            pytest.fail(f"npm could not install {pinned}:\n{done.stderr}")
        try:
            staged.rename(folder)
        except OSError:
            if not folder.exists():
                raise
