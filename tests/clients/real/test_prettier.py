import json
import subprocess

import pytest

from agentteam.clients.render import known_clients
from agentteam.team.library import load_library
from tests.support.npm import npm_program
from tests.support.repos import commit_all, write_files

pytestmark = pytest.mark.clients

MANIFEST = {"workspaces": ["web"], "scripts": {"test": "jest", "lint": "eslint"}}
PROJECT = {
    "package.json": json.dumps(MANIFEST, indent=2) + "\n",
    "web/package.json": json.dumps({"scripts": {"test": "vitest run"}}, indent=2) + "\n",
    "web/a.test.js": 'test("a", () => {});\n',
    "CONTRIBUTING.md": "# Contributing\n\n- You must _never_ edit a snake_case name by hand.\n",
    ".claude/settings.json": '{\n  "permissions": {\n    "allow": ["Read", "Grep"]\n  }\n}\n',
}
LIBRARY = """
roles:
    -   {name: scribe, description: 'Keeps the "diary".', include: always, tools: [Read],
         prompt_body: Write down what happened.}
"""


def test_prettier_passes_after_init(make_git, cli, tmp_path):
    root = make_git(PROJECT)
    write_files(tmp_path, {"library.yaml": LIBRARY})
    flags = ["--library", tmp_path / "library.yaml"]
    for name in known_clients():
        flags += ["--client", name]
    for name in load_library().workflows:
        flags += ["--workflow", name]
    assert cli("init", root, "--yes", *flags).code == 0
    assert cli("context", root, "--yes").code == 0
    commit_all(root)

    prettier = npm_program("prettier", "3.10.3", "prettier")
    done = subprocess.run([prettier, "--check", "."], cwd=root, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
