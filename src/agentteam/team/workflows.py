"""What is left of a workflow for a given team, and the form in which the hook reads that."""

from dataclasses import replace
from typing import Any

from agentteam.team.model import Team, Workflow, WorkflowStep


def for_team(workflow: Workflow, team: Team) -> Workflow:
    """The workflow without the roles that the team lacks, or the steps that this leaves empty."""
    present = {member.role.name for member in team.members} | set(team.own_agents)
    steps = []
    for step in workflow.steps:
        roles = tuple(role for role in step.roles if role in present)
        if step.fixed_by not in present:
            step = replace(step, fixed_by="")
        if roles or step.kind in ("user", "lead"):
            steps.append(replace(step, roles=roles))
    if workflow.led_by not in present:
        workflow = replace(workflow, led_by="")
    helpers = tuple(role for role in workflow.helpers if role in present)
    return replace(workflow, steps=tuple(steps), helpers=helpers)


def compile_workflow(workflow: Workflow, team: Team) -> dict[str, Any]:
    """The workflow's entry in policy.json."""
    workflow = for_team(workflow, team)
    access = {}
    for member in team.members:
        if member.role.name in workflow.roles:
            access[member.role.name] = member.role.access
    entry: dict[str, Any] = {
        # What the lead is only asked to do cannot be enforced.
        "steps": [_compile_step(step) for step in workflow.steps if step.kind != "lead"],
        "corrections": workflow.corrections,
        "access": access,
    }
    if workflow.led_by:
        entry["led_by"] = workflow.led_by
    if workflow.each:
        entry["each"] = workflow.each
    return entry


def _compile_step(step: WorkflowStep) -> dict[str, Any]:
    """The step's entry in policy.json, without the keys that have their default."""
    entry: dict[str, Any] = {"kind": step.kind}
    if step.kind == "user" and step.text:
        entry["title"] = step.text
    if step.roles:
        entry["roles"] = list(step.roles)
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
