"""The task with which a project sets itself up, such as `make init`, where it can be trusted."""

from collections.abc import Sequence
from typing import NamedTuple

from agentteam.probing.setup.installs import install_in
from agentteam.probing.setup.lines import (
    SetUpLine,
    followed,
    lines_of,
    needed_tasks,
    program_of,
    words_after,
)
from agentteam.probing.setup.preparation import (
    SILENT_PROGRAMS,
    preparation_in,
    without_package_manager,
)
from agentteam.probing.setup.programs import venv_named_by
from agentteam.probing.setup.python_choice import PIP_INSTALL
from agentteam.probing.setup.suites import Suite
from agentteam.probing.tasks import Task, task_lists
from agentteam.repo.repo import Repo, join

_SET_UP_TASK_NAMES = (
    "init",
    "setup",
    "bootstrap",
    "venv",
    ".venv",
    "install-dev",
    "dev-install",
    "install",
)
_RUNNERS = ("make", "just", "task")


class OwnTask(NamedTuple):
    task: Task
    calls: list[SetUpLine]
    """The commands that it comes down to."""


def own_task(repo: Repo, suites: Sequence[Suite], *, has_services: bool) -> OwnTask | None:
    """The first set-up task at the root of which every command is known to be harmless.

    Most such tasks also install system packages or git hooks, or ask questions. They are left out.
    """
    tasks: list[Task] = []
    for suite in suites:
        # What a test task installs for itself would otherwise need the network at the first test.
        if suite.test.candidate.task and suite.test.dir == ".":
            tasks += needed_tasks(repo, suite.test.candidate.task)
    for name in _SET_UP_TASK_NAMES:
        for task_list in task_lists(repo, "."):
            if task_list.runner in _RUNNERS and name in task_list.tasks:
                tasks.append(task_list.tasks[name])
    for task in tasks:
        if task.helper or task.runner not in _RUNNERS:
            continue
        lines = followed(repo, lines_of(repo, task.invocation, ".", task.evidence))
        calls = [line for line in lines if line.is_leaf]
        if not all(_is_harmless(repo, line, has_services) for line in calls):
            continue
        installs = any(_installs(repo, line) for line in calls)
        makes_venv = any(makes_a_venv(repo, line) for line in calls)
        # A plain `install` adds nothing to our own, which also brings the tools for development.
        if makes_venv or (installs and task.name != "install"):
            return OwnTask(task, calls)
        if task.name in _SET_UP_TASK_NAMES and any(_prepares(repo, line) for line in calls):
            return OwnTask(task, calls)
    return None


def makes_a_venv(repo: Repo, line: SetUpLine) -> bool:
    return program_of(repo, line) in ("venv", "virtualenv") and bool(venv_named_by(repo, line))


def _installs(repo: Repo, line: SetUpLine) -> bool:
    return words_after(repo, line, ["pip install"]) is not None or bool(install_in(repo, line))


def _prepares(repo: Repo, line: SetUpLine) -> bool:
    preparation = preparation_in(repo, without_package_manager(repo, line))
    return preparation is not None or program_of(repo, line) in ("mkdir", "cp")


def _is_harmless(repo: Repo, line: SetUpLine, has_services: bool) -> bool:
    program = program_of(repo, line)
    if program in SILENT_PROGRAMS:
        return not line.writes
    # virtualenv does not come with Python.
    if not line.is_literal or program == "virtualenv":
        return False
    if program in ("mkdir", "touch", "activate") or makes_a_venv(repo, line):
        return not any(word.startswith(("/", "~", "..")) for word in line.words[1:])
    if program == "cp":
        # Unless it looks first, it overwrites somebody's settings.
        looks_first = line.is_conditional or "-n" in line.words
        return looks_first and not repo.exists(join(line.dir, line.words[-1]))
    if (words := words_after(repo, line, PIP_INSTALL)) is not None:
        # Without `-e`, the tests would run on a copy of the code.
        copies_project = any(word.startswith(".") for word in words) and "-e" not in words
        return line.words[0] != "uv" and "--user" not in words and not copies_project
    if preparation := preparation_in(repo, without_package_manager(repo, line)):
        return not (preparation.uses_database and has_services)
    return install_in(repo, line) is not None
