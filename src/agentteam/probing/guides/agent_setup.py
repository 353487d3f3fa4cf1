"""How the project already works with coding agents: its slash commands, skills and launchers."""

import re
from collections.abc import Iterator, Sequence

from agentteam import layout
from agentteam.footprints import client_programs
from agentteam.probing.automation.uses import commands_in, outer_tasks, program_name
from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.projects.languages import has_shell_shebang
from agentteam.repo.repo import Repo

# Coding agents for which we write no team.
_OTHER_AGENTS = ("aider", "crush", "qwen", "kiro-cli")
_WRAPPERS = frozenset(
    {"exec", "env", "npx", "bunx", "uvx", "pnpm", "dlx", "dotenv", "op", "direnv", "sudo", "vals"}
)
# With one of these an agent manages its set-up, or answers once and exits.
_NOT_A_SESSION = frozenset(
    {
        "-p",
        "--print",
        "--prompt",
        "--version",
        "-v",
        "--help",
        "-h",
        "mcp",
        "plugin",
        "config",
        "update",
        "doctor",
    }
    | {"install", "auth", "login", "exec", "run", "serve", "setup-token", "init", "deploy", "svc"}
)
_COMMANDS = ".claude/commands"
_NAME = re.compile(r"\w[\w.:-]*")
_NOT_FOR_PEOPLE = re.compile(r"(?mi)^user-invocable: *false")


def find_slash_commands(repo: Repo) -> Iterator[Fact]:
    found = {}
    for path in repo.under(_COMMANDS):
        if path.endswith(".md") and not path.lower().endswith("/readme.md"):
            found[path[len(_COMMANDS) + 1 : -len(".md")].replace("/", ":")] = path
    for path in repo.under(layout.SKILLS):
        name, _, file = path[len(layout.SKILLS) + 1 :].partition("/")
        if file.upper() == "SKILL.MD" and not _NOT_FOR_PEOPLE.search(
            repo.skim(path).partition("\n---")[0]
        ):
            found[name] = path
    for name in sorted(found):
        if _NAME.fullmatch(name) and name != "fact-check" and not name.startswith("agent-team"):
            yield Fact("slash_command", f"/{name}", (Evidence(found[name]),))


def find_launchers(repo: Repo) -> Iterator[Fact]:
    agents = agent_programs()
    scripts = [
        (task.invocation, task.dir, task.evidence, task.script)
        for task in outer_tasks(repo)
        if not task.helper
    ]
    for path in repo.find("/*.sh", "/scripts/*", "/script/*", "/bin/*"):
        if re.fullmatch(r"[\w./-]+", path) and any(
            word in path.lower() for word in ("agent", *agents)
        ):
            text = repo.skim(path)
            if has_shell_shebang(text):
                scripts.append((f"./{path}", ".", Evidence(path), text))
    for invocation, folder, evidence, script in scripts:
        if any(agent in script for agent in agents) and any(
            map(_starts_session, commands_in(script))
        ):
            yield Fact("agent_launcher", invocation, (evidence,), dir=folder)


def agent_programs() -> tuple[str, ...]:
    return (*client_programs(), *_OTHER_AGENTS)


def _starts_session(words: Sequence[str]) -> bool:
    # A wrapper takes arguments of its own. Anything else has to be the agent itself.
    candidates = words if program_name(words[0]) in _WRAPPERS else words[:1]
    for position, word in enumerate(candidates):
        if program_name(word) in agent_programs():
            return not _NOT_A_SESSION.intersection(words[position + 1 :])
    return False
