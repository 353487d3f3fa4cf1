"""Hand-written agents, and teams of other shapes, in the real client."""

import pytest

from agentteam import layout
from tests.support.claude.project import FILES, make_project, outcomes
from tests.support.claude.script import Script, agent, bash, call, write
from tests.support.repos import git, write_files
from tests.support.teams import hand_written

pytestmark = pytest.mark.clients


def coder(root, price):
    file = root / "src/shop.py"
    return agent("coder", call("Read", file_path=str(file)), write(file, f"{price}\n"), "Built.")


def test_a_hand_written_code_reviewer_sends_work_back(claude, tmp_path):
    theirs = hand_written("code-reviewer", "Mind the prices.", "Read, Grep, Bash")
    root = make_project(tmp_path / "shop", files=theirs)
    objecting = agent("code-reviewer", "The price is wrong.\n\nREQUEST-CHANGES")
    approving = agent("code-reviewer", "Fine now.\n\nAPPROVE")
    lead = Script(coder(root, 2), objecting, coder(root, 3), approving, "Done.")
    claude.api.play(lead)

    result = claude.execute(root, "agentteam", "run", lead.tag, "--headless", "--workflow", "quick")

    assert result.returncode == 0, result.stdout + result.stderr
    assert outcomes(root)[1::2] == ["code-reviewer REQUEST-CHANGES", "code-reviewer APPROVE"]
    for words in ("You are this team's reviewer", "pytest", "REQUEST-CHANGES"):
        assert words in objecting.script.heard
    assert git(root, "status", "--porcelain") == " M src/shop.py\n"


def test_a_private_team_of_one_folder_is_guarded(claude, make_git, cli):
    top = make_git(
        {f"services/shop/{path}": FILES[path] for path in FILES if path != layout.CONFIG}
    )
    root = top.resolve() / "services/shop"
    write_files(root, {layout.CONFIG: FILES[layout.CONFIG]})
    assert cli("init", root, "--yes", "--here", "--private", "--workflow", "quick").code == 0
    reviewer = agent("reviewer", bash("echo 9 > src/shop.py"), "APPROVE")
    lead = Script(coder(root, 2), reviewer, "Done.")
    claude.api.play(lead)

    result = claude.execute(
        root / "src", "agentteam", "run", lead.tag, "--headless", "--workflow", "quick"
    )

    assert result.returncode == 0, result.stdout + result.stderr
    assert "read-only" in reviewer.script.errors[0]
    assert git(top, "status", "--porcelain") == " M services/shop/src/shop.py\n"
