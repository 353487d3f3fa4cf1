"""The submodules that a repository declares."""

import re

from agentteam.repo.repo import Repo, join, per_repo


@per_repo
def submodules(repo: Repo) -> list[str]:
    """The paths of the submodules."""
    paths = []
    for declared in re.findall(r"(?mi)^[ \t]*path *=(.+)", repo.text(".gitmodules")):
        path = join(".", declared.strip().strip('"'))
        # An entry can outlive its submodule, whose files are then the project's own.
        if not path.startswith(("/", "../")) and not repo.is_folder(path):
            paths.append(path)
    return paths
