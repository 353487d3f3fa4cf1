"""A small project and a policy with one role for each access level, named after it."""

from agentteam.runtime import guard
from agentteam.runtime.policy import Grant, Policy
from agentteam.team.model import ACCESS_LEVELS
from tests.support.repos import write_files

SCRIPTS = """{"scripts": {"test": "vitest run", "lint": "eslint .", "lint:all": "eslint --fix .",
    "types": "tsc --noEmit", "lint:src": "eslint --fix src", "lint:web": "bun run --filter web lint",
    "build": "vite build", "dev": "vite", "land": "npm test && git push", "ci": "npm run lint && npm test"}}"""
FILES = {
    ".env": "TOKEN=1",
    ".env.example": "TOKEN=",
    ".agentteam/policy.json": "{}",
    ".agentteam/runs/1/reviewer.md": "APPROVE",
    ".claude/agents/coder.md": "",
    "apps/api/package.json": '{"name": "api", "scripts": {"lint": "biome check"}}',
    "apps/web/package.json": '{"name": "@shop/web", "scripts": {"lint": "biome check --write"}}',
    "CHANGELOG.md": "",
    "README.md": "",
    "backend/app.py": "",
    "backend/tests/a.py": "",
    "certs/server.key": "",
    "docs/guide.md": "",
    "package.json": SCRIPTS,
    "src/app.py": "",
    "tests/test_app.py": "",
}


def make_project(root):
    write_files(root, FILES)
    (root / "tests/linked").symlink_to(root / "src")
    (root / "notes.txt").symlink_to(root / ".env")
    return root


def policy_with(*grants, **fields):
    return Policy(
        {
            grant.name: grant
            for grant in (*(Grant(level, level) for level in ACCESS_LEVELS), *grants)
        },
        **fields,
    )


def answer(refusal):
    return "allow" if refusal is None else "ask" if refusal.needs_consent else "deny"


def shell_answer(policy, role, command, root, **options):
    return answer(
        guard.refusal(policy, role, "Bash", {"command": command}, str(root), str(root), **options)
    )
