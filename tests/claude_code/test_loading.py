import json

import pytest

from agentteam.pipeline import inspect, propose
from tests.support.claude.project import make_project
from tests.support.claude.script import Script, agent

pytestmark = pytest.mark.clients

BOTH_SIDES = {
    "backend/go.mod": "module shop\n",
    "backend/main.go": "package main\n",
    "frontend/package.json": json.dumps({"name": "ui", "dependencies": {"react": "19"}}),
    "frontend/app.tsx": "export {}\n",
}
# The client drops Grep and Glob beside Bash, and offers the task tools to older models only. It has
# LSP only where a plugin brings a language server.
NOT_OFFERED = {"Grep", "Glob", "LSP", "TaskUpdate", "TaskList", "TaskGet"}


def test_every_role_loads_with_its_tools_model_and_prompt(claude, tmp_path):
    flags = ("--with", "documenter", "--model", "coder=opus", "--model", "test-runner=haiku")
    flags += ("--with", "database-reviewer", "--with", "ui-reviewer")
    root = make_project(tmp_path / "shop", *flags, files=BOTH_SIDES)
    inspection = inspect(str(root))
    members = {member.role.name: member for member in propose(inspection).team.members}
    assert set(members) == set(inspection.library.roles)
    calls = {name: agent(name, "Loaded.") for name in members}

    session = claude.run(root, Script(*calls.values(), "Done."))

    assert set(members) <= set(session.init["agents"])
    assert {
        "agent-team",
        "agent-team-sliced",
        "agent-team-research",
        "agent-team-gated",
        "fact-check",
    } <= set(session.init["slash_commands"])
    for name, member in members.items():
        seen = calls[name].script
        assert {"coder": "opus", "test-runner": "haiku"}.get(name, "sonnet") in seen.model, name
        assert member.prompt.strip() in seen.system, name
        if member.role.tools:
            intended = {*member.role.tools, "SendMessage"} - NOT_OFFERED - {"AskUserQuestion"}
            assert set(seen.tools) == intended, name
        else:
            assert {"Bash", "Read", "Edit", "Write"} <= set(seen.tools), name
