"""The interactive part of `init`: tick the roles, adjust anything, confirm."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import questionary

from agentteam.claude_code.names import MODEL_ALIASES, model_name
from agentteam.cli.choices import with_roles
from agentteam.cli.interactive.prompts import ask_many, ask_one, ask_text, fitted
from agentteam.cli.terminal import say
from agentteam.cli.views.team import proposal_lines, tokens
from agentteam.clients.render import known_clients
from agentteam.errors import AgentteamError
from agentteam.pipeline import Inspection, propose
from agentteam.probing.facts import COMMAND_KINDS
from agentteam.team.assemble import tune
from agentteam.team.model import EVERY_ROLE, Config
from agentteam.text import one_line

_WRITE, _CANCEL, _BACK, _OTHER = "Write this team", "Cancel", "Back", "another model id"


def pick(inspection: Inspection) -> Inspection | None:
    """The inspection with the user's choices, or None if they cancel."""
    inspection = replace(inspection, config=_roles(inspection))
    if suggested := _suggested_clients(inspection):
        inspection = replace(inspection, config=_clients(inspection, also=suggested))
    while True:
        say("\n".join(["", *proposal_lines(propose(inspection).team), ""]))
        answer = ask_one("What now?", [_WRITE, *_ADJUSTMENTS, _CANCEL])
        if answer in (_WRITE, _CANCEL):
            return inspection if answer == _WRITE else None
        inspection = replace(inspection, config=_ADJUSTMENTS[answer](inspection))


def _roles(inspection: Inspection) -> Config:
    config, library = inspection.config, inspection.library
    required = {role for name in config.workflows for role in library.workflows[name].required}
    name_width = max(map(len, library.roles))
    options = []
    for choice in inspection.choices:
        name = choice.role.name
        size = tokens(tune(choice, inspection.repo, inspection.facts, library, config))
        reason = "your own agent is kept" if name in inspection.survey.own_agents else choice.reason
        title = fitted(f"{name:{name_width}} {f'~{size}':>5} tokens  {reason}")
        options.append(questionary.Choice(title, name, checked=choice.selected))

    def keeps_required(ticked: Sequence[str]) -> bool | str:
        missing = sorted(required.difference(ticked, inspection.survey.own_agents))
        return f"The workflow cannot run without {missing[0]}." if missing else True

    ticked = ask_many("Roles", options, keeps_required)
    changed = [
        choice.role.name
        for choice in inspection.choices
        if choice.selected != (choice.role.name in ticked)
    ]
    # Undoing an earlier choice leaves no trace of it, so the role follows its triggers again.
    neutral = replace(
        config,
        with_roles=tuple(name for name in config.with_roles if name not in changed),
        without_roles=tuple(name for name in config.without_roles if name not in changed),
    )
    automatic = {
        choice.role.name
        for choice in replace(inspection, config=neutral).choices
        if choice.selected
    }
    added = [name for name in changed if name in ticked and name not in automatic]
    return with_roles(
        neutral, added, [name for name in changed if name not in ticked and name in automatic]
    )


def _models(inspection: Inspection) -> Config:
    config = inspection.config
    roles = [member.role for member in propose(inspection).team.members]
    options = [
        questionary.Choice(f"{role.name} ({role.model or 'inherit'})", role.name) for role in roles
    ]
    name = ask_one("Whose model?", [questionary.Choice("every role", EVERY_ROLE), *options, _BACK])
    if name == _BACK:
        return config
    model = ask_one("Which model?", [*MODEL_ALIASES, _OTHER])
    if model == _OTHER:
        model = model_name(ask_text("Model id:", valid=_is_model))
    return replace(
        config, models={name: model} if name == EVERY_ROLE else {**config.models, name: model}
    )


def _is_model(text: str) -> bool | str:
    try:
        return bool(model_name(text))
    except AgentteamError as error:
        return str(error)


def _commands(inspection: Inspection) -> Config:
    config, facts = inspection.config, inspection.facts
    current = {
        kind: [one_line(fact.from_root) for fact in facts.all(kind)] for kind in COMMAND_KINDS
    }
    options = [
        questionary.Choice(fitted(f"{label:20}{''.join(current[kind][:1]) or '(none)'}"), kind)
        for kind, label in COMMAND_KINDS.items()
    ]
    kind = ask_one("Which command?", [*options, _BACK])
    if kind == _BACK:
        return config
    before = "".join(current[kind][:1])
    command = ask_text(f"The {COMMAND_KINDS[kind]} (empty for none):", before).strip()
    if command == before:
        return config
    return replace(
        config, facts={**config.facts, kind: tuple(filter(None, [command, *current[kind][1:]]))}
    )


def _workflows(inspection: Inspection) -> Config:
    config, workflows = inspection.config, inspection.library.workflows
    options = [
        questionary.Choice(
            fitted(f"{name:9} {workflow.description}"), name, checked=name in config.workflows
        )
        for name, workflow in workflows.items()
    ]
    ticked = ask_many("Workflows", options, _at_least_one)
    required = {role for name in ticked for role in workflows[name].required}
    still_without = tuple(role for role in config.without_roles if role not in required)
    return replace(config, workflows=tuple(ticked), without_roles=still_without)


def _suggested_clients(inspection: Inspection) -> list[str]:
    """Those whose files the repository has. A choice made by flag stands."""
    if inspection.config.clients != Config.clients:
        return []
    others = (
        client
        for client in known_clients().values()
        if client.name not in inspection.config.clients
    )
    return [client.name for client in others if any(map(inspection.repo.exists, client.markers))]


def _clients(inspection: Inspection, also: Sequence[str] = ()) -> Config:
    options = [
        questionary.Choice(
            client.title + (" (this repository has its files)" if name in also else ""),
            name,
            checked=name in (*inspection.config.clients, *also),
        )
        for name, client in known_clients().items()
    ]
    return replace(inspection.config, clients=tuple(ask_many("Clients", options, _at_least_one)))


def _hooks(inspection: Inspection) -> Config:
    answer = ask_one("Enforce the rules with hooks in .claude/settings.json?", ["Yes", "No"])
    return replace(inspection.config, hooks=answer == "Yes")


def _at_least_one(ticked: Sequence[str]) -> bool | str:
    return bool(ticked) or "Tick at least one."


_ADJUSTMENTS: dict[str, Callable[[Inspection], Config]] = {
    "Change roles": _roles,
    "Change models": _models,
    "Change commands": _commands,
    "Change workflows": _workflows,
    "Change clients": _clients,
    "Change hooks": _hooks,
}
