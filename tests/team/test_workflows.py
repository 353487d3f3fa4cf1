import json
import re
from pathlib import Path

import pytest

from agentteam import layout

MANUAL = (Path(__file__).parents[2] / "docs/workflows.md").read_text(encoding="utf-8")
HOTFIX = re.search(r"(?s)```yaml\n(workflows:.*?)```", MANUAL)[1]


def test_the_manual_s_own_workflow_gives_a_skill_a_diagram_and_rules(make_git, cli):
    root = make_git({layout.OWN_ROLES: HOTFIX, layout.CONFIG: "verify.commands = 'make test'"})
    assert cli("init", root, "--yes", "--workflow", "hotfix").code == 0
    plan = json.loads((root / layout.POLICY).read_text())["workflows"]["hotfix"]
    assert plan["corrections"] == 1
    assert plan["steps"] == [
        {"kind": "work", "roles": ["coder"]},
        {
            "kind": "gate",
            "title": "verify",
            "checks": [{"command": "make test", "dir": "."}],
            "fixed_by": "debugger",
        },
        {"kind": "gate", "roles": ["reviewer", "auditor"]},
        {"kind": "user", "title": "Ship the fix"},
    ]
    manifest = (root / layout.MANIFEST).read_text(encoding="utf-8")
    skill = (root / layout.SKILLS / "agent-team-hotfix/SKILL.md").read_text(encoding="utf-8")
    assert re.search(r"(?s)```mermaid[^`]*Ship the fix", manifest)
    assert "Ship the fix" not in skill


@pytest.mark.parametrize(
    ("steps", "cause"),
    [
        ("[{role: codr}]", "Did you mean 'coder'?"),
        ("[{does: a}]", "does not say who takes it"),
        ("[{user: a}]", "no step of this workflow has a role"),
        ("[{role: coder, fixed_by: debugger}]", "belongs on a gate"),
        ("[{role: reviewer, gate: true, optional: true}]", "a gate takes neither"),
        ("[{role: coder}, {verify: false}]", "must be true, or a list of commands"),
        ("[{role: coder}, {verify: [true]}]", "must be true, or a list of commands"),
        ("[{each: a, steps: [{user: b}]}]", "must start with a role's work"),
        ("[{each: a, steps: [{each: b, steps: [{role: coder}]}]}]", "only one 'each'"),
    ],
)
def test_a_broken_workflow_is_named_by_its_line(make_git, cli, steps, cause):
    root = make_git(
        {layout.OWN_ROLES: f"workflows:\n  - name: a\n    description: a\n    steps: {steps}\n"}
    )
    result = cli("init", root, "--yes")
    assert (result.code, (root / ".claude").exists()) == (2, False)
    assert f"{layout.OWN_ROLES}:4" in result.err
    assert cause in result.err


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("joins: reviwer", "Did you mean 'reviewer'?"),
        ("joins: reviewer, when: ['{{ migration_dir }}']", "migrations_dir"),
        ("joins: reviewer, when: ['!docs']", "not a usable pattern"),
    ],
)
def test_a_broken_joins_or_when_is_named_by_its_line(make_git, cli, keys, cause):
    root = make_git({layout.OWN_ROLES: f"roles:\n  - {{name: a, extends: auditor, {keys}}}\n"})
    result = cli("init", root, "--yes")
    assert result.code == 2
    assert f"{layout.OWN_ROLES}:2" in result.err
    assert cause in result.err


def test_a_role_whose_paths_are_not_found_is_needed_for_every_change(make_git, cli):
    role = "{name: a, extends: auditor, joins: reviewer, when: ['{{ migrations_dir }}/**']}"
    root = make_git({layout.OWN_ROLES: f"roles: [{role}]"})
    assert cli("init", root, "--yes").code == 0
    review = json.loads((root / layout.POLICY).read_text())["workflows"]["review"]
    assert review["steps"] == [{"kind": "gate", "roles": ["reviewer", "auditor", "a"]}]


@pytest.mark.parametrize(("include", "roles"), [("always", ["a"]), ("opt-in", [])])
def test_an_own_agent_joins_only_where_its_role_would(make_git, cli, include, roles):
    role = f"{{name: a, extends: auditor, joins: reviewer, when: [db/], include: {include}}}"
    agent = "---\nname: a\ndescription: Mine.\n---\nReview.\n"
    root = make_git({layout.OWN_ROLES: f"roles: [{role}]", f"{layout.AGENTS}/a.md": agent})
    assert cli("init", root, "--yes").code == 0
    (gate,) = json.loads((root / layout.POLICY).read_text())["workflows"]["review"]["steps"]
    assert gate["roles"] == ["reviewer", "auditor", *roles]
    assert gate.get("when", {}) == {name: ["db/"] for name in roles}


def test_a_required_role_cannot_be_dropped(make_git, cli):
    result = cli("init", make_git({}), "--yes", "--workflow", "sliced", "--without", "critic")
    assert result.code == 2
    assert re.search("sliced.*critic|critic.*sliced", result.err)
