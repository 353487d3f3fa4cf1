import re
from dataclasses import replace

import pytest

from agentteam.errors import AgentteamError
from agentteam.team.config import NEW_CONFIG, parse_config
from agentteam.team.config_saving import config_text
from agentteam.team.library import load_library
from agentteam.team.model import Config, ExtraAccess

LIBRARY = load_library()


def parse(text):
    return parse_config(text, LIBRARY, ["claude", "codex"])


def test_a_new_config_holds_the_defaults():
    assert parse("") == Config()
    assert parse(NEW_CONFIG) == Config(workflows=("team", "review"))


def test_every_key():
    text = """
        format = 1
        workflows = ["team", " Sliced"]
        clients = "codex"
        hooks = false
        plugins = ["acme"]
        related_repos = ["../api"]
        out_of_scope_repos = ["../legacy"]
        roles = { with = ["researcher"], without = ["release"] }
        models = { default = "haiku", coder = "claude-opus-4-1" }
        facts = { test_command = "make check", lint_command = "", spec_dir = ["a","b"], ci = false }
        check.ignore = ["stale-path"]
        [allow.coder]
        commit = true
    """
    assert parse(text) == Config(
        workflows=("team", "sliced"),
        clients=("codex",),
        hooks=False,
        plugins=("acme",),
        related_repos=("../api",),
        out_of_scope_repos=("../legacy",),
        with_roles=("researcher",),
        without_roles=("release",),
        models={"default": "haiku", "coder": "claude-opus-4-1"},
        facts={
            "test_command": ("make check",),
            "lint_command": (),
            "spec_dir": ("a", "b"),
            "ci": (),
        },
        silenced=("stale-path",),
        allow={"coder": ExtraAccess(commit=True)},
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("format = 2", "2: was written by a newer agentteam"),
        (
            "workflow = []",
            "2: the config has the unknown key 'workflow'. Did you mean 'workflows'?",
        ),
        ("workflows = []", "2: 'workflows' is empty"),
        ("clients = ['codx']", "2: unknown client 'codx'. Did you mean 'codex'?"),
        ("[roles]\n\nwith = ['testr']", "4: unknown role 'testr'. Did you mean 'tester'?"),
        ("roles = { with = ['tester'], without = ['tester'] }", "2: 'tester' is in both"),
        ("roles = ['tester']", "2: 'roles' must be a mapping"),
        ("[models]\ncoder = 'opuss'", "3: unknown model 'opuss'. Did you mean 'opus'?"),
        (
            "facts.test_cmd = 'x'",
            "2: unknown kind of fact 'test_cmd'. Did you mean 'test_command'?",
        ),
        ("hooks = 'no'", "2: 'hooks' must be true or false"),
        ("hooks = ", "2: is not valid TOML"),
    ],
)
def test_a_fault_is_named_with_its_line(text, message):
    with pytest.raises(AgentteamError) as raised:
        parse(f"# with = roles, models = workflows\n{text}\n")
    assert str(raised.value).startswith(f".agentteam/config.toml:{message}")


@pytest.mark.parametrize(
    "text",
    [
        NEW_CONFIG,
        '# mine\nroles = { with = ["researcher"] } # why\n'
        'models = { Coder = "haiku", tester = "opus" }',
        '# mine\n[roles]\nwith = ["researcher"] # why\n\n[allow.coder]\ncommit = true\n',
        '# mine\nroles.with = ["researcher"] # why\nmodels.tester = "opus"\n',
    ],
)
def test_saving_choices_keeps_comments_and_other_keys(text):
    saved = parse(text)
    wanted = replace(
        saved,
        workflows=("team", "gated"),
        hooks=False,
        without_roles=("release",),
        models={"coder": "opus"},
        facts={"test_command": ('a "b"',), "lint_command": ()},
    )
    written = config_text(text, saved, wanted)
    assert parse(written) == wanted
    for comment in re.findall(r"#.*", text):
        assert comment in written


def test_comments_inside_a_list_outlast_a_change_to_it():
    text = (
        'workflows = [\n  # ours\n  "team", # daily\n  "gated", # for # billing\n]\n'
        '[models]\ncoder = "opus" # it is worth it\ntester = "haiku"\n'
    )
    saved = parse(text)
    wanted = replace(saved, workflows=("team", "quick"), models={"tester": "haiku"})
    written = config_text(text, saved, wanted)
    assert parse(written) == wanted
    assert '  # ours\n  "team", # daily\n' in written
    assert written.index("# for # billing") < written.index("[models]")
    assert "[models]\n# it is worth it\n" in written


@pytest.mark.parametrize(
    "table",
    ['[models]\ncoder = "opus"', "[roles]\nwith = []", "[allow.coder]\ncommit = true", "[facts]"],
)
@pytest.mark.parametrize(
    "line",
    ['facts = { test_command = "make check" }', 'models = { tester = "haiku" }', 'guard = "watch"'],
)
def test_a_line_added_below_a_table_means_what_it_would_at_the_top(table, line):
    text = f"{table}\n{line} # why\n"
    saved = parse(text)
    assert saved != parse(table)
    assert (saved.facts, saved.guard) == (parse(line).facts, parse(line).guard)
    wanted = replace(saved, hooks=False, models={"coder": "haiku"}, facts={"lint_command": ("x",)})
    written = config_text(text, saved, wanted)
    assert parse(written) == wanted
    assert written.count("# why") == 1


TOO_MANY = str([f"entry{number}" for number in range(501)])


@pytest.mark.parametrize(
    "text",
    [
        f"deny.coder.commands = {TOO_MANY}",
        f"verify.slow = {TOO_MANY}",
        f"adopted.mine.commands = {TOO_MANY}",
        "[adopted]\n" + "".join(f"agent{number} = {{}}\n" for number in range(501)),
    ],
    ids=["deny", "verify", "an agent's commands", "agents"],
)
def test_a_list_past_its_limit_is_refused(text):
    with pytest.raises(AgentteamError, match="more than the limit of 500"):
        parse(text)
