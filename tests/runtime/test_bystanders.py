"""The hook's early exit must save time, and change no answer."""

import json
import os
import subprocess
import sys

import pytest

from agentteam.runtime import hook, quick_json
from agentteam.runtime.bystanders import is_bystander_call
from agentteam.runtime.runs import history
from tests.support.claude.project import last_run

# What the console script does, and then the modules that this has added to a bare Python.
LIST_IMPORTS = """
import sys
before = set(sys.modules)
from agentteam.cli.main import main
assert main(["hook"]) == 0
print(*set(sys.modules) - before)
"""


def bash_call(actor):
    return actor.payload("PreToolUse", tool_name="Bash", tool_input={"command": "ls"})


def leaves_early(actor):
    return is_bystander_call(bash_call(actor), str(actor.root), actor.plugin)


def test_a_bystander_s_call_imports_next_to_nothing(lead, shop):
    lead.spawn("reviewer", "eyes")  # So that there is a session file to read.
    imported = subprocess.run(
        [sys.executable, "-Pc", LIST_IMPORTS],
        input=json.dumps(bash_call(lead)),
        env=os.environ | {"CLAUDE_PROJECT_DIR": str(shop)},
        capture_output=True,
        text=True,
        check=True,
    ).stdout.split()
    assert set(imported) - {"_json"} == {
        "agentteam",
        "agentteam.cli",
        "agentteam.cli.main",
        "agentteam.layout",
        "agentteam.runtime",
        "agentteam.runtime.bystanders",
        "agentteam.runtime.hook",
        "agentteam.runtime.quick_json",
    }


def test_only_those_who_are_no_role_leave_early(lead):
    assert leaves_early(lead)
    assert leaves_early(lead.agent("general-purpose"))
    assert not leaves_early(lead.agent("reviewer"))
    assert not leaves_early(lead.agent("reviewer", teammate="eyes"))


def test_a_teammate_that_is_known_only_by_its_id_is_still_guarded(lead):
    response = {"status": "teammate_spawned", "agentId": "a7", "agent_type": "reviewer"}
    lead.send("PostToolUse", tool_name="Agent", tool_response=response)
    teammate = lead.agent("eyes")
    teammate.identity["agent_id"] = "a7"
    assert teammate.write("src/shop.py").decision == "deny"


def test_a_teammate_that_is_named_outside_a_run_is_guarded_as_its_role(lead):
    assert lead.spawn("reviewer", "eyes").write("src/shop.py").decision == "deny"


def test_the_lead_leaves_early_again_once_its_run_has_ended(lead, shop):
    lead.type("/agent-team A task")
    assert not leaves_early(lead)
    history.abandon(last_run(shop))
    assert leaves_early(lead)


@pytest.mark.parametrize("text", ["", "<<<<<<< HEAD\n", "[]", '{"format": 99, "roles": {}}'])
def test_a_bystander_is_still_told_of_a_broken_policy(lead, shop, text):
    (shop / ".agentteam/policy.json").write_text(text)
    assert "policy.json" in lead.bash("ls").to_user


def test_a_bystander_is_still_told_of_a_damaged_session(lead, shop):
    lead.type("/agent-team A task")
    (shop / ".agentteam/runs/sessions/window-1.json").write_text("{")
    assert "is damaged" in lead.bash("ls").to_user


def test_a_policy_behind_a_link_goes_to_the_full_handlers(lead, shop, tmp_path):
    policy = shop / ".agentteam/policy.json"
    policy.symlink_to(policy.rename(tmp_path / "elsewhere.json"))
    assert "leads outside" in hook.respond(bash_call(lead), str(shop))["systemMessage"]


@pytest.mark.parametrize(
    "data",
    [
        b' {"a": [1, -2.5e3, null, true, "\\u00e9\\ud83d"], "a2": {}}\r\n',
        '{"name": "é"}'.encode(),
        '{"name": "é"}'.encode("utf-8-sig"),
        '{"name": "é"}'.encode("utf-16"),
        b"Infinity",
    ],
)
def test_quick_json_reads_what_json_reads(data):
    assert quick_json.loads(data) == json.loads(data)


@pytest.mark.parametrize("data", [b"", b"{} {}", b'{"a": ', b'"a\nb"', b"\x0c{}"])
def test_quick_json_refuses_what_json_refuses(data):
    with pytest.raises(json.JSONDecodeError):
        quick_json.loads(data)
