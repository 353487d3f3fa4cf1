"""`.claude/agent-team.md`: what the lead reads before it delegates."""

from collections.abc import Iterator

from agentteam.clients.workflow_text import handoff_rules, workflow_section
from agentteam.probing.facts import COMMAND_KINDS, KINDS, Facts
from agentteam.team.commands_view import CHECK_KINDS, component_table, root_commands
from agentteam.team.gaps import gaps
from agentteam.team.model import Member, Team
from agentteam.text import code, listed, table

MAX_VALUES = 8
MAX_SLASH_COMMANDS = 30

_OPENING = """\
# Agent team

For the lead of a workflow. agentteam wrote this file and the roles from what it found in this repository. Edit them \
anywhere: `agentteam update` merges later changes around your edits."""
_ACCESS = {
    "inspect": "read",
    "check": "read, run checks",
    "tests": "edit tests",
    "docs": "edit docs",
    "code": "edit code",
    "release": "edit version and changelog, commit",
}
# Roles are given these where they need them. The lead has no use for them.
_NOT_FOR_THE_LEAD = ("manifest", "rule", "visibility")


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
    rows = [
        [code(member.role.name), _may(member), member.role.description] for member in team.members
    ]
    rows += [
        [
            code(choice.role.name),
            "as its file says",
            f"Your own agent, in {code(path)}. It advises, and is not guarded.",
        ]
        for choice in team.choices
        if (path := team.own_agents.get(choice.role.name))
        and _has_a_step(choice.role.name, choice.selected, team)
    ]
    return table(["Role", "May", "Job"], rows)


def _has_a_step(name: str, selected: bool, team: Team) -> bool:
    return selected or any(name in workflow.roles for workflow in team.workflows)


def _may(member: Member) -> str:
    where = f" in {_some([code(folder) for folder in member.folders])}" if member.folders else ""
    return _ACCESS[member.role.access] + where


def _signals(facts: Facts) -> Iterator[str]:
    for kind, label in KINDS.items():
        if kind in CHECK_KINDS:
            values = [fact.from_root for fact in root_commands(facts, [kind])]
        elif kind in COMMAND_KINDS:
            values = [fact.from_root for fact in facts.all(kind)[:1]]
        else:
            values = [] if kind in _NOT_FOR_THE_LEAD else facts.values(kind)
        if values:
            rewriting = {fact.from_root for fact in facts.all(kind) if fact.rewrites}
            shown = [
                code(value) + (" (may rewrite files)" if value in rewriting else "")
                for value in values
            ]
            most = MAX_SLASH_COMMANDS if kind == "slash_command" else MAX_VALUES
            yield f"- {label[0].upper()}{label[1:]}: {_some(shown, most)}"


def _some(values: list[str], most: int = MAX_VALUES) -> str:
    """No count of the rest: it would change with every new package."""
    return ", ".join(values[:most]) + (" and more" if len(values) > most else "")


def _gaps(facts: Facts) -> str:
    missing = gaps(facts)
    return f"Not found: {listed(missing)}. Ask the user instead of assuming one." if missing else ""
