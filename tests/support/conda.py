"""Programs from conda-forge: pinned, and installed once in a cache."""

import fcntl
import os
import shutil
import subprocess
from pathlib import Path

import pytest


def conda_program(package, version, program):
    """The program's path. Without it or micromamba the test is skipped, except in CI."""
    if on_path := shutil.which(program):
        return on_path
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "agentteam-tests"
    folder = cache / f"{package}-{version}"
    cache.mkdir(parents=True, exist_ok=True)
    # Tests run side by side, and a conda folder cannot be made elsewhere and moved into place.
    with (cache / f"{package}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "installed").exists():
            _install(f"{package}={version}", folder)
            (folder / "installed").touch()
    return folder / "bin" / program


def _install(pinned, folder):
    micromamba = shutil.which("micromamba")
    if micromamba is None:
        reason = f"micromamba is needed to install {pinned}"
        if os.environ.get("CI"):
            pytest.fail(reason)
        pytest.skip(reason)
    shutil.rmtree(folder, ignore_errors=True)  # What a broken download has left.
    command = [micromamba, "create", "-qy", "-p", folder, "-c", "conda-forge", pinned]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        pytest.fail(f"micromamba could not install {pinned}:\n{done.stderr}")
