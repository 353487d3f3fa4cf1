"""A named command of any task runner."""

import re
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import NamedTuple

from agentteam.probing.facts import Evidence
from agentteam.repo.repo import folder_of

# Stands in a script for a value that only the runner could work out.
UNKNOWN = "${UNKNOWN}"

MAX_TASKS = 1_000
# A team's files are the same on every machine, so a task has to work on each of these.
PLATFORMS = frozenset({"linux", "macos"})

_PLAIN_NAME = re.compile(r"[\w.][\w.:/@+=-]*")


class Task(NamedTuple):
    runner: str
    """A value of the `task_runner` fact."""
    name: str
    dir: str
    """Where `invocation` is typed."""
    invocation: str
    evidence: Evidence
    script: str = ""
    """Shell text, with the runner's variables filled in. Empty for a task in another language."""
    needs: tuple[str, ...] = ()
    """Tasks of the same list that it also runs."""
    script_dir: str = "."
    """Where the script runs, from `dir`."""
    aliases: tuple[str, ...] = ()
    helper: bool = False
    """Private, or in need of arguments: `invocation` alone does not run it."""
    asks_first: bool = False
    """The runner waits for a yes before it starts."""
    platforms: frozenset[str] = PLATFORMS
    """Those of `PLATFORMS` on which it runs."""
    is_up_to_date: bool = False
    """make takes it for a file or folder that is already there, and so runs nothing."""


class TaskList(NamedTuple):
    """What one runner offers in one folder."""

    runner: str
    dir: str
    path: str
    tasks: Mapping[str, Task]
    """By name and by alias."""
    complete: bool = True
    """False where more may exist: unread includes, pattern rules, plugins, tasks made by code."""
    default: tuple[str, ...] = ()
    """What the runner does when given no name."""
    is_cut: bool = False
    """The file has more than `MAX_TASKS`."""


def task_list(
    runner: str,
    path: str,
    tasks: Iterable[Task],
    *,
    complete: bool = True,
    default: Iterable[str] = (),
) -> TaskList:
    """The list of these tasks, less any whose name needs quoting and so is unsafe to paste."""
    tasks = list(islice(tasks, MAX_TASKS + 1))
    is_cut = len(tasks) > MAX_TASKS
    plain = [task for task in tasks if _PLAIN_NAME.fullmatch(task.name)]
    by_name = {}
    for task in plain:
        for alias in task.aliases:
            by_name[alias] = task
    # A task's own name wins over another's alias.
    for task in plain:
        by_name[task.name] = task
    folder = tasks[0].dir if tasks else folder_of(path)
    complete = complete and len(plain) == len(tasks) and not is_cut
    return TaskList(runner, folder, path, by_name, complete, tuple(default), is_cut)


def one_shell_per_line(lines: Iterable[str]) -> str:
    """A script for a runner that gives each line its own shell, so that a `cd` ends with it."""
    # Without the space, a line that is already in brackets would read as arithmetic.
    return "\n".join(f"( {line}\n)" if "cd " in line else line for line in lines)
