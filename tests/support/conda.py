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
    path = folder / "bin" / program
    cache.mkdir(parents=True, exist_ok=True)
    # Tests run in several processes, and a conda folder cannot be renamed into place.
    with open(f"{folder}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not path.exists():
            _install(package, version, program, folder)
    return path


def _install(package, version, program, folder):
    micromamba = shutil.which("micromamba")
    if micromamba is None:
        reason = f"{program} is needed, or micromamba to install it"
        if os.environ.get("CI"):
            pytest.fail(reason)
        pytest.skip(reason)
    command = [micromamba, "create", "-qy", "-p", folder, "-c", "conda-forge"]
    done = subprocess.run([*command, f"{package}={version}"], capture_output=True, text=True)
    if done.returncode:
        pytest.fail(f"micromamba could not install {package}:\n{done.stderr}")
