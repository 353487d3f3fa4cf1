"""What the lead reads: each workflow's steps and diagram, the rules they share, and the skills that start them."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from agentteam import layout
from agentteam.runtime.runs.plan import APPROVAL_HEADER, HOOKS_LIVE, count_line
from agentteam.team.model import Workflow, WorkflowStep
from agentteam.team.workflows import for_team
from agentteam.text import code, counted, listed, one_line

if TYPE_CHECKING:
    from agentteam.team.model import Team


def workflow_section(workflow: Workflow, team: Team) -> str:
    workflow = for_team(workflow, team)
    opening = f"{one_line(workflow.description)} Start it with {code(f'/{workflow.skill} {workflow.input.upper()}')}."
    if workflow.led_by:
        how = f" (`claude --agent {workflow.led_by}`)" if "claude" in team.config.clients else ""
        opening += f" It is best led by `{workflow.led_by}` as the main session{how}; otherwise you lead it."
    parts = [
        f"### Workflow `{workflow.name}`",
        opening,
        _numbered_steps(workflow, team),
        _notes(workflow, team),
    ]
    return "\n\n".join([*filter(None, parts), _diagram(workflow)]) + "\n"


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
    names = [
        f"`{role}`" + (" (your own agent: advice)" if _is_advice(role, team) else "")
        for role in step.roles
    ]
    who = listed(names, "or" if step.one_of else "and")
    if len(names) > 1 and not step.one_of:
        who += ", in parallel"
    if step.optional:
        who += f", {'each ' if len(names) > 1 else ''}if the task needs it"
    sentences = [f"{'**Gate:** ' if step.kind == 'gate' else ''}{who}.", text]
    if step.at_once > 1:
        sentences.append(
            f"Up to {step.at_once} may work at once: give each its own files, and migrations to one of them only."
        )
    if step.fixed_by:
        sentences.append(f"What it sends back goes to `{step.fixed_by}`.")
    return " ".join(filter(None, sentences))


def _is_advice(role: str, team: Team) -> bool:
    return all(member.role.name != role for member in team.members)


def _notes(workflow: Workflow, team: Team) -> str:
    notes = []
    if repeated := [number for number, step in enumerate(workflow.steps, 1) if step.each]:
        span = (
            f"Steps {repeated[0]} to {repeated[-1]} repeat"
            if len(repeated) > 1
            else f"Step {repeated[0]} repeats"
        )
        notes.append(f"{span} for each {workflow.each}, one {workflow.each} at a time.")
        if any(step.kind == "work" for step in workflow.steps[: repeated[0] - 1]):
            notes.append(
                f"The plan says how many there are, in a line `{count_line(workflow.each)} N`."
            )
    if workflow.gates:
        notes.append(f"After {counted(workflow.corrections, 'correction round')} the user decides.")
    if workflow.helpers:
        notes.append(
            f"At any step you may put a question to {listed([f'`{r}`' for r in workflow.helpers], 'or')}."
        )
    if "fact-checker" in workflow.helpers:
        notes.append(
            "Roles ask through the `fact-check` skill, which has the web only if its caller does, so pass on to "
            "`fact-checker` whatever a report leaves unverified."
        )
    return " ".join(notes)


def _diagram(workflow: Workflow) -> str:
    steps = {
        f"s{number}": step for number, step in enumerate(workflow.steps, 1) if step.kind != "lead"
    }
    lines = [" --> ".join(node + _shape(step) for node, step in steps.items())]
    author = ""
    for node, step in steps.items():
        if step.kind == "user":
            author = ""
        elif step.kind == "work":
            author = author or node
        elif step.fixed_by:
            lines.append(f'{node} -. fails .-> {node}fix["{step.fixed_by}"] -.-> {node}')
        elif author:
            lines.append(f"{node} -. changes .-> {author}")
    if repeated := [node for node, step in steps.items() if step.each]:
        lines.append(f"{repeated[-1]} -. next {workflow.each} .-> {repeated[0]}")
    return "\n".join(["```mermaid", "flowchart LR", *(f"  {line}" for line in lines), "```"])


def _shape(step: WorkflowStep) -> str:
    if step.kind == "user":
        words = re.sub(r"[^\w ,.'-]+", " ", step.text).strip()
        return f'(["user: {words}"])'
    label = (" or " if step.one_of else " + ").join(step.roles)
    return f'{{{{"{label}"}}}}' if step.kind == "gate" else f'["{label}"]'


_RULES = """\
- **Delegate.** The lead never edits during a run. Between delegations it may use the project's slash commands. A \
small change may skip the team: make it without starting a workflow.
- **Hand over everything.** Each task gets a fresh role that has not seen the conversation. Its prompt carries the \
goal, the paths to read, earlier reports and, on a retry, the exact error.
- **Wait.** Start a step only when the one before it has reported. Do not poll.
- **Gates.** A gate's verdict is the first word of its report's last line: `APPROVE`, `REQUEST-CHANGES` or `REJECT`. \
Anything but approval sends the work back to its author, and the gates start over. Do not show a gate its earlier \
findings: let it judge afresh, then compare.
- **Approvals expire.** An approval belongs to the tree it saw. A later change voids it, release's own edits aside. A \
report without a verdict, or one cut off by its turn cap, is no approval; ask the user before you resume that role.
- **User gates.** Show what there is to decide and what agreeing allows, such as a push by the next role. Then ask, \
and wait. If you cannot ask, stop there. Do the same for a correction round past the cap.
- **Consent.** Start and replace roles without asking. Ask before a push, tag, merge, message to the outside, new \
scope, or edit to a role file or the role library; once the user agrees, the lead may do it.
"""
_CLAUDE_RULES = f"""\
- **In Claude Code.** The hook saves each report under `{layout.RUNS}/`: pass it on by path. A role in the background \
reports by itself, so end your turn. At a user gate use AskUserQuestion: one question with the header \
`{APPROVAL_HEADER}`, where the label of each option that agrees starts with `Approve`. The user may instead type the \
workflow's command followed by `approve`, or by `abandon` to end the run.
- **Teammates.** With agent teams switched on, a role may run as a teammate, named after its role (`reviewer`, then \
`reviewer-2`). A gate may start early to read in, but only a verdict given in its turn counts: message it when that \
comes. Idle is normal. Before shutting one down, check that it is at a clean stop, and ask it if not. Replace one \
between tasks, through a checkpoint report: always above 85% of its context, rarely below 60%, never mid-task. A new \
scope gets a new team. A broken role file gets the smallest fix, with consent, and then a new teammate.
"""
_OTHER_CLIENT_RULES = """\
- **Outside Claude Code.** No hook saves reports, so put them in the next role's prompt. A role that only reads may \
have no shell: give it the diff, the names of new files and the results of the checks. Start each role without your \
history (in Codex, `fork_turns` is `none`), and compare `git status` before and after a gate. In Codex a workflow \
starts with `$` in place of `/`.
"""


def handoff_rules(team: Team) -> str:
    """The rules of every workflow, as a Markdown list."""
    clients = set(team.config.clients)
    rules = (
        _RULES
        + _CLAUDE_RULES * ("claude" in clients)
        + _OTHER_CLIENT_RULES * bool(clients - {"claude"})
    )
    if related := team.config.related_repos:
        rules += (
            f"- **Other repositories.** A task may also change {listed([code(path) for path in related])}. Their rules "
            "files are not loaded: tell each role to read the one where it works. If one has none, ask the user to "
            "draft it with `agentteam context`.\n"
        )
    if excluded := team.config.out_of_scope_repos:
        rules += f"- **Out of scope.** Nobody changes {listed([code(path) for path in excluded], 'or')}.\n"
    return rules


_SKILL = """\
---
name: {skill}
description: "Lead the agent team through its {name} workflow. Use only when the user asks for it by name."
disable-model-invocation: true
---

You lead the agent team through the workflow `{name}`. The task is in the user's message, after the name of this \
skill. If there is none, take it from the conversation, or ask.

1. Read {manifest}: the roster, the section "Workflow `{name}`" and the handoff rules. If you cannot, say so, suggest \
`agentteam init`, and stop.
2. Look for a note that came with the user's message and begins "{live}". If there is none, tell the user \
before you start: "The team's rules are not enforced in this session, only requested. Enforcing them takes Claude \
Code, started at the repository root, with agentteam installed; `agentteam doctor` shows what is missing." Then keep \
to the same rules by yourself.
3. Take the steps in order. Delegate each one to the role it names, in a fresh context, and wait for the report. Never \
edit a file yourself, and never do or judge a role's work in its place.
4. At a user gate, stop and ask. Only the user's own answer opens it.
5. When a hook refuses something, do what the refusal says. Do not look for another way to the same end.
6. End with what changed, each gate's verdict, the steps you skipped and why, and what is left for the user.

These words, given in place of a task, mean something else:

- `approve`: the user agrees to what the run is waiting for. Go on from there.
- `continue`: go on from where the run stands.
- `abandon`: the run is over. Stop its roles, and say what state the work is in.
"""
_SET_UP = """\
- `init` or `update`, alone or with flags: skip all the steps above. Run `agentteam init --dry-run` or \
`agentteam update --dry-run` with those flags, and show the user the proposal. Only if they agree, run it again with \
`--yes` in place of `--dry-run`. If agentteam is not installed, say so; do not write the team's files by hand.
"""
_FACT_CHECK = """\
---
name: fact-check
description: "Check one factual question about a library, an API or this code against its sources, in a fresh context."
context: fork
agent: {agent}
---

Answer the one question that comes with this request. It is work for the `fact-checker` role: if you are not that \
role, hand it the question and nothing else.

Give the answer first. Then give each source, as an address or a path and line, and say how sure you are. If the \
sources disagree or are silent, say so instead of guessing. If the question needs the web and you have no tool for \
it, answer "unverified": the lead can start `fact-checker` with one.
"""


def skills(team: Team, manifest: str = f"`{layout.MANIFEST}`", plugin: str = "") -> dict[str, str]:
    """SKILL.md by skill name. `manifest` is the words that follow "Read"; `plugin` qualifies the names of roles."""
    texts = {
        workflow.skill: _SKILL.format(
            skill=workflow.skill, name=workflow.name, manifest=manifest, live=HOOKS_LIVE
        )
        + (_SET_UP if workflow.name == "team" else "")
        for workflow in team.workflows
    }
    if any(member.role.name == "fact-checker" for member in team.members):
        texts["fact-check"] = _FACT_CHECK.format(
            agent=f"{plugin}:fact-checker" if plugin else "fact-checker"
        )
    return texts
