"""A team as the files of the chosen clients."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from importlib import import_module

from agentteam import footprints, layout
from agentteam.claude_code.hook_settings import HookFile
from agentteam.clients.client import Client
from agentteam.clients.file import File
from agentteam.clients.manifest import manifest_text
from agentteam.clients.portable import members_for
from agentteam.clients.skills import skills
from agentteam.errors import AgentteamError
from agentteam.team.model import Config, Member, Role, Team

# Every workflow's skill, and the one through which roles check a fact.
_OUR_SKILLS = ("agent-team*", "fact-check")


class _Clients(Mapping[str, Client]):
    """Knows the names at once, and imports a client only when it is asked for."""

    def __getitem__(self, name: str) -> Client:
        client: Client = import_module(footprints.client_modules()[name]).CLIENT
        return client

    def __iter__(self) -> Iterator[str]:
        return iter(footprints.client_modules())

    def __len__(self) -> int:
        return len(footprints.client_modules())


def known_clients() -> Mapping[str, Client]:
    """Every client by its name, Claude Code first."""
    return _Clients()


def team_paths() -> list[str]:
    """The sorted paths where any known client keeps agents, hooks or our skills.

    One may end in `*`.
    """
    paths = set()
    for client in known_clients().values():
        paths.add(client.agents_folder)
        paths.update(client.hook_paths)
        for folder in client.skill_folders:
            paths.update(f"{folder}/{skill}" for skill in _OUR_SKILLS)
    return sorted(paths)


def hook_files(names: Iterable[str], config: Config | None = None) -> list[HookFile]:
    """The files in which these clients look for our hook, each once."""
    by_path = {}
    for name in names:
        file = known_clients()[name].hook_file
        if file is None:
            continue
        if config and file.path == layout.SETTINGS:
            file = file._replace(path=config.settings_file)  # A private team has the local one.
        by_path[file.path] = file
    return list(by_path.values())


def runs_hooks(names: Iterable[str]) -> bool:
    """Whether any of these clients can run our hook, and so needs the policy."""
    return any(known_clients()[name].hook_paths for name in names)


def team_files(team: Team) -> list[File]:
    """The agent files, the manifest and the skills, for the clients in the team's config."""
    clients = [known_clients()[name] for name in team.config.clients]
    files = []
    for client in clients:
        for member in _members(client, team):
            files.append(_agent_file(client, member, team))
        if team.config.hooks:
            for path, plugin_text in client.hook_plugins.items():
                files.append(File(path, plugin_text()))
    files.append(File(layout.MANIFEST, manifest_text(team)))
    for folder in skill_folders(clients):
        for name, text in skills(team).items():
            files.append(File(f"{folder}/{name}/SKILL.md", text))
    return files


def skill_folders(clients: Sequence[Client]) -> list[str]:
    """As few folders as serve all the clients: one that finds a skill twice may list it twice."""
    folders: list[str] = []
    # A client with no choice of folder goes first, so that the others can share its folder.
    for client in sorted(clients, key=lambda client: (len(client.skill_folders), client.name)):
        if not any(folder in folders for folder in client.skill_folders):
            folders.append(client.skill_folders[0])
    return folders


def _members(client: Client, team: Team) -> Sequence[Member]:
    return members_for(
        team, with_leader=client.has_main_agents, sees_own_agents=client.reads_claude_agents
    )


def _agent_file(client: Client, member: Member, team: Team) -> File:
    name = member.role.name
    if name in client.built_in_agents:
        raise _name_taken(member.role, client)
    return File(client.agent_path(name), client.agent_text(member, team), role=name)


def _name_taken(role: Role, client: Client) -> AgentteamError:
    path, line = role.origins.get("name", (None, None))
    return AgentteamError(
        f"{client.title} has a built-in agent named '{role.name}'",
        path=path,
        line=line,
        hint=f"Rename the role, say to 'team-{role.name}', or pass --without {role.name}.",
    )
