"""`update`, `check` and `remove` keep their promises for every client's files."""

import json

import pytest

from agentteam.clients.render import known_clients
from tests.clients.teams import (
    EVERY_WORKFLOW,
    OTHERS,
    PROJECT,
    WITH_LIVE_TEXT,
    agent_file,
    init,
    roles_of,
)
from tests.support.repos import commit_all, snapshot, write_files
from tests.support.teams import switch_to_pnpm

MY_LINE = 'Ask before you touch "prices".'
each_client = pytest.mark.parametrize("client", OTHERS)


@pytest.fixture
def root(cli, make_git, client):
    root = make_git(PROJECT)
    init(cli, root, [client])
    return root


def edit(file, old, new):
    text = file.read_text()
    assert old in text
    file.write_text(text.replace(old, new, 1))


def add_my_line(file):
    edit(file, "Your report gives:", f"{MY_LINE}\n\nYour report gives:")


def commit_a_switch_to_pnpm(root):
    switch_to_pnpm(root)
    commit_all(root)


def loads(client, file):
    return not list(known_clients()[client].load_problems(file.read_text(encoding="utf-8-sig")))


def test_our_output_is_no_signal_and_is_sound(cli, make_git):
    root = make_git(PROJECT | WITH_LIVE_TEXT)
    facts = json.loads(cli("probe", root, "--json").out)["facts"]
    init(cli, root, known_clients(), *EVERY_WORKFLOW)
    written = snapshot(root)

    for _ in ("untracked", "committed"):
        assert json.loads(cli("probe", root, "--json").out)["facts"] == facts
        assert cli("update", root, "--yes").code == 0
        assert snapshot(root) == written
        commit_all(root)
    checked = cli("check", root, "--strict")
    assert checked.code == 0, checked.out


@each_client
@pytest.mark.parametrize("saved_by_windows", [False, True])
def test_an_edit_survives_a_changed_fact(cli, root, client, saved_by_windows):
    coder = agent_file(root, client, "coder")
    add_my_line(coder)
    if saved_by_windows:
        coder.write_bytes(b"\xef\xbb\xbf" + coder.read_bytes().replace(b"\n", b"\r\n"))
    commit_a_switch_to_pnpm(root)
    assert cli("check", root).code == 1

    assert cli("update", root, "--yes").code == 0

    text = coder.read_text()
    assert "Ask before you touch" in text
    assert "`pnpm test`" in text
    assert "`npm test`" not in text
    assert loads(client, coder)
    assert (b"\r\n" in coder.read_bytes()) == saved_by_windows
    assert cli("check", root).code == 0


@each_client
def test_a_setting_and_a_comment_survive_too(cli, root, client):
    coder = agent_file(root, client, "coder")
    mine = (
        '# Ours is faster.\nmodel = "vendor/fast"\n'
        if client == "codex"
        else "# Ours is faster.\nmodel: vendor/fast\n"
    )
    edit(coder, "description", f"{mine}description")
    commit_a_switch_to_pnpm(root)

    assert cli("update", root, "--yes").code == 0

    assert mine in coder.read_text()
    assert "`pnpm test`" in coder.read_text()


@each_client
def test_a_conflict_leaves_the_file_alone_until_it_is_settled(cli, root, client):
    coder = agent_file(root, client, "coder")
    edit(coder, "`npm test`", "`make verify`")
    mine = coder.read_text()
    commit_a_switch_to_pnpm(root)

    assert (cli("update", root, "--yes").code, coder.read_text()) == (1, mine)
    assert cli("update", root, "--yes", "--resolve", "new").code == 0

    assert "`pnpm test`" in coder.read_text()
    assert loads(client, coder)
    assert mine.encode() in snapshot(root / ".agentteam/saved").values()


@each_client
def test_a_deleted_role_stays_deleted(cli, root, client):
    agent_file(root, client, "auditor").unlink()

    assert cli("update", root, "--yes").code == 0

    assert roles_of(root, client) == {"coder", "reviewer", "tester"}


@each_client
def test_a_file_of_the_users_own_is_neither_overwritten_nor_removed(cli, make_git, client):
    own = {known_clients()[client].agent_path("reviewer"): "My own.\n"}
    root = make_git(PROJECT | own)
    before = snapshot(root)

    assert "not written by agentteam" in init(cli, root, [client]).out
    assert cli("remove", root, "--yes", "--force").code == 0

    assert snapshot(root) == before


@each_client
def test_remove_keeps_only_what_was_edited(cli, root, client):
    add_my_line(agent_file(root, client, "coder"))

    cli("remove", root, "--yes")

    assert set(snapshot(root)) == {*PROJECT, known_clients()[client].agent_path("coder")}


@pytest.mark.parametrize(
    ("client", "old", "new"),
    [
        ("codex", "description", "max_turns = 3\ndescription"),
        ("opencode", "description", "tools: Read, Grep\ndescription"),
        ("gemini", "Your report", "See ${HOME}. Your report"),
        ("copilot", "description", "about"),
    ],
)
def test_check_fails_on_an_edit_that_breaks_the_file(cli, root, client, old, new):
    edit(agent_file(root, client, "coder"), old, new)

    result = cli("check", root)

    assert result.code == 1
    assert known_clients()[client].agent_path("coder") in result.out


def test_a_client_can_be_added_and_dropped_again(cli, make_git):
    root = make_git(PROJECT)
    init(cli, root, ["claude"])
    before = snapshot(root)

    assert cli("update", root, "--yes", "--client", "codex").code == 0
    assert roles_of(root, "codex") == roles_of(root, "claude")
    write_files(root, {".agentteam/config.toml": before[".agentteam/config.toml"]})
    assert cli("update", root, "--yes").code == 0

    assert snapshot(root) == before


def test_skills_move_when_a_new_client_needs_another_folder(cli, make_git):
    root = make_git(PROJECT)
    init(cli, root, ["opencode"])

    assert cli("update", root, "--yes", "--client", "claude").code == 0

    assert [path for path in snapshot(root) if path.endswith("SKILL.md")] == [
        ".claude/skills/agent-team/SKILL.md",
        ".claude/skills/agent-team-review/SKILL.md",
    ]
