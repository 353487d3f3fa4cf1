"""Claude Code's agent files."""

import json
import re
from typing import Any

from agentteam import layout
from agentteam.clients.client import Client
from agentteam.clients.file import File
from agentteam.clients.hook_settings import AGENT_HOOKS
from agentteam.repo.parsers import as_list, as_map
from agentteam.team.claude_names import TEAMMATE_TOOLS
from agentteam.team.model import Member, Role, Team
from agentteam.text import one_line

_BARE = re.compile(r"[A-Za-z]\w*(?:(?:, |[-.])\w+)*", re.ASCII)
_NOT_TEXT_WHEN_BARE = frozenset({"true", "false", "null", "yes", "no", "on", "off", "y", "n"})


def agent_text(role: Role, prompt: str, *, guarded: bool) -> str:
    # `tools` comes early: a frontmatter that an edit cuts short loses its last keys, and no `tools` means all.
    fields = {
        "name": _value(role.name),
        "tools": role.tools and _value(", ".join(dict.fromkeys((*role.tools, *TEAMMATE_TOOLS)))),
        "description": _json(one_line(role.description)),
        "model": role.model and _value(role.model),
        "maxTurns": role.max_turns and _value(role.max_turns),
        **{key: _value(value) for key, value in role.passthrough.items()},
    }
    if guarded:
        fields["hooks"] = _value(_with_guard(as_map(role.passthrough.get("hooks"))))
    lines = [f"{key}: {value}" for key, value in fields.items() if value]
    return "\n".join(["---", *lines, "---", "", prompt, ""])


def _with_guard(hooks: dict[str, Any]) -> dict[str, Any]:
    return hooks | {event: [*as_list(hooks.get(event)), *ours] for event, ours in AGENT_HOOKS.items()}


def _value(value: object) -> str:
    is_bare = isinstance(value, str) and _BARE.fullmatch(value) and value.lower() not in _NOT_TEXT_WHEN_BARE
    return str(value) if is_bare else _json(value)


def _json(value: object) -> str:
    """One line of YAML that can add no key. The client ends the frontmatter at any `---`, even inside quotes."""
    text = json.dumps(value, ensure_ascii=False).replace("---", r"\u002d\u002d\u002d")
    return "".join(character if character.isprintable() else json.dumps(character)[1:-1] for character in text)


def _agent_file(member: Member, team: Team) -> File:
    text = agent_text(member.role, member.prompt, guarded=team.config.hooks)
    return File(f"{layout.AGENTS}/{member.role.name}.md", text, member.role.name)


def _read_only(team: Team) -> str:
    if team.config.hooks:
        return f"read-only is enforced, by hooks in {layout.SETTINGS}"
    return "read-only roles have no editing tools; without hooks, their shell is only asked not to write"


CLIENT = Client(
    name="claude",
    title="Claude Code",
    markers=(".claude", "CLAUDE.md"),
    agent_file=_agent_file,
    skill_folders=(layout.SKILLS,),
    read_only=_read_only,
    first_step="If Claude Code is running here, restart it: it does not notice a new agents folder.",
)
