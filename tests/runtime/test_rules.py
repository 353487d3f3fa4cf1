"""Whatever anybody does, in any order, the rules hold and the run can still be finished."""

import json
from itertools import count

from hypothesis import given, settings
from hypothesis import strategies as st

from agentteam.runtime.runs import guidance, record, rules, turns
from agentteam.runtime.runs.plan import MAX_PASSES
from agentteam.runtime.runs.run import Run
from agentteam.team.workflows import compile_workflow
from tests.support.claude.project import LIBRARY, team_of

WORKFLOWS = LIBRARY.workflows
AGENT_IDS = map(str, count())


def new_run(name, without=(), own=()):
    joining = [role.name for role in LIBRARY.roles.values() if role.joins]
    team = team_of([role for role in LIBRARY.roles if role not in {*without, *own, *joining}], own)
    return Run("id", "session", name, compile_workflow(WORKFLOWS[name], team))


def work(run, *roles, verdict="APPROVE", passes=None, changes=False):
    for role in roles:
        assert turns.obstacle(run, role) == "", role
        attempt = rules.begin(run, next(AGENT_IDS), role)
        if changes:
            rules.tree_changed(run)
        rules.finish(run, attempt, verdict, passes)


def startable(run):
    return [
        role
        for role in run.plan.access
        if run.plan.steps_of(role) and not turns.obstacle(run, role)
    ]


def follow_the_guidance(run):
    """One move of a lead that does as it is told, with roles and a user that agree."""
    if run.running:
        rules.finish(run, run.running[0], "APPROVE", 2)
    elif not rules.user_approves(run):
        if run.is_sent_back:
            role = run.plan.authors(run.position)[0]
        else:
            role = run.missing_at(run.position)[0]
        assert role in guidance.next_move(run)
        assert rules.begin(run, next(AGENT_IDS), role).outcome == "running"


@st.composite
def runs(draw):
    workflow = WORKFLOWS[draw(st.sampled_from(sorted(WORKFLOWS.keys() - {"review"})))]
    dropped = draw(
        st.sets(st.sampled_from([role for role in workflow.roles if role not in workflow.required]))
    )
    return new_run(
        workflow.name, dropped, draw(st.sets(st.sampled_from(workflow.roles), max_size=1))
    )


MOVES = ["obey"] * 6 + [
    "start",
    "start",
    "object",
    "object",
    "object",
    "mumble",
    "cut",
    "change",
    "approve",
]
histories = st.lists(
    st.tuples(st.sampled_from(MOVES), st.integers(0, 11)), min_size=25, max_size=90
)


def play(run, history, user_obeys=True):
    """Yields each move after it is made. The number beside a move picks whom it concerns."""
    roles = [role for role in LIBRARY.roles if run.plan.steps_of(role)]
    for move, pick in history:
        attempt = run.running[pick % len(run.running)] if run.running else None
        if move == "obey":
            if not run.is_over and (user_obeys or not run.waits_for_user):
                follow_the_guidance(run)
        elif move == "start":
            rules.begin(run, next(AGENT_IDS), roles[pick % len(roles)])
        elif move == "change":
            rules.tree_changed(run)
        elif move == "approve":
            rules.user_approves(run)
        elif attempt and move == "cut":
            rules.cut_off(run, attempt.agent)
        elif attempt:
            verdict = "REJECT" if move == "object" else ""  # A mumble has no verdict.
            passes = (None, 1, 2)[pick % 3]
            rules.finish(run, attempt, verdict, passes)
        yield move


@settings(max_examples=120)
@given(runs(), histories)
def test_one_step_runs_at_a_time_within_its_caps(run, history):
    for _ in play(run, history):
        assert len({attempt.step for attempt in run.running}) <= 1
        for attempt in run.running:
            alike = [other for other in run.running if other.role == attempt.role]
            assert run.is_gate(attempt) or len(alike) <= run.plan.steps[attempt.step].at_once
        assert all(used <= run.cap(fixer) for fixer, used in run.rounds.items())


@settings(max_examples=120)
@given(runs(), histories)
def test_no_role_starts_before_every_earlier_step_is_settled(run, history):
    seen = 0
    for _ in play(run, history):
        for attempt in run.attempts[seen:]:
            if (
                attempt.outcome == "running"
                and attempt.role != run.plan.steps[attempt.step].fixed_by
            ):
                assert all(map(run.is_settled, range(attempt.step)))
        seen = len(run.attempts)


@given(runs(), histories)
def test_only_the_user_passes_a_user_gate(run, history):
    gate = next(
        (index for index, step in enumerate(run.plan.steps) if step.kind == "user"),
        len(run.results),
    )
    for _ in play(
        run, [(move, pick) for move, pick in history if move != "approve"], user_obeys=False
    ):
        assert run.position <= gate
        assert all(attempt.step < gate for attempt in run.running)
        assert not run.granted


@settings(max_examples=120)
@given(runs(), histories)
def test_the_guidance_leads_to_the_end_from_anywhere(run, history):
    list(play(run, history))
    run = record.from_json(json.loads(json.dumps(record.to_json(run))))
    for _ in range(100):
        assert guidance.standing(run)
        if not run.is_over:
            follow_the_guidance(run)
    assert run.is_over


def test_optional_steps_may_be_skipped_or_taken_late():
    run = new_run("team")
    work(run, "coder")
    assert startable(run) == ["coder", "reviewer", "auditor", "tester", "documenter"]
    work(run, "reviewer", "auditor")
    work(run, "tester", changes=True)
    assert guidance.standing(run) == "unfinished: reviewer and auditor to come"


def test_two_objections_to_one_tree_are_one_round():
    run = new_run("team")
    work(run, "coder")
    work(run, "reviewer", "auditor", verdict="REJECT")
    work(run, "coder", "tester", changes=True)
    assert run.all_rounds == 1


def test_at_the_cap_a_fix_by_hand_is_judged_but_buys_the_author_no_round():
    run = new_run("team")
    for _ in range(3):
        work(run, "coder", "auditor")
        work(run, "reviewer", verdict="REQUEST-CHANGES")
    assert startable(run) == []
    rules.tree_changed(run)
    work(run, "auditor")
    work(run, "reviewer", verdict="REQUEST-CHANGES")
    assert (run.is_at_cap, run.all_rounds) == (True, 2)
    assert rules.user_approves(run)
    work(run, "coder")
    assert startable(run)[1:3] == ["reviewer", "auditor"]


def test_the_debugger_comes_only_after_a_red_run_and_has_its_own_cap():
    run = new_run("gated")
    work(run, "coder")
    assert startable(run) == ["coder", "test-runner"]
    for _ in range(2):
        work(run, "test-runner", verdict="REJECT")
        work(run, "debugger", changes=True)
    work(run, "test-runner")
    work(run, "spec-reviewer", verdict="REJECT")
    work(run, "coder", changes=True)
    work(run, "test-runner", verdict="REJECT")
    assert run.is_at_cap


def test_building_does_not_void_the_plan_but_a_new_plan_does():
    run = new_run("sliced", without=["tester"])
    work(run, "planner", "critic", passes=2)
    rules.tree_changed(run)
    assert rules.user_approves(run)
    work(run, "backend", "frontend", changes=True)
    assert guidance.next_move(run) == "Next (slice 1 of 2): start critic."
    work(run, "planner", passes=1)
    assert startable(run) == ["planner", "critic"]


def test_without_a_number_the_lead_decides_how_many_slices_there_are():
    run = new_run("sliced", without=["tester"], own=["planner"])
    work(run, "planner", "critic")
    for _ in range(3):
        assert rules.user_approves(run)
        work(run, "coder", "critic")
    rules.user_approves(run)
    assert (run.is_complete, run.current_pass) == (True, 3)


def test_a_workflow_that_only_reviews_ends_on_a_rejection():
    steps = [{"kind": "gate", "roles": ["reviewer"]}]
    run = Run(
        "id", "session", "look", {"steps": steps, "corrections": 2, "access": {"reviewer": "check"}}
    )
    work(run, "reviewer", verdict="REJECT")
    assert (run.is_over, guidance.standing(run)) == (True, "not approved by reviewer")


def run_of(*steps, **access):
    """A run of a workflow that is written out, with one correction round."""
    return Run("id", "session", "own", {"steps": steps, "corrections": 1, "access": access})


def test_only_the_user_gate_right_before_a_step_is_consent_to_it():
    run = run_of(
        {"kind": "user"},
        {"kind": "work", "roles": ["coder"]},
        {"kind": "work", "roles": ["release"]},
        coder="code",
        release="release",
    )
    rules.user_approves(run)
    coder = rules.begin(run, "first", "coder")
    assert run.user_agreed_to(coder)
    rules.finish(run, coder)
    release = rules.begin(run, "second", "release")
    assert (release.outcome, run.user_agreed_to(release)) == ("running", False)


def test_each_pass_has_its_own_correction_rounds():
    run = run_of(
        {"kind": "work", "roles": ["coder"], "repeated": True},
        {"kind": "gate", "roles": ["critic"], "repeated": True},
        coder="code",
        critic="inspect",
    )
    for _ in range(2):
        work(run, "coder")
        work(run, "critic", verdict="REJECT")
        work(run, "coder", "critic")
    assert (run.current_pass, run.all_rounds) == (2, 2)


def test_the_lead_cannot_repeat_the_steps_for_ever():
    run = run_of({"kind": "work", "roles": ["coder"], "repeated": True}, coder="code")
    for _ in range(MAX_PASSES):
        work(run, "coder")
    assert startable(run) == []


def test_a_fixer_waits_for_the_gates_of_its_step():
    run = run_of(
        {"kind": "gate", "roles": ["reviewer", "auditor"], "fixed_by": "debugger"},
        reviewer="check",
        auditor="check",
        debugger="code",
    )
    auditor = rules.begin(run, "slow", "auditor")
    work(run, "reviewer", verdict="REJECT")
    assert "still running" in turns.obstacle(run, "debugger")
    rules.finish(run, auditor, "APPROVE")
    assert startable(run) == ["debugger"]


def test_a_gate_that_was_cut_off_may_be_resumed_since_it_has_not_judged():
    run = run_of({"kind": "gate", "roles": ["reviewer"]}, reviewer="check")
    rules.begin(run, "same", "reviewer")
    rules.cut_off(run, "same")
    assert rules.begin(run, "same", "reviewer").outcome == "running"


def test_after_a_new_plan_approvals_are_about_that_plan_until_a_writer_starts():
    run = run_of(
        {"kind": "work", "roles": ["planner"]},
        {"kind": "user"},
        {"kind": "gate", "roles": ["critic"]},
        {"kind": "work", "roles": ["coder"]},
        {"kind": "user"},
        planner="inspect",
        critic="inspect",
        coder="code",
    )
    work(run, "planner")
    rules.user_approves(run)
    work(run, "critic", "coder", "planner")
    rules.user_approves(run)
    work(run, "critic")
    assert rules.tree_changed(run) == []
