"""The guard with a repository's own commands, and with what the config adds."""

import pytest

from agentteam.runtime import guard
from agentteam.runtime.policy import Grant, RepoCommand
from tests.support.guarded import policy_with, shell_answer
from tests.support.repos import git

POLICY = policy_with(
    Grant("committer", "code", commit=True),
    Grant(
        "wide",
        "check",
        commands=("docker compose run web", "uv run --with x tool"),
        paths=("reports/", ".claude/"),
    ),
    Grant("backend", "code", folders=("backend",)),
    commands=(
        RepoCommand("check", ".", "DB=test ./scripts/verify.sh"),
        RepoCommand("check", ".", "make ci"),
        RepoCommand("check", ".", "cd docs && ./links"),
        RepoCommand("check", ".", "npm run lint"),
        RepoCommand("check", "backend", "bundle exec ruby -Itest * -n *"),
        RepoCommand("check", ".", "uv run ruff check --no-fix"),
        RepoCommand("check", "backend", "pre-commit run --all-files"),
        RepoCommand("rewrite", ".", "make lint"),
        RepoCommand("rewrite", ".", "BLESS=yes make ci"),
        RepoCommand("init", ".", "npm ci"),
        RepoCommand("docs", ".", "make html"),
        RepoCommand("release", ".", "npm test && ./cut.sh"),
    ),
    paths={"docs": ("site",)},
    related_repos=("../web",),
)


@pytest.mark.parametrize(
    ("role", "command", "expected"),
    [
        ("check", "DB=test ./scripts/verify.sh unit 2>&1 | tail", "allow"),
        ("check", "bash scripts/verify.sh", "allow"),
        ("check", "DB=live scripts/verify.sh", "deny"),
        ("check", "scripts/verify.sh --fix", "deny"),
        ("check", "cd backend && scripts/verify.sh", "deny"),
        ("inspect", "scripts/verify.sh", "deny"),
        ("check", "make -j2 ci", "allow"),
        ("check", "make ci install", "deny"),
        ("check", "make lint", "deny"),
        ("check", "BLESS=yes make ci", "deny"),
        ("check", "cd backend && pre-commit run --all-files", "allow"),
        ("check", "pre-commit run --all-files", "deny"),
        ("check", "ruff check src", "deny"),
        ("check", "ruff check src --no-fix", "allow"),
        ("check", "cd docs && ./links", "allow"),
        ("check", "npm run lint -- --fix", "deny"),
        ("check", "npm run lint -w apps/api", "allow"),
        ("check", "npm run lint -w apps/web", "deny"),
        ("check", "cd backend && bundle exec ruby -Itest a_test.rb -n test_a", "allow"),
        ("check", "cd backend && bundle exec ruby -Itest -e x", "deny"),
        ("check", "npm ci && npm test", "allow"),
        ("check", "npm ci --offline", "allow"),
        ("check", "npm ci left-pad", "deny"),
        ("check", "make html", "deny"),
        ("docs", "make html && touch site/logo.svg", "allow"),
        ("code", "make lint && npm test", "allow"),
        ("code", "./cut.sh 1.2", "deny"),
        ("release", "./cut.sh 1.2", "ask"),
        ("committer", "git add -A && git commit -m x", "allow"),
        ("committer", "git push", "deny"),
        ("wide", "docker compose run web pytest", "allow"),
        ("wide", "docker compose down", "deny"),
        ("wide", "uv run --with x tool", "allow"),
        ("wide", "docker compose run web ls > src/a", "deny"),
        ("wide", "pytest > reports/out.txt", "allow"),
        ("wide", "touch .claude/agents/a.md", "deny"),
        ("backend", "touch backend/a.py ../web/a.ts", "allow"),
        ("backend", "touch backend-old/a.py", "deny"),
        ("backend", "git checkout -- .", "deny"),
        ("backend", "ruff format src", "deny"),
        ("code", "touch ../other/a.ts", "deny"),
        ("code", "touch ../web/.claude/agents/a.md", "deny"),
    ],
)
def test_commands(project, role, command, expected):
    assert shell_answer(POLICY, role, command, project) == expected


@pytest.mark.parametrize(
    ("role", "command", "expected"),
    [
        ("release", "git tag v1 && git push", "allow"),
        ("release", "touch src/a", "deny"),
        ("code", "git push", "deny"),
    ],
)
def test_consent_lifts_only_what_release_does_outside(project, role, command, expected):
    assert shell_answer(POLICY, role, command, project, user_agreed=True) == expected


def test_a_configured_alias_is_looked_up(make_git):
    root = make_git({})
    git(root, "config", "alias.up", "!git fetch && git push")
    git(root, "config", "alias.st", "status")
    assert [shell_answer(POLICY, "code", command, root) for command in ("git up", "git st")] == [
        "deny",
        "allow",
    ]


def test_a_refusal_names_the_checks_and_the_config(project):
    refusal = guard.refusal(
        POLICY, "check", "Bash", {"command": "node a.js"}, str(project), str(project)
    )
    assert refusal.reason == (
        "The check role may not run `node a.js`. Use commands that only look (git diff, git log, "
        "grep, ls, cat) and checks that rewrite nothing (`DB=test ./scripts/verify.sh`, `make ci`, "
        "`cd docs && ./links`), or say in your report what should be run. The user can allow it "
        "under [allow.check] in .agentteam/config.toml."
    )


def test_another_package_manager_s_install_is_not_the_set_up(project):
    policy = policy_with(commands=(RepoCommand("init", ".", "pnpm install"),))

    assert shell_answer(policy, "check", "pnpm install", project) == "allow"
    assert shell_answer(policy, "check", "npm install", project) == "deny"
