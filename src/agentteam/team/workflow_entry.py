"""The entries of a library's `workflows`, validated and made into workflows, and back."""

from collections.abc import Collection
from itertools import groupby
from typing import Any

from agentteam.repo.fields import Fields
from agentteam.repo.parsers import as_list
from agentteam.team.model import Workflow, WorkflowStep

MAX_STEPS = 50
_ROLE_STEP_KEYS = ("does", "required", "if_on_team", "optional", "at_once")
# The key that says what a step is, and the other keys that it takes.
_STEP_KEYS = {
    "role": (*_ROLE_STEP_KEYS, "gate", "fixed_by"),
    "one_of": _ROLE_STEP_KEYS,
    "verify": ("fixed_by",),
    "user": (),
    "lead": (),
    "each": ("steps",),
}


def parse_workflows(entries: Any, path: str, known_roles: Collection[str]) -> dict[str, Workflow]:
    """The workflows in `entries`, which is the value under `workflows:`, by name."""
    workflows: dict[str, Workflow] = {}
    for entry in as_list(entries or []):
        fields = Fields(entry, path, "a workflow")
        workflow = _parse_workflow(fields, known_roles)
        if workflow.name in workflows:
            cause = f"defines the workflow '{workflow.name}' twice"
            raise fields.error("name", cause, "Rename one of them.")
        workflows[workflow.name] = workflow
    return workflows


def _parse_workflow(fields: Fields, known_roles: Collection[str]) -> Workflow:
    fields.only("name", "description", "input", "led_by", "helpers", "corrections", "steps")
    fields.require("name", "description", "steps")
    steps = _parse_steps(fields, known_roles, each="")
    if len(steps) > MAX_STEPS:
        raise fields.error("steps", f"a workflow may have at most {MAX_STEPS} steps")
    if not any(step.roles for step in steps):
        hint = "Add one, such as `- role: coder`."
        raise fields.error("steps", "no step of this workflow has a role", hint)
    return Workflow(
        name=fields.slug("name"),
        description=fields.text("description"),
        steps=tuple(steps),
        input=fields.slug("input") if "input" in fields else Workflow.input,
        led_by=_optional_role(fields, "led_by", known_roles),
        helpers=fields.names("helpers", "role", known_roles),
        corrections=fields.number("corrections", Workflow.corrections),
    )


def _parse_steps(parent: Fields, known_roles: Collection[str], each: str) -> list[WorkflowStep]:
    """The steps under `parent` as one flat list. Inside a loop, `each` names one pass."""
    steps: list[WorkflowStep] = []
    for entry in parent.items("steps"):
        fields = parent.nested("steps", entry, "a step")
        key = _main_key(fields)
        fields.only(key, *_STEP_KEYS[key])
        if key == "each":
            if each or any(step.each for step in steps):
                raise fields.error(key, "a workflow can have only one 'each'")
            steps += _parse_loop(fields, known_roles)
        elif key == "verify":
            steps.append(_parse_verify_step(fields, known_roles, each))
        elif key in ("user", "lead"):
            steps.append(WorkflowStep(key, fields.text(key), each=each))
        else:
            steps.append(_parse_role_step(fields, key, known_roles, each))
    return steps


def _main_key(step: Fields) -> str:
    """The key that says what the step is."""
    for key in _STEP_KEYS:
        if key in step:
            return key
    # A misspelt key is the likelier fault, and has the better message.
    step.only(*_STEP_KEYS, *_STEP_KEYS["role"], "steps")
    hint = f"Give it one of: {', '.join(_STEP_KEYS)}."
    raise step.error("", "a step does not say who takes it", hint)


def _parse_loop(fields: Fields, known_roles: Collection[str]) -> list[WorkflowStep]:
    steps = _parse_steps(fields, known_roles, fields.slug("each"))
    enforced = [step for step in steps if step.kind != "lead"]
    if not enforced or enforced[0].kind != "work" or enforced[-1].optional:
        cause = "repeated steps must start with a role's work, and may not end on an optional step"
        raise fields.error("steps", cause)
    return steps


def _parse_verify_step(fields: Fields, known_roles: Collection[str], each: str) -> WorkflowStep:
    commands: tuple[str, ...] = ()
    if fields.data["verify"] is not True:
        listed = as_list(fields.data["verify"])
        if not listed or not all(isinstance(item, str) and item.strip() for item in listed):
            cause = "'verify' must be true, or a list of commands"
            raise fields.error("verify", cause, "To go without it, delete the step.")
        commands = tuple(dict.fromkeys(item.strip() for item in listed))
    fixed_by = _optional_role(fields, "fixed_by", known_roles)
    return WorkflowStep("verify", commands=commands, fixed_by=fixed_by, each=each)


def _parse_role_step(
    fields: Fields, key: str, known_roles: Collection[str], each: str
) -> WorkflowStep:
    is_gate = fields.flag("gate")
    step = WorkflowStep(
        kind="gate" if is_gate else "work",
        text=fields.text("does"),
        roles=fields.names(key, "role", known_roles),
        one_of=key == "one_of",
        required=fields.flag("required"),
        if_on_team=fields.flag("if_on_team"),
        optional=fields.flag("optional"),
        at_once=fields.number("at_once", 1),
        fixed_by=_optional_role(fields, "fixed_by", known_roles),
        each=each,
    )
    if not step.roles:
        raise fields.error(key, f"'{key}' names no role")
    if step.fixed_by and (not is_gate or step.fixed_by in step.roles):
        cause = "'fixed_by' belongs on a gate, and names another role than the gate's"
        raise fields.error("fixed_by", cause)
    if is_gate and (step.at_once > 1 or step.optional):
        raise fields.error("gate", "a gate takes neither 'at_once' nor 'optional'")
    if step.required and step.if_on_team:
        cause = "a step cannot be both 'required' and 'if_on_team'"
        raise fields.error("required", cause, "Remove one of them.")
    return step


def _optional_role(fields: Fields, key: str, known_roles: Collection[str]) -> str:
    """The role that `key` names. Empty if the key is absent."""
    if key not in fields:
        return ""
    return fields.known(key, fields.text(key), "role", known_roles)


def entry_of(workflow: Workflow) -> dict[str, Any]:
    """Return the entry that `parse_workflows` makes this workflow of, without default values."""
    entry: dict[str, Any] = {"name": workflow.name, "description": workflow.description}
    for key in ("input", "led_by", "corrections"):
        if getattr(workflow, key) != getattr(Workflow, key):
            entry[key] = getattr(workflow, key)
    if workflow.helpers:
        entry["helpers"] = list(workflow.helpers)
    entry["steps"] = []
    for each, steps in groupby(workflow.steps, key=lambda step: step.each):
        step_entries = [_step_entry(step) for step in steps]
        if each:
            entry["steps"].append({"each": each, "steps": step_entries})
        else:
            entry["steps"] += step_entries
    return entry


def _step_entry(step: WorkflowStep) -> dict[str, Any]:
    if step.kind in ("user", "lead"):
        return {step.kind: step.text}
    entry: dict[str, Any] = {}
    # A role that `joins` does so in the copy too. Naming it would put it on every team.
    roles = list(step.named_roles)
    if step.kind == "verify":
        entry["verify"] = list(step.commands) or True
    elif step.one_of:
        entry["one_of"] = roles
    else:
        entry["role"] = roles[0] if len(roles) == 1 else roles
    if step.kind == "gate":
        entry["gate"] = True
    for key in ("fixed_by", "required", "if_on_team", "optional", "at_once"):
        if getattr(step, key) != getattr(WorkflowStep, key):
            entry[key] = getattr(step, key)
    if step.text:
        entry["does"] = step.text
    return entry
