"""The rules of a run, as changes to its state. Nothing here knows about hooks, files or time.

Asking whether a role may start changes nothing: the user or another hook may still stop it.
`begin` decides again when it really starts, which also settles a race between roles that were
asked for at once. `turns` says whose turn it is.
"""

from collections.abc import Callable, Sequence

from agentteam.runtime.runs import turns
from agentteam.runtime.runs.plan import USER, VERIFY, RunPlan
from agentteam.runtime.runs.run import (
    APPROVE,
    CONSULTED,
    CUT_OFF,
    DONE,
    NO_VERDICT,
    OBJECTIONS,
    OUT_OF_TURN,
    OVERRULED,
    PASSED,
    REJECT,
    RUNNING,
    VOID,
    Attempt,
    Run,
)

# A run keeps no more than this of the paths that voided its verdicts.
_MAX_VOIDING_PATHS = 200


# What agents do


def begin(run: Run, agent: str, role: str, teammate: str = "") -> Attempt:
    """The new attempt of an agent that has started, with or without the right to."""
    cut_off(run, agent)
    if not run.plan.steps_of(role):
        return record_start(run, Attempt(agent, role, 0, CONSULTED, teammate))
    index = turns.step_to_take(run, agent, role, teammate)
    if index is None:
        return record_start(run, Attempt(agent, role, 0, OUT_OF_TURN, teammate))

    attempt = Attempt(agent, role, index, RUNNING, teammate)
    if run.is_gate(attempt):
        _count_approvals_owed(run, attempt)
        if run.plan.has_writer_before(index):
            # It judges the tree, even if each of those writers was optional and never started.
            run.watched_from = min(run.watched_from, index)
    else:
        _start_work(run, role, index)
    return record_start(run, attempt)


def record_start(run: Run, attempt: Attempt) -> Attempt:
    attempt.tree = run.tree
    run.attempts.append(attempt)
    return attempt


def finish(run: Run, attempt: Attempt, verdict: str = "", passes: int | None = None) -> None:
    """Record the report of an agent that is running or consulted."""
    was_consulted = attempt.outcome == CONSULTED
    attempt.verdict = verdict
    _end_attempt(attempt, DONE)
    if was_consulted:
        attempt.outcome = verdict or DONE
        if verdict in OBJECTIONS:
            _join_gate(run, attempt)
    elif run.is_gate(attempt):
        _finish_judging(run, attempt)
    else:
        _finish_work(run, attempt, passes)
    _move_on(run)


def object_late(run: Run, attempt: Attempt, verdict: str) -> None:
    """Record a verdict that comes out of turn, or after the agent's report.

    It approves nothing. But an objection to the present tree takes back its role's approval.
    """
    if verdict not in OBJECTIONS:
        attempt.verdict = attempt.verdict or verdict
        return
    attempt.verdict = verdict
    if attempt.tree != run.tree:
        return
    if not run.plan.steps_of(attempt.role):
        attempt.outcome = verdict
        _join_gate(run, attempt)
    for index in reversed(run.plan.steps_of(attempt.role)):
        result = run.results[index].get(attempt.role)
        # Where agents share a gate, an approval is no result until the last one has reported.
        has_approved_here = attempt.outcome == APPROVE and attempt.step == index
        is_pending = has_approved_here and not result and run.owed[index].get(attempt.role)
        if result == APPROVE or is_pending:
            attempt.outcome = verdict
            attempt.step = index
            run.results[index][attempt.role] = verdict
            return


def cut_off(run: Run, agent: str) -> None:
    """Record that the agent is gone without a report: its turn cap, an interrupt or a crash."""
    attempt = run.latest(agent)
    if attempt and attempt.is_at_work:
        _end_attempt(attempt, CUT_OFF)
        _move_on(run)


def claim(run: Run, agent: str, paths: list[str], is_migration: Callable[[str], bool]) -> str:
    """Why a writer may not change these paths, or "" once the files are reserved for it.

    It keeps them until all who work beside it are done. A folder ends in a slash.
    """
    files = []
    folders = []
    for path in paths:
        if path.endswith("/"):
            folders.append(path.removeprefix("./"))
        else:
            files.append(path)
    taken = sorted(path for path, owner in run.claims.items() if owner != agent)
    for path in taken:
        if path in files or path.startswith(tuple(folders)):
            return f"this would change {path}, which belongs to another writer of this step"
    if any(map(is_migration, files)) and any(map(is_migration, taken)):
        return "another writer of this step is changing migrations, and they go one at a time"
    for path in files:
        run.claims[path] = agent
    return ""


# What the tree and the checks say


def tree_changed(run: Run) -> list[str]:
    """Whose approvals or verdicts are void, now that files have changed since the last snapshot."""
    voided = []
    for attempt in run.running:
        if run.is_gate(attempt) and not run.plan.is_advisor(attempt.role):
            attempt.saw_change = True
            voided.append(attempt.role)
    # A change after an objection is a correction, whoever made it. At the cap no agent may edit,
    # so it is the user's own, and needs no further round.
    if run.is_sent_back and run.position >= run.watched_from and not run.is_at_cap:
        _count_round(run)
    return voided + _clear_gates(run, run.watched_from)


def count_void(run: Run, paths: Sequence[str]) -> None:
    """Record that a change which no writer explains has cost a verdict."""
    run.voids += 1
    note_voiding_paths(run, paths)


def note_voiding_paths(run: Run, paths: Sequence[str]) -> None:
    run.voiding_paths = sorted({*run.voiding_paths, *paths})[:_MAX_VOIDING_PATHS]


def checks_found(run: Run, checks: list[dict[str, str]]) -> None:
    """Give the project's checks to the steps that wait for them. With none, no gate is left."""
    for index, step in enumerate(run.definition["steps"]):
        if step.pop("finds_checks", False):
            step["checks"] = checks
            if not checks:
                _clear_step(run, index)
    run.plan = RunPlan(run.definition)
    _move_on(run)


def checks_ended(run: Run, index: int, result: str) -> None:
    """Record what the checks of a verify step say about the present tree."""
    run.results[index] = {VERIFY: result}
    run.watched_from = min(run.watched_from, index)
    _move_on(run)


# What the user says


def user_approves(run: Run) -> bool:
    """Whether the run was waiting for the user. If so, it now has their approval."""
    if not run.waits_for_user:
        return False
    if run.is_at_void_cap:
        _reset_voids(run)
    elif run.cannot_verify:
        run.results[run.position] = {}
    elif run.is_at_user_gate:
        run.results[run.position][USER] = APPROVE
        _reset_rounds(run)
        _move_on(run)
    else:
        # It is out of correction rounds, and gets one more.
        fixer = run.current_step.fixed_by
        run.granted[fixer] = run.granted.get(fixer, 0) + 1
    return True


def user_overrules(run: Run) -> list[str]:
    """The gates that are overruled: those that object, or else those that the run waits for."""
    if not turns.can_overrule(run):
        return []
    if run.is_at_void_cap:
        # Or the next change to these files would undo the user's decision.
        run.ignored_paths += run.voiding_paths
    _reset_voids(run)
    for attempt in run.running:
        _end_attempt(attempt, CUT_OFF)

    overruled = []
    for index in range(min(run.position + 1, len(run.results))):
        for name in run.objectors_at(index):
            run.results[index][name] = OVERRULED
            overruled.append(name)
    if not overruled:
        index = run.position
        overruled = [VERIFY] if run.cannot_verify else run.missing_at(index)
        run.results[index] |= dict.fromkeys(overruled, OVERRULED)
    run.overruled = list(dict.fromkeys([*run.overruled, *overruled]))
    _move_on(run)
    return overruled


# Gates


def _count_approvals_owed(run: Run, attempt: Attempt) -> None:
    """Note that another agent judges. Where several share a role's gate, each must approve."""
    judges = 1
    for other in run.running:
        if other.role == attempt.role:
            judges += 1
    owed = run.owed[attempt.step]
    owed[attempt.role] = max(owed.get(attempt.role, 0), judges)
    results = run.results[attempt.step]
    if results.get(attempt.role) in (APPROVE, DONE):
        del results[attempt.role]


def _finish_judging(run: Run, attempt: Attempt) -> None:
    """Record a gate's verdict. An approval becomes the step's result once no other is owed."""
    if attempt.saw_change:
        attempt.outcome = VOID
    elif run.plan.is_advisor(attempt.role) and attempt.verdict not in OBJECTIONS:
        attempt.outcome = DONE
    else:
        attempt.outcome = attempt.verdict or NO_VERDICT
    if attempt.outcome in (VOID, NO_VERDICT):
        return

    results = run.results[attempt.step]
    owed = run.owed[attempt.step]
    owed[attempt.role] = max(owed.get(attempt.role, 1) - 1, 0)
    # The worst verdict wins.
    if attempt.outcome in OBJECTIONS and results.get(attempt.role) != REJECT:
        results[attempt.role] = attempt.outcome
    elif not owed[attempt.role]:
        results.setdefault(attempt.role, attempt.outcome)


def _join_gate(run: Run, attempt: Attempt) -> None:
    """Make a gate of a consulted role that objects, so that it must approve the correction."""
    index = turns.nearest_gate(run)
    steps = run.definition["steps"]
    if index is None:
        index = len(steps)
        steps.append({"kind": "gate", "roles": []})
        run.results.append({})
        run.skipped.append([])
        run.owed.append({})
    if attempt.role not in steps[index]["roles"]:
        steps[index]["roles"].append(attempt.role)
    run.definition["access"][attempt.role] = "check"
    run.plan = RunPlan(run.definition)
    attempt.step = index
    run.results[index][attempt.role] = attempt.outcome


def _clear_gates(run: Run, start: int) -> list[str]:
    """Whose approvals are lost by clearing every verdict from `start` on."""
    approvers = []
    for index in range(start, len(run.results)):
        results = run.results[index]
        if run.plan.steps[index].kind == "work":
            for role in run.objectors_at(index):
                del results[role]
            continue
        for name, result in results.items():
            if result in (APPROVE, PASSED, OVERRULED):
                approvers.append(name)
        _clear_step(run, index)
    return approvers


def _clear_step(run: Run, index: int) -> None:
    run.results[index] = {}
    run.owed[index] = {}


# Work


def _start_work(run: Run, role: str, index: int) -> None:
    """Open a correction round or another pass, if that is what this start amounts to."""
    plan = run.plan
    if run.is_sent_back:
        _count_round(run)
        _clear_gates(run, plan.stage_start(run.position))
    elif turns.is_extra_pass(run, index):
        _next_pass(run)
    # Once a writer has started, the approvals of its stage and of later ones are about the tree.
    if not plan.is_read_only(role) and not plan.is_release(role):
        run.watched_from = plan.stage_start(index)
        if plan.verify_steps:
            # The final tree must pass the checks, also where a writer comes after them.
            run.watched_from = min(run.watched_from, plan.verify_steps[-1])


def _finish_work(run: Run, attempt: Attempt, passes: int | None) -> None:
    plan = run.plan
    index = attempt.step
    # A fixer's report settles nothing: its gate has to run again.
    if plan.steps[index].kind != "work":
        return
    is_reader = plan.is_read_only(attempt.role)
    if is_reader and attempt.verdict in OBJECTIONS and plan.has_writer_before(index):
        attempt.outcome = attempt.verdict
    run.results[index][attempt.role] = attempt.outcome
    if is_reader or plan.is_advisor(attempt.role):
        _replace_document(run, index)
    if index == plan.counting_step():
        run.current_pass = 1
        run.passes = passes


def _replace_document(run: Run, index: int) -> None:
    """Clear all that followed a step whose report, such as a plan, was the input to the rest."""
    for later in range(index + 1, len(run.results)):
        _clear_step(run, later)
    if index < run.watched_from:
        run.watched_from = len(run.results)


def _end_attempt(attempt: Attempt, outcome: str) -> None:
    attempt.outcome = outcome
    attempt.last_words = None
    attempt.commands = []
    attempt.waits_for = []


# Rounds and passes


def _count_round(run: Run) -> None:
    fixer = run.current_step.fixed_by
    run.rounds[fixer] = run.rounds.get(fixer, 0) + 1
    run.all_rounds += 1


def _reset_rounds(run: Run) -> None:
    run.rounds = {}
    run.granted = {}


def _reset_voids(run: Run) -> None:
    run.voids = 0
    run.voiding_paths = []


def _move_on(run: Run) -> None:
    """Once nobody is at work, free the claimed files, and start the next pass if one is due."""
    if run.running:
        return
    run.claims = {}
    is_past_loop = bool(run.plan.loop) and run.position > run.plan.loop[-1]
    if is_past_loop and run.passes is not None and run.current_pass < run.passes:
        _next_pass(run)


def _next_pass(run: Run) -> None:
    run.current_pass += 1
    run.pass_base = run.tree
    _reset_rounds(run)
    _reset_voids(run)
    for index in run.plan.loop:
        _clear_step(run, index)
