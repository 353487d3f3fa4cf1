"""actionlint from conda-forge: pinned, and installed once in a cache."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

VERSION = "1.7.12"


def actionlint_program():
    """The program's path. Without it or micromamba the test is skipped, except in CI."""
    if on_path := shutil.which("actionlint"):
        return on_path
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "agentteam-tests"
    folder = cache / f"actionlint-{VERSION}"
    program = folder / "bin" / "actionlint"
    if program.exists():
        return program

    micromamba = shutil.which("micromamba")
    if micromamba is None:
        reason = "actionlint is needed, or micromamba to install it"
        if os.environ.get("CI"):
            pytest.fail(reason)
        pytest.skip(reason)
    command = [micromamba, "create", "-qy", "-p", folder, "-c", "conda-forge"]
    done = subprocess.run([*command, f"actionlint={VERSION}"], capture_output=True, text=True)
    if done.returncode:
        pytest.fail(f"micromamba could not install actionlint:\n{done.stderr}")
    return program
