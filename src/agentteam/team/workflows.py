"""Workflows as they are defined, and what is left of one for a given team."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from agentteam.repo.fields import Fields
from agentteam.runtime.runs.plan import skill_of

if TYPE_CHECKING:
    from agentteam.team.model import Team

MAX_STEPS = 50
_ROLE_KEYS = ("does", "required", "if_on_team", "optional", "at_once")
# The key that says what a step is, and the other keys that it takes.
_STEP_KEYS = {
    "role": (*_ROLE_KEYS, "gate", "fixed_by"),
    "one_of": _ROLE_KEYS,
    "user": (),
    "lead": (),
    "each": ("steps",),
}


@dataclass(frozen=True)
class WorkflowStep:
    kind: str
    """`work`, `gate`, `user`, or `lead` for something that the lead is only asked to do."""
    text: str = ""
    roles: tuple[str, ...] = ()
    one_of: bool = False
    required: bool = False
    if_on_team: bool = False
    optional: bool = False
    at_once: int = 1
    fixed_by: str = ""
    each: str = ""
    """Set on the steps that repeat: what one pass is called."""


@dataclass(frozen=True)
class Workflow:
    name: str
    description: str
    steps: tuple[WorkflowStep, ...]
    input: str = "task"
    led_by: str = ""
    helpers: tuple[str, ...] = ()
    corrections: int = 2

    @property
    def skill(self) -> str:
        return skill_of(self.name)

    @property
    def each(self) -> str:
        return next((step.each for step in self.steps if step.each), "")

    @property
    def roles(self) -> tuple[str, ...]:
        return self._roles_with(self.steps)

    @property
    def brings(self) -> tuple[str, ...]:
        """The roles that enabling the workflow adds to the team."""
        return self._roles_with([step for step in self.steps if not step.if_on_team])

    @property
    def required(self) -> tuple[str, ...]:
        """Of a required `one_of`, the last role: the one to fall back on."""
        steps = [step for step in self.steps if step.required]
        return _unique(
            [role for step in steps for role in (step.roles[-1:] if step.one_of else step.roles)]
        )

    @property
    def gates(self) -> tuple[str, ...]:
        return _unique([role for step in self.steps if step.kind == "gate" for role in step.roles])

    def _roles_with(self, steps: Collection[WorkflowStep]) -> tuple[str, ...]:
        return _unique(
            [
                self.led_by,
                *(role for step in steps for role in (*step.roles, step.fixed_by)),
                *self.helpers,
            ]
        )


def for_team(workflow: Workflow, team: Team) -> Workflow:
    """The workflow without the roles that the team lacks, and without the steps that this leaves empty."""
    present = {member.role.name for member in team.members} | set(team.own_agents)
    steps = [
        replace(
            step,
            roles=tuple(role for role in step.roles if role in present),
            fixed_by=step.fixed_by if step.fixed_by in present else "",
        )
        for step in workflow.steps
    ]
    return replace(
        workflow,
        steps=tuple(step for step in steps if step.roles or step.kind in ("user", "lead")),
        led_by=workflow.led_by if workflow.led_by in present else "",
        helpers=tuple(role for role in workflow.helpers if role in present),
    )


def compile_workflow(workflow: Workflow, team: Team) -> dict[str, Any]:
    """What `runtime.plan.Plan` reads."""
    workflow = for_team(workflow, team)
    extras = {"led_by": workflow.led_by, "each": workflow.each}
    return {
        "steps": [_compile_step(step) for step in workflow.steps if step.kind != "lead"],
        "corrections": workflow.corrections,
        "access": {
            m.role.name: m.role.access for m in team.members if m.role.name in workflow.roles
        },
        **{key: value for key, value in extras.items() if value},
    }


def _compile_step(step: WorkflowStep) -> dict[str, Any]:
    fields = {
        "kind": step.kind,
        "title": step.text if step.kind == "user" else "",
        "roles": list(step.roles),
        "one_of": step.one_of,
        "optional": step.optional,
        "at_once": step.at_once if step.at_once > 1 else 0,
        "fixed_by": step.fixed_by,
        "repeated": bool(step.each),
    }
    return {key: value for key, value in fields.items() if value}


def _unique(names: list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, names)))


def parse_workflows(entries: Any, path: str, known_roles: Collection[str]) -> dict[str, Workflow]:
    """`entries` is the value under `workflows:`."""
    workflows: dict[str, Workflow] = {}
    for entry in entries if isinstance(entries, list) else [entries] if entries else []:
        fields = Fields(entry, path, "a workflow")
        workflow = _parse_workflow(fields, known_roles)
        if workflow.name in workflows:
            raise fields.error(
                "name", f"defines the workflow '{workflow.name}' twice", "Rename one of them."
            )
        workflows[workflow.name] = workflow
    return workflows


def _parse_workflow(fields: Fields, roles: Collection[str]) -> Workflow:
    fields.only("name", "description", "input", "led_by", "helpers", "corrections", "steps")
    fields.require("name", "description", "steps")
    steps = _parse_steps(fields, roles, each="")
    if len(steps) > MAX_STEPS:
        raise fields.error("steps", f"a workflow may have at most {MAX_STEPS} steps")
    if not any(step.roles for step in steps):
        raise fields.error(
            "steps", "no step of this workflow has a role", "Add one, such as `- role: coder`."
        )
    return Workflow(
        name=fields.slug("name"),
        description=fields.text("description"),
        steps=tuple(steps),
        input=fields.slug("input") if "input" in fields else "task",
        led_by=_role(fields, "led_by", roles),
        helpers=fields.names("helpers", "role", roles),
        corrections=fields.number("corrections", 2),
    )


def _parse_steps(parent: Fields, roles: Collection[str], each: str) -> list[WorkflowStep]:
    steps: list[WorkflowStep] = []
    for entry in parent.items("steps"):
        fields = parent.nested("steps", entry, "a step")
        key = next((key for key in _STEP_KEYS if key in fields), None)
        if key is None:
            fields.only(*_STEP_KEYS, *_STEP_KEYS["role"], "steps")
            raise fields.error(
                "", "a step does not say who takes it", f"Give it one of: {', '.join(_STEP_KEYS)}."
            )
        fields.only(key, *_STEP_KEYS[key])
        if key == "each":
            if each or any(step.each for step in steps):
                raise fields.error(key, "a workflow can have only one 'each'")
            steps += _parse_loop(fields, roles)
        elif key in ("user", "lead"):
            steps.append(WorkflowStep(key, fields.text(key), each=each))
        else:
            steps.append(_parse_role_step(fields, key, roles, each))
    return steps


def _parse_loop(fields: Fields, roles: Collection[str]) -> list[WorkflowStep]:
    steps = _parse_steps(fields, roles, fields.slug("each"))
    enforced = [step for step in steps if step.kind != "lead"]
    if not enforced or enforced[0].kind != "work" or enforced[-1].optional:
        raise fields.error(
            "steps",
            "repeated steps must start with a role's work, and may not end on an optional step",
        )
    return steps


def _parse_role_step(fields: Fields, key: str, roles: Collection[str], each: str) -> WorkflowStep:
    step = WorkflowStep(
        kind="gate" if fields.flag("gate") else "work",
        text=fields.text("does"),
        roles=fields.names(key, "role", roles),
        one_of=key == "one_of",
        required=fields.flag("required"),
        if_on_team=fields.flag("if_on_team"),
        optional=fields.flag("optional"),
        at_once=fields.number("at_once", 1),
        fixed_by=_role(fields, "fixed_by", roles),
        each=each,
    )
    if not step.roles:
        raise fields.error(key, f"'{key}' names no role")
    if step.fixed_by and (step.kind != "gate" or step.fixed_by in step.roles):
        raise fields.error(
            "fixed_by", "'fixed_by' belongs on a gate, and names another role than the gate's"
        )
    if step.kind == "gate" and (step.at_once > 1 or step.optional):
        raise fields.error("gate", "a gate takes neither 'at_once' nor 'optional'")
    if step.required and step.if_on_team:
        raise fields.error(
            "required", "a step cannot be both 'required' and 'if_on_team'", "Remove one of them."
        )
    return step


def _role(fields: Fields, key: str, roles: Collection[str]) -> str:
    return fields.known(key, fields.text(key), "role", roles) if key in fields else ""
