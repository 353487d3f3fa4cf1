"""OpenAI Codex's agent files."""

import re

from agentteam.clients import loading, portable
from agentteam.clients.client import SHARED_SKILLS, Client
from agentteam.errors import AgentteamError
from agentteam.repo.parsers import parse_toml
from agentteam.team.model import Member, Team
from agentteam.text import one_line

PROMPT = "developer_instructions"
# An unknown key drops the role. Codex knows too many to list, so these are the likely mistakes.
_FOREIGN_KEYS = (
    "max_turns",
    "maxTurns",
    "disallowedTools",
    "permissionMode",
    "readonly",
    "prompt",
    "color",
    "mode",
)
# A backslash, a control character, or a quotation mark that could help to end the string.
_NEEDS_ESCAPE = re.compile(r'[\\\x00-\x08\x0b-\x1f\x7f]|"(?="|\Z)')
_ESCAPES = {"\\": "\\\\", '"': '\\"'}


def _agent_text(member: Member, team: Team) -> str:
    import tomlkit

    role = member.role
    settings = {"name": role.name, "description": one_line(role.description)}
    if portable.needs_no_writes(role, team):
        settings["sandbox_mode"] = "read-only"
    prompt = triple_quoted(f"{member.prompt}\n")
    return f"{tomlkit.dumps(settings)}{PROMPT} = {prompt}\n"


def triple_quoted(text: str) -> str:
    """A TOML string whose lines and lone quotation marks stay as they are, for people to edit."""
    return f'"""\n{_NEEDS_ESCAPE.sub(_escaped, text)}"""'


def _escaped(found: re.Match[str]) -> str:
    character = found[0]
    return _ESCAPES.get(character, f"\\u{ord(character):04x}")


def _load_problems(text: str) -> loading.Problems:
    try:
        settings = parse_toml(text, "")
    except AgentteamError as error:
        yield AgentteamError(error.cause, line=error.line, hint="Correct it.")
        return
    for key in ("name", "description", PROMPT):
        value = settings.get(key)
        if not isinstance(value, str) or not value.strip():
            yield AgentteamError(
                f"has no `{key}`", line=_line_of(key, text), hint="Give it one, as text."
            )
    for key, value in settings.items():
        if key in _FOREIGN_KEYS or (key == "tools" and not isinstance(value, dict)):
            yield AgentteamError(
                f"Codex does not take `{key}` here", line=_line_of(key, text), hint="Take it out."
            )
    yield from loading.claude_only_model(
        settings.get("model"), _line_of("model", text), inherit_works=False
    )


def _line_of(key: str, text: str) -> int:
    found = re.search(rf"^[ \t]*{key}[ \t]*=", text, re.MULTILINE)
    if found is None:
        return 1
    return text.count("\n", 0, found.start()) + 1


CLIENT = Client(
    name="codex",
    title="Codex",
    programs=("codex",),
    markers=(".codex",),
    agents_folder=".codex/agents",
    agent_suffix=".toml",
    agent_text=_agent_text,
    load_problems=_load_problems,
    built_in_agents=("default", "explorer", "worker"),
    skill_folders=(SHARED_SKILLS,),
    skill_prefix="$",
    read_only=lambda team: (
        "read-only is only requested: every role gets the session's sandbox and tools"
    ),
    first_step=(
        "Codex loads roles only in a trusted project: say yes when it asks about this folder."
    ),
)
