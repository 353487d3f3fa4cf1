"""Changing the saved config by what the user chooses, with flags or in the picker."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from agentteam.claude_code.names import model_name
from agentteam.clients.render import known_clients
from agentteam.errors import AgentteamError, did_you_mean
from agentteam.pipeline import Inspection
from agentteam.repo.fields import spelling
from agentteam.team.model import EVERY_ROLE, Config, Library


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
        workflows=_unique([*saved.workflows, *workflows]),
        clients=_unique(clients),
        hooks=saved.hooks and not options.no_hooks,
    )
    config = with_models(config, _parse_models(options.models, library))
    return replace(inspection, config=config, restored=frozenset(added))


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
    )


def with_exactly_these_roles(inspection: Inspection, wanted: Collection[str]) -> Config:
    """Return a config that selects the wanted roles, and records no more than that takes."""
    changed = []
    for choice in inspection.choices:
        if choice.selected != (choice.role.name in wanted):
            changed.append(choice.role.name)

    # Undoing an earlier choice leaves no trace of it, so the role follows its triggers again.
    config = replace(
        inspection.config,
        with_roles=_without(inspection.config.with_roles, changed),
        without_roles=_without(inspection.config.without_roles, changed),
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
