"""Where a line finds the Python program that it starts."""

import re

from agentteam.commands.tasks import task_call
from agentteam.probing.known_tools import catalogue_of
from agentteam.probing.setup.lines import SetUpLine, program_of
from agentteam.repo.repo import Repo

# What runs through one of these is found without the shell's PATH.
_FINDS_PROGRAMS = re.compile(r"(uv|poetry|pdm|pipenv|rye|coverage)( run)?|python")
# What runs through one of these has an environment that the set-up does not make.
_HAS_OWN_ENVIRONMENT = re.compile(
    r"tox|nox|uvx|uv tool run|(hatch|pixi|conda|pipx|docker|podman)\b.*"
)
# A program of a virtual environment, by its path. It captures the environment's folder.
_IN_A_VENV = re.compile(r"(?:\$[{(]?\w+[})]?/|\./)?([\w./-]*env[\w.-]*)/bin/[\w.-]+")


def has_own_environment(line: SetUpLine) -> bool:
    return any(map(_HAS_OWN_ENVIRONMENT.fullmatch, line.through))


def hands_on_the_path(repo: Repo, line: SetUpLine) -> bool:
    """Whether a line starts a task runner whose tasks find their programs on the shell's PATH."""
    call = task_call(catalogue_of(repo), line.words)
    if call is None:
        return False
    return not (_HAS_OWN_ENVIRONMENT.match(call.runner) or _FINDS_PROGRAMS.match(call.runner))


def is_looked_up_on_path(line: SetUpLine) -> bool:
    """Whether a Python program is started by its bare name, with nothing around to find it."""
    is_bare = "/" not in line.words[0].rpartition("}")[2].lstrip("/")
    return is_bare and not any(map(_FINDS_PROGRAMS.fullmatch, line.through))


def venv_named_by(repo: Repo, line: SetUpLine) -> str:
    """The virtual environment that a line makes, enters or runs a program of, from its folder."""
    if program_of(repo, line) in ("venv", "virtualenv"):
        folders = [word for word in line.words[1:] if re.fullmatch(r"[\w./]*env[\w.-]*", word)]
        return folders[-1] if folders else ""
    found = _IN_A_VENV.fullmatch(line.words[0])
    if found and not found[1].startswith("/"):
        return found[1]
    return ""
