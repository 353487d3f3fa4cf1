import pytest

from agentteam.runtime import guard
from agentteam.runtime.policy import Grant
from agentteam.team.model import ACCESS_LEVELS
from tests.support.guarded import answer, policy_with


def allowed(root, tool, tool_input, policy=None):
    policy = policy or policy_with()
    return [
        role
        for role in policy.roles
        if not guard.refusal(policy, role, tool, tool_input, str(root), str(root))
    ]


@pytest.mark.parametrize(
    ("path", "levels"),
    [
        ("src/app.py", "code"),
        ("src/latest.py", "code"),
        ("api/spec.yaml", "code"),
        ("requirements.txt", "code"),
        ("CLAUDE.md", "code"),
        ("tests/linked/app.py", "code"),
        ("tests/../src/app.py", "code"),
        (".claude/worktrees/agent-1/src/app.py", "code"),
        (".claude/worktrees/agent-1/tests/a.py", "tests code"),
        ("tests/data/a.json", "tests code"),
        ("vitest.setup.ts", "tests code"),
        ("src/setupTests.js", "tests code"),
        ("src/test-utils.tsx", "tests code"),
        ("vitest.config.ts", "code"),
        ("pkg/a_test.go", "tests code"),
        ("web/src/a.spec.tsx", "tests code"),
        ("app/src/test/java/ATest.java", "tests code"),
        ("spec/models/a_spec.rb", "tests code"),
        ("docs/guide.md", "docs code"),
        ("mkdocs.yml", "docs code"),
        ("CHANGELOG.md", "docs code release"),
        ("pyproject.toml", "code release"),
        ("src/app/_version.py", "code release"),
        (".claude/agent-memory/docs/MEMORY.md", "docs code"),
        (".claude/agent-memory/check/MEMORY.md", "code"),
        (".claude/agents/coder.md", ""),
        (".claude/agent-team.md", ""),
        (".claude/skills/agent-team-gated/SKILL.md", ""),
        (".claude/settings.local.json", ""),
        (".agentteam/runs/1/reviewer.md", ""),
        (".git/config", ""),
        (".env", ""),
        ("../elsewhere/tests/a.py", ""),
    ],
)
@pytest.mark.parametrize("tool", ["Edit", "Write", "MultiEdit", "NotebookEdit"])
def test_who_may_edit(project, tool, path, levels):
    key = "notebook_path" if tool == "NotebookEdit" else "file_path"
    assert allowed(project, tool, {key: str(project / path)}) == levels.split()


@pytest.mark.parametrize(
    "path", [".env", "backend/.ENV.production", "certs/server.key", "notes.txt"]
)
def test_nobody_reads_a_secret(project, path):
    assert allowed(project, "Read", {"file_path": str(project / path)}) == []
    assert allowed(project, "Grep", {"pattern": "a", "path": path}) == []


@pytest.mark.parametrize(
    "path", [".env.example", ".agentteam/runs/1/reviewer.md", "../elsewhere/a.py"]
)
def test_everybody_reads_the_rest(project, path):
    assert allowed(project, "Read", {"file_path": str(project / path)}) == list(ACCESS_LEVELS)


@pytest.mark.parametrize(
    ("tool", "tool_input", "roles"),
    [
        ("Agent", {"subagent_type": "code"}, "boss"),
        ("Workflow", {}, "boss"),
        ("Skill", {"skill": "agent-team"}, "boss"),
        ("Skill", {"skill": "forking"}, "boss"),
        ("Skill", {"skill": "style"}, "code boss"),
        ("Skill", {"skill": "team:fact-check"}, "inspect check tests docs code release boss"),
        ("SendMessage", {}, "inspect check tests docs code release boss"),
        ("Grep", {"pattern": "a", "glob": "**/.env*"}, ""),
        ("Monitor", {"command": "touch a"}, "code"),
        (
            "PowerShell",
            {"command": "Get-Content src\\a.py | Select-String x"},
            " ".join([*ACCESS_LEVELS, "boss"]),
        ),
        ("PowerShell", {"command": "Get-ChildItem | ForEach-Object { Remove-Item $_ }"}, "code"),
        ("PowerShell", {"command": "Set-Content -Path tests\\a.py -Value x"}, "tests code"),
        ("PowerShell", {"command": "Set-Content tests\\a.py text"}, "tests code"),
        ("PowerShell", {"command": "if ($true) { git.exe push }"}, ""),
        ("mcp__forge__get_pull_request", {}, "inspect check tests docs code release boss"),
        ("mcp__browser__click", {}, "code boss"),
        ("mcp__forge__merge_pull_request", {}, ""),
        ("Bash", {"command": ["ls"]}, ""),
        ("Bash", {"command": "cat a\0b"}, ""),
        ("Bash", {"command": "ls;" * 5_000}, ""),
        ("Bash", {"command": "env " * 50 + "ls"}, ""),
        ("Bash", {"command": "uv add " + "-- " * 2_000}, "code"),
        ("Write", {}, ""),
    ],
)
def test_other_calls(make_folder, tool, tool_input, roles):
    root = make_folder(
        {".claude/skills/style/SKILL.md": "", ".claude/skills/forking/SKILL.md": "context: fork"}
    )
    policy = policy_with(
        Grant("boss", "inspect", tools=("Agent", "mcp__browser__click")), plugin="team"
    )
    assert allowed(root, tool, tool_input, policy) == roles.split()


def test_an_agent_that_is_not_ours_is_never_refused(project):
    assert (
        guard.refusal(
            policy_with(), "mine", "Bash", {"command": "git push"}, str(project), str(project)
        )
        is None
    )


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("git diff && pytest && agentteam status", "allow"),
        ("./scripts/anything.sh", "allow"),
        ("echo plan > ../notes.md", "allow"),
        ("git push", "ask"),
        ("git commit -m x", "ask"),
        ("git branch -D old", "ask"),
        ("ssh host uptime", "ask"),
        ("gh pr comment 1 --body-file .agentteam/runs/1/reviewer.md", "ask"),
        ("sed -i s/a/b/ .claude/agents/coder.md", "ask"),
        ("agentteam run --resume 1 --approve", "ask"),
        ("agentteam status --abandon", "ask"),
        ("echo x > src/app.py", "deny"),
        ("ruff format .", "deny"),
        ("git push; touch a", "deny"),
        ("echo APPROVE >> .agentteam/runs/1/reviewer.md", "deny"),
        ("rm -r .agentteam", "deny"),
        ("echo {} > .claude/settings.json", "deny"),
    ],
)
def test_the_lead_during_a_run(project, command, expected):
    call = {"command": command}
    refusal = guard.lead_refusal(policy_with(), "Bash", call, str(project), str(project))
    assert answer(refusal) == expected


def test_written_files(project):
    command = "cd src && cat app.py > a.py && mv b.py ../../web/c.py; ls > /dev/null; rm $x"
    policy = policy_with(related_repos=("../web",))
    written = guard.written_files(policy, "Bash", {"command": command}, str(project), str(project))
    assert written == ["../web/c.py", "src/a.py", "src/b.py"]


def test_migrations():
    policy = policy_with(paths={"migrations": ("schema",)})
    paths = ["app/migrations/1.py", "schema/2.sql", "schemas/a.py"]
    assert [guard.is_migration(policy, path) for path in paths] == [True, True, False]
