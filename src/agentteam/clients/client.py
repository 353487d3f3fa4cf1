"""What agentteam needs to know about a coding client."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from agentteam.errors import AgentteamError
from agentteam.footprints import Footprint
from agentteam.team.model import Member, Team, Workflow

# The folder of skills that most clients read.
SHARED_SKILLS = ".agents/skills"


@dataclass(frozen=True, kw_only=True)
class Client(Footprint):
    name: str
    """The name for `--client`, which is also that of the client's module."""
    title: str
    markers: tuple[str, ...]
    """Paths that show that a repository already uses the client."""
    agent_suffix: str = ".md"
    """The client loads the files that end in this."""
    agent_infix: str = ""
    """What usually stands between an agent's name and that suffix."""
    agent_text: Callable[[Member, Team], str]
    """Gives the text of a member's agent file."""
    load_problems: Callable[[str], Iterable[AgentteamError]] = lambda text: ()
    """Gives each reason why the client would drop or fail to run an agent file. It never raises."""
    built_in_agents: tuple[str, ...] = ()
    """Names that a role cannot take."""
    has_main_agents: bool = False
    """Whether a session can be started as an agent. If not, no leading role is written."""
    reads_claude_agents: bool = False
    """Whether the client also loads the agents in `.claude/agents`."""
    skill_prefix: str = "/"
    """What the user types before the name of a skill."""
    read_only: Callable[[Team], str]
    """Says whether read-only is enforced or only requested, in words for the proposal."""
    first_step: str
    """What the user must do before the client loads the team."""

    def agent_path(self, role: str) -> str:
        return f"{self.agents_folder}/{role}{self.agent_infix}{self.agent_suffix}"

    def start(self, workflow: Workflow) -> str:
        """What the user types to start a workflow."""
        return f"{self.skill_prefix}{workflow.skill} {workflow.input.upper()}"
