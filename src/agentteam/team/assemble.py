"""From the chosen roles to a tuned team."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from agentteam.claude_code.tools import MCP_PREFIX
from agentteam.probing.facts import Facts
from agentteam.repo.repo import Repo
from agentteam.team.mcp_tools import with_allowed_tools, with_mcp_tools
from agentteam.team.model import (
    EVERY_ROLE,
    Adoption,
    Choice,
    Config,
    DeniedAccess,
    ExtraAccess,
    Library,
    Member,
    OwnAgent,
    Role,
    Team,
)
from agentteam.team.role_entry import tools_for_access
from agentteam.team.selector import folders_of, refuse_dropping_required
from agentteam.team.tuning import TUNING_HEADING, Tuning
from agentteam.team.when import when_patterns

# What a role with no list of tools gets as its list, once it needs one.
_CODING_TOOLS = ("Read", "Grep", "Glob", "Edit", "Write", "Bash", "WebFetch", "WebSearch", "Skill")


def assemble(
    repo: Repo,
    facts: Facts,
    library: Library,
    config: Config,
    choices: Sequence[Choice],
    own_agents: Mapping[str, OwnAgent],
    filled_by: Mapping[str, str],
) -> Team:
    """The team: every selected role, tuned, unless an agent of the user's fills it.

    `filled_by` gives, by role, the agent of another name that fills it. If that agent is neither
    among `own_agents` nor a role, it is an adopted one.
    """
    refuse_dropping_required(library, config, [*own_agents, *filled_by])
    workflows = tuple(library.workflows[name] for name in config.workflows)
    members: dict[str, Member] = {}
    filled = []
    for choice in choices:
        name = choice.role.name
        agent = filled_by.get(name, name)
        has_a_step = any(name in workflow.roles for workflow in workflows)
        if agent in own_agents:
            if choice.selected or has_a_step:
                filled.append(_filled_role(choice, own_agents[agent], repo, facts, config))
        elif choice.selected and agent not in members:
            if agent != name and agent in library.roles:
                continue  # The user has made their agent a role, which is written as itself.
            if agent != name or agent in config.adopted:
                adoption = config.adopted.get(agent, Adoption())
                config = _with_adopted_allowances(config, name, agent, adoption)
                member = _tune_adopted(choice, adoption, repo, facts, library, config)
            else:
                member = tune(choice, repo, facts, library, config)
            members[agent] = replace(member, role=replace(member.role, name=agent))

    # An agent that has left the team must not pass its access on to a role of the same name.
    adopted = {name: entry for name, entry in config.adopted.items() if name in members}
    return Team(
        members=tuple(members.values()),
        own_agents=own_agents,
        choices=tuple(choices),
        workflows=workflows,
        facts=facts,
        config=replace(config, adopted=adopted),
        filled_by=filled_by,
        filled=tuple(filled),
    )


def tune(choice: Choice, repo: Repo, facts: Facts, library: Library, config: Config) -> Member:
    """The role as a member of this repository's team, with its model and its whole prompt."""
    role = with_mcp_tools(choice.role, facts, config)
    role = with_allowed_tools(role, config)
    model = config.models.get(role.name) or config.models.get(EVERY_ROLE)
    if model:
        role = replace(role, model=model)
    folders = _folders(role, repo, facts)
    tuning = Tuning(role, facts, config, folders)
    is_gate = any(role.name in library.workflows[name].gates for name in config.workflows)
    prompt = tuning.prompt(is_gate=is_gate)
    return Member(
        role, prompt, tuning.summary(), choice.reason, folders, when_patterns(role, facts)
    )


def _tune_adopted(
    choice: Choice, adoption: Adoption, repo: Repo, facts: Facts, library: Library, config: Config
) -> Member:
    """The role as an adopted agent fills it, with the access that the agent needs."""
    adopted = replace(choice, role=_with_adopted_access(choice.role, adoption))
    member = tune(adopted, repo, facts, library, config)
    # An auditor that may write its report is still an auditor, and has no use for a coder's lines.
    if choice.role.read_only and not adopted.role.read_only:
        return replace(member, prompt=tune(choice, repo, facts, library, config).prompt)
    return member


def _folders(role: Role, repo: Repo, facts: Facts) -> tuple[str, ...]:
    if not role.component:
        return ()
    return folders_of(role.component, repo, facts)


def _filled_role(
    choice: Choice, agent: OwnAgent, repo: Repo, facts: Facts, config: Config
) -> Member:
    """A role that the user's agent fills. Its prompt is what that agent is told as it starts."""
    from agentteam.team.orders import Orders

    role = choice.role
    section = Tuning(role, facts, config, _folders(role, repo, facts)).section()
    orders = Orders(agent.prompt)
    lines = []
    for line in section.split("\n"):
        if line != TUNING_HEADING and not orders.contradicts(line):
            lines.append(line)
    return Member(role, "\n".join(lines).strip(), when=when_patterns(role, facts))


def _with_adopted_access(role: Role, adoption: Adoption) -> Role:
    access = adoption.access or role.access
    tools = tools_for_access(role.tools, access) if adoption.access else role.tools
    if "Agent" in adoption.tools and "Agent" not in tools:
        tools = tools or _CODING_TOOLS
        tools += ("Agent",)
    return replace(role, access=access, tools=tools)


def _with_adopted_allowances(config: Config, role: str, agent: str, adoption: Adoption) -> Config:
    """The config with all that is allowed and denied to an adopted agent, under both its names."""
    mcp_tools = tuple(tool for tool in adoption.tools if tool.startswith(MCP_PREFIX))
    extra = ExtraAccess(commands=adoption.commands, tools=mcp_tools)
    denied = DeniedAccess()
    for name in dict.fromkeys([role, agent]):
        given = config.allow.get(name, ExtraAccess())
        extra = ExtraAccess(
            commands=extra.commands + given.commands,
            paths=extra.paths + given.paths,
            commit=extra.commit or given.commit,
            skills=extra.skills + given.skills,
            tools=extra.tools + given.tools,
        )
        forbidden = config.deny.get(name, DeniedAccess())
        denied = DeniedAccess(denied.commands + forbidden.commands, denied.paths + forbidden.paths)
    return replace(
        config,
        allow={**config.allow, role: extra, agent: extra},
        deny={**config.deny, role: denied, agent: denied},
    )
