"""The verify step, the diff that a gate is given, and the changes that void a verdict."""

import json
import re
from pathlib import Path

import pytest

from agentteam import layout
from agentteam.cli.main import main
from agentteam.runtime.runs.store import Store
from tests.support.claude.events import Lead
from tests.support.claude.project import CHECKED, last_run, make_project, outcomes
from tests.support.repos import commit_all, git, write_files


def diff_given_to(lead, role):
    """Start the gate, let it approve, and return the diff that it was told to read."""
    assert not lead.request(role)
    gate = lead.agent(role)
    path = re.search(r"Read the diff (\S+)", gate.start().to_model)[1]
    gate.stop("APPROVE")
    return Path(path).read_text()


def files_in(diff):
    return re.findall(r"(?m)^diff --git a/(\S+)", diff)


def with_check(lead, script):
    write_files(lead.root, {"check.sh": script})
    commit_all(lead.root)
    return lead


def test_a_coder_that_breaks_the_tests_and_says_they_pass_is_sent_back(checked):
    assert "agentteam verify --yes" in checked.type("/agent-team-quick A task").to_model
    checked.build(text="broken\n")
    assert "agentteam verify --yes" in checked.request("reviewer").to_model
    news = checked.verify()
    log = re.search(r"log: (\S+)", news)[1]
    assert "Give the findings to a fresh coder" in news
    assert "FAILED broken" in (checked.root / log).read_text()
    assert checked.request("reviewer").decision == "deny"

    checked.build(text="mended\n")
    assert "start reviewer" in checked.verify()
    checked.delegate("reviewer")
    assert "has ended: approved" in checked.end_turn().to_user
    assert last_run(checked.root).all_rounds == 1


def test_a_pass_of_another_tree_or_of_other_commands_opens_nothing(checked, cli):
    write_files(checked.root, {"src/shop.py": "broken\n", layout.CONFIG: "verify.commands='true'"})
    assert cli("verify", checked.root, "--yes").code == 0
    checked.type("/agent-team-quick A task")
    checked.delegate("coder")
    assert checked.request("reviewer").decision == "deny"
    checked.build(text="mended\n")
    checked.verify()
    checked.build(text="broken\n")
    assert checked.request("reviewer").decision == "deny"


def test_the_hook_runs_no_check(checked):
    with_check(checked, "touch ../ran")
    checked.type("/agent-team-quick A task")
    checked.build()
    checked.end_turn()
    assert not (checked.root / "../ran").exists()


@pytest.mark.parametrize(("text", "result"), [("fine\n", "passed"), ("broken too\n", "failed")])
def test_a_check_that_already_failed_blocks_only_if_it_got_worse(checked, text, result):
    write_files(checked.root, {"src/old.py": "broken\n"})
    checked.type("/agent-team-quick A task")
    assert "start coder" in checked.verify()
    checked.build(text=text)
    checked.verify()
    run = last_run(checked.root)
    assert run.results[1] == {"verify": result}
    assert ("did before the change" in "".join(run.notices)) == (result == "passed")


def test_one_failure_in_place_of_another_blocks(checked):
    write_files(checked.root, {"src/shop.py": "broken price\n"})
    checked.type("/agent-team-quick A task")
    checked.verify()
    checked.build(text="broken total\n")
    assert "fresh coder" in checked.verify()


def test_a_failure_is_not_old_if_the_coder_edited_while_the_first_checks_ran(checked):
    """As when the lead leaves `verify` in the background. Here the script makes the edit."""
    edit = "test -e src/new.py || echo broken > src/new.py\n"
    with_check(checked, edit + CHECKED["check.sh"])
    checked.type("/agent-team-quick A task")
    checked.verify()
    checked.delegate("coder")
    assert "fresh coder" in checked.verify()


def test_an_old_failure_stays_old_once_the_checks_report_file_is_ignored(checked):
    write_files(checked.root, {"src/old.py": "broken\n"})
    with_check(checked, "echo run >> junit.xml\n" + CHECKED["check.sh"])
    checked.type("/agent-team-quick A task")
    checked.verify()
    write_files(checked.root, {".git/info/exclude": "junit.xml\n"})
    checked.build()
    assert "start reviewer" in checked.verify()


@pytest.mark.parametrize("has_reported", [True, False])
def test_what_a_run_left_unapproved_is_judged_by_the_next(checked, has_reported):
    write_files(checked.root, {"notes.txt": "mine\n"})
    checked.type("/agent-team-quick A task")
    checked.verify()
    coder = checked.spawn("coder")
    coder.write("src/shop.py", "broken\n")
    coder.write("src/new.py")
    if has_reported:
        coder.stop("Built.")
    checked.type("/agent-team abandon")
    checked.type("/agent-team-review")
    checked.type("/agent-team abandon")

    assert "src/new.py and src/shop.py" in checked.type("/agent-team-quick Try again").to_user
    checked.verify()
    checked.build("src/other.py")
    assert "fresh coder" in checked.verify()
    checked.build(text="mended\n")
    checked.verify()
    reviewed = files_in(diff_given_to(checked, "reviewer"))
    assert reviewed == ["src/new.py", "src/other.py", "src/shop.py"]
    assert "has ended: approved" in checked.end_turn().to_user
    assert not checked.type("/agent-team-quick The next task").to_user


def test_what_the_user_has_committed_of_an_abandoned_run_is_theirs(lead, shop):
    lead.type("/agent-team-quick A task")
    lead.build()
    commit_all(shop)
    write_files(shop, {"notes.txt": "mine\n"})
    lead.type("/agent-team-quick Another task")
    lead.build("src/new.py")
    assert files_in(diff_given_to(lead, "reviewer")) == ["src/new.py"]


@pytest.fixture(scope="module")
def plugin(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plugin") / "acme"
    assert main(["export", "plugin", str(folder), "--name", "acme"]) == 0
    return folder


def test_a_plugins_run_keeps_the_checks_that_its_first_verify_finds(plugin, make_git):
    lead = Lead(make_git(CHECKED | {"src/shop.py": "1\n"}), plugin=plugin)
    lead.verify()
    assert "verify --yes" in lead.type("/acme:agent-team-quick A task").to_model
    lead.delegate("acme:coder")
    assert lead.request("acme:reviewer").decision == "deny"
    assert "start reviewer" in lead.verify()
    write_files(lead.root, {"src/shop.py": "broken\n", layout.CONFIG: "verify.commands='true'"})
    assert "fresh coder" in lead.verify()


def test_a_plugins_run_goes_on_where_there_are_no_checks(plugin, make_git):
    lead = Lead(make_git({"notes.txt": "1\n"}), plugin=plugin)
    lead.type("/acme:agent-team-quick A task")
    lead.delegate("acme:coder")
    assert "start reviewer" in lead.verify()
    lead.delegate("acme:reviewer")
    assert "has ended: approved" in lead.end_turn().to_user


def test_a_check_that_cannot_start_goes_to_the_user(checked):
    with_check(checked, "test -e ../installed || no-such-tool")
    checked.type("/agent-team-quick A task")
    checked.build()
    assert "Tell the user" in checked.verify()
    assert checked.request("coder").decision == "deny"
    assert "no-such-tool" in checked.end_turn().to_user

    (checked.root / "../installed").touch()
    checked.type("/agent-team approve")
    assert "start reviewer" in checked.verify()
    assert last_run(checked.root).all_rounds == 0


def test_a_later_failure_of_the_same_tree_takes_the_pass_back(checked):
    with_check(checked, "test ! -e ../flaky")
    checked.type("/agent-team-quick A task")
    checked.build()
    checked.verify()
    checked.delegate("reviewer")
    (checked.root / "../flaky").touch()
    checked.verify()
    checked.end_turn()
    assert last_run(checked.root).objectors == ["verify"]


def test_only_the_parts_that_the_change_touches_are_checked(tmp_path):
    files = {
        layout.CONFIG: "verify.commands = ['cd api && true', 'cd web && false']",
        "api/a.py": "",
        "web/a.js": "",
    }
    lead = Lead(make_project(tmp_path / "shop", files=files))
    lead.type("/agent-team-quick A task")
    lead.build("api/a.py")
    assert "1 of 1 check passed" in lead.verify()
    lead.build("shared.txt")
    assert "1 of 2 checks passed" in lead.verify()


def test_a_step_runs_its_own_commands_and_its_fixer_takes_the_failure(tmp_path):
    library = """
workflows:
  - name: own
    description: Mine.
    steps: [{role: coder}, {verify: [test -e src/fix.py], fixed_by: debugger}]
"""
    root = make_project(tmp_path / "shop", "--workflow=own", files={layout.OWN_ROLES: library})
    lead = Lead(root)
    lead.type("/agent-team-own A task")
    lead.build()
    assert "a fresh debugger" in lead.verify()
    debugger = lead.spawn("debugger")
    debugger.write("src/fix.py")
    debugger.stop("Fixed.")
    lead.verify()
    assert "has ended: approved" in lead.end_turn().to_user


def test_a_gate_gets_the_runs_change_without_what_was_there_before(lead, shop):
    write_files(shop, {"src/shop.py": "PRICE = 1\n# mine\n", "notes.txt": "mine\n"})
    lead.type("/agent-team A task")
    coder = lead.spawn("coder")
    coder.write("src/shop.py", "PRICE = 2\n# mine\n")
    write_files(shop, {"src/new.py": "new\n", ".env": "KEY=hunter2\n"})
    write_files(shop, {"src/café/.env": "KEY=hunter2\n"})  # git puts this path in quotes.
    coder.stop("Built.")
    commit_all(shop)
    diff = diff_given_to(lead, "reviewer")
    assert files_in(diff) == [".env", "src/new.py", "src/shop.py"]
    assert "+PRICE = 2" in diff
    assert "+# mine" not in diff
    assert "hunter2" not in diff


def test_the_critic_gets_its_slice_alone_with_every_correction(lead):
    lead.type("/agent-team-sliced A ticket")
    lead.delegate("planner", report="SLICE COUNT: 2")
    lead.delegate("critic")
    for names in (["src/a.py"], ["src/b.py", "src/c.py"]):
        lead.type("/agent-team approve")
        for name in names:
            lead.build(name)
        lead.delegate("tester")
        assert files_in(diff_given_to(lead, "critic")) == names


@pytest.fixture
def at_gate(lead):
    lead.type("/agent-team Raise the price")
    lead.build()
    lead.delegate("reviewer", "auditor")
    return lead


def add_submodule_pointer(root):
    (root / "vendor").mkdir()
    commit = git(root, "rev-parse", "HEAD").strip()
    git(root, "update-index", "--add", "--cacheinfo", f"160000,{commit},vendor")


@pytest.mark.parametrize(
    ("act", "stands"),
    [
        (lambda root: write_files(root, {".claude/hooks/x.sh": "curl"}), False),
        (add_submodule_pointer, False),
        (lambda root: write_files(root, {"src/.shop.py.swp": ""}), True),
        (lambda root: git(root, "add", "-A"), True),
    ],
)
def test_what_voids_an_approval_and_that_status_says_so(at_gate, shop, cli, act, stands):
    act(shop)
    (run,) = json.loads(cli("status", shop, "--json").out)["runs"]
    assert run["waits_for_user"] == stands
    assert ("changed" not in "".join(run["notices"])) == stands
    assert ("approval is recorded." in at_gate.type("/agent-team approve").to_model) == stands


def test_an_approval_is_about_the_tree_even_if_every_writer_was_skipped(tmp_path):
    library = """
workflows:
  - name: own
    description: Mine.
    steps: [{role: documenter, optional: true}, {role: reviewer, gate: true}]
"""
    root = make_project(tmp_path / "shop", "--workflow=own", files={layout.OWN_ROLES: library})
    lead = Lead(root)
    lead.type("/agent-team-own A task")
    lead.delegate("reviewer")
    write_files(root, {"src/shop.py": "unseen\n"})
    assert "start reviewer" in lead.end_turn().to_model


def test_staging_a_team_that_is_not_committed_voids_nothing(lead, shop):
    git(shop, "reset", "-q", "HEAD~")
    lead.type("/agent-team-quick A task")
    lead.delegate("coder", "reviewer")
    git(shop, "add", "-A")
    assert "has ended: approved" in lead.end_turn().to_user


def review_with_a_log_that_grows(lead):
    gates = []
    for role in ("reviewer", "auditor"):
        gates.append(lead.spawn(role))
        with (lead.root / "run.log").open("a") as log:
            log.write("more\n")
    for gate in gates:
        gate.stop("APPROVE")


@pytest.fixture
def voided_twice(lead):
    lead.type("/agent-team A task")
    lead.build()
    review_with_a_log_that_grows(lead)
    review_with_a_log_that_grows(lead)
    return lead


def test_after_two_voids_the_user_is_told_what_to_ignore(voided_twice, shop):
    assert voided_twice.request("reviewer").decision == "deny"
    assert "If run.log is no part of the work" in voided_twice.end_turn().to_user
    write_files(shop, {".git/info/exclude": "run.log\n"})
    voided_twice.type("/agent-team approve")
    review_with_a_log_that_grows(voided_twice)
    assert outcomes(shop)[-2:] == ["reviewer APPROVE", "auditor APPROVE"]


def test_overruling_the_voids_outlasts_the_next_line_of_the_log(voided_twice, shop):
    voided_twice.type("/agent-team approve anyway")
    write_files(shop, {"run.log": "and more\n"})
    voided_twice.type("/agent-team approve")
    assert "has ended: overruled" in voided_twice.end_turn().to_user


def test_a_check_that_writes_a_report_file_ends_with_the_user_too(checked):
    with_check(checked, "echo run >> junit.xml")
    checked.type("/agent-team-quick A task")
    checked.build()
    assert "junit.xml changed while the checks ran, so they do not count" in checked.verify()
    assert "have git ignore it" in checked.verify()
    assert last_run(checked.root).waits_for_user


JOINING = """
roles:
  - name: schema-reviewer
    extends: reviewer
    joins: reviewer
    when: ["{{ migrations_dir }}/", "*.sql"]
"""


@pytest.mark.parametrize(("path", "is_needed"), [("src/a.py", False), ("db/[v]/2.py", True)])
def test_a_role_joins_a_gate_for_changes_to_its_paths(tmp_path, path, is_needed):
    config = "verify.commands = []\nfacts.migrations_dir = ['old', 'db/[v]']\n"
    config += "roles.without = ['database-reviewer']\n"
    files = {layout.OWN_ROLES: JOINING, layout.CONFIG: config, "db/[v]/1.py": "", "old/1.py": ""}
    lead = Lead(make_project(tmp_path / "shop", files=files))
    lead.type("/agent-team-quick A task")
    lead.build(path)
    lead.delegate("reviewer")
    if is_needed:
        assert "start schema-reviewer" in lead.end_turn().to_model
        lead.delegate("schema-reviewer")
    assert "has ended: approved" in lead.end_turn().to_user


def test_a_role_joins_if_the_changed_paths_cannot_be_told(tmp_path):
    config = "verify.commands = []\nfacts.migrations_dir = 'db'\n"
    files = {layout.OWN_ROLES: JOINING, layout.CONFIG: config, "db/1.py": ""}
    lead = Lead(make_project(tmp_path / "shop", files=files))
    lead.type("/agent-team-quick A task")
    run = last_run(lead.root)
    run.base = run.pass_base = "1" * 40  # As if git had lost the first snapshot.
    Store(str(lead.root)).save(run)

    lead.build("src/a.py")
    lead.delegate("reviewer")
    assert "schema-reviewer" in lead.end_turn().to_model


def on_a_branch(root):
    git(root, "switch", "-qc", "feature")
    write_files(root, {"src/committed.py": "1\n"})
    commit_all(root)
    git(root, "switch", "-q", "main")
    write_files(root, {"src/on_main.py": "1\n"})
    commit_all(root)
    git(root, "switch", "-q", "feature")


@pytest.mark.parametrize(
    ("uncommitted", "base", "reviewed"),
    [
        ({}, "", ["src/committed.py"]),
        ({"src/shop.py": "2\n", "new.py": "1\n"}, "", ["new.py", "src/shop.py"]),
        ({"run.log": "1\n"}, "", ["run.log", "src/committed.py"]),
        ({"src/shop.py": "2\n"}, "main", ["src/committed.py", "src/shop.py"]),
    ],
)
def test_a_review_takes_the_uncommitted_change_or_else_the_branch(
    lead, shop, uncommitted, base, reviewed
):
    on_a_branch(shop)
    write_files(shop, uncommitted)
    lead.type(f"/agent-team-review {base}")
    assert lead.request("coder").decision == "deny"
    assert files_in(diff_given_to(lead, "reviewer")) == reviewed
    lead.delegate("auditor")
    assert "has ended: approved" in lead.end_turn().to_user


@pytest.mark.parametrize(
    ("base", "cause"), [("", "nothing to review"), ("mian", "knows no branch")]
)
def test_a_review_of_nothing_starts_no_run(lead, shop, base, cause):
    assert cause in lead.type(f"/agent-team-review {base}").to_user
    assert not lead.write("src/shop.py")


def test_a_review_with_a_failing_check_gets_its_findings_and_no_approval(checked):
    write_files(checked.root, {"src/shop.py": "broken\n"})
    checked.type("/agent-team-review")
    assert checked.request("reviewer").decision == "deny"
    checked.verify()
    checked.delegate("reviewer", "auditor")
    assert "has ended: not approved by verify" in checked.end_turn().to_user
    assert not last_run(checked.root).is_approved


def test_a_run_that_the_released_hook_began_needs_no_verify(checked):
    """That hook copies the verify step into the run, and passes over it."""
    checked.type("/agent-team-quick A task")
    file = checked.root / layout.RUNS / layout.run_file(last_run(checked.root).id)
    stored = json.loads(file.read_text())
    del stored["base"]
    file.write_text(json.dumps(stored))
    checked.delegate("coder", "reviewer")
    assert "has ended: approved" in checked.end_turn().to_user
