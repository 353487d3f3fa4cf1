"""Gemini CLI's agent files."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from agentteam import layout
from agentteam.claude_code.frontmatter import Frontmatter
from agentteam.claude_code.tools import TOOLS
from agentteam.clients import loading, portable
from agentteam.clients.client import Client, Trust
from agentteam.clients.header import json_value, plain_value, with_header
from agentteam.errors import AgentteamError, did_you_mean
from agentteam.repo.parsers import as_list, as_map, dig, parse_jsonc
from agentteam.team.model import Member, Team
from agentteam.text import listed

_GEMINI_TOOLS = {
    "read": ("read_file",),
    "search": ("grep_search", "glob", "list_directory"),
    "edit": ("write_file", "replace"),
    "shell": ("run_shell_command",),
    "fetch": ("web_fetch",),
    "web-search": ("google_web_search",),
    "skills": ("activate_skill",),
}
# Any other key drops the agent.
_KEYS = (
    "name",
    "description",
    "kind",
    "display_name",
    "tools",
    "mcp_servers",
    "model",
    "temperature",
    "max_turns",
    "timeout_mins",
)
_NOT_IN_A_NAME = re.compile(r"[^a-z0-9_-]")
# An agent that runs elsewhere has other keys, and a file may hold a list of such agents.
_REMOTE_AGENT = re.compile(r"^[ \t-]*(kind: *[\"']?remote|agent_card_\w+:)", re.MULTILINE)
# Gemini CLI fills in each `${name}` of a prompt, and fails on one that it does not know.
_PLACEHOLDER = re.compile(r"\$\{(\w+)\}", re.ASCII)
_KNOWN_PLACEHOLDERS = ("query", "cliVersion", "activeModel", "today")
_DEFAULT_MINUTES = 10


def _agent_text(member: Member, team: Team) -> str:
    member = portable.adapted(member, team, "gemini")
    role = member.role
    fields = {"name": plain_value(role.name), "description": json_value(role.description)}
    if not portable.inherits_tools(role, team):
        tools = portable.client_tools(portable.abilities(role, team), _GEMINI_TOOLS)
        fields["tools"] = f"[{', '.join(tools)}]"
    if role.max_turns:
        fields["max_turns"] = str(role.max_turns)
        # A minute a turn, so that the turn cap ends a long job and not the clock.
        fields["timeout_mins"] = str(max(role.max_turns, _DEFAULT_MINUTES))
    return with_header(fields, _PLACEHOLDER.sub(_safe_spelling, member.prompt))


def _safe_spelling(placeholder: re.Match[str]) -> str:
    """Another spelling of the same shell variable, since a placeholder cannot be escaped."""
    name = placeholder[1]
    end = placeholder.end()
    next_character = placeholder.string[end : end + 1]
    needs_braces = name.isdigit() or next_character.isalnum() or next_character == "_"
    if needs_braces:
        return "${" + name + "-}"
    return "$" + name


def _load_problems(text: str) -> loading.Problems:
    if not _REMOTE_AGENT.search(text):
        yield from loading.header_problems(text, _header_problems, strict=True)


def _header_problems(header: Frontmatter) -> loading.Problems:
    yield from loading.missing_text(header, "name", "description")
    name = header.get("name")
    if isinstance(name, str) and _NOT_IN_A_NAME.search(name):
        cause = f"'{name}' is not a usable name"
        yield loading.problem_at(header, "name", cause, "Use a-z, 0-9, `-` and `_` only.")
    for field in header.fields:
        if field.key not in _KEYS:
            cause = f"has the unknown key `{field.key}`"
            yield loading.problem_at(header, field.key, cause, did_you_mean(field.key, _KEYS))
    yield from _tool_problems(header)
    yield from loading.bad_counts(header, "max_turns", "timeout_mins")
    yield from loading.claude_only_model(
        header.get("model"), header.line_of("model"), inherit_works=True
    )
    yield from _placeholder_problems(header)


def _tool_problems(header: Frontmatter) -> loading.Problems:
    tools = header.get("tools")
    if header.field("tools") and not isinstance(tools, list):
        hint = "Write it like `[read_file, glob]`."
        yield loading.problem_at(header, "tools", "`tools` is not a list", hint)
        return
    for tool in as_list(tools):
        if tool in TOOLS:
            every_tool = portable.client_tools(_GEMINI_TOOLS.keys(), _GEMINI_TOOLS)
            hint = f"Choose from: {', '.join(every_tool)}."
            yield loading.problem_at(header, "tools", f"'{tool}' is a tool of Claude Code", hint)
            return


def _placeholder_problems(header: Frontmatter) -> loading.Problems:
    """The first unknown placeholder on each line of the prompt."""
    for number, line in enumerate(header.body.split("\n"), header.body_line):
        for placeholder in _PLACEHOLDER.finditer(line):
            if placeholder[1] not in _KNOWN_PLACEHOLDERS:
                cause = f"`{placeholder[0]}` makes every call of the agent fail"
                yield AgentteamError(
                    cause, line=number, hint=f"Write `{_safe_spelling(placeholder)}`."
                )
                break


def _read_only(team: Team) -> str:
    # Its hooks do not say which role is acting, so we register none.
    return f"{portable.enforced_by_tools(team, with_leader=False)}; the rest is only requested"


def _trust(root: Path, flags: Sequence[str]) -> Trust:
    """Whether the agents are approved. The client asks about them only in a trusted folder."""
    from hashlib import sha256

    home = Path(os.environ.get("GEMINI_CLI_HOME") or Path.home())
    record = home / ".gemini/acknowledgments/agents.json"
    try:
        approvals = parse_jsonc(record.read_text("utf-8-sig", errors="replace"), str(record))
    except (OSError, AgentteamError):
        approvals = {}
    hashes = as_map(dig(approvals, str(root))).values()
    waiting = []
    for file in sorted(root.glob(f"{CLIENT.agents_folder}/*.md")):
        if file.is_file() and sha256(file.read_bytes()).hexdigest() not in hashes:
            waiting.append(file.stem)
    if not waiting:
        return Trust("has your approval of every agent")
    return Trust(
        f"lacks your approval of {listed(waiting)}, so a headless run leaves them out",
        "Start `gemini` here, trust the folder and approve the agents.",
    )


CLIENT = Client(
    name="gemini",
    title="Gemini CLI",
    programs=("gemini", "gemini-cli"),
    markers=(".gemini", "GEMINI.md"),
    agents_folder=".gemini/agents",
    agent_text=_agent_text,
    load_problems=_load_problems,
    built_in_agents=("generalist",),
    skill_folders=(layout.SHARED_SKILLS,),
    read_only=_read_only,
    trust=_trust,
    first_step=(
        "Gemini CLI asks you to trust the folder and to approve the agents, "
        "and again whenever one changes."
    ),
)
