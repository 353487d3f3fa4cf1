import os

import pytest

from agentteam.repo.reading import MAX_FILE_BYTES
from agentteam.repo.repo import Repo
from tests.support.repos import commit_all, git, write_files


@pytest.fixture(params=["git", "walk"])
def make_root(request, make_git, make_folder):
    return make_git if request.param == "git" else make_folder


def test_the_listing_honours_nested_ignore_files(make_root):
    files = {
        ".gitignore": "*.log\nout/\n",
        "a/.gitignore": "!keep.log\n/x\n",
        "a/keep.log": "",
        "é b.py": "",
    }
    root = make_root(files | {"a/x": "", "a/drop.log": "", "out/a": ""})
    assert Repo(root).files == sorted(files)


@pytest.mark.parametrize(
    "line", ["[z-a]", "out\\", "*a" * 14 + "*b"], ids=["range", "escape", "stars"]
)
def test_without_git_a_bad_ignore_line_is_named_and_the_others_hold(make_repo, line):
    repo = make_repo({".gitignore": f"# * * * * * *\n{line}\nout/\n", "out/a": "", "a" * 50: ""})
    assert repo.files == [".gitignore", "a" * 50]
    assert [warning.partition(" ")[0] for warning in repo.warnings] == [".gitignore:2:"]


def test_without_git_an_ignore_file_that_cannot_be_read_is_named(make_repo):
    repo = make_repo({".gitignore": "# café\n".encode("cp1252")})
    assert (repo.files, repo.warnings) == (
        [".gitignore"],
        [".gitignore:1: is not UTF-8 text. Save it as UTF-8."],
    )


def test_only_regular_files_inside_are_listed(make_root, tmp_path):
    root = make_root({"CLAUDE.md": "rules"})
    (tmp_path / "outside").write_text("private")
    for name, target in {
        "AGENTS.md": "CLAUDE.md",
        "out": tmp_path / "outside",
        "loop": "loop",
        "up": "..",
    }.items():
        (root / name).symlink_to(target)
    os.mkfifo(root / "pipe")
    write_files(root, {"nested/file": ""})
    git(root / "nested", "init", "-q")
    repo = Repo(root)
    assert repo.files == ["AGENTS.md", "CLAUDE.md"]
    assert repo.text("AGENTS.md") == "rules"


def test_a_deleted_file_is_gone_and_a_new_one_is_untracked(make_git):
    root = make_git({"old": "", "kept": ""})
    (root / "old").unlink()
    write_files(root, {"new": ""})
    repo = Repo(root)
    assert {path: repo.is_untracked(path) for path in repo.files} == {"kept": False, "new": True}


def test_personal_excludes_change_nothing(make_git):
    root = make_git({})
    write_files(root, {".git/info/exclude": "notes.md\n", "notes.md": ""})
    assert Repo(root).files == ["notes.md"]


def test_without_git_on_path_the_folder_is_walked(make_git, monkeypatch):
    root = make_git({"a": ""})
    monkeypatch.setenv("PATH", "")
    repo = Repo(root)
    assert repo.files == ["a"]
    assert repo.warnings == [
        "git is not on PATH; the folder was walked instead, following .gitignore"
    ]


def test_an_inherited_git_dir_is_ignored(make_git, monkeypatch):
    root, other = make_git({"mine": ""}), make_git({"theirs": ""})
    monkeypatch.setenv("GIT_DIR", str(other / ".git"))
    repo = Repo(root)
    assert (repo.files, repo.is_untracked("mine")) == (["mine"], False)


def test_examples_and_vendored_code_are_found_only_by_naming_their_folder(make_repo):
    own = "src/main/java/com/example/demo/App.java"
    noise = [
        f"{folder}/App.java"
        for folder in ("examples/a", "vendor", "{{name}}", "create-app/template-java")
    ]
    repo = make_repo(dict.fromkeys([own, *noise], ""))
    assert repo.find("*.java") == [own]
    assert repo.find("/examples/**/*.java") == ["examples/a/App.java"]


def test_our_own_output_is_never_found(make_repo):
    ours = [
        ".claude/agents/coder.md",
        ".agentteam/base/.claude/agents/coder.md.base",
        ".claude/agent-team.md",
    ]
    repo = make_repo(dict.fromkeys([*ours, ".claude/agents/mine.md"], ""))
    assert repo.find("/.claude/agents/", "*.base", "agent-team.md") == [".claude/agents/mine.md"]


def test_locate_gives_the_spelling_on_disk(make_repo):
    repo = make_repo({"Docs/Releasing.MD": ""})
    assert repo.locate("docs", "release.md", "releasing.md") == "Docs/Releasing.MD"


def test_bom_and_crlf_read_as_a_clean_file(make_repo):
    repo = make_repo({"a.json": b'\xef\xbb\xbf{\r\n"a": 1}', "a.toml": b"\xef\xbb\xbfa = 1\r\n"})
    assert (repo.json("a.json"), repo.toml("a.toml"), repo.warnings) == ({"a": 1}, {"a": 1}, [])


@pytest.mark.parametrize(
    ("reader", "content", "warning"),
    [
        ("json", b'{\n"a": }', "f:2: is not valid JSON"),
        ("json", b"[" * 100_000, "f: is nested too deeply"),
        ("jsonc", b"[" * 100_000, "f: is not valid JSON"),
        ("toml", b"a = 1\nb =", "f:2: is not valid TOML"),
        ("toml", b"a = " + b"[" * 100_000, "f: is nested too deeply"),
        ("yaml", "a: 1".encode("utf-16"), "f:1: is not UTF-8 text"),
        ("yaml", b"#" * (MAX_FILE_BYTES + 1), "f: is over the limit of 2 MiB"),
    ],
    ids=["json", "deep json", "deep jsonc", "toml", "deep toml", "utf-16", "large"],
)
def test_a_broken_file_is_one_warning_that_names_it(make_repo, reader, content, warning):
    repo = make_repo({"f": content})
    assert [getattr(repo, reader)("f") for _ in range(2)] == [None, None]
    assert [message[: len(warning)] for message in repo.warnings] == [warning]


@pytest.mark.parametrize("target", [".env", ".git/config"])
def test_a_link_does_not_open_a_secret(make_git, target):
    root = make_git({".env": "TOKEN=1"})
    (root / "README.md").symlink_to(target)
    commit_all(root)
    assert Repo(root).text("README.md") == ""
