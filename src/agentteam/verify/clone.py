"""A throw-away clone of the last commit, and an environment in which nothing is activated."""

import os
import subprocess
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from agentteam.errors import AgentteamError
from agentteam.repo.git import find_program, git_top, run_git
from agentteam.runtime.checkout import SUBMODULE_MODE, is_repository

# What activating an environment, or starting us from a task runner or a git hook, has set.
_ACTIVATED = (
    *("VIRTUAL_ENV", "VIRTUAL_ENV_PROMPT", "PYTHONPATH", "PYTHONHOME", "UV_PROJECT_ENVIRONMENT"),
    *("POETRY_ACTIVE", "PIPENV_ACTIVE", "PIPENV_PIPFILE", "HATCH_ENV_ACTIVE", "PDM_PROJECT_ROOT"),
    *("CONDA_PREFIX", "CONDA_DEFAULT_ENV", "CONDA_SHLVL", "PIXI_PROJECT_MANIFEST"),
    *("NODE_PATH", "INIT_CWD", "npm_config_local_prefix", "BUNDLE_GEMFILE", "BUNDLE_BIN_PATH"),
    *("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX"),
)
# These tools would leave an environment for the clone in the user's home folder.
_HOMES_OF_ENVIRONMENTS = ("POETRY_VIRTUALENVS_PATH", "WORKON_HOME", "HATCH_ENV_TYPE_VIRTUAL_PATH")


def head_commit(root: Path) -> str:
    """Return the commit that a fresh clone would have. Raise if there is none."""
    commit = ""
    if git_top(root):
        commit = run_git(root, "rev-parse", "--quiet", "--verify", "HEAD", accept=(0, 1)).strip()
    if not commit:
        raise AgentteamError(
            "there is no commit to clone", hint="Commit the project to git, or leave out --fresh."
        )
    return commit


@contextmanager
def fresh_clone(root: Path, commit: str) -> Iterator[Path]:
    """Give a clone at the commit, inside a temporary folder that is deleted afterwards."""
    with tempfile.TemporaryDirectory(prefix="agentteam-", ignore_cleanup_errors=True) as scratch:
        # Some tools take the project's name from its folder.
        top = git_top(root) or root
        clone = Path(scratch).resolve() / "clone" / top.name
        _clone(top, clone, commit)
        folder = clone / root.relative_to(top)
        if not folder.is_dir():
            raise AgentteamError("is not committed", path=str(root), hint="Commit it first.")
        yield folder


def _clone(source: Path, target: Path, commit: str) -> None:
    """Clone without the network, along with the submodules that the source has checked out."""
    _git("clone", "--quiet", "--no-checkout", "--origin=origin", "--", str(source), str(target))
    _git("-C", str(target), "checkout", "--quiet", "--force", commit, "--")
    # The set-up needs the real address for a submodule with a relative one.
    address = run_git(source, "config", "remote.origin.url", accept=(0, 1)).strip()
    if address:
        _git("-C", str(target), "config", "--", "remote.origin.url", address)
    _git("-C", str(target), "config", "remote.origin.pushurl", os.devnull)

    for line in run_git(target, "ls-tree", "-r", "-d", "-z", commit).split("\0"):
        details, _, path = line.partition("\t")
        if details.startswith(SUBMODULE_MODE) and is_repository(source / path):
            _clone(source / path, target / path, details.split()[2])
            _git("-C", str(target), "submodule", "--quiet", "init", "--", path)


def _git(*arguments: str) -> None:
    """Unlike `run_git`, this has no time limit, and keeps the user's own filters, such as LFS."""
    done = subprocess.run(
        [find_program("git") or "git", "-c", f"core.hooksPath={os.devnull}", *arguments],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        env=_without_activation(os.environ),
    )
    if done.returncode != 0:
        reason = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise AgentteamError(f"git could not make a fresh clone: {reason}")


def fresh_environment(environment: Mapping[str, str], root: Path, clone: Path) -> dict[str, str]:
    """Return the variables for commands in the clone: the user's, without any activation."""
    activated_folders = [root]
    # Conda's base environment is many people's only Python.
    if environment.get("CONDA_PREFIX") and environment.get("CONDA_DEFAULT_ENV") != "base":
        activated_folders.append(Path(environment["CONDA_PREFIX"]).resolve())
    if environment.get("VIRTUAL_ENV"):
        activated_folders.append(Path(environment["VIRTUAL_ENV"]).resolve())

    search_path = []
    for entry in environment.get("PATH", os.defpath).split(os.pathsep):
        folder = Path(entry).resolve()
        is_activated = any(folder.is_relative_to(other) for other in activated_folders)
        if not is_activated and not os.path.exists(folder.parent / "pyvenv.cfg"):
            search_path.append(entry)

    fresh = _without_activation(environment)
    fresh["PATH"] = os.pathsep.join(search_path)
    # A bare `pip install` in the set-up must not change the user's own Python.
    fresh["PIP_REQUIRE_VIRTUALENV"] = "1"
    for name in _HOMES_OF_ENVIRONMENTS:
        fresh[name] = str(clone.parent.with_name(name.lower()))
    return fresh


def _without_activation(environment: Mapping[str, str]) -> dict[str, str]:
    return {name: value for name, value in environment.items() if name not in _ACTIVATED}
