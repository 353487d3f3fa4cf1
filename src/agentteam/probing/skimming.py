"""Looking into a file for a marker."""

from agentteam.errors import AgentteamError
from agentteam.repo.reading import read_inside
from agentteam.repo.repo import Repo, per_repo


@per_repo
def skim(repo: Repo, path: str) -> str:
    """Like `Repo.text`, without the warning: a source file that is huge or not UTF-8 is no news to the user."""
    try:
        return read_inside(repo.root, path) if repo.is_file(path) else ""
    except AgentteamError:
        return ""
