"""GitHub Copilot's agent files, for its CLI and for VS Code."""

from agentteam import layout
from agentteam.claude_code.frontmatter import Frontmatter
from agentteam.clients import loading, portable
from agentteam.clients.client import SHARED_SKILLS, Client
from agentteam.clients.header import json_value, plain_value, with_header
from agentteam.team.model import Member, Team

_TOOLS = {
    "read": ("read",),
    "search": ("search",),
    "edit": ("edit",),
    "shell": ("execute",),
    "fetch": ("web",),
    "web-search": ("web",),
    "delegate": ("agent",),
}


def _agent_text(member: Member, team: Team) -> str:
    member = portable.adapted(member, team, "copilot")
    role = member.role
    # Always a list: without one the role could start other roles.
    tools = portable.client_tools(portable.abilities(role, team), _TOOLS)
    fields = {
        "name": plain_value(role.name),
        "description": json_value(role.description),
        "tools": f"[{', '.join(tools)}]",
    }
    if portable.leads(role):
        fields["disable-model-invocation"] = "true"
    return with_header(fields, _defused(member.prompt))


def _defused(text: str) -> str:
    """The text with spaces inside `{{cwd}}`, which Copilot would otherwise fill in."""
    return text.replace("{{cwd}}", "{{ cwd }}")


def _header_problems(header: Frontmatter) -> loading.Problems:
    return loading.missing_text(header, "description")


CLIENT = Client(
    name="copilot",
    title="GitHub Copilot",
    programs=("copilot",),
    markers=(
        ".github/agents",
        ".github/copilot-instructions.md",
        ".github/instructions",
        ".github/prompts",
    ),
    agents_folder=".github/agents",
    agent_infix=".agent",
    agent_text=_agent_text,
    load_problems=lambda text: loading.header_problems(text, _header_problems, strict=True),
    built_in_agents=(
        "explore",
        "task",
        "general-purpose",
        "code-review",
        "research",
        "security-review",
    ),
    has_main_agents=True,
    reads_claude_agents=True,
    skill_folders=(SHARED_SKILLS, layout.SKILLS),
    read_only=lambda team: portable.enforced_by_tools(team, with_leader=True),
    first_step=(
        "Copilot asks you to trust the folder: in VS Code's Restricted Mode it has no agents."
    ),
)
