"""Whether a command in a prompt still works here: its task is defined, and its package manager is the project's."""

import re
from collections.abc import Sequence

from agentteam.probing.commands.calls import list_for, runner_call
from agentteam.probing.commands.package_calls import MANAGERS, package_call
from agentteam.probing.projects.components import components
from agentteam.probing.tasks import TaskList, task_folders, task_lists
from agentteam.repo.repo import Repo, folder_of, join

_RUNNERS = ("make", "just", "task", "poe", "nox")
_NAMING_WORDS = {"deno": ("task",), "composer": ("run", "run-script")}
_INTERPRETERS = ("bash", "sh", "zsh", "source", "python", "python3", "node", "tsx", "ruby", "pwsh")
# pnpm, Yarn and Bun also run installed programs by name. No program is called like this.
_SCRIPT_NAME = re.compile(
    r"[\w-]+(?::[\w-]+)+|test|lint|build|dev|format|fmt|type-?check|e2e|coverage|validate"
)
_MAKEFILE_GENERATORS = ("CMakeLists.txt", "configure", "configure.ac", "Makefile.am", "*.pro")

_NODE_VERBS = ("install", "i", "ci", "add", "run", "test", "start")
# Each manager's ecosystem, the sub-commands that tie it to the project, and its lock files.
_MANAGERS = {
    "npm": ("node", _NODE_VERBS, ("package-lock.json", "npm-shrinkwrap.json")),
    "pnpm": ("node", _NODE_VERBS, ("pnpm-lock.yaml",)),
    "yarn": ("node", _NODE_VERBS, ("yarn.lock",)),
    "bun": ("node", ("install", "i", "add"), ("bun.lock", "bun.lockb")),
    "uv": ("python", ("sync", "add", "lock", "run"), ("uv.lock",)),
    "poetry": ("python", ("install", "add", "lock", "run"), ("poetry.lock",)),
    "pdm": ("python", ("install", "add", "lock", "sync", "run"), ("pdm.lock",)),
    "pipenv": ("python", ("install", "lock", "sync", "run"), ("Pipfile",)),
}
_NOT_THE_PROJECT = ("-g", "--global", "--with", "--script", "--no-project", "--isolated")

PROGRAMS = frozenset((*_RUNNERS, *_NAMING_WORDS, *_INTERPRETERS, *_MANAGERS))


def script_of(words: Sequence[str]) -> str:
    """The word of a command that may be a file to run."""
    if words[0] in ("uv", "poetry", "pdm") and words[1:2] == ["run"] and words[2:]:
        return script_of(words[2:])
    return "".join(words[1:2]) if words[0] in _INTERPRETERS else words[0]


def lacks_task(repo: Repo, words: Sequence[str], folder: str | None) -> bool:
    """With no folder, the prompt may mean any: a task counts if some runner in the repository has it."""
    if "--if-present" in words or not _is_missing_in(repo, words, folder or "."):
        return False
    folders = [folder] if folder else task_folders(repo)
    if not all(_is_missing_in(repo, words, each) for each in folders):
        return False
    # A file that could not be parsed seems to hold no tasks.
    lists = (
        found
        for each in folders
        for found in task_lists(repo, each)
        if found.runner in _runners(words[0])
    )
    return not any(
        warning.startswith(f"{found.path}:") for found in lists for warning in repo.warnings
    )


def may_be_prose(words: Sequence[str]) -> bool:
    """`make`, `just` and `task` also start sentences, in a diagram or a template."""
    return words[0] in ("make", "just", "task") and not any(map(_SCRIPT_NAME.fullmatch, words[1:]))


def task_list_for(repo: Repo, words: Sequence[str], folder: str | None) -> TaskList | None:
    """The list that a command most likely meant."""
    folders = [folder] if folder else task_folders(repo)
    return next(
        (found for each in folders if (found := list_for(repo, each, _runners(words[0])))), None
    )


def _runners(program: str) -> Sequence[str]:
    return (
        MANAGERS
        if program in MANAGERS
        else (program, "taskipy")
        if program == "task"
        else (program,)
    )


def _is_missing_in(repo: Repo, words: Sequence[str], folder: str) -> bool:
    program = words[0]
    if name := _plain_task_name(words):
        found = list_for(repo, folder, _runners(program))
        return found is None or (found.complete and name not in found.tasks)
    if program in MANAGERS:
        call = package_call(repo, words, folder)
    elif (
        program in _RUNNERS
        and words[1:]
        and not {"-f", "--file", "-t", "--taskfile", "--justfile"} & set(words)
    ):
        call = runner_call(repo, words, folder)
    else:
        return False
    return bool(call and call.missing) and not (
        program == "make" and repo.find(*_MAKEFILE_GENERATORS)
    )


def _plain_task_name(words: Sequence[str]) -> str:
    """For the calls in which an unknown name could, as far as the syntax goes, be something other than a task."""
    program, first, second = [*words, "", ""][:3]
    if first in _NAMING_WORDS.get(program, ()) or (program, first) == ("pnpm", "run"):
        return second if re.fullmatch(r"\w[\w:.-]*", second) else ""
    if program not in ("pnpm", "yarn", "bun") or (program == "bun" and first in ("test", "build")):
        return ""
    name = second if first == "run" else first
    return name if _SCRIPT_NAME.fullmatch(name) else ""


def right_manager(repo: Repo, words: Sequence[str], folder: str | None) -> tuple[str, str] | None:
    """The package manager that the project uses instead, and the file that shows it."""
    if (
        words[0] not in _MANAGERS
        or not words[1:]
        or any(word in _NOT_THE_PROJECT for word in words)
    ):
        return None
    ecosystem, verbs, locks = _MANAGERS[words[0]]
    is_script = words[0] in ("pnpm", "yarn") and _SCRIPT_NAME.fullmatch(words[1])
    projects = [one for one in components(repo) if one.ecosystem == ecosystem]
    projects = [one for one in projects if one.folder == folder] or projects
    if not (words[1] in verbs or is_script) or any(
        one.package_manager == words[0] for one in projects
    ):
        return None
    # With no lock file, the manager that probing gives is only the ecosystem's default.
    for one in projects:
        beside = folder_of(one.package_manager_file)
        if one.package_manager not in _MANAGERS or repo.locate(beside, *locks):
            return None
        if (one.package_manager, one.package_manager_file) == (
            "npm",
            join(one.folder, "package.json"),
        ):
            return None
    return (projects[0].package_manager, projects[0].package_manager_file) if projects else None
