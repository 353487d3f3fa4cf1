"""From the chosen roles to a tuned team."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from agentteam.probing.facts import Facts
from agentteam.repo.repo import Repo
from agentteam.team.mcp_tools import with_allowed_tools, with_mcp_tools
from agentteam.team.model import EVERY_ROLE, Choice, Config, Library, Member, Team
from agentteam.team.selector import folders_of, refuse_dropping_required
from agentteam.team.tuning import Tuning
from agentteam.team.when import when_patterns


def assemble(
    repo: Repo,
    facts: Facts,
    library: Library,
    config: Config,
    choices: Sequence[Choice],
    own_agents: Mapping[str, str],
) -> Team:
    """The team: every selected role, tuned, unless the user has an agent of that name."""
    refuse_dropping_required(library, config, own_agents)
    members = []
    for choice in choices:
        if choice.selected and choice.role.name not in own_agents:
            members.append(tune(choice, repo, facts, library, config))
    return Team(
        members=tuple(members),
        own_agents=own_agents,
        choices=tuple(choices),
        workflows=tuple(library.workflows[name] for name in config.workflows),
        facts=facts,
        config=config,
    )


def tune(choice: Choice, repo: Repo, facts: Facts, library: Library, config: Config) -> Member:
    """The role as a member of this repository's team, with its model and its whole prompt."""
    role = with_mcp_tools(choice.role, facts, config)
    role = with_allowed_tools(role, config)
    model = config.models.get(role.name) or config.models.get(EVERY_ROLE)
    if model:
        role = replace(role, model=model)
    folders: tuple[str, ...] = ()
    if role.component:
        folders = folders_of(role.component, repo, facts)
    tuning = Tuning(role, facts, config, folders)
    is_gate = any(role.name in library.workflows[name].gates for name in config.workflows)
    prompt = tuning.prompt(is_gate=is_gate)
    return Member(
        role, prompt, tuning.summary(), choice.reason, folders, when_patterns(role, facts)
    )
