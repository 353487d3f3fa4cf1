"""The guard under `guard = "watch"`, `deny.ROLE`, and the skills and tools of `allow.ROLE`."""

import ntpath
from types import SimpleNamespace

import pytest

from agentteam.runtime import guard
from agentteam.runtime.guard import places
from agentteam.runtime.policy import Grant
from tests.support.guarded import answer, policy_with, shell_answer

POLICY = policy_with(
    Grant(
        "limited",
        "code",
        commands=("git push",),
        paths=("src/",),
        denied_commands=("git stash", "git push --force", "npm run dev", "ls", "./scripts/db-*"),
        denied_paths=("src/app.py", "./docs", "backend\\tests\\*.py", "*.lock"),
    ),
    Grant("equipped", "docs", skills=("style", "api-*"), mcp_tools=("mcp__web", "mcp__db__run_*")),
    Grant("online", "inspect", tools=("WebFetch",)),
)


def tool_answer(policy, role, tool, tool_input, root):
    return answer(guard.refusal(policy, role, tool, tool_input, str(root), str(root)))


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("git stash", "deny"),
        ("git -C backend stash pop", "deny"),
        ("git log --grep stash", "allow"),
        ("git push origin main", "allow"),
        ("git push origin main --force", "deny"),
        ("pnpm dev", "deny"),
        ("pwd && timeout 5 /bin/ls -l", "deny"),
        ("sh -c 'echo $(ls)'", "deny"),
        ("bash scripts/db-drop.sh", "deny"),
        ("echo x > src/app.py", "deny"),
        ("echo x > src/other.py", "allow"),
        ("cat src/app.py", "allow"),
        ("rm -r src", "deny"),
        ("mv backend elsewhere", "deny"),
        ("ruff format src", "deny"),
        ("touch docs/new.md", "deny"),
        ("touch tests/linked/app.py", "deny"),
        ("touch apps/web/yarn.lock", "deny"),
        ("rm -r apps", "allow"),
    ],
)
def test_deny_wins(project, command, expected):
    assert shell_answer(POLICY, "limited", command, project) == expected


@pytest.mark.parametrize(
    ("tool", "tool_input", "expected"),
    [
        ("Skill", {"skill": "style"}, "allow"),
        ("Skill", {"skill": "api-docs"}, "allow"),
        ("Skill", {"skill": "deploy"}, "deny"),
        ("mcp__web__click", {}, "allow"),
        ("mcp__website__click", {}, "deny"),
        ("mcp__db__run_query", {}, "allow"),
        ("mcp__db__drop", {}, "deny"),
    ],
)
def test_allowed_skills_and_tools(project, tool, tool_input, expected):
    assert tool_answer(POLICY, "equipped", tool, tool_input, project) == expected


def test_a_role_that_may_fetch_pages_may_use_curl_for_it(project):
    assert shell_answer(POLICY, "online", "curl -sL https://example.com", project) == "allow"
    assert shell_answer(POLICY, "online", "curl -d a https://example.com", project) == "deny"


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("anvil inspect", "allow"),
        ("python scripts/report.py", "allow"),
        ("sed $options README.md", "allow"),
        ("pytest", "allow"),
        ("anvil --fix", "deny"),
        ("anvil > src/app.py", "deny"),
        ("anvil .env", "deny"),
        ("ruff format .", "deny"),
        ("npm run lint:src", "deny"),
        ("mvn install", "deny"),
        ("git add -A", "deny"),
        ("git branch -m other", "deny"),
        ("git commit -m a", "deny"),
        ("git stash drop", "deny"),
        ("ssh host uptime", "deny"),
        ("claude -p task", "deny"),
    ],
)
def test_watch_refuses_only_known_harm(project, command, expected):
    assert shell_answer(policy_with(guard="watch"), "inspect", command, project) == expected


def test_watch_opens_no_mcp_tool(project):
    assert tool_answer(policy_with(guard="watch"), "check", "mcp__db__drop", {}, project) == "deny"


def test_a_report_may_go_to_a_file_that_git_ignores(make_git):
    root = make_git({".gitignore": "*.out\ndata/\n", "data/a": ""})
    expected = {
        "go test -coverprofile=c.out ./...": "allow",
        "go test -coverprofile=c.txt ./...": "deny",
        "pytest --basetemp data": "deny",
        "ls > c.out": "deny",
    }
    assert {text: shell_answer(POLICY, "check", text, root) for text in expected} == expected


@pytest.mark.parametrize(
    ("path", "inside", "is_scratch"),
    [
        (r"C:\work\shop\src\a.py", "src/a.py", False),
        ("c:/WORK/shop/tests/a.py", "tests/a.py", False),
        ("/c/work/shop/src/a.py", "src/a.py", False),
        (r"src\..\docs\a.md", "docs/a.md", False),
        (r"C:\work\shop-old\a.py", None, False),
        (r"D:\work\shop\a.py", None, False),
        (r"C:\Users\me\AppData\Local\Temp\x.diff", None, True),
        (r"C:\Users\me\AppData\Local\Temp\..\x.diff", None, False),
        ("/tmp/x.diff", None, True),
    ],
)
def test_windows_paths(monkeypatch, path, inside, is_scratch):
    root = r"C:\work\shop"
    paths = SimpleNamespace(**{**vars(ntpath), "realpath": ntpath.normpath})
    variables = {"TEMP": r"C:\Users\me\AppData\Local\Temp"}
    windows = SimpleNamespace(name="nt", sep="\\", path=paths, environ=variables)
    monkeypatch.setattr(places, "os", windows)
    place = places.locate(places.joined(root, path), root, ())
    assert (place.path if place.repo else None) == inside
    assert places.is_scratch(place.real, root) == is_scratch


def test_no_pattern_of_skills_lets_a_role_start_a_workflow(project):
    policy = policy_with(Grant("any", "code", skills=("*",)))
    assert tool_answer(policy, "any", "Skill", {"skill": "style"}, project) == "allow"
    assert tool_answer(policy, "any", "Skill", {"skill": "agent-team-review"}, project) == "deny"
