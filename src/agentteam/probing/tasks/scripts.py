"""Shell scripts that stand in for a task runner: `scripts/test`, `bin/setup`, `lint.sh`."""

import re
from collections.abc import Iterator

from agentteam.probing.facts import Evidence
from agentteam.probing.projects.languages import has_shell_shebang
from agentteam.probing.tasks.model import Task, TaskList, task_list
from agentteam.repo.repo import Repo, join, per_repo

_FOLDERS = ("scripts", "script", "bin", "hack")
_VERBS = "tests?|lint|(shell|type)?check|verify|format|fmt|build|cibuild|ci|docs|release|publish|setup|bootstrap|install"
_NAME = re.compile(rf"(?:(.*)/)?((?:run[-_]?)?(?:{_VERBS})(?:[-_][\w-]+)?)(\.sh|\.bash)?")


def is_shell_script(repo: Repo, path: str) -> bool:
    if path.endswith((".sh", ".bash")):
        return repo.is_file(path)
    return "." not in path.rpartition("/")[2] and has_shell_shebang(repo.text(path))


@per_repo
def scripts_by_folder(repo: Repo) -> dict[str, list[str]]:
    """The files named like a task, by the folder that they are run from."""
    found: dict[str, list[str]] = {}
    for path in repo.find("*.sh", "*.bash", *(f"{name}/" for name in _FOLDERS)):
        if named := _NAME.fullmatch(path):
            outer, _, inner = (named[1] or "").rpartition("/")
            if inner in _FOLDERS or not named[1]:
                found.setdefault(outer or ".", []).append(path)
    return found


def script_tasks(repo: Repo, folder: str) -> Iterator[TaskList]:
    tasks = []
    for path in scripts_by_folder(repo).get(folder, [])[:40]:
        name = path if folder == "." else path.removeprefix(f"{folder}/")
        if is_shell_script(repo, path) or repo.text(path).startswith("#!"):
            # Git's listing does not say what is executable. A file without a suffix is meant to be.
            invocation = (
                f"bash {name}"
                if path.endswith((".sh", ".bash"))
                else name
                if "/" in name
                else f"./{name}"
            )
            script = repo.text(path) if is_shell_script(repo, path) else ""
            tasks.append(Task("scripts", name, folder, invocation, Evidence(path), script))
    if tasks:
        yield task_list("scripts", join(folder, tasks[0].name), tasks, complete=False)
