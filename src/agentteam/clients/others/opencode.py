"""OpenCode's agent files."""

import re

from agentteam import layout
from agentteam.claude_code.frontmatter import Frontmatter
from agentteam.clients import loading, portable
from agentteam.clients.client import SHARED_SKILLS, Client
from agentteam.clients.header import json_value, plain_value, with_header
from agentteam.team.model import Member, Team

_PERMISSIONS = {
    "read": ("read",),
    "search": ("grep", "glob"),
    "edit": ("edit",),
    "shell": ("bash",),
    "fetch": ("webfetch",),
    "web-search": ("websearch",),
    "skills": ("skill",),
    "delegate": ("task",),
}
_MODES = ("subagent", "primary", "all")
_COLOR = re.compile(r"#[0-9a-fA-F]{6}|primary|secondary|accent|success|warning|error|info")
_ALL_LOST = "OpenCode then loads no agent at all."


def _agent_text(member: Member, team: Team) -> str:
    member = portable.fitted(member, team, "opencode")
    role, leads = member.role, portable.leads(member.role)
    granted = portable.abilities(role, team)
    # Only denials: an `allow` would overrule what the user has set.
    denied = portable.own_names(
        [ability for ability in _PERMISSIONS if ability not in granted], _PERMISSIONS
    )
    fields = {
        "name": plain_value(role.name),
        "description": json_value(_inert(role.description)),
        "mode": "primary" if leads else "subagent",
        "steps": None if leads else str(role.max_turns or ""),
        "permission": "".join(f"\n  {permission}: deny" for permission in denied),
    }
    return with_header(fields, _inert(member.prompt))


def _inert(text: str) -> str:
    """A code span right after `!` is how OpenCode's skills and commands run a shell, so no file of ours holds one."""
    return text.replace("!`", "! `")


def _header_problems(header: Frontmatter) -> loading.Problems:
    tools = header.get("tools")
    if header.field("tools") and not (
        isinstance(tools, dict) and all(type(on) is bool for on in tools.values())
    ):
        hint = f"{_ALL_LOST} Use `permission` instead."
        yield loading.at(header, "tools", "`tools` does not map each tool to true or false", hint)
    if header.field("mode") and header.get("mode") not in _MODES:
        yield loading.at(
            header, "mode", f"`mode` is not one of {', '.join(_MODES)}", f"{_ALL_LOST} Correct it."
        )
    if header.field("color") and not _COLOR.fullmatch(str(header.get("color"))):
        hint = f'{_ALL_LOST} Write it like "#3366ff".'
        yield loading.at(
            header, "color", "`color` is neither a hex colour nor one of the theme's", hint
        )
    yield from loading.not_a_count(header, "steps")
    yield from loading.claude_model(
        header.get("model"), header.line_of("model"), inherit_works=False
    )


CLIENT = Client(
    name="opencode",
    title="OpenCode",
    programs=("opencode",),
    markers=(".opencode", "opencode.json", "opencode.jsonc"),
    agents_folder=".opencode/agents",
    agent_text=_agent_text,
    load_problems=lambda text: loading.header_problems(text, _header_problems, strict=False),
    built_in_agents=("build", "plan", "general", "explore", "compaction", "summary", "title"),
    has_main_agents=True,
    skill_folders=(SHARED_SKILLS, layout.SKILLS),
    read_only=lambda team: portable.enforced_by_tools(team, with_leader=True),
    first_step="OpenCode needs no approval. If it is running here, restart it.",
)
