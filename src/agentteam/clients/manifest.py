"""`.claude/agent-team.md`: what the lead reads before it delegates."""

from collections.abc import Iterator

from agentteam.clients.handoff_rules import handoff_rules
from agentteam.clients.workflow_text import workflow_section
from agentteam.probing.facts import COMMAND_KINDS, KINDS, Facts
from agentteam.probing.kinds import KIND_BY_NAME
from agentteam.team.commands_view import (
    CHECK_KINDS,
    component_table,
    demand_on_output,
    root_commands,
)
from agentteam.team.gaps import gaps
from agentteam.team.model import Member, Team
from agentteam.team.workflows import builders
from agentteam.text import code, committed_table, listed

MAX_VALUES = 8
MAX_SLASH_COMMANDS = 30

_OPENING = """\
# Agent team

For the lead of a workflow. agentteam wrote this file and the roles from what it found in this \
repository. Edit them anywhere: `agentteam update` merges later changes around your edits.

The rules are enforced only where `agentteam` is on PATH. To get it, ask whoever set this team up \
for its git URL or folder, then run `uv tool install SOURCE` or `pipx install SOURCE`."""
_ACCESS = {
    "inspect": "read",
    "check": "read, run checks",
    "tests": "edit tests",
    "docs": "edit docs",
    "code": "edit code",
    "release": "edit version and changelog, commit",
}


def manifest_text(team: Team) -> str:
    sections = [
        _OPENING,
        "## Roster",
        _roster(team),
        "## Workflows",
        *(workflow_section(workflow, team) for workflow in team.workflows),
        "## Handoff rules",
        handoff_rules(team),
        "## Project signals",
        "\n".join(_signals(team.facts)),
        component_table(team.facts, CHECK_KINDS),
        _gaps(team.facts),
    ]
    return "\n\n".join(section.strip() for section in sections if section) + "\n"


def _roster(team: Team) -> str:
    rows = []
    for member in team.members:
        rows.append([code(member.role.name), _access_in_words(member), member.role.description])
    for name, agent in sorted(team.own_agents.items()):
        job = f"Your own agent, in {code(agent.path)}. {_own_job(name, team)}"
        rows.append([code(name), "as its file says", job])
    return committed_table(["Role", "May", "Job"], rows)


def _own_job(name: str, team: Team) -> str:
    """What an agent of the user's does on the team. Its description is the client's to show."""
    roles = [code(member.role.name) for member in team.roles_of(name)]
    if roles and roles != [code(name)]:
        job = f"It does the job of {listed(roles)}, is not guarded, and its verdict counts."
        if team.config.clients != ("claude",):
            job += f" In a client that does not load it, start {listed(roles)}."
        return job
    if roles or any(name in workflow.roles for workflow in team.workflows):
        return "It is not guarded, and its verdict counts."
    if name in builders(team):
        return "It may take the step of `coder` where it suits the task better."
    return "You may consult it at any step."


def _access_in_words(member: Member) -> str:
    access = _ACCESS[member.role.access]
    if not member.folders:
        return access
    folders = [code(folder) for folder in member.folders]
    return f"{access} in {_first_few(folders, MAX_VALUES)}"


def _signals(facts: Facts) -> Iterator[str]:
    """A list item for each kind of fact that was found."""
    for kind, label in KINDS.items():
        rewriting = {fact.from_root for fact in facts.all(kind) if fact.rewrites}
        demands = {fact.from_root: demand_on_output(fact) for fact in facts.all(kind)}
        shown = []
        for value in _values_for_the_lead(facts, kind):
            if value in rewriting:
                shown.append(f"{code(value)} (may rewrite files)")
            elif demand := demands.get(value):
                shown.append(f"{code(value)} ({demand})")
            else:
                shown.append(code(value))
        if shown:
            limit = MAX_SLASH_COMMANDS if kind == "slash_command" else MAX_VALUES
            yield f"- {label[0].upper()}{label[1:]}: {_first_few(shown, limit)}"


def _values_for_the_lead(facts: Facts, kind: str) -> list[str]:
    if not KIND_BY_NAME[kind].for_lead:
        return []
    if kind in CHECK_KINDS:
        return [fact.from_root for fact in root_commands(facts, [kind])]
    if kind not in COMMAND_KINDS:
        return facts.values(kind)
    if best := facts.best(kind):
        return [best.from_root]
    return []


def _first_few(values: list[str], limit: int) -> str:
    """The first values, with no count of the rest, which would change with every new package."""
    shown = ", ".join(values[:limit])
    if len(values) > limit:
        return f"{shown} and more"
    return shown


def _gaps(facts: Facts) -> str:
    if missing := gaps(facts):
        return f"Not found: {listed(missing)}. Ask the user instead of assuming one."
    return ""
