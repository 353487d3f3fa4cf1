"""A role for another client. Its tools hold it to its access even where no hook runs."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from agentteam.claude_code.frontmatter import tool_names
from agentteam.claude_code.tools import SUBAGENT_TOOLS
from agentteam.probing.facts import Facts
from agentteam.runtime.policy import WATCH
from agentteam.team.model import ExtraAccess, Member, Role, Team
from agentteam.team.tuning import Tuning
from agentteam.text import listed, one_line

# What a role can do, and the tools that say so in the library. Each client has its own names.
_ABILITIES = {
    "read": ("Read",),
    "search": ("Grep", "Glob"),
    "edit": ("Edit", "Write"),
    "shell": ("Bash",),
    "fetch": ("WebFetch",),
    "web-search": ("WebSearch",),
    "skills": ("Skill",),
    "delegate": SUBAGENT_TOOLS,
}
# What a role gets that lists no tools.
_DEFAULT_ABILITIES = [ability for ability in _ABILITIES if ability != "delegate"]
# These may run the checks, but their job is to read. Any other `check` role may need its shell.
_REVIEWING_ROLES = ("reviewer", "auditor", "spec-reviewer")
# Where the built-in prompts count on a shell, and what a role without one is told instead.
WITHOUT_SHELL = {
    "the diff yourself, new untracked files included": (
        "the diff from your prompt, with the new files that it names"
    ),
    "your own diff of the reported files, new ones included": (
        "the diff from your prompt, with the new files it names"
    ),
    "run only commands that look": "run no commands",
    "read the caller, or run a check": "read the caller",
    "say what you ran and what": "say what",
    ", by tool or by shell": "",
}
_NO_SHELL_IN_PROMPT = (
    "You have no shell here. A diff or a command's output reaches you in your prompt, or in a file "
    "that it names. If you need one that you were not given, say which. Do not guess at it."
)
_NO_SHELL_IN_DESCRIPTION = "It has no shell: give it any diff or command output that it needs."


def members_for(team: Team, *, with_leader: bool, sees_own_agents: bool) -> list[Member]:
    """The members that a client gets a file for.

    A client that cannot load the user's own Claude Code agent gets the library's role in its place.
    """
    members = list(team.members)
    if not sees_own_agents:
        for choice in team.choices:
            if choice.selected and team.agent_for(choice.role.name) in team.own_agents:
                members.append(_tuned(Member(choice.role, ""), team, team.facts))
    if with_leader:
        return members
    return [member for member in members if not leads(member.role)]


def leads(role: Role) -> bool:
    """Whether the role is for a main session, which alone can both start roles and ask the user."""
    return "AskUserQuestion" in role.tools and any(tool.startswith("Agent") for tool in role.tools)


def needs_no_writes(role: Role, team: Team) -> bool:
    """Whether a role can do its job with no means at all of changing a file, not even a shell."""
    if not role.read_only or leads(role):
        return False
    if "shell" not in _listed_abilities(role):
        return True
    has_extra_access = team.config.allow.get(role.name, ExtraAccess()) != ExtraAccess()
    only_reads = role.access == "inspect" or role.name in _REVIEWING_ROLES
    return only_reads and not has_extra_access


def abilities(role: Role, team: Team) -> list[str]:
    """What the role may do in a client that limits an agent by its tools."""
    withheld = set()
    if role.read_only:
        withheld.add("edit")
    if needs_no_writes(role, team):
        withheld.add("shell")
    return [ability for ability in _listed_abilities(role) if ability not in withheld]


def inherits_tools(role: Role, team: Team) -> bool:
    """Whether the role is to have the session's other tools too, such as those of MCP servers."""
    return not role.tools and abilities(role, team) == _DEFAULT_ABILITIES


def _listed_abilities(role: Role) -> list[str]:
    """The abilities that the role's `tools` give it and its `disallowedTools` leave it."""
    tools = _without_patterns(role.tools)
    if not tools:
        for ability in _DEFAULT_ABILITIES:
            tools.update(_ABILITIES[ability])
    tools -= _without_patterns(tool_names(role.passthrough.get("disallowedTools")))
    return [ability for ability, names in _ABILITIES.items() if tools.intersection(names)]


def _without_patterns(tools: Iterable[str]) -> set[str]:
    """The tools by their bare names: `Agent` for `Agent(coder)`."""
    return {tool.partition("(")[0] for tool in tools}


def adapted(member: Member, team: Team, program: str) -> Member:
    """The member with a description and a prompt that ask for no more than `abilities` gives."""
    description = one_line(member.role.description)
    if leads(member.role):
        description = description.replace("claude --agent", f"{program} --agent")
    role = replace(member.role, description=description)
    loses_shell = "shell" in _listed_abilities(role) and "shell" not in abilities(role, team)
    if not loses_shell:
        return replace(member, role=role)

    facts = team.facts
    # An `inspect` role hears of commands, but is never told to run one.
    if role.access != "inspect":
        facts = facts.without_commands()
    return _tuned(replace(member, role=_without_shell(role)), team, facts)


def _without_shell(role: Role) -> Role:
    body = role.prompt_body
    for phrase, instead in WITHOUT_SHELL.items():
        # The prompt may break its line at any space.
        body = re.sub(phrase.replace(" ", r"\s+"), instead, body)
    return replace(
        role,
        description=f"{role.description} {_NO_SHELL_IN_DESCRIPTION}",
        prompt_body=f"{body}\n\n{_NO_SHELL_IN_PROMPT}",
    )


def _tuned(member: Member, team: Team, facts: Facts) -> Member:
    """The member with its prompt written anew from these facts."""
    is_gate = any(member.role.name in workflow.gates for workflow in team.workflows)
    tuning = Tuning(member.role, facts, team.config, member.folders)
    return replace(member, prompt=tuning.prompt(is_gate=is_gate))


def enforced_by_hooks(team: Team, path: str, condition: str, otherwise: str) -> str:
    """The proposal's words for a client that runs our hook from `path`, if the team has hooks."""
    if not team.config.hooks or path in team.files_left_alone:
        return otherwise
    rules = "access and workflows are enforced"
    if team.config.guard == WATCH:
        rules = "access is watched and workflows are enforced"
    words = f"{rules} by {path}{condition}"
    own = [each.role.name for each in team.choices if each.role.name in team.own_agents]
    if own:
        words += f"; the hooks do not limit what your own {listed(own)} may do"
    return words


def enforced_by_tools(team: Team, *, with_leader: bool) -> str:
    """The proposal's words on read-only roles, for a client that limits an agent by its tools."""
    exceptions = _shell_exceptions(team, with_leader=with_leader)
    return f"read-only is enforced: no editing tools and no shell{exceptions}"


def _shell_exceptions(team: Team, *, with_leader: bool) -> str:
    """The end of a sentence on read-only roles, naming those that could write through a shell."""
    names = []
    for member in team.members:
        role = member.role
        is_written = with_leader or not leads(role)
        if is_written and role.read_only and not needs_no_writes(role, team):
            names.append(role.name)
    if not names:
        return ""
    verb = "needs" if len(names) == 1 else "need"
    return f"; only requested of {listed(names)}, which {verb} a shell"


def client_tools(wanted: Iterable[str], by_ability: Mapping[str, tuple[str, ...]]) -> list[str]:
    """A client's own tools for the wanted abilities, each once."""
    tools: list[str] = []
    for ability in wanted:
        tools.extend(by_ability.get(ability, ()))
    return list(dict.fromkeys(tools))
