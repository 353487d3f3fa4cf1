import pytest
from hypothesis import given, strategies

from agentteam.clients.render import known_clients
from tests.clients.teams import OTHERS

TOML = 'name = "a"\ndescription = "d"\ndeveloper_instructions = "p"\n'


def markdown(extra="", body="A prompt."):
    return f"---\nname: a\ndescription: d\n{extra}\n---\n{body}\n"


def problems(client, text):
    return list(known_clients()[client].load_problems(text))


@pytest.mark.parametrize(
    ("client", "text", "line", "cause"),
    [
        ("codex", TOML + "max_turns = 3", 4, "does not take `max_turns`"),
        ("codex", TOML + 'tools = ["read"]', 4, "does not take `tools`"),
        ("codex", TOML + 'model = "inherit"', 4, "only Claude Code knows"),
        ("codex", TOML + "model = ", 4, "is not valid TOML"),
        ("codex", TOML.replace('"p"', '" "'), 3, "has no `developer_instructions`"),
        ("opencode", markdown("tools: Read, Grep"), 4, "`tools` does not map"),
        ("opencode", markdown("tools: [read]"), 4, "`tools` does not map"),
        ("opencode", markdown("color: blue"), 4, "`color`"),
        ("opencode", markdown("mode: helper"), 4, "`mode`"),
        ("opencode", markdown("steps: 0"), 4, "`steps`"),
        ("opencode", markdown("model: sonnet"), 4, "only Claude Code knows"),
        ("opencode", "<!-- ours -->\n" + markdown(), 1, "does not start with frontmatter"),
        ("gemini", markdown("maxTurns: 3"), 4, "unknown key `maxTurns`"),
        ("gemini", markdown("tools: read_file, glob"), 4, "not a list"),
        ("gemini", markdown("tools: [glob, Bash]"), 4, "'Bash' is a tool of Claude Code"),
        ("gemini", markdown("timeout_mins: soon"), 4, "`timeout_mins`"),
        ("gemini", markdown().replace("name: a", "name: Reviewer"), 2, "not a usable name"),
        ("gemini", markdown().replace("name: a\n", ""), 1, "has no `name`"),
        ("gemini", markdown(body="First.\nSee ${HOME}."), 7, "`${HOME}`"),
        ("gemini", markdown("tools: [glob"), 5, "the frontmatter"),
        ("copilot", "A prompt.", 1, "does not start with frontmatter"),
        ("copilot", "---\nname: a\n---\nA prompt.", 1, "has no `description`"),
        ("copilot", "---\ndescription: Use when: asked\n---\nA prompt.", 2, "the frontmatter"),
        ("cursor", markdown(body=""), 1, "has no prompt"),
        ("cursor", markdown('readonly: "true"'), 4, "in quotes"),
    ],
)
def test_a_file_that_the_client_would_drop(client, text, line, cause):
    (problem,) = problems(client, text)

    assert cause in problem.cause
    assert problem.line == line
    assert problem.hint


@pytest.mark.parametrize(
    ("client", "text"),
    [
        ("codex", TOML + 'model_reasoning_effort = "high"\n[tools]\nweb_search = true'),
        ("opencode", "A prompt with no header.\n\n---\n\nMore."),
        (
            "opencode",
            markdown(
                'tools: {write: false}\ncolor: "#3366ff"\nmodel: vendor/model\ntemperature: 0.1'
            ),
        ),
        (
            "gemini",
            markdown(
                "model: inherit\ntemperature: 0.2\ntools: [mcp_db_query]", "On ${today}, see $HOME."
            ),
        ),
        (
            "gemini",
            "---\n- kind: remote\n  name: far\n  agent_card_url: https://example.invalid\n---\n",
        ),
        ("copilot", markdown("tools: Read, Grep\nhandoffs: []")),
        ("cursor", "A prompt with no header."),
    ],
)
def test_a_file_that_the_client_accepts(client, text):
    assert problems(client, text) == []


KEYS = strategies.sampled_from(
    ["name", "description", "tools", "model", "mode", "color", "steps", "readonly", "1"]
)
VALUES = strategies.sampled_from(
    ["", "[]", "[[1]]", "[{}]", "{}", "{a = 1}", "{a: [1]}", "3", "true", '"x"', "'", "*a"]
)


@pytest.mark.parametrize("client", OTHERS)
@given(strategies.dictionaries(KEYS, VALUES))
def test_values_of_the_wrong_shape_are_reported_and_never_raised(client, fields):
    toml = "".join(f"{key} = {value}\n" for key, value in fields.items())
    header = "---\n" + toml.replace(" = ", ": ") + "---\n"

    assert all(problem.cause for problem in problems(client, toml if client == "codex" else header))
