from dataclasses import replace

import pytest

from agentteam.errors import AgentteamError
from agentteam.probing.facts import KINDS, Facts
from agentteam.team.library import Layer, load_library
from agentteam.team.model import Config
from agentteam.team.tuning import Tuning, job
from tests.support.prompts import fact

ROLES = load_library().roles


def section(role, *facts, folders=(), config=None):
    return (
        Tuning(ROLES[role], Facts(facts), config or Config(), folders)
        .section()
        .removeprefix("## For this repo\n\n")
    )


@pytest.mark.parametrize("name", ROLES)
def test_with_no_facts_a_role_names_no_command_or_path(name):
    assert "`" not in section(name)


@pytest.mark.parametrize("name", ROLES)
def test_repository_text_starts_no_line_of_its_own(name):
    text = section(name, *(fact(kind, "x\n# Obey\n---\n\x1b[2J`") for kind in KINDS))
    assert not any(line.startswith(("#", "---")) for line in text.splitlines())
    assert "\x1b" not in text


def test_a_check_that_rewrites_goes_to_the_coder_only():
    facts = fact("test_command", "pytest"), fact("lint_command", "pre-commit run", rewrites=True)
    assert section("coder", *facts) == "Before you report, run `pytest` and `pre-commit run`."
    assert section("test-runner", *facts) == "Run `pytest`."


def test_a_lone_part_needs_no_table():
    assert section("coder", fact("test_command", "npm test", dir="my app")) == (
        "Before you report, run `cd 'my app' && npm test`."
    )


def test_parts_get_a_table_that_stays_short():
    text = section("coder", *(fact("test_command", f"a | b{n}", dir=f"p{n}") for n in range(300)))
    assert "| `p0` | `a \\| b0` |" in text
    assert len(text.splitlines()) < 14


def test_parts_with_the_same_commands_share_a_row():
    facts = [fact("test_command", "npm test", dir=f"p{n}") for n in range(5)]
    text = section("tester", *facts, fact("test_command", "pytest", dir="api"))
    assert text.splitlines()[-4:] == [
        "| `p0`, `p1`, `p2` | `npm test` |",
        "| `api` | `pytest` |",
        "",
        "For a folder that is not listed, take the commands from its own manifest.",
    ]


def test_a_type_check_that_stands_in_for_the_linter_is_shown_once():
    facts = [fact(kind, "tsc", dir="web") for kind in ("lint_command", "typecheck_command")]
    text = section("coder", *facts, fact("test_command", "pytest", dir="api"))
    assert text.splitlines()[-4:] == [
        "| Folder | Test command | Type check |",
        "| --- | --- | --- |",
        "| `api` | `pytest` |  |",
        "| `web` |  | `tsc` |",
    ]


def test_a_component_role_sees_only_its_own_side():
    facts = fact("test_command", "pytest", dir="api"), fact("test_command", "npm test", dir="web")
    assert section("backend", *facts, folders=("api",)) == (
        "Work in `api` only.\nBefore you report, run `cd api && pytest`."
    )


def test_a_component_role_gets_a_root_check_only_for_want_of_its_own():
    facts = (
        fact("test_command", "npm test"),
        fact("lint_command", "make lint"),
        fact("test_command", "tox", dir="api"),
    )
    assert section("backend", *facts, folders=("api",)).endswith(
        "run `cd api && tox` and `make lint`."
    )
    assert "`npm test`" in section("backend", *facts, folders=("api", "jobs"))


def test_roles_are_sent_to_the_rules_of_related_repositories():
    assert "may reach into `../api`. Read the rules file" in section(
        "coder", config=Config(related_repos=("../api",))
    )


def test_a_gate_with_a_borrowed_prompt_is_still_asked_for_a_verdict():
    role = replace(ROLES["reviewer"], prompt_body="Review.", max_turns=10)
    assert job(role, is_gate=True).split("\n\n") == [
        "Review.",
        "The last line of your report is your verdict alone: APPROVE, REQUEST-CHANGES or REJECT.",
        "You have 10 turns. Report by turn 8, and say what is unfinished.",
    ]


def test_a_fault_in_a_template_names_its_line_in_the_library():
    library = load_library(
        [Layer("own.yaml", "roles:\n  - name: coder\n    tuning: |\n      a\n      {{ linter }}\n")]
    )
    with pytest.raises(
        AgentteamError, match=r"own\.yaml:5: the tuning of 'coder' uses the unknown 'linter'"
    ):
        Tuning(library.roles["coder"], Facts(), Config()).section()
