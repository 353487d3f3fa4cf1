"""A run as Markdown for a pull request.

The task, paths, commands and reports come from people, the repository and models. They stand only
in code spans and fences, where a forge makes no link, mention, image or heading of them.
"""

import re

from agentteam.cli.views.run import check_result, standing_now, step_rows, tokens_by_role
from agentteam.runtime.runs.change import (
    paths_changed_by,
    paths_edited_after_the_gates,
    uncommitted_paths,
)
from agentteam.runtime.runs.history import report_of
from agentteam.runtime.runs.reports import findings_of
from agentteam.runtime.runs.run import FINISHED, OPEN, Attempt, Run
from agentteam.text import code, counted, few, listed, printable, table

# GitHub takes 65,536 characters in a description.
_MAX_FILES = 50
_MAX_TASK_CHARACTERS = 4_000
_MAX_REPORT_CHARACTERS = 6_000


def summary_markdown(run: Run, changed_since: list[str] | None) -> str:
    """Return the description of the run's pull request.

    `changed_since` are the paths that have changed since the run, or None if that is unknown.
    """
    blocks = [_headline(run, changed_since)]
    if run.is_approved and changed_since == []:
        blocks += _limits_of_approval(run)
    if run.task.strip():
        blocks += ["### Task", _fenced(run.task, _MAX_TASK_CHARACTERS)]
    blocks += ["### Files", _files(paths_changed_by(run))]
    blocks += ["### Checks", _checks(run)]
    blocks += ["### Verdicts", _verdicts(run, changed_since)]
    blocks += ["### Open findings", *_findings(run)]
    if run.notices:
        blocks += ["### Notes", _fenced("\n".join(run.notices), _MAX_REPORT_CHARACTERS)]
    blocks.append(_footer(run))
    return "\n\n".join(blocks)


def _headline(run: Run, changed_since: list[str] | None) -> str:
    if run.is_approved and changed_since is None:
        return "**Not confirmed.** These files cannot be compared with those that the gates saw."
    if run.is_approved and changed_since:
        return f"**Out of date.** No gate has seen the later change to {_few_spans(changed_since)}."
    if run.is_approved and not any(step.kind == "gate" for step in run.plan.steps):
        return "**Finished.** This workflow has no gate that checks or reviews the change."
    if run.is_approved:
        return "**Approved.** Every gate passed the change to the files below."
    if run.overruled:
        gates = listed([code(name) for name in run.overruled])
        ending = "" if run.state == FINISHED else " The run did not finish."
        return f"**Overruled.** The user went on without the consent of {gates}.{ending}"
    if run.state == OPEN and run.is_complete:
        return "**Not finished.** Every step is done, but the lead has not ended the run."
    label = "Not finished" if run.state == OPEN else "Not approved"
    return f"**{label}:** {code(standing_now(run))}"


def _limits_of_approval(run: Run) -> list[str]:
    """Return a sentence for each thing that a reader would wrongly take "Approved" to cover."""
    sentences = []
    if failing := [check["command"] for check in run.checks if check["already_failed"]]:
        sentences.append(f"Still failing, as before the change: {_few_spans(failing)}.")
    if edited := paths_edited_after_the_gates(run):
        sentences.append(f"No gate saw the release's edits to {_few_spans(edited)}.")
    # A pull request holds commits, and the gates saw the working tree.
    if uncommitted := uncommitted_paths(run):
        paths = _few_spans(uncommitted)
        sentences.append(f"The last commit does not hold the reviewed version of {paths}.")
    return sentences


def _few_spans(texts: list[str]) -> str:
    return few([code(text) for text in texts], 4)


def _files(paths: list[str] | None) -> str:
    if paths is None:
        return "The run has no record of them."
    if not paths:
        return "None changed."
    lines = [f"- {code(path)}" for path in paths[:_MAX_FILES]]
    if len(paths) > _MAX_FILES:
        lines.append(f"- and {len(paths) - _MAX_FILES:,} more")
    return "\n".join(lines)


def _checks(run: Run) -> str:
    if not run.plan.verify_steps:
        return "None ran: this workflow has no verify step."
    if not run.checks or not any(run.results[index] for index in run.plan.verify_steps):
        return "None has run on the run's last change."
    # A list, since a `|` would need a backslash in a table, and a command may have its own.
    lines = []
    for check in run.checks:
        place = "" if check["dir"] == "." else f" in {code(check['dir'])}"
        lines.append(f"- {code(check['command'])}{place}: {code(check_result(check))}")
    return "\n".join(lines)


def _verdicts(run: Run, changed_since: list[str] | None) -> str:
    rows = []
    for who, state in step_rows(run, kinds=("gate", "user")):
        rows.append((code(who), state))
    if not rows:
        return "This workflow has no gate."
    is_current = run.state == OPEN or changed_since == []
    return table(("Gate", "Verdict" if is_current else "Verdict on an earlier tree"), rows)


def _findings(run: Run) -> list[str]:
    """Return the last report of each gate that says more than its verdict."""
    last_reports: dict[str, list[Attempt]] = {}
    for attempt in run.attempts:
        if not attempt.report or not (attempt.verdict or run.is_gate(attempt)):
            continue
        # Agents that share a gate judge the same tree, and each may have found something.
        earlier = last_reports.get(attempt.role, [])
        same_tree = [each for each in earlier if each.tree == attempt.tree]
        last_reports[attempt.role] = [*same_tree, attempt]

    blocks = []
    for attempts in last_reports.values():
        for attempt in attempts:
            if findings := findings_of(report_of(run, attempt)):
                blocks.append(f"From {code(attempt.role)} ({code(attempt.outcome)}):")
                blocks.append(_fenced(findings, _MAX_REPORT_CHARACTERS))
    return blocks or ["No gate has reported any."]


def _footer(run: Run) -> str:
    facts = [counted(run.all_rounds, "correction round")]
    if tokens := tokens_by_role(run):
        facts.append(counted(sum(tokens.values()), "token"))
    if run.cost_usd is not None:
        facts.append(f"${run.cost_usd:.2f}")
    return f"agentteam run {code(run.id)}, workflow {code(run.workflow)}: {', '.join(facts)}."


def _fenced(text: str, limit: int) -> str:
    """Return a code block that the text cannot close."""
    text = printable(text.strip())
    if len(text) > limit:
        text = f"{text[:limit]}\n[{len(text) - limit:,} more characters]"
    longest_run = max(re.findall("`+", text), key=len, default="")
    fence = "`" * max(len(longest_run) + 1, 3)
    return f"{fence}text\n{text}\n{fence}"
