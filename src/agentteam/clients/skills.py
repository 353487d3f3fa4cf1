"""The skills that start each workflow, and the one through which a role checks a fact."""

from agentteam import layout
from agentteam.runtime.runs.plan import HOOKS_LIVE
from agentteam.team.model import Team

_SKILL = """\
---
name: {skill}
description: "Lead the agent team through its {name} workflow. Use only when the user asks for it \
by name."
disable-model-invocation: true
---

You lead the agent team through the workflow `{name}`. {task}

1. Read {manifest}: the roster, the section "Workflow `{name}`" and the handoff rules. If you \
cannot, say so, suggest `agentteam init`, and stop.
2. Look for a note that came with the user's message and begins "{live}". If there is none, tell \
the user before you start: "The team's rules are not enforced in this session, only requested. \
Enforcing them takes agentteam on PATH and a client that runs its hooks; \
`agentteam doctor` shows what is missing." Then keep to the same rules by yourself.
3. Take the steps in order. Delegate each one to the role it names, in a fresh context, and wait \
for the report. Never edit a file yourself, and never do or judge a role's work in its place.
4. At a user gate, stop and ask. Only the user's own answer opens it.
5. When a hook refuses something, do what the refusal says. Do not look for another way to the \
same end.
6. End with what changed, each gate's verdict, the steps you skipped and why, and what is left \
for the user.

These words, given in place of a task, mean something else:

- `approve`: the user agrees to what the run is waiting for. Go on from there.
- `approve anyway`: the user overrules the gate that holds the run up. Go on past it, and do not \
call the work approved.
- `continue`: go on from where the run stands.
- `abandon`: the run is over. Stop its roles, and say what state the work is in.
"""
_TASK = """\
The task is in the user's message, after the name of this skill. If there is none, take it from \
the conversation, or ask."""
_REVIEW_TASK = """\
The task is to review the uncommitted change, or else the branch. The user's message may name, \
after the name of this skill, the branch or commit at which the change begins."""
_SET_UP = """\
- `init` or `update`, alone or with flags: skip all the steps above. Run `agentteam init \
--dry-run` or `agentteam update --dry-run` with those flags, and show the user the proposal. Only \
if they agree, run it again with `--yes` in place of `--dry-run`. If agentteam is not installed, \
say so; do not write the team's files by hand.
"""
_FACT_CHECK = """\
---
name: fact-check
description: "Check one factual question about a library, an API or this code against its \
sources, in a fresh context."
context: fork
agent: {agent}
---

Answer the one question that comes with this request. It is work for the `fact-checker` role: if \
you are not that role, hand it the question and nothing else.

Give the answer first. Then give each source, as an address or a path and line, and say how sure \
you are. If the sources disagree or are silent, say so instead of guessing. If the question needs \
the web and you have no tool for it, answer "unverified": the lead can start `fact-checker` with \
one.
"""


def skills(team: Team, manifest: str = f"`{layout.MANIFEST}`", plugin: str = "") -> dict[str, str]:
    """The text of each SKILL.md, by the skill's name.

    `manifest` is how the text names the manifest. In a `plugin`, roles have qualified names.
    """
    texts = {}
    for workflow in team.workflows:
        task = _REVIEW_TASK if workflow.is_review else _TASK
        text = _SKILL.format(
            task=task, skill=workflow.skill, name=workflow.name, manifest=manifest, live=HOOKS_LIVE
        )
        if workflow.name == "team":
            text += _SET_UP
        texts[workflow.skill] = text
    if any(member.role.name == "fact-checker" for member in team.members):
        agent = f"{plugin}:fact-checker" if plugin else "fact-checker"
        texts["fact-check"] = _FACT_CHECK.format(agent=agent)
    return texts
