import re
import tomllib

import pytest
import yaml
from hypothesis import given, strategies

from agentteam.claude_code.names import MODEL_ALIASES
from agentteam.clients.portable import WITHOUT_SHELL
from agentteam.clients.render import known_clients, skill_folders
from agentteam.probing.facts import Facts
from agentteam.team.library import load_library
from agentteam.team.model import Config, Member, Role, Team
from tests.clients.teams import (
    EVERY_WORKFLOW,
    LIVE_TEXT,
    OTHERS,
    PROJECT,
    WITH_LIVE_TEXT,
    agent_file,
    init,
    roles_of,
)
from tests.support.repos import snapshot

WITHOUT_A_SHELL = ("opencode", "gemini", "copilot")


def parsed(text):
    """The settings and the prompt, by parsers that are not ours."""
    if not text.startswith("---\n"):
        settings = tomllib.loads(text)
        return settings, settings.pop("developer_instructions")
    header, _, body = text.removeprefix("---\n").partition("\n---\n")
    return yaml.safe_load(header), body


def read(root, client, role):
    return parsed(agent_file(root, client, role).read_text())


@pytest.fixture
def team_for(cli, make_folder):
    def make(clients, *flags, files=None):
        root = make_folder(PROJECT | (files or {}))
        init(cli, root, clients, *flags)
        return root

    return make


def denied(*permissions):
    return dict.fromkeys(permissions, "deny")


GEMINI_READS = ["read_file", "grep_search", "glob", "list_directory"]
SETTINGS = {
    "codex": {"reviewer": {"sandbox_mode": "read-only"}, "coder": {}, "test-runner": {}},
    "cursor": {"reviewer": {"readonly": True}, "coder": {}, "test-runner": {}},
    "copilot": {
        "reviewer": {"tools": ["read", "search"]},
        "researcher": {"tools": ["read", "search", "web"]},
        "test-runner": {"tools": ["read", "search", "execute"]},
        "coder": {"tools": ["read", "search", "edit", "execute", "web"]},
        "orchestrator": {
            "tools": ["read", "search", "execute", "agent"],
            "disable-model-invocation": True,
        },
    },
    "gemini": {
        "reviewer": {"tools": GEMINI_READS, "max_turns": 80, "timeout_mins": 80},
        "test-runner": {
            "tools": [*GEMINI_READS, "run_shell_command"],
            "max_turns": 20,
            "timeout_mins": 20,
        },
        "coder": {"max_turns": 60, "timeout_mins": 60},
    },
    "opencode": {
        "reviewer": {
            "mode": "subagent",
            "steps": 80,
            "permission": denied("edit", "bash", "webfetch", "websearch", "skill", "task"),
        },
        "coder": {"mode": "subagent", "steps": 60, "permission": denied("task")},
        "orchestrator": {"mode": "primary", "permission": denied("edit", "webfetch", "websearch")},
    },
}


@pytest.mark.parametrize("client", SETTINGS)
def test_access_becomes_the_clients_own_settings(team_for, client):
    root = team_for([client], *EVERY_WORKFLOW, "--model", "opus")

    for role, expected in SETTINGS[client].items():
        settings, _ = read(root, client, role)
        assert settings.pop("description")
        assert settings == {"name": role, **expected}


@pytest.mark.parametrize("client", OTHERS)
def test_every_file_loads_and_holds_nothing_of_claude_code(team_for, client):
    library = (
        "roles: [{name: coder, color: blue, skills: [style], isolation: worktree, effort: high}]"
    )
    root = team_for([client], *EVERY_WORKFLOW, files={".agentteam/roles.yaml": library})
    words = "maxTurns|disallowedTools|worktree|Bash|SendMessage|claude --agent"
    claudes = rf"\b({'|'.join(MODEL_ALIASES)}|{words})\b"

    for role in roles_of(root, client):
        text = agent_file(root, client, role).read_text()
        assert re.findall(claudes, text) == []
        assert list(known_clients()[client].load_problems(text)) == []
    assert not (root / ".claude/agents").exists()
    # Copilot takes its hooks from there.
    assert (root / ".claude/settings.json").exists() == (client == "copilot")


def test_the_orchestrator_is_written_only_where_a_session_can_be_an_agent(team_for):
    root = team_for(known_clients(), "--workflow", "research")

    with_leader = {client for client in known_clients() if "orchestrator" in roles_of(root, client)}
    assert with_leader == {"claude", "opencode", "copilot"}
    assert (
        "opencode --agent orchestrator" in read(root, "opencode", "orchestrator")[0]["description"]
    )


@pytest.mark.parametrize("client", WITHOUT_A_SHELL)
def test_a_role_without_a_shell_is_not_told_to_use_one(team_for, client):
    root = team_for([client], *EVERY_WORKFLOW)

    for role in (
        "reviewer",
        "auditor",
        "spec-reviewer",
        "critic",
        "architect",
        "planner",
        "researcher",
    ):
        settings, prompt = read(root, client, role)
        assert "It has no shell" in settings["description"]
        assert "You have no shell here." in prompt
        assert (
            re.findall(
                r"diff yourself|own diff|may run|run only|run a check|you ran",
                " ".join(prompt.split()),
            )
            == []
        )
    assert "Review against `CONTRIBUTING.md`" in read(root, client, "reviewer")[1]
    assert "`npm test`" in read(root, client, "test-runner")[1]


@pytest.mark.parametrize("phrase", WITHOUT_SHELL)
def test_each_reworded_phrase_is_still_in_a_prompt(phrase):
    assert any(
        phrase in " ".join(role.prompt_body.split()) for role in load_library().roles.values()
    )


@pytest.mark.parametrize("client", ["codex", "cursor"])
def test_a_reviewer_that_keeps_its_shell_has_claude_codes_prompt(team_for, client):
    root = team_for(["claude", client])

    assert read(root, client, "reviewer")[1].strip() == read(root, "claude", "reviewer")[1].strip()


def test_commands_allowed_in_the_config_give_the_shell_back(cli, make_folder):
    config = 'format = 1\nclients = ["copilot"]\n[allow.reviewer]\ncommands = ["npm run bench"]\n'
    root = make_folder(PROJECT | {".agentteam/config.toml": config})
    init(cli, root, [])

    settings, prompt = read(root, "copilot", "reviewer")
    assert settings["tools"] == ["read", "search", "execute"]
    assert "no shell" not in prompt


@pytest.mark.parametrize(
    ("entry", "tools"),
    [
        ("access: inspect", ["read", "search", "web"]),
        ("access: check", ["read", "search", "execute", "web"]),
        ("tools: [Read, mcp__db__query]", ["read"]),
        ("disallowedTools: 'Bash, WebFetch, WebSearch'", ["read", "search", "edit"]),
        ("disallowedTools: 'Edit, Write'", ["read", "search", "execute", "web"]),
    ],
)
def test_a_role_of_ones_own_gets_no_more_than_it_has_in_claude_code(team_for, entry, tools):
    basics = "name: mine, description: Mine., prompt_body: Do it., include: always"
    library = f"roles: [{{{basics}, {entry}}}]"
    root = team_for(["copilot"], files={".agentteam/roles.yaml": library})

    assert read(root, "copilot", "mine")[0]["tools"] == tools


@pytest.mark.parametrize(
    ("client", "changes"),
    [
        ("codex", {}),
        ("cursor", {}),
        ("gemini", {"${HOME}": "$HOME", "${DIR}": "${DIR-}"}),
        ("opencode", {"!`": "! `"}),
        ("copilot", {"{{cwd}}": "{{ cwd }}"}),
    ],
)
def test_text_is_made_inert_for_each_client_and_otherwise_kept(team_for, client, changes):
    expected = LIVE_TEXT
    for live, inert in changes.items():
        expected = expected.replace(live, inert)

    assert expected in read(team_for([client], files=WITH_LIVE_TEXT), client, "reviewer")[1]


AWKWARD = strategies.lists(
    strategies.sampled_from(
        ['"', "'", "\\", "\n", "---", "${", "}", "a", "$", ": ", " #", "\x7f", "\x00", "é", "😀"]
    )
).map("".join)


@pytest.mark.parametrize("client", OTHERS)
@given(
    description=AWKWARD,
    prompt=AWKWARD,
    name=strategies.sampled_from(["mine", "true", "no", "null"]),
)
def test_any_text_gives_a_file_that_loads(client, name, description, prompt):
    member = Member(Role(name, f"Does {description}.", prompt), f"Do {prompt}")
    text = known_clients()[client].agent_text(
        member, Team((member,), {}, (), (), Facts(), Config())
    )

    settings, body = parsed(text)
    assert settings["name"] == name
    assert set(settings) <= {"name", "description", "mode", "permission", "tools"}
    assert list(known_clients()[client].load_problems(text)) == []
    if client != "gemini":  # Its prompt is changed, to make `${...}` inert.
        assert f"Do {prompt}" in body


def test_cursor_can_read_the_header_line_by_line(team_for):
    header = agent_file(team_for(["cursor"]), "cursor", "reviewer").read_text().split("---\n")[1]

    fields = dict(line.split(": ", 1) for line in header.splitlines())
    assert (list(fields), fields["name"], fields["readonly"]) == (
        ["name", "description", "readonly"],
        "reviewer",
        "true",
    )


def test_a_role_named_like_a_built_in_agent_is_refused_for_that_client_only(cli, make_folder):
    library = "roles:\n  - name: plan\n    extends: planner\n    include: always\n"
    root = make_folder(PROJECT | {".agentteam/roles.yaml": library})
    before = snapshot(root)

    refused = cli("init", root, "--yes", "--client", "opencode")

    assert (refused.code, snapshot(root)) == (2, before)
    assert ".agentteam/roles.yaml:2: OpenCode has a built-in agent named 'plan'" in refused.err
    init(cli, root, ["gemini"])


def test_no_role_of_the_library_is_named_like_a_built_in_agent():
    taken = {name for client in known_clients().values() for name in client.built_in_agents}

    assert taken.isdisjoint(load_library().roles)


def test_the_users_own_claude_agent_is_not_shadowed_and_clients_that_cannot_see_it_get_the_role(
    team_for,
):
    own = {".claude/agents/reviewer.md": "---\nname: reviewer\ndescription: Mine.\n---\nMy way.\n"}
    root = team_for(known_clients(), files=own)

    assert {client for client in OTHERS if "reviewer" in roles_of(root, client)} == {
        "codex",
        "opencode",
        "gemini",
    }
    assert "Review against `CONTRIBUTING.md`" in read(root, "codex", "reviewer")[1]


@pytest.mark.parametrize(
    ("clients", "folders"),
    [
        ("claude", {".claude/skills"}),
        ("opencode", {".agents/skills"}),
        ("cursor copilot opencode claude", {".claude/skills"}),
        ("opencode codex gemini cursor", {".agents/skills"}),
        ("copilot claude gemini", {".agents/skills", ".claude/skills"}),
    ],
)
def test_skills_go_in_the_fewest_folders(clients, folders):
    assert set(skill_folders([known_clients()[name] for name in clients.split()])) == folders


def test_a_skill_is_the_same_in_both_folders(team_for):
    files = snapshot(team_for(["claude", "codex"], *EVERY_WORKFLOW))

    shared, claudes = (
        {path.removeprefix(folder): text for path, text in files.items() if path.startswith(folder)}
        for folder in (".agents/skills", ".claude/skills")
    )
    assert len(shared) == 6
    assert shared == claudes


def test_the_proposal_says_what_is_enforced_how_to_start_and_what_to_approve(cli, make_folder):
    out = " ".join(
        init(cli, make_folder(PROJECT), ["codex", "gemini"], "--workflow", "gated").out.split()
    )

    assert "Codex: access and workflows are enforced by .codex/hooks.json, once you trust" in out
    assert (
        "Gemini: read-only is enforced: no editing tools and no shell; "
        "only requested of test-runner" in out
    )
    assert "$agent-team TASK in Codex /agent-team TASK in Gemini CLI" in out
    assert "trusted project" in out
    assert "approve the agents" in out
