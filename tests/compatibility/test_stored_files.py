"""What release 0.1.0 stored opens whole with today's code."""

import json

import pytest

from tests.compatibility.stored import fixture, replace_in, unpack
from tests.support.claude.events import Agent, Lead
from tests.support.repos import snapshot

STORED = fixture("repository")
EDITS = fixture("edits")
USERS_OWN = (
    ".claude/agents/greeter.md",
    ".agentteam/roles.yaml",
    ".agentteam/probes/shop.yaml",
)


def text_of(path):
    return path.read_bytes().decode()


def lost_edits(root, paths):
    lost = []
    for path in paths:
        for edit in EDITS[path]:
            if text_of(root / path).count(edit) != 1:
                lost.append((path, edit))
    return lost


def users_settings(root):
    """Whether the user's own permission and hook are there, and how many hooks are ours."""
    settings = json.loads(text_of(root / ".claude/settings.json"))
    hooks = json.dumps(settings["hooks"]["PreToolUse"])
    is_kept = "Bash(make test)" in settings["permissions"]["allow"] and "my own hook" in hooks
    return is_kept, hooks.count("then agentteam hook")


def runs_by_workflow(cli):
    result = cli("status", "--json")
    assert (result.code, result.err) == (0, "")
    return {run["workflow"]: run for run in json.loads(result.out)["runs"]}


def test_update_keeps_every_edit_and_then_has_nothing_to_do(shop, cli):
    assert cli("update", "--yes").code == 0
    assert cli("context", "--yes").code == 0
    # The context is a rules file, and so a source of facts.
    assert cli("update", "--yes").code == 0

    assert lost_edits(shop, EDITS) == []
    assert users_settings(shop) == (True, 1)
    for path, text in STORED.items():
        assert (shop / path).exists(), path
        if path in USERS_OWN or path.startswith(".agentteam/runs/"):
            assert text_of(shop / path) == text
    assert cli("check").code == 0


def test_a_second_update_changes_nothing(shop, cli):
    assert cli("update", "--yes").code == 0
    updated = snapshot(shop)
    assert cli("update", "--yes").code == 0
    assert snapshot(shop) == updated


def test_the_stored_bases_merge_a_change_around_the_edit_for_every_client(shop, cli):
    replace_in(shop / ".agentteam/library.yaml", "Report each difference.", "Report the worst.")
    assert cli("update", "--yes").code == 0
    pricers = [path for path in EDITS if "pricer" in path]
    assert len(pricers) == 6
    for path in pricers:
        assert "Round to whole euros. Report the worst." in text_of(shop / path)


def test_check_finds_nothing_wrong_but_that_an_update_is_due(shop, cli):
    result = cli("check", "--format", "json")
    report = json.loads(result.out)
    assert result.code == (0 if report["ok"] else 1)
    due = json.loads(cli("update", "--dry-run", "--json").out)["files"]
    due_paths = {file["path"] for file in due if file["action"] != "unchanged"}
    for finding in report["findings"]:
        if finding["severity"] == "error":
            assert finding["path"] in due_paths, finding
    assert snapshot(shop) == {path: text.encode() for path, text in STORED.items()}


def test_the_config_the_rows_and_the_probe_plugin_give_their_facts(shop, cli):
    facts = json.loads(cli("probe", "--json").out)["facts"]
    assert {(fact["kind"], fact["dir"], fact["value"]) for fact in facts} >= {
        ("test_command", ".", "make test"),
        ("lint_command", ".", "shopctl lint"),
        ("lint_command", "src", "shopctl vet"),
        ("env_manager", ".", "shopenv"),
        ("ci", ".", "shopci"),
        ("secret_scanner", ".", "shopleaks"),
        ("typecheck_command", "src", "shopctl types"),
        ("spec_dir", ".", "notes/ideas"),
        ("scan_command", ".", "shopctl scan"),
    }


def test_the_config_and_the_libraries_give_their_roles(shop, cli):
    roles = {role["name"]: role for role in json.loads(cli("roles", "--json").out)["roles"]}
    assert [roles[name]["selected"] for name in ("pricer", "stocker")] == [True, True]
    assert not roles["tester"]["selected"]
    assert (roles["coder"]["model"], roles["reviewer"]["model"]) == ("opus", "sonnet")
    assert "A new price needs a line in the price list." in roles["reviewer"]["text"]
    assert "Prove a price with `make test`." in roles["stocker"]["text"]
    assert "Count every shelf twice." in roles["stocker"]["text"]


def test_remove_takes_ours_and_leaves_theirs(shop, cli):
    assert cli("remove", "--yes").code == 0

    assert lost_edits(shop, set(EDITS) - {".agentteam/config.toml"}) == []
    assert users_settings(shop) == (True, 0)
    for path in USERS_OWN:
        assert text_of(shop / path) == STORED[path]
    for path in STORED:
        if "auditor" in path or path.startswith((".agentteam/base/", ".agentteam/policy")):
            assert not (shop / path).exists()


@pytest.mark.parametrize("is_updated", [False, True], ids=["as stored", "after update"])
def test_the_hook_decides_as_the_release_did(shop, cli, is_updated):
    if is_updated:
        assert cli("update", "--yes").code == 0
    lead = Lead(shop)
    for call in fixture("decisions"):
        agent = lead.agent(call["role"])
        if call["tool"] == "Bash":
            answer = agent.bash(call["argument"])
        else:
            answer = agent.use(call["tool"], file_path=str(shop / call["argument"]))
        assert (answer.decision, answer.to_user) == (call["decision"], ""), call


def test_status_shows_both_runs(shop, cli):
    runs = runs_by_workflow(cli)
    finished = runs["hotfix"]
    assert (finished["state"], finished["approved"], finished["rounds"]) == ("finished", True, 1)
    outcomes = [report["outcome"] for report in finished["reports"]]
    assert outcomes == ["done", "REQUEST-CHANGES", "done", "APPROVE"]
    assert text_of(shop / finished["reports"][1]["path"]) == "Still low.\nREQUEST-CHANGES\n"
    assert (runs["team"]["state"], runs["team"]["approved"]) == ("open", False)
    assert "Raise the price" in cli("status").out


def finish_audit(shop):
    """Let the auditor report that was at work when the run was stored, and return its lead."""
    identity = {"session_id": "open-session", "agent_id": f"a{13:016x}", "agent_type": "auditor"}
    Agent(shop, identity).stop("Safe.\nAPPROVE")
    return Lead(shop, session="open-session")


def test_the_open_run_can_be_finished_with_the_approval_that_it_had(shop, cli):
    lead = finish_audit(shop)
    assert lead.write("src/shop.py").decision == "deny"
    lead.type("/agent-team approve")
    lead.end_turn()
    run = runs_by_workflow(cli)["team"]
    assert (run["state"], run["approved"], run["notices"]) == ("finished", True, [])


def test_the_stored_snapshot_still_shows_a_change(shop, cli):
    (shop / "src/shop.py").write_text("PRICE = 0\n")
    lead = finish_audit(shop)
    lead.type("/agent-team approve")
    lead.end_turn()
    run = runs_by_workflow(cli)["team"]
    assert (run["state"], run["approved"]) == ("open", False)
    assert "src/shop.py changed" in run["notices"][0]


def test_the_open_run_can_be_finished_after_an_update_and_a_restart(shop, cli):
    assert cli("update", "--yes").code == 0
    lead = Lead(shop, session="open-session")
    lead.send("SessionStart", source="resume")
    # Whether the reviewer's approval stands depends on whether the update changed a file.
    if not lead.request("reviewer"):
        lead.delegate("reviewer")
    lead.delegate("auditor")
    lead.type("/agent-team approve")
    lead.end_turn()
    assert runs_by_workflow(cli)["team"]["approved"]


def test_a_stored_teammate_keeps_its_role(shop):
    teammate = Lead(shop, session="open-session").agent("pricer", teammate="eyes")
    assert teammate.write("src/shop.py").decision == "deny"


def test_the_exported_plugin_guards_its_roles_and_runs_its_workflow(make_git, tmp_path):
    plugin = unpack("exported-plugin", tmp_path / "plugin")
    lead = Lead(make_git({"a.py": ""}), plugin=plugin)
    assert lead.agent("crew:pricer").write("a.py").decision == "deny"
    assert not lead.agent("pricer").write("a.py")

    lead.type("/crew:agent-team A task")
    assert lead.request("crew:reviewer").decision == "deny"
    lead.delegate("crew:coder", "crew:reviewer", "crew:auditor")
    lead.type("/crew:agent-team approve")
    assert "approved" in lead.end_turn().to_user


def test_exporting_again_remembers_the_stored_flags(cli, tmp_path):
    plugin = unpack("exported-plugin", tmp_path / "plugin")
    assert cli("export", "plugin", plugin).code == 0
    policy = json.loads(text_of(plugin / "policy.json"))
    assert (policy["plugin"], list(policy["workflows"])) == ("crew", ["team"])
    assert "Round to whole cents." in text_of(plugin / "agents/pricer.md")
