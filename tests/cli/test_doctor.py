import json

import pytest

from agentteam import layout
from tests.support.repos import write_files

LOCAL = ".claude/settings.local.json"
CODER = "---\nname: coder\ndescription: a\n---\n"
FAULTS = {
    "hooks-disabled": {LOCAL: '{"disableAllHooks": true}'},
    "hooks-missing": {layout.SETTINGS: "{}"},
    "broken-settings": {layout.SETTINGS: '{"model": 3}'},
    "broken-other-settings": {LOCAL: "{,}"},
    "agent-denied": {LOCAL: '{"permissions": {"deny": ["Agent(coder)"]}}'},
    "teammates-off": {LOCAL: '{"teammateMode": "tmux"}'},
    "policy-unusable": {layout.POLICY: "{"},
    "policy-stale": {layout.CONFIG: "facts.lint_command = 'make lint'\n"},
    "broken-team": {layout.CONFIG: "roles = 3\n"},
    "rules-hidden": {"CLAUDE.md": "One.\n", "AGENTS.md": "Two.\n"},
    "shadowed": {"../home/.claude/agents/mine.md": CODER},
    "duplicate-name": {".claude/agents/old/coder.md": CODER},
}


def codes(cli, folder):
    return [
        finding["code"] for finding in json.loads(cli("doctor", folder, "--json").out)["findings"]
    ]


def test_a_sound_set_up_has_no_finding(team, cli, stand_in):
    stand_in()
    result = cli("doctor", team)
    assert (result.code, result.out.splitlines()[-1]) == (0, "Found no problems.")


@pytest.mark.parametrize("code", FAULTS)
def test_what_silently_disables_the_team_is_found(team, cli, stand_in, code):
    stand_in()
    write_files(team, FAULTS[code])
    assert codes(cli, team) == [code]


@pytest.mark.parametrize(
    ("version", "code"),
    [(None, "client-unusable"), ("2.1.144", "client-unusable"), ("2.1.145", "client-old")],
)
def test_the_client_is_checked(team, cli, stand_in, version, code):
    if version:
        stand_in(version)
    assert codes(cli, team) == [code]


def test_a_client_that_enforces_nothing_fails_doctor_and_run(team, cli, stand_in, monkeypatch):
    record = stand_in("2.1.68")
    monkeypatch.chdir(team)
    doctor = cli("doctor")
    run = cli("run", "A task")
    assert (doctor.code, run.code, record.exists()) == (1, 2, False)
    assert "2.1.145" in doctor.out
    assert "2.1.145" in run.err


def test_hooks_that_cannot_find_agentteam(team, cli, stand_in, tmp_path):
    stand_in()
    (tmp_path / "bin/agentteam").unlink()
    assert codes(cli, team) == ["not-on-path"]


def test_a_start_below_the_root(team, cli, stand_in):
    stand_in()
    (team / "below").mkdir()
    assert codes(cli, team / "below") == ["subdirectory"]


def test_no_value_of_a_setting_is_printed(team, cli, stand_in):
    stand_in()
    write_files(team, {LOCAL: '{"env": "HUNTER2", "permissions": {"defaultMode": "HUNTER2"}}'})
    result = cli("doctor", team)
    assert "broken-other-settings" in result.out
    assert "HUNTER2" not in result.out + result.err
