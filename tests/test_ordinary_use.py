"""Files as people really save them, in the places where people really run things."""

import errno
import io
import os
import subprocess
import sys
from itertools import product
from textwrap import dedent

import pytest

from tests.support.repos import add_submodule, commit_all, git, snapshot, write_files

PROJECT = {
    "web/package.json": (
        '{\n  "description": "café",\n  "scripts": {"test": "jest", "lint": "eslint ."}\n}\n'
    ),
    "web/a.test.js": "test('a', () => {})\n",
    "pyproject.toml": '# café\n[project]\nname = "a"\n[tool.pytest.ini_options]\n[tool.ruff]\n',
    "tests/test_a.py": "def test_a(): pass\n",
    "Makefile": "# café\ntest:\n\tpytest\n",
    ".github/workflows/ci.yml": (
        "# café\non: push\njobs:\n  test:\n    steps:\n      - run: make test\n"
    ),
    ".agentteam/roles.yaml": (
        "roles:\n  - name: coder\n    append: |\n      Mind the café.\n      And the gap.\n"
    ),
    ".agentteam/config.toml": '# café\nformat = 1\nmodels = { coder = "opus" }\n',
}
# The files whose text agentteam reads, and those of them that are its own settings.
READ = [path for path, text in PROJECT.items() if "café" in text]
OURS = [path for path in READ if path.startswith(".agentteam/")]
SAVED_AS = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "stray spaces": lambda text: b"\n" + text.replace(":\n", ":  \n").rstrip().encode() + b"\n \n",
}


def team(root):
    return {path: data for path, data in snapshot(root).items() if path.startswith(".claude/")}


@pytest.fixture
def clean_team(make_git, cli):
    root = make_git(PROJECT)
    cli("init", root, "--yes")
    assert b"make test`" in team(root)[".claude/agents/coder.md"]
    return team(root)


def run(root, *arguments, stdout=subprocess.PIPE, **env):
    command = [sys.executable, "-Pm", "agentteam", *arguments]
    return subprocess.run(
        command, cwd=root, env=os.environ | env, stdout=stdout, stderr=subprocess.PIPE
    )


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
def test_the_way_a_file_was_saved_changes_nothing(make_git, cli, clean_team, save):
    root = make_git(PROJECT | {path: save(PROJECT[path]) for path in READ})
    assert cli("init", root, "--yes").code == 0
    assert team(root) == clean_team
    assert cli("check", root).code == 0


def test_a_latin_1_byte_in_a_file_that_is_only_probed_changes_nothing(make_git, cli, clean_team):
    probed = [path for path in READ if path not in OURS]
    root = make_git(PROJECT | {path: PROJECT[path].encode("cp1252") for path in probed})
    assert cli("init", root, "--yes").code == 0
    assert team(root) == clean_team


@pytest.mark.parametrize(
    ("path", "encoding"), [*product(READ, ["utf-16"]), *product(OURS, ["cp1252"])]
)
def test_another_encoding_is_named_as_the_cause(make_git, cli, path, encoding):
    result = cli("init", make_git(PROJECT | {path: PROJECT[path].encode(encoding)}), "--yes")
    assert result.code == (2 if path in OURS else 0)
    assert any(path in line and "not UTF-8" in line for line in result.err.splitlines())


def test_an_agent_file_in_another_encoding_is_named_and_left_alone(make_git, cli):
    root = make_git(PROJECT)
    cli("init", root, "--yes")
    coder = root / ".claude/agents/coder.md"
    saved = coder.read_text(encoding="utf-8").encode("utf-16")
    coder.write_bytes(saved)
    result = cli("update", root, "--yes", "--model", "haiku")
    assert coder.read_bytes() == saved
    assert any(
        "coder.md" in line and "not UTF-8" in line
        for line in (result.out + result.err).splitlines()
    )


def test_empty_values_are_no_values(make_git, cli):
    files = {
        "package.json": (
            '{"scripts": {"test": "", "lint": null}, "workspaces": null, "devDependencies": []}'
        ),
        "pyproject.toml": "[tool]\n",
        ".github/workflows/ci.yml": "on:\njobs:\n  test:\n    steps:\n      - run:\n      -\n",
        ".agentteam/roles.yaml": "roles:\n  - name: coder\n    model:\n    triggers_on:\n",
    }
    root = make_git(files)
    assert cli("init", root, "--yes").code == 0
    assert b"No test command was found" in team(root)[".claude/agents/coder.md"]


def test_accents_and_spaces_in_paths_under_a_c_locale(make_git, tmp_path):
    files = {
        "mon café/go.mod": "module a\n",
        "mon café/a_test.go": "func TestA(t *testing.T) {}\n",
        "docs/é.md": "",
    }
    root = make_git(
        files | {".claude/agents/é.md": "---\nname: a\ndescription: b\n---\nRead `docs/é.md`."}
    )
    root = root.rename(tmp_path / "dépôt un")
    c_locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = run(root, "init", "--yes", **c_locale)
    assert done.returncode == 0, done.stderr
    assert "`cd 'mon café' && go test ./...`".encode() in team(root)[".claude/agents/coder.md"]
    assert run(root, "check", "--strict", **c_locale).returncode == 0


@pytest.mark.parametrize("kind", ["worktree", "shallow clone", "submodule"])
def test_every_kind_of_checkout_gives_the_same_team(make_git, cli, clean_team, tmp_path, kind):
    origin, checkout = make_git(PROJECT), tmp_path / "checkout"
    if kind == "worktree":
        git(origin, "worktree", "add", "-q", checkout)
    elif kind == "shallow clone":
        git(tmp_path, "clone", "-q", "--depth=1", origin.as_uri(), checkout)
    else:
        checkout = make_git({}) / "inner"
        add_submodule(checkout.parent, origin, "inner")
    cli("init", checkout / "web", "--yes")
    assert team(checkout) == clean_team


def test_a_submodule_says_nothing_about_its_parent(make_git, cli):
    parent = make_git({})
    add_submodule(parent, make_git(PROJECT), "inner")
    commit_all(parent)
    assert "test_command" not in cli("probe", parent, "--json").out


def test_a_repository_without_a_commit(make_folder, cli, clean_team):
    root = make_folder(PROJECT)
    git(root, "init", "-q")
    assert "untracked" in cli("init", root, "--yes").err
    assert team(root) == clean_team


def test_without_git_on_path(make_git, clean_team):
    root = make_git(PROJECT)
    assert b"git is not on PATH" in run(root, "init", "--yes", PATH=os.devnull).stderr
    assert team(root) == clean_team


def test_a_closed_pipe_stops_neither_the_work_nor_the_exit_code(make_git, clean_team):
    root = make_git(PROJECT)
    reader, writer = os.pipe()
    os.close(reader)
    done = run(root, "init", "--yes", stdout=writer)
    os.close(writer)
    assert (done.returncode, team(root)) == (0, clean_team)
    assert b"BrokenPipe" not in done.stderr


def test_a_closed_pipe_as_windows_reports_it(make_git, cli, monkeypatch, tmp_path):
    class Pipe(io.TextIOWrapper):
        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument")

    root = make_git(PROJECT)
    with Pipe((tmp_path / "pipe").open("wb")) as pipe, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", pipe)
        assert cli("init", root, "--yes").code == 0


@pytest.mark.parametrize("closing", ["<&-", ">&-", "2>&-"])
def test_a_closed_stream_is_no_terminal(make_git, closing):
    command = ["sh", "-c", f'"$0" -Pm agentteam init --dry-run {closing}', sys.executable]
    assert subprocess.run(command, cwd=make_git(PROJECT), capture_output=True).returncode == 0


@pytest.mark.parametrize(
    ("name", "meant"),
    [("roles.yml", "roles.yaml"), ("Roles.yaml", "roles.yaml"), ("config.toml.txt", "config.toml")],
)
def test_a_misnamed_library_or_config_is_named(make_git, cli, name, meant):
    result = cli(
        "init", make_git({f".agentteam/{name}": "", ".agentteam/roles.schema.json": ""}), "--yes"
    )
    warnings = [line for line in result.err.splitlines() if "Rename" in line]
    assert warnings == [f"warning: .agentteam/{name}: is not read. Rename it to {meant}."]


def test_a_read_only_folder_is_a_clear_error(make_git):
    root = make_git({"README.md": ""})
    write_files(root.parent, {"drop.py": dedent(AS_AN_ORDINARY_USER)})
    root.chmod(0o555)
    done = subprocess.run(
        [sys.executable, root.parent / "drop.py"], cwd=root, capture_output=True, text=True
    )
    root.chmod(0o755)
    assert (done.returncode, list(snapshot(root))) == (2, ["README.md"])
    assert "Permission denied" in done.stderr.splitlines()[-1]


# Root ignores permission bits, so it gives up its capabilities first.
AS_AN_ORDINARY_USER = """
    import ctypes, os, sys
    from agentteam.cli.main import main

    if os.geteuid() == 0:
        version_3_header = (ctypes.c_uint32 * 2)(0x20080522, 0)
        empty_sets = (ctypes.c_uint32 * 6)()
        assert ctypes.CDLL(None).capset(version_3_header, empty_sets) == 0
    sys.exit(main(["init", "--yes"]))
"""


@pytest.mark.parametrize("name", ["package.json", "pyproject.toml", "Cargo.toml"])
def test_a_manifest_in_another_letter_case_is_named(make_git, cli, name):
    result = cli("probe", make_git({name.swapcase(): "", "docs/Description": ""}))
    assert result.err == (
        f"warning: {name.swapcase()}: is not read, as its letter case is wrong. "
        f"Rename it to {name}\n"
    )
