"""How the project already works with coding agents: its slash commands, skills and launchers."""

import re
from collections.abc import Iterator, Sequence

from agentteam import layout
from agentteam.commands.catalogue import Catalogue
from agentteam.commands.tasks import task_call
from agentteam.commands.wrappers import unwrap
from agentteam.footprints import client_programs
from agentteam.probing.automation.uses import commands_in, outer_tasks, program_name
from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.known_tools import catalogue_of
from agentteam.probing.projects.languages import has_shell_shebang
from agentteam.repo.repo import Repo

# Coding agents for which we write no team.
_OTHER_AGENTS = ("aider", "crush", "qwen", "kiro-cli")
# With one of these an agent manages its set-up, or answers once and exits.
_NOT_A_SESSION = frozenset(
    {"-p", "--print", "--prompt", "--version", "-v", "--help", "-h"}
    | {"mcp", "plugin", "config", "update", "doctor", "install", "auth", "login"}
    | {"exec", "run", "serve", "setup-token", "init", "deploy", "svc"}
)
_COMMAND_NAME = re.compile(r"\w[\w.:-]*")
_PLAIN_PATH = re.compile(r"[\w./-]+")
_NOT_FOR_PEOPLE = re.compile(r"(?mi)^user-invocable: *false")
_MAX_WRAPPERS = 8


def find_slash_commands(repo: Repo) -> Iterator[Fact]:
    paths = {}
    for path in repo.under(layout.SLASH_COMMANDS):
        if path.endswith(".md") and not path.lower().endswith("/readme.md"):
            name = path.removeprefix(f"{layout.SLASH_COMMANDS}/").removesuffix(".md")
            paths[name.replace("/", ":")] = path
    for path in repo.under(layout.SKILLS):
        name, _, file = path.removeprefix(f"{layout.SKILLS}/").partition("/")
        if file.upper() == "SKILL.MD":
            frontmatter = repo.skim(path).partition("\n---")[0]
            if not _NOT_FOR_PEOPLE.search(frontmatter):
                paths[name] = path
    for name in sorted(paths):
        is_ours = name == "fact-check" or name.startswith("agent-team")
        if _COMMAND_NAME.fullmatch(name) and not is_ours:
            yield Fact("slash_command", f"/{name}", (Evidence(paths[name]),))


def find_launchers(repo: Repo) -> Iterator[Fact]:
    """The tasks and scripts that start a session of a coding agent."""
    catalogue = catalogue_of(repo)
    for task in outer_tasks(repo):
        if not task.helper and _is_launcher(catalogue, task.script):
            yield Fact("agent_launcher", task.invocation, (task.evidence,), dir=task.dir)
    telling_words = ("agent", *agent_programs())
    for path in repo.find("/*.sh", "/scripts/*", "/script/*", "/bin/*"):
        if _PLAIN_PATH.fullmatch(path) and any(word in path.lower() for word in telling_words):
            script = repo.skim(path)
            if has_shell_shebang(script) and _is_launcher(catalogue, script):
                yield Fact("agent_launcher", f"./{path}", (Evidence(path),))


def agent_programs() -> tuple[str, ...]:
    return (*client_programs(), *_OTHER_AGENTS)


def _is_launcher(catalogue: Catalogue, script: str) -> bool:
    # Looking for the name first saves parsing most scripts.
    if not any(agent in script for agent in agent_programs()):
        return False
    return any(_starts_session(catalogue, words) for words in commands_in(script))


def _starts_session(catalogue: Catalogue, words: Sequence[str]) -> bool:
    for _ in range(_MAX_WRAPPERS):
        if program_name(words[0]) in agent_programs():
            return _NOT_A_SESSION.isdisjoint(words[1:])
        words = _started_by(catalogue, words)
        if not words:
            break
    return False


def _started_by(catalogue: Catalogue, words: Sequence[str]) -> Sequence[str]:
    """The command that a wrapper or a package manager starts, or nothing."""
    if wrapped := unwrap(catalogue, words):
        return wrapped.words
    call = task_call(catalogue, words)
    if call and call.tasks.package_scripts and not call.is_surely_task:
        return call.names + call.arguments
    return []
