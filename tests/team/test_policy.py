import pytest

from agentteam.errors import AgentteamError
from agentteam.probing.facts import Fact, Facts
from agentteam.runtime.policy import Grant, load_policy, parse_policy
from agentteam.team.model import Config, ExtraAccess, Member, Role, Team
from agentteam.team.policy import compile_policy, refused_tools


def member(name, access, **fields):
    return Member(Role(name, "", "", access=access, **fields), "")


def team(*facts, **config):
    members = (member("reviewer", "check", tools=("Read", "Bash")), member("coder", "code"))
    return Team(members, {"mine": ".claude/agents/mine.md"}, (), (), Facts(facts), Config(**config))


def test_the_policy_has_a_line_for_each_entry():
    facts = [
        Fact("test_command", "uv run pytest", (), dir="api"),
        Fact("single_test_command", "pytest path/to/test_file.py::test_name", ()),
        Fact("lint_command", "make lint", (), rewrites=True),
        Fact("test_dir", "runtime-tests", ()),
        Fact("test_dir", "packages", ()),
    ]
    text = compile_policy(team(*facts, allow={"coder": ExtraAccess(commit=True)}), ())
    assert [line.strip() for line in text.splitlines()[1:15]] == [
        '"format": 1,',
        '"roles": {',
        '"coder": {"access": "code", "commit": true},',
        '"reviewer": {"access": "check", "tools": ["Read", "Bash"]}',
        "},",
        '"commands": [',
        '["check", ".", "pytest *"],',
        '["check", "api", "uv run pytest"],',
        '["rewrite", ".", "make lint"]',
        "],",
        '"paths": {',
        '"tests": [',
        '"runtime-tests"',
        "],",
    ]


@pytest.mark.parametrize(
    ("command", "pattern"),
    [
        ("mvn test -Dtest=ClassName#methodName", "mvn test -Dtest=*"),
        ("./gradlew :module:test --tests ClassName.methodName", "./gradlew *:test --tests *"),
        ("sbt 'testOnly *ClassName'", "sbt 'testOnly *'"),
        (
            """Rscript -e 'devtools::test(filter = "name")'""",
            """Rscript -e 'devtools::test(filter = "*")'""",
        ),
    ],
)
def test_only_the_name_of_a_single_test_is_left_open(command, pattern):
    text = compile_policy(team(Fact("single_test_command", command, ())), ())
    assert parse_policy(text).commands[0].run == pattern


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_hook_reads_what_was_compiled(tmp_path, encoding):
    text = compile_policy(
        team(related_repos=("../a", "../b"), out_of_scope_repos=("../b",)), (), plugin="team"
    )
    (tmp_path / "policy.json").write_text(text, encoding=encoding, newline="\r\n")
    policy = load_policy(str(tmp_path), "policy.json")
    assert policy.roles["reviewer"] == Grant("reviewer", "check", ("Read", "Bash"))
    assert (policy.related_repos, policy.own_agents, policy.plugin) == (
        ("../a",),
        ("mine",),
        "team",
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{\n<<<<<<< HEAD\n}", r"policy.json:2: is not valid JSON .* Run `agentteam update`"),
        ("[]", "is damaged"),
        ('{"format": 1}', "lacks the key 'roles'"),
        ('{"format": 2}', "newer agentteam"),
        (
            '{"format": 1, "roles": {"a": {"access": "code", "paths": "src"}}}',
            "expected list, found str",
        ),
        ('{"format": 1, "roles": {}, "commands": [["check"]]}', "is damaged"),
        ('{"format": 1, "roles": {}, "own_tools": {"tools": [{"rules": []}]}}', "is damaged"),
        ('{"format": 1, "roles": {}, "own_tools": {"tools": ["anvil"]}}', "is damaged"),
    ],
)
def test_a_damaged_policy_is_an_error_that_names_the_cause(text, message):
    with pytest.raises(AgentteamError, match=message):
        parse_policy(text)


def test_tools_beyond_a_roles_access():
    tools = ["Read", "Bash", "Write", "Agent(coder)"]
    assert refused_tools(member("reviewer", "check"), tools) == ["Write", "Agent(coder)"]
    assert refused_tools(member("tester", "tests"), tools) == ["Agent(coder)"]
    assert refused_tools(member("orchestrator", "inspect", tools=("Agent",)), tools) == ["Write"]
