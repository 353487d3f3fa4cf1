import pytest

from agentteam.runtime.runs.plan import TEAMS_VARIABLE
from tests.support.claude.events import Lead
from tests.support.claude.project import last_run, make_project, outcomes


@pytest.fixture
def built(lead):
    lead.type("/agent-team Raise the price")
    lead.delegate("coder")
    return lead


@pytest.fixture(autouse=True)
def _teams_on(monkeypatch):
    monkeypatch.setenv(TEAMS_VARIABLE, "1")


def last_report(root):
    return (root / last_run(root).attempts[-1].report).read_text(encoding="utf-8")


def test_in_auto_mode_the_handback_is_the_report(built, shop):
    reviewer = built.spawn("reviewer")
    assert reviewer.use("SubagentHandback", message="Fine.").decision == "deny"
    assert not reviewer.use("SubagentHandback", message="Un café.\nREQUEST-CHANGES")
    assert not reviewer.stop("Handed back.\nAPPROVE")
    assert outcomes(shop)[-1] == "reviewer REQUEST-CHANGES"
    assert last_report(shop) == "Fine.\n\nUn café.\nREQUEST-CHANGES\n"


def test_a_refused_handback_that_is_not_retried_approves_nothing(built, shop):
    reviewer = built.spawn("reviewer")
    reviewer.use("SubagentHandback", message="Fine.")
    assert [reviewer.stop("").decision for _ in range(2)] == ["block", None]
    assert outcomes(shop)[-1] == "reviewer no verdict"


def test_a_writer_may_go_on_after_its_report_until_a_gate_starts(built):
    tester = built.spawn("tester")
    tester.stop("Tested.")
    assert not tester.write("tests/test_more.py")
    assert built.request("reviewer").decision == "deny"
    tester.use("SubagentHandback", message="Tested more.")
    built.spawn("reviewer")
    assert tester.write("tests/test_late.py").decision == "deny"


def test_a_role_that_starts_out_of_turn_can_only_say_so(built, shop):
    built.spawn("reviewer")
    stray = built.agent("coder")
    assert "not your turn" in stray.start().to_model
    assert stray.write("src/shop.py").decision == "deny"
    assert not stray.use("SubagentHandback", message="Not my turn.")
    assert outcomes(shop)[-1] == "coder out of turn"


def test_asking_for_a_role_that_never_starts_holds_nothing(built):
    assert not built.request("coder")
    assert not built.request("reviewer")


def test_readers_without_a_step_may_be_consulted_but_writers_may_not(built, shop):
    assert not built.spawn("architect").bash("git log")
    assert "no step for debugger" in built.request("debugger").to_model
    assert built.request("reviewer", isolation="worktree").decision == "deny"
    assert outcomes(shop) == ["coder done", "architect consulted"]


AUTO = {"permission_mode": "auto"}


@pytest.mark.parametrize("mode", [AUTO, {}])
def test_a_hand_back_decides_over_what_was_said_as_text(built, shop, mode):
    built.delegate("auditor")
    reviewer = built.spawn("reviewer")
    assert not reviewer.stop("APPROVE", **mode)
    assert last_run(shop).is_at_user_gate == (mode != AUTO)
    reviewer.use("SubagentHandback", message="A bug.\nREQUEST-CHANGES")
    reviewer.stop("A bug.\nREQUEST-CHANGES", **mode)
    assert outcomes(shop)[-1] == "reviewer REQUEST-CHANGES"
    news = built.send("UserPromptSubmit", prompt=f'<agent-message from="{reviewer.id}">\n  A bug.')
    assert "Give the findings to a fresh coder" in news.to_model


@pytest.mark.parametrize(
    ("response", "outcome"), [({"handback": "withheld"}, "cut off"), ({}, "APPROVE")]
)
def test_in_auto_mode_text_counts_only_if_the_client_delivers_it(built, shop, response, outcome):
    reviewer = built.spawn("reviewer")
    reviewer.stop("APPROVE", **AUTO)
    response |= {"status": "completed", "agentId": reviewer.id, "totalTokens": 1234}
    built.send("PostToolUse", tool_name="Agent", tool_response=response)
    assert outcomes(shop)[-1] == f"reviewer {outcome}"
    assert last_run(shop).attempts[-1].tokens == 1234


def test_words_before_more_work_are_no_report(built, shop):
    reviewer = built.spawn("reviewer")
    reviewer.stop("APPROVE", **AUTO)
    reviewer.use("Read", file_path=str(shop / "src/shop.py"))
    built.end_turn()
    assert outcomes(shop)[-1] == "reviewer cut off"


def shell_task(command):
    return {"id": "b1", "type": "shell", "status": "running", "command": command}


def notification(agent):
    usage = "<usage><subagent_tokens>77</subagent_tokens></usage>"
    return f"<task-notification>\n<task-id>{agent.id}</task-id>\n{usage}"


@pytest.mark.parametrize(("role", "outcome"), [("coder", "done"), ("reviewer", "REJECT")])
def test_a_role_that_waits_for_its_command_is_still_at_work(built, shop, role, outcome):
    agent = built.spawn(role)
    agent.bash("pytest")
    assert not agent.stop("APPROVE", background_tasks=[shell_task("pytest")])
    news = built.send("UserPromptSubmit", prompt=notification(agent))
    assert "has not reported yet" in news.to_model
    assert not built.end_turn(shell_task("pytest"))
    agent.start()
    assert not agent.bash("git diff")
    agent.stop("They fail.\nREJECT")
    assert outcomes(shop)[1:] == [f"{role} {outcome}"]
    assert last_run(shop).attempts[-1].tokens == 77


@pytest.fixture
def paused(built):
    reviewer = built.spawn("reviewer")
    reviewer.bash("pytest")
    reviewer.stop("So far, so good.\nAPPROVE", background_tasks=[shell_task("pytest")])
    return reviewer


@pytest.mark.parametrize("is_awake", [False, True])
def test_the_lead_may_stop_just_as_a_role_wakes(built, paused, shop, is_awake):
    if is_awake:
        paused.start()
    assert built.end_turn().decision == "block"
    assert outcomes(shop)[-1] == "reviewer running"


def test_a_role_that_never_wakes_has_not_approved(built, paused, shop):
    built.send("Stop", background_tasks=[], stop_hook_active=True)
    assert outcomes(shop)[-1] == "reviewer cut off"


def test_late_news_of_a_pause_does_not_cut_a_role_off(built, paused, shop):
    paused.start()
    summary = '<summary>Agent "reviewer" is waiting on its own background work</summary>'
    built.send("UserPromptSubmit", prompt=notification(paused) + summary)
    assert outcomes(shop)[-1] == "reviewer running"


def test_the_command_of_another_holds_no_role_up(built, shop):
    coder = built.spawn("coder")
    coder.bash("pytest")
    coder.stop("Built.", background_tasks=[shell_task("npm run dev")])
    assert outcomes(shop)[-1] == "coder done"


def test_a_server_that_a_role_left_running_can_be_stopped(built, shop):
    coder = built.spawn("coder")
    coder.bash("npm run dev")
    coder.stop("Built.", background_tasks=[shell_task("npm run dev")])
    assert "stop the task" in built.request("reviewer").to_model
    built.send("PostToolUse", tool_name="TaskStop", tool_input={"task_id": "b1"})
    assert (outcomes(shop)[-1], last_report(shop)) == ("coder done", "Built.\n")


def test_only_the_verdict_is_asked_for_again(built, shop):
    reviewer = built.spawn("reviewer")
    assert "give only that line" in reviewer.stop("APPROVE once it is escaped").to_model
    assert not reviewer.stop("REQUEST-CHANGES")
    assert last_report(shop) == "APPROVE once it is escaped\n\nREQUEST-CHANGES\n"
    assert "Read it there" in built.send("UserPromptSubmit", prompt=notification(reviewer)).to_model


@pytest.mark.parametrize(
    ("reports", "result"),
    [
        (["APPROVE", "APPROVE"], "APPROVE"),
        (["APPROVE", "REQUEST-CHANGES"], "REQUEST-CHANGES"),
        (["REJECT", "APPROVE"], "REJECT"),
        (["REJECT", "REQUEST-CHANGES"], "REJECT"),
        (["APPROVE", None], None),
    ],
)
def test_agents_share_a_gate_and_the_worst_verdict_wins(built, shop, reports, result):
    reviewers = [built.spawn("reviewer"), built.spawn("reviewer")]
    for reviewer, report in zip(reviewers, reports, strict=True):
        assert not reviewer.bash("git diff")
        if report:
            reviewer.stop(report)
    built.end_turn()
    assert last_run(shop).results[2].get("reviewer") == result


def test_a_partner_that_starts_after_the_first_has_reported_still_counts(built, shop):
    built.delegate("auditor", "reviewer")
    partner = built.agent("reviewer")
    partner.start()
    partner.stop("REJECT")
    assert last_run(shop).objectors == ["reviewer"]


def test_a_role_without_a_step_that_objects_blocks_and_must_judge_the_fix(built, shop):
    built.delegate("reviewer", "auditor")
    built.delegate("architect", report="The layers are crossed.\nREJECT")
    assert outcomes(shop)[-1] == "architect REJECT"
    assert "No approval is recorded" in built.type("/agent-team approve").to_model
    built.build()
    built.delegate("reviewer", "auditor")
    assert "start architect" in built.end_turn().to_model
    built.delegate("architect")
    assert last_run(shop).is_at_user_gate


def test_any_other_agent_has_the_leads_limits_during_a_run(built):
    stranger = built.spawn("general-purpose")
    assert stranger.write("src/shop.py").decision == "deny"
    assert stranger.bash("git push").decision == "ask"
    assert not stranger.bash("git log")
    assert not stranger.stop("No verdict.")
    assert not built.agent("").stop("An agent of the client's own.")
    built.type("/agent-team abandon")
    assert not stranger.bash("git push")


def test_the_users_own_agents_do_their_steps_and_their_verdict_counts(tmp_path):
    own = {}
    for name in ("coder", "reviewer"):
        own[f".claude/agents/{name}.md"] = f"---\nname: {name}\ndescription: Mine.\n---\nWork.\n"
    lead = Lead(make_project(tmp_path / "shop", files=own))
    lead.type("/agent-team Raise the price")
    assert lead.request("reviewer").decision == "deny"
    coder = lead.spawn("coder")
    assert not coder.write("src/shop.py")
    assert coder.bash("git push").decision == "ask"
    coder.stop("Built.")
    reviewer = lead.spawn("reviewer")
    assert not reviewer.bash("./my-own-check")
    assert reviewer.stop("Hm.").decision == "block"
    reviewer.stop("REJECT")
    lead.delegate("auditor")
    assert last_run(lead.root).objectors == ["reviewer"]


def test_a_gate_is_not_resumed_for_a_second_opinion(built, shop):
    reviewer = built.spawn("reviewer")
    reviewer.stop("REJECT")
    assert built.request("reviewer").decision == "deny"
    built.delegate("coder")
    assert "afresh" in built.use("SendMessage", to=reviewer.id, message="Look again.").to_model
    reviewer.start()
    reviewer.stop("APPROVE")
    assert outcomes(shop)[-1] == "reviewer out of turn"


def test_a_background_role_at_its_turn_cap_is_noticed(built):
    reviewer = built.spawn("reviewer")
    news = built.send(
        "UserPromptSubmit", prompt=f"<task-notification>\n<task-id>{reviewer.id}</task-id>\nAPPROVE"
    )
    assert "reviewer stopped without a report" in news.to_model
    assert built.use("SendMessage", to=reviewer.id, message="Go on.").decision == "ask"


@pytest.mark.parametrize("name", ["", "eyes"])
def test_a_stopped_role_frees_its_step(built, name):
    reviewer = built.spawn("reviewer", name)
    built.send("PostToolUse", tool_name="TaskStop", tool_input={"task_id": name or reviewer.id})
    assert not built.request("reviewer")


def test_an_agent_may_take_its_approval_back_while_its_partner_still_judges(built, shop):
    first = built.spawn("reviewer")
    second = built.spawn("reviewer")
    first.stop("APPROVE")
    first.stop("I missed an injection.\nREQUEST-CHANGES")
    second.stop("APPROVE")
    assert last_run(shop).objectors == ["reviewer"]


def test_parallel_writers_share_no_file_and_only_one_has_the_migrations(lead):
    lead.type("/agent-team-gated An issue")
    first, second, *others = (lead.spawn("coder") for _ in range(5))
    assert "room for 5" in lead.request("coder").to_model
    assert not first.write("src/a.py")
    assert not first.write("db/migrations/001.sql")
    assert not first.write("db/migrations/002.sql")
    first.stop("Built.")
    assert "belongs to another writer" in second.write("src/a.py").to_model
    assert "belongs to another writer" in second.bash("cd src && echo x >> a.py").to_model
    assert "one at a time" in second.write("db/migrations/003.sql").to_model
    assert not second.write("src/b.py")
    for coder in (second, *others):
        coder.stop("Built.")
    assert not lead.spawn("coder").write("src/a.py")


@pytest.mark.parametrize(
    ("command", "decision"),
    [
        ("git stash && pytest", "deny"),
        ("git reset --hard", "deny"),
        ("git checkout -- src", "deny"),
        ("rm -r src", "deny"),
        ("ruff format src/shop.py", "deny"),
        ("ruff format src", None),
        ("git checkout -- tests", "ask"),
    ],
)
def test_a_parallel_writer_cannot_sweep_away_anothers_work(lead, command, decision):
    lead.type("/agent-team-gated Build it")
    first, second = lead.spawn("coder"), lead.spawn("coder")
    first.write("src/shop.py")
    assert second.bash(command).decision == decision
    assert first.bash(command).decision != "deny"


def test_a_plan_is_asked_for_its_number_of_slices(lead, shop):
    lead.type("/agent-team-sliced A ticket")
    planner = lead.spawn("planner")
    assert "SLICE COUNT: N" in planner.stop("Three slices.").to_model
    planner.stop("The plan.\n**Slice count:** 3\nOpen questions: none")
    assert last_run(shop).passes == 3


def test_teammates_are_guarded_as_their_role_whatever_their_name(lead):
    first = lead.spawn("Reviewer", "coder")
    lead.request("coder", name="coder")
    second = lead.agent("coder", "coder-2")
    second.start()
    stranger = lead.spawn("general-purpose", "auditor")

    assert "read-only" in first.write("src/shop.py").to_model
    assert not second.write("src/shop.py")
    assert second.bash("git push").decision == "deny"
    assert not stranger.bash("git push")
    assert not lead.spawn("coder").write("src/shop.py")


def test_the_client_has_the_last_word_on_who_a_teammate_is(lead):
    lead.request("reviewer", name="pat")
    lead.request("coder", name="pat")
    reviewer = lead.agent("reviewer", "pat")
    reviewer.start()
    spawned = {"status": "teammate_spawned", "agentId": reviewer.id, "agent_type": "reviewer"}
    lead.send("PostToolUse", tool_name="Agent", tool_response=spawned)
    assert reviewer.write("src/shop.py").decision == "deny"


def test_a_teammates_messages_are_saved_and_one_with_a_verdict_is_its_report(built, shop):
    reviewer = built.spawn("reviewer", "eyes")
    reviewer.use("SendMessage", to="team-lead", message="Halfway.")
    assert outcomes(shop)[-1] == "reviewer running"
    reviewer.use("SendMessage", to="team-lead", message="Sound.\nAPPROVE")
    assert not reviewer.stop("Sent.")
    assert outcomes(shop)[-1] == "reviewer APPROVE"
    assert last_report(shop) == "Halfway.\n\nSound.\nAPPROVE\n"


def test_waking_a_teammate_for_a_word_or_a_shutdown_undoes_nothing(lead, shop):
    lead.type("/agent-team-sliced A ticket")
    planner = lead.spawn("planner", "planner")
    planner.stop("SLICE COUNT: 2")
    critic = lead.spawn("critic", "critic")
    critic.stop("APPROVE")
    for teammate in (planner, critic):
        for words in ("I am at a clean stop.", None):
            teammate.start()
            assert not teammate.stop(words)
    assert last_run(shop).is_at_user_gate


def test_a_teammate_in_its_own_pane_is_guarded_but_not_counted(built, shop):
    spawned = {
        "status": "teammate_spawned",
        "agentId": "a1",
        "agent_type": "reviewer",
        "is_splitpane": True,
    }
    assert (
        "without `name`"
        in built.send("PostToolUse", tool_name="Agent", tool_response=spawned).to_model
    )
    assert Lead(shop, "pane", agent_type="reviewer").write("src/shop.py").decision == "deny"
