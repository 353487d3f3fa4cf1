"""What only a team of ours can have wrong: a pending update, tools beyond its policy, files that git ignores."""

from collections.abc import Iterator, Sequence

from agentteam import __version__, layout
from agentteam.checks.agents.files import Agent
from agentteam.checks.agents.tools import EVERY_TOOL
from agentteam.checks.finding import Finding
from agentteam.checks.ignored import ignored_files
from agentteam.claude_code.frontmatter import tool_names
from agentteam.repo.repo import Repo
from agentteam.sync.item import Action, Item
from agentteam.sync.plan import Plan
from agentteam.team.model import Team
from agentteam.team.policy import tool_excess
from agentteam.text import counted, listed

_PENDING = {
    Action.ADD: "an update would add this file",
    Action.REMOVE: "an update would remove this file",
    Action.RELEASE: "an update would take this role off the team",
    Action.CONFLICT: "an update conflicts with an edit of this file",
}


def pending_updates(plan: Plan) -> Iterator[Finding]:
    code, fix = "update-pending", "Run `agentteam update`."
    if plan.upgraded:
        code = "upgrade-pending"
        fix = f"agentteam {plan.written_by} wrote the team and this is {__version__}. {fix}"
    for item in plan.pending:
        what = _PENDING.get(item.action, "an update would change this file")
        yield Finding(
            code,
            item.path,
            _first_change(item),
            f"{what}: {item.reason}" if item.reason else what,
            fix,
        )


def _first_change(item: Item) -> int:
    before = (item.before or "").splitlines()
    if item.conflicts:
        start = item.conflicts[0].mine.strip().partition("\n")[0]
        return next((number for number, line in enumerate(before, 1) if start in line), 1)
    pairs = zip(before, (item.after or "").splitlines(), strict=False)
    return next((number for number, (old, new) in enumerate(pairs, 1) if old != new), 1)


def beyond_policy(team: Team, agents: Sequence[Agent]) -> Iterator[Finding]:
    members = {member.role.name: member for member in team.members}
    for agent in agents:
        if agent.header is None or not (member := members.get(agent.name)):
            continue
        tools, denied = (tool_names(agent.header.get(key)) for key in ("tools", "disallowedTools"))
        inherits = EVERY_TOOL in tools or "tools" not in agent.header.values
        if inherits and member.role.tools:
            tools = ["Edit", "Write", "Agent"]
        excess = [
            tool for tool in tool_excess(member, tools) if tool not in (*denied, *member.role.tools)
        ]
        if excess:
            source = "with no list of tools it gets" if inherits else "`tools` lists"
            message = f"{source} {listed(excess)}, which the hooks refuse to a role of access `{member.role.access}`"
            fix = f"Take that back, or change the role's `access` or `tools` in {layout.OWN_ROLES}."
            yield Finding(
                "tools-exceed-policy", agent.path, agent.header.line_of("tools"), message, fix
            )


def ignored_by_git(repo: Repo, plan: Plan) -> Iterator[Finding]:
    present = [
        item for item in plan.items if item.before is not None and item.action != Action.KEEP
    ]
    if ignored := ignored_files(repo, present):
        message = f"'{ignored.pattern}' hides {counted(len(ignored.paths), 'file')} of the team from git and colleagues"
        yield Finding("ignored-by-git", ignored.source, ignored.line, message, ignored.advice)
