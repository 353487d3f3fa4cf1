"""A team as the files of the chosen clients."""

from agentteam import layout
from agentteam.clients import claude
from agentteam.clients.client import Client
from agentteam.clients.file import File
from agentteam.clients.manifest import manifest_text
from agentteam.clients.workflow_text import skills
from agentteam.team.model import Team


def known_clients() -> dict[str, Client]:
    return {claude.CLIENT.name: claude.CLIENT}


def team_files(team: Team) -> list[File]:
    clients = [known_clients()[name] for name in team.config.clients]
    return [
        *(client.agent_file(member, team) for client in clients for member in team.members),
        File(layout.MANIFEST, manifest_text(team)),
        *(File(f"{layout.SKILLS}/{name}/SKILL.md", text) for name, text in skills(team).items()),
    ]
