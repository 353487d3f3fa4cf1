"""The hook's command line in real shells, with agentteam on PATH and without."""

import json
import os
import shutil
import subprocess
import sysconfig

import pytest

from agentteam.claude_code.hook_command import (
    MISSING_NOTICE,
    below_root_command,
    hook_command,
    plugin_command,
)
from tests.support.claude.project import make_project
from tests.support.conda import conda_program

# Larger than a pipe's buffer, so a command that leaves its input unread breaks the pipe.
REVIEWER_WRITES = {
    "hook_event_name": "PreToolUse",
    "session_id": "s",
    "agent_id": "a1",
    "agent_type": "reviewer",
    "tool_name": "Write",
    "tool_input": {"file_path": "src/größe.py", "content": "é" * 100_000},
}


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    return make_project(tmp_path_factory.mktemp("hook") / "the shop")


@pytest.fixture(params=["sh", "bash", pytest.param("pwsh", marks=pytest.mark.clients)])
def send(request, root, tmp_path):
    """Run a command as a client does, and give the reply that it prints."""
    if request.param == "pwsh":
        shell = [conda_program("powershell", "7.6.6", "pwsh"), "-NoProfile", "-Command"]
    else:
        shell = [shutil.which(request.param), "-c"]

    def run(command, event, *, installed=True, **variables):
        folders = [os.defpath]
        if installed:
            folders.append(sysconfig.get_path("scripts"))
        environment = {
            "PATH": os.pathsep.join(folders),
            "HOME": str(tmp_path),
            "CLAUDE_PROJECT_DIR": str(root),
            "POWERSHELL_TELEMETRY_OPTOUT": "1",
            "POWERSHELL_UPDATECHECK": "Off",
            "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1",
        }
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        with subprocess.Popen(
            [*shell, command], cwd=root, env=environment | variables, **pipes
        ) as process:
            process.stdin.write(
                json.dumps({"cwd": str(root), **event}, ensure_ascii=False).encode()
            )
            out, err = process.communicate()
        assert (process.returncode, err) == (0, b"")
        return json.loads(out or "{}")

    return run


def refusal(reply):
    assert reply["hookSpecificOutput"]["permissionDecision"] == "deny"
    return reply["hookSpecificOutput"]["permissionDecisionReason"]


def test_it_guards_with_agentteam_and_is_silent_without(send):
    assert "größe.py" in refusal(send(hook_command("PreToolUse"), REVIEWER_WRITES))
    assert send(hook_command("PreToolUse"), REVIEWER_WRITES, installed=False) == {}


def test_a_colleague_without_agentteam_is_told_once(send, root):
    command = hook_command("SessionStart")
    start = {"hook_event_name": "SessionStart", "session_id": "s", "source": "startup"}

    assert send(command, start, installed=False)["systemMessage"] == MISSING_NOTICE
    assert send(command, start | {"source": "compact"}, installed=False) == {}
    assert send(command, start) == {}
    assert "uv tool install" in (root / ".claude/agent-team.md").read_text()


def test_an_agent_file_guards_only_below_the_root(send, root):
    assert send(below_root_command(), REVIEWER_WRITES) == {}
    assert refusal(send(below_root_command(), REVIEWER_WRITES, CLAUDE_PROJECT_DIR=f"{root}/src"))


def test_a_plugin_passes_its_folder(send, cli, tmp_path):
    folder = tmp_path / "the plugin"
    assert cli("export", "plugin", folder).code == 0
    event = REVIEWER_WRITES | {"agent_type": "agentteam:reviewer"}

    assert refusal(send(plugin_command(), event, CLAUDE_PLUGIN_ROOT=str(folder)))
