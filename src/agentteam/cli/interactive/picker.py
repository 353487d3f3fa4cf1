"""The interactive part of `init`: tick the roles, adjust anything, confirm."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from agentteam import configure
from agentteam.claude_code.names import MODEL_ALIASES, model_name
from agentteam.cli.interactive.prompts import Escape, ask_many, ask_one, ask_text, option
from agentteam.cli.terminal import say, say_lines, warn, wrap
from agentteam.cli.views.team import estimated_tokens, model_label, team_lines
from agentteam.clients.render import known_clients
from agentteam.errors import AgentteamError
from agentteam.pipeline import Inspection, propose, team_for
from agentteam.probing.facts import COMMAND_KINDS
from agentteam.probing.kinds import KIND_BY_NAME
from agentteam.runtime.policy import STRICT, WATCH
from agentteam.team.model import EVERY_ROLE, Config
from agentteam.text import one_line

_WRITE = "Write this team"
_PREVIEW = "Preview a role"
_CANCEL = "Cancel"
_CHANGE_AGENTS = "Change which of your agents fills a role"
_OUR_ROLE = ""
_BACK = "Back"
_OTHER_MODEL = "another model id"


def pick_team(inspection: Inspection) -> Inspection | None:
    """Return the inspection with the user's choices, or None if they cancel."""
    try:
        return _pick_team(inspection)
    except Escape:
        return None


def _pick_team(inspection: Inspection) -> Inspection | None:
    decided = inspection.selected_roles
    inspection = replace(inspection, config=_ask_for_roles(inspection))
    inspection = configure.with_sure_matches(inspection, decided)
    if suggested := configure.suggested_clients(inspection):
        inspection = replace(inspection, config=_ask_for_clients(inspection, suggested))

    while True:
        team = propose(inspection).team
        say()
        say_lines(team_lines(team, configure.open_matches(inspection)))
        say()
        adjustments = list(_ADJUSTMENTS)
        if not inspection.survey.own_agents:
            adjustments.remove(_CHANGE_AGENTS)
        answer = ask_one("What now?", [_WRITE, *adjustments, _PREVIEW, _CANCEL])
        if answer == _WRITE:
            return inspection
        if answer == _CANCEL:
            return None
        before = inspection
        with suppress(Escape):  # It leads back to this menu.
            if answer == _PREVIEW:
                _preview_roles(inspection)
            else:
                inspection = replace(inspection, config=_ADJUSTMENTS[answer](inspection))
        # A role that has just joined may be one that the user has an agent for.
        inspection = configure.with_sure_matches(inspection, decided=before.selected_roles)


def _preview_roles(inspection: Inspection) -> None:
    """Show the prompt that a role would have here, until the user has seen enough."""
    choices = {choice.role.name: choice for choice in inspection.choices}
    options = []
    for name in inspection.selected_roles:
        options.append(option(name, name, about=choices[name].role.description))
    for name in inspection.unselected_roles:
        options.append(
            option(f"{name} (not on the team)", name, about=choices[name].role.description)
        )

    while (name := ask_one("Which role?", [*options, _BACK])) != _BACK:
        say()
        for line in inspection.tuned(choices[name]).prompt.split("\n"):
            say(wrap("  ", line))
        say()
        if ask_one("Seen enough?", [_BACK, "Preview another"]) == _BACK:
            return


def _ask_for_roles(inspection: Inspection) -> Config:
    own_agents = inspection.survey.own_agents
    name_width = max(map(len, inspection.library.roles))
    options = []
    for choice in inspection.choices:
        name = choice.role.name
        size = f"~{estimated_tokens(inspection.tuned(choice))}"
        reason = choice.reason
        if name in own_agents and name not in inspection.filled_by:
            reason = "your own agent is kept"
        columns = f"{name:{name_width}} {size:>5} tokens  "
        about = choice.role.description
        options.append(
            option(columns + reason, name, ticked=choice.selected, indent=len(columns), about=about)
        )

    required = configure.required_roles(inspection.library, inspection.config.workflows)

    def has_required_roles(ticked: Sequence[str]) -> bool | str:
        for name in sorted(required):
            if name not in ticked and name not in own_agents:
                return f"The workflow cannot run without {name}."
        return True

    ticked = ask_many("Roles", options, has_required_roles)
    return configure.with_exactly_these_roles(inspection, ticked)


def _ask_who_fills_a_role(inspection: Inspection) -> Config:
    own_agents = inspection.survey.own_agents
    options = []
    for name in inspection.selected_roles:
        agent = inspection.filled_by.get(name, name)
        who = agent if agent in own_agents else "ours"
        options.append(option(f"{name} ({who})", name))
    role = ask_one("Which role?", [*options, _BACK])
    if role == _BACK:
        return inspection.config

    likely = [match.agent for match in configure.open_matches(inspection) if match.role == role]
    whose = "your own" if role in own_agents else "our"
    options = [option(f"{whose} {role}", _OUR_ROLE)]
    for name in dict.fromkeys([*likely, *sorted(own_agents)]):
        if name != role:
            options.append(option(name, name))
    config = configure.with_use(inspection.config, {role: ask_one("Who fills it?", options)})
    try:
        # This raises if the agent would judge or release its own work.
        team_for(inspection.with_config(config))
    except AgentteamError as error:
        warn(f"{error.cause}, so nothing is changed.")
        return inspection.config
    return config


def _ask_for_model(inspection: Inspection) -> Config:
    options = [option("every role", EVERY_ROLE)]
    for member in propose(inspection).team.members:
        name = member.role.name
        options.append(option(f"{name} ({model_label(member)})", name))
    role = ask_one("Whose model?", [*options, _BACK])
    if role == _BACK:
        return inspection.config

    model = ask_one("Which model?", [*MODEL_ALIASES, _OTHER_MODEL])
    if model == _OTHER_MODEL:
        model = model_name(ask_text("Model id:", validate=_is_model))
    return configure.with_models(inspection.config, {role: model})


def _is_model(text: str) -> bool | str:
    try:
        return bool(model_name(text))
    except AgentteamError as error:
        return str(error)


def _ask_for_command(inspection: Inspection) -> Config:
    config = inspection.config
    options = []
    for kind, label in COMMAND_KINDS.items():
        if not KIND_BY_NAME[kind].for_lead:  # Those have fields that one line cannot edit.
            continue
        commands = _commands(inspection, kind)
        shown = commands[0] if commands else "(none)"
        options.append(option(f"{label:20}{shown}", kind, indent=20))
    kind = ask_one("Which command?", [*options, _BACK])
    if kind == _BACK:
        return config

    # Only the first command of a kind is edited. Those of other folders stay.
    commands = _commands(inspection, kind)
    old_command = commands.pop(0) if commands else ""
    new_command = ask_text(f"The {COMMAND_KINDS[kind]} (empty for none):", old_command).strip()
    if new_command == old_command:
        return config
    if new_command:
        commands.insert(0, new_command)
    return replace(config, facts={**config.facts, kind: tuple(commands)})


def _commands(inspection: Inspection, kind: str) -> list[str]:
    return [one_line(fact.from_root) for fact in inspection.facts.all(kind)]


def _ask_for_workflows(inspection: Inspection) -> Config:
    options = []
    for name, workflow in inspection.library.workflows.items():
        is_enabled = name in inspection.config.workflows
        column = f"{name:9} "
        title = column + workflow.description
        options.append(option(title, name, ticked=is_enabled, indent=len(column)))
    ticked = ask_many("Workflows", options, _at_least_one)
    return configure.with_workflows(inspection.config, inspection.library, ticked)


def _ask_for_clients(inspection: Inspection, suggested: Sequence[str] = ()) -> Config:
    options = []
    for name, client in known_clients().items():
        if name in suggested:
            title = f"{client.title} (this repository has its files)"
            options.append(option(title, name, ticked=True))
        else:
            options.append(option(client.title, name, ticked=name in inspection.config.clients))
    ticked = ask_many("Clients", options, _at_least_one)
    return replace(inspection.config, clients=tuple(ticked))


def _ask_about_hooks(inspection: Inspection) -> Config:
    question = f"Enforce the rules with hooks in {inspection.config.settings_file}?"
    answer = ask_one(question, ["Yes", "No"])
    return replace(inspection.config, hooks=answer == "Yes")


def _ask_about_guard(inspection: Inspection) -> Config:
    options = [
        option("strict: refuse it, unless the role may edit code", STRICT),
        option("watch: leave it to the client, and report any file that it changes", WATCH),
    ]
    answer = ask_one("What if a role runs a program that the guard does not know?", options)
    return replace(inspection.config, guard=answer)


def _at_least_one(ticked: Sequence[str]) -> bool | str:
    if not ticked:
        return "Tick at least one."
    return True


# The entries of the menu. Each asks its questions, and returns the changed config.
_ADJUSTMENTS: dict[str, Callable[[Inspection], Config]] = {
    "Change roles": _ask_for_roles,
    "Change models": _ask_for_model,
    "Change commands": _ask_for_command,
    "Change workflows": _ask_for_workflows,
    "Change clients": _ask_for_clients,
    "Change hooks": _ask_about_hooks,
    "Change the guard (strict or watch)": _ask_about_guard,
    _CHANGE_AGENTS: _ask_who_fills_a_role,
}
