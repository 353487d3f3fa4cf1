import pytest

from agentteam.claude_code.frontmatter import agent_name, as_loaded, as_written, tool_names


def agent(*lines):
    return "\n".join(["---", *lines, "---", "Body.", ""])


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (agent("name: a", "description: Use when: it rains"), "a"),
        (agent("name: a", "description: `a` at work", "tools: [Read, Grep]"), "a"),
        (agent("name: 01-impl", "description: >-", "  folded", "", "  text"), "01-impl"),
        ("\ufeff" + agent("name: a", "description: b").replace("\n", "\r\n"), "a"),
        ("\n" + agent("name: a", "description: b"), None),
        ("<!-- note -->\n" + agent("name: a", "description: b"), None),
        (agent("name: b", "description: b", "name: a"), "a"),
        (agent("name: a", "description: b", "tools:", "\t- Read"), "a"),
        (agent("  name: a", "  description: b"), "a"),
        (agent("{name: a, description: b}"), "a"),
        (agent('name: "007"', "description: b"), "007"),
        *(
            (agent(f"name: {name}", "description: b"), None)
            for name in ("1.5", "007", "0x10", "-a")
        ),
        (agent("name: a", "description: [b]"), None),
        (agent("name: a"), None),
        (agent("name: 12", "description: b"), None),
        (agent("name: a:b", "description: b"), None),
        (agent("name: a", 'description: "cut --- short"'), None),
        (agent("name: a", "description: b", "stray words"), None),
        (agent("- a list"), None),
        (agent("name: a", "description: b", "x:", "  " + "[" * 5000), None),
        ("---\nname: a\ndescription: b\n", None),
    ],
)
def test_an_agent_loads_when_the_client_would_load_it(text, name):
    assert agent_name(text) == name


def test_fields_keep_their_text_comments_and_lines():
    text = agent(
        "name: a",
        "",
        "# Why",
        "tools:",
        "- Read",
        "# not yet",
        "- Grep",
        "model: opus # dear",
        "# End",
    )
    header = as_written(text)
    assert [(each.key, each.line, each.comments, each.value) for each in header.fields] == [
        ("name", 2, "", "a"),
        ("tools", 5, "\n# Why\n", ["Read", "Grep"]),
        ("model", 9, "", "opus"),
    ]
    assert (header.head + header.body, header.body_line) == (text, 12)


def test_the_client_stops_at_dashes_in_a_comment():
    text = agent("name: a", "description: b", "# -----", "tools: Read")
    assert (as_written(text).get("tools"), as_loaded(text).get("tools")) == ("Read", None)


def test_a_broken_header_names_its_line_and_keeps_the_sound_fields():
    header = as_written(agent("name: a", "hooks:", "  a: 1", " b: 2"))
    assert (header.error.line, header.get("name")) == (5, "a")


@pytest.mark.parametrize("value", ["Read,Bash(a, b)", "Read Bash(a, b)", ["Read", "Bash(a, b)", 3]])
def test_tool_names(value):
    assert tool_names(value) == ["Read", "Bash(a, b)"]


def test_a_header_past_the_limit_is_refused_and_kept_whole():
    text = "---\n" + "a: b\n" * 2001 + "---\nBody\n"
    header = as_written(text)
    assert (header.error.cause, header.head + header.body) == (
        "the frontmatter is over the limit of 2,000 lines",
        text,
    )
