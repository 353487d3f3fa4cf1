"""The submodules that a repository declares."""

import re

from agentteam.repo.repo import Repo, join, per_repo


@per_repo
def submodules(repo: Repo) -> list[str]:
    """An entry can outlive its submodule, whose files are then the project's own."""
    declared = re.findall(r"(?mi)^[ \t]*path *=(.+)", repo.text(".gitmodules"))
    paths = [join(".", path.strip().strip('"')) for path in declared]
    return [
        path for path in paths if not path.startswith(("/", "../")) and not repo.is_folder(path)
    ]
