import json

import pytest

from agentteam.runtime.runs.history import all_runs
from agentteam.runtime.runs.store import Store
from tests.support.claude.events import Lead
from tests.support.claude.project import last_run, outcomes
from tests.support.repos import commit_all


@pytest.fixture
def at_gate(lead):
    lead.type("/agent-team Raise the price")
    lead.delegate("coder", "reviewer", "auditor")
    return lead


def states(root):
    return [run.state for run in all_runs(Store(str(root)))[0]]


@pytest.mark.parametrize(
    ("line", "starts"),
    [
        ("/agent-team Raise the price", True),
        ("/agent-team", True),
        ("/agent-team update the README", True),
        ("/agent-team approve button is too small", True),
        ("/agent-team-gated init", True),
        ("/agent-team init", False),
        ("/agent-team update --with tester", False),
        ("/agent-team Approve.", False),
        ("/agent-team abandon", False),
        ("/agent-team-unknown x", False),
        ("/review x", False),
    ],
)
def test_what_starts_a_run(lead, shop, line, starts):
    lead.type(line)
    assert states(shop) == (["open"] if starts else [])


def test_nothing_is_written_outside_a_run(lead, shop):
    lead.delegate("coder", "reviewer")
    assert not lead.end_turn()
    assert not (shop / ".agentteam/runs").exists()


def test_two_windows_do_not_share_a_run(at_gate, shop):
    other = Lead(shop, "window-2")
    assert not other.use("Write", file_path=str(shop / "a"), content="")
    assert "No run is open" in other.type("/agent-team approve").to_model
    other.type("/agent-team-gated Another")
    assert states(shop) == ["open", "open"]
    assert at_gate.request("release").decision == "deny"


def test_a_new_task_replaces_an_unfinished_run(at_gate, shop):
    assert "It replaces run" in at_gate.type("/agent-team Something else").to_model
    assert states(shop) == ["open", "abandoned"]


def test_the_lead_is_told_the_way_out_and_is_free_after_it(at_gate):
    assert "`/agent-team abandon`" in at_gate.write("src/shop.py").to_model
    assert at_gate.bash("agentteam status --abandon").decision == "ask"
    at_gate.type("/agent-team abandon")
    assert not at_gate.write("src/shop.py")


def test_a_follow_up_after_the_end_meets_no_rule(at_gate, shop):
    at_gate.ask("Approve it")
    assert "has ended: approved" in at_gate.end_turn().to_user
    assert not at_gate.write("src/shop.py")
    at_gate.delegate("reviewer", report="No verdict here.")
    assert last_run(shop).is_approved


def choose(lead, label):
    """The user picks an option that the lead has offered, and does not type the words."""
    return lead.ask(label, option=label)


@pytest.mark.parametrize(
    ("evidence", "opens"),
    [
        (lambda lead: lead.ask("Approve it"), True),
        (lambda lead: choose(lead, "Approve fix"), True),
        (lambda lead: lead.type("/agent-team approve, and tag it too"), True),
        (lambda lead: lead.type("/agent-team approve option B"), True),
        (lambda lead: lead.type("/agent-team approve the fix"), True),
        (lambda lead: lead.type("/agent-team approve -- tag it if you can"), True),
        (lambda lead: lead.type("/agent-team approve only after the fix"), False),
        (lambda lead: lead.type("/agent-team approve, but fix the typo"), False),
        (lambda lead: lead.type("/agent-team approve button is too small"), False),
        (lambda lead: lead.ask("No"), False),
        (lambda lead: lead.ask("Approve once the tests pass"), False),
        (lambda lead: choose(lead, "Approve, but do not push"), False),
        (lambda lead: choose(lead, "Approve all except the migration"), False),
        (lambda lead: choose(lead, "Approve once the tests pass"), False),
        (lambda lead: lead.ask("Approve it", header="Colour"), False),
        (lambda lead: lead.send("UserPromptSubmit", prompt="/agent-team approve"), False),
        (lambda lead: lead.type("/agent-team continue"), False),
    ],
)
def test_only_the_users_own_choice_opens_a_gate(at_gate, evidence, opens):
    evidence(at_gate)
    assert at_gate.request("release").decision == (None if opens else "deny")


@pytest.mark.parametrize(
    "words",
    [
        *("lgtm", "approved", "aprove", "Looks good to me", "abandon the old API", "ship it"),
        *("approve it later", "approve the tests, reject the code", "approve it without the SQL"),
    ],
)
def test_words_that_may_be_an_answer_keep_the_run(at_gate, shop, words):
    answer = at_gate.type(f"/agent-team {words}")
    assert "`/agent-team approve`" in answer.to_user
    assert states(shop) == ["open"]
    assert last_run(shop).is_at_user_gate


def test_the_user_overrules_a_gate_and_the_work_goes_on(lead, shop, cli):
    lead.type("/agent-team Raise the price")
    lead.delegate("coder")
    lead.delegate("reviewer", report="REJECT")
    assert "overruled reviewer" in lead.type("/agent-team approve anyway").to_model
    lead.delegate("auditor")
    lead.type("/agent-team approve")
    assert not lead.spawn("release").bash("git push")
    assert "has ended: overruled" in lead.end_turn().to_user
    (run,) = json.loads(cli("status", shop, "--json").out)["runs"]
    assert (run["state"], run["approved"], run["overruled"]) == ("finished", False, True)
    assert run["steps"][2]["results"] == {"reviewer": "overruled", "auditor": "APPROVE"}


def test_overruling_holds_for_one_tree_and_for_no_writers_step(lead, shop):
    lead.type("/agent-team-quick Raise the price")
    assert "No approval is recorded" in lead.type("/agent-team approve anyway").to_model
    lead.delegate("coder")
    lead.spawn("reviewer")
    lead.type("/agent-team approve anyway")
    assert last_run(shop).is_complete
    (shop / "src/shop.py").write_text("later\n")
    assert "start reviewer" in lead.end_turn().to_model


def test_at_a_user_gate_anyway_is_a_plain_approval(at_gate, shop):
    at_gate.type("/agent-team approve anyway")
    at_gate.end_turn()
    assert last_run(shop).is_approved


def test_approval_cannot_be_given_ahead_of_the_gate(lead, shop):
    lead.type("/agent-team Raise the price")
    assert lead.ask("Approve it").decision == "deny"
    assert "No approval is recorded" in lead.type("/agent-team approve").to_model
    lead.delegate("coder", "reviewer", "auditor")
    assert last_run(shop).is_at_user_gate


def test_an_edit_by_hand_voids_the_approvals_but_a_commit_does_not(lead, shop):
    lead.type("/agent-team Raise the price")
    coder = lead.spawn("coder")
    coder.write("src/shop.py")
    coder.stop("Built.")
    lead.delegate("reviewer", "auditor")
    commit_all(shop)
    assert "waiting for the user" in lead.end_turn().to_user

    (shop / "src/shop.py").write_text("by hand\n")
    answer = lead.ask("Approve it")

    assert "src/shop.py changed while no role was at work" in answer.to_user
    assert "start reviewer and auditor" in answer.to_model


def test_release_may_push_and_its_own_edits_void_nothing(at_gate, shop):
    at_gate.ask("Approve it")
    release = at_gate.spawn("release")
    assert not release.write("CHANGELOG.md")
    assert not release.bash("git push origin main")
    assert at_gate.bash("git push origin main").decision == "ask"
    release.stop("Out.")
    at_gate.end_turn()
    assert last_run(shop).is_approved


def test_a_change_after_the_last_gate_keeps_the_run_from_ending(at_gate, shop):
    at_gate.ask("Approve it")
    (shop / "src/late.py").write_text("x")
    assert at_gate.end_turn().decision == "block"
    assert not last_run(shop).is_approved


def test_an_unfinished_lead_is_reminded_once_for_each_stretch_of_work(lead):
    lead.type("/agent-team-sliced A ticket")
    assert [lead.end_turn().decision for _ in range(3)] == ["block", None, None]
    lead.delegate("planner", report="SLICE COUNT: 1")
    assert [lead.end_turn().decision for _ in range(2)] == ["block", None]


def test_the_lead_may_rest_while_a_role_works_and_a_lost_role_holds_nobody_up(lead, shop):
    lead.type("/agent-team Raise the price")
    assert not lead.end_turn({"type": "subagent", "id": "not on record yet"})
    coder = lead.spawn("coder")
    assert not lead.end_turn({"type": "subagent", "id": coder.id})
    assert "start coder" in lead.end_turn().to_model
    assert outcomes(shop) == ["coder cut off"]


@pytest.mark.parametrize(("source", "outcome"), [("resume", "cut off"), ("compact", "running")])
def test_the_run_outlives_a_crash_and_a_compaction(lead, shop, source, outcome):
    lead.type("/agent-team Raise the price")
    lead.delegate("coder")
    lead.spawn("reviewer")
    assert f"You lead run {last_run(shop).id}" in lead.send("SessionStart", source=source).to_model
    assert outcomes(shop) == ["coder done", f"reviewer {outcome}"]


def test_the_orchestrator_is_the_lead_only_during_a_run(shop):
    orchestrator = Lead(shop, agent_type="orchestrator")
    assert orchestrator.bash("gh pr comment 1 --body x").decision == "deny"
    orchestrator.type("/agent-team-research A feature")
    assert orchestrator.bash("gh pr comment 1 --body x").decision == "ask"
    assert orchestrator.write("src/shop.py").decision == "deny"
