import pytest

from agentteam.probing.facts import Facts
from agentteam.team.library import load_library
from agentteam.team.model import OwnAgent
from agentteam.team.orders import Orders
from agentteam.team.own_agents import Match, matches, read_own_agent

READING = ("Read", "Grep")


def matched(*agents):
    return matches(agents, load_library().roles, Facts(), "shop")


@pytest.mark.parametrize(
    ("name", "tools", "role", "is_sure"),
    [
        ("code-reviewer", READING, "reviewer", True),
        ("Code Reviewer", None, "reviewer", True),
        ("senior_code_reviewer", None, "reviewer", True),
        ("shop-test-writer", None, "tester", True),
        ("security-reviewer", READING, "auditor", True),
        ("security-code-reviewer", READING, "auditor", True),
        ("release-manager", ("Bash",), "release", True),
        ("frontend-dev", None, "frontend", True),
        ("android-code-reviewer", READING, "reviewer", False),
        ("contract-reviewer", READING, "reviewer", False),
        ("e2e-test-writer", None, "tester", False),
    ],
)
def test_a_name_and_its_tools_give_the_role(name, tools, role, is_sure):
    (match,) = matched(OwnAgent(name, "", tools))
    assert (match.role, not match.doubt) == (role, is_sure)


@pytest.mark.parametrize(
    ("name", "tools"), [("test-writer", READING), ("deploy-engineer", None), ("previewer", None)]
)
def test_other_agents_fill_no_role(name, tools):
    assert matched(OwnAgent(name, "", tools)) == []


def test_of_two_that_fit_the_more_usual_name_is_sure():
    assert matched(OwnAgent("pr-reviewer", ""), OwnAgent("code-reviewer", "")) == [
        Match("reviewer", "code-reviewer"),
        Match("reviewer", "pr-reviewer", "code-reviewer fits as well"),
    ]


def test_tools_are_read_as_they_were_meant():
    tools = "tools: [read, Bash(git:*), Edit]\ndisallowedTools: Edit"
    text = f"---\nname: a\ndescription: b\n{tools}\n---\n"
    assert read_own_agent("a.md", text).tools == ("Read", "Bash")


@pytest.mark.parametrize(
    "prompt",
    [
        "Never run `npm test`.",
        "Read the diff. **Do NOT** run `npm test`, it is slow.",
        "Don't ever use npm test here.",
        "Run `make check` instead of `npm test`.",
        "Never run these:\n\n- `make all`\n- `npm test`",
        "## Do not\n\n- Run `npm test`",
        "You must not run:\n\n```sh\nnpm test\n```",
        "Never use `npm`.",
    ],
)
def test_a_prohibition_is_found(prompt):
    orders = Orders(prompt)
    assert orders.forbids("npm test")
    assert "npm test" not in [order.text for order in orders.commands()]


@pytest.mark.parametrize(
    "prompt",
    [
        "Run `npm test`.",
        "Never skip `npm test`.",
        "Do not report without running `npm test`.",
        "Never run `npm test --watch`. Run `npm test`.",
        "Never run `npm publish`; run `npm test`.",
        "Never run these:\n\n- `make all`\n\nThen:\n\n```sh\n$ npm test\n```",
    ],
)
def test_an_order_is_no_prohibition(prompt):
    orders = Orders(prompt)
    assert not orders.forbids("npm test")
    assert "npm test" in [order.text for order in orders.commands()]


@pytest.mark.parametrize(
    ("prompt", "ours", "contradicts"),
    [
        ("Never run `pytest`.", ".venv/bin/pytest", True),
        ("Never run `pytest`. We use `uv`.", "cd api && CI=1 uv run pytest -q", True),
        ("Never run `pytest`.", "python -m pytest", True),
        ("Never run `npm test`.", "npm run test -- --run", True),
        ("Never run `npm run lint`.", "cd web && npm run lint", True),
        ("Do not run the tests yourself.", "go test ./...", True),
        ("Do NOT run tests, builds or linters.", "make test", True),
        ("Do not run the tests.", "make lint", False),
        ("Do not run the tests in watch mode.", "npm test", False),
        ("Use `uv run` instead of `pytest`.", "uv run pytest", False),
        ("Use `./gradlew`, never `gradle`.", "./gradlew test", False),
        ("Never run `npm test`.", "pnpm test", False),
        ("Never run `npm test`.", "npm run test:unit", False),
        ("Never run `go test -race`.", "go test ./...", False),
    ],
)
def test_a_prohibition_holds_however_we_spell_the_command(prompt, ours, contradicts):
    assert Orders(prompt).contradicts(f"Run `{ours}`.") == contradicts
