"""Shell scripts that stand in for a task runner: `scripts/test`, `bin/setup`, `lint.sh`."""

import re
from collections.abc import Iterator

from agentteam.probing.facts import Evidence
from agentteam.probing.projects.folders import name_of
from agentteam.probing.projects.languages import has_shell_shebang
from agentteam.probing.tasks.model import Task, TaskList, task_list
from agentteam.repo.repo import Repo, folder_of, join, per_repo

_FOLDERS = ("scripts", "script", "bin", "hack")
_VERBS = (
    "tests?|lint|(?:shell|type)?check|verify|format|fmt|build|cibuild|ci|docs|release|publish"
    "|setup|bootstrap|install"
)
# Such as `test`, `run-tests.sh` or `lint_python.bash`.
_TASK_NAME = re.compile(rf"(?:run[-_]?)?(?:{_VERBS})(?:[-_][\w-]+)?(?:\.sh|\.bash)?")
_SHELL_SUFFIXES = (".sh", ".bash")
_MAX_SCRIPTS = 40


def is_shell_script(repo: Repo, path: str) -> bool:
    if path.endswith(_SHELL_SUFFIXES):
        return repo.is_file(path)
    return "." not in name_of(path) and has_shell_shebang(repo.text(path))


@per_repo
def scripts_by_folder(repo: Repo) -> dict[str, list[str]]:
    """The files named like a task, by the folder that they are run from."""
    found: dict[str, list[str]] = {}
    for path in repo.find("*.sh", "*.bash", *(f"{name}/" for name in _FOLDERS)):
        folder = folder_of(path)
        is_placed = folder == "." or name_of(folder) in _FOLDERS
        if is_placed and _TASK_NAME.fullmatch(name_of(path)):
            found.setdefault(folder_of(folder), []).append(path)
    return found


def script_tasks(repo: Repo, folder: str) -> Iterator[TaskList]:
    tasks = []
    for path in scripts_by_folder(repo).get(folder, [])[:_MAX_SCRIPTS]:
        if is_shell_script(repo, path):
            script = repo.text(path)
        elif repo.text(path).startswith("#!"):
            script = ""  # It is written in another language.
        else:
            continue
        name = path.removeprefix(f"{folder}/")
        tasks.append(Task("scripts", name, folder, _invocation(name), Evidence(path), script))
    if tasks:
        yield task_list("scripts", join(folder, tasks[0].name), tasks, complete=False)


def _invocation(name: str) -> str:
    # Git's listing does not say what is executable. A file without a suffix is meant to be.
    if name.endswith(_SHELL_SUFFIXES):
        return f"bash {name}"
    if "/" in name:
        return name
    return f"./{name}"
