"""Every client's agent files, whoever wrote them, and what each client makes of them."""

import posixpath
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from agentteam import layout
from agentteam.checks.agents.fields import field_findings
from agentteam.checks.agents.loading import what_is_cut, why_skipped
from agentteam.checks.agents.markers import conflict_markers
from agentteam.checks.agents.tools import tool_findings
from agentteam.checks.finding import Finding, from_error
from agentteam.claude_code import frontmatter
from agentteam.claude_code.frontmatter import Frontmatter
from agentteam.clients.client import Client
from agentteam.clients.render import known_clients
from agentteam.errors import AgentteamError
from agentteam.repo.reading import read_inside, resolve_inside
from agentteam.secret_files import is_secret
from agentteam.sync.disk import files_under
from agentteam.sync.survey import Finder

DESCRIPTION_TOKENS = 15_000
_NEAR = 0.8
_BYTES_PER_TOKEN = 4


@dataclass(frozen=True)
class Agent:
    path: str
    text: str = ""
    name: str = ""
    """Empty if it does not load, or takes its name from the file's."""
    header: Frontmatter | None = None
    """As Claude Code reads it. None for another client's agent, and for one that does not load."""
    faults: tuple[Finding, ...] = ()
    """What keeps it from loading, or from being checked."""


def read_agents(root: Path) -> list[Agent]:
    agents: list[Agent] = []
    finder, seen = Finder(root), set()
    for client in known_clients().values():
        # A link may make two clients share a folder. Its files are then judged once, for the first.
        if (folder := resolve_inside(root, client.agents_folder)) in seen:
            continue
        seen.add(folder)
        read = [_read(finder, client, path) for path in _paths(root, client)]
        agents += [agent for agent in read if not _is_note(agent, read)]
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
    first: dict[tuple[str, str], str] = {}
    # The file that is called after the agent counts as the original.
    for agent in sorted(
        agents, key=lambda each: (each.path.count("/"), _stem(each.path) != each.name)
    ):
        other = first.setdefault((agent.path.partition("/")[0], agent.name), agent.path)
        if agent.name and other != agent.path:
            line = agent.header.line_of("name") if agent.header else 1
            message = f"{other} is also named '{agent.name}', and only one of them is used"
            fix = "Rename one, or move it out of the agents folder: subfolders load too."
            yield Finding("duplicate-name", agent.path, line, message, fix, agent.name)


def _paths(root: Path, client: Client) -> list[str]:
    """Only Claude Code is known to load subfolders as it does the folder itself."""
    folder = client.agents_folder
    paths = (path for path in files_under(root, folder) if path.endswith(client.agent_suffix))
    return [path for path in paths if folder in (layout.AGENTS, posixpath.dirname(path))]


def _read(finder: Finder, client: Client, path: str) -> Agent:
    try:
        text = read_inside(finder.root, path)
    except AgentteamError as error:
        target = resolve_inside(finder.root, path)
        if target is None or is_secret(target.name):
            return Agent(
                path,
                faults=(Finding("not-checked", path, 1, f"the file {error.cause}", error.hint),),
            )
        finding = Finding(
            "unreadable-agent", path, error.line or 1, f"the file {error.cause}", error.hint
        )
        return Agent(path, faults=(finding,))
    if markers := tuple(conflict_markers(path, text)):
        return Agent(path, faults=markers)
    if client.agents_folder != layout.AGENTS:
        problems = (
            from_error("rejected-by-client", error, path) for error in client.load_problems(text)
        )
        faults = tuple(replace(problem, line=problem.line or 1) for problem in problems)
        return Agent(
            path, text, finder.names_in(client.agents_folder).get(path) or "", faults=faults
        )
    header = frontmatter.as_loaded(text)
    if (faults := tuple(why_skipped(path, text))) or header is None:
        return Agent(path, text, faults=faults)
    return Agent(path, text, header.get("name"), header)


def _is_note(agent: Agent, neighbours: Collection[Agent]) -> bool:
    """A README, or a page that the agents share. It was never meant to load."""
    name, stem = posixpath.basename(agent.path), _stem(agent.path)
    if (
        not agent.text
        or not name.endswith(".md")
        or re.search(r"(?m)^(?:name|description):", agent.text[:2000])
    ):
        return False
    if stem.lower().startswith(("readme", "_")) or stem.isupper():
        return True
    return any(name in other.text for other in neighbours if other is not agent)


def _stem(path: str) -> str:
    return posixpath.basename(path).partition(".")[0]


def _long_descriptions(agents: Sequence[Agent]) -> Iterator[Finding]:
    sizes = [
        (
            len(agent.header.get("description").encode()),
            agent.path,
            agent.header.line_of("description"),
        )
        for agent in agents
        if agent.header
    ]
    tokens = sum(size for size, _, _ in sizes) // _BYTES_PER_TOKEN
    if tokens >= _NEAR * DESCRIPTION_TOKENS:
        _, path, line = max(sizes)
        message = (
            f"the agents' descriptions come to about {round(tokens, -2):,} tokens, "
            f"and Claude Code's limit is {DESCRIPTION_TOKENS:,}"
        )
        yield Finding(
            "long-descriptions",
            path,
            line,
            message,
            "This is the longest. Move its detail to the body.",
        )
