"""The project's own tasks. A task's name says what it is for, unless its text says worse."""

import re

from agentteam.commands.tasks import TaskCall
from agentteam.runtime.guard.effects import Effect, Kind, doing, only
from agentteam.runtime.guard.places import joined
from agentteam.runtime.guard.programs.command import ShellCommand
from agentteam.runtime.guard.programs.declared import is_package_manager
from agentteam.runtime.guard.programs.meaning import effects_of_options, kind_of_task
from agentteam.runtime.guard.programs.package_scripts import scripts_named

# `bun scripts/check.ts` runs a file, whatever its name suggests.
_SOURCE_FILE = r"/|\.[cm]?[jt]sx?$"
_VERSION_CONTROL = ("git", "jj", "hg", "svn")


def task_effects(command: ShellCommand, task: TaskCall) -> list[Effect]:
    """The effects of asking a task runner for some tasks."""
    catalogue = command.project.catalogue
    if task.runner == "nx":
        task = _with_nx_project(command, task)
    names = _task_names(command, task)
    effects = []
    for name in names:
        if task.tasks.package_scripts:
            effects += _script_effects(command, task, name)
        else:
            effects += doing(kind_of_named_task(command, name))
        if task.tasks.has_other_commands and re.search(_SOURCE_FILE, name):
            effects += doing(Kind.RUN)

    lists_scripts = task.tasks.package_scripts and task.is_surely_task
    if not names and task.tasks.checks_by_default:
        effects += doing(Kind.CHECK)
    elif not names and not lists_scripts:
        effects += doing(Kind.RUN)

    if only(effects, Kind.CHECK):
        effects += effects_of_options(catalogue, task.runner, command.arguments)
    elif only(effects, Kind.BUILD) and effects_of_options(catalogue, task.runner, task.arguments):
        effects += doing(Kind.PACKAGE)
    if not is_package_manager(command.tool):
        # We do not see the program that gets the options, so we cannot tell what they do.
        hands_on_options = any(word.startswith("-") for word in task.arguments)
        if not task.is_plain or (hands_on_options and "--" not in command.words):
            effects += doing(Kind.RUN)
    return effects


def kind_of_named_task(command: ShellCommand, name: str) -> Kind:
    """What the repository declares a task to be, or else what its name suggests."""
    # In Gradle's `:ui:test`, only the last part names the task.
    own_name = name.rpartition(":")[2] if name.startswith(":") else name
    return _declared_kind(command, name) or kind_of_task(command.project.catalogue, own_name)


def _with_nx_project(command: ShellCommand, task: TaskCall) -> TaskCall:
    """Both `nx test web` and `nx run web:test` name one task and its project."""
    if not task.names or any(word.startswith(task.tasks.name_options) for word in command.words):
        return task
    name, *projects = task.names
    if "run" in command.arguments and ":" in name:
        project, _, name = name.partition(":")
        projects = [project]
    return task._replace(names=[name], packages=projects or task.packages)


def _task_names(command: ShellCommand, task: TaskCall) -> list[str]:
    names = list(task.names)
    if not task.tasks.package_scripts and not task.tasks.several:
        # In `just test deploy`, the second word is a task unless the first takes an argument.
        for word in task.arguments:
            if word.isalpha() and kind_of_task(command.project.catalogue, word) != Kind.RUN:
                names.append(word)
    return names


def _declared_kind(command: ShellCommand, name: str) -> Kind | None:
    kind = command.project.declared.kind_of([command.words[0], name], command.cwd)
    # A release may start with `npm test`, which is no release for that.
    if kind == Kind.OUTWARD and kind_of_task(command.project.catalogue, name) != Kind.RUN:
        return None
    return kind


def _script_effects(command: ShellCommand, task: TaskCall, name: str) -> list[Effect]:
    """The effects of a script of package.json, in each package that it runs in."""
    catalogue = command.project.catalogue
    command = command._replace(cwd=joined(command.cwd, task.folder))
    if name in task.tasks.test_aliases:
        name = "test"
    scripts = scripts_named(command.project, name, command.cwd, task.packages)
    installed = catalogue.tool(name)
    if not scripts and task.tasks.has_other_commands and installed and not installed.files:
        return command.starts([name, *task.arguments])  # As in `pnpm vitest`.

    inner = []
    for text, folder in scripts.items():
        inner += command.follow_script(text, folder)
    declared = _declared_kind(command, name)
    kind = declared or kind_of_task(catalogue, name)
    only_checks = inner == only(inner, Kind.CHECK, Kind.BUILD, Kind.MENTION, Kind.READ)
    if kind == Kind.RUN and inner and only_checks:
        kind = Kind.CHECK

    # The probe has read a declared check better than we can, but not those of other packages.
    is_vouched_for = declared is not None and not task.packages
    effects = doing(kind, *_harm_in_script(inner, kind, is_vouched_for=is_vouched_for))
    # The arguments go to the script's own programs.
    for program in {catalogue.program_of(effect.words[0]) for effect in inner if effect.words}:
        effects += effects_of_options(catalogue, program, task.arguments)
    return effects


def _harm_in_script(inner: list[Effect], kind: Kind, *, is_vouched_for: bool) -> list[Kind]:
    """What the text of a script does beyond the kind that its name stands for."""
    harmful = only(inner, Kind.COMMIT, Kind.OUTWARD, Kind.STEER)
    if not is_vouched_for:
        harmful += only(inner, Kind.OTHER_HOST)
        for effect in only(inner, Kind.DESTROY):
            # The database or the volume that a test script resets is its own.
            discards_work = effect.words and effect.words[0] in _VERSION_CONTROL
            if kind != Kind.CHECK or discards_work:
                harmful.append(effect)
    kinds = [effect.kind for effect in harmful]
    rewrites = only(inner, Kind.REWRITE, Kind.REFORMAT)
    if kind == Kind.BUILD and (rewrites or only(inner, Kind.PACKAGE, Kind.BUMP, Kind.STAGE)):
        kinds.append(Kind.PACKAGE)
    if rewrites and kind in (Kind.CHECK, Kind.RUN) and not is_vouched_for:
        kinds.append(Kind.REWRITE)
    return kinds
