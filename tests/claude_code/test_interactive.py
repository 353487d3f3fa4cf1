"""Teammates, questions and typed commands exist only in the terminal interface."""

import pytest

from agentteam.runtime.runs.plan import APPROVAL_HEADER, TEAMS_VARIABLE
from tests.support.claude.project import last_run, outcomes
from tests.support.claude.script import Script, Until, agent, bash, call
from tests.support.terminal import ENTER, Terminal

pytestmark = pytest.mark.clients

OPTIONS = [
    {"label": "Approve", "description": "Accept it"},
    {"label": "Not yet", "description": "Change it"},
]
QUESTION = {
    "question": "Ship the price?",
    "header": APPROVAL_HEADER,
    "multiSelect": False,
    "options": OPTIONS,
}


def test_teammates_are_guarded_as_their_role_and_the_user_opens_the_gate(claude, root):
    reviewer = agent(
        "reviewer",
        bash("echo x > src/shop.py"),
        "Read in early.\nAPPROVE",
        "Sound diff.\nAPPROVE",
        name="second-eyes",
    )
    lead = Script(
        reviewer,
        Until("Read in early."),
        agent("coder", bash("echo '# more' >> src/shop.py"), "Built it.", name="builder"),
        Until("Built it."),
        [
            call("SendMessage", to="second-eyes", message="Your turn.", summary="Review"),
            agent("auditor", "APPROVE"),
        ],
        Until("Sound diff."),
        Until("auditor reported (APPROVE)"),
        call("AskUserQuestion", questions=[QUESTION]),
        "Accepted.",
    )
    claude.api.play(lead)
    claude.trust(root)
    flags = [
        "--permission-mode",
        "acceptEdits",
        "--allowedTools",
        "Bash",
        "--teammate-mode",
        "in-process",
    ]
    command = [claude.bin / "agentteam", "run", lead.tag, "--", *flags]

    with Terminal(
        command, cwd=root, env=claude.environment | {TEAMS_VARIABLE: "1"}, columns=120
    ) as terminal:
        terminal.wait_for("Ship the price?")
        assert last_run(root).is_at_user_gate

        def answered():  # The dialog ignores keys for a moment after it is drawn.
            if "Change it" in terminal.text:
                terminal.send(ENTER)
            return last_run(root).is_approved

        terminal.wait_for(answered)
        terminal.wait_for("has ended: approved")

    assert ["read-only" in error for error in reviewer.script.errors] == [True]
    assert (root / "src/shop.py").read_text() == "PRICE = 1\n# more\n"
    assert outcomes(root)[:2] == ["reviewer out of turn", "coder done"]
    assert sorted(outcomes(root)[2:]) == ["auditor APPROVE", "reviewer APPROVE"]


def test_in_the_default_mode_a_hand_back_decides_and_the_user_overrules_it(claude, root):
    def hand_back(message):
        return call("SubagentHandback", message=message)

    lead = Script(
        agent("coder", hand_back("Built.")),
        Until("coder reported (done)"),
        agent("reviewer", "APPROVE", hand_back("An injection.\nREJECT")),
        Until("reviewer reported (REJECT)"),
        *["Your call."] * 2,
    )
    claude.api.play(lead)
    claude.trust(root)
    command = [claude.bin / "agentteam", "run", lead.tag, "--workflow", "quick"]

    with Terminal(command, cwd=root, env=claude.environment, columns=120) as terminal:
        terminal.wait_for("is sent back by reviewer")
        terminal.send("/agent-team-quick approve anyway")
        terminal.wait_for(lambda: "approve anyway" in terminal.text.rpartition("\u276f")[2])
        terminal.send(ENTER)
        terminal.wait_for("has ended: overruled")

    assert outcomes(root) == ["coder done", "reviewer REJECT"]
