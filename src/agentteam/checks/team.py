"""Faults of a team of ours: a pending update, tools beyond its policy, files that git ignores."""

from collections.abc import Iterator, Sequence

from agentteam import __version__, layout
from agentteam.checks.agents.files import Agent
from agentteam.checks.finding import Finding
from agentteam.checks.ignored import ignored_files
from agentteam.checks.untrue import gone_values, untrue_in
from agentteam.claude_code.frontmatter import Frontmatter, tool_names
from agentteam.claude_code.tools import EVERY_TOOL
from agentteam.pipeline import Inspection, Proposal, propose
from agentteam.probing.choices.minor_news import without_minor_news
from agentteam.repo.repo import Repo
from agentteam.sync.item import Action, Item
from agentteam.sync.plan import Plan
from agentteam.team.model import Member, Team
from agentteam.team.policy import refused_tools
from agentteam.text import counted, few, line_with, listed

_UPDATE = "Run `agentteam update`."
_PENDING = {
    Action.ADD: "an update would add this file",
    Action.REMOVE: "an update would remove this file",
    Action.RELEASE: "an update would take this role off the team",
    Action.CONFLICT: "an update conflicts with an edit of this file",
}


def pending_updates(inspection: Inspection, proposal: Proposal) -> Iterator[Finding]:
    """A finding for each file that an update would change in a way that matters."""
    plan = proposal.plan
    if not plan.pending:
        return
    gone = gone_values(inspection.repo, inspection.facts)
    for item in _pending_that_matters(inspection, proposal):
        if untrue := untrue_in(item, gone):
            named = few([f"`{value}`" for value in untrue])
            message = f"it names what the repository no longer has: {named}"
            line = line_with(f"{untrue[0]}`", item.before or "") or 1
            yield Finding("update-pending", item.path, line, message, _UPDATE, gone=tuple(untrue))
        else:
            yield _only_pending(item, plan)


def _pending_that_matters(inspection: Inspection, proposal: Proposal) -> list[Item]:
    """The pending items, without those that only add what no role depends on."""
    has_folders = any(member.folders for member in proposal.team.members)
    facts = without_minor_news(inspection.repo, inspection.facts, roles_have_folders=has_folders)
    if list(facts) == list(inspection.facts):
        return proposal.plan.pending
    still_pending = {item.path for item in propose(inspection.with_facts(facts)).plan.pending}
    return [item for item in proposal.plan.pending if item.path in still_pending]


def _only_pending(item: Item, plan: Plan) -> Finding:
    """The finding for a file that an update would change, although it says nothing untrue."""
    code = "update-pending"
    fix = _UPDATE
    if plan.upgraded:
        code = "upgrade-pending"
        fix = f"agentteam {plan.written_by} wrote the team and this is {__version__}. {fix}"
    message = _PENDING.get(item.action, "an update would change this file")
    if item.reason:
        message += f": {item.reason}"
    return Finding(code, item.path, _first_changed_line(item), message, fix, is_only_pending=True)


def _first_changed_line(item: Item) -> int:
    before = (item.before or "").splitlines()
    if item.conflicts:
        start_of_conflict = item.conflicts[0].mine.strip().partition("\n")[0]
        for number, line in enumerate(before, 1):
            if start_of_conflict in line:
                return number
        return 1
    after = (item.after or "").splitlines()
    for number, (old, new) in enumerate(zip(before, after, strict=False), 1):
        if old != new:
            return number
    return 1


def beyond_policy(team: Team, agents: Sequence[Agent]) -> Iterator[Finding]:
    """A finding for each role whose edited file gives it tools that the hooks will refuse."""
    members = {member.role.name: member for member in team.members}
    for agent in agents:
        if agent.header and agent.name in members:
            place = layout.OWN_ROLES
            if agent.name in {*team.config.adopted, *team.filled_by.values()}:
                # Its author left the list of tools out, so there is no edit to take back.
                if "tools" not in agent.header.values:
                    continue
                place = f"[adopted.{agent.name}] of {layout.CONFIG}"
            yield from _excess_tools(agent.path, agent.header, members[agent.name], place)


def _excess_tools(path: str, header: Frontmatter, member: Member, place: str) -> Iterator[Finding]:
    role = member.role
    tools = tool_names(header.get("tools"))
    has_every_tool = EVERY_TOOL in tools or "tools" not in header.values
    if has_every_tool and role.tools:
        tools = ["Edit", "Write", "Agent"]  # Those of them that are worth a warning.
    harmless = (*tool_names(header.get("disallowedTools")), *role.tools)
    excess = [tool for tool in refused_tools(member, tools) if tool not in harmless]
    if excess:
        source = "with no list of tools it gets" if has_every_tool else "`tools` lists"
        message = (
            f"{source} {listed(excess)}, which the hooks refuse to a role of access `{role.access}`"
        )
        fix = f"Take that back, or change the role's `access` or `tools` in {place}."
        yield Finding("tools-exceed-policy", path, header.line_of("tools"), message, fix)


def ignored_by_git(repo: Repo, plan: Plan) -> Iterator[Finding]:
    present = [
        item for item in plan.items if item.before is not None and item.action != Action.KEEP
    ]
    if ignored := ignored_files(repo, present):
        rule = ignored.rule
        files = counted(len(ignored.paths), "file")
        message = f"'{rule.pattern}' hides {files} of the team from git and colleagues"
        yield Finding("ignored-by-git", rule.file, rule.line, message, ignored.advice)
