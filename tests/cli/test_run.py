"""What `run` checks and how it starts the client. tests/claude_code follows whole runs."""

import io
import json
import subprocess
import sys

import pytest

from agentteam import layout
from tests.support.repos import write_files


@pytest.fixture
def here(team, monkeypatch):
    (team / "below").mkdir()
    monkeypatch.chdir(team / "below")
    return team


@pytest.fixture
def start_run(here, cli, monkeypatch):
    def start(session):
        payload = {
            "hook_event_name": "UserPromptExpansion",
            "cwd": str(here),
            "session_id": session,
        }
        payload |= {
            "command_name": "agent-team",
            "command_args": "Add a flag",
            "prompt": "/agent-team Add a flag",
        }
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(json.dumps(payload).encode())))
        assert cli("hook").code == 0
        return runs(cli)[0]["id"]

    return start


def runs(cli):
    return json.loads(cli("status", "--json").out)["runs"]


def test_the_client_starts_at_the_root_with_the_task_and_its_own_arguments(here, cli, stand_in):
    record = stand_in()
    assert cli("run", "Add a flag", "--", "--model", "opus").code == 0
    started = {"folder": str(here), "arguments": ["/agent-team Add a flag", "--model", "opus"]}
    assert json.loads(record.read_text()) == started


def test_a_workflow_s_lead_and_related_repositories_are_passed_on(here, cli, stand_in):
    record = stand_in()
    write_files(
        here, {layout.CONFIG: "related_repos = ['../api', '../gone']\n", "../api/CLAUDE.md": ""}
    )
    cli("update", "--yes", "--workflow", "research")
    result = cli("run", "Search", "--workflow", "Research")
    expected = [
        "/agent-team-research Search",
        "--agent=orchestrator",
        "--add-dir",
        str(here.with_name("api")),
    ]
    assert json.loads(record.read_text())["arguments"] == expected
    assert "../gone is not there" in result.err


@pytest.mark.parametrize(
    ("arguments", "files", "cause"),
    [
        ([" "], {}, "there is no task"),
        (["a", "--workflow", "gated"], {}, "'gated' is not enabled"),
        (["a", "--", "--bare"], {}, "drop the team and its hooks"),
        (
            ["a"],
            {".claude/settings.local.json": '{"disableAllHooks": true}'},
            "no rule is enforced",
        ),
        (
            ["a"],
            {"../managed/managed-settings.json": '{"allowManagedHooksOnly": true}'},
            "no rule is enforced",
        ),
        (["a", "--", "--setting-sources", "user,local"], {}, "leaves out the team and its hooks"),
        (["a", "--", "--setting-sources=user"], {}, "leaves out the team and its hooks"),
        (["--approve"], {}, "needs --resume"),
        (["--resume", "a", "--anyway"], {}, "needs --approve"),
        (["mian", "--workflow", "review"], {}, "knows no branch"),
        (["--resume", "nothing"], {}, "nothing"),
    ],
)
def test_it_checks_before_it_starts(here, cli, stand_in, arguments, files, cause):
    record = stand_in()
    write_files(here, files)
    result = cli("run", *arguments)
    assert (result.code, record.exists()) == (2, False)
    assert cause in result.err


def test_it_needs_a_client_and_a_team(here, cli, stand_in):
    assert "is not on PATH" in cli("run", "a").err
    cli("remove", "--yes")
    assert "agentteam init" in cli("run", "a").err


def test_teammates_that_are_wanted_but_off_are_a_warning(here, cli, stand_in):
    stand_in()
    assert (
        "CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS=1"
        in cli("run", "a", "--", "--teammate-mode", "tmux").err
    )


def test_nothing_can_be_approved_ahead_of_a_gate(start_run, cli, stand_in):
    stand_in()
    assert "nothing to approve" in cli("run", "--resume", start_run("one"), "--approve").err


def test_a_review_needs_no_task(here, cli, stand_in):
    record = stand_in()
    write_files(here, {"new.py": "1\n"})
    assert cli("run", "--workflow", "review").code == 0
    assert json.loads(record.read_text())["arguments"] == ["/agent-team-review"]


# More lines for the stand-in: it cancels agentteam, and leaves a file when it is ended in turn.
WAITS_TO_BE_ENDED = """
    import signal, time
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(open("ended", "w").close()))
    os.kill(os.getppid(), signal.SIGTERM)
    time.sleep(60)
"""


def test_a_headless_session_ends_when_its_job_is_cancelled(here, stand_in, tmp_path):
    stand_in()
    client = tmp_path / "bin/claude"
    client.write_text(client.read_text() + WAITS_TO_BE_ENDED)
    cancelled = subprocess.run([sys.executable, "-Pm", "agentteam", "run", "a", "--headless"])
    assert cancelled.returncode == 130
    assert (here / "ended").exists()


def test_headless_allows_what_agents_are_told_to_run(here, cli, stand_in):
    record = stand_in()
    set_up = "python -m venv .venv && .venv/bin/pip install -e '.[test]'"
    write_files(here, {layout.CONFIG: f'facts.init_command = "{set_up}"\n'})
    cli("update", "--yes")
    cli("run", "a", "--headless")
    assert set(json.loads(record.read_text())["arguments"]) >= {
        "Bash(agentteam status:*)",
        "Bash(agentteam verify:*)",
        "Bash(python -m venv .venv)",
        "Bash(.venv/bin/pip install -e '.[test]')",
    }


def test_status_shows_a_run_and_abandons_it(start_run, cli):
    assert cli("status").out.startswith("No run yet.")
    run = start_run("one")
    assert "Add a flag" in cli("status").out
    assert cli("status", "--abandon").code == 0
    assert [(each["id"], each["state"], each["approved"]) for each in runs(cli)] == [
        (run, "abandoned", False)
    ]


def test_of_two_open_runs_one_must_be_named(start_run, cli):
    first, second = start_run("one"), start_run("two")
    assert cli("status", "--abandon").code == 2
    cli("status", "--abandon", first)
    assert {each["id"]: each["state"] for each in runs(cli)} == {first: "abandoned", second: "open"}
