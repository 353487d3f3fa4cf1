"""Where a team lives: private, in one folder, behind links, or below an ignore rule."""

import json
import shlex

import pytest

from agentteam import layout
from tests.support.claude.events import Lead
from tests.support.claude.project import outcomes
from tests.support.repos import commit_all, git, snapshot, write_files
from tests.support.teams import CODER, PROJECT, hand_written
from tests.support.terminal import ENTER

MONOREPO = {
    ".gitignore": "*.log\n",
    "services/a/go.mod": "module a\n",
    "services/a/a_test.go": "func TestA(t *testing.T) {}\n",
    "services/b/package.json": '{"scripts": {"test": "jest"}}',
    "services/b/package-lock.json": "{}",
    "services/b/b.test.js": 'test("b", () => {});\n',
    "services/b/src/b.js": "1\n",
}


def status(root):
    return git(root, "status", "--porcelain", "--untracked-files=all")


def run_printed_git_add(result, folder):
    (line,) = [line for line in result.out.splitlines() if "git add" in line]
    git(folder, *shlex.split(line)[1:])


def test_a_private_team_is_hidden_from_git_until_it_is_removed(make_git, cli):
    root = make_git(PROJECT | {layout.SETTINGS: "{}"}).resolve()
    write_files(root, {".git/info/exclude": "mine", layout.LOCAL_SETTINGS: '{"model": "opus"}'})
    before = snapshot(root)
    result = cli("init", root, "--yes", "--private")
    assert "git add" not in result.out
    assert "git ignores" not in result.err
    cli("update", root, "--yes", "--client", "codex", "--with", "debugger")
    assert status(root) == ""
    assert "PreToolUse" in json.loads((root / layout.LOCAL_SETTINGS).read_text())["hooks"]
    assert Lead(root).agent("reviewer").write("a.js").decision == "deny"
    assert cli("check", root, "--strict").code == 0

    cli("remove", root, "--yes")
    assert snapshot(root) == before
    assert (root / ".git/info/exclude").read_text() == "mine"


def test_a_private_team_in_an_exclude_file_with_a_bom_and_crlf(make_git, cli):
    root = make_git(PROJECT)
    exclude = root / ".git/info/exclude"
    own_lines = b"\xef\xbb\xbfnotes.txt\r\n"
    write_files(root, {".git/info/exclude": "", "notes.txt": "mine"})
    exclude.write_bytes(own_lines)
    cli("init", root, "--yes", "--private")
    assert status(root) == ""

    # An editor saves the whole file with CRLF.
    exclude.write_bytes(exclude.read_bytes().replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
    cli("remove", root, "--yes")
    assert exclude.read_bytes() == own_lines


def test_a_private_team_changes_no_tracked_file(make_git, cli):
    root = make_git(PROJECT | hand_written("coder"))
    cli("init", root, "--yes", "--private")
    result = cli("update", root, "--yes", "--adopt")
    assert result.code == 2
    assert "git tracks" in result.err
    assert status(root) == ""


def test_context_beside_a_private_team_names_only_what_git_can_add(make_git, cli):
    root = make_git(PROJECT)
    cli("init", root, "--yes", "--private")
    run_printed_git_add(cli("context", root, "--yes"), root)
    assert status(root) == "A  CLAUDE.md\n"


def test_a_shared_team_is_not_made_private(team, cli):
    assert cli("init", team, "--yes", "--private").code == 2


def test_a_private_team_in_a_folder_of_a_worktree(make_git, cli, tmp_path):
    root = make_git(MONOREPO | {"we[b] x/package.json": "{}"})
    git(root, "worktree", "add", "-q", str(tmp_path / "other"))
    for top in (root, tmp_path / "other"):
        assert cli("init", top / "we[b] x", "--yes", "--private", "--here").code == 0
    cli("remove", root / "we[b] x", "--yes")
    assert status(root) == status(tmp_path / "other") == ""


def test_init_below_the_root_says_where_it_writes(make_git, cli, monkeypatch):
    root = make_git(MONOREPO).resolve()
    monkeypatch.chdir(root / "services/b")
    result = cli("init", "--yes")
    assert str(root) in result.err
    assert "--here" in result.err
    run_printed_git_add(result, root / "services/b")
    assert "??" not in status(root)


def test_here_gives_a_folder_its_own_team(make_git, cli, monkeypatch):
    root = make_git(MONOREPO).resolve()
    folder = root / "services/b"
    monkeypatch.chdir(folder)
    result = cli("init", "--yes", "--here")
    assert "not a git repository" not in result.err
    run_printed_git_add(result, folder)
    assert all(line.startswith("A  services/b/") for line in status(root).splitlines())
    coder = (folder / CODER).read_text()
    assert "`npm test`" in coder
    assert "go test" not in coder

    monkeypatch.chdir(folder / "src")
    assert "up to date" in cli("update", "--yes").out
    assert cli("check", "--strict").code == 0
    assert cli("update", root, "--yes").code == 2
    assert Lead(folder / "src").agent("reviewer").write("b.js").decision == "deny"
    cli("remove", "--yes")
    assert not (folder / layout.HOME).exists()


def test_a_folders_team_reviews_that_folders_change(make_git, cli):
    config = {f"services/b/{layout.CONFIG}": "workflows = ['review']\nverify.commands = []\n"}
    root = make_git(MONOREPO | config).resolve()
    lead = Lead(root / "services/b")
    cli("init", lead.root, "--yes", "--here")
    commit_all(root)
    write_files(root, {"services/b/src/b.js": "2\n", "services/a/new.go": ""})
    lead.type("/agent-team-review")
    reviewer = lead.spawn("reviewer")
    write_files(lead.root, {"test.log": ""})  # The root's .gitignore holds here too.
    reviewer.stop("APPROVE")
    (diff,) = lead.root.glob(f"{layout.RUNS}/*/*.diff")
    assert [line for line in diff.read_text().split("\n") if line.startswith("diff")] == [
        "diff --git a/src/b.js b/src/b.js"
    ]
    assert outcomes(lead.root) == ["reviewer APPROVE"]


def test_undo_in_a_folder_touches_only_that_folder(make_git, cli):
    root = make_git(MONOREPO).resolve()
    lead = Lead(root / "services/b")
    cli("init", lead.root, "--yes", "--here")
    write_files(lead.root, {"mine.log": "kept", "src/b.js": "uncommitted\n"})
    lead.type("/agent-team count on")
    coder = lead.spawn("coder")
    coder.write("src/b.js", "2\n")
    coder.write(".gitignore", "dist\n")
    coder.stop("Built.")
    write_files(root, {"services/a/new.go": ""})
    lead.type("/agent-team abandon")
    assert cli("undo", lead.root, "--yes").code == 0
    assert (lead.root / "src/b.js").read_text() == "uncommitted\n"
    assert not (lead.root / ".gitignore").exists()
    assert (lead.root / "mine.log").exists()
    assert (root / "services/a/new.go").exists()


def test_a_fresh_clone_is_verified_in_the_teams_folder(make_git, cli):
    config = {f"api/{layout.CONFIG}": "verify.commands = ['test -f here.txt']", "api/here.txt": ""}
    result = cli("verify", make_git(config) / "api", "--fresh", "--yes")
    assert result.code == 0, result


def test_a_lock_file_above_the_folder_is_named(make_git, cli):
    root = make_git({"pnpm-lock.yaml": "", "web/package.json": "{}"})
    assert "../pnpm-lock.yaml" in cli("init", root / "web", "--yes", "--here").err


@pytest.mark.parametrize(
    ("link", "target"), [(".claude/agents", "../shared"), (".claude", "shared")]
)
def test_the_printed_git_add_follows_links(make_git, cli, link, target):
    root = make_git(PROJECT | {"shared/keep.txt": ""})
    (root / link).parent.mkdir(exist_ok=True)
    (root / link).symlink_to(target)
    run_printed_git_add(cli("init", root, "--yes"), root)
    assert "??" not in status(root)


@pytest.mark.parametrize(
    "ignores",
    [
        {".gitignore": ".claude\n"},
        {".gitignore": ".claude/\n.agentteam/\n"},
        {".gitignore": ".claude/*\n!.claude/settings.json\n!.claude/commands/\n"},
        {".gitignore": ".*\n!.gitignore\n"},
        {".gitignore": ".claude/**\n"},
        {".gitignore": ".claude\n", ".claude/.gitignore": "*\n"},
        {".git/info/exclude": ".claude/\n"},
    ],
)
def test_the_advice_on_ignored_files_is_right_at_once(make_git, cli, ignores):
    root = make_git(PROJECT | {layout.SETTINGS: "{}"})
    write_files(root, ignores | {layout.LOCAL_SETTINGS: "{}", ".claude/commands/a.md": ""})
    was_seen = ".claude/commands/a.md" in status(root)
    warnings = cli("init", root, "--yes").err
    for part in warnings.split("Add these lines to the end of ")[1:]:
        name, *lines = part.split("\n")
        with (root / name.rstrip(":")).open("a") as file:
            file.writelines(f"{line.strip()}\n" for line in lines if line.strip()[:1] in ("!", "/"))
    assert "git ignores" not in cli("update", root, "--yes").err
    seen = status(root)
    assert all(path in seen for path in (CODER, "agent-team/SKILL.md", layout.base_of(CODER)))
    assert layout.LOCAL_SETTINGS not in seen
    assert (".claude/commands/a.md" in seen) == was_seen


def test_the_lines_for_gitignore_are_offered_as_an_edit(make_git, cli, in_terminal):
    root = make_git(PROJECT | {".gitignore": ".claude"})
    cli("init", root, "--yes")
    assert (root / ".gitignore").read_text() == ".claude"
    with in_terminal(root, "update") as terminal:
        terminal.wait_for("Add them now?")
        terminal.send("y", ENTER)
        assert terminal.exit_code() == 0
    assert CODER in status(root)
