"""`agentteam add`: make Markdown agents into roles, and put them on the team."""

import argparse
import os
from collections.abc import Sequence
from typing import NoReturn

from agentteam.add import agents_at, refuse_clashes, role_with_the_same_job, with_added_roles
from agentteam.cli import exit_codes
from agentteam.cli.consent import should_ask, turn_to_write
from agentteam.cli.subcommands.update import update_team
from agentteam.cli.terminal import note, say
from agentteam.cli.views.libraries import show_library_changes
from agentteam.configure import known_names
from agentteam.errors import AgentteamError
from agentteam.pipeline import Inspection, inspect
from agentteam.sources.folder import Agents, notes_of
from agentteam.team.markdown_role import MarkdownRole
from agentteam.team.model import ACCESS_LEVELS


def run(arguments: argparse.Namespace) -> int:
    sources = list(arguments.sources)
    path = None
    if len(sources) > 1 and os.path.isdir(sources[-1]):
        path = sources.pop()
    with turn_to_write(arguments, path):
        return _add(sources, path, arguments)


def _add(sources: list[str], path: str | None, arguments: argparse.Namespace) -> int:
    access = ""
    if arguments.access is not None:
        access = known_names("--access", "level", [arguments.access], ACCESS_LEVELS)[0]

    before = inspect(path)
    agents = agents_at(sources, access)
    refuse_clashes(agents, before)
    if not agents.roles:
        _refuse_all(agents, sources[0])
    if arguments.only:
        # What is wrong with the rest of the folder is of no concern then.
        agents = Agents(_named(agents, arguments.only))
    elif os.path.isdir(sources[0]) and len(agents.roles) > 1 and should_ask(arguments):
        agents.roles = _picked(agents.roles)
    if not agents.roles:
        say("Nothing was written.")
        return exit_codes.DONE

    inspection = with_added_roles(before, agents.roles)
    show_library_changes(inspection, as_json=arguments.json, notes=_notes(agents, before))
    exit_code = update_team(inspection, arguments)
    if agents.refused:
        return exit_codes.NEEDS_ATTENTION
    return exit_code


def _notes(agents: Agents, before: Inspection) -> list[str]:
    """Return what to know before accepting: what was changed, replaced or refused."""
    notes = [*notes_of(agents.roles), *agents.notes]
    for role in agents.roles:
        known = before.library.roles.get(role.name)
        prompt = role.entry.get("prompt_body")
        # A library's rule for every role follows the prompt.
        if known and prompt and not known.prompt_body.startswith(prompt):
            notes.append(f"{role.path}: it replaces the prompt of the role {role.name}")
        if other := role_with_the_same_job(role, before):
            notes.append(
                f"{role.path}: it gets no step in a workflow, since {other} does that job. "
                f"Give it `name: {other}` to take the job over, or `joins: {other}` to share it"
            )
    for error in agents.refused:
        notes.append(f"not added: {error}")
    if not before.survey.has_team:
        notes.append("this repository has no team yet, so the whole team is proposed")
    return notes


def _refuse_all(agents: Agents, source: str) -> NoReturn:
    if not agents.refused:
        hint = "An agent is a .md file with a 'name' in its frontmatter."
        raise AgentteamError("holds no agent", path=source, hint=hint)
    *others, last = agents.refused
    for error in others:
        note(f"not added: {error}")
    raise last


def _named(agents: Agents, names: Sequence[str]) -> list[MarkdownRole]:
    """Return the agents that `--only` names. Raise the error of one that was refused."""
    by_name = {role.name: role for role in agents.roles}
    for error in agents.refused:
        file_name = os.path.basename(error.path or "").removesuffix(".md")
        if file_name in names and file_name not in by_name:
            raise error
    wanted = known_names("--only", "agent", names, by_name)
    return [role for role in agents.roles if role.name in wanted]


def _picked(roles: Sequence[MarkdownRole]) -> list[MarkdownRole]:
    """Return the agents that the user ticks."""
    from agentteam.cli.interactive.prompts import ask_many, option

    options = []
    for role in roles:
        options.append(option(f"{role.name}  {role.entry.get('description', '')}", role.name))
    wanted = ask_many("Which agents should join the team?", options)
    return [role for role in roles if role.name in wanted]
