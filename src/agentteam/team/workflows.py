"""What is left of a workflow for a given team, and the form in which the hook reads that."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from agentteam.runtime.runs.plan import VERIFY
from agentteam.runtime.verification import Check
from agentteam.team.checks import chosen_checks
from agentteam.team.model import Role, Team, Workflow, WorkflowStep
from agentteam.team.when import when_patterns


def with_joining_roles(workflow: Workflow, roles: Mapping[str, Role]) -> Workflow:
    """The workflow with each role that `joins` another at that one's steps.

    A role that the workflow names itself stays where the workflow put it.
    """
    joining = [role for role in roles.values() if role.joins and role.name not in workflow.roles]
    steps = []
    for step in workflow.steps:
        names = list(step.roles)
        # The list grows as we go, so a role may join one that has joined.
        for name in names:
            for role in joining:
                if role.joins == name and role.name not in names:
                    names.append(role.name)
        steps.append(replace(step, roles=tuple(names), joined=tuple(names[len(step.roles) :])))
    return replace(workflow, steps=tuple(steps))


def for_team(workflow: Workflow, team: Team) -> Workflow:
    """The workflow without the roles and checks that the team lacks, or steps left empty."""
    present = {member.role.name for member in team.members} | set(team.own_agents)
    left_out = {choice.role.name for choice in team.choices if not choice.selected}
    steps = []
    for step in workflow.steps:
        # An agent of the user's does not join by its name alone: the role must be wanted here.
        wanted = present - left_out.intersection(step.joined)
        step = replace(step, roles=tuple(role for role in step.roles if role in wanted))
        if step.fixed_by not in present:
            step = replace(step, fixed_by="")
        if step.roles or step.kind in ("user", "lead") or checks_at(step, team):
            steps.append(step)
    if workflow.led_by not in present:
        workflow = replace(workflow, led_by="")
    helpers = tuple(role for role in workflow.helpers if role in present)
    return replace(workflow, steps=tuple(steps), helpers=helpers)


def checks_at(step: WorkflowStep, team: Team) -> list[Check]:
    """What a verify step runs: its own commands, or else the project's checks."""
    if step.kind != "verify":
        return []
    if step.commands:
        # Each is run as it is written, whichever part of the project the change touches.
        return [Check(command) for command in step.commands]
    return chosen_checks(team.facts, team.config)


def conditions_at(step: WorkflowStep, team: Team) -> dict[str, list[str]]:
    """The path patterns of each of the step's roles that is only needed for some changes."""
    if step.one_of:
        return {}  # The lead chooses.
    conditions = {}
    for member in team.members:
        if member.role.name in step.roles and member.when:
            conditions[member.role.name] = list(member.when)
    for choice in team.choices:
        name = choice.role.name
        is_own_agent = name in step.roles and name in team.own_agents
        if is_own_agent and (patterns := when_patterns(choice.role, team.facts)):
            conditions[name] = list(patterns)
    return conditions


def compile_workflow(workflow: Workflow, team: Team) -> dict[str, Any]:
    """The workflow's entry in policy.json."""
    is_review = workflow.is_review
    workflow = for_team(workflow, team)
    access = {}
    for member in team.members:
        if member.role.name in workflow.roles:
            access[member.role.name] = member.role.access
    own_access = {}
    for choice in team.choices:
        name = choice.role.name
        if name in workflow.roles and name not in access:
            own_access[name] = choice.role.access

    entry: dict[str, Any] = {
        # What the lead is only asked to do cannot be enforced.
        "steps": [_compile_step(step, team) for step in workflow.steps if step.kind != "lead"],
        "corrections": workflow.corrections,
        "access": access,
    }
    if own_access:
        entry["own_access"] = own_access
    if is_review:
        entry["review"] = True
    if workflow.led_by:
        entry["led_by"] = workflow.led_by
    if workflow.each:
        entry["each"] = workflow.each
    return entry


def _compile_step(step: WorkflowStep, team: Team) -> dict[str, Any]:
    """The step's entry in policy.json, without the keys that have their default."""
    entry: dict[str, Any] = {"kind": step.kind}
    if step.kind == "verify":
        checks = [check._asdict() for check in checks_at(step, team)]
        entry = {"kind": "gate", "title": VERIFY, "checks": checks}
    if step.kind == "user" and step.text:
        entry["title"] = step.text
    if step.roles:
        entry["roles"] = list(step.roles)
    if conditions := conditions_at(step, team):
        entry["when"] = conditions
    if step.one_of:
        entry["one_of"] = True
    if step.optional:
        entry["optional"] = True
    if step.at_once > 1:
        entry["at_once"] = step.at_once
    if step.fixed_by:
        entry["fixed_by"] = step.fixed_by
    if step.each:
        entry["repeated"] = True
    return entry
