import os
import sys
from itertools import count
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from agentteam.cli.main import main
from agentteam.repo.repo import Repo
from tests.support.repos import commit_all, git, write_files
from tests.support.terminal import Terminal

settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


class Result(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def _no_personal_git_config(monkeypatch):
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")


@pytest.fixture
def make_folder(tmp_path):
    """A new folder that holds the given files."""
    numbers = count()

    def make(files):
        root = tmp_path.resolve() / f"repo{next(numbers)}"
        root.mkdir()
        write_files(root, files)
        return root

    return make


@pytest.fixture
def make_git(make_folder):
    """A new git repository with the given files committed."""

    def make(files):
        root = make_folder(files)
        git(root, "init", "-qb", "main")
        commit_all(root, "first")
        return root

    return make


@pytest.fixture
def make_repo(make_folder):
    """A `Repo` over the given files. It needs no git, which keeps probe tests quick."""
    return lambda files: Repo(make_folder(files))


@pytest.fixture
def cli(capsys):
    """Run the command line in this process."""

    def run(*arguments):
        capsys.readouterr()
        code = main([str(argument) for argument in arguments])
        return Result(code, *capsys.readouterr())

    return run


@pytest.fixture
def in_terminal():
    """Run the command line in a pseudo-terminal of 80 columns."""

    def start(root, *arguments, **env):
        env = {"PATH": os.environ["PATH"], "HOME": str(root.parent), "LANG": "C.UTF-8", **env}
        return Terminal([sys.executable, "-Pm", "agentteam", *arguments], cwd=root, env=env)

    return start
