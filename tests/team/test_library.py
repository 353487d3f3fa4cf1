import re
from textwrap import dedent

import pytest

from agentteam.claude_code.names import can_edit
from agentteam.errors import AgentteamError
from agentteam.team.library import Layer, load_library
from agentteam.team.model import Trigger

BUILT_IN = load_library().roles


def roles(*texts):
    return load_library(
        [Layer(f"layer{n}.yaml", dedent(text)) for n, text in enumerate(texts)]
    ).roles


@pytest.mark.parametrize("role", BUILT_IN.values(), ids=BUILT_IN)
def test_a_built_in_role_is_short_capped_and_armed_for_its_access(role):
    assert len(role.prompt_body.split()) <= (700 if role.name in ("planner", "critic") else 320)
    assert "—" not in role.prompt_body + role.tuning + role.description
    assert "Do not guess" in " ".join(role.prompt_body.split())
    assert (role.model, bool(role.max_turns)) == ("sonnet", True)
    assert can_edit(role.tools) != role.read_only


def test_an_override_changes_only_the_keys_it_gives():
    reviewer = roles(
        "roles: [{name: reviewer, model: haiku, color: red}]",
        "roles: [{name: reviewer, model: Opus}]",
    )["reviewer"]
    assert (reviewer.model, reviewer.passthrough) == ("opus", {"color": "red"})
    assert (reviewer.prompt_body, reviewer.access) == (BUILT_IN["reviewer"].prompt_body, "check")


def test_a_role_that_extends_another_follows_later_changes_to_it():
    extended = roles(
        "roles: [{name: sql-reviewer, extends: reviewer, append: Mind the indexes.}]",
        "roles: [{name: reviewer, prompt_body: Review.}]",
    )["sql-reviewer"]
    assert (extended.prompt_body, extended.access) == ("Review.\n\nMind the indexes.", "check")
    assert extended.include == "opt-in"


@pytest.mark.parametrize(
    ("entry", "access", "edits"),
    [
        ("name: reviewer, tools: [Read, Edit]", "code", True),
        ("name: reviewer, tools: []", "code", True),
        ("name: coder, tools: [Read]", "check", False),
        ("name: tester, tools: [Read, Write]", "tests", True),
        ("name: researcher, tools: 'Read, grep'", "inspect", False),
        ("name: release, tools: [Bash, Read]", "release", False),
        ("name: tester, access: check", "check", False),
        ("name: reviewer, access: docs", "docs", True),
        (
            "name: new, description: d, prompt_body: p, tools: [Read, mcp__db__query]",
            "check",
            False,
        ),
        ("name: new, description: d, prompt_body: p", "code", True),
    ],
)
def test_tools_and_access_follow_each_other(entry, access, edits):
    name = re.match(r"name: (\w+)", entry)[1]
    role = roles(f"roles: [{{{entry}}}]")[name]
    assert (role.access, can_edit(role.tools)) == (access, edits)


def test_a_new_role_is_picked_by_its_triggers_and_its_body_is_no_template():
    role = roles("""
        roles:
          - name: charts
            version: 3
            description: >
              Reviews
              charts.
            triggers_on: ["**/Chart.yaml", {fact: language, value: helm}]
            prompt_body: "Check {{ .Values }}."
    """)["charts"]
    assert (role.include, role.description, role.prompt_body) == (
        "auto",
        "Reviews charts.",
        "Check {{ .Values }}.",
    )
    assert role.triggers_on == (
        Trigger(path="**/Chart.yaml"),
        Trigger(fact="language", value="helm"),
    )


@pytest.mark.parametrize(
    ("second_line", "message"),
    [
        (
            "modle: opus",
            "3: the role 'reviewer' has the unknown key 'modle'. Did you mean 'model'?",
        ),
        ("model: sonet", "3: unknown model 'sonet'. Did you mean 'sonnet'?"),
        ("tools: [Raed]", "3: unknown tool 'Raed'. Did you mean 'Read'?"),
        ("tools: ['Bash(git diff:*)']", "3: 'Bash(git diff:*)' would stand for all of Bash"),
        ("disallowedTools: Bash(rm:*)", "3: 'Bash(rm:*)' would stand for all of Bash"),
        ("disallowedTools: [Wirte]", "3: unknown tool 'Wirte'. Did you mean 'Write'?"),
        (
            "hooks: {PreToolUse: [{command: lint}]}",
            "3: `hooks.PreToolUse` has an entry with no `hooks` list",
        ),
        ("access: chek", "3: unknown access 'chek'. Did you mean 'check'?"),
        ("extends: codr", "3: unknown role 'codr'. Did you mean 'coder'?"),
        ("max_turns: many", "3: 'max_turns' must be a whole number"),
        ("memory: project", "3: 'memory' gives reviewer Write and Edit"),
        ("triggers_on: [{fact: langauge}]", "3: unknown fact 'langauge'. Did you mean 'language'?"),
        ("triggers_on: ['!docs']", "3: '!docs' is not a usable pattern"),
        ("tools: [Edit]\n    access: check", "3: reviewer has tools that edit"),
        ("model: opus\n  - name: reviewer", "4: the role 'reviewer' is already defined on line 2"),
        ("model: opus\n  - name: ../../evil", "4: '../../evil' cannot be a name"),
        (
            "model: opus\n  - name: auditer",
            "4: the role 'auditer' has no 'description'. Did you mean 'auditor'?",
        ),
        (
            "extends: auditor\n  - {name: auditor, extends: reviewer}",
            "4: 'extends' goes round in a circle",
        ),
    ],
)
def test_a_fault_is_named_with_its_file_and_line(second_line, message):
    with pytest.raises(AgentteamError) as raised:
        roles(f"roles:\n  - name: reviewer\n    {second_line}\n")
    assert str(raised.value).startswith(f"layer0.yaml:{message}")


def test_an_empty_library_changes_nothing():
    assert roles("# nothing yet\n", "roles:\n") == BUILT_IN
