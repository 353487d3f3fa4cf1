"""`guard = "watch"`, from the hook's events. The tests change the files in a program's place."""

import json
import re
import shlex
import shutil
import subprocess

import pytest

from agentteam import layout
from agentteam.runtime import watch
from tests.support.claude.events import Lead
from tests.support.claude.project import last_run, make_project, outcomes
from tests.support.repos import write_files

CONFIG = 'guard = "watch"\n[verify]\ncommands = []\n[deny.coder]\npaths = ["CHANGELOG.md"]\n'


@pytest.fixture(scope="session")
def _watched(tmp_path_factory):
    return make_project(tmp_path_factory.mktemp("watched") / "shop", files={layout.CONFIG: CONFIG})


@pytest.fixture
def shop(_watched, tmp_path):
    return shutil.copytree(_watched, tmp_path.resolve() / "shop")


def run_unknown(agent, changes, ending="PostToolUse", command="anvil inspect"):
    """The answer to the end of a call during which these files changed. None deletes one."""
    call = {"tool_name": "Bash", "tool_input": {"command": command}, "tool_use_id": "call-1"}
    assert agent.send("PreToolUse", **call) == {}
    for path, content in changes.items():
        if content is None:
            (agent.root / path).unlink()
        else:
            write_files(agent.root, {path: content})
    return agent.send(ending, **call)


def undo(notice):
    command = re.search(r"To undo it: `(.+)`", notice)[1]
    subprocess.run(shlex.split(command), check=True)


def test_a_program_that_changes_nothing_is_not_remarked_on(shop):
    assert run_unknown(Lead(shop).spawn("reviewer"), {}) == {}


@pytest.mark.parametrize("ending", ["PostToolUse", "PostToolUseFailure"])
def test_a_stray_change_is_told_to_the_role_the_user_and_the_lead(shop, ending):
    lead = Lead(shop)
    reviewer = lead.spawn("reviewer")
    answer = run_unknown(reviewer, {"src/shop.py": "PRICE = 2\n"}, ending)
    assert "src/shop.py changed" in answer.to_model
    assert "src/shop.py changed while the reviewer role ran a command" in answer.to_user

    response = {"status": "completed", "agentId": reviewer.id}
    returned = lead.send("PostToolUse", tool_name="Agent", tool_response=response)
    assert "Any verdict of that agent is void" in returned.to_model
    assert lead.send("UserPromptSubmit", prompt="Go on") == {}


def test_the_undo_command_takes_back_only_the_stray_change(shop):
    write_files(shop, {"src/shop.py": "MINE = 1\r\n"})
    changes = {
        "src/shop.py": "PRICE = 2\n",
        "src/new file.bin": b"\0\xff",
        "CHANGELOG.md": None,
        "tests/test_new.py": "",
    }
    undo(run_unknown(Lead(shop).spawn("tester"), changes).to_user)
    assert (shop / "src/shop.py").read_bytes() == b"MINE = 1\r\n"
    status = subprocess.run(["git", "status", "-s"], cwd=shop, capture_output=True, text=True)
    assert status.stdout.splitlines() == [" M src/shop.py", "?? tests/test_new.py"]


def test_a_coder_is_held_to_its_denied_paths(shop):
    coder = Lead(shop).spawn("coder")
    assert run_unknown(coder, {"src/shop.py": ""}) == {}
    assert "CHANGELOG.md changed" in run_unknown(coder, {"CHANGELOG.md": ""}).to_user


def test_a_known_command_takes_no_snapshot(shop):
    assert run_unknown(Lead(shop).spawn("reviewer"), {}, command="git diff && pytest") == {}
    assert not (shop / layout.RUNS / layout.SNAPSHOTS).exists()


def test_the_verdict_stays_void_once_the_change_is_undone(shop):
    lead = Lead(shop)
    lead.type("/agent-team-quick Raise the price")
    lead.build()
    reviewer = lead.spawn("reviewer")
    undo(run_unknown(reviewer, {"src/shop.py": "fixed\n"}).to_user)
    reviewer.stop("Fine.\nAPPROVE")
    assert outcomes(shop)[-1] == "reviewer void"
    assert any("git -C" in notice for notice in last_run(shop).notices)


def test_a_writer_beside_the_role_explains_its_own_files(shop):
    lead = Lead(shop)
    lead.type("/agent-team-quick Raise the price")
    lead.spawn("coder")
    assert run_unknown(lead.spawn("researcher"), {"src/shop.py": ""}) == {}


def test_calls_that_never_end_do_not_pile_up(shop, monkeypatch):
    monkeypatch.setattr(watch, "MAX_FILES", 2)
    reviewer = Lead(shop).spawn("reviewer")
    for number in range(4):
        reviewer.bash(f"anvil {number}")
    assert len(list((shop / layout.RUNS / "watch").iterdir())) == 2


def test_the_hooks_for_it_come_and_go_with_the_setting(shop, cli):
    def matchers():
        hooks = json.loads((shop / layout.SETTINGS).read_text())["hooks"]
        groups = hooks["PostToolUse"] + hooks.get("PostToolUseFailure", [])
        return [group["matcher"] for group in groups if "Bash" in group["matcher"]]

    assert matchers() == ["Bash|PowerShell"] * 2
    assert cli("check", shop, "--strict").code == 0
    config = shop / layout.CONFIG
    config.write_text(config.read_text().replace('"watch"', '"strict"'))
    assert cli("update", shop, "--yes").code == 0
    assert matchers() == []
