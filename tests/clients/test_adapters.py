"""The other clients' payloads, in the shapes that the real ones send, through the whole hook."""

import io
import json
import shutil
import subprocess
import sys

import pytest

from agentteam.runtime.adapters.adapter import find_adapter
from agentteam.runtime.hook import main, respond_to_client
from tests.clients.teams import for_clients
from tests.support.claude.project import last_run, make_project, outcomes

HOOKED = ["copilot", "codex", "opencode"]
RUST = "fn one() -> u8 {\n    1\n}\n\n#[test]\nfn is_one() {\n    assert!(true);\n}\n"


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    root = tmp_path_factory.mktemp("adapters") / "shop"
    return make_project(root, *for_clients(*HOOKED), files={"src/lib.rs": RUST, ".env": "A=1\n"})


@pytest.fixture
def root(project, tmp_path, monkeypatch):
    copy = shutil.copytree(project, tmp_path / "shop")
    monkeypatch.chdir(copy)
    return copy


class Client:
    """One session. An agent's id is its role and a number, and the lead has none."""

    def __init__(self, name, root):
        self.name = name
        self.root = root

    def send(self, event, agent="", **fields):
        role = agent.partition("#")[0] or None
        if self.name == "opencode":
            payload = {"kind": event, "lead": "s", "session": agent or "s", "agent": role}
        else:
            payload = {"hook_event_name": event, "session_id": "s", "cwd": str(self.root)}
            if agent:
                payload |= {"agent_id": agent, "agent_type": role}
            if agent and self.name == "copilot" and not event.startswith("Subagent"):
                payload |= {"session_id": agent, "parent_agent_id": "s"}
        return respond_to_client(self.name, payload | fields)

    def call(self, agent, tool, arguments, **fields):
        """The reason for which the call is not allowed outright, or ""."""
        if self.name == "opencode":
            return self.send("call", agent, tool=tool, args=arguments).get("deny", "")
        reply = self.send("PreToolUse", agent, tool_name=tool, tool_input=arguments, **fields)
        output = reply.get("hookSpecificOutput", {})
        return output.get("permissionDecisionReason", "")

    def shell(self, agent, command):
        return self.call(agent, "bash" if self.name == "opencode" else "Bash", {"command": command})

    def patch(self, agent, *lines):
        text = "\n".join(["*** Begin Patch", *lines, "*** End Patch"])
        if self.name == "copilot":
            return self.call(agent, "Edit", text)
        key = "command" if self.name == "codex" else "patchText"
        return self.call(agent, "apply_patch", {key: text})

    def type(self, text):
        if self.name == "opencode":
            return str(self.send("command", command="agent-team", text=text))
        prefix = find_adapter(self.name).skill_prefix
        return str(self.send("UserPromptSubmit", prompt=f"{prefix}agent-team {text}"))

    def work(self, agent, report):
        if self.name == "opencode":
            self.send("prompt", agent, text="Go.")
            return self.send("report", agent, text=report)
        self.send("SubagentStart", agent)
        return self.send("SubagentStop", agent, last_assistant_message=report)

    def reach_the_user_gate(self):
        self.type("Add a cart.")
        self.work("coder#1", "Built.")
        self.work("reviewer#1", "APPROVE")
        self.work("auditor#1", "APPROVE")
        assert last_run(self.root).is_at_user_gate


@pytest.fixture(params=HOOKED)
def client(request, root):
    return Client(request.param, root)


def test_each_file_of_a_patch_is_held_to_the_role_s_access(client):
    test = "*** Add File: tests/test_cart.py"
    assert not client.patch("tester#1", test)
    assert "src/shop.py" in client.patch("tester#1", test, "*** Delete File: src/shop.py")
    moved = ("*** Update File: tests/test_shop.py", "*** Move to: src/moved.py")
    assert "src/moved.py" in client.patch("tester#1", *moved)
    assert client.patch("reviewer#1", test)


def test_a_patch_may_change_the_tests_inside_a_source_file(client):
    update = ("*** Update File: src/lib.rs", "@@")
    assert not client.patch("tester#1", *update, "-    assert!(true);", "+    assert!(one() > 0);")
    assert client.patch("tester#1", *update, "-    1", "+    2")


@pytest.mark.parametrize(
    "path", [".codex/hooks.json", ".opencode/plugins/agentteam.js", ".claude/settings.json"]
)
def test_no_role_edits_a_file_that_calls_the_hook(root, path):
    assert Client("codex", root).patch("coder#1", f"*** Delete File: {path}")


def test_an_unreadable_patch_is_refused_to_roles_alone(client):
    assert "names no file" in client.patch("coder#1", "--- a/x")
    assert not client.patch("", "--- a/x")


def test_only_copilot_asks_the_user(client):
    reason = client.shell("coder#1", "git reset --hard")
    assert "consent" in reason
    assert ("cannot ask" in reason) == (client.name != "copilot")


def test_a_typed_approval_counts_only_where_an_event_proves_it(client):
    client.reach_the_user_gate()
    heard = client.type("approve")
    run = last_run(client.root)

    assert run.is_at_user_gate == (client.name != "opencode")
    assert (f"agentteam run --resume {run.id} --approve" in heard) == run.is_at_user_gate


def test_a_prompt_that_is_no_command_opens_no_gate_in_opencode(root):
    opencode = Client("opencode", root)
    opencode.reach_the_user_gate()
    opencode.send("prompt", text="/agent-team approve")
    opencode.send("command", "general#1", command="agent-team", text="approve")
    assert last_run(root).is_at_user_gate


def test_a_role_that_starts_out_of_turn_can_do_nothing_and_counts_for_nothing(client):
    client.type("Add a cart.")
    client.work("reviewer#1", "APPROVE")
    assert "not your turn" in client.shell("reviewer#1", "git diff")
    assert outcomes(client.root) == ["reviewer out of turn"]


@pytest.mark.parametrize(
    ("name", "tool", "arguments"),
    [
        ("copilot", "write_agent", {"agent_id": "reviewer#1", "message": "Look again."}),
        ("codex", "collaborationfollowup_task", {"target": "/root/reviewer#1", "message": "Again"}),
        ("opencode", "task", {"subagent_type": "reviewer", "task_id": "reviewer#1"}),
    ],
)
def test_a_gate_is_not_resumed(root, name, tool, arguments):
    client = Client(name, root)
    client.reach_the_user_gate()
    assert "afresh" in client.call("", tool, arguments)


def test_copilot_s_terminal_starts_a_run_with_the_expanded_skill(root):
    prompt = (
        'The user explicitly invoked the "/agent-team" skill. Follow its instructions now.\n\n'
        '<skill-context name="agent-team">\nYou lead.\n\n\nARGUMENTS: Add a cart.\n</skill-context>'
    )
    Client("copilot", root).send("UserPromptSubmit", prompt=prompt)
    assert last_run(root).task == "Add a cart."


def test_copilot_s_lead_is_shown_the_skill_that_its_own_tool_hides(root):
    assert ".agents/skills/agent-team/SKILL.md" in Client("copilot", root).type("Add a cart.")


def test_codex_s_folder_for_a_command_does_not_hide_the_team(root, tmp_path):
    arguments = {"command": f"touch {root}/x"}
    assert Client("codex", root).call("reviewer#1", "Bash", arguments, cwd=str(tmp_path))


def test_a_patch_given_to_codex_s_shell_is_a_patch(root):
    command = (
        "cd {} && apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: {}\n*** End Patch\nEOF\n"
    )
    codex = Client("codex", root)
    assert not codex.shell("tester#1", command.format("tests", "cart.py"))
    assert codex.shell("tester#1", command.format("tests", "cart.py") + "touch src/x.py")
    assert codex.shell("coder#1", command.format(".agentteam", "policy.json"))


def test_on_windows_the_shell_is_powershell_and_paths_pass_as_they_are(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    payload = {"hook_event_name": "PreToolUse", "session_id": "s", "cwd": "C:\\shop"}

    def event(tool, **arguments):
        call = {"tool_name": tool, "tool_input": arguments}
        (found,) = find_adapter("copilot").events(payload | call, "C:\\shop")
        return found

    assert event("Bash", command="dir src\\")["tool_name"] == "PowerShell"
    assert event("Read", path="C:\\shop\\a b.py")["tool_input"] == {"file_path": "C:\\shop\\a b.py"}


def test_arguments_that_we_do_not_know_hold_up_neither_the_user_nor_the_coder(root):
    copilot = Client("copilot", root)
    for tool in ("Read", "Edit", "Write", "Bash", "Grep", "Agent", "teleport"):
        assert not copilot.call("", tool, {"novel": 1})
    for tool in ("Read", "Edit", "Write", "Bash", "Grep", "teleport"):
        assert not copilot.call("coder#1", tool, {"novel": 1})
    assert copilot.call("reviewer#1", "Edit", {"novel": 1})


@pytest.mark.parametrize("client", [*HOOKED, "newer", "adapter", "../x"])
@pytest.mark.parametrize(
    "payload", ["", "[1]", "{}", '{"hook_event_name": "PreToolUse", "session_id": 3, "kind": 4}']
)
def test_a_payload_that_we_do_not_know_gets_no_answer(root, client, payload, monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(payload.encode())))
    assert main(["--client", client]) == 0
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("event", ["preToolUse", "PreToolUse"])
def test_a_client_without_an_adapter_is_refused_nothing(root, event, monkeypatch, capsys):
    """The shape is from Cursor's documentation."""
    payload = {"hook_event_name": event, "conversation_id": "c", "tool_name": "Shell"}
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(json.dumps(payload).encode())))
    assert main([]) == 0
    assert "deny" not in capsys.readouterr().out


@pytest.mark.parametrize("client", ["copilot", "codex"])
def test_an_ordinary_call_still_leaves_at_once(root, client):
    script = (
        "import sys; before = set(sys.modules); from agentteam.cli.main import main; "
        f"main(['hook', '--client', '{client}']); print(*set(sys.modules) - before)"
    )
    call = {"tool_name": "Bash", "tool_input": {"command": "ls"}}
    payload = {"hook_event_name": "PreToolUse", "session_id": "s", "cwd": str(root), **call}
    done = subprocess.run(
        [sys.executable, "-c", script], input=json.dumps(payload), capture_output=True, text=True
    )
    loaded = set(done.stdout.split())
    assert f"agentteam.runtime.adapters.{client}" in loaded
    assert not loaded & {"json", "re", "typing", "agentteam.runtime.policy"}


def test_a_role_that_dies_in_copilot_is_cut_off_and_may_start_again(root):
    copilot = Client("copilot", root)
    copilot.type("Add a cart.")
    copilot.send("SubagentStart", "coder#1")
    start = {"agent_type": "coder", "name": "cart", "mode": "sync"}
    assert copilot.call("", "Agent", start)

    reply = copilot.send("PostToolUseFailure", tool_name="Agent", tool_input=start, error="400")

    assert "stopped without a report" in reply["additionalContext"]
    assert not copilot.call("", "Agent", start)


def test_watch_sees_a_stray_change_in_every_client(client, cli):
    config = client.root / ".agentteam/config.toml"
    config.write_text(f'guard = "watch"\n{config.read_text()}')
    assert cli("update", "--yes").code == 0
    arguments = {"command": "shopctl tidy"}

    assert not client.shell("reviewer#1", arguments["command"])
    (client.root / "src/shop.py").write_text("tidied\n")
    if client.name == "opencode":
        reply = client.send("shell-ended", "reviewer#1", args=arguments)
    else:
        reply = client.send("PostToolUse", "reviewer#1", tool_name="Bash", tool_input=arguments)

    assert "src/shop.py changed while the reviewer role ran" in str(reply)
