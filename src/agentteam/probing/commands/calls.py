"""Which tasks a command line asks a task runner for."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from agentteam.probing.projects.folders import upwards
from agentteam.probing.tasks import Task, TaskList, task_lists
from agentteam.repo.repo import Repo, join


class Call(NamedTuple):
    tasks: Sequence[Task] = ()
    arguments: Sequence[str] = ()
    """Handed on to the script."""
    missing: Sequence[str] = ()
    unreadable: Sequence[str] = ()
    """Names that may well exist, in a list that is not complete."""
    fans_out: bool = False
    """The tasks run in the packages of a workspace, with no terminal."""


class _Runner(NamedTuple):
    lead: str = ""
    """A sub-command that may come before the name."""
    many: bool = False
    """Each operand is a task. Otherwise the first is, and the rest are its arguments."""
    folder_flags: tuple[str, ...] = ()
    name_flags: tuple[str, ...] = ()
    is_also_tool: bool = False
    """It has commands of its own, so another word is not a missing task."""


_RUNNERS = {
    "make": _Runner(many=True, folder_flags=("-C", "--directory")),
    "just": _Runner(),
    "task": _Runner(many=True, folder_flags=("-d", "--dir")),
    "rake": _Runner(many=True),
    "invoke": _Runner(),
    "poe": _Runner(),
    "tox": _Runner("run", many=True, name_flags=("-e",)),
    "nox": _Runner(many=True, name_flags=("-s", "--session", "--sessions", "-e")),
    "composer": _Runner("run run-script", folder_flags=("-d", "--working-dir"), is_also_tool=True),
    "deno": _Runner("task", is_also_tool=True),
    "sbt": _Runner(is_also_tool=True),
    **dict.fromkeys(
        ("mise", "devbox", "pdm", "pipenv", "pixi", "hatch", "melos"),
        _Runner("run", is_also_tool=True),
    ),
    **dict.fromkeys(("cargo", "mix", "lein"), _Runner(is_also_tool=True)),
}
RUNNER_PROGRAMS = frozenset(_RUNNERS)
_MAKEFILE_SOURCES = ("Makefile.am", "Makefile.in", "Makefile.PL")
_NEEDS_LEAD = ("deno", "hatch", "pixi", "devbox", "pipenv")
_VALUE_FLAGS = ("-j", "--jobs", "-e", "--environment", "--python", "-p", "--force-python")


def split_options(
    words: Sequence[str], value_flags: Sequence[str]
) -> tuple[dict[str, str], list[str], list[str]]:
    """The options with their values, the operands, and what follows `--`."""
    options: dict[str, str] = {}
    operands = []
    rest = list(reversed(words))
    while rest and (word := rest.pop()) != "--":
        flag, equals, value = word.partition("=")
        if not word.startswith("-"):
            operands.append(word)
        else:
            takes_next = (
                flag in value_flags
                and not equals
                and rest
                and (flag != "-j" or rest[-1][:1] in "0123456789$")
            )
            options[flag] = rest.pop() if takes_next else value
    return options, operands, rest[::-1]


def first_of(options: Mapping[str, str], flags: Sequence[str]) -> str:
    return next((options[flag] for flag in flags if flag in options), "")


def list_for(repo: Repo, folder: str, runners: Sequence[str]) -> TaskList | None:
    """Every runner but make also looks in the folders above."""
    for place in [folder] if "make" in runners else upwards(folder):
        if found := next(
            (found for found in task_lists(repo, place) if found.runner in runners), None
        ):
            return found
    return None


def runner_call(repo: Repo, words: Sequence[str], folder: str) -> Call | None:
    """None where `words` is no call of a task."""
    program = words[0]
    if not (runner := _RUNNERS.get(program)):
        return None
    options, operands, handed_on = split_options(
        words[1:], (*runner.folder_flags, *runner.name_flags, *_VALUE_FLAGS)
    )
    if operands[:1] and operands[0] in runner.lead.split():
        operands.pop(0)
    elif program in _NEEDS_LEAD:
        return None
    folder = join(folder, first_of(options, runner.folder_flags) or ".")
    found = list_for(repo, folder, [program, "taskipy"] if program == "task" else [program])
    if found is None or (program == "make" and "-f" in options):
        is_generated = program == "make" and (
            not repo.is_folder(folder) or repo.locate(folder, *_MAKEFILE_SOURCES)
        )
        return None if runner.is_also_tool or is_generated else Call(missing=[" ".join(words)])
    if runner.name_flags:
        operands = [*first_of(options, runner.name_flags).replace(",", " ").split(), *operands]
    names = [word for word in operands if "=" not in word] or list(found.default)
    if runner.is_also_tool and not (names and names[0] in found.tasks):
        return None
    if not runner.many:
        after = words[words.index(names[0]) + 1 :] if names and names[0] in words[1:] else []
        names, handed_on = names[:1], [word for word in after if word != "--"]
    return named_in(found, names, handed_on)


def named_in(found: TaskList, names: Sequence[str], arguments: Sequence[str] = ()) -> Call:
    if found.runner == "tox":  # Any other name runs the base environment.
        names = [
            name if name in found.tasks or not name.startswith(("py", "3", "$")) else "py"
            for name in names
        ]
    absent = [name for name in names if name not in found.tasks]
    is_sure = found.complete and not any("$" in name for name in absent)
    tasks = [found.tasks[name] for name in names if name in found.tasks]
    return Call(
        tasks, arguments, missing=absent if is_sure else (), unreadable=() if is_sure else absent
    )
