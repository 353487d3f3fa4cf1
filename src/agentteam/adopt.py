"""`--adopt`: which of the user's agents are taken over, and what each needs to do its job."""

import os
import re
import shlex
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from agentteam import layout
from agentteam.claude_code.tools import EDITING_TOOLS, MCP_PREFIX, SUBAGENT_TOOLS
from agentteam.clients.render import team_paths
from agentteam.configure import with_roles
from agentteam.pipeline import Inspection, team_for
from agentteam.runtime import guard
from agentteam.runtime.guard.effects import Kind
from agentteam.runtime.guard.tool_calls import call_effects
from agentteam.runtime.policy import Policy, parse_policy
from agentteam.team.model import Adoption, OwnAgent, Role
from agentteam.team.orders import Order, Orders
from agentteam.team.own_agents import has_editing_tools
from agentteam.team.policy import compile_policy
from agentteam.text import code, few, listed

MAX_COMMANDS = 40
# The guard is asked about each, so a prompt is read only this far.
MAX_ORDERS = 500

# It becomes a file name in every client.
_ROLE_NAME = re.compile(r"[a-z0-9]+(?:-[a-z0-9]+)*")
_MCP_TOOL = re.compile(rf"\b{MCP_PREFIX}[\w-]+__[\w-]+")
_QUOTED = re.compile(r"\"[^\"]*\"|'[^']*'")
_BETWEEN_COMMANDS = re.compile(r"&&|\|\||[;|]")
# A name on PATH, or the path of a script.
_PROGRAM = re.compile(r"[a-z][a-z0-9_-]*|(?:\./)?[\w.-]+(?:/[\w.-]+)*")
# A word that means itself. Anything else may be a placeholder, such as `<file>` or `$BRANCH`.
_LITERAL = re.compile(
    r"(?!.*\.{3}\Z(?<!/\.{3}))"  # Not `files...`, although Go's `./...` means itself.
    r"(?!path/to/)"
    r"(?![A-Z_]+\Z)"  # Not `FILE`.
    r"[\w@%+=:,./-]+"
)

# An adopted agent is allowed a command that its prompt names, if it has only these effects.
_EFFECTS_IF_NAMED = {
    *(Kind.CALL, Kind.READ, Kind.MENTION, Kind.OUTPUT, Kind.RUN),
    *(Kind.CHECK, Kind.SET_UP, Kind.DOCS, Kind.BUILD),
}
# If the prompt tells the agent to run it, the command may do more.
_EFFECTS_IF_ORDERED = {
    *_EFFECTS_IF_NAMED,
    *(Kind.PACKAGE, Kind.FETCH, Kind.REWRITE, Kind.REFORMAT, Kind.STAGE, Kind.COMMIT),
}


class Adopting(NamedTuple):
    inspection: Inspection
    remarks: list[str]
    """What each agent may do from now on, for the user to read first."""


def with_agents_to_adopt(inspection: Inspection) -> Adopting:
    """Return the inspection that takes over each own agent which fills a role."""
    own_agents = inspection.survey.own_agents
    added = []
    for name in inspection.unselected_roles:
        if name in own_agents and name not in inspection.config.without_roles:
            added.append(name)
    inspection = inspection.with_config(with_roles(inspection.config, added=added))

    names = set()
    remarks = []
    for role in inspection.selected_roles:
        agent = own_agents.get(inspection.filled_by.get(role, role))
        if agent and _ROLE_NAME.fullmatch(agent.name):
            names.add(agent.name)
        elif agent:
            remarks.append(
                f"Not adopted: {agent.path}. Its name needs lower-case letters, digits and hyphens."
            )
    taking_over = replace(inspection, taken_over=frozenset(names))
    return Adopting(taking_over, remarks)


def with_derived_access(inspection: Inspection, *, may_widen: bool) -> Adopting:
    """Return the inspection with what each agent that is taken over needs, in its config.

    Without `may_widen`, each keeps its role's access level, and gets only commands and tools.
    """
    agents = inspection.survey.own_agents
    adopted = dict(inspection.config.adopted)
    roles = {}
    for member in team_for(inspection).members:
        name = member.role.name
        if name in inspection.taken_over:
            roles[name] = member.role
            access = _needed_access(agents[name], member.role) if may_widen else ""
            adopted[name] = Adoption(access, tools=_needed_tools(agents[name], member.role))

    # The guard itself says which commands the access level leaves out.
    inspection = inspection.with_config(replace(inspection.config, adopted=dict(adopted)))
    policy = parse_policy(compile_policy(team_for(inspection), team_paths(), repo=inspection.repo))
    remarks = []
    for name, role in roles.items():
        allowed, refused = _needed_commands(agents[name], policy, str(inspection.repo.root))
        adopted[name] = replace(adopted[name], commands=tuple(allowed))
        remarks.append(_remark(agents[name], role, adopted[name], refused))
        if adopted[name] == Adoption():
            del adopted[name]
    return Adopting(inspection.with_config(replace(inspection.config, adopted=adopted)), remarks)


def _needed_access(agent: OwnAgent, role: Role) -> str:
    """Return `code` for an agent that edits although its role does not, or else nothing."""
    if not role.read_only or not has_editing_tools(agent):
        return ""
    # Most agents have no list of tools because nobody wrote one, so then the prompt decides.
    lists_editing_tool = any(tool in EDITING_TOOLS for tool in agent.tools or ())
    if lists_editing_tool or Orders(agent.prompt).tells_to_change_files():
        return "code"
    return ""


def _needed_tools(agent: OwnAgent, role: Role) -> tuple[str, ...]:
    """Return those of the agent's tools that the guard allows only by name."""
    needed = []
    for tool in agent.tools or _MCP_TOOL.findall(agent.prompt):
        if tool in SUBAGENT_TOOLS:
            needed.append("Agent")
        elif tool.startswith(MCP_PREFIX):
            needed.append(tool)
    return tuple(tool for tool in dict.fromkeys(needed) if tool not in role.tools)


def _needed_commands(agent: OwnAgent, policy: Policy, root: str) -> tuple[list[str], list[str]]:
    """Return the prompt's commands that the guard would refuse: those to allow, and the rest."""
    allowed: list[str] = []
    refused: list[str] = []
    if agent.tools is not None and "Bash" not in agent.tools:
        return allowed, refused
    orders = Orders(agent.prompt)
    for order in list(dict.fromkeys(orders.commands()))[:MAX_ORDERS]:
        for command, is_specific in _commands_in(order, policy, root):
            call = {"command": command}
            if orders.forbids(command):
                continue
            if not guard.refusal(policy, agent.name, "Bash", call, root, root):
                continue
            kinds = {effect.kind for effect in call_effects(policy, "Bash", call, root, root)}
            harmless = _EFFECTS_IF_ORDERED if order.is_surely_a_command else _EFFECTS_IF_NAMED
            if kinds.issubset(harmless) and is_specific and len(allowed) < MAX_COMMANDS:
                allowed.append(command)
            elif order.is_surely_a_command:
                refused.append(command)
    return _without_longer_forms(allowed), _without_longer_forms(refused)


def _commands_in(order: Order, policy: Policy, root: str) -> Iterator[tuple[str, bool]]:
    """Yield each command up to its first placeholder, and whether that still says what it runs."""
    try:
        # Quoted text becomes a placeholder, so that no separator inside it counts.
        words = shlex.split(_QUOTED.sub("<>", order.text), comments=True)
    except ValueError:
        return
    for part in _BETWEEN_COMMANDS.split(" ".join(words)):
        literal = []
        for word in part.split():
            if not _LITERAL.fullmatch(word):
                break
            literal.append(word)
        if not literal or not _PROGRAM.fullmatch(literal[0]):
            continue
        program, *arguments = literal
        is_known = policy.catalogue().knows(program)
        is_script = _is_script(program, root)
        if is_script or order.is_surely_a_command or (is_known and arguments):
            # To allow `python -c` or `npm run` would be to allow anything.
            operands = [word for word in arguments if not word.startswith("-")]
            is_open_ended = is_known and operands in ([], ["run"], ["exec"])
            yield " ".join(literal), is_script or not is_open_ended


def _is_script(program: str, root: str) -> bool:
    """Return whether the word is the path of an executable file, or reads like `./build.sh`."""
    if program.startswith("./") and program.endswith(".sh"):
        return True
    file = os.path.join(root, program)
    return "/" in program and os.path.isfile(file) and os.access(file, os.X_OK)


def _without_longer_forms(commands: list[str]) -> list[str]:
    """Return the commands that are not another of them with more arguments."""
    kept = []
    for command in dict.fromkeys(commands):
        if not any(command.startswith(f"{other} ") for other in commands):
            kept.append(command)
    return kept


def _remark(agent: OwnAgent, role: Role, adoption: Adoption, refused: list[str]) -> str:
    """Return the sentences that tell the user what an adopted agent may do from now on."""
    remark = f"Adopting: {role.name} gets access {adoption.access or role.access}"
    if adoption.access:
        remark += f", not {role.access}, since it edits files"
    elif role.read_only and has_editing_tools(agent):
        remark += ", so the hooks refuse it any edit"
    remark += "."
    if adoption.access:
        remark += " Its verdict at a gate counts only if it leaves the tree as it was."
    if role.joins:
        remark += f" Its role works beside {role.joins} in every workflow."
    if adoption.commands:
        remark += f" It may also run {listed([code(each) for each in adoption.commands])}."
    if adoption.tools:
        remark += f" It keeps {listed(adoption.tools)}."
    if refused:
        remark += f" The hooks will refuse it {few([code(each) for each in refused], 8)}."
    if refused or adoption != Adoption():
        remark += f" To change that, edit [adopted.{role.name}] in {layout.CONFIG}."
    return remark
