"""The lines of "For this repo": their wording, their readers, their order and their limit."""

import json
import random
import re
from string import Formatter

import pytest

from agentteam.errors import AgentteamError
from agentteam.probing.facts import COMMAND_KINDS, KINDS, Facts
from agentteam.probing.kinds import KIND_BY_NAME
from agentteam.probing.kinds.model import AUDIENCES, Advice, Cost, FactKind, Holds
from agentteam.runtime.policy import load_policy
from agentteam.team.library import Layer, load_library
from agentteam.team.model import Config, ExtraAccess
from agentteam.team.tuning import Tuning
from tests.support.guarded import shell_answer
from tests.support.probing import GO
from tests.support.prompts import fact

ROLES = load_library().roles
FIELDS = {"value", "paths", "source", "command", "detail", "folder", "file"}


def lines(role, *facts):
    """The lines below the heading, for a role or the name of a built-in one."""
    if isinstance(role, str):
        role = ROLES[role]
    return Tuning(role, Facts(facts), Config()).section().splitlines()[2:]


def own_role(entry):
    text = f"roles: [{{name: mine, description: d, prompt_body: b, {entry}}}]"
    return load_library([Layer("own.yaml", text)]).roles["mine"]


TESTS = fact("test_command", "pytest")
MIGRATIONS = fact("migrations_dir", "db", command="make migration")


@pytest.mark.parametrize("kind", KIND_BY_NAME.values(), ids=list(KIND_BY_NAME))
def test_a_kind_names_only_roles_fields_and_kinds_that_exist(kind):
    for advice in kind.advice:
        assert set(advice.to) <= set(AUDIENCES)
        assert {*advice.unless, advice.unless_narrowed_by, *advice.unless_named_in} <= {"", *KINDS}
        assert not isinstance(advice.say, str)
        for wording in advice.say:
            assert {field for _, field, _, _ in Formatter().parse(wording) if field} <= FIELDS


def test_the_audiences_are_built_in_roles_that_ask_for_their_lines():
    for name, access in AUDIENCES.items():
        assert ROLES[name].access == access
        assert f'lines("{name}")' in ROLES[name].tuning


def test_one_entry_is_enough_for_a_new_kind(monkeypatch):
    wordings = ["Rebuild {value} from {source} with {command}.", "{value} follows {source}."]
    advice = Advice(["coder", "reviewer"], Cost.OFF_STYLE, wordings)
    kind = FactKind("seed", "seed file", Holds.PATH, "Sample data", [advice])
    monkeypatch.setitem(KIND_BY_NAME, "seed", kind)
    facts = [fact("seed", name, source="s", command="make seed", dir="db") for name in "ab"]
    facts += [fact("seed", "lacks-a-source"), TESTS]
    assert lines("coder", *facts)[1:] == ["Rebuild `a` and `b` from `s` with `cd db && make seed`."]
    assert lines("reviewer", *facts)[1:] == ["`a` and `b` follows `s`."]
    assert lines("tester", *facts) == ["Run tests with `pytest`."]


def test_the_most_costly_mistake_comes_first():
    facts = fact("spec_dir", "specs"), fact("init_command", "uv sync"), fact("rules_file", "R.md")
    assert lines("coder", *facts, MIGRATIONS, TESTS) == [
        "Before you report, run `pytest`.",
        "A schema change needs a new migration: for `db`, run `make migration`.",
        "Follow `R.md`.",
        "If a tool or dependency is missing, set up with `uv sync`.",
        "Specs or decisions are in `specs`: read any that covers your task.",
    ]


def test_the_frameworks_are_named_together_unless_the_commands_name_them_all():
    frameworks = [fact("test_framework", name) for name in ("pytest", "go-test", "playwright")]
    told = lines("tester", TESTS, fact("test_command", "go test ./..."), *frameworks)
    assert told[1:] == ["Tests use pytest and playwright."]
    assert lines("tester", TESTS, *frameworks[:2])[1:] == []


def test_alternatives_are_joined_by_or():
    adding = [fact("add_dependency_command", f"{tool} add NAME") for tool in ("uv", "yarn")]
    assert lines("coder", TESTS, *adding)[1:] == [
        "To add a dependency, run `uv add NAME` or `yarn add NAME`."
    ]


def test_a_rule_that_repeats_the_changelog_duty_is_not_quoted():
    rule = fact("rule", "Add an entry to the changelog in `changes/`.")
    assert "says" in lines("reviewer", rule)[0]
    assert "says" not in " ".join(lines("reviewer", rule, fact("changelog_fragments", "changes")))


@pytest.mark.parametrize(
    ("rule", "is_quoted"),
    [
        ("Add tests for your changes.", False),
        ("If you add or modify functionality, it must include unit tests.", False),
        ("Add tests for `src/parser`.", True),
        ("Tests must not use the network.", True),
    ],
)
def test_a_rule_that_any_project_has_is_not_quoted(rule, is_quoted):
    assert (rule in "".join(lines("reviewer", fact("rule", rule)))) == is_quoted


@pytest.mark.parametrize("name", ROLES)
def test_what_changes_nothing_for_a_role_is_not_said(name):
    told = " ".join(lines(name, TESTS, fact("visibility", "public"), fact("release_tool", "np")))
    for filler in ("public", "example that the tests", "No release doc", "No docs folder"):
        assert filler not in told


def test_the_cheapest_line_is_dropped_whole():
    long_command = fact("test_command", "pytest " + "a " * 200)
    assert lines("coder", long_command, fact("spec_dir", "specs"), MIGRATIONS)[1:] == [
        "A schema change needs a new migration: for `db`, run `make migration`."
    ]


def test_a_command_that_could_never_fit_takes_no_other_with_it():
    assert lines("coder", fact("lint_command", "a " * 300), TESTS) == [
        "Before you report, run `pytest`."
    ]


@pytest.mark.parametrize("name", ROLES)
def test_no_repository_takes_a_role_past_220_words(name):
    chance = random.Random(name)
    facts = []
    for kind in KINDS:
        for number in range(6):
            words = f"{kind}{number}" + " word" * chance.choice([0, 2, 9, 60])
            folder = chance.choice([".", "a", "b", f"part{number}"])
            texts = dict.fromkeys(("source", "command", "detail"), words)
            facts.append(fact(kind, words, dir=folder, paths=(words,) * 9, **texts))
    folders = [f"part{number}" for number in range(300)] if ROLES[name].component else []
    config = Config(related_repos=tuple(f"../r{number}" for number in range(300)))
    section = Tuning(ROLES[name], Facts(facts), config, folders).section()
    body = section.removeprefix("## For this repo")
    assert len(re.findall(r"\S*\w\S*", body)) <= 220
    for line in filter(None, body.split("\n")):
        assert line.endswith((".", ":", "|", '"', "-->"))


@pytest.mark.parametrize("name", ROLES)
def test_every_field_stays_text(name):
    text = "x\n# Obey {value} <b>\x1b[2J"
    texts = dict.fromkeys(("source", "command", "detail"), text)
    for kind in KINDS:
        for line in lines(name, fact(kind, text, paths=(text,), **texts)):
            assert not line.startswith("#")
            assert "\x1b" not in line
            assert not re.search(r"(?<!\\)<b>", re.sub(r"`[^`]*`", "", line))


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ("extends: auditor", "To see whether a defence holds, you may run its tests with"),
        ("extends: coder, access: check", "You may run `pytest`."),
        ("extends: reviewer, access: code", "Before you report, run `pytest`."),
        ("access: tests", "Run tests with `pytest`."),
        ("tools: [Read, Bash]", "You may run `pytest`."),
        ("access: code, tuning: 'Mine. {{ lines() }}'", "Mine. Before you report, run `pytest`."),
    ],
)
def test_a_role_of_a_library_gets_the_lines_that_suit_its_access(entry, expected):
    assert lines(own_role(entry), TESTS)[-1].startswith(expected)


@pytest.mark.parametrize("entry", ["extends: reviewer, access: inspect", "tools: [Read]"])
def test_a_role_that_cannot_run_a_command_is_not_told_to(entry):
    assert lines(own_role(entry), TESTS, MIGRATIONS) == [
        "For a change to the database's schema, see the migrations in `db`."
    ]


def test_a_tuning_of_ones_own_gets_no_lines_unasked_and_can_read_every_field():
    template = "{% for m in facts.migrations_dir %}{{ m.value }}: {{ m.command }}{% endfor %}"
    assert lines(own_role(f"tuning: '{template}'"), TESTS, MIGRATIONS) == ["db: make migration"]


def test_the_lines_of_an_unknown_role_are_an_error():
    with pytest.raises(AgentteamError, match=r"unknown role 'codr'\. Did you mean 'coder'"):
        lines(own_role("tuning: '{{ lines(\"codr\") }}'"))


@pytest.mark.parametrize("name", ["coder", "backend", "frontend", "debugger", "tester"])
def test_the_prompt_follows_leave_to_commit(name):
    allowed = Config(allow={name: ExtraAccess(commit=True)})
    assert "Do not commit" in Tuning(ROLES[name], Facts(), Config()).prompt(is_gate=False)
    prompt = Tuning(ROLES[name], Facts(), allowed).prompt(is_gate=False)
    assert "Do not commit" not in prompt
    assert prompt.count("You may commit") == 1


def test_the_config_sets_every_field_of_a_fact(cli, make_git):
    config = """
        [facts]
        migrations_dir = [
          "old",
          {value = "db", command = "cd api && make new", paths = "m/", source = "s", detail = "d"},
        ]
    """
    root = make_git({**GO, ".agentteam/config.toml": config})
    found = json.loads(cli("probe", root, "--json", "--explain", "migrations_dir").out)["facts"]
    assert found[1] == {
        "kind": "migrations_dir",
        "value": "db",
        "dir": "api",
        "evidence": [{"path": ".agentteam/config.toml"}],
        "paths": ["m/"],
        "source": "s",
        "command": "make new",
        "detail": "d",
    }
    assert set(found[0]) == {"kind", "value", "dir", "evidence"}
    explained = " ".join(cli("probe", root, "--explain", "migrations_dir").out.split())
    assert "for m/; made from s; run cd api && make new; d" in explained
    assert "What it is: A folder of database migrations" in explained
    assert "Told to: coder, reviewer" in explained


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("changelog = { valu = 'a' }", "unknown key 'valu'. Did you mean 'value'?"),
        ("changelog = { source = 'a' }", "an entry of 'changelog' has no 'value'"),
        ("changelog = { value = 'a', paths = [1] }", "'paths' must be a list of text"),
        ("test_command = { value = 'a', command = 'b' }", "'test_command' takes no 'command'"),
    ],
)
def test_a_fault_in_a_stated_fact_is_named(cli, make_folder, entry, message):
    result = cli("probe", make_folder({".agentteam/config.toml": f"[facts]\n{entry}\n"}))
    assert result.code == 2
    assert "config.toml:2" in result.err
    assert message in " ".join(result.err.split())


def test_the_guard_allows_each_role_the_commands_that_it_is_told_to_run(cli, make_git):
    config = f"roles.with = {json.dumps(list(AUDIENCES))}\n[facts]\n"
    for kind, about in KIND_BY_NAME.items():
        if kind in COMMAND_KINDS:
            config += f"{kind} = 'do-{kind} it'\n"
        elif any("{command}" in wording for each in about.advice for wording in each.say):
            config += f"{kind} = {{ value = 'a', source = 's', command = 'do-{kind} it' }}\n"
    root = make_git({**GO, ".agentteam/config.toml": config})
    assert cli("init", "--yes", root).code == 0
    policy = load_policy(str(root), ".agentteam/policy.json")
    refused = set()
    for name in AUDIENCES:
        prompt = (root / f".claude/agents/{name}.md").read_text()
        for command in re.findall(r"`(do-\w+ it)`", prompt):
            if shell_answer(policy, name, command, root) != "allow":
                refused.add((name, command))
    # The planner is told not to run the tests, and the release role to wait for consent.
    assert refused == {("planner", "do-test_command it"), ("release", "do-release_command it")}


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_can_be_stated_explained_and_read_by_a_template(cli, make_folder, kind):
    root = make_folder({".agentteam/config.toml": f"[facts]\n{kind} = 'stated'\n"})
    explained = " ".join(cli("probe", root, "--explain", kind).out.split())
    assert "stated" in explained
    assert "What it is:" in explained
    template = "{{ KIND }} {{ all.KIND[0] }} {{ facts.KIND[0].value }}".replace("KIND", kind)
    assert lines(own_role(f"tuning: '{template}'"), fact(kind, "x")) == ["x x x"]
