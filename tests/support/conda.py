"""Programs from conda-forge: pinned, and installed once in a cache."""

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
    if path.exists():
        return path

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
    return path
