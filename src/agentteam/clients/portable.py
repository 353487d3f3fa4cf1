"""A role for a client without our hooks, where its tools are all that holds it to its access."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from agentteam.claude_code.frontmatter import tool_names
from agentteam.probing.facts import COMMAND_KINDS, Facts
from agentteam.team.model import ExtraAccess, Member, Role, Team
from agentteam.team.tuning import Tuning
from agentteam.text import listed, one_line

# What a role can do, and the tools that say so in the library. Each client has its own names for these.
_ABILITIES = {
    "read": ("Read",),
    "search": ("Grep", "Glob"),
    "edit": ("Edit", "Write"),
    "shell": ("Bash",),
    "fetch": ("WebFetch",),
    "web-search": ("WebSearch",),
    "skills": ("Skill",),
    "delegate": ("Agent", "Task"),
}
# These may run the checks, but their job is to read. Any other `check` role may have nothing else to do.
_JUDGES = ("reviewer", "auditor", "spec-reviewer")
# Where the built-in prompts count on a shell.
WITHOUT_SHELL = {
    r"the diff yourself, new untracked files included": "the diff from your prompt, with the new files that it names",
    r"your own diff of the reported files, new ones included": "the diff from your prompt, with the new files it names",
    r"run only commands that look": "run no commands",
    r"read the caller, or run a check": "read the caller",
    r"say what you ran and what": "say what",
    r", by tool or by shell": "",
}
_NO_SHELL = (
    "You have no shell here. A diff or a command's output reaches you in your prompt, or in a file that it names. "
    "If you need one that you were not given, say which. Do not guess at it."
)
_HAND_OVER = "It has no shell: give it any diff or command output that it needs."


def members_for(team: Team, *, with_leader: bool, sees_own_agents: bool) -> list[Member]:
    """A client that cannot load the user's own Claude Code agent gets the library's role in its place."""
    replaced = (
        []
        if sees_own_agents
        else [c.role for c in team.choices if c.selected and c.role.name in team.own_agents]
    )
    members = [*team.members, *(_tuned(Member(role, ""), team, team.facts) for role in replaced)]
    return [member for member in members if with_leader or not leads(member.role)]


def leads(role: Role) -> bool:
    """Only a main session can both start roles and ask the user."""
    return "AskUserQuestion" in role.tools and any(tool.startswith("Agent") for tool in role.tools)


def is_sealed(role: Role, team: Team) -> bool:
    """Whether a role can do its job with no means at all of changing a file."""
    if not role.read_only or leads(role):
        return False
    is_widened = team.config.allow.get(role.name, ExtraAccess()) != ExtraAccess()
    return "shell" not in _granted(role) or (
        not is_widened and (role.access == "inspect" or role.name in _JUDGES)
    )


def abilities(role: Role, team: Team) -> list[str]:
    """For a client that limits an agent by its tools."""
    withheld = ("edit", "shell") if is_sealed(role, team) else ("edit",) if role.read_only else ()
    return [ability for ability in _granted(role) if ability not in withheld]


def inherits_tools(role: Role, team: Team) -> bool:
    """Whether the role is to have the session's other tools too, such as those of MCP servers."""
    return not role.tools and len(abilities(role, team)) == len(_ABILITIES) - 1


def _granted(role: Role) -> list[str]:
    everything = [
        tool for ability, tools in _ABILITIES.items() if ability != "delegate" for tool in tools
    ]
    barred = {
        tool.partition("(")[0] for tool in tool_names(role.passthrough.get("disallowedTools"))
    }
    tools = {tool.partition("(")[0] for tool in role.tools or everything} - barred
    return [ability for ability, names in _ABILITIES.items() if tools.intersection(names)]


def fitted(member: Member, team: Team, client: str) -> Member:
    """The member with a description and a prompt that ask for no more than `abilities` gives."""
    role = replace(member.role, description=one_line(member.role.description))
    if leads(role):
        role = replace(
            role, description=role.description.replace("claude --agent", f"{client} --agent")
        )
    if "shell" in abilities(role, team) or "shell" not in _granted(role):
        return replace(member, role=role)
    body = role.prompt_body
    for phrase, instead in WITHOUT_SHELL.items():
        body = re.sub(phrase.replace(" ", r"\s+"), instead, body)
    role = replace(
        role, description=f"{role.description} {_HAND_OVER}", prompt_body=f"{body}\n\n{_NO_SHELL}"
    )
    # An `inspect` role hears of commands, but is never told to run one.
    facts = Facts(
        fact for fact in team.facts if role.access == "inspect" or fact.kind not in COMMAND_KINDS
    )
    return _tuned(replace(member, role=role), team, facts)


def _tuned(member: Member, team: Team, facts: Facts) -> Member:
    is_gate = any(member.role.name in workflow.gates for workflow in team.workflows)
    return replace(
        member,
        prompt=Tuning(member.role, facts, team.config, member.folders).prompt(is_gate=is_gate),
    )


def enforced_by_tools(team: Team, *, with_leader: bool) -> str:
    return "read-only is enforced: no editing tools and no shell" + exceptions(
        team, with_leader=with_leader
    )


def exceptions(team: Team, *, with_leader: bool) -> str:
    """The end of a sentence on read-only roles, naming those that could write through their shell."""
    roles = (member.role for member in team.members if with_leader or not leads(member.role))
    names = [role.name for role in roles if role.read_only and not is_sealed(role, team)]
    return (
        f"; only requested of {listed(names)}, which need{'s' * (len(names) == 1)} a shell"
        if names
        else ""
    )


def own_names(granted: Iterable[str], names: Mapping[str, tuple[str, ...]]) -> list[str]:
    """A client's tools for some abilities."""
    return list(dict.fromkeys(name for ability in granted for name in names.get(ability, ())))
