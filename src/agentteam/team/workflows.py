"""What is left of a workflow for a given team, and the form in which the hook reads that."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from agentteam.runtime.runs.plan import VERIFY
from agentteam.runtime.verification import Check
from agentteam.team.checks import chosen_checks
from agentteam.team.model import Role, Team, Workflow, WorkflowStep
from agentteam.team.own_agents import has_editing_tools, writes_code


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
        joined = names[len(step.roles) :]
        steps.append(replace(step, roles=tuple(names), joined=tuple(joined)))
    return replace(workflow, steps=tuple(steps))


def for_team(workflow: Workflow, team: Team) -> Workflow:
    """The workflow with the team's agents in place of its roles.

    Roles and checks that the team lacks are left out, and so is a step that this leaves empty.
    """
    left_out = {choice.role.name for choice in team.choices if not choice.selected}
    steps = []
    for step in workflow.steps:
        # An agent of the user's does not join by its name alone: the role must be wanted here.
        unwanted = left_out.intersection(step.joined)
        roles = _agents_for([role for role in step.roles if role not in unwanted], team)
        if builders := _builders_at(step, workflow, team):
            step = replace(step, one_of=True)
            roles = (*roles, *builders)
        step = replace(step, roles=roles, fixed_by=_agent_for(step.fixed_by, team))
        may_have_checks = step.kind == "verify" and (team.is_plugin or checks_at(step, team))
        if step.roles or step.kind in ("user", "lead") or may_have_checks:
            steps.append(step)
    return replace(
        workflow,
        steps=tuple(steps),
        led_by=_agent_for(workflow.led_by, team),
        helpers=_agents_for(workflow.helpers, team),
    )


def _agent_for(role: str, team: Team) -> str:
    """The agent that takes the role's steps, or "" if the team has none."""
    agent = team.agent_for(role)
    return agent if team.has_agent(agent) else ""


def _agents_for(roles: Iterable[str], team: Team) -> tuple[str, ...]:
    agents = [_agent_for(role, team) for role in roles]
    return tuple(dict.fromkeys(filter(None, agents)))


def _builders_at(step: WorkflowStep, workflow: Workflow, team: Team) -> list[str]:
    """The user's own agents, such as `frontend-dev`, that the lead may choose for coder's step."""
    is_coders_step = step.roles == ("coder",) or (step.one_of and "coder" in step.roles)
    if step.kind != "work" or not is_coders_step:
        return []
    with_a_step = _agents_for(workflow.roles, team)
    return [name for name in builders(team) if name not in with_a_step]


def builders(team: Team) -> list[str]:
    """The user's own agents that write code, and fill no role that does something else."""
    names = []
    for name, agent in team.own_agents.items():
        has_other_job = any(member.role.access != "code" for member in team.roles_of(name))
        if writes_code(agent) and not has_other_job:
            names.append(name)
    return sorted(names)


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
    for agent in step.roles:
        filled = team.roles_of(agent)
        if filled and all(member.when for member in filled):
            conditions[agent] = []
            for member in filled:
                conditions[agent] += member.when
    return conditions


def _own_access(agent: str, workflow: Workflow, team: Team) -> str:
    """The access that tells a run what sort of job an agent of the user's has."""
    if filled := team.roles_of(agent):
        return filled[0].role.access
    if agent in workflow.gates or not has_editing_tools(team.own_agents[agent]):
        return "check"
    return "code"


def compile_workflow(workflow: Workflow, team: Team) -> dict[str, Any]:
    """The workflow's entry in policy.json."""
    is_review = workflow.is_review
    workflow = for_team(workflow, team)
    access = {}
    for member in team.members:
        if member.role.name in workflow.roles:
            access[member.role.name] = member.role.access
    own_access = {}
    for name in workflow.roles:
        if name not in access:
            own_access[name] = _own_access(name, workflow, team)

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
        if not checks:
            entry["finds_checks"] = True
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
