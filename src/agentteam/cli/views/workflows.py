"""A workflow, for people, as YAML and as JSON."""

from typing import Any

from agentteam import layout
from agentteam.cli.terminal import style, wrap
from agentteam.repo.yaml_writer import to_yaml
from agentteam.team.model import Workflow, WorkflowStep
from agentteam.team.workflow_entry import entry_of
from agentteam.text import listed, one_line

_MARGIN = "     "


def workflow_lines(workflow: Workflow, is_enabled: bool) -> list[str]:
    mark = style("on ", "green") if is_enabled else style("off", "dim")
    steps = []
    repeats = False
    for step in workflow.steps:
        if step.kind == "lead":
            continue
        words = _step_words(step)
        if step.each and not repeats:
            words = f"for each {step.each}: {words}"
        elif repeats and not step.each:
            words = f"after the last: {words}"
        repeats = bool(step.each)
        steps.append(words)
    lines = [
        f"{mark}  {style(workflow.name, 'bold')}  {_command(workflow)}",
        wrap(_MARGIN, one_line(workflow.description)),
        wrap(_MARGIN, " → ".join(steps), "dim"),
    ]
    if joined := _joined_roles(workflow):
        lines.append(wrap(_MARGIN, f"Joined by {joined}, if on the team.", "dim"))
    return lines


def workflow_yaml(workflow: Workflow) -> str:
    """Return a whole library that holds only this workflow."""
    lines = [f"# Copy this into {layout.OWN_ROLES}. Under the same name it replaces the original."]
    if joined := _joined_roles(workflow):
        lines.append(f"# Not listed, as they come in through their own `joins`: {joined}.")
    lines.append(to_yaml({"workflows": [entry_of(workflow)]}).removesuffix("\n"))
    return "\n".join(lines)


def workflow_json(workflow: Workflow, is_enabled: bool) -> dict[str, Any]:
    return {
        "name": workflow.name,
        "description": workflow.description,
        "enabled": is_enabled,
        "command": f"/{workflow.skill}",
        "roles": list(workflow.roles),
        "definition": entry_of(workflow),
    }


def _joined_roles(workflow: Workflow) -> str:
    names: list[str] = []
    for step in workflow.steps:
        names += step.joined
    return listed(list(dict.fromkeys(names)))


def _command(workflow: Workflow) -> str:
    argument = workflow.input.upper()
    if workflow.is_review:
        argument = f"[{argument}]"
    return f"/{workflow.skill} {argument}"


def _step_words(step: WorkflowStep) -> str:
    if step.kind == "user":
        return f"you ({one_line(step.text)})"
    if step.kind == "verify":
        return "verify"
    return listed(step.named_roles, "or" if step.one_of else "and")
