"""The user's own agents in a proposal: which role each fills, or could."""

from collections.abc import Iterator, Sequence
from shlex import quote

from agentteam.configure import open_matches
from agentteam.pipeline import Inspection
from agentteam.team.model import Team
from agentteam.team.own_agents import Match
from agentteam.team.workflows import builders
from agentteam.text import listed, one_line


def own_agent_lines(team: Team, matches: Sequence[Match]) -> Iterator[str]:
    """Yield a sentence for each agent that has or could have a role, and one for all the rest."""
    others = []
    writers = []
    can_write = builders(team)
    for name, agent in sorted(team.own_agents.items()):
        if roles := [member.role.name for member in team.roles_of(name)]:
            yield one_line(f"{name} ({agent.path}) does the job of {listed(roles)}.")
        elif name in can_write:
            writers.append(name)
        else:
            others.append(name)
    if writers:
        yield one_line(f"The lead may give coder's step to {listed(writers, 'or')}.")
    if others:
        yield one_line(f"On the roster with no step: {', '.join(others)}.")
    for match in matches:
        if not team.filled_by.get(match.role):
            yield _offer(match)
    if team.own_agents:
        yield "None of these files is changed."


def casting_remarks(inspection: Inspection) -> Iterator[str]:
    """Yield a sentence for each role that an update gives to an own agent, or surely could."""
    for role, agent in inspection.filled_by.items():
        if inspection.saved_config.use.get(role) != agent:
            yield one_line(f"Your {agent} does the job of {role}. To undo that: --use {role}=")
    for match in open_matches(inspection):
        if not match.doubt:
            yield _offer(match)


def own_agents_json(team: Team, matches: Sequence[Match]) -> list[dict[str, object]]:
    """Return the value of `own_agents` in the output of `init --json`."""
    entries: list[dict[str, object]] = []
    for name, agent in sorted(team.own_agents.items()):
        fills = [member.role.name for member in team.roles_of(name)]
        could_fill = [match.role for match in matches if match.agent == name]
        entries.append({"name": name, "path": agent.path, "fills": fills, "could_fill": could_fill})
    return entries


def _offer(match: Match) -> str:
    sentence = f"{match.agent} could do the job of {match.role}"
    if match.doubt:
        sentence += f", but {match.doubt}"
    return one_line(f"{sentence}. To choose it: --use {quote(f'{match.role}={match.agent}')}")
