"""OpenAI Codex's agent files and hooks, and how it is started."""

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from agentteam import layout
from agentteam.claude_code.hook_settings import HookFile
from agentteam.clients import loading, portable
from agentteam.clients.client import Client, Start, Trust
from agentteam.clients.codex_server import our_hooks
from agentteam.errors import AgentteamError
from agentteam.repo.git import find_program
from agentteam.repo.parsers import as_map, dig, parse_toml
from agentteam.team.model import Member, Team
from agentteam.text import one_line

_HOOKS = HookFile(
    path=".codex/hooks.json",
    events={
        "SessionStart": "startup|resume|compact",
        "UserPromptSubmit": "",
        "PreToolUse": "",
        "PostToolUse": ".*(wait|interrupt)_agent",
        "SubagentStart": "",
        "SubagentStop": "",
        "Stop": "",
    },
    watch_events=("PostToolUse",),
    client="codex",
)
_SANDBOX_FLAGS = ("-s", "--sandbox", "--approve-for-me", "--dangerously-bypass-approvals")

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


def _read_only(team: Team) -> str:
    requested = "read-only is only requested: every role gets the session's sandbox and tools"
    condition = ", once you trust the project and its hooks; a user gate opens only from a shell"
    return portable.enforced_by_hooks(team, _HOOKS.path, condition, requested)


def _trust(root: Path, flags: Sequence[str]) -> Trust:
    if "--trust" not in flags and not _is_trusted_project(root):
        return Trust(
            "does not trust this project yet, so it loads no role and no hook",
            "Start `codex` here, say yes when it asks, then trust the hooks with /hooks.",
        )
    if not (root / _HOOKS.path).exists() or "--dangerously-bypass-hook-trust" in flags:
        return Trust("trusts this project")
    program = find_program("codex")
    hooks = our_hooks(program, root) if program else None
    if hooks is None:
        return Trust("trusts this project, but could not be asked about the hooks")
    if hooks and all(map(_will_run, hooks)):
        return Trust("trusts this project and the team's hooks")
    return Trust(
        "has not been told to trust and run all of the team's hooks, and skips them without a word",
        "Start `codex` here, and trust them with /hooks. That is needed again when one changes.",
    )


def _will_run(hook: Mapping[str, Any]) -> bool:
    return hook.get("trustStatus") == "trusted" and hook.get("enabled") is not False


def _is_trusted_project(root: Path) -> bool:
    from agentteam.runtime.runs.worktrees import all_worktrees

    config = Path(os.environ.get("CODEX_HOME") or Path.home() / ".codex", "config.toml")
    try:
        settings = parse_toml(config.read_text("utf-8-sig", errors="replace"), str(config))
    except (OSError, AgentteamError):
        return False
    # The trust in a repository covers its worktrees.
    worktrees = all_worktrees(str(root))
    for folder, project in as_map(settings.get("projects")).items():
        if os.path.realpath(folder) in worktrees and dig(project, "trust_level") == "trusted":
            return True
    return False


def _arguments(start: Start) -> list[str]:
    arguments = []
    if start.headless:
        arguments.append("exec")
        # Left to itself, `exec` may only read.
        if not any(flag.startswith(_SANDBOX_FLAGS) for flag in start.flags):
            arguments.append("--sandbox=workspace-write")
    arguments += [f"--add-dir={folder}" for folder in start.folders]
    arguments += start.flags
    if start.session:
        arguments += ["resume", start.session]
    return [*arguments, f"${start.skill} {start.text}".strip()]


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
    skill_folders=(layout.SHARED_SKILLS,),
    skill_prefix="$",
    read_only=_read_only,
    hook_file=_HOOKS,
    trust=_trust,
    arguments=_arguments,
    first_step=(
        "Codex loads roles only in a trusted project: say yes when it asks about this folder. "
        "It runs hooks only once you have trusted them with /hooks."
    ),
)
