"""What a changed library would let the roles do that they could not do before, in sentences."""

import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from agentteam.claude_code.frontmatter import tool_names
from agentteam.claude_code.tools import MCP_PREFIX
from agentteam.repo.parsers import as_list, as_map
from agentteam.team.config_defaults import merged_settings
from agentteam.team.model import Library, Role, Workflow, WorkflowStep
from agentteam.text import code, listed

# For each access level, the levels that allow nothing more than it does.
_NO_WIDER_THAN = {
    "inspect": ("inspect",),
    "check": ("inspect", "check"),
    "tests": ("inspect", "check", "tests"),
    "docs": ("inspect", "check", "docs"),
    "code": ("inspect", "check", "tests", "docs", "code"),
    "release": ("inspect", "check", "release"),
}
# Fields that Claude Code acts on by itself, apart from hooks and MCP servers.
_OTHER_FIELDS = ("permissionMode", "memory", "skills", "initialPrompt")


def new_grants(
    old: Library, new: Library, *, team_before: Collection[str], team_after: Collection[str]
) -> list[str]:
    """Return a sentence for each thing that `new` allows and `old` did not."""
    sentences: list[str] = []
    for name, role in new.roles.items():
        before = old.roles.get(name)
        is_new_to_team = name in team_after and name not in team_before
        if is_new_to_team and (before is None or _has_other_selection_rules(before, role)):
            sentences.append(f"{name} joins the team with access {role.access} and {_tools(role)}")
            before = None
        elif before:
            sentences += _widenings(before, role)
        # This holds for a role that is off the team too, since a trigger may bring it in later.
        sentences += _client_fields(before, role)
        sentences += _joining(old.roles.get(name), role)
    sentences += _workflow_changes(old, new)
    sentences += _catalogue_changes(old, new)
    sentences += _default_changes(old, new)
    return sentences


def _has_other_selection_rules(before: Role, role: Role) -> bool:
    """Return whether it can be the library's doing that a role comes onto the team."""
    return before.include != role.include or before.triggers_on != role.triggers_on


def _tools(role: Role) -> str:
    if role.tools:
        return f"the tools {', '.join(role.tools)}"
    if denied := _denied_tools(role):
        return f"every tool but {listed(denied)}"
    return "every tool"


def _denied_tools(role: Role) -> list[str]:
    return tool_names(role.passthrough.get("disallowedTools"))


def _widenings(before: Role, role: Role) -> Iterator[str]:
    """Yield a sentence for each way in which the role may do more than before."""
    if role.access not in _NO_WIDER_THAN[before.access]:
        yield f"{role.name} gets access {role.access}, where it had {before.access}"
    if before.component and role.component != before.component:
        yield f"{role.name} is no longer confined to the {before.component}"

    gained = _not_in(role.tools, before.tools)
    if not before.tools:
        # It had every tool, but the hooks refuse these unless they are listed.
        gained = [tool for tool in gained if tool.startswith(("Agent", MCP_PREFIX))]
    if before.tools and not role.tools:
        yield f"{role.name} gets {_tools(role)}"
    elif gained:
        yield f"{role.name} gets {listed(gained)}"
    if freed := _not_in(_denied_tools(before), _denied_tools(role)):
        yield f"{role.name} is no longer denied {listed(freed)}"


def _joining(before: Role | None, role: Role) -> Iterator[str]:
    """Yield a sentence if the role now works beside another role, or no longer does."""
    joined_before = before.joins if before else ""
    if role.joins and role.joins != joined_before:
        yield f"{role.name} works beside {role.joins} in every workflow"
    elif joined_before and not role.joins:
        yield f"{role.name} no longer works beside {joined_before}"


def _client_fields(before: Role | None, role: Role) -> Iterator[str]:
    """Yield each new hook, MCP server and the like, whole: a cut would hide part of a command."""
    old = before.passthrough if before else {}
    new = role.passthrough
    old_hooks = list(_hooks(old))
    new_hooks = list(_hooks(new))
    for hook in _not_in(new_hooks, old_hooks):
        yield f"{role.name} runs a hook {hook}"
    for hook in _not_in(old_hooks, new_hooks):
        yield f"{role.name} no longer runs the hook {hook}"
    for server in _not_in(as_list(new.get("mcpServers")), as_list(old.get("mcpServers"))):
        yield f"{role.name} uses the MCP server {_shown(server)}"
    for key in _OTHER_FIELDS:
        if new.get(key) and new[key] != old.get(key):
            yield f"{role.name} gets {key}: {_shown(new[key])}"


def _hooks(fields: Mapping[str, Any]) -> Iterator[str]:
    """Yield words such as "on PreToolUse of Bash: `./check.sh`" for each hook."""
    for event, groups in as_map(fields.get("hooks")).items():
        for group in as_list(groups):
            moment = f"on {event}"
            if matcher := as_map(group).get("matcher"):
                moment += f" of {matcher}"
            for hook in as_list(as_map(group).get("hooks")):
                is_plain_command = set(as_map(hook)) == {"type", "command"}
                if is_plain_command:
                    yield f"{moment}: {_shown(hook['command'])}"
                else:
                    yield f"{moment}: {_shown(hook)}"


def _workflow_changes(old: Library, new: Library) -> Iterator[str]:
    for name, workflow in new.workflows.items():
        before = old.workflows.get(name)
        for command in _not_in(_verify_commands(workflow), _verify_commands(before)):
            yield f"the {name} workflow runs {_shown(command)}"
        if before is None or before.steps == workflow.steps:
            continue
        lost = _not_in(before.gates, workflow.gates)
        if lost:
            yield f"the {name} workflow no longer needs the verdict of {listed(lost)}"
        elif _own_steps(before) != _own_steps(workflow):
            yield f"the {name} workflow has other steps"


def _own_steps(workflow: Workflow) -> list[WorkflowStep]:
    """Return the steps without the roles that join them, which have a sentence of their own."""
    return [replace(step, roles=step.named_roles, joined=()) for step in workflow.steps]


def _verify_commands(workflow: Workflow | None) -> list[str]:
    commands: list[str] = []
    if workflow:
        for step in workflow.steps:
            commands += step.commands
    return commands


def _catalogue_changes(old: Library, new: Library) -> Iterator[str]:
    old_rules = list(_catalogue_rules(old))
    new_rules = list(_catalogue_rules(new))
    for rule in _not_in(new_rules, old_rules):
        yield f"the guard gets a rule for {rule}"
    for rule in _not_in(old_rules, new_rules):
        yield f"the guard loses the rule for {rule}"


def _catalogue_rules(library: Library) -> Iterator[str]:
    for catalogue in library.catalogues:
        for section, entries in catalogue.items():
            for entry in entries:
                if section == "tools":
                    yield from _tool_rules(entry)
                else:
                    yield f"{section}: {_shown(entry)}"


def _tool_rules(tool: Mapping[str, Any]) -> Iterator[str]:
    programs = listed(tool["programs"])
    for key, value in tool.items():
        if key == "rules":
            for rule in value:
                yield f"{programs}: {_shown(rule)}"
        elif key != "programs":
            yield f"{programs}: {_shown({key: value})}"


def _default_changes(old: Library, new: Library) -> Iterator[str]:
    """Yield every change of a default. Most keys of the config bear on what a role may do."""
    before = _defaults_by_dotted_key(old)
    after = _defaults_by_dotted_key(new)
    for key, value in after.items():
        if before.get(key) != value:
            yield f"the config's {key} defaults to {_shown(value)}"
    for key, value in before.items():
        if key not in after:
            yield f"the config's {key} no longer defaults to {_shown(value)}"


def _defaults_by_dotted_key(library: Library) -> dict[str, Any]:
    values = {}
    for key, value in merged_settings([each.data for each in library.config_defaults]).items():
        if isinstance(value, dict):
            for inner_key, inner_value in value.items():
                values[f"{key}.{inner_key}"] = inner_value
        else:
            values[key] = value
    return values


def _not_in(items: Sequence[Any], others: Sequence[Any]) -> list[Any]:
    """Return the items that are not among the others, in their order."""
    return [item for item in items if item not in others]


def _shown(value: Any) -> str:
    # In JSON a line break stays visible, and it can separate two commands.
    if isinstance(value, str) and "\n" not in value:
        return code(value)
    return code(json.dumps(value, ensure_ascii=False))
