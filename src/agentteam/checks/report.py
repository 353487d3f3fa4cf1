"""`check`: everything that is wrong with a repository's agents. It writes nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from agentteam import layout
from agentteam.checks import team
from agentteam.checks.agents.files import Agent, agent_findings, read_agents
from agentteam.checks.agents.hook_scripts import missing_hook_scripts
from agentteam.checks.agents.markers import conflict_markers
from agentteam.checks.finding import Finding, from_error, in_order
from agentteam.checks.refused import guard_findings
from agentteam.checks.silencing import is_silenced, unknown_entries
from agentteam.checks.stale.prompts import stale_references
from agentteam.checks.upstream import outdated_libraries
from agentteam.errors import AgentteamError
from agentteam.pipeline import Inspection, Proposal, propose
from agentteam.probing.choices.broken_sources import BrokenSource
from agentteam.sync.disk import plain


@dataclass(frozen=True)
class Report:
    findings: Sequence[Finding]
    silenced: int
    agents: int
    has_team: bool


def check(inspection: Inspection, *, upstream: bool = False, allow_pending: bool = False) -> Report:
    agents = read_agents(inspection.repo.root)
    has_team = inspection.survey.has_team
    found = []
    try:
        proposal = _proposal(inspection, agents) if has_team else None
    except BrokenSource as error:
        proposal = None
        found.append(replace(from_error("unreadable-source", error), is_only_pending=True))
    entries = inspection.config.silenced
    found.extend(_findings(inspection, agents, proposal))
    if upstream:
        for finding in outdated_libraries(inspection):
            found.append(replace(finding, is_only_pending=True))
    found.extend(unknown_entries(entries, inspection.config_source))
    if allow_pending:
        found = [_allowed_if_pending(finding) for finding in found]
    found = in_order(found)
    if not agents and not has_team:
        message = "there is no agent file to check"
        found.append(Finding("no-agents", "", None, message, "Run `agentteam init`."))
    kept = [finding for finding in found if not is_silenced(finding, entries)]
    silenced = len(found) - len(kept)
    return Report(_without_repeats(kept), silenced, agents=len(agents), has_team=has_team)


def _without_repeats(findings: Sequence[Finding]) -> list[Finding]:
    """The findings without those for a stale name that an `update-pending` already reports."""
    told: set[tuple[str, str]] = set()
    for finding in findings:
        told.update((finding.path, name) for name in finding.gone)
    return [finding for finding in findings if (finding.path, finding.subject) not in told]


def _allowed_if_pending(finding: Finding) -> Finding:
    if finding.is_only_pending:
        return replace(finding, is_lenient=True)
    return finding


def _proposal(inspection: Inspection, agents: Sequence[Agent]) -> Proposal | None:
    """What an update would do. None if an agent file, with a finding of its own, is in the way."""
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
    # A gateway's model is no typo where the config or a library asks for it.
    members = proposal.team.members if proposal else ()
    chosen_models = {member.role.model for member in members}
    for finding in agent_findings(repo.root, agents):
        if finding.code != "unknown-model" or finding.subject not in chosen_models:
            yield finding
    yield from missing_hook_scripts(repo, agents)
    if proposal:
        yield from team.pending_updates(inspection, proposal)
        yield from team.beyond_policy(proposal.team, agents)
        yield from guard_findings(repo, proposal, agents)
        if not inspection.config.private:
            yield from team.ignored_by_git(repo, proposal.plan)
        for item in proposal.plan.items:
            is_manifest_or_skill = item.home and not item.role
            if is_manifest_or_skill and item.before:
                yield from conflict_markers(item.path, plain(item.before))
                if item.path == layout.MANIFEST:
                    prompts[item.path] = plain(item.before)
    yield from stale_references(repo, prompts)
