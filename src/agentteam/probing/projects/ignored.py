"""Whether git would ignore a file, which need not exist yet."""

from pathspec import GitIgnoreSpec

from agentteam.probing.projects.folders import upwards
from agentteam.repo.listing import read_ignores
from agentteam.repo.repo import Repo, folder_of, join, per_repo


def ignore_files(repo: Repo, folder: str) -> list[str]:
    """The `.gitignore` files that apply in a folder, the nearest first."""
    files = [join(place, ".gitignore") for place in upwards(folder)]
    return [path for path in files if repo.is_file(path)]


def is_ignored(repo: Repo, path: str) -> bool:
    for file in ignore_files(repo, folder_of(path)):
        patterns = _patterns_in(repo, file)
        verdict = patterns.check_file(path.removeprefix(file.removesuffix(".gitignore"))).include
        if verdict is not None:
            return verdict
    return False


@per_repo
def _patterns_in(repo: Repo, file: str) -> GitIgnoreSpec:
    return read_ignores(repo.root, file, repo.warn)
