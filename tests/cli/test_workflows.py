import json

import pytest

from agentteam import layout
from agentteam.team.library import Layer, load_library
from tests.support.repos import write_files

BUILT_IN = load_library().workflows
OWN = """
    workflows:
      - name: hotfix
        description: "Fix: one bug # now"
        corrections: 1
        steps:
          - {role: coder, does: "Two\\nlines"}
          - {verify: ["make a", "yes"], fixed_by: debugger}
          - user: "no"
"""


def test_they_are_listed_with_their_command_and_steps(team, cli):
    listing = cli("workflows", team).out
    assert "on   team  /agent-team TASK" in listing
    assert "off  quick  /agent-team-quick TASK" in listing
    assert "coder → verify → reviewer\n" in listing
    entries = json.loads(cli("workflows", team, "--json").out)["workflows"]
    assert [entry["name"] for entry in entries if entry["enabled"]] == ["team", "review"]


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_printed_workflow_reads_back_the_same(make_folder, cli, name):
    printed = cli("workflows", make_folder({}), "--show", name).out
    copy = load_library([Layer("copy", printed.replace(f"name: {name}", "name: mine"))])
    assert vars(copy.workflows["mine"]) == vars(BUILT_IN[name]) | {"name": "mine"}


def test_a_workflow_of_the_user_s_is_printed_too(make_folder, cli):
    root = make_folder({layout.OWN_ROLES: OWN})
    original = load_library([Layer("own", (root / layout.OWN_ROLES).read_text())])
    copy = load_library([Layer("copy", cli("workflows", root, "--show", "Hotfix").out)])
    assert copy.workflows["hotfix"] == original.workflows["hotfix"]


def test_a_copy_changes_nothing_until_it_is_edited(make_git, cli):
    team = make_git({"app.py": "1\n"})
    cli("init", team, "--yes")
    policy = (team / layout.POLICY).read_text()
    printed = cli("workflows", team, "--show", "team").out
    write_files(team, {layout.OWN_ROLES: printed})
    assert cli("update", team, "--yes").code == 0
    assert (team / layout.POLICY).read_text() == policy

    write_files(team, {layout.OWN_ROLES: printed.replace("name: team", "name: mine")})
    assert cli("update", team, "--yes", "--workflow", "mine").code == 0
    assert (team / layout.SKILLS / "agent-team-mine/SKILL.md").exists()


def test_an_unknown_name_gets_a_suggestion(make_folder, cli):
    assert "'review'" in cli("workflows", make_folder({}), "--show", "reveiw").err


@pytest.mark.parametrize(
    ("config", "enabled"),
    [
        ("[models]\ncoder = 'opus'\n", ["review", "team"]),
        ("workflows = ['team']\n", ["team"]),
    ],
)
def test_a_first_team_has_review_unless_its_config_has_chosen(cli, make_git, config, enabled):
    root = make_git({"shop.py": "", ".agentteam/config.toml": config})
    for command in ("init", "update"):
        assert cli(command, root, "--yes").code == 0
        policy = json.loads((root / ".agentteam/policy.json").read_text())
        assert sorted(policy["workflows"]) == enabled
