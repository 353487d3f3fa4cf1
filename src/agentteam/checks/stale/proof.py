"""Proof that a missing path is stale, and not an example or a file that is yet to be written."""

from collections.abc import Collection

from agentteam.errors import AgentteamError
from agentteam.repo.history import paths_ever_committed
from agentteam.repo.repo import Repo


def once_there(repo: Repo, paths: Collection[str]) -> set[str]:
    """Return the files and folders that a commit of this branch had. A shallow clone knows few."""
    if not paths or not repo.in_git:
        return set()
    try:
        files = paths_ever_committed(repo.root, sorted(paths))
    except AgentteamError:
        return set()  # Such as a partial clone, which lacks old trees.
    proven = set()
    for path in paths:
        folder = f"{path.rstrip('/')}/"
        if path in files or any(file.startswith(folder) for file in files):
            proven.add(path)
    return proven
