"""Changing the saved config by what the user chooses, with flags or in the picker."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from agentteam import layout
from agentteam.claude_code.names import model_name
from agentteam.clients.render import known_clients
from agentteam.errors import AgentteamError, did_you_mean
from agentteam.pipeline import Inspection
from agentteam.repo.fields import spelling
from agentteam.team.config import NEW_WORKFLOWS, names_workflows
from agentteam.team.model import EVERY_ROLE, Config, Library
from agentteam.team.own_agents import Match, matches


@dataclass(frozen=True, kw_only=True)
class TeamOptions:
    """The options that `init` and `update` share, as the user typed them."""

    with_roles: Sequence[str] = ()
    without_roles: Sequence[str] = ()
    workflows: Sequence[str] = ()
    clients: Sequence[str] = ()
    models: Sequence[str] = ()
    """Each is `MODEL` or `ROLE=MODEL`."""
    no_hooks: bool = False
    use: Sequence[str] = ()
    """Each is `ROLE=AGENT`, or `ROLE=` for our own role."""
    private: bool = False


def apply_options(inspection: Inspection, options: TeamOptions) -> Inspection:
    """Return the inspection with the options laid over its config. Raise for an unknown name."""
    library = inspection.library
    saved = inspection.config

    added = known_names("--with", "role", options.with_roles, library.roles)
    dropped = known_names("--without", "role", options.without_roles, library.roles)
    for name in added:
        if name in dropped:
            raise AgentteamError(
                f"'{name}' is given to both --with and --without", hint="Keep one."
            )

    # A first team is for the clients that are named. Later the flag only adds, so that it never
    # takes a colleague's files away.
    clients = known_names("--client", "client", options.clients, known_clients())
    if inspection.survey.has_team or not clients:
        clients = [*saved.clients, *clients]

    workflows = known_names("--workflow", "workflow", options.workflows, library.workflows)
    config = replace(
        with_roles(saved, added=added, dropped=dropped),
        workflows=_unique([*_workflows_so_far(inspection), *workflows]),
        clients=_unique(clients),
        hooks=saved.hooks and not options.no_hooks,
        private=saved.private or options.private,
    )
    config = with_models(config, _parse_models(options.models, library))
    use = _parse_use(options.use, inspection)
    for role, agent in use.items():
        if agent and role in dropped:
            raise AgentteamError(f"'{role}' is given to both --use and --without", hint="Keep one.")
    wanted_as_ours = [role for role, agent in use.items() if not agent]
    restored = frozenset([*added, *wanted_as_ours])
    inspection = replace(inspection, config=with_use(config, use), restored=restored)
    return with_sure_matches(inspection, decided=use)


def _workflows_so_far(inspection: Inspection) -> Sequence[str]:
    """Return the enabled workflows. A first team gets the usual ones, unless someone has chosen."""
    if inspection.survey.has_team or names_workflows(inspection.config_source, inspection.library):
        return inspection.config.workflows
    return NEW_WORKFLOWS


def with_use(config: Config, use: Mapping[str, str]) -> Config:
    """Return the config with these agents in these roles. An empty name asks for our own role."""
    merged = {**config.use, **use}
    filled = {role: agent for role, agent in merged.items() if agent}
    wanted = [role for role, agent in use.items() if agent]
    return replace(config, use=filled, without_roles=_without(config.without_roles, wanted))


def open_matches(inspection: Inspection) -> list[Match]:
    """Return each own agent that has no role yet, but could fill one that is ours so far."""
    own_agents = inspection.survey.own_agents
    roles = inspection.library.roles
    config = inspection.config
    without_a_role = []
    for name, agent in own_agents.items():
        if name not in roles and name not in config.use.values():
            without_a_role.append(agent)
    clients = known_clients()
    if not without_a_role or not any(clients[name].reads_claude_agents for name in config.clients):
        return []

    wanted = set(inspection.selected_roles)
    for name in config.workflows:
        for step in inspection.library.workflows[name].steps:
            wanted.update(step.named_roles)
    wanted -= {*own_agents, *inspection.filled_by, *config.without_roles}
    found = matches(without_a_role, roles, inspection.facts, inspection.repo.root.name)
    return [match for match in found if match.role in wanted]


def with_sure_matches(inspection: Inspection, decided: Collection[str] = ()) -> Inspection:
    """Return the inspection with own agents in the roles that they surely fill.

    A role that has been written stays ours until the user says otherwise, as do those `decided`.
    """
    use = {}
    for match in open_matches(inspection):
        is_settled = match.role in decided or match.role in inspection.survey.written_roles
        if not match.doubt and not is_settled:
            use[match.role] = match.agent
    if not use:
        return inspection
    return inspection.with_config(with_use(inspection.config, use))


def _parse_use(values: Sequence[str], inspection: Inspection) -> dict[str, str]:
    """Return the agent that the `--use` flags give each role. An empty name means our own role."""
    agents = sorted({*inspection.survey.own_agents, *inspection.survey.adopted_agents})
    use: dict[str, str] = {}
    for value in values:
        typed_role, equals, typed_agent = value.partition("=")
        if not equals:
            hint = "Write it as --use reviewer=code-reviewer."
            raise AgentteamError(f"--use: '{value}' is not ROLE=AGENT", hint=hint)
        role = known_names("--use", "role", [typed_role], inspection.library.roles)[0]
        agent = ""
        if typed_agent.strip().lower() not in ("", role):
            agent = _own_agent_named(typed_agent, agents)
        if use.setdefault(role, agent) != agent:
            raise AgentteamError(f"--use: '{role}' is given two agents", hint="Keep one.")
    return use


def _own_agent_named(typed: str, agents: Sequence[str]) -> str:
    if typed in agents:
        return typed
    if name := spelling(typed, agents):
        return name
    hint = f"Give the `name` of a file in {layout.AGENTS}/. `agentteam check` says if one fails."
    if agents:
        hint = f"{did_you_mean(typed, agents)} {hint}"
    raise AgentteamError(f"--use: no agent of yours loads as '{typed}'", hint=hint)


def known_names(flag: str, noun: str, given: Sequence[str], known: Collection[str]) -> list[str]:
    """Return a flag's values as `known` spells them. Raise for one that is not there."""
    names = []
    for value in given:
        name = spelling(value, known)
        if name is None:
            if "," in value:
                hint = "Repeat the flag for several values."
            else:
                hint = did_you_mean(value, known)
            raise AgentteamError(f"{flag}: unknown {noun} '{value}'", hint=hint)
        names.append(name)
    return names


def with_roles(config: Config, added: Sequence[str] = (), dropped: Sequence[str] = ()) -> Config:
    """Return the config with some roles on the team, and some off, whatever their triggers say."""
    return replace(
        config,
        with_roles=_unique([*_without(config.with_roles, dropped), *added]),
        without_roles=_unique([*_without(config.without_roles, added), *dropped]),
        use={role: agent for role, agent in config.use.items() if role not in dropped},
    )


def with_exactly_these_roles(inspection: Inspection, wanted: Collection[str]) -> Config:
    """Return a config that selects the wanted roles, with as few entries as that needs."""
    changed = []
    for choice in inspection.choices:
        if choice.selected != (choice.role.name in wanted):
            changed.append(choice.role.name)

    # Undoing an earlier choice leaves no trace of it, so the role follows its triggers again.
    config = replace(
        inspection.config,
        with_roles=_without(inspection.config.with_roles, changed),
        without_roles=_without(inspection.config.without_roles, changed),
        use={role: agent for role, agent in inspection.config.use.items() if role in wanted},
    )
    triggered = replace(inspection, config=config).selected_roles

    added = []
    dropped = []
    for name in changed:
        if name in wanted and name not in triggered:
            added.append(name)
        elif name in triggered and name not in wanted:
            dropped.append(name)
    return with_roles(config, added, dropped)


def with_models(config: Config, models: dict[str, str]) -> Config:
    """Return the config with these models, by role. One for every role replaces the saved ones."""
    if EVERY_ROLE in models:
        return replace(config, models=models)
    return replace(config, models={**config.models, **models})


def with_workflows(config: Config, library: Library, workflows: Sequence[str]) -> Config:
    """Return the config with just these workflows. A role that they require comes back."""
    without_roles = _without(config.without_roles, required_roles(library, workflows))
    return replace(config, workflows=tuple(workflows), without_roles=without_roles)


def required_roles(library: Library, workflows: Iterable[str]) -> set[str]:
    """Return the roles without which one of these workflows cannot run."""
    roles: set[str] = set()
    for name in workflows:
        roles.update(library.workflows[name].required)
    return roles


def suggested_clients(inspection: Inspection) -> list[str]:
    """Return the other clients whose files the repository has, unless the user chose already."""
    chosen = inspection.config.clients
    if chosen != Config().clients:
        return []
    suggested = []
    for name, client in known_clients().items():
        if name not in chosen and any(inspection.repo.exists(path) for path in client.markers):
            suggested.append(name)
    return suggested


def _parse_models(values: Sequence[str], library: Library) -> dict[str, str]:
    """Return the model that the `--model` flags give each role, or `EVERY_ROLE`."""
    models = {}
    for value in values:
        if "=" in value:
            typed_role, model = value.rsplit("=", 1)
            role = known_names("--model", "role", [typed_role], library.roles)[0]
            models[role] = model_name(model)
        else:
            models[EVERY_ROLE] = model_name(value)
    return models


def _unique(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(names))


def _without(names: Iterable[str], unwanted: Collection[str]) -> tuple[str, ...]:
    return tuple(name for name in names if name not in unwanted)
