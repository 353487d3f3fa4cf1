"""Workflows as they are defined, and what is left of one for a given team."""

from __future__ import annotations

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from agentteam.errors import AgentteamError, did_you_mean
from agentteam.repo.yaml_reader import YamlMap
from agentteam.runtime.plan import skill_of

if TYPE_CHECKING:
    from agentteam.team.model import Team

MAX_STEPS = 50
_SLUG = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")
_WORKFLOW_KEYS = ("name", "description", "input", "led_by", "helpers", "corrections", "steps")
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
class Step:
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
    steps: tuple[Step, ...]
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
        return _unique([role for step in steps for role in (step.roles[-1:] if step.one_of else step.roles)])

    @property
    def gates(self) -> tuple[str, ...]:
        return _unique([role for step in self.steps if step.kind == "gate" for role in step.roles])

    def _roles_with(self, steps: Collection[Step]) -> tuple[str, ...]:
        return _unique([self.led_by, *(role for step in steps for role in (*step.roles, step.fixed_by)), *self.helpers])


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
        "access": {m.role.name: m.role.access for m in team.members if m.role.name in workflow.roles},
        **{key: value for key, value in extras.items() if value},
    }


def _compile_step(step: Step) -> dict[str, Any]:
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
    if not isinstance(entries, list | None):
        raise AgentteamError("`workflows` must be a list", path=path, line=getattr(entries, "line", None))
    workflows: dict[str, Workflow] = {}
    for entry in entries or []:
        fields = _Fields(entry, path, None, "a workflow", known_roles)
        workflow = _parse_workflow(fields)
        if workflow.name in workflows:
            raise fields.error("name", f"defines the workflow '{workflow.name}' twice")
        workflows[workflow.name] = workflow
    return workflows


class _Fields:
    def __init__(self, value, path, line, what, known_roles):  # type: ignore[no-untyped-def]
        if not isinstance(value, YamlMap):
            raise AgentteamError(f"{what} must be a mapping", path=path, line=line)
        self.map, self.path, self.known = value, path, known_roles

    def error(self, key: str, cause: str, hint: str = "") -> AgentteamError:
        return AgentteamError(cause, path=self.path, line=self.map.lines.get(key, self.map.line), hint=hint)

    def only(self, keys: Collection[str]) -> None:
        for key in self.map:
            if key not in keys:
                raise self.error(key, f"unknown key '{key}'", did_you_mean(key, keys))

    def get(self, key: str, kind: type, default: Any = None) -> Any:
        value = self.map.get(key)
        value = default if value is None else value
        if type(value) is not kind:
            raise self.error(key, f"`{key}` must be a {kind.__name__}")
        return value

    def roles(self, key: str) -> tuple[str, ...]:
        value = self.map.get(key) or []
        names = [str(name) for name in (value if isinstance(value, list) else [value])]
        for name in names:
            if name not in self.known:
                raise self.error(key, f"unknown role '{name}'", did_you_mean(name, self.known))
        return _unique(names)


def _parse_workflow(fields: _Fields) -> Workflow:
    fields.only(_WORKFLOW_KEYS)
    name = fields.get("name", str)
    if not _SLUG.fullmatch(name):
        raise fields.error("name", "a workflow's name takes lower-case letters, digits and hyphens")
    return Workflow(
        name=name,
        description=fields.get("description", str),
        steps=tuple(_parse_steps(fields, "")),
        input=fields.get("input", str, "task"),
        led_by="".join(fields.roles("led_by")),
        helpers=fields.roles("helpers"),
        corrections=fields.get("corrections", int, 2),
    )


def _parse_steps(parent: _Fields, each: str) -> list[Step]:
    steps = []
    for entry in parent.get("steps", list):
        fields = _Fields(entry, parent.path, parent.map.line, "a step", parent.known)
        key = next((key for key in _STEP_KEYS if key in fields.map), "role")
        fields.only((key, *_STEP_KEYS[key]))
        if key == "each":
            steps += _parse_steps(fields, fields.get("each", str))
        elif key in ("user", "lead"):
            steps.append(Step(key, fields.get(key, str), each=each))
        else:
            flags = {flag: fields.get(flag, bool, False) for flag in ("required", "if_on_team", "optional")}
            steps.append(
                Step(
                    "gate" if fields.get("gate", bool, False) else "work",
                    fields.get("does", str, ""),
                    fields.roles(key),
                    one_of=key == "one_of",
                    at_once=fields.get("at_once", int, 1),
                    fixed_by="".join(fields.roles("fixed_by")),
                    each=each,
                    **flags,
                )
            )
    return steps
