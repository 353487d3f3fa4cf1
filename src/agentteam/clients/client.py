"""What agentteam needs to know about a coding client."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from agentteam.errors import AgentteamError
from agentteam.team.model import Member, Team
from agentteam.team.workflows import Workflow

SHARED_SKILLS = ".agents/skills"


@dataclass(frozen=True, kw_only=True)
class Client:
    name: str
    title: str
    markers: tuple[str, ...]
    """Paths that show that a repository already uses the client."""
    agents_folder: str
    agent_suffix: str = ".md"
    """The client loads the files that end in this."""
    agent_infix: str = ""
    """What custom puts between an agent's name and that suffix."""
    agent_text: Callable[[Member, Team], str]
    load_problems: Callable[[str], Iterable[AgentteamError]] = lambda text: ()
    """Each reason why the client would drop an agent file with this text, or fail to run it. It never raises."""
    built_in_agents: tuple[str, ...] = ()
    """Names that a role cannot take."""
    has_main_agents: bool = False
    """A session can be started as an agent. Elsewhere the session itself leads, and no leading role is written."""
    reads_claude_agents: bool = False
    skill_folders: tuple[str, ...]
    """Where the client looks for skills, the preferred folder first."""
    skill_prefix: str = "/"
    read_only: Callable[[Team], str]
    """Whether read-only is enforced or only requested, in words for the proposal."""
    first_step: str
    """What the user must do before the client loads the team."""

    def agent_path(self, role: str) -> str:
        return f"{self.agents_folder}/{role}{self.agent_infix}{self.agent_suffix}"

    def start(self, workflow: Workflow) -> str:
        """What the user types to start a workflow."""
        return f"{self.skill_prefix}{workflow.skill} {workflow.input.upper()}"
