"""`check`: everything that is wrong with a repository's agents. It stops at the plan, and writes nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from agentteam import layout
from agentteam.checks import team
from agentteam.checks.agents.files import Agent, agent_findings, read_agents
from agentteam.checks.agents.markers import conflict_markers
from agentteam.checks.finding import Finding, in_order
from agentteam.checks.silencing import is_silenced, unknown_entries
from agentteam.checks.stale.prompts import stale_references
from agentteam.errors import AgentteamError
from agentteam.pipeline import Inspection, Proposal, propose
from agentteam.sync.disk import plain


@dataclass(frozen=True)
class Report:
    findings: Sequence[Finding]
    silenced: int
    agents: int
    has_team: bool


def check(inspection: Inspection) -> Report:
    agents, has_team = read_agents(inspection.repo.root), inspection.survey.has_team
    proposal = _proposal(inspection, agents) if has_team else None
    entries = inspection.config.silenced
    found = in_order(
        [
            *_findings(inspection, agents, proposal),
            *unknown_entries(entries, inspection.config_source),
        ]
    )
    if not agents and not has_team:
        found.append(
            Finding(
                "no-agents", "", None, "there is no agent file to check", "Run `agentteam init`."
            )
        )
    kept = [finding for finding in found if not is_silenced(finding, entries)]
    return Report(kept, len(found) - len(kept), len(agents), has_team)


def _proposal(inspection: Inspection, agents: Sequence[Agent]) -> Proposal | None:
    """None if an agent file, which has a finding of its own, stands in the way."""
    try:
        return propose(inspection)
    except AgentteamError as error:
        if not any(agent.path == error.path and agent.faults for agent in agents):
            raise
        inspection.repo.warn(
            f"whether an update is pending is not known until {error.path} can be read"
        )
        return None


def _findings(
    inspection: Inspection, agents: Sequence[Agent], proposal: Proposal | None
) -> Iterator[Finding]:
    repo = inspection.repo
    prompts = {agent.path: agent.text for agent in agents if agent.text}
    yield from agent_findings(repo.root, agents)
    if proposal:
        yield from team.pending_updates(proposal.plan)
        yield from team.beyond_policy(proposal.team, agents)
        yield from team.ignored_by_git(repo, proposal.plan)
        for item in proposal.plan.items:
            if item.home and not item.role and item.before:
                yield from conflict_markers(item.path, plain(item.before))
                if item.path == layout.MANIFEST:
                    prompts[item.path] = plain(item.before)
    yield from stale_references(repo, prompts)
