"""A team as the files of the chosen clients."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from agentteam import layout
from agentteam.clients import claude, others
from agentteam.clients.client import Client
from agentteam.clients.file import File
from agentteam.clients.manifest import manifest_text
from agentteam.clients.workflow_text import skills
from agentteam.errors import AgentteamError
from agentteam.team.model import Member, Role, Team


class _Clients(Mapping[str, Client]):
    """Knows the names at once, and imports a client only when it is asked for."""

    def __init__(self) -> None:
        found = {
            module.name: f"{others.__name__}.{module.name}"
            for module in iter_modules(others.__path__)
        }
        self._modules = {claude.CLIENT.name: claude.__name__, **found}

    def __getitem__(self, name: str) -> Client:
        client: Client = import_module(self._modules[name]).CLIENT
        return client

    def __iter__(self) -> Iterator[str]:
        return iter(self._modules)

    def __len__(self) -> int:
        return len(self._modules)


@cache
def known_clients() -> Mapping[str, Client]:
    return _Clients()


def team_files(team: Team) -> list[File]:
    clients = [known_clients()[name] for name in team.config.clients]
    return [
        *(
            _agent_file(client, member, team)
            for client in clients
            for member in _members(client, team)
        ),
        File(layout.MANIFEST, manifest_text(team)),
        *(
            File(f"{folder}/{name}/SKILL.md", text)
            for folder in skill_folders(clients)
            for name, text in skills(team).items()
        ),
    ]


def skill_folders(clients: Sequence[Client]) -> list[str]:
    """As few as serve them all: a client that finds a skill in two folders may list it twice."""
    folders: list[str] = []
    for client in sorted(clients, key=lambda client: (len(client.skill_folders), client.name)):
        if not any(folder in folders for folder in client.skill_folders):
            folders.append(client.skill_folders[0])
    return folders


def _members(client: Client, team: Team) -> Sequence[Member]:
    if client is claude.CLIENT:
        return team.members
    from agentteam.clients.portable import members_for

    return members_for(
        team, with_leader=client.has_main_agents, sees_own_agents=client.reads_claude_agents
    )


def _agent_file(client: Client, member: Member, team: Team) -> File:
    if member.role.name in client.built_in_agents:
        raise _name_taken(member.role, client)
    return File(
        client.agent_path(member.role.name), client.agent_text(member, team), member.role.name
    )


def _name_taken(role: Role, client: Client) -> AgentteamError:
    path, line = role.origins.get("name", (None, None))
    hint = f"Rename the role, say to 'team-{role.name}', or pass --without {role.name}."
    return AgentteamError(
        f"{client.title} has a built-in agent named '{role.name}'", path=path, line=line, hint=hint
    )
