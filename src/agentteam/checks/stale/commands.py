"""Whether a command in a prompt still works here.

Its task must be defined, and its package manager must be the project's.
"""

import re
from collections.abc import Sequence

from agentteam.commands.model import Ecosystem, PackageManager
from agentteam.commands.tasks import TaskCall, task_call
from agentteam.commands.tool_model import Tool
from agentteam.commands.wrappers import unwrap
from agentteam.probing.commands.tracing.task_lookup import called_tasks, is_list_of, list_for
from agentteam.probing.known_tools import catalogue_of
from agentteam.probing.projects.components import Component, components
from agentteam.probing.tasks import TaskList, task_folders, task_lists
from agentteam.repo.repo import Repo, folder_of, join, per_repo

# We read the tasks of these well enough to say that one is missing. So too with package managers.
_CHECKED_RUNNERS = ("make", "just", "task", "poe", "nox")
# With these, only a name after `run` or `task` is surely a task.
_CHECKED_AFTER_RUN_WORD = ("deno", "composer")
_ALSO_ENGLISH = ("make", "just", "task")
# pnpm, Yarn and Bun also run installed programs by name. No program is called like this.
_SCRIPT_NAME = re.compile(
    r"[\w-]+(?::[\w-]+)+|test|lint|build|dev|format|fmt|type-?check|e2e|coverage|validate"
)
_PLAIN_NAME = re.compile(r"\w[\w:.-]*")
_MAKEFILE_GENERATORS = ("CMakeLists.txt", "configure", "configure.ac", "Makefile.am", "*.pro")


def is_checked_program(repo: Repo, word: str) -> bool:
    """Whether a command that starts with this word can be found stale."""
    if word in _CHECKED_RUNNERS or word in _CHECKED_AFTER_RUN_WORD:
        return True
    return word in _managers(repo) or _is_interpreter(_tool(repo, word))


def script_of(repo: Repo, words: Sequence[str]) -> str:
    """Return the word of a command that may be a file to run."""
    wrapped = unwrap(catalogue_of(repo), words)
    if wrapped is None or not wrapped.words or not wrapped.is_plain or wrapped.folder:
        return words[0]
    if _is_interpreter(_tool(repo, words[0])) and wrapped.wrapper.runs_file:
        return wrapped.words[0]
    if words[0] in _managers(repo) and list(words[1:]) == ["run", *wrapped.words]:
        return script_of(repo, wrapped.words)
    return words[0]


def _tool(repo: Repo, word: str) -> Tool:
    """Return the entry for a program's plain name. A path or an unknown name has an empty one."""
    catalogue = catalogue_of(repo)
    if "/" in word or not word.islower():
        return Tool((word,))
    return catalogue.tool(catalogue.program_of(word)) or Tool((word,))


@per_repo
def _managers(repo: Repo) -> dict[str, PackageManager]:
    """Return the package managers that can be the wrong one for a project, by name."""
    managers: dict[str, PackageManager] = {}
    for ecosystem in catalogue_of(repo).ecosystems.values():
        for manager in ecosystem.managers:
            if manager.project_commands:
                managers.setdefault(manager.name, manager)
    return managers


def _is_interpreter(tool: Tool) -> bool:
    return any(wrapper.runs_file and not wrapper.subcommands for wrapper in tool.wraps)


def lacks_task(repo: Repo, words: Sequence[str], folder: str | None) -> bool:
    """Whether a command asks for a task that is not there.

    With no folder, the prompt may mean any, so a task counts wherever it is.
    """
    call = task_call(catalogue_of(repo), words)
    if call is None or call.other_file or "--if-present" in words:
        return False
    if not _is_missing_in(repo, call, words, folder or "."):
        return False
    for place in _folders_meant(repo, folder):
        if not _is_missing_in(repo, call, words, place) or _has_unread_list(repo, call, place):
            return False
    return True


def may_be_prose(words: Sequence[str]) -> bool:
    """Whether the words may be English, as `make`, `just` and `task` also start sentences."""
    return words[0] in _ALSO_ENGLISH and not any(map(_SCRIPT_NAME.fullmatch, words[1:]))


def task_list_for(repo: Repo, words: Sequence[str], folder: str | None) -> TaskList | None:
    """Return the list that a command most likely meant."""
    for place in _folders_meant(repo, folder):
        if task_list := list_for(repo, place, words[0]):
            return task_list
    return None


def _folders_meant(repo: Repo, folder: str | None) -> Sequence[str]:
    return [folder] if folder else task_folders(repo)


def _has_unread_list(repo: Repo, call: TaskCall, folder: str) -> bool:
    """Whether the runner's file could not be parsed, and so only seems to hold no tasks."""
    for task_list in task_lists(repo, folder):
        has_warning = any(warning.startswith(f"{task_list.path}:") for warning in repo.warnings)
        if has_warning and is_list_of(repo, task_list, call.runner):
            return True
    return False


def _is_missing_in(repo: Repo, call: TaskCall, words: Sequence[str], folder: str) -> bool:
    if name := _sure_task_name(repo, call, words):
        task_list = list_for(repo, folder, call.runner)
        return task_list is None or (task_list.complete and name not in task_list.tasks)
    is_checked = words[0] in _CHECKED_RUNNERS or _is_node_package_manager(repo, words[0])
    if not is_checked or len(words) == 1:
        return False
    called = called_tasks(repo, words, folder)
    if called is None or not called.missing:
        return False
    may_be_generated = call.runner == "make" and repo.find(*_MAKEFILE_GENERATORS)
    return not may_be_generated


def _is_node_package_manager(repo: Repo, word: str) -> bool:
    tool = _tool(repo, word)
    return word in _managers(repo) and bool(tool.tasks and tool.tasks.package_scripts)


def _sure_task_name(repo: Repo, call: TaskCall, words: Sequence[str]) -> str:
    """Return the name that a call asks for if it can only be a task's, or else nothing."""
    if not call.names:
        return ""
    name = call.names[0]
    has_run_word = words[1] in call.tasks.run_words
    position_of_name = 2 if has_run_word else 1
    if words[position_of_name] != name:
        return ""  # An option comes first, and may change what the name means.
    # `yarn run` and `bun run` also start installed programs, and `pnpm run` does not.
    if has_run_word and words[0] in (*_CHECKED_AFTER_RUN_WORD, "pnpm"):
        return name if _PLAIN_NAME.fullmatch(name) else ""
    if call.tasks.has_other_commands and _is_node_package_manager(repo, words[0]):
        return name if _SCRIPT_NAME.fullmatch(name) else ""
    return ""


def right_manager(repo: Repo, words: Sequence[str], folder: str | None) -> tuple[str, str] | None:
    """Return the package manager that the project uses instead, and the file that shows it."""
    manager = words[0]
    ecosystem = _ecosystem_managed_by(repo, manager)
    if ecosystem is None or not _is_about_the_project(repo, words):
        return None
    projects = [project for project in components(repo) if project.ecosystem == ecosystem.name]
    if in_folder := [project for project in projects if project.folder == folder]:
        projects = in_folder
    if not projects or any(_may_use(repo, one, manager, ecosystem) for one in projects):
        return None
    return projects[0].package_manager, projects[0].package_manager_file


def _ecosystem_managed_by(repo: Repo, manager: str) -> Ecosystem | None:
    for ecosystem in catalogue_of(repo).ecosystems.values():
        if any(sign.manager == manager for sign in ecosystem.manager_signs):
            return ecosystem
    return None


def _is_about_the_project(repo: Repo, words: Sequence[str]) -> bool:
    """Whether a package manager's call works on the project, unlike `npm install -g`."""
    tool = _tool(repo, words[0])
    manager = _managers(repo).get(words[0])
    if manager is None or len(words) == 1:
        return False
    if any(word in manager.elsewhere_options for word in words):
        return False
    if words[1] in manager.project_commands:
        return True
    # Where `run` is about the project, so is a script that is called without it.
    takes_bare_names = tool.tasks and tool.tasks.package_scripts and not tool.tasks.needs_run_word
    is_script = bool(takes_bare_names and _SCRIPT_NAME.fullmatch(words[1]))
    return is_script and "run" in manager.project_commands


def _may_use(repo: Repo, project: Component, manager: str, ecosystem: Ecosystem) -> bool:
    """Whether nothing in a project speaks against a package manager."""
    if project.package_manager == manager or project.package_manager not in _managers(repo):
        return True
    # With no lock file, the manager that probing gives is only the ecosystem's default.
    is_default = project.package_manager == ecosystem.package_manager
    if is_default and project.package_manager_file == join(project.folder, ecosystem.manifests[0]):
        return True
    own_files = [sign.file for sign in ecosystem.manager_signs if sign.manager == manager]
    lock_files = [name for name in own_files if name in ecosystem.lock_files]
    return bool(repo.locate(folder_of(project.package_manager_file), *(lock_files or own_files)))
