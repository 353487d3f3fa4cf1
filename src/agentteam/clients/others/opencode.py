"""OpenCode's agent files, the plugin that calls our hook, and how it is started."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from agentteam import layout
from agentteam.claude_code.frontmatter import Frontmatter
from agentteam.clients import loading, portable
from agentteam.clients.client import Client, Start, Trust
from agentteam.clients.header import json_value, plain_value, with_header
from agentteam.team.model import Member, Team

_PLUGIN = ".opencode/plugins/agentteam.js"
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
_NO_AGENT_LOADS = "OpenCode then loads no agent at all."


def _agent_text(member: Member, team: Team) -> str:
    member = portable.adapted(member, team, "opencode")
    role = member.role
    fields = {
        "name": plain_value(role.name),
        "description": json_value(_without_shell_syntax(role.description)),
    }
    if portable.leads(role):
        fields["mode"] = "primary"
    else:
        fields["mode"] = "subagent"
        if role.max_turns:
            fields["steps"] = str(role.max_turns)
    # Only denials: an `allow` would overrule what the user has set.
    granted = portable.abilities(role, team)
    withheld = [ability for ability in _PERMISSIONS if ability not in granted]
    denied = portable.client_tools(withheld, _PERMISSIONS)
    fields["permission"] = "".join(f"\n  {permission}: deny" for permission in denied)
    return with_header(fields, _without_shell_syntax(member.prompt))


def _without_shell_syntax(text: str) -> str:
    """The text with a space between `!` and a code span, which OpenCode could run in a shell."""
    return text.replace("!`", "! `")


def _header_problems(header: Frontmatter) -> loading.Problems:
    tools = header.get("tools")
    are_switches = isinstance(tools, dict) and all(isinstance(on, bool) for on in tools.values())
    if header.field("tools") and not are_switches:
        cause = "`tools` does not map each tool to true or false"
        yield loading.problem_at(
            header, "tools", cause, f"{_NO_AGENT_LOADS} Use `permission` instead."
        )
    if header.field("mode") and header.get("mode") not in _MODES:
        cause = f"`mode` is not one of {', '.join(_MODES)}"
        yield loading.problem_at(header, "mode", cause, f"{_NO_AGENT_LOADS} Correct it.")
    if header.field("color") and not _COLOR.fullmatch(str(header.get("color"))):
        cause = "`color` is neither a hex colour nor one of the theme's"
        yield loading.problem_at(
            header, "color", cause, f'{_NO_AGENT_LOADS} Write it like "#3366ff".'
        )
    yield from loading.bad_counts(header, "steps")
    yield from loading.claude_only_model(
        header.get("model"), header.line_of("model"), inherit_works=False
    )


def _plugin_text() -> str:
    return Path(__file__).with_name("opencode_plugin.js").read_text("utf-8")


def _read_only(team: Team) -> str:
    by_tools = portable.enforced_by_tools(team, with_leader=True)
    return portable.enforced_by_hooks(team, _PLUGIN, "", by_tools)


def _trust(root: Path, flags: Sequence[str]) -> Trust:
    if "--pure" in flags or os.environ.get("OPENCODE_PURE", "").lower() in ("1", "true"):
        return Trust(
            "is told to load no plugin, so it runs no hook",
            "Leave out --pure, and unset OPENCODE_PURE.",
        )
    return Trust("asks for no trust")


def _arguments(start: Start) -> list[str]:
    arguments = list(start.flags)
    if start.session:
        arguments += ["--session", start.session]
    if start.agent:
        arguments += ["--agent", start.agent]
    if not start.headless:
        return [*arguments, "--prompt", f"/{start.skill} {start.text}".strip()]
    return ["run", *arguments, "--command", start.skill, "--", start.text]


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
    skill_folders=(layout.SHARED_SKILLS, layout.SKILLS),
    read_only=_read_only,
    hook_plugins={_PLUGIN: _plugin_text},
    trust=_trust,
    arguments=_arguments,
    first_step="OpenCode needs no approval. If it is running here, restart it.",
)
