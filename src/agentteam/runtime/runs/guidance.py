"""What to tell the lead and the roles, so that nobody has to guess what a run wants next."""

from agentteam.runtime.runs.plan import APPROVAL_HEADER, MAX_PASSES, count_line
from agentteam.runtime.runs.reports import VERDICT_RULE
from agentteam.runtime.runs.run import (
    ABANDONED,
    CUT_OFF,
    NO_VERDICT,
    OUT_OF_TURN,
    VOID,
    Attempt,
    Run,
)
from agentteam.text import counted, listed

NOT_YOUR_TURN = (
    "It is not your turn in the run, so you may not work now. "
    "Say so in your report to the lead, and stop."
)
_WHY_NOT_COUNTED = {
    CUT_OFF: (
        "stopped without a report, which counts for nothing; ask the user before you resume it"
    ),
    NO_VERDICT: "gave no verdict, which is not an approval",
    VOID: "judged a tree that changed meanwhile, so its verdict is void",
    OUT_OF_TURN: "started out of turn, so its report counts for nothing",
}


def standing(run: Run) -> str:
    """Where the run is, in words for people."""
    if run.state == ABANDONED:
        return "abandoned"
    if run.is_complete:
        return "approved"
    if run.is_over:
        return f"not approved by {listed(run.objectors)}"
    if run.running:
        return f"waiting for {_running_roles(run)}"
    step = run.current_step
    if run.is_at_user_gate:
        return f"waiting for the user: {step.title}{_pass_note(run)}"
    if run.is_at_cap:
        rounds = counted(run.rounds.get(step.fixed_by, 0), "correction round")
        return f"not approved by {listed(run.objectors)} after {rounds}"
    if run.objectors:
        return f"sent back by {listed(run.objectors)}"
    return f"unfinished: {_due_roles(run)} to come{_pass_note(run)}"


def next_move(run: Run) -> str:
    """What the lead should do now."""
    if run.running:
        return _how_to_wait(run)
    if run.is_over:
        return _how_to_end(run)
    if run.is_at_user_gate:
        title = run.current_step.title
        return f'The run is at the user gate "{title}"{_pass_note(run)}. {_how_to_ask(run)}'
    if run.is_at_cap:
        return (
            f"The work is {standing(run)}, so the user decides. Show the open findings and offer "
            f"one more round. {_how_to_ask(run)} {way_out(run)}"
        )
    if run.objectors:
        authors = listed(run.plan.authors(run.position), "or")
        return (
            f"{listed(run.objectors)} did not approve. "
            f"Give the findings to a fresh {authors}; the gates then rerun."
        )
    move = f"Next{_pass_note(run)}: start {_due_roles(run)}."
    optional_roles = _optional_roles(run)
    if optional_roles:
        move += f" If the task needs {optional_roles}, that comes first."
    return move


def way_out(run: Run) -> str:
    return f"To leave the run, the user types `/{run.command} abandon`."


def after_attempt(run: Run, attempt: Attempt) -> str:
    """What to tell the lead when a role has come back."""
    outcome = _WHY_NOT_COUNTED.get(attempt.outcome, f"reported ({attempt.outcome})")
    news = f"{attempt.role} {outcome}."
    if attempt.report:
        news += f" Its report is saved as {attempt.report}."
    if attempt.saw_change and run.notices:
        news += f" Tell the user: {run.notices[-1]}"
    return f"{news} {next_move(run)}"


def briefing(run: Run, attempt: Attempt) -> str:
    """What to tell a role when it starts, if anything."""
    if attempt.outcome == OUT_OF_TURN:
        if attempt.teammate and run.plan.is_read_only(attempt.role):
            return "You may read in and answer questions, but it is not your turn yet."
        return NOT_YOUR_TURN
    ending = required_ending(run, attempt)
    if ending:
        return f"It is your turn. Your report must have {ending}."
    if run.plan.steps[attempt.step].at_once > 1:
        return "Other writers may be working beside you. Change only the files that you were given."
    return ""


def required_ending(run: Run, attempt: Attempt) -> str:
    """The verdict or count that the attempt's report must have, in words, or "" for neither."""
    if run.plan.is_own_agent(attempt.role):
        return ""
    if run.is_gate(attempt):
        return VERDICT_RULE
    if attempt.step == run.plan.counting_step():
        each = run.plan.each
        return (
            f"a line `{count_line(each)} N`, "
            f"where N (1 to {MAX_PASSES}) is how many {each}s are still to build"
        )
    return ""


def _how_to_wait(run: Run) -> str:
    move = (
        f"Wait for {_running_roles(run)} to report: "
        "end your turn, and you will be told. Do not poll."
    )
    if any(attempt.teammate for attempt in run.running):
        move += " If a teammate has gone idle without a report, message it or stop it."
    return move


def _how_to_ask(run: Run) -> str:
    return (
        f'Ask with AskUserQuestion: one question with the header "{APPROVAL_HEADER}", where the '
        'label of each option that agrees starts with "Approve". Agreement in a chat message does '
        "not count. If you cannot ask, say what there is to decide and end your turn: the user "
        f"can type `/{run.command} approve`."
    )


def _how_to_end(run: Run) -> str:
    offers = ""
    optional_roles = _optional_roles(run)
    if optional_roles and run.is_complete:
        offers += f"If the user wants {optional_roles}, start that now. Otherwise: "
    if run.plan.loop and run.passes is None:
        offers += f"If another {run.plan.each} remains, start on it. Otherwise: "
    return (
        f"{offers}The run is over ({standing(run)}). Do what the workflow leaves to the lead, "
        "report to the user and end your turn, which closes the run. Further changes are a new "
        "task."
    )


def _running_roles(run: Run) -> str:
    roles = [attempt.role for attempt in run.running]
    return listed(list(dict.fromkeys(roles)))


def _due_roles(run: Run) -> str:
    return listed(_roles_without_result(run, run.position), run.current_step.conjunction)


def _optional_roles(run: Run) -> str:
    """The optional roles that the run is about to pass by."""
    roles: list[str] = []
    for index in reversed(range(run.position)):
        if not run.plan.steps[index].optional or run.has_results_after(index):
            break
        roles = _roles_without_result(run, index) + roles
    return listed(roles, "or")


def _roles_without_result(run: Run, index: int) -> list[str]:
    return [role for role in run.plan.steps[index].roles if role not in run.results[index]]


def _pass_note(run: Run) -> str:
    """Such as " (slice 2 of 3)", or "" outside the repeated steps."""
    if run.position not in run.plan.loop:
        return ""
    if run.passes:
        return f" ({run.plan.each} {run.current_pass} of {run.passes})"
    return f" ({run.plan.each} {run.current_pass})"
