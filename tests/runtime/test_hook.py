import json
import os
import shutil
import subprocess
import sys

import pytest

from agentteam.runtime import guard
from tests.support.claude.events import Lead
from tests.support.claude.project import last_run, outcomes
from tests.support.repos import git

HOOK = [sys.executable, "-Pm", "agentteam", "hook"]


def start_hook(root, payload, *command):
    environment = os.environ | {"CLAUDE_PROJECT_DIR": str(root)}
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    process = subprocess.Popen(command or HOOK, env=environment, text=True, **pipes)
    process.stdin.write(payload if isinstance(payload, str) else json.dumps(payload))
    process.stdin.close()
    return process


def result_of(process):
    with process:
        out, err = process.stdout.read(), process.stderr.read()
    return process.returncode, out, err


@pytest.mark.parametrize("payload", ["", "[]", "{}", "{nope", "[" * 50_000], ids=range(5))
def test_what_is_no_event_gets_an_error_that_blocks_nothing(shop, payload):
    code, out, err = result_of(start_hook(shop, payload))
    assert (code, out) == (1, "")
    assert "is for Claude Code" in err


def test_a_bash_call_imports_nothing_heavy(lead, shop):
    lead.type("/agent-team Raise the price")
    payload = lead.spawn("coder").payload(
        "PreToolUse", tool_name="Bash", tool_input={"command": "git push"}
    )
    result_of(start_hook(shop, payload))  # A checkout compiles its catalogue on first use.
    code, out, err = result_of(
        start_hook(shop / "src", payload, sys.executable, "-X", "importtime", *HOOK[1:])
    )
    imported = {line.rpartition("|")[2].strip() for line in err.splitlines()}
    assert (code, json.loads(out)["hookSpecificOutput"]["permissionDecision"]) == (0, "deny")
    assert not imported & {
        "argparse",
        "dataclasses",
        "yaml",
        "jinja2",
        "subprocess",
        "agentteam.runtime.snapshots",
    }


def test_outside_a_run_a_bash_call_loads_neither_runs_nor_the_probes_records(lead, shop):
    payload = lead.agent("reviewer").payload(
        "PreToolUse", tool_name="Bash", tool_input={"command": "git diff | head"}
    )
    result_of(start_hook(shop, payload))  # A checkout compiles its catalogue on first use.
    _, out, err = result_of(start_hook(shop, payload, sys.executable, "-v", *HOOK[1:]))
    assert out == ""
    assert "import 'agentteam.commands.tool_model'" in err
    for module in ("runtime.runs.referee", "commands.model", "runtime.refusal_log"):
        assert f"import 'agentteam.{module}'" not in err


def test_hooks_that_run_at_once_lose_nothing(lead, shop):
    lead.type("/agent-team-gated An issue")
    coders = [lead.agent("coder") for _ in range(7)]

    def at_once(event, **fields):
        processes = [start_hook(shop, coder.payload(event, **fields)) for coder in coders]
        return [result_of(process)[1] for process in processes]

    at_once("SubagentStart")
    answers = at_once(
        "PreToolUse", tool_name="Write", tool_input={"file_path": str(shop / "a.py"), "content": ""}
    )
    at_once("SubagentStop", last_assistant_message="Built.")

    assert answers.count("") == 1
    assert outcomes(shop) == ["coder done"] * 5 + ["coder out of turn"] * 2


@pytest.mark.parametrize("survivor", ["run.json", "window-1.json"])
def test_a_crash_between_two_writes_does_not_hide_a_change(lead, shop, monkeypatch, survivor):
    lead.type("/agent-team Raise the price")
    lead.delegate("coder", "reviewer", "auditor")
    (shop / "src/shop.py").write_text("by hand\n")
    replace = os.replace

    def crash_after(staged, path):
        replace(staged, path)
        if str(path).endswith(survivor):
            raise SystemExit

    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", crash_after)
        with pytest.raises(SystemExit):
            lead.end_turn()

    assert "No approval is recorded" in lead.type("/agent-team approve").to_model


@pytest.mark.parametrize(
    "text", [None, "<<<<<<< HEAD\n", '{"format": 99}', '{"format": 1, "roles": []}']
)
def test_without_a_usable_policy_our_roles_stop_and_nobody_else(lead, shop, text):
    teammate = lead.spawn("reviewer", "eyes")
    policy = shop / ".agentteam/policy.json"
    if text is None:
        policy.unlink()
    else:
        policy.write_text(text)

    for ours in (lead.agent("reviewer"), teammate):
        assert ours.bash("ls").decision == "deny"
        assert "policy.json" in ours.bash("ls").to_model
        assert not ours.use("SubagentHandback", message="Stuck.").decision
    assert not lead.write("src/shop.py").decision
    assert not lead.agent("general-purpose").bash("ls").decision
    assert not lead.end_turn().decision
    assert not lead.type("/agent-team A task").to_model


def test_a_fault_of_ours_stops_roles_and_not_the_lead(lead, monkeypatch):
    lead.type("/agent-team Raise the price")
    coder = lead.spawn("coder")
    monkeypatch.setattr(guard, "call_effects", lambda *_: 1 / 0)
    assert coder.bash("ls").decision == "deny"
    assert not lead.bash("ls").decision
    assert "ZeroDivisionError" in lead.bash("ls").to_user


@pytest.mark.parametrize("text", ["", "[1]", '{"format": 1}', '{"format": 2}'])
def test_damaged_state_leaves_access_in_force_and_a_new_run_possible(lead, shop, text):
    lead.type("/agent-team Raise the price")
    (shop / f".agentteam/runs/{last_run(shop).id}/run.json").write_text(text)
    assert "run.json: is damaged" in lead.write("src/shop.py").to_user
    assert lead.agent("reviewer").write("src/shop.py").decision == "deny"
    assert "has started" in lead.type("/agent-team Again").to_model


@pytest.mark.parametrize(
    "damage",
    [
        {"results": []},
        {"results": [{"coder": "done"}, {}, {"reviewer": "fine", "auditor": "fine"}, {}, {}]},
        {"skipped": [["coder"], [], ["reviewer", "auditor"], ["user"], []]},
        {"definition": {"steps": [], "corrections": 2, "access": {}}, "results": []},
        {"attempts": [{"agent": "a", "role": "coder", "step": 99}]},
        {"started": "today"},
        {"started": 1e300},
        {"notices": [3]},
        {"rounds": []},
        {"checks": [{}]},
        {"tree": "--help"},
        {"id": "../elsewhere"},
    ],
    ids=str,
)
def test_a_damaged_record_gives_a_message_and_no_approval(lead, shop, cli, damage):
    lead.type("/agent-team Raise the price")
    file = shop / f".agentteam/runs/{last_run(shop).id}/run.json"
    file.write_text(json.dumps(json.loads(file.read_text()) | damage))
    assert "run.json: is damaged" in lead.end_turn().to_user
    result = cli("status", shop, "--json")
    assert (result.code, json.loads(result.out)["runs"]) == (0, [])
    assert "run.json: is damaged" in result.err


def test_a_run_that_git_clean_deletes_is_not_lost_in_silence(lead, shop):
    lead.type("/agent-team Raise the price")
    run_id = last_run(shop).id
    git(shop, "clean", "-fdxq")
    assert f"run {run_id} was deleted" in lead.end_turn().to_user
    assert not lead.end_turn()
    assert not list(shop.glob(".git/agentteam*"))


def test_nothing_is_written_through_a_link(lead, shop, tmp_path):
    (tmp_path / "outside").mkdir()
    (shop / ".agentteam/runs").symlink_to(tmp_path / "outside")
    assert "through a link" in lead.type("/agent-team A task").to_user
    assert not list((tmp_path / "outside").iterdir())


def test_a_repository_without_a_team_is_left_alone(make_git):
    lead = Lead(make_git({"a": ""}))
    assert not lead.type("/agent-team A task")
    assert not lead.agent("reviewer").write("a")


def test_a_plugin_guards_its_qualified_names_only(shop, make_git, tmp_path):
    plugin = shutil.copytree(shop / ".claude", tmp_path / "plugin")
    policy = json.loads((shop / ".agentteam/policy.json").read_text()) | {"plugin": "crew"}
    (plugin / "policy.json").write_text(json.dumps(policy))
    lead = Lead(make_git({"a": ""}), plugin=plugin)

    assert not lead.type("/agent-team A task")
    assert not lead.agent("reviewer").write("a")
    assert lead.agent("crew:reviewer").write("a").decision == "deny"

    assert "as crew:ROLE" in lead.type("/crew:agent-team A task").to_model
    assert lead.request("crew:reviewer").decision == "deny"
    lead.delegate("crew:coder", "crew:reviewer", "crew:auditor")
    assert "`/crew:agent-team approve`" in lead.end_turn().to_user
