import json
import re
from hashlib import sha256

import pytest

from tests.clients.teams import PROJECT
from tests.support.repos import snapshot, write_files

RECORD = ".agentteam-export.json"


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "shared" / "plugin"


@pytest.fixture
def export(cli, folder, tmp_path):
    def run(*flags, library=None):
        if library:
            (tmp_path / "ours.yaml").write_text(f"roles: [{library}]")
            flags = (*flags, "--library", tmp_path / "ours.yaml")
        return cli("export", "plugin", folder, *flags)

    return run


def roles(folder):
    return {file.stem for file in (folder / "agents").iterdir()}


def test_it_holds_the_roles_of_its_workflows_and_guards_them(export, folder):
    result = export("--name", "acme", "--workflow", "team", "--with", "architect")

    policy = json.loads((folder / "policy.json").read_text())
    expected = {
        "coder",
        "reviewer",
        "auditor",
        "tester",
        "documenter",
        "release",
        "researcher",
        "architect",
    }
    assert roles(folder) == set(policy["roles"]) == expected
    assert (policy["plugin"], policy["commands"], list(policy["workflows"])) == (
        "acme",
        [],
        ["team"],
    )
    assert "`/acme:agent-team TASK`" in (folder / "agent-team.md").read_text()
    assert "claude plugin install acme@acme" in result.out


def test_it_is_the_same_from_any_repository_and_claims_nothing_about_one(
    cli, make_git, monkeypatch, export, folder
):
    export()
    root = make_git(
        PROJECT | {".agentteam/roles.yaml": "roles: [{name: coder, append: Only here.}]"}
    )
    monkeypatch.chdir(root)

    assert cli("export", "plugin", "out").code == 0

    assert snapshot(root / "out") == snapshot(folder)
    claims = rb"For this repo|\bNo [\w ]+ was found|Not found|\.claude/agent-team\.md"
    assert [path for path, text in snapshot(folder).items() if re.search(claims, text)] == []


def test_a_second_export_remembers_the_flags_and_changes_nothing(export, folder):
    export(
        "--name",
        "acme",
        "--workflow",
        "gated",
        "--with",
        "critic",
        library="{name: coder, append: Our way.}",
    )
    before = snapshot(folder)

    result = export()

    assert (result.code, result.out, snapshot(folder)) == (
        0,
        "The plugin 'acme' is up to date.\n",
        before,
    )
    assert b"Our way." in before["agents/coder.md"]


def test_a_later_export_changes_and_removes_our_files_only(export, folder):
    export()
    write_files(folder, {"README.md": "Ours.", "agents/mine.md": "Mine."})
    (folder / "agents/coder.md").write_bytes(
        (folder / "agents/coder.md").read_bytes().replace(b"\n", b"\r\n")
    )

    assert export("--workflow", "team", library="{name: coder, append: Our way.}").code == 0

    assert b"Our way.\r\n" in (folder / "agents/coder.md").read_bytes()
    assert [skill.name for skill in (folder / "skills").iterdir()] == ["agent-team"]
    assert roles(folder) & {"planner", "mine"} == {"mine"}
    assert (folder / "README.md").read_text() == "Ours."


def test_an_edit_is_never_lost(export, folder):
    export()
    edited = {"agents/coder.md": "My coder.", "agents/planner.md": "My planner."}
    write_files(folder, edited)
    assert export().code == 0

    for _ in range(2):
        result = export("--workflow", "team", library="{name: coder, append: Our way.}")
        assert result.code == 1
        assert "! agents/coder.md" in result.out
        assert {path: (folder / path).read_text() for path in edited} == edited
    (folder / "agents/coder.md").unlink()
    assert export().code == 0
    assert "Our way." in (folder / "agents/coder.md").read_text()


def test_a_file_that_is_not_ours_stops_it_before_anything_is_written(export, folder):
    write_files(folder, {"hooks/hooks.json": "{}"})

    result = export()

    assert (result.code, snapshot(folder)) == (2, {"hooks/hooks.json": b"{}"})
    assert "hooks.json: was not written by agentteam" in result.err


def test_the_record_cannot_name_other_files_for_removal(export, folder):
    write_files(folder.parent, {"outside.md": "x", "plugin/README.md": "x"})
    digests = dict.fromkeys(["../outside.md", "README.md"], sha256(b"x").hexdigest())
    write_files(folder, {RECORD: json.dumps({"format": 1, "files": digests})})

    assert export().code == 0

    assert {"outside.md", "plugin/README.md"} <= set(snapshot(folder.parent))


def test_nothing_is_written_through_a_link(export, folder, make_folder):
    elsewhere = make_folder({})
    folder.mkdir(parents=True)
    (folder / "agents").symlink_to(elsewhere)

    assert (export().code, snapshot(elsewhere), snapshot(folder)) == (2, {}, {})


@pytest.mark.parametrize(
    ("files", "flags", "message"),
    [
        ({}, ["--name", "Our Team"], "--name: 'Our Team' is not usable"),
        ({}, ["--workflow", "slised"], "Did you mean 'sliced'?"),
        ({}, ["--with", "critik"], "Did you mean 'critic'?"),
        ({"plugin": "a file"}, [], "is not a folder"),
        ({f"plugin/{RECORD}": '{"format": 2}'}, [], "newer agentteam"),
        ({f"plugin/{RECORD}": "{"}, [], "is not valid JSON"),
    ],
)
def test_bad_input_is_explained(export, folder, files, flags, message):
    write_files(folder.parent, files)

    result = export(*flags)

    assert (result.code, set(snapshot(folder.parent))) == (2, set(files))
    assert message in result.err
