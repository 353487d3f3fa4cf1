"""`add`: from Markdown agents to an update that puts them on the team as roles."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from agentteam import layout
from agentteam.clients.render import known_clients
from agentteam.configure import with_roles
from agentteam.errors import AgentteamError
from agentteam.pipeline import Inspection, inspect
from agentteam.repo.reading import read_text
from agentteam.sources.folder import MAX_FILES, Agents, add_role, local_folder, read_agents
from agentteam.sources.libraries import LibraryRequest
from agentteam.team.markdown_role import MarkdownRole, markdown_text, read_markdown_role


def agents_at(paths: Sequence[str], access: str) -> Agents:
    """Return the agents of one folder, or those of some files."""
    if len(paths) == 1 and os.path.isdir(paths[0]):
        return read_agents(local_folder(Path(paths[0]), paths[0]), access)
    if len(paths) > MAX_FILES:
        raise AgentteamError(f"more than the limit of {MAX_FILES:,} files are given")
    agents = Agents()
    for path in dict.fromkeys(paths):
        try:
            add_role(agents, read_markdown_role(read_text(Path(path), path), path, access))
        except AgentteamError as error:
            agents.refused.append(error)
    return agents


def refuse_clashes(agents: Agents, inspection: Inspection) -> None:
    """Move each role that this repository cannot take to `agents.refused`."""
    known_roles = {*inspection.library.roles, *(role.name for role in agents.roles)}
    for role in list(agents.roles):
        if error := _clash(role, inspection, known_roles):
            agents.roles.remove(role)
            agents.refused.append(error)


def _clash(role: MarkdownRole, inspection: Inspection, known: set[str]) -> AgentteamError | None:
    """Return why the role cannot be added, or None. `known` are the roles that it may extend."""
    line = role.entry.lines.get("name")
    own_agent = inspection.survey.own_agents.get(role.name)
    if own_agent and not _is_own_agent(role, inspection):
        cause = f"{own_agent.path} is already an agent named '{role.name}'"
        return AgentteamError(cause, path=role.path, line=line, hint="Rename one of them.")
    if _is_generated(role, inspection):
        return AgentteamError(f"{role.name} is a role already", path=role.path)
    for name in inspection.config.clients:
        client = known_clients()[name]
        if role.name in client.built_in_agents:
            cause = f"{client.title} has an agent of its own named '{role.name}'"
            return AgentteamError(cause, path=role.path, line=line, hint="Rename it.")
    parent = role.entry.get("extends")
    if parent and str(parent).strip().lower() not in known:
        cause = f"it extends the unknown role '{parent}'"
        return AgentteamError(cause, path=role.path, line=role.entry.lines["extends"])
    return None


def _is_own_agent(role: MarkdownRole, inspection: Inspection) -> bool:
    """Return whether the role's file is the very agent that the repository has under its name."""
    own_agent = inspection.survey.own_agents.get(role.name)
    if own_agent is None:
        return False
    return (inspection.repo.root / own_agent.path).resolve() == Path(role.path).resolve()


def _is_generated(role: MarkdownRole, inspection: Inspection) -> bool:
    """Return whether the role's file is one that we wrote, with this repository's facts in it."""
    agents_folder = (inspection.repo.root / layout.AGENTS).resolve()
    is_in_team = Path(role.path).resolve().is_relative_to(agents_folder)
    return is_in_team and role.name in inspection.survey.written_roles


def role_with_the_same_job(role: MarkdownRole, inspection: Inspection) -> str:
    """Return the team's role that is known by this one's name and would keep its steps, or ""."""
    if "joins" in role.entry or _is_own_agent(role, inspection):
        return ""
    for name in inspection.selected_roles:
        if role.name in inspection.library.roles[name].known_as:
            return name
    return ""


def with_added_roles(before: Inspection, roles: Sequence[MarkdownRole]) -> Inspection:
    """Return the repository's inspection with these roles in its library and on its team."""
    texts = {}
    for role in roles:
        texts[f"{layout.MARKDOWN_ROLES}/{role.name}.md"] = markdown_text(role)
    inspection = inspect(str(before.repo.root), LibraryRequest(added_roles=texts))

    names = frozenset(role.name for role in roles)
    taken_over = frozenset(role.name for role in roles if _is_own_agent(role, inspection))
    inspection = replace(inspection, restored=names - taken_over, taken_over=taken_over)
    # A role was asked for by name, so neither its triggers nor the config leave it out.
    left_out = [name for name in inspection.unselected_roles if name in names]
    if not left_out:
        return inspection
    return replace(inspection, config=with_roles(inspection.config, added=left_out))
