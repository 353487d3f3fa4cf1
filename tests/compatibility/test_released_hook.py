"""Colleagues upgrade at different times, so the hook of 0.1.0 must read today's policy.json.

That hook refuses every tool to every role if the file has another shape than the one below. It
ignores keys that it does not know.
"""

import json

from tests.support.claude.project import EVERY_WORKFLOW

ACCESS_LEVELS = ("inspect", "check", "tests", "docs", "code", "release")
COMMAND_KINDS = ("check", "docs", "build", "init", "release", "rewrite")
STEP_KINDS = ("work", "gate", "user")
STEP_TYPES = {
    "one_of": bool,
    "title": str,
    "optional": bool,
    "at_once": int,
    "fixed_by": str,
    "repeated": bool,
}


def is_list_of_text(value):
    return isinstance(value, list) and all(isinstance(item, str) for item in value)


def assert_released_hook_reads(path):
    policy = json.loads(path.read_bytes())
    assert policy["format"] == 1
    assert isinstance(policy.get("plugin", ""), str)
    for grant in policy["roles"].values():
        assert grant["access"] in ACCESS_LEVELS
        assert isinstance(grant.get("commit", False), bool)
        for key in ("tools", "folders", "commands", "paths"):
            assert is_list_of_text(grant.get(key, []))
    for command in policy["commands"]:
        assert is_list_of_text(command)
        kind, _folder, _text = command
        assert kind in COMMAND_KINDS
    for paths in (*policy["paths"].values(), policy["related_repos"], policy["own_agents"]):
        assert is_list_of_text(paths)
    for workflow in policy["workflows"].values():
        assert_released_hook_runs(workflow)
    return policy


def assert_released_hook_runs(workflow):
    assert isinstance(workflow["corrections"], int)
    assert is_list_of_text([workflow.get("led_by", ""), workflow.get("each", "")])
    assert set(workflow["access"].values()) <= set(ACCESS_LEVELS)
    for step in workflow["steps"]:
        assert step["kind"] in STEP_KINDS
        assert is_list_of_text(step.get("roles", []))
        for key in STEP_TYPES.keys() & step.keys():
            assert isinstance(step[key], STEP_TYPES[key])


def test_it_reads_a_repository_s_policy(shop, cli):
    assert cli("update", "--yes", *EVERY_WORKFLOW).code == 0
    policy = assert_released_hook_reads(shop / ".agentteam/policy.json")

    # What it enforces is still under the keys where it looks.
    assert ["check", ".", "make test"] in policy["commands"]
    assert policy["roles"]["coder"]["commit"]
    assert policy["roles"]["reviewer"]["commands"] == ["shopctl smoke"]
    assert policy["related_repos"] == ["../warehouse"]
    assert policy["workflows"].keys() >= {"team", "sliced", "research", "gated", "hotfix"}


def test_it_reads_an_exported_plugin_s_policy(cli, tmp_path):
    assert cli("export", "plugin", tmp_path / "plugin").code == 0
    assert assert_released_hook_reads(tmp_path / "plugin/policy.json")["plugin"] == "agentteam"
