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
    """Shell text, with the runner's own variables filled in. Empty where the task is written in another language."""
    needs: tuple[str, ...] = ()
    """Tasks of the same list that it also runs."""
    script_dir: str = "."
    """Where the script runs, from `dir`."""
    aliases: tuple[str, ...] = ()
    helper: bool = False
    """Private, or in need of arguments: `invocation` alone does not run it."""


class TaskList(NamedTuple):
    """What one runner offers in one folder."""

    runner: str
    dir: str
    path: str
    tasks: Mapping[str, Task]
    """By name and by alias."""
    complete: bool = True
    """False where more may exist: unresolved includes, pattern rules, plugins, tasks made by code."""
    default: tuple[str, ...] = ()
    """What the runner does when given no name."""
    is_cut: bool = False


def task_list(
    runner: str,
    path: str,
    tasks: Iterable[Task],
    *,
    complete: bool = True,
    default: Iterable[str] = (),
) -> TaskList:
    """A name that would need quoting is left out, so every invocation is safe to paste."""
    tasks = list(islice(tasks, MAX_TASKS + 1))
    is_cut = len(tasks) > MAX_TASKS
    plain = [task for task in tasks if _PLAIN_NAME.fullmatch(task.name)]
    by_name = {alias: task for task in plain for alias in task.aliases} | {
        task.name: task for task in plain
    }
    folder = tasks[0].dir if tasks else folder_of(path)
    complete = complete and len(plain) == len(tasks) and not is_cut
    return TaskList(runner, folder, path, by_name, complete, tuple(default), is_cut)
