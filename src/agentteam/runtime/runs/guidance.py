"""What to tell the lead and the roles, so that nobody has to guess what a run wants next."""

from __future__ import annotations

from agentteam.runtime.runs.plan import APPROVAL_HEADER, MAX_PASSES, count_line
from agentteam.runtime.runs.reports import VERDICT_RULE
from agentteam.runtime.runs.run import CUT_OFF, NO_VERDICT, OUT_OF_TURN, VOID, Attempt, Run
from agentteam.text import counted, listed

NOT_YOUR_TURN = "It is not your turn in the run, so you may not work now. Say so in your report to the lead, and stop."
_NOT_COUNTED = {
    CUT_OFF: "stopped without a report, which counts for nothing; ask the user before you resume it",
    NO_VERDICT: "gave no verdict, which is not an approval",
    VOID: "judged a tree that changed meanwhile, so its verdict is void",
    OUT_OF_TURN: "started out of turn, so its report counts for nothing",
}


def standing(run: Run) -> str:
    """Where the run is, in words for people."""
    if run.state == "abandoned":
        return "abandoned"
    if run.is_over:
        return "approved" if run.is_complete else f"not approved by {listed(run.objectors)}"
    if run.running:
        return f"waiting for {listed(_unique_roles(run.running))}"
    step = run.plan.steps[run.position]
    if run.is_at_user_gate:
        return f"waiting for the user: {step.title}{_of_pass(run)}"
    if run.is_at_cap:
        rounds = counted(run.rounds.get(step.fixed_by, 0), "correction round")
        return f"not approved by {listed(run.objectors)} after {rounds}"
    if run.objectors:
        return f"sent back by {listed(run.objectors)}"
    return f"unfinished: {_due(run)} to come{_of_pass(run)}"


def next_move(run: Run) -> str:
    if run.running:
        roles = listed(_unique_roles(run.running))
        has_teammate = any(attempt.teammate for attempt in run.running)
        idle = (
            " If a teammate has gone idle without a report, message it or stop it."
            if has_teammate
            else ""
        )
        return (
            f"Wait for {roles} to report: end your turn, and you will be told. Do not poll.{idle}"
        )
    if run.is_over:
        return _wrap_up(run)
    step = run.plan.steps[run.position]
    if run.is_at_user_gate:
        return f'The run is at the user gate "{step.title}"{_of_pass(run)}. {_how_to_ask(run)}'
    if run.is_at_cap:
        return (
            f"The work is {standing(run)}, so the user decides. Show the open findings and offer one more round. "
            f"{_how_to_ask(run)} {way_out(run)}"
        )
    if run.objectors:
        authors = listed(run.plan.authors(run.position), "or")
        return f"{listed(run.objectors)} did not approve. Give the findings to a fresh {authors}; the gates then rerun."
    optional = (
        f" If the task needs {skippable}, that comes first."
        if (skippable := _skippable(run))
        else ""
    )
    return f"Next{_of_pass(run)}: start {_due(run)}.{optional}"


def way_out(run: Run) -> str:
    return f"To leave the run, the user types `/{run.command} abandon`."


def after(run: Run, attempt: Attempt) -> str:
    """For the lead, when a role has come back."""
    outcome = _NOT_COUNTED.get(attempt.outcome) or f"reported ({attempt.outcome})"
    saved = f" Its report is saved as {attempt.report}." if attempt.report else ""
    notice = f" Tell the user: {run.notices[-1]}" if attempt.saw_change and run.notices else ""
    return f"{attempt.role} {outcome}.{saved}{notice} {next_move(run)}"


def briefing(run: Run, attempt: Attempt) -> str:
    """For a role, when it starts."""
    if attempt.outcome == OUT_OF_TURN:
        may_read = attempt.teammate and run.plan.is_read_only(attempt.role)
        return (
            "You may read in and answer questions, but it is not your turn yet."
            if may_read
            else NOT_YOUR_TURN
        )
    if ending := required_ending(run, attempt):
        return f"It is your turn. Your report must have {ending}."
    if run.plan.steps[attempt.step].at_once > 1:
        return "Other writers may be working beside you. Change only the files that you were given."
    return ""


def required_ending(run: Run, attempt: Attempt) -> str:
    if run.plan.is_advice(attempt.role):
        return ""
    if run.is_gate(attempt):
        return VERDICT_RULE
    if attempt.step == run.plan.counting_step():
        each = run.plan.each
        return f"a line `{count_line(each)} N`, where N (1 to {MAX_PASSES}) is how many {each}s are still to build"
    return ""


def _how_to_ask(run: Run) -> str:
    return (
        f'Ask with AskUserQuestion: one question with the header "{APPROVAL_HEADER}", where the label of each option '
        f'that agrees starts with "Approve". Agreement in a chat message does not count. If you cannot ask, say what '
        f"there is to decide and end your turn: the user can type `/{run.command} approve`."
    )


def _wrap_up(run: Run) -> str:
    skippable = _skippable(run)
    optional = (
        f"If the user wants {skippable}, start that now. Otherwise: "
        if skippable and run.is_complete
        else ""
    )
    if run.plan.loop and run.passes is None:
        optional += f"If another {run.plan.each} remains, start on it. Otherwise: "
    return (
        f"{optional}The run is over ({standing(run)}). Do what the workflow leaves to the lead, report to the user and "
        "end your turn, which closes the run. Further changes are a new task."
    )


def _due(run: Run) -> str:
    step = run.plan.steps[run.position]
    return listed(
        [role for role in step.roles if role not in run.results[run.position]],
        "or" if step.one_of else "and",
    )


def _skippable(run: Run) -> str:
    """The optional roles that the run is about to pass by."""
    roles: list[str] = []
    for index in reversed(range(run.position)):
        if not run.plan.steps[index].optional or any(run.results[index + 1 :]):
            break
        roles[:0] = [role for role in run.plan.steps[index].roles if role not in run.results[index]]
    return listed(roles, "or")


def _of_pass(run: Run) -> str:
    if run.position not in run.plan.loop:
        return ""
    return f" ({run.plan.each} {run.current_pass}{f' of {run.passes}' if run.passes else ''})"


def _unique_roles(attempts: list[Attempt]) -> list[str]:
    return list(dict.fromkeys(attempt.role for attempt in attempts))
