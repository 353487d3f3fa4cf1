"""What to tell the lead, the roles and the user, so that nobody has to guess what comes next."""

import os

from agentteam.runtime.adapters.adapter import Adapter, find_adapter
from agentteam.runtime.runs import turns
from agentteam.runtime.runs.plan import (
    APPROVAL_HEADER,
    MAX_PASSES,
    VERIFY,
    VERIFY_COMMAND,
    count_line,
)
from agentteam.runtime.runs.reports import VERDICT_RULE
from agentteam.runtime.runs.run import (
    ABANDONED,
    CONSULTED,
    COULD_NOT_START,
    CUT_OFF,
    FAILED,
    NO_VERDICT,
    OUT_OF_TURN,
    RUNNING,
    VOID,
    Attempt,
    Run,
)
from agentteam.text import code, counted, few, listed, one_line

NOT_YOUR_TURN = (
    "It is not your turn in the run, so you may not work now. "
    "Say so in your report to the lead, and stop."
)
FIND_OLD_FAILURES = (
    f"Before any role edits, run `{VERIFY_COMMAND}` once, and go on whatever it says: "
    "a check that already fails will then not be held against the change."
)
_HOW_TO_VERIFY = (
    f"run `{VERIFY_COMMAND}` yourself, with the longest time limit that you can give it. "
    "Its results decide this gate, whatever any role has said"
)
_WHY_NOT_COUNTED = {
    CUT_OFF: (
        "stopped without a report, which counts for nothing; ask the user before you resume it"
    ),
    NO_VERDICT: "gave no verdict, which is not an approval",
    VOID: "judged a tree that changed meanwhile, so its verdict is void",
    OUT_OF_TURN: "started out of turn, so its report counts for nothing",
}


# For people


def standing(run: Run) -> str:
    """Where the run is, in words for people."""
    if run.state == ABANDONED:
        return "abandoned"
    if run.is_over and run.objectors:
        return f"not approved by {listed(run.objectors)}"
    if run.is_complete and run.overruled:
        return f"overruled: the user went on without the approval of {listed(run.overruled)}"
    if run.is_complete:
        return "approved"
    if run.running:
        return f"waiting for {_running_roles(run)}"
    if run.is_at_void_cap:
        return f"waiting for the user: changes to {_voiding_paths(run)} keep voiding the gates"
    if run.cannot_verify:
        return f"waiting for the user: {_checks_with(run, COULD_NOT_START)} could not start"
    step = run.current_step
    if run.is_at_user_gate:
        return f"waiting for the user: {step.title}{_pass_note(run)}"
    if run.is_at_cap:
        rounds = counted(run.rounds.get(step.fixed_by, 0), "correction round")
        return f"not approved by {listed(run.objectors)} after {rounds}"
    if run.is_sent_back:
        return f"sent back by {listed(run.objectors)}"
    return f"unfinished: {_due_roles(run)} to come{_pass_note(run)}"


def adapter_of(run: Run) -> Adapter:
    """The adapter of the run's client, which says what that client can do."""
    return find_adapter(run.client) or Adapter()


def typed(run: Run, words: str) -> str:
    """What the user types to say these words to the run, as a code span."""
    client = adapter_of(run)
    if words.startswith("approve") and not client.proves_typing:
        flags = " ".join(f"--{word}" for word in words.split())
        return f"`agentteam run --resume {run.id} {flags}` in a shell"
    return f"`{client.skill_prefix}{run.command} {words}`"


def choices(run: Run) -> str:
    """What the user can type now."""
    offers = []
    if not run.waits_for_user:
        offers.append(f"{typed(run, 'continue')} goes on")
    elif run.is_at_void_cap or run.cannot_verify:
        offers.append(f"{remedy(run)} Then {typed(run, 'approve')} tries again")
    elif run.is_at_user_gate:
        offers.append(f"{typed(run, 'approve')} goes on")
    else:
        offers.append(f"{typed(run, 'approve')} allows one more round")
    if turns.can_overrule(run):
        offers.append(f"{typed(run, 'approve anyway')} overrules the gate")
    offers.append(f"{typed(run, 'abandon')} ends the run.")
    return "; ".join(offers)


def remedy(run: Run) -> str:
    """What the user must put right before the run can go on, or "" if there is no such thing."""
    if run.is_at_void_cap:
        return (
            f"If {_voiding_paths(run)} is no part of the work, have git ignore it "
            "(in .gitignore or .git/info/exclude), or stop what writes it."
        )
    if run.cannot_verify:
        return f"Provide what is missing: {_causes(run, COULD_NOT_START)}."
    return ""


def what_to_type(run: Run) -> str:
    """The choices, for a user whose words may or may not have been meant for the run."""
    return (
        f"Nothing is recorded, and run {run.id} is kept ({standing(run)}). Type just one of "
        f"these, with no condition: {choices(run)} To ask for a change, say it without the "
        "command. For a new task, end this run first."
    )


def started_elsewhere(run: Run, role: str) -> str:
    return (
        f"{role} started in another worktree, where the run's work is not, so it could do "
        "nothing. If its agent file has `isolation: worktree`, take that line out."
    )


# For the lead


def next_move(run: Run) -> str:
    """What the lead should do now."""
    if run.running:
        return _how_to_wait(run)
    if run.is_over:
        return _how_to_end(run)
    if run.is_at_void_cap or run.cannot_verify:
        return (
            f"The run is {standing(run)}. No role can put that right. "
            f"Tell the user, and end your turn: {choices(run)}"
        )
    if run.is_at_user_gate:
        title = run.current_step.title
        return f'The run is at the user gate "{title}"{_pass_note(run)}. {_how_to_ask(run)}'
    if run.is_at_cap:
        return (
            f"The work is {standing(run)}, so the user decides. {_failed_checks(run)}Show the open "
            f"findings and offer one more round. {_how_to_ask(run)} The user may also fix it by "
            f"hand, or type {typed(run, 'approve anyway')}. {way_out(run)}"
        )
    if run.is_sent_back:
        authors = listed(run.plan.authors(run.position), "or")
        return (
            f"{listed(run.objectors)} did not approve. {_failed_checks(run)}"
            f"Give the findings to a fresh {authors}; the gates then rerun."
        )
    return _next_step(run)


def way_out(run: Run) -> str:
    return f"To leave the run, the user types {typed(run, 'abandon')}."


def wrong_worktree(run: Run) -> str:
    return (
        f"The work of run {run.id} is in {run.folder}, and no gate sees another worktree. "
        "Roles work there only, without `isolation`, and the lead must be there to start them."
    )


def after_attempt(run: Run, attempt: Attempt) -> str:
    """What to tell the lead when a role has come back."""
    if attempt.is_at_work:
        return f"{attempt.role} has not reported yet. {next_move(run)}"
    outcome = _WHY_NOT_COUNTED.get(attempt.outcome, f"reported ({attempt.outcome})")
    news = f"{attempt.role} {outcome}."
    if attempt.report:
        news += f" Its report is saved as {path_for_agents(run, attempt.report)}."
    if attempt.report and attempt.reminders:
        news += " Read it there: its last message may hold only the final line."
    is_explained_by_notice = attempt.saw_change or attempt.outcome == OUT_OF_TURN
    if is_explained_by_notice and run.notices and attempt.role in run.notices[-1]:
        news += f" Tell the user: {run.notices[-1]}"
    return f"{news} {next_move(run)}"


def path_for_agents(run: Run, path: str) -> str:
    """A path from the run's root, as an agent can open it. A worktree has a copy of the file."""
    if run.worktree:
        return os.path.join(run.worktree, path)
    return path


# For the roles


def judges_the_change(run: Run, attempt: Attempt) -> bool:
    """Whether the attempt is about the files that have changed, and not about a document."""
    if attempt.outcome == CONSULTED:
        return True
    if attempt.outcome != RUNNING or not run.is_gate(attempt):
        return False
    return run.plan.is_review or run.plan.has_writer_before(attempt.step)


def briefing(run: Run, attempt: Attempt) -> str:
    """What to tell a role when it starts, if anything."""
    if run.plan.is_advisor(attempt.role) and attempt.outcome != CONSULTED:
        return ""
    if attempt.outcome == OUT_OF_TURN:
        if attempt.teammate and run.plan.is_read_only(attempt.role):
            return "You may read in and answer questions, but it is not your turn yet."
        return NOT_YOUR_TURN
    if attempt.outcome == CONSULTED:
        if not attempt.diff:
            return ""
        return f"The run's change so far is in {os.path.join(run.folder, attempt.diff)} ."
    if run.plan.is_release(attempt.role):
        return _release_briefing(run)
    if ending := required_ending(run, attempt):
        return f"It is your turn. {_what_to_judge(run, attempt)}Your report must have {ending}."
    if run.plan.steps[attempt.step].at_once > 1:
        return "Other writers may be working beside you. Change only the files that you were given."
    return ""


def required_ending(run: Run, attempt: Attempt) -> str:
    """The verdict or count that the attempt's report must have, in words, or "" for neither."""
    if attempt.outcome != RUNNING or run.plan.is_advisor(attempt.role):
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


def reminder(run: Run, attempt: Attempt) -> str:
    """What to tell a role whose report lacks its required ending."""
    text = f"Your report needs {required_ending(run, attempt)}."
    if run.is_gate(attempt):
        text += " If anything must change first, that is REQUEST-CHANGES."
    if not attempt.report:
        return f"{text} Give the whole report."
    return f"{text} The rest is saved for the lead, so give only that line, the way you reported."


def _what_to_judge(run: Run, attempt: Attempt) -> str:
    if not judges_the_change(run, attempt):
        return ""
    whose = f"this {run.plan.each}" if attempt.step in run.plan.loop else "this run"
    if not attempt.diff:
        return f"No file has changed in {whose}: say so, and judge whether the task needed that. "
    text = (
        f"Read the diff {os.path.join(run.folder, attempt.diff)} first. It is exactly the change "
        f"to judge in {whose}, new files included; `git diff` may show more or less. "
    )
    old_failures = [code(check["command"]) for check in run.checks if check["already_failed"]]
    if old_failures:
        text += f"{listed(old_failures)} failed before the change too, and proves nothing of it. "
    return text


def _release_briefing(run: Run) -> str:
    text = "Commit all of the approved change, new files included, as it is in the working tree."
    if run.base != run.start_head:
        text += (
            " Some files were uncommitted before the run, and no gate judged those: "
            "stage by name, and leave them out."
        )
    return text


def _next_step(run: Run) -> str:
    if run.is_at_verify_step:
        move = f"Next{_pass_note(run)}: {_HOW_TO_VERIFY}."
    else:
        move = f"{_failed_checks(run)}Next{_pass_note(run)}: start {_due_roles(run)}."
    optional_roles = _optional_roles(run)
    if optional_roles:
        move += f" If the task needs {optional_roles}, that comes first."
    return move


def _how_to_wait(run: Run) -> str:
    if how := adapter_of(run).how_to_wait:
        return f"Wait for {_running_roles(run)} to report: {how}"
    move = (
        f"Wait for {_running_roles(run)} to report: "
        "end your turn, and you will be told. Do not poll."
    )
    if any(attempt.teammate for attempt in run.running):
        move += " If a teammate has gone idle without a report, message it or stop it."
    for attempt in run.running:
        if attempt.waits_for:
            move += (
                f" {attempt.role} waits for its background task {listed(attempt.waits_for)}. "
                "If that never ends, as a server does not, stop the task."
            )
    return move


def _how_to_ask(run: Run) -> str:
    if not adapter_of(run).proves_answers:
        return (
            "Say what there is to decide, and end your turn. Agreement in a chat message does not "
            f"count: the user agrees by typing {typed(run, 'approve')}. Never run that yourself."
        )
    return (
        f'Ask with AskUserQuestion: one question with the header "{APPROVAL_HEADER}", where the '
        'label of each option that agrees starts with "Approve". Agreement in a chat message does '
        "not count. If you cannot ask, say what there is to decide and end your turn: the user "
        f"can type {typed(run, 'approve')}."
    )


def _how_to_end(run: Run) -> str:
    offers = _failed_checks(run)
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


def _failed_checks(run: Run) -> str:
    """A sentence with each check that fails and its log, or "" if verify does not object."""
    if VERIFY not in run.objectors:
        return ""
    return f"These checks fail: {_causes(run, FAILED)}. "


def _checks_with(run: Run, result: str) -> str:
    return few([code(check["command"]) for check in run.checks if check["result"] == result])


def _causes(run: Run, result: str) -> str:
    """Each check with this result, with what is known of the cause, and its log."""
    causes = []
    for check in run.checks:
        if check["result"] != result:
            continue
        cause = check["outcome"].replace("_", " ")
        if check["detail"]:
            cause += f" {code(check['detail'])}"
        log = one_line(path_for_agents(run, check["log"]))
        causes.append(f"{code(check['command'])} ({cause}; log: {log} )")
    return few(causes, 8)


def _voiding_paths(run: Run) -> str:
    return one_line(few(run.voiding_paths, 4))


def _running_roles(run: Run) -> str:
    roles = [attempt.role for attempt in run.running]
    return listed(list(dict.fromkeys(roles)))


def _due_roles(run: Run) -> str:
    return listed(run.missing_at(run.position), run.current_step.conjunction)


def _optional_roles(run: Run) -> str:
    """The optional roles that the run is about to pass by."""
    roles: list[str] = []
    for index in reversed(range(run.position)):
        if not run.plan.steps[index].optional or run.has_results_after(index):
            break
        roles = run.missing_at(index) + roles
    return listed(roles, "or")


def _pass_note(run: Run) -> str:
    """Which pass the run is in, such as " (slice 2 of 3)". It is "" outside the repeated steps."""
    if run.position not in run.plan.loop:
        return ""
    if run.passes:
        return f" ({run.plan.each} {run.current_pass} of {run.passes})"
    return f" ({run.plan.each} {run.current_pass})"
