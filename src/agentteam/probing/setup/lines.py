"""Simple commands with the place where they are written, and what each of them starts in turn."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from agentteam.commands.catalogue import fits_any
from agentteam.commands.tasks import task_call
from agentteam.commands.wrappers import unwrap
from agentteam.probing.ci import CiStep
from agentteam.probing.commands.tracing.shell_text import placed_commands
from agentteam.probing.commands.tracing.task_lookup import called_tasks, list_for, tasks_named
from agentteam.probing.facts import Evidence
from agentteam.probing.known_tools import catalogue_of
from agentteam.probing.tasks import Task
from agentteam.probing.tasks.scripts import is_shell_script
from agentteam.repo.repo import Repo, join

_PYTHON_SHEBANG = re.compile(r"#! ?/usr/bin/env python")
_SPHINX_MAKEFILE = re.compile(r"(?m)^SPHINXBUILD\s*\??= *sphinx-build")
_MAX_DEPTH = 8
_MAX_LINES = 150
_MAX_TASKS = 10
# A variable that holds a folder of programs, as in `${PREFIX}pytest` and `$(BIN)/pytest`.
_VARIABLE_PREFIX = re.compile(r"^\$(\{\w+\}|\(\w+\))/?(?=\w)")


class SetUpLine(NamedTuple):
    """One simple command."""

    words: tuple[str, ...]
    dir: str
    evidence: Evidence
    variables: Mapping[str, str] = {}
    """Those that it sets for itself."""
    is_literal: bool = True
    """Its words say all: it has no expansion, pattern, pipe or redirect."""
    is_conditional: bool = False
    writes: bool = False
    """Its output goes to a file."""
    through: tuple[str, ...] = ()
    """The wrappers and task runners that lead to it, the outermost first."""
    is_leaf: bool = True
    """It starts nothing that we can read."""


def lines_of(repo: Repo, script: str, folder: str, evidence: Evidence) -> list[SetUpLine]:
    """The commands of a shell text."""
    lines = []
    for command, here in placed_commands(repo, script, folder):
        if command.substituted or command.function:
            continue
        is_literal = all(word.literal for word in command.words)
        line = SetUpLine(
            tuple(command.words),
            here,
            evidence,
            command.env,
            is_literal=is_literal and not command.piped and not command.redirects,
            is_conditional=command.conditional,
            writes=any(redirect.writes for redirect in command.redirects),
        )
        lines.append(line)
    return lines


def lines_of_step(repo: Repo, step: CiStep) -> list[SetUpLine]:
    """The commands of a CI step. None if it runs in a folder that only CI has."""
    if not step.run or not repo.is_folder(step.dir):
        return []
    return lines_of(repo, step.run, step.dir, step.evidence)


def program_of(repo: Repo, line: SetUpLine) -> str:
    """The catalogue's name for the program that a line starts."""
    return catalogue_of(repo).program_of(_VARIABLE_PREFIX.sub("", line.words[0]))


def words_after(repo: Repo, line: SetUpLine, phrases: Iterable[str]) -> Sequence[str] | None:
    """The rest of a line that starts with one of the phrases, such as `pip install`."""
    program = program_of(repo, line)
    for phrase in phrases:
        first, *subcommand = phrase.split()
        given = line.words[1 : len(subcommand) + 1]
        if fits_any(program, [first]) and list(given) == subcommand:
            return line.words[len(subcommand) + 1 :]
    return None


def followed(repo: Repo, lines: Iterable[SetUpLine]) -> list[SetUpLine]:
    """Each line, then all that it starts through wrappers, tasks and the project's scripts."""
    found: list[SetUpLine] = []
    for line in lines:
        found += islice(_line_and_all_it_starts(repo, line), _MAX_LINES)
    return found


def _line_and_all_it_starts(repo: Repo, line: SetUpLine) -> Iterator[SetUpLine]:
    name, inner = _started_by(repo, line)
    if len(line.through) >= _MAX_DEPTH:
        inner = []
    yield line._replace(is_leaf=not inner)
    for other in inner:
        placed = other._replace(
            through=(*line.through, name),
            is_conditional=line.is_conditional or other.is_conditional,
        )
        yield from _line_and_all_it_starts(repo, placed)


def _started_by(repo: Repo, line: SetUpLine) -> tuple[str, list[SetUpLine]]:
    """The name of the wrapper or runner that the line is, and the lines that it starts."""
    words = [_VARIABLE_PREFIX.sub("", line.words[0]), *line.words[1:]]
    program = program_of(repo, line)
    if called := called_tasks(repo, words, line.dir):
        inner = []
        for task in called.tasks[:_MAX_TASKS]:
            inner += _lines_of_task(repo, task, set())
        if not inner and _calls_makefile_of_sphinx(repo, words, line.dir):
            inner = [line._replace(words=("sphinx-build",))]
        return program, inner

    if wrapped := unwrap(catalogue_of(repo), words):
        folder = join(line.dir, wrapped.folder or ".")
        if not repo.is_folder(folder):
            folder = line.dir
        if wrapped.script:
            return wrapped.name, lines_of(repo, wrapped.script, folder, line.evidence)
        started = line._replace(words=tuple(wrapped.words), dir=folder, variables=wrapped.variables)
        return wrapped.name, [started]

    path = join(line.dir, words[0])
    names_a_file = "/" in words[0] or words[0].endswith(".sh")
    # `./gradlew` only starts a tool that we know, but `scripts/test` is not the shell's `test`.
    is_launcher = catalogue_of(repo).knows(program) and "script" not in words[0]
    if names_a_file and not is_launcher and is_shell_script(repo, path):
        return "script", lines_of(repo, repo.text(path), line.dir, Evidence(path))
    # A Python script that is started by its path takes the first Python on the PATH.
    is_started_by_path = "/" in words[0] and "python" not in line.through[-1:]
    if is_started_by_path and not is_launcher and _PYTHON_SHEBANG.match(_text_of(repo, path)):
        return "script", [line._replace(words=("python",))]
    return program, []


def _calls_makefile_of_sphinx(repo: Repo, words: Sequence[str], folder: str) -> bool:
    """Whether a call goes to the Makefile that Sphinx writes, whose one rule takes any goal."""
    call = task_call(catalogue_of(repo), words)
    if call is None or call.runner != "make":
        return False
    makefile = join(join(folder, call.folder or "."), "Makefile")
    return bool(_SPHINX_MAKEFILE.search(repo.text(makefile)))


def _text_of(repo: Repo, path: str) -> str:
    return repo.skim(path) if repo.is_file(path) else ""


def _lines_of_task(repo: Repo, task: Task, seen: set[str]) -> list[SetUpLine]:
    """The lines of the tasks that it needs, and then its own."""
    if task.name in seen or len(seen) > _MAX_TASKS:
        return []
    seen.add(task.name)
    lines = []
    for needed in needed_tasks(repo, task):
        lines += _lines_of_task(repo, needed, seen)
    folder = join(task.dir, task.script_dir)
    if not repo.is_folder(folder):
        folder = task.dir
    return lines + lines_of(repo, task.script, folder, task.evidence)


def needed_tasks(repo: Repo, task: Task) -> Sequence[Task]:
    """The tasks that run before this one."""
    if task.needs and (task_list := list_for(repo, task.dir, task.runner)):
        return tasks_named(task_list, task.needs).tasks
    return ()
