"""A workflow as the lead reads it in the manifest: numbered steps, notes and a diagram."""

import re

from agentteam.runtime.runs.plan import VERIFY_COMMAND, count_line
from agentteam.team.model import Team, Workflow, WorkflowStep
from agentteam.team.workflows import conditions_at, for_team
from agentteam.text import code, counted, listed, one_line

# Any of these could end the label of a Mermaid node.
_UNSAFE_IN_LABEL = re.compile(r"[^\w ,.'-]+")


def workflow_section(workflow: Workflow, team: Team) -> str:
    """The workflow's section of the manifest, with only the roles that the team has."""
    workflow = for_team(workflow, team)
    parts = [
        f"### Workflow `{workflow.name}`",
        _opening(workflow, team),
        _numbered_steps(workflow, team),
        _notes(workflow),
        _diagram(workflow),
    ]
    return "\n\n".join(part for part in parts if part) + "\n"


def _opening(workflow: Workflow, team: Team) -> str:
    argument = "[BASE]" if workflow.is_review else workflow.input.upper()
    command = code(f"/{workflow.skill} {argument}")
    text = f"{one_line(workflow.description)} Start it with {command}."
    if workflow.is_review:
        text += (
            " It needs no task. With BASE, the change is all that differs from where the branch "
            "left BASE."
        )
    if workflow.led_by:
        text += f" It is best led by `{workflow.led_by}` as the main session"
        if "claude" in team.config.clients:
            text += f" (`claude --agent {workflow.led_by}`)"
        text += "; otherwise you lead it."
    return text


def _numbered_steps(workflow: Workflow, team: Team) -> str:
    return "\n".join(
        f"{number}. {_describe(step, team)}" for number, step in enumerate(workflow.steps, 1)
    )


def _describe(step: WorkflowStep, team: Team) -> str:
    text = one_line(step.text)
    if step.kind == "lead":
        return f"Lead: {text}"
    if step.kind == "user":
        return f"**User gate:** {text.rstrip('.')}."
    if step.kind == "verify":
        sentences = [_verify_text(step)]
    elif step.kind == "gate":
        sentences = [f"**Gate:** {_who(step, team)}."]
    else:
        sentences = [f"{_who(step, team)}."]
    if text:
        sentences.append(text)
    for role, patterns in conditions_at(step, team).items():
        paths = listed([code(pattern) for pattern in patterns], "or")
        sentences.append(f"`{role}` is needed only if the change touches {paths}.")
    if step.at_once > 1:
        sentences.append(
            f"Up to {step.at_once} may work at once: "
            "give each its own files, and migrations to one of them only."
        )
    if step.fixed_by:
        sentences.append(f"What it sends back goes to `{step.fixed_by}`.")
    return " ".join(sentences)


def _verify_text(step: WorkflowStep) -> str:
    checks = listed([code(command) for command in step.commands]) or "the project's checks"
    return (
        f"**Gate:** you run `{VERIFY_COMMAND}`, and the results of {checks} decide. "
        "Without agentteam, run them yourself."
    )


def _who(step: WorkflowStep, team: Team) -> str:
    """The roles of a step, and how they share it."""
    members = {member.role.name for member in team.members}
    names = []
    for role in step.roles:
        if role in members:
            names.append(f"`{role}`")
        else:
            names.append(f"`{role}` (your own agent)")
    has_several = len(names) > 1
    who = listed(names, "or" if step.one_of else "and")
    if has_several and not step.one_of:
        who += ", in parallel"
    if step.optional and has_several:
        who += ", each if the task needs it"
    elif step.optional:
        who += ", if the task needs it"
    return who


def _notes(workflow: Workflow) -> str:
    notes = _notes_on_repeats(workflow)
    if workflow.is_review:
        notes.append("Every gate judges, whatever the one before it found.")
    elif any(step.kind in ("gate", "verify") for step in workflow.steps):
        notes.append(f"After {counted(workflow.corrections, 'correction round')} the user decides.")
    if workflow.helpers:
        helpers = listed([f"`{role}`" for role in workflow.helpers], "or")
        notes.append(f"At any step you may put a question to {helpers}.")
    if "fact-checker" in workflow.helpers:
        notes.append(
            "Roles ask through the `fact-check` skill, which has the web only if its caller does, "
            "so pass on to `fact-checker` whatever a report leaves unverified."
        )
    return " ".join(notes)


def _notes_on_repeats(workflow: Workflow) -> list[str]:
    numbers = [number for number, step in enumerate(workflow.steps, 1) if step.each]
    if not numbers:
        return []
    if len(numbers) == 1:
        which = f"Step {numbers[0]} repeats"
    else:
        which = f"Steps {numbers[0]} to {numbers[-1]} repeat"
    notes = [f"{which} for each {workflow.each}, one {workflow.each} at a time."]
    earlier_steps = workflow.steps[: numbers[0] - 1]
    if any(step.kind == "work" for step in earlier_steps):
        line = f"{count_line(workflow.each)} N"
        notes.append(f"The plan says how many there are, in a line `{line}`.")
    return notes


def _diagram(workflow: Workflow) -> str:
    """A Mermaid flowchart: the steps in a row, with a dotted arrow for each way back."""
    steps = {}
    for number, step in enumerate(workflow.steps, 1):
        if step.kind != "lead":
            steps[f"s{number}"] = step
    lines = [" --> ".join(node + _shape(step) for node, step in steps.items())]
    # A gate sends changes back to the first work since the user last agreed.
    first_work = ""
    for node, step in steps.items():
        if step.kind == "user":
            first_work = ""
        elif step.kind == "work":
            first_work = first_work or node
        elif step.fixed_by:
            lines.append(f'{node} -. fails .-> {node}fix["{step.fixed_by}"] -.-> {node}')
        elif first_work:
            lines.append(f"{node} -. changes .-> {first_work}")
    if repeated := [node for node, step in steps.items() if step.each]:
        lines.append(f"{repeated[-1]} -. next {workflow.each} .-> {repeated[0]}")
    return "\n".join(["```mermaid", "flowchart LR", *(f"  {line}" for line in lines), "```"])


def _shape(step: WorkflowStep) -> str:
    """The step's node: rounded for the user, a hexagon for a gate, and a box for work."""
    if step.kind == "user":
        words = _UNSAFE_IN_LABEL.sub(" ", step.text).strip()
        return f'(["user: {words}"])'
    if step.kind == "verify":
        return '{{"verify"}}'
    separator = " or " if step.one_of else " + "
    label = f'"{separator.join(step.roles)}"'
    if step.kind == "gate":
        return "{{" + label + "}}"
    return f"[{label}]"
