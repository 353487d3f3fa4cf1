"""GitHub Copilot's agent files, for its CLI and for VS Code, and how its CLI is started."""

import os
from collections.abc import Sequence
from pathlib import Path

from agentteam import layout
from agentteam.claude_code.frontmatter import Frontmatter
from agentteam.claude_code.hook_settings import SETTINGS
from agentteam.clients import loading, portable
from agentteam.clients.client import Client, Start, Trust
from agentteam.clients.header import json_value, plain_value, with_header
from agentteam.errors import AgentteamError
from agentteam.repo.parsers import as_strings, dig, parse_jsonc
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
    return with_header(fields, _without_placeholder(member.prompt))


def _without_placeholder(text: str) -> str:
    """The text with spaces inside `{{cwd}}`, which Copilot would otherwise fill in."""
    return text.replace("{{cwd}}", "{{ cwd }}")


def _header_problems(header: Frontmatter) -> loading.Problems:
    return loading.missing_text(header, "description")


def _read_only(team: Team) -> str:
    by_tools = portable.enforced_by_tools(team, with_leader=True)
    condition = " in the CLI, once you trust the folder; a user gate opens only from a shell"
    return portable.enforced_by_hooks(team, team.config.settings_file, condition, by_tools)


def _trust(root: Path, flags: Sequence[str]) -> Trust:
    if "--trust-folder" in flags or os.environ.get("COPILOT_ALLOW_ALL") == "true":
        return Trust("is told to trust this folder")
    config = Path(os.environ.get("COPILOT_HOME") or Path.home() / ".copilot", "config.json")
    try:
        settings = parse_jsonc(config.read_text("utf-8-sig", errors="replace"), str(config))
    except FileNotFoundError:
        settings = {}
    except (OSError, AgentteamError):
        return Trust(f"may or may not trust this folder: {config} cannot be read")
    for folder in as_strings(dig(settings, "trustedFolders")):
        if root.is_relative_to(os.path.realpath(folder)):
            return Trust("trusts this folder")
    return Trust(
        "does not trust this folder yet, so it runs no hook",
        "Start `copilot` here, and have it remember the folder.",
    )


def _arguments(start: Start) -> list[str]:
    prompt = f"/{start.skill} {start.text}".strip()
    if start.headless:
        arguments = ["--prompt", prompt, "--silent", "--allow-tool=write"]
        # A rule can name a program, but only for a few programs what follows it.
        programs = dict.fromkeys(command.split()[0] for command in start.commands)
        arguments += [f"--allow-tool=shell({program}:*)" for program in programs]
    else:
        arguments = ["--interactive", prompt]
    if start.session:
        arguments.append(f"--resume={start.session}")
    if start.agent:
        arguments.append(f"--agent={start.agent}")
    arguments += [f"--add-dir={folder}" for folder in start.folders]
    return [*arguments, *start.flags]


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
    skill_folders=(layout.SHARED_SKILLS, layout.SKILLS),
    read_only=_read_only,
    # Copilot runs this file whatever else there is, so a file of its own would run the hook twice.
    hook_file=SETTINGS,
    trust=_trust,
    arguments=_arguments,
    first_step=(
        "Copilot asks you to trust the folder. Until then its CLI runs no hook, "
        "and in VS Code's Restricted Mode it has no agents."
    ),
)
