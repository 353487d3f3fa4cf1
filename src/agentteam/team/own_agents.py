"""The user's own Claude Code agents, and which role each of them could fill."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from agentteam.claude_code import frontmatter
from agentteam.claude_code.tools import EDITING_TOOLS, EVERY_TOOL, SHELL_TOOLS, TOOLS
from agentteam.errors import AgentteamError
from agentteam.probing.facts import Facts
from agentteam.repo.fields import spelling
from agentteam.team.model import Library, OwnAgent, Role

_WORD = re.compile(r"[^\W_]+")
# Words that make a name no narrower: a `senior-code-reviewer` is a `code-reviewer`.
_FILLER_WORDS = {"agent", "subagent", "senior", "expert", "principal", "lead", "my", "our", "the"}
# The facts whose values make a name no narrower in their own repository, as in `rust-developer`.
_WHOLE_PROJECT_KINDS = ("language", "test_framework")
_OTHER_SPELLINGS = {"go": "golang", "typescript": "ts", "javascript": "js", "csharp": "dotnet"}
# An agent whose name has one of these words, and that can edit, writes some part of the code.
_BUILDER_WORDS = {"dev", "developer", "engineer", "coder", "implementer", "programmer", "builder"}


@dataclass(frozen=True)
class Match:
    """An agent that could fill a role."""

    role: str
    agent: str
    doubt: str = ""
    """Why the user must decide. Empty for a sure match."""


class _Rank(NamedTuple):
    """How well an agent's name fits a role. The lowest rank is the best."""

    is_doubtful: bool
    extra_words: int
    position_in_known_as: int
    agent: str


def read_own_agent(path: str, text: str) -> OwnAgent | None:
    """Return the agent in a file, or None if Claude Code would not load it."""
    name = frontmatter.agent_name(text)
    header = frontmatter.as_loaded(text)
    if not name or not header:
        return None
    listed = _tools(header.get("tools"))
    denied = _tools(header.get("disallowedTools"))
    tools = None  # Every tool.
    if "tools" in header.values and EVERY_TOOL not in listed:
        tools = tuple(tool for tool in listed if tool not in denied)
    return OwnAgent(name, path, tools=tools, denied_tools=tuple(denied), prompt=header.body)


def _tools(value: object) -> list[str]:
    """Return the tools as their author meant them: `Bash` for `bash` and for `Bash(git:*)`."""
    names = []
    for written in frontmatter.tool_names(value):
        name = written.partition("(")[0].strip()
        names.append(spelling(name, TOOLS) or name)
    return names


def has_editing_tools(agent: OwnAgent) -> bool:
    if agent.tools is None:
        return "Edit" not in agent.denied_tools or "Write" not in agent.denied_tools
    return any(tool in EDITING_TOOLS for tool in agent.tools)


def writes_code(agent: OwnAgent) -> bool:
    """Return whether the agent's name and tools say that it builds, as `frontend-dev` does."""
    return has_editing_tools(agent) and not _BUILDER_WORDS.isdisjoint(_words(agent.name))


def refuse_clashing_roles(
    filled_by: Mapping[str, str], own_agents: Collection[str], library: Library
) -> None:
    """Raise if one agent fills two roles, and so would judge or release its own work."""
    first_roles = {name: library.roles[name] for name in own_agents if name in library.roles}
    for name in filled_by:
        first_roles.pop(name, None)
    for name, agent in filled_by.items():
        role = library.roles[name]
        first = first_roles.setdefault(agent, role)
        one_releases = (first.access == "release") != (role.access == "release")
        if one_releases or first.read_only != role.read_only:
            raise AgentteamError(
                f"{agent} cannot fill both {first.name} and {name}",
                hint="An agent may not judge or release its own work. "
                f"Give {name} another agent, or ours with --use {name}=",
            )


def matches(
    agents: Iterable[OwnAgent], roles: Mapping[str, Role], facts: Facts, project_name: str
) -> list[Match]:
    """Return the likeliest role for each agent that has one, the best matches first.

    A role has at most one sure match.
    """
    filler_words = _FILLER_WORDS | _words_for_the_project(facts, project_name)
    by_rank = {}
    for agent in agents:
        if candidates := _candidates(agent, roles, filler_words):
            best = min(candidates)
            by_rank[best] = candidates[best]

    taken: dict[str, str] = {}
    result = []
    for rank in sorted(by_rank):
        match = by_rank[rank]
        if not match.doubt and taken.setdefault(match.role, match.agent) != match.agent:
            match = Match(match.role, match.agent, f"{taken[match.role]} fits as well")
        result.append(match)
    return result


def _candidates(
    agent: OwnAgent, roles: Mapping[str, Role], filler_words: set[str]
) -> dict[_Rank, Match]:
    """Return each role that the agent could fill, by rank. Of equals, the first role stays."""
    words = _words(agent.name)
    found: dict[_Rank, Match] = {}
    for role in roles.values():
        for position, known_name in enumerate((role.name, *role.known_as)):
            known_words = _words(known_name)
            other_words = _without_phrase(words, known_words)
            if other_words is None or not _has_the_tools(agent, role):
                continue
            narrowing = [word for word in other_words if word not in filler_words]
            doubt = "its name says that it does less" if narrowing else ""
            # One word, such as "engineer", ends too many names to say what the agent is for.
            if narrowing and len(known_words) == 1 and not role.read_only:
                continue
            rank = _Rank(bool(doubt), len(other_words), position, agent.name)
            found.setdefault(rank, Match(role.name, agent.name, doubt))
    return found


def _has_the_tools(agent: OwnAgent, role: Role) -> bool:
    if role.read_only or has_editing_tools(agent):
        return True
    has_shell = agent.tools is None or any(tool in SHELL_TOOLS for tool in agent.tools)
    return role.access == "release" and has_shell


def _words_for_the_project(facts: Facts, project_name: str) -> set[str]:
    words = set(_words(project_name))
    for kind in _WHOLE_PROJECT_KINDS:
        if best := facts.best(kind):
            value = best.value.lower()
            words.update((value, _OTHER_SPELLINGS.get(value, value)))
    return words


def _words(name: str) -> list[str]:
    return _WORD.findall(name.lower())


def _without_phrase(words: list[str], phrase: list[str]) -> list[str] | None:
    """Return the words around the phrase, or None if they do not hold it."""
    for start in range(len(words)):
        end = start + len(phrase)
        if words[start:end] == phrase:
            return words[:start] + words[end:]
    return None
