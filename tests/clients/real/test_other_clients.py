"""What the real clients make of a generated team."""

import json
import re
from contextlib import ExitStack

import pytest

from agentteam.clients.render import known_clients
from tests.clients.teams import EVERY_WORKFLOW, PROJECT, WITH_LIVE_TEXT, init, roles_of
from tests.support.other_clients.programs import Codex, Copilot, Gemini, OpenCode, started
from tests.support.repos import write_files

pytestmark = pytest.mark.clients

SKILLS = {
    "agent-team",
    "agent-team-sliced",
    "agent-team-research",
    "agent-team-gated",
    "agent-team-review",
    "fact-check",
}
SUBAGENTS = {
    *(
        "coder",
        "reviewer",
        "auditor",
        "tester",
        "documenter",
        "release",
        "researcher",
        "planner",
        "critic",
    ),
    *(
        "backend",
        "frontend",
        "fact-checker",
        "spec-reviewer",
        "architect",
        "test-runner",
        "debugger",
    ),
}
BY_REQUEST = [
    word for role in ("documenter", "release", "backend", "frontend") for word in ("--with", role)
]
REVIEWERS_JOB = "Decide whether a change is correct."


@pytest.fixture
def start(cli, make_git, tmp_path):
    """A client in a repository with every role and workflow, for it and any others named."""
    with ExitStack() as stack:

        def start_client(client, *others):
            root = make_git(PROJECT | WITH_LIVE_TEXT)
            init(cli, root, [client.__name__.lower(), *others], *EVERY_WORKFLOW, *BY_REQUEST)
            return stack.enter_context(started(client, root, tmp_path / "client"))

        yield start_client


def named(text):
    return set(re.findall(r"<name>([\w-]+)</name>", text))


def test_codex_loads_every_role_and_each_skill_once(start):
    prompt = start(Codex, "claude").prompt()

    assert set(re.findall(r"\\n([\w-]+): \{\\n", prompt)) >= SUBAGENTS
    assert [skill for skill in SKILLS if prompt.count(f"/{skill}/SKILL.md") != 1] == []


def test_opencode_loads_every_role_and_skill_and_its_reviewer_can_only_read(start):
    lead, reviewer = start(OpenCode).delegate("reviewer")

    assert set(re.findall(r"^- ([\w-]+): ", lead.text, re.MULTILINE)) >= SUBAGENTS
    assert named(lead.text) >= SKILLS
    assert reviewer.tools == {"read", "grep", "glob"}
    assert REVIEWERS_JOB in reviewer.text
    assert "! `echo ran`" in reviewer.text


def test_gemini_loads_every_role_and_skill_and_its_reviewer_can_only_read(start):
    lead, reviewer = start(Gemini).delegate("reviewer")

    assert named(lead.text) >= SUBAGENTS | SKILLS
    assert reviewer.tools == {"read_file", "grep_search", "glob", "list_directory", "complete_task"}
    assert REVIEWERS_JOB in reviewer.text
    assert "$HOME and ${DIR-}_old" in reviewer.text


@pytest.mark.parametrize("others", [[], ["claude"]], ids=["alone", "beside-claude"])
def test_copilot_loads_each_role_once_and_every_skill_and_its_reviewer_can_only_read(start, others):
    copilot = start(Copilot, *others)
    lead, reviewer = copilot.delegate("reviewer")
    offered = re.findall(r"^- \*\*([\w-]+)\*\*: ", lead.text, re.MULTILINE)
    skills = json.loads(copilot.run("skill", "list", "--json").out)

    assert [role for role in SUBAGENTS if offered.count(role) != 1] == []
    assert "orchestrator" not in offered
    assert sorted(skill["name"] for skill in skills if skill["source"] == "project") == sorted(
        SKILLS
    )
    assert reviewer.tools == {"view", "grep", "glob"}
    assert REVIEWERS_JOB in reviewer.text
    assert "{{ cwd }}" in reviewer.text


@pytest.mark.parametrize("client", [OpenCode, Copilot])
def test_the_orchestrator_leads_without_editing_and_its_coder_can_edit(start, client):
    lead, coder = start(client).delegate("coder", "--agent", "orchestrator")

    assert "Lead the team through a workflow." in lead.text
    assert not lead.tools & {"edit", "write", "create"}
    assert coder.tools >= {"edit", "bash"}
    assert "task" not in coder.tools


def test_geminis_tester_can_edit_and_run(start):
    _, tester = start(Gemini).delegate("tester")

    assert tester.tools >= {"write_file", "replace", "run_shell_command"}


def test_codex_drops_the_files_that_our_load_check_objects_to(start):
    codex = start(Codex)
    extras = {
        "sound": 'model = "gpt-5"',
        "capped": "max_turns = 3",
        "listed": 'tools = ["read"]',
        "cut": 'mode = "',
    }
    texts = {
        name: f'name = "own-{name}"\ndescription = "d"\ndeveloper_instructions = "p"\n{extra}\n'
        for name, extra in extras.items()
    }
    write_files(codex.root, {f".codex/agents/{name}.toml": text for name, text in texts.items()})

    passed = {
        name
        for name, text in texts.items()
        if not list(known_clients()["codex"].load_problems(text))
    }
    assert set(re.findall(r"own-(\w+): \{", codex.prompt())) == passed == {"sound"}


def test_gemini_drops_the_files_that_our_load_check_objects_to(start):
    gemini = start(Gemini)
    extras = {
        "sound": "tools: [glob]",
        "unknown-key": "maxTurns: 3",
        "commas": "tools: read_file, glob",
        "foreign-tool": "tools: [Read]",
        "no-turns": "max_turns: 0",
        "colon": "display_name: Use when: asked",
    }
    texts = {
        name: f"---\nname: {name}\ndescription: d\n{extra}\n---\nA prompt.\n"
        for name, extra in extras.items()
    }
    write_files(gemini.root, {f".gemini/agents/{name}.md": text for name, text in texts.items()})
    errors = gemini.run("skills", "list").err

    objected = {
        name for name, text in texts.items() if list(known_clients()["gemini"].load_problems(text))
    }
    assert {role for role in roles_of(gemini.root, "gemini") if f"/{role}.md" in errors} == objected
    assert objected == set(texts) - {"sound"}
