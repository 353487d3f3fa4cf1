"""Every client's agent files, whoever wrote them, and what each client makes of them."""

import posixpath
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from agentteam import layout
from agentteam.checks.agents.fields import field_findings
from agentteam.checks.agents.loading import what_is_cut, why_skipped
from agentteam.checks.agents.markers import conflict_markers
from agentteam.checks.agents.tools import tool_findings
from agentteam.checks.finding import Finding
from agentteam.claude_code import frontmatter
from agentteam.claude_code.frontmatter import MAX_DESCRIPTION_TOKENS, Frontmatter
from agentteam.clients.client import Client
from agentteam.clients.render import known_clients
from agentteam.errors import AgentteamError
from agentteam.repo.reading import read_inside, resolve_inside
from agentteam.secret_files import is_secret
from agentteam.sync.disk import files_under
from agentteam.sync.survey import Finder

# The descriptions get a warning once they fill this share of the client's limit.
_WARNING_SHARE = 0.8
_BYTES_PER_TOKEN = 4
# A file that has one of these keys near its top was meant to be an agent.
_AGENT_KEY = re.compile(r"^(?:name|description):", re.MULTILINE)
_TOP_CHARACTERS = 2_000
_FOLDERS_OF_SKILLS = (layout.SKILLS, layout.SLASH_COMMANDS)


@dataclass(frozen=True)
class Agent:
    path: str
    text: str = ""
    name: str = ""
    """Empty if it does not load, or takes its name from the file's."""
    header: Frontmatter | None = None
    """As Claude Code reads it. None for another client's agent, or one that does not load."""
    faults: tuple[Finding, ...] = ()
    """What keeps it from loading, or from being checked."""


def read_agents(root: Path) -> list[Agent]:
    """The agent files of every known client."""
    agents: list[Agent] = []
    finder = Finder(root)
    seen = set()
    for client in known_clients().values():
        # A link may make two clients share a folder. Its files are then judged for the first.
        folder = resolve_inside(root, client.agents_folder)
        if folder in seen:
            continue
        seen.add(folder)
        read = [_read(finder, client, path) for path in _paths(root, client)]
        agents += [agent for agent in read if not _is_note(root, agent, read)]
    return agents


def agent_findings(root: Path, agents: Sequence[Agent]) -> Iterator[Finding]:
    for agent in agents:
        yield from agent.faults
        if agent.header:
            yield from what_is_cut(agent.path, agent.text, agent.header)
            yield from tool_findings(agent.path, agent.header)
            yield from field_findings(root, agent.path, agent.header)
    yield from duplicates(agents)
    yield from _long_descriptions(agents)


def duplicates(agents: Sequence[Agent]) -> Iterator[Finding]:
    """A finding for each agent that has the name of another one of the same client."""
    originals: dict[tuple[str, str], str] = {}
    for agent in sorted(agents, key=_original_first):
        if not agent.name:
            continue
        client_folder = agent.path.partition("/")[0]
        original = originals.setdefault((client_folder, agent.name), agent.path)
        if original != agent.path:
            line = agent.header.line_of("name") if agent.header else 1
            message = f"{original} is also named '{agent.name}', and only one of them is used"
            fix = "Rename one, or move it out of the agents folder: subfolders load too."
            yield Finding("duplicate-name", agent.path, line, message, fix, agent.name)


def _original_first(agent: Agent) -> tuple[int, bool]:
    """A sort key: the shallowest file first, and then the one that is called after its agent."""
    return agent.path.count("/"), _stem(agent.path) != agent.name


def _paths(root: Path, client: Client) -> Iterator[str]:
    """The files that the client tries to load."""
    folder = client.agents_folder
    loads_subfolders = folder == layout.AGENTS  # Only Claude Code is known to.
    for path in files_under(root, folder):
        is_in_reach = loads_subfolders or posixpath.dirname(path) == folder
        if is_in_reach and path.endswith(client.agent_suffix):
            yield path


def _read(finder: Finder, client: Client, path: str) -> Agent:
    try:
        text = read_inside(finder.root, path)
    except AgentteamError as error:
        return Agent(path, faults=(_unreadable(finder.root, path, error),))
    if markers := tuple(conflict_markers(path, text)):
        return Agent(path, faults=markers)
    if client.agents_folder == layout.AGENTS:
        return _claude_agent(path, text)
    faults = tuple(
        Finding("rejected-by-client", path, problem.line or 1, problem.cause, problem.hint)
        for problem in client.load_problems(text)
    )
    name = finder.names_in(client.agents_folder).get(path) or ""
    return Agent(path, text, name, faults=faults)


def _unreadable(root: Path, path: str, error: AgentteamError) -> Finding:
    message = f"the file {error.cause}"
    target = resolve_inside(root, path)
    # We refuse to read these, but the client may load them well.
    if target is None or is_secret(target.name):
        return Finding("not-checked", path, 1, message, error.hint)
    return Finding("unreadable-agent", path, error.line or 1, message, error.hint)


def _claude_agent(path: str, text: str) -> Agent:
    header = frontmatter.as_loaded(text)
    faults = why_skipped(path, text)
    if faults or header is None:
        return Agent(path, text, faults=tuple(faults))
    return Agent(path, text, header.get("name"), header)


def _is_note(root: Path, agent: Agent, neighbours: Collection[Agent]) -> bool:
    """Whether the file is a README or a page that the agents share, and was never meant to load."""
    name = posixpath.basename(agent.path)
    if not agent.text or not name.endswith(".md"):
        return False
    if _AGENT_KEY.search(agent.text[:_TOP_CHARACTERS]):
        return False
    stem = _stem(agent.path)
    if stem.lower().startswith(("readme", "_")) or stem.isupper():
        return True
    if any(name in other.text for other in neighbours if other is not agent):
        return True
    return bool(agent.faults) and _is_read_by_a_skill(root, agent.path)


def _is_read_by_a_skill(root: Path, page: str) -> bool:
    """Whether a skill or slash command gives the page's path, for a general agent to follow."""
    for folder in _FOLDERS_OF_SKILLS:
        for path in files_under(root, folder):
            with suppress(AgentteamError):
                if path.endswith(".md") and page in read_inside(root, path):
                    return True
    return False


def _stem(path: str) -> str:
    return posixpath.basename(path).partition(".")[0]


def _long_descriptions(agents: Sequence[Agent]) -> Iterator[Finding]:
    descriptions = []
    total_bytes = 0
    for agent in agents:
        if agent.header:
            size = len(agent.header.get("description").encode())
            descriptions.append((size, agent.path, agent.header.line_of("description")))
            total_bytes += size
    tokens = total_bytes // _BYTES_PER_TOKEN
    if tokens < _WARNING_SHARE * MAX_DESCRIPTION_TOKENS:
        return
    _, path, line = max(descriptions)
    message = (
        f"the agents' descriptions come to about {round(tokens, -2):,} tokens, "
        f"and Claude Code's limit is {MAX_DESCRIPTION_TOKENS:,}"
    )
    fix = "This is the longest. Move its detail to the body."
    yield Finding("long-descriptions", path, line, message, fix)
