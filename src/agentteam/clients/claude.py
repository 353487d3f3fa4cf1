"""Claude Code's agent files."""

from typing import Any

from agentteam import layout
from agentteam.claude_code.hook_settings import AGENT_HOOKS
from agentteam.claude_code.tools import TEAMMATE_TOOLS
from agentteam.clients.client import Client
from agentteam.clients.header import json_value, plain_value, with_header
from agentteam.repo.parsers import as_list, as_map
from agentteam.team.model import Role, Team
from agentteam.text import one_line

# For where the hooks will not find agentteam.
INSTALL_HINT = (
    "Install it with `pipx install PATH-OR-GIT-URL` or `uv tool install PATH-OR-GIT-URL`."
)


def agent_text(role: Role, prompt: str, *, guarded: bool) -> str:
    # `tools` comes early: a frontmatter that an edit cuts short loses its last keys, and no `tools` means all.
    fields = {
        "name": plain_value(role.name),
        "tools": plain_value(", ".join(dict.fromkeys((*role.tools, *TEAMMATE_TOOLS))))
        if role.tools
        else None,
        "description": json_value(one_line(role.description)),
        "model": role.model and plain_value(role.model),
        "maxTurns": str(role.max_turns or ""),
        **{key: plain_value(value) for key, value in role.passthrough.items()},
    }
    if guarded:
        fields["hooks"] = json_value(_with_guard(as_map(role.passthrough.get("hooks"))))
    return with_header(fields, prompt)


def _with_guard(hooks: dict[str, Any]) -> dict[str, Any]:
    return hooks | {
        event: [*as_list(hooks.get(event)), *ours] for event, ours in AGENT_HOOKS.items()
    }


def _read_only(team: Team) -> str:
    if team.config.hooks:
        return f"read-only is enforced, by hooks in {layout.SETTINGS}"
    return "read-only is only requested: those roles have no editing tools, but without hooks their shell can write"


CLIENT = Client(
    name="claude",
    title="Claude Code",
    programs=("claude", "claude-code"),
    markers=(".claude", "CLAUDE.md"),
    agents_folder=layout.AGENTS,
    agent_text=lambda member, team: agent_text(
        member.role, member.prompt, guarded=team.config.hooks
    ),
    has_main_agents=True,
    reads_claude_agents=True,
    skill_folders=(layout.SKILLS,),
    read_only=_read_only,
    first_step="If Claude Code is running here, restart it: it does not notice a new agents folder.",
)
