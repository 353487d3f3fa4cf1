"""What a team makes of related repositories and of MCP servers."""

import json
import shutil

import pytest

from agentteam import layout
from agentteam.pipeline import inspect, propose
from agentteam.runtime import guard
from agentteam.runtime.policy import load_policy
from tests.support.guarded import shell_answer
from tests.support.probing import PYTHON, node
from tests.support.repos import commit_all, git, write_files

WEB = node({"test": "vitest run"}, "react-dom", "vitest") | {"package-lock.json": "{}"}
API = PYTHON | {
    "pyproject.toml": "[project]\nname = 'a'\ndependencies = ['fastapi', 'pytest', 'ruff']\n"
}


def config(related):
    return {layout.CONFIG: f'workflows = ["sliced"]\nrelated_repos = ["{related}"]\n'}


def section(root, role):
    return (root / f".claude/agents/{role}.md").read_text().partition("## For this repo")[2]


@pytest.fixture
def api(make_git, cli):
    """A backend with a committed team, and its frontend beside it."""
    root = make_git(API | config("../web"))
    write_files(root.parent / "web", WEB)
    assert cli("init", root, "--yes").code == 0
    commit_all(root)
    return root


def test_the_name_of_a_related_repository_can_show_its_side(make_git, cli):
    root = make_git(API | config("../shop-frontend"))
    write_files(root.parent / "shop-frontend", {"package.json": "{}", "src/app.js": "code\n"})
    assert cli("init", root, "--yes").code == 0
    assert "Work in `../shop-frontend` only." in section(root, "frontend")


def test_a_related_frontend_gets_its_role_and_its_own_commands(api):
    frontend = section(api, "frontend")
    assert "Work in `../web` only." in frontend
    assert "After a change in `../web`, run `cd ../web && npm test`." in frontend
    assert "pytest" not in frontend
    assert "No test command" not in frontend
    backend = section(api, "backend")
    assert "Work in this repository only." in backend
    assert "pytest" in backend
    assert "npm" not in backend
    policy = load_policy(str(api), layout.POLICY)
    assert shell_answer(policy, "tester", "cd ../web && npm test", api) == "allow"
    assert shell_answer(policy, "frontend", "touch ../web/a.js", api) == "allow"
    assert shell_answer(policy, "frontend", "touch a/a.py", api) == "deny"
    assert shell_answer(policy, "backend", "touch a/a.py", api) == "allow"


def test_a_clone_without_it_gets_the_same_team(api, cli):
    shutil.rmtree(api.parent / "web")
    assert cli("check", api, "--strict").code == 0
    assert cli("update", api, "--yes").code == 0
    assert git(api, "status", "--porcelain") == ""


def test_an_update_follows_its_commands(api, cli):
    (api.parent / "web/package-lock.json").rename(api.parent / "web/pnpm-lock.yaml")
    cli("update", api, "--yes")
    assert "`cd ../web && pnpm test`" in section(api, "frontend")


def test_a_related_backend(make_git, cli):
    root = make_git(WEB | config("../api"))
    write_files(root.parent / "api", API)
    cli("init", root, "--yes")
    assert "Work in `../api` only." in section(root, "backend")
    assert "Before you report, run `npm test`." in section(root, "frontend")


@pytest.mark.parametrize("path", ["..", ".", "a", "../missing"])
def test_only_a_folder_beside_this_one_is_probed(make_folder, path):
    assert inspect(str(make_folder(API | config(path)))).facts.all("related_repo") == []


SERVERS = {
    "library": {"command": "npx", "args": ["-y", "@upstash/context7-mcp"]},
    "browser": {"command": "npx", "args": ["@playwright/mcp@latest"]},
    "issues": {"type": "http", "url": "https://mcp.linear.app/mcp"},
    "prod": {"command": "uvx", "args": ["postgres-mcp"]},
    "a, Write\n---": {"command": "a"},
    "broken": None,
}


def mcp_tools(make_folder, files=()):
    roles = 'roles.with = ["researcher", "planner", "ui-reviewer"]\n'
    root = make_folder(API | {".mcp.json": json.dumps({"mcpServers": SERVERS})})
    write_files(root, {layout.CONFIG: roles} | dict(files))
    by_role = {}
    for member in propose(inspect(str(root))).team.members:
        by_role[member.role.name] = [tool for tool in member.role.tools if "mcp__" in tool]
    return by_role


def test_each_server_goes_to_the_roles_that_can_use_it(make_folder):
    tools = mcp_tools(make_folder)
    assert tools["researcher"] == ["mcp__broken", "mcp__issues", "mcp__library"]
    assert tools["planner"] == ["mcp__issues"]
    assert "mcp__browser__browser_snapshot" in tools["ui-reviewer"]
    assert "mcp__browser__browser_click" in set(tools["tester"]) - set(tools["ui-reviewer"])
    assert tools["reviewer"] == tools["auditor"] == tools["coder"] == []


def test_without_the_guard_a_read_only_role_gets_only_documentation(make_folder):
    files = {layout.CONFIG: 'hooks = false\nroles.with = ["researcher"]\n'}
    assert mcp_tools(make_folder, files)["researcher"] == ["mcp__library"]


def test_a_librarys_own_list_of_tools_stays_as_it_is(make_folder):
    files = {layout.OWN_ROLES: "roles: [{name: researcher, tools: [Read]}]"}
    assert mcp_tools(make_folder, files)["researcher"] == []


@pytest.mark.parametrize(
    ("role", "tool", "is_allowed"),
    [
        ("researcher", "mcp__issues__get_issue", True),
        ("researcher", "mcp__issues__delete_issue", False),
        ("tester", "mcp__browser__browser_navigate", True),
    ],
)
def test_the_guard_holds_a_whole_server_to_the_roles_access(make_git, cli, role, tool, is_allowed):
    root = make_git(API | {".mcp.json": json.dumps({"mcpServers": SERVERS})})
    cli("init", root, "--yes", "--with", "researcher")
    policy = load_policy(str(root), layout.POLICY)
    refusal = guard.refusal(policy, role, tool, {}, str(root), str(root))
    assert (refusal is None) == is_allowed
