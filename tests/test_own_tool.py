"""A build tool is one entry in one file. The entry here is the example in docs/catalogue.md."""

import re
from pathlib import Path

import pytest

from agentteam.probing.known_tools import catalogue_of
from agentteam.repo.repo import Repo
from agentteam.runtime.policy import load_policy
from tests.probing.detected import page
from tests.support.guarded import shell_answer

MANUAL = (Path(__file__).parent.parent / "docs/catalogue.md").read_text()
ENTRY = re.search(r"```yaml\n(.*?)```", MANUAL, re.DOTALL)[1]
PROJECT = {
    "anvil.toml": "",
    "src/ledger.lua": "return {}\n",
    "spec/ledger_test.lua": "describe('ledger', function() end)\n",
}


def answers(root, role, *commands):
    policy = load_policy(str(root), ".agentteam/policy.json")
    return [shell_answer(policy, role, command, root) for command in commands]


@pytest.fixture
def taught(make_git, cli):
    root = make_git({**PROJECT, ".agentteam/tools.yaml": ENTRY})
    assert cli("init", "--yes", root).code == 0
    return root


def test_without_the_entry_the_tool_is_unknown(make_git, cli):
    root = make_git(PROJECT)
    assert cli("init", "--yes", root).code == 0
    assert "anvil" not in (root / ".claude/agents/coder.md").read_text()
    assert answers(root, "reviewer", "anvil test") == ["deny"]
    assert answers(root, "coder", "anvil ship") == ["allow"]


def test_the_probe_finds_its_commands(taught, cli):
    prompt = (taught / ".claude/agents/coder.md").read_text()
    assert "`anvil test`" in prompt
    assert "`anvil lint`" in prompt
    assert cli("check", taught).code == 0


def test_the_reviewer_may_run_only_its_checks(taught):
    checks = ["anvil test", "cd src && timeout 60 anvil lint --strict"]
    assert answers(taught, "reviewer", *checks) == ["allow", "allow"]
    assert answers(taught, "reviewer", "anvil fmt", "anvil lint --fix") == ["deny", "deny"]


def test_the_coder_may_not_publish_with_it(taught):
    commands = ["anvil fmt", "anvil ship", "op run -- anvil ship --now"]
    assert answers(taught, "coder", *commands) == ["allow", "deny", "deny"]


def test_the_docs_list_it(taught):
    assert "`anvil`" in page(catalogue_of(Repo(taught)))


def test_a_tool_without_a_program_is_an_error(make_git, cli):
    root = make_git({".agentteam/tools.yaml": "tools:\n  - programs: []\n    aliases: [a]\n"})
    result = cli("probe", root)
    assert result.code == 2
    assert "tools.yaml:2: 'programs' is empty" in result.err
