"""The guard with the policy that `init` writes, and with one that lacks the newer keys."""

import json

import pytest

from agentteam import layout
from agentteam.pipeline import inspect, propose
from agentteam.runtime import guard
from agentteam.runtime.policy import parse_policy
from tests.support.guarded import answer, shell_answer
from tests.support.repos import write_files

NEWER_KEYS = ("own_tools", "workspace_patterns", "team_paths", "client_programs")
OWN_TOOLS = """
    tools:
      - programs: [anvil]
        rules:
          - {subcommands: [test], does: [test], any_arguments: true}
          - {subcommands: [prove], does: [test], match: [anvil prove all]}
          - {subcommands: [fmt], does: [rewrite]}
          - {subcommands: [ship], does: [publish]}
"""


def package(name, lint):
    return json.dumps({"name": name, "scripts": {"lint": lint}})


WORKSPACE = {
    "package.json": package("root", "eslint ."),
    "pnpm-workspace.yaml": "packages: ['packages/**']",
    "packages/api/package.json": package("api", "eslint ."),
    "packages/libs/ui/package.json": package("ui", "eslint --fix ."),
    "other/package.json": package("other", "eslint --fix ."),
    "index.js": "",
}


def written(root):
    """The data of the policy that `init` would write."""
    files = {file.path: file.text for file in propose(inspect(str(root))).files}
    return json.loads(files[layout.POLICY])


def policy_of(root, without=()):
    data = written(root)
    for key in without:
        data.pop(key, None)
    return parse_policy(json.dumps(data))


def write_answer(policy, path, root):
    call = {"file_path": str(root / path)}
    return answer(guard.refusal(policy, "coder", "Write", call, str(root), str(root)))


def test_a_new_package_is_followed_and_changes_no_policy(make_git):
    root = make_git({**WORKSPACE, "packages/libs/ui/package.json": package("ui", "eslint .")})
    before = written(root)
    policy = policy_of(root)
    write_files(root, {"packages/added/package.json": package("added", "eslint --fix .")})
    assert written(root)["workspace_patterns"] == before["workspace_patterns"] == ["packages/**"]
    assert shell_answer(policy, "reviewer", "pnpm -r lint", root) == "deny"


def test_an_excluded_package_does_not_count(make_git):
    patterns = "packages: ['packages/*', 'packages/libs/*', '!**/ui']"
    root = make_git({**WORKSPACE, "pnpm-workspace.yaml": patterns})
    assert shell_answer(policy_of(root), "reviewer", "pnpm -r lint --quiet", root) == "allow"


@pytest.mark.parametrize("without", [(), NEWER_KEYS])
def test_a_script_is_read_in_a_package_at_any_depth(make_git, without):
    root = make_git(WORKSPACE)
    policy = policy_of(root, without)
    write_files(root, {"packages/added/package.json": package("added", "eslint --fix .")})
    expected = {
        "pnpm lint": "allow",
        "pnpm --filter api lint": "allow",
        "pnpm --filter ui lint": "deny",
        "pnpm --filter added lint": "deny",
        "pnpm --filter '[origin/main]' lint": "deny",
        "pnpm -r lint": "deny",
        "cd packages/api && pnpm --filter ui lint": "allow" if without else "deny",
    }
    assert {text: shell_answer(policy, "reviewer", text, root) for text in expected} == expected


def test_a_package_outside_the_workspace_does_not_count(make_git):
    root = make_git({**WORKSPACE, "packages/libs/ui/package.json": package("ui", "eslint .")})
    assert shell_answer(policy_of(root), "reviewer", "pnpm -r lint --quiet", root) == "allow"


@pytest.mark.parametrize("without", [(), NEWER_KEYS])
def test_every_client_is_guarded(make_git, without):
    root = make_git({"app.py": ""})
    policy = policy_of(root, without)
    assert write_answer(policy, ".agents/skills/agent-team/SKILL.md", root) == "deny"
    assert write_answer(policy, ".codex/agents/coder.toml", root) == "deny"
    assert write_answer(policy, ".agents/skills/style/SKILL.md", root) == "allow"
    assert shell_answer(policy, "coder", "codex exec task", root) == "deny"


def test_the_teams_files_are_guarded_where_links_lead(make_git):
    root = make_git({"ai/Agents/mine.md": "", "ai/one.md": "", ".claude/x": "", "app.py": ""})
    (root / ".claude/agents").symlink_to("../ai/Agents")
    (root / "ai/Agents/linked.md").symlink_to("../one.md")
    policy = policy_of(root)
    for path in (".claude/agents/reviewer.md", "ai/Agents/reviewer.md", "ai/one.md"):
        assert write_answer(policy, path, root) == "deny"
    assert write_answer(policy, "ai/notes.md", root) == "allow"
    assert shell_answer(policy, "coder", "rm -r ai", root) == "deny"


def test_a_repositorys_own_tool(make_git):
    root = make_git({layout.OWN_TOOLS: OWN_TOOLS, "app.py": ""})
    policy = policy_of(root)
    expected = {
        ("reviewer", "anvil test -k one"): "allow",
        ("reviewer", "anvil prove all"): "allow",
        ("reviewer", "anvil prove something"): "deny",
        ("reviewer", "anvil fmt"): "deny",
        ("coder", "anvil fmt"): "allow",
        ("coder", "timeout 60 anvil ship"): "deny",
    }
    assert {call: shell_answer(policy, *call, root) for call in expected} == expected
