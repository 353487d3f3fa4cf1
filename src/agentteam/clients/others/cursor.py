"""Cursor's agent files."""

from agentteam import layout
from agentteam.claude_code.frontmatter import as_written
from agentteam.clients import loading, portable
from agentteam.clients.client import Client
from agentteam.clients.header import json_value, plain_value, with_header
from agentteam.errors import AgentteamError
from agentteam.team.model import Member, Team
from agentteam.text import one_line


def _agent_text(member: Member, team: Team) -> str:
    # Cursor splits the header into lines and reads no YAML, so quotes would become part of a name.
    fields = {
        "name": plain_value(member.role.name),
        "description": json_value(one_line(member.role.description)),
    }
    if portable.needs_no_writes(member.role, team):
        fields["readonly"] = "true"
    return with_header(fields, member.prompt)


def _load_problems(text: str) -> loading.Problems:
    header = as_written(text)
    prompt = header.body if header else text
    if not prompt.strip():
        yield AgentteamError("has no prompt", line=1, hint="Write one below the frontmatter.")
    if header and (readonly := header.field("readonly")) and readonly.value == "true":
        yield loading.problem_at(
            header,
            "readonly",
            "`readonly` is in quotes, so the agent can edit",
            "Write `readonly: true`.",
        )


def _read_only(team: Team) -> str:
    return "access and workflows are only requested; we have not tested this client"


CLIENT = Client(
    name="cursor",
    title="Cursor",
    programs=("cursor-agent",),
    markers=(".cursor", ".cursorrules"),
    agents_folder=".cursor/agents",
    agent_text=_agent_text,
    load_problems=_load_problems,
    built_in_agents=("explore", "bash", "browser"),
    reads_claude_agents=True,
    skill_folders=(layout.SHARED_SKILLS, layout.SKILLS),
    read_only=_read_only,
    first_step="Cursor asks you to trust the folder before it loads the agents.",
)
