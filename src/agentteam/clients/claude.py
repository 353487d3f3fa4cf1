"""Claude Code's agent files."""

from typing import Any

from agentteam import layout
from agentteam.claude_code.hook_settings import SETTINGS, agent_hooks
from agentteam.claude_code.tools import TEAMMATE_TOOLS
from agentteam.clients.client import Client
from agentteam.clients.header import json_value, plain_value, with_header
from agentteam.repo.parsers import as_list, as_map
from agentteam.runtime.policy import WATCH
from agentteam.team.model import Member, Role, Team
from agentteam.text import listed, one_line


def agent_text(role: Role, prompt: str, *, guarded: bool, watch: bool = False) -> str:
    """The role's agent file. A `guarded` one carries the hook that guards it in a subdirectory."""
    # `tools` comes early: a frontmatter that an edit cuts short loses its last keys, and an agent
    # with no `tools` gets them all.
    fields = {"name": plain_value(role.name)}
    if role.tools:
        tools = dict.fromkeys((*_with_powershell(role), *TEAMMATE_TOOLS))
        fields["tools"] = plain_value(", ".join(tools))
    fields["description"] = json_value(one_line(role.description))
    if role.model:
        fields["model"] = plain_value(role.model)
    if role.max_turns:
        fields["maxTurns"] = str(role.max_turns)
    for key, value in role.passthrough.items():
        fields[key] = plain_value(value)
    if guarded:
        fields["hooks"] = json_value(_with_guard(as_map(role.passthrough.get("hooks")), watch))
    return with_header(fields, prompt)


def _with_powershell(role: Role) -> list[str]:
    """The role's tools, with PowerShell after Bash. Windows without Git Bash has no other shell."""
    tools = []
    for tool in role.tools:
        tools.append(tool)
        if tool == "Bash":
            tools.append("PowerShell")
    return tools


def _with_guard(own_hooks: dict[str, Any], watch: bool) -> dict[str, Any]:
    hooks = dict(own_hooks)
    for event, ours in agent_hooks(watch=watch).items():
        hooks[event] = [*as_list(hooks.get(event)), *ours]
    return hooks


def _member_text(member: Member, team: Team) -> str:
    watch = team.config.guard == WATCH
    return agent_text(member.role, member.prompt, guarded=team.config.hooks, watch=watch)


def _read_only(team: Team) -> str:
    """The proposal's words on whether read-only is enforced, watched or only requested."""
    if not any(member.role.read_only for member in team.members):
        return "no read-only role is ours, and the hooks do not limit what your own agents edit"
    if not team.config.hooks or team.config.settings_file in team.files_left_alone:
        return (
            "read-only is only requested: those roles have no editing tools, "
            "but without hooks their shell can write"
        )
    words = f"read-only is enforced, by hooks in {team.config.settings_file}"
    if team.config.guard == WATCH:
        words = "read-only is watched: hooks refuse known harm, and report any other change"
    own = []
    for choice in team.choices:
        if choice.role.read_only and choice.role.name in team.own_agents:
            own.append(choice.role.name)
    if own:
        words += f", but not for your own {listed(own)}"
    return words


CLIENT = Client(
    name="claude",
    title="Claude Code",
    programs=("claude", "claude-code"),
    markers=(".claude", "CLAUDE.md"),
    agents_folder=layout.AGENTS,
    agent_text=_member_text,
    has_main_agents=True,
    reads_claude_agents=True,
    skill_folders=(layout.SKILLS,),
    read_only=_read_only,
    hook_file=SETTINGS,
    first_step=(
        "If Claude Code is running here, restart it: it does not notice a new agents folder."
    ),
)
