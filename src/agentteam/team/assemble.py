"""From the chosen roles to a tuned team."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from agentteam.probing.facts import Facts
from agentteam.repo.repo import Repo
from agentteam.team.model import EVERY_ROLE, Choice, Config, Library, Member, Team
from agentteam.team.selector import folders_of, refuse_dropping_required
from agentteam.team.tuning import Tuning


def assemble(
    repo: Repo,
    facts: Facts,
    library: Library,
    config: Config,
    choices: Sequence[Choice],
    own_agents: Mapping[str, str],
) -> Team:
    refuse_dropping_required(library, config, own_agents)
    written = [
        choice for choice in choices if choice.selected and choice.role.name not in own_agents
    ]
    return Team(
        members=tuple(tune(choice, repo, facts, library, config) for choice in written),
        own_agents=own_agents,
        choices=tuple(choices),
        workflows=tuple(library.workflows[name] for name in config.workflows),
        facts=facts,
        config=config,
    )


def tune(choice: Choice, repo: Repo, facts: Facts, library: Library, config: Config) -> Member:
    role = choice.role
    role = replace(
        role, model=config.models.get(role.name) or config.models.get(EVERY_ROLE) or role.model
    )
    folders = folders_of(role.component, repo, facts) if role.component else ()
    tuning = Tuning(role, facts, config, folders)
    is_gate = any(role.name in library.workflows[name].gates for name in config.workflows)
    return Member(role, tuning.prompt(is_gate=is_gate), tuning.summary(), choice.reason, folders)
