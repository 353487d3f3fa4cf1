"""A small repository with every workflow enabled."""

import io
from contextlib import redirect_stderr, redirect_stdout

from agentteam.cli.main import main
from agentteam.probing.facts import Facts
from agentteam.runtime.runs.history import all_runs
from agentteam.runtime.runs.store import Store
from agentteam.team.library import load_library
from agentteam.team.model import Config, Member, OwnAgent, Team
from tests.support.repos import commit_all, git, write_files

LIBRARY = load_library([])
FILES = {
    "pyproject.toml": '[project]\nname = "shop"\nversion = "1.0"\n\n[tool.pytest.ini_options]\n',
    "CHANGELOG.md": "# Changes\n",
    "src/shop.py": "PRICE = 1\n",
    "tests/test_shop.py": "def test_price():\n    assert True\n",
    # With no checks, the workflows have no verify step.
    ".agentteam/config.toml": "[verify]\ncommands = []\n",
}
# Files for a project whose one check fails for each line of `src/` that says "broken".
CHECKED = {
    ".agentteam/config.toml": "[verify]\ncommands = ['sh check.sh']\n",
    "check.sh": "! grep -rh broken src | sed 's/^/FAILED /' | grep .\n",
}
EVERY_WORKFLOW = tuple(
    f"--workflow={name}" for name in ("review", "quick", "sliced", "research", "gated")
)


def make_project(root, *flags, files=None):
    root.mkdir()
    write_files(root, FILES | (files or {}))
    git(root, "init", "-qb", "main")
    commit_all(root)
    with redirect_stdout(io.StringIO()) as output, redirect_stderr(output):
        assert main(["init", str(root), "--yes", *EVERY_WORKFLOW, *flags]) == 0, output.getvalue()
    commit_all(root)
    return root.resolve()


def team_of(roles, own=(), **config):
    """A team that needs no repository. It has no checks, unless the config names some."""
    members = tuple(Member(LIBRARY.roles[role], "") for role in roles)
    return Team(
        members,
        {name: OwnAgent(name, f".claude/agents/{name}.md") for name in own},
        (),
        tuple(LIBRARY.workflows.values()),
        Facts(),
        Config(**config),
    )


def last_run(root):
    newest_first, _ = all_runs(Store(str(root)))
    return newest_first[0]


def outcomes(root):
    """What the last run recorded, in order."""
    return [f"{attempt.role} {attempt.outcome}" for attempt in last_run(root).attempts]
