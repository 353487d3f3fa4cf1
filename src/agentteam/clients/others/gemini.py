"""Gemini CLI's agent files."""

import re

from agentteam.claude_code.frontmatter import Frontmatter
from agentteam.claude_code.tools import TOOLS as CLAUDE_TOOLS
from agentteam.clients import loading, portable
from agentteam.clients.client import SHARED_SKILLS, Client
from agentteam.clients.header import json_value, plain_value, with_header
from agentteam.errors import AgentteamError, did_you_mean
from agentteam.team.model import Member, Team

_TOOLS = {
    "read": ("read_file",),
    "search": ("grep_search", "glob", "list_directory"),
    "edit": ("write_file", "replace"),
    "shell": ("run_shell_command",),
    "fetch": ("web_fetch",),
    "web-search": ("google_web_search",),
    "skills": ("activate_skill",),
}
_KEYS = (
    *("name", "description", "kind", "display_name", "tools", "mcp_servers"),
    *("model", "temperature", "max_turns", "timeout_mins"),
)
_PLACEHOLDER = re.compile(r"\$\{(\w+)\}", re.ASCII)
_FILLED_IN = ("query", "cliVersion", "activeModel", "today")
_DEFAULT_MINUTES = 10


def _agent_text(member: Member, team: Team) -> str:
    member = portable.fitted(member, team, "gemini")
    role = member.role
    tools = portable.own_names(portable.abilities(role, team), _TOOLS)
    fields = {
        "name": plain_value(role.name),
        "description": json_value(role.description),
        "tools": None if portable.inherits_tools(role, team) else f"[{', '.join(tools)}]",
        "max_turns": str(role.max_turns or ""),
        # A minute a turn, so that the turn cap ends a long job and not the clock.
        "timeout_mins": str(max(role.max_turns, _DEFAULT_MINUTES)) if role.max_turns else None,
    }
    return with_header(fields, _PLACEHOLDER.sub(_inert, member.prompt))


def _inert(placeholder: re.Match[str]) -> str:
    """There is no escape, so it becomes another spelling of the same shell variable."""
    name, following = placeholder[1], placeholder.string[placeholder.end() :][:1]
    return (
        f"${{{name}-}}" if name.isdigit() or following.isalnum() or following == "_" else f"${name}"
    )


def _load_problems(text: str) -> loading.Problems:
    # An agent that runs elsewhere has other keys, and a file may hold a list of those.
    if not re.search(r"^[ \t-]*(kind: *[\"']?remote|agent_card_\w+:)", text, re.MULTILINE):
        yield from loading.header_problems(text, _header_problems, strict=True)


def _header_problems(header: Frontmatter) -> loading.Problems:
    yield from loading.missing(header, "name", "description")
    if isinstance(name := header.get("name"), str) and re.search(r"[^a-z0-9_-]", name):
        yield loading.at(
            header, "name", f"'{name}' is not a usable name", "Use a-z, 0-9, `-` and `_` only."
        )
    for field in header.fields:
        if field.key not in _KEYS:
            yield loading.at(
                header,
                field.key,
                f"has the unknown key `{field.key}`",
                did_you_mean(field.key, _KEYS),
            )
    tools = header.get("tools")
    if header.field("tools") and not isinstance(tools, list):
        yield loading.at(
            header, "tools", "`tools` is not a list", "Write it like `[read_file, glob]`."
        )
    elif foreign := [tool for tool in tools or () if tool in CLAUDE_TOOLS]:
        hint = f"Choose from: {', '.join(portable.own_names(_TOOLS, _TOOLS))}."
        yield loading.at(header, "tools", f"'{foreign[0]}' is a tool of Claude Code", hint)
    yield from loading.not_a_count(header, "max_turns", "timeout_mins")
    yield from loading.claude_model(
        header.get("model"), header.line_of("model"), inherit_works=True
    )
    for number, line in enumerate(header.body.split("\n"), header.body_line):
        if unknown := next(
            (found for found in _PLACEHOLDER.finditer(line) if found[1] not in _FILLED_IN), None
        ):
            cause = f"`{unknown[0]}` makes every call of the agent fail"
            yield AgentteamError(cause, line=number, hint=f"Write `{_inert(unknown)}`.")


CLIENT = Client(
    name="gemini",
    title="Gemini CLI",
    programs=("gemini", "gemini-cli"),
    markers=(".gemini", "GEMINI.md"),
    agents_folder=".gemini/agents",
    agent_text=_agent_text,
    load_problems=_load_problems,
    built_in_agents=("generalist",),
    skill_folders=(SHARED_SKILLS,),
    read_only=lambda team: portable.enforced_by_tools(team, with_leader=False),
    first_step="Gemini CLI asks you to trust the folder and to approve the agents, and again whenever one changes.",
)
