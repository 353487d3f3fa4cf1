"""The tasks of every task runner in the repository."""

from collections.abc import Callable, Iterator, Sequence

from agentteam.probing.projects.dependencies import NODE_MANIFESTS
from agentteam.probing.projects.folders import depth
from agentteam.probing.tasks import just, mage, make, manifests, programs, python, scripts, taskfile
from agentteam.probing.tasks.model import MAX_TASKS, Task, TaskList
from agentteam.repo.repo import Repo, per_repo

__all__ = ["Task", "TaskList", "task_folders", "task_lists"]

_Reader = Callable[[Repo, str], Iterator[TaskList]]

# Each reader, with the files and folders that make it worth asking.
_READERS: dict[_Reader, tuple[str, ...]] = {
    just.just_tasks: just.FILES,
    taskfile.taskfile_tasks: taskfile.FILES,
    make.make_tasks: make.FILES,
    mage.mage_tasks: mage.FILES,
    manifests.mise_tasks: (*manifests.MISE_FILES, *manifests.MISE_FOLDERS),
    manifests.package_scripts: NODE_MANIFESTS,
    manifests.deno_tasks: ("deno.json", "deno.jsonc"),
    manifests.composer_scripts: ("composer.json",),
    manifests.python_scripts: ("pyproject.toml", "Pipfile"),
    manifests.pixi_tasks: ("pyproject.toml", "pixi.toml"),
    manifests.hatch_scripts: ("pyproject.toml", "hatch.toml"),
    python.tox_environments: ("pyproject.toml", "tox.ini", "tox.toml", "setup.cfg"),
    python.nox_sessions: ("noxfile.py",),
    python.invoke_tasks: ("tasks.py",),
    manifests.devbox_scripts: ("devbox.json",),
    manifests.melos_scripts: ("melos.yaml", "pubspec.yaml"),
    manifests.cargo_aliases: (".cargo/config.toml", ".cargo/config"),
    programs.rake_tasks: programs.RAKE_FILES,
    programs.sbt_aliases: ("build.sbt",),
    programs.mix_aliases: ("mix.exs",),
    programs.lein_aliases: ("project.clj",),
}


@per_repo
def _readers_by_folder(repo: Repo) -> dict[str, list[_Reader]]:
    found: dict[str, list[_Reader]] = {}
    for reader, names in _READERS.items():
        for name in names:
            for path in repo.find(f"**/{name}"):
                readers = found.setdefault(_folder_with(name, path), [])
                if reader not in readers:
                    readers.append(reader)
    for folder in scripts.scripts_by_folder(repo):
        found.setdefault(folder, []).append(scripts.script_tasks)
    return found


def _folder_with(name: str, path: str) -> str:
    """The folder that has `name` in it, on the way to `path`."""
    start = path.lower().rfind(name.lower())
    if start <= 0:
        return "."
    return path[: start - 1]


def task_folders(repo: Repo) -> list[str]:
    """The folders that may have a task runner, outermost first. Finding them reads no file."""
    return sorted(_readers_by_folder(repo), key=lambda folder: (depth(folder), folder))


@per_repo
def task_lists(repo: Repo, folder: str) -> Sequence[TaskList]:
    """What each runner offers in exactly that folder."""
    lists: list[TaskList] = []
    for read in _readers_by_folder(repo).get(folder, ()):
        lists += read(repo, folder)
    for found in lists:
        if found.is_cut:
            repo.warn(
                f"{found.path}: has more than the limit of {MAX_TASKS:,} tasks; "
                "the rest are not read"
            )
    return lists
