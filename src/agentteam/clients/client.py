"""What agentteam needs to know about a coding client."""

from collections.abc import Callable
from dataclasses import dataclass

from agentteam.clients.file import File
from agentteam.team.model import Member, Team


@dataclass(frozen=True)
class Client:
    name: str
    title: str
    markers: tuple[str, ...]
    """Paths that show that a repository already uses the client."""
    agent_file: Callable[[Member, Team], File]
    skill_folders: tuple[str, ...]
    """Where the client looks for skills, the preferred folder first."""
    read_only: Callable[[Team], str]
    """Whether read-only is enforced or only requested, in words for the proposal."""
    first_step: str
    """What the user must do before the client loads the team."""
