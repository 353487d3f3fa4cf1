import pytest

from agentteam.errors import AgentteamError
from agentteam.team.library import load_library
from agentteam.team.markdown_role import is_meant_as_agent, markdown_text, read_markdown_role
from tests.support.libraries import agent


def role_of(text, access=""):
    read = read_markdown_role(text, "a.md", access)
    return load_library([read.layer]).roles[read.name]


@pytest.mark.parametrize(
    ("fields", "access", "tools"),
    [
        ([], "code", ()),
        (["tools: '*'"], "code", ()),
        (["tools: Read, Edit"], "code", ("Read", "Edit")),
        (["tools: [read, BASH]"], "check", ("Read", "Bash")),
        (["tools: Read Grep"], "inspect", ("Read", "Grep")),
        (["Tools: Read"], "inspect", ("Read",)),
        (["allowed-tools: Read"], "inspect", ("Read",)),
        (["tools: []"], "inspect", ("Read",)),
        (["tools:"], "inspect", ("Read",)),
        (["tools: Read, Bash(git diff:*), kubectl"], "check", ("Read", "Bash")),
        (["disallowedTools: Write, Edit"], "check", ()),
        (["tools: Read, Write", "disallowedTools: Write"], "inspect", ("Read",)),
        (["tools: Read, Bash", "memory: project"], "check", ("Read", "Bash")),
        (["tools: Read, Write", "access: Docs"], "docs", ("Read", "Write")),
    ],
)
def test_the_access_follows_from_the_tools(fields, access, tools):
    role = role_of(agent("dba", "Job.", *fields))
    assert (role.access, role.tools, role.include) == (access, tools, "always")
    assert "memory" not in role.passthrough


def test_an_access_that_is_asked_for_changes_the_tools():
    assert role_of(agent("dba", "Job.", "tools: Read, Write, Bash"), "check").tools == (
        "Read",
        "Bash",
    )
    assert role_of(agent("dba", "Job.", "tools: Read"), "docs").tools == ("Read", "Edit", "Write")


def test_our_keys_and_the_client_s_are_both_read():
    role = role_of(agent("dba", "A {{ b }}", "maxTurns: 9", "triggers_on: '*.sql'", "color: red"))
    assert (role.max_turns, role.include, role.prompt_body) == (9, "auto", "A {{ b }}")
    assert role.passthrough == {"color": "red"}


def test_an_agent_can_join_a_role_in_the_workflows():
    read = read_markdown_role(agent("dba", "Job.", "joins: reviewer", "when: ['*.sql']"), "a.md")
    library = load_library([read.layer])
    assert library.roles["dba"].when == ("*.sql",)
    assert "dba" in library.workflows["team"].gates


def test_with_extends_the_body_is_added_to_the_parent_s():
    role = role_of(agent("charts", "Check the values.", "extends: reviewer"))
    reviewer = load_library().roles["reviewer"]
    assert role.prompt_body == f"{reviewer.prompt_body}\n\nCheck the values."
    assert role.access == "check"


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (agent("Net 4.8_Expert"), "'Net 4.8_Expert' is named net-4-8-expert"),
        ("---\ndescription: d\n---\nJob.", "it has no 'name', so it is named a"),
        (agent("a", "Job.", "acess: check"), "'acess' is left out (did you mean 'access'?)"),
        (agent("a", "Job.", "tools: Read, psql"), "no such tool: psql"),
        (agent("a", "Job.", "tools: Bash(ls)"), "'Bash(ls)' stands for all of Bash"),
        (agent("a", "Job.", "tools: Read", "memory: user"), "'memory' is left out"),
        (agent("a", "Job.\U000e0041"), "characters that a reader cannot see"),
    ],
)
def test_whatever_is_changed_is_noted(text, note):
    [given] = read_markdown_role(text, "a.md").notes
    assert note in given


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Just notes.", "a.md:1: does not start with frontmatter"),
        ("---\nname: a\n", "a.md:1: the frontmatter is never closed"),
        ("---\nname: a\n---\nJob.", "a.md:1: the agent has no 'description'"),
        (agent("a", ""), "a.md:5: has no prompt"),
        (agent("../a"), "cannot be a name"),
        (agent("default"), "stands for every role"),
        (agent("a", "Job.", "tools: psql"), "a.md:4: Claude Code has none of its tools: psql"),
        (agent("a", "Job.", "tools: {write: false}"), "a.md:4: 'tools' must be a list of text"),
        (agent("a", "Job.", "model: sonet"), "a.md:4: unknown model 'sonet'"),
        (agent("a", "Job.", "tools: Edit", "access: check"), "a.md:4: a has tools that edit"),
        (agent("a", "Job.", "tools: [Read", "x y"), "the frontmatter is not valid YAML"),
        pytest.param(agent("a", "x" * 2**20), "over the limit of 1 MiB", id="large"),
    ],
)
def test_a_file_that_cannot_be_a_role_is_refused_with_its_cause(text, message):
    with pytest.raises(AgentteamError) as refusal:
        read_markdown_role(text, "a.md")
    assert message in str(refusal.value)


def test_the_stored_file_reads_as_the_same_role_without_notes():
    fields = ["tools: Read, psql", "owner: us", "tuning: |\n  a\n  ---\n  b", "color: 'true'"]
    first = read_markdown_role(agent("My DBA", "One: #two\n\n---\n\n\tthree ", *fields), "a.md")
    again = read_markdown_role(markdown_text(first), "b.md")
    assert (again.entry, again.notes) == (first.entry, ())


@pytest.mark.parametrize(
    ("text", "is_agent"),
    [
        (agent("a"), True),
        ("\n" + agent("a"), True),
        ("---\nname: a\n", True),
        ("---\nname: [a\nx y\n---\n", True),
        ("---\ntitle: [a\nx y\n---\n", False),
        ("---\ndescription: A slash command.\n---\n", False),
        ("# Guide\n\nWrite this:\n\n```\n" + agent("a") + "```\n", False),
    ],
)
def test_a_broken_agent_is_told_from_another_document(text, is_agent):
    assert is_meant_as_agent(text) == is_agent
