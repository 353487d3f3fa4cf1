"""What agentteam needs to know about a coding client."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from agentteam.claude_code.hook_settings import HookFile
from agentteam.errors import AgentteamError
from agentteam.footprints import Footprint
from agentteam.team.model import Member, Team, Workflow


class Trust(NamedTuple):
    """Whether the client, on this machine, will load the team and run its hooks."""

    state: str
    """What was found, in words that follow the client's name."""
    fix: str = ""
    """What the user must do. Empty if nothing is known to be missing."""


class Start(NamedTuple):
    """A session that `agentteam run` asks for."""

    skill: str
    text: str
    """What follows the skill's name: a task, or words for the open run."""
    headless: bool
    session: str
    """The session to go on with, or "" for a new one."""
    agent: str
    """The role that leads as the main session, or ""."""
    folders: Sequence[str]
    """Related repositories, in which the team may work too."""
    commands: Sequence[str]
    """What we tell agents to run, which a headless session cannot ask about."""
    flags: Sequence[str]
    """The user's own flags for the client."""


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
    hook_file: HookFile | None = None
    """Where our hook is registered. A client with hooks has a module in `runtime/adapters/`."""
    hook_plugins: Mapping[str, Callable[[], str]] = field(default_factory=dict)
    """Files of ours that call the hook instead: what gives the text of each, by its path."""
    trust: Callable[[Path, Sequence[str]], Trust] | None = None
    """Gives the trust in a repository's root, for a session that is started with these flags."""
    arguments: Callable[[Start], list[str]] | None = None
    """Gives the client's command line, without the program."""

    @property
    def hook_paths(self) -> list[str]:
        """The files through which the client runs our hook. Without any, it enforces no run."""
        paths = list(self.hook_plugins)
        if self.hook_file:
            paths.append(self.hook_file.path)
        return paths

    def agent_path(self, role: str) -> str:
        return f"{self.agents_folder}/{role}{self.agent_infix}{self.agent_suffix}"

    def start(self, workflow: Workflow) -> str:
        """What the user types to start a workflow."""
        return f"{self.skill_prefix}{workflow.skill} {workflow.input.upper()}"
