"""The real Claude Code, for a colleague who has the team's files but not agentteam."""

import pytest

from agentteam.claude_code.hook_command import MISSING_NOTICE
from tests.support.claude.client import claude_in
from tests.support.claude.project import make_project
from tests.support.claude.script import Script, bash

pytestmark = pytest.mark.clients


def test_the_session_works_and_has_one_notice(tmp_path):
    root = make_project(tmp_path / "shop")
    with claude_in(tmp_path / "client") as claude:
        (claude.bin / "agentteam").unlink()
        session = claude.run(root, Script(bash("touch made.txt"), "Done."))

    assert (root / "made.txt").exists()
    answers = [event for event in session.events if event.get("subtype") == "hook_response"]
    assert [(MISSING_NOTICE in each["output"], each["outcome"]) for each in answers] == [
        (True, "success")
    ]
