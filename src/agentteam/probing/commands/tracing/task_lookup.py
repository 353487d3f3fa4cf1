"""Finding the tasks that a call asks for in the repository's own files."""

import re
from collections.abc import Sequence
from fnmatch import fnmatchcase
from itertools import pairwise
from typing import NamedTuple

from agentteam.commands.tasks import EVERY_PACKAGE, TaskCall, task_call
from agentteam.probing.commands.tracing.programs import tool_of
from agentteam.probing.known_tools import catalogue_of
from agentteam.probing.projects.components import components
from agentteam.probing.projects.dependencies import node_package
from agentteam.probing.projects.folders import name_of, upwards
from agentteam.probing.projects.workspaces import workspace_of
from agentteam.probing.tasks import Task, TaskList, task_lists
from agentteam.repo.parsers import dig
from agentteam.repo.repo import Repo, join, per_repo

# `probing.tasks` reads the files of these. So where it finds no list, the call cannot work.
_RUNNERS_WITH_A_READER = ("make", "just", "task", "rake", "invoke", "poe", "tox", "nox")
_MAKEFILE_SOURCES = ("Makefile.am", "Makefile.in", "Makefile.PL")
# No installed program has one of these names, so `pnpm lint` surely asks for a script.
_SURELY_SCRIPTS = ("test", "lint", "build")
# What nox adds to a session's name for each Python and parameter: `tests-3.12(django='5')`.
_NOX_VARIANT = re.compile(r"(-((pypy|python|graalpy)-?)?(\d[\d.]*t?|\$.*)|-pypy)?(\(.*)?$")


class CalledTasks(NamedTuple):
    tasks: Sequence[Task] = ()
    arguments: Sequence[str] = ()
    """What is handed on to the task's script."""
    missing: Sequence[str] = ()
    unreadable: Sequence[str] = ()
    """Names that may well exist, in a list that is not complete."""
    fans_out: bool = False
    """The tasks run in the packages of a workspace, with no terminal."""


def called_tasks(repo: Repo, words: Sequence[str], folder: str) -> CalledTasks | None:
    """Return the tasks that a command runs, or None if it is something other than a task."""
    call = task_call(catalogue_of(repo), words)
    if call is None:
        return None
    folder = join(folder, call.folder or ".")
    if call.tasks.package_scripts:
        return _package_scripts(repo, call, folder)
    return _runner_tasks(repo, call, words, folder)


def runs_package_scripts(repo: Repo, runner: str) -> bool:
    tasks = tool_of(repo, runner).tasks
    return tasks is not None and tasks.package_scripts


def is_list_of(repo: Repo, task_list: TaskList, runner: str) -> bool:
    """Whether a runner takes its tasks from this list."""
    if runs_package_scripts(repo, runner):
        return runs_package_scripts(repo, task_list.runner)
    # taskipy's program is called `task` too.
    return task_list.runner == runner or (runner, task_list.runner) == ("task", "taskipy")


def list_for(repo: Repo, folder: str, runner: str) -> TaskList | None:
    """Return the list that a runner would use. All but make also look in the folders above."""
    places = [folder] if runner == "make" else upwards(folder)
    for place in places:
        for task_list in task_lists(repo, place):
            if is_list_of(repo, task_list, runner):
                return task_list
    return None


def tasks_named(task_list: TaskList, names: Sequence[str]) -> CalledTasks:
    """Return the tasks of a list that have these names, and the names that it lacks."""
    tasks = []
    absent = []
    for name in names:
        if task := task_list.tasks.get(name) or task_list.tasks.get(_listed_name(task_list, name)):
            tasks.append(task)
        else:
            absent.append(name)
    if task_list.complete and not any("$" in name for name in absent):
        return CalledTasks(tasks, missing=absent)
    return CalledTasks(tasks, unreadable=absent)


def _listed_name(task_list: TaskList, name: str) -> str:
    """Return the name under which a list has a task that its runner also takes in other forms."""
    if task_list.runner == "tox" and name.startswith(("py", "3", "$")):
        return "py"  # For a name such as `py312`, tox runs its base environment.
    if task_list.runner == "nox":
        return _NOX_VARIANT.sub("", name, count=1)
    if task_list.runner == "mage":
        return name.lower()
    return name


def _runner_tasks(
    repo: Repo, call: TaskCall, words: Sequence[str], folder: str
) -> CalledTasks | None:
    if call.other_file:
        return CalledTasks(unreadable=call.names)
    task_list = list_for(repo, folder, call.runner)
    if task_list is None:
        if call.runner not in _RUNNERS_WITH_A_READER or _is_generated(repo, call, folder):
            return None
        return CalledTasks(missing=[" ".join(words)])

    names = _without_option_values(call, words, task_list) or list(task_list.default)
    has_other_uses = call.tasks.has_other_commands or call.tasks.needs_run_word
    if has_other_uses and not (names and names[0] in task_list.tasks):
        return None
    arguments = list(call.arguments)
    # `just docs build` is `just docs::build`.
    while call.runner == "just" and names and arguments and _is_module(task_list, names[0]):
        names = [f"{names[0]}::{arguments.pop(0)}"]
    # `just lint test` runs both, unless the first needs an argument.
    if call.runner == "just" and names and _are_plain_recipes(task_list, [*names, *arguments]):
        return tasks_named(task_list, [*names, *arguments])
    return tasks_named(task_list, names)._replace(arguments=arguments)


def _are_plain_recipes(task_list: TaskList, names: Sequence[str]) -> bool:
    return all(name in task_list.tasks and not task_list.tasks[name].helper for name in names)


def _is_module(task_list: TaskList, name: str) -> bool:
    return any(other.startswith(f"{name}::") for other in task_list.tasks)


def _is_generated(repo: Repo, call: TaskCall, folder: str) -> bool:
    """Whether the call is for a Makefile that a build has yet to write."""
    if call.runner != "make":
        return False
    return not repo.is_folder(folder) or bool(repo.locate(folder, *_MAKEFILE_SOURCES))


def _without_option_values(call: TaskCall, words: Sequence[str], task_list: TaskList) -> list[str]:
    """Return the names, less those that are more likely the value of an unknown option."""
    if call.is_plain:
        return call.names
    possible_values = set()
    for before, word in pairwise(words):
        if before.startswith("-") and "=" not in before and before not in call.tasks.name_options:
            possible_values.add(word)
    names = [name for name in call.names if name in task_list.tasks or name not in possible_values]
    return names or call.names


def _package_scripts(repo: Repo, call: TaskCall, folder: str) -> CalledTasks | None:
    if call.tasks.fans_out:
        return _with_nx_targets(repo, call, folder, _across_workspace(repo, call, folder))
    if not call.names:
        return None
    if call.packages:
        return _across_workspace(repo, call, folder)
    scripts = list_for(repo, folder, call.runner)
    if call.tasks.several:
        if scripts is None:
            return None
        return tasks_named(scripts, _matching_scripts(scripts, call.names))

    name = call.names[0]
    if scripts and name not in scripts.tasks and name in ("t", "tst"):
        name = "test"
    if scripts and name in scripts.tasks:
        return CalledTasks([scripts.tasks[name]], call.arguments)
    if call.tasks.has_other_commands and name not in _SURELY_SCRIPTS:
        return None
    return CalledTasks(missing=[f"{call.runner} run {name}"])


def _matching_scripts(scripts: TaskList, operands: Sequence[str]) -> list[str]:
    """Return the names that operands such as `lint:*` stand for. Only `**` goes past a colon."""
    names = []
    for operand in operands:
        pattern = operand.partition(" ")[0]  # Arguments may follow.
        if "*" not in pattern:
            names.append(pattern)
            continue
        for name in scripts.tasks:
            is_deep_enough = "**" in pattern or name.count(":") == pattern.count(":")
            if is_deep_enough and fnmatchcase(name, pattern):
                names.append(name)
    return names


def _with_nx_targets(repo: Repo, call: TaskCall, folder: str, called: CalledTasks) -> CalledTasks:
    """Return the tasks with none marked as missing, if this is an Nx workspace.

    Nx and its plugins make targets that no package.json lists.
    """
    config = repo.jsonc(join(folder, "nx.json"))
    if not config:
        return called
    unreadable = call.names if dig(config, "plugins") else called.missing
    return called._replace(missing=(), unreadable=unreadable)


class _Member(NamedTuple):
    names: tuple[str, ...]
    """Those that a filter may know it by."""
    scripts: TaskList


def _across_workspace(repo: Repo, call: TaskCall, folder: str) -> CalledTasks:
    members = _members(repo, workspace_of(repo, "node", folder) or folder, call.runner)
    wanted = [text for text in call.packages if not text.startswith("!")]
    unwanted = [text[1:] for text in call.packages if text.startswith("!")]
    members = [member for member in members if not _is_picked(member, unwanted)]
    picked = [member for member in members if _is_picked(member, wanted)]
    if not picked:
        picked = members  # A filter that we cannot read may pick any package.
    tasks = []
    for name in call.names:
        for member in picked:
            if name in member.scripts.tasks:
                tasks.append(member.scripts.tasks[name])
    if not tasks and call.runner == "turbo":
        tasks = _root_tasks_of_turbo(repo, call, folder)
    if len(picked) == 1 and tasks and not call.tasks.fans_out:
        return CalledTasks(tasks, call.arguments)
    missing = () if tasks else call.names
    return CalledTasks(tasks, missing=missing, fans_out=len(picked) > 1)


def _root_tasks_of_turbo(repo: Repo, call: TaskCall, folder: str) -> list[Task]:
    """Return the root's own scripts that turbo.json lists as `//#NAME`."""
    scripts = list_for(repo, folder, call.runner)
    if scripts is None:
        return []
    config = repo.text(join(folder, "turbo.json"))
    names = [name for name in call.names if f'"//#{name}"' in config]
    return list(tasks_named(scripts, names).tasks)


def _is_picked(member: _Member, filters: Sequence[str]) -> bool:
    for text in filters:
        # pnpm also takes `./web`, `{web}` and `web^...`.
        pattern = text.strip(".{}/^") or EVERY_PACKAGE
        if any(fnmatchcase(name, pattern) for name in member.names):
            return True
    return False


@per_repo
def _members(repo: Repo, root: str, runner: str) -> list[_Member]:
    members = []
    for project in components(repo):
        if project.ecosystem != "node" or not project.is_member or project.workspace != root:
            continue
        if scripts := list_for(repo, project.folder, runner):
            name = str(dig(node_package(repo, project.manifest), "name"))
            names = (name, name_of(name), project.folder.removeprefix(f"{root}/"))
            members.append(_Member(names, scripts))
    return members
