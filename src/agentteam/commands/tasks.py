"""Which of the project's own tasks a call asks a task runner for. No file is read here."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from agentteam.commands.catalogue import Catalogue
from agentteam.commands.options import Arguments
from agentteam.commands.tool_model import Tasks, Tool

EVERY_PACKAGE = "*"


class TaskCall(NamedTuple):
    runner: str
    tasks: Tasks
    """The catalogue's entry for the runner."""
    names: list[str]
    """Empty where the runner is to run its default, or to list its tasks."""
    arguments: list[str]
    """What is handed on to the task."""
    folder: str
    """Where the runner is pointed, from its own folder, or nothing."""
    packages: list[str]
    """Patterns for the packages of the workspace to run in. Empty if it runs where it is."""
    is_surely_task: bool
    """The name cannot be a built-in command or an installed program instead."""
    other_file: str
    """The file of tasks that is to be read instead of the usual one, or nothing."""
    is_plain: bool
    """The runner's own options are all known to be harmless, and it is given no variable."""


def task_call(catalogue: Catalogue, words: Sequence[str]) -> TaskCall | None:
    """The tasks that a call asks for, or None if it is no call of a task runner for tasks."""
    runner = catalogue.program_of(words[0])
    tool = catalogue.tool(runner)
    if tool is None or tool.tasks is None:
        return None
    tasks = tool.tasks
    arguments = _arguments(tool, tasks, words[1:])

    # `yarn workspaces foreach run test`: the words before the name say how and where it runs.
    start = 0
    has_run_word = arguments.has(tasks.run_words)  # `node --run test` has an option for it.
    for operand in arguments.operands:
        if has_run_word or operand not in (*tasks.run_words, *tasks.all_packages):
            break
        has_run_word = operand in tasks.run_words
        start += 1
    operands = arguments.operands[start:]
    first = operands[0] if operands else ""
    if not has_run_word and not _may_be_task(tasks, first):
        return None

    own = arguments
    handed_on = arguments.after_dashes
    if operands and not tasks.several:
        position = arguments.operand_positions[start]
        operands = [first]
        # npm reads its own options wherever they stand. The others hand on all after the name.
        if tasks.bare_names:
            handed_on = arguments.operands[start + 1 :] + arguments.after_dashes
        else:
            own = _arguments(tool, tasks, arguments.words[:position])
            handed_on = [word for word in arguments.words[position + 1 :] if word != "--"]

    names = _named_by_options(tasks, own) + [word for word in operands if "=" not in word]
    sets_variable = any("=" in word for word in operands)
    other_files = own.values(tasks.file_options)
    return TaskCall(
        runner=runner,
        tasks=tasks,
        names=names,
        arguments=handed_on,
        folder=own.folder,
        packages=_packages(tasks, own, arguments.operands[:start]),
        is_surely_task=has_run_word or first in tasks.bare_names or not tasks.has_other_commands,
        other_file=other_files[-1] if other_files else "",
        is_plain=not (own.unknown_options or sets_variable or other_files),
    )


def _arguments(tool: Tool, tasks: Tasks, words: Sequence[str]) -> Arguments:
    flags = tool.options.flags + tasks.all_packages + tasks.run_words
    options = tool.options._replace(flags=flags)
    valued = (*tasks.name_options, *tasks.package_options, *tasks.file_options)
    return Arguments(words, options, valued)


def _may_be_task(tasks: Tasks, name: str) -> bool:
    """Whether a first operand with no run word before it can name a task."""
    if name in tasks.bare_names:
        return True
    return not tasks.needs_run_word and name not in tasks.own_commands


def _named_by_options(tasks: Tasks, arguments: Arguments) -> list[str]:
    names = []
    for value in arguments.values(tasks.name_options):
        names += value.replace(",", " ").split()
    return names


def _packages(tasks: Tasks, arguments: Arguments, leading: Sequence[str]) -> list[str]:
    chosen = [value for value in arguments.values(tasks.package_options) if value]
    if chosen:
        return chosen
    asks_for_all = any(word in tasks.all_packages for word in leading)
    if tasks.fans_out or asks_for_all or arguments.has(tasks.all_packages):
        return [EVERY_PACKAGE]
    return []


@lru_cache(maxsize=1024)
def name_words(name: str) -> tuple[str, ...]:
    """The words of a task's name, in lower case: `test`, `e2e` for `test:e2e` or `testE2e`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return tuple(re.findall(r"[a-z0-9]+", spaced.lower()))
