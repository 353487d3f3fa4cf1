"""A small project and a policy with one role for each access level, named after it."""

import json

from agentteam.runtime import guard
from agentteam.runtime.policy import Grant, Policy
from agentteam.team.model import ACCESS_LEVELS
from tests.support.repos import write_files

SCRIPTS = {
    "test": "vitest run",
    "lint": "eslint .",
    "lint:all": "eslint --fix .",
    "types": "tsc --noEmit",
    "lint:src": "eslint --fix src",
    "lint:web": "bun run --filter web lint",
    "build": "vite build",
    "dev": "vite",
    "land": "npm test && git push",
    "ci": "npm run lint && npm test",
}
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
    "package.json": json.dumps({"scripts": SCRIPTS}),
    "src/app.py": "",
    "tests/test_app.py": "",
}


def make_project(root):
    write_files(root, FILES)
    (root / "tests/linked").symlink_to(root / "src")
    (root / "notes.txt").symlink_to(root / ".env")
    return root


def policy_with(*grants, **fields):
    """A policy with a role for each access level, and then these grants."""
    roles = {level: Grant(level, level) for level in ACCESS_LEVELS}
    for grant in grants:
        roles[grant.name] = grant
    return Policy(roles, **fields)


def answer(refusal):
    if refusal is None:
        return "allow"
    if refusal.needs_consent:
        return "ask"
    return "deny"


def shell_answer(policy, role, command, root, **options):
    return answer(
        guard.refusal(policy, role, "Bash", {"command": command}, str(root), str(root), **options)
    )
