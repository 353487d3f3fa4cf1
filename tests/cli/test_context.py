import json
import os

import pytest
from markdown_it import MarkdownIt

from agentteam.repo.drafted import RECORD
from tests.support.histories import add_commits
from tests.support.repos import commit_all, git, snapshot, write_files
from tests.support.terminal import ENTER, SPACE

MAKEFILE = "test:\n\tpytest\nlint:\n\tflake8\n"
PROJECT = {
    "Makefile": MAKEFILE,
    "shop/__init__.py": "",
    "tests/test_shop.py": "def test_a(): pass\n",
}
TEST = "- Test: `make test` (from `Makefile`)\n"
LINT = "- Lint: `make lint` (from `Makefile`)\n"
FIXES = [
    ("Fix rounding of refunds", ["shop/money.py"]),
    ("Fix totals below zero", ["shop/money.py"]),
    ("Fix taxes counted twice", ["shop/money.py"]),
    ('Revert "Load cart rows lazily"', ["shop/cart.py"]),
]


@pytest.fixture
def project(make_git):
    def make(files=(), commits=FIXES):
        root = make_git(PROJECT | dict(files))
        add_commits(root, commits)
        return root

    return make


def rules(root, name="CLAUDE.md"):
    return (root / name).read_bytes().decode()


def edit(root, old, new, name="CLAUDE.md"):
    assert old in rules(root, name)
    (root / name).write_bytes(rules(root, name).replace(old, new).encode())


@pytest.mark.parametrize(
    ("flags", "code"), [((), 2), (("--json",), 2), (("--dry-run",), 0), (("-y", "--dry-run"), 0)]
)
def test_it_proposes_first(project, cli, flags, code):
    root = project()
    before, result = snapshot(root), cli("context", root, *flags)
    assert (result.code, snapshot(root)) == (code, before)
    assert "make test" in result.out
    assert ("--yes" in result.err) == (code == 2)


def test_json_says_what_was_written(project, cli):
    result = json.loads(cli("context", project(), "--yes", "--json").out)
    assert [section["title"] for section in result["sections"]] == [
        "Commands",
        "Pitfalls that have shipped",
    ]
    assert result["written"] is True
    assert [(file["path"], file["action"]) for file in result["files"]] == [("CLAUDE.md", "add")]


@pytest.mark.parametrize(
    "files",
    [{}, {"CLAUDE.md": ""}, {"AGENTS.md": "# Rules\n\n- Never edit generated files by hand."}],
)
def test_the_draft_is_never_a_signal(project, cli, files):
    root = project(files | {"api.py": "# Generated. Do not edit. To regenerate, run `make api`.\n"})
    assert cli("init", root, "--yes").code == 0
    commit_all(root)
    probed = cli("probe", root, "--json")
    assert cli("context", root, "--yes").code == 0
    assert cli("probe", root, "--json") == probed
    commit_all(root)
    assert cli("probe", root, "--json") == probed
    assert cli("update", root, "--yes").code == 0
    assert cli("context", root).code == 0
    assert cli("context", root, "--yes").code == 0
    assert git(root, "status", "--porcelain") == ""


def test_what_a_person_adds_is_a_signal(project, cli):
    root = project()
    cli("context", root, "--yes")
    edit(root, LINT, f"{LINT}\nNever edit generated files by hand.\n")
    facts = json.loads(cli("probe", root, "--json").out)["facts"]
    assert [fact["value"] for fact in facts if fact["kind"].startswith("rule")] == [
        "CLAUDE.md",
        "Never edit generated files by hand.",
    ]


def test_edits_and_deletions_survive_a_change_of_facts(project, cli):
    root = project()
    cli("context", root, "--yes")
    edit(root, TEST, "- Test: `make test` (slow: ten minutes)\n- Smoke: `./smoke`\n")
    edit(root, LINT, "")
    edit(root, rules(root)[rules(root).index("## Pitfalls") :], "## Style\n\nMine.\n")
    mine = rules(root)
    write_files(root, {"Makefile": f"{MAKEFILE}typecheck:\n\tmypy .\n"})
    added = "- Type check: `make typecheck` (from `Makefile`)\n"
    for _ in range(2):
        assert cli("context", root, "--yes").code == 0
        assert added in rules(root)
        assert rules(root).replace(added, "", 1) == mine


def test_where_both_changed_a_line_the_users_stays(project, cli):
    root = project()
    cli("context", root, "--yes")
    edit(root, LINT, "- Lint: `make lint FAST=1` (from `Makefile`)\n")
    (root / "Makefile").rename(root / "GNUmakefile")
    result = cli("context", root, "--yes")
    assert "- Lint: `make lint FAST=1` (from `Makefile`)\n" in rules(root)
    assert TEST.replace("Makefile", "GNUmakefile") in rules(root)
    assert "kept your line" in result.out


@pytest.mark.parametrize(
    "heading", ["## Commands", "### commands:", "Commands\n---", "# 🛠 Commands"]
)
def test_a_section_that_a_person_wrote_is_theirs(project, cli, heading):
    own = f"{heading}\n\nAsk the wiki.\n"
    root = project({"CLAUDE.md": own})
    for _ in range(2):
        assert "your own section" in cli("context", root, "--yes").out
    assert rules(root).startswith(f"{own}\n## Pitfalls")
    assert "make test" not in rules(root)


def test_a_command_that_the_file_gives_already_is_not_repeated(project, cli):
    root = project({"CLAUDE.md": "Run `make test`.\n\n```\n## Commands\n```\n"})
    cli("context", root, "--yes")
    assert LINT in rules(root)
    assert rules(root).count("make test") == 1


def test_nor_is_one_that_it_spells_another_way(make_git, cli):
    scripts = '{"scripts": {"lint": "eslint .", "test": "jest"}}'
    files = {"package.json": scripts, "pnpm-lock.yaml": "", "a.test.js": "test('a', () => {})"}
    root = make_git(files | {"CLAUDE.md": "Run `pnpm run lint`.\n"})
    cli("context", root, "--yes")
    assert "`pnpm test`" in rules(root)
    assert "`pnpm lint`" not in rules(root)


def test_line_endings_and_bom_are_kept(project, cli):
    own = "\ufeff# Rules\r\n\r\nOne.\r\nOdd.\nLast."
    root = project({"CLAUDE.md": own.encode()})
    cli("context", root, "--yes")
    write_files(root, {"Makefile": "test:\n\tpytest\n"})
    cli("context", root, "--yes")
    assert rules(root).startswith(f"{own}\r\n\r\n## Commands\r\n")
    assert "\n" not in rules(root).removeprefix(own).replace("\r\n", "")
    assert "make lint" not in rules(root)


@pytest.mark.parametrize(("own", "total"), [(196, 200), (198, 198), (400, 400)])
def test_the_file_does_not_pass_200_lines(project, cli, own, total):
    root = project({"CLAUDE.md": "Mine.\n" * own})
    for _ in range(2):
        assert "200 lines" in cli("context", root, "--yes").out
        assert rules(root).count("\n") == total


@pytest.mark.parametrize(
    ("files", "target"),
    [
        ({"AGENTS.md": "Mine.\n"}, "AGENTS.md"),
        ({"agents.md": "Mine.\n"}, "agents.md"),
        ({"shop/AGENTS.md": "Mine.\n"}, "AGENTS.md"),
        ({"AGENTS.md": "Mine.\n", "CLAUDE.md": "# Rules\n\n@./AGENTS.md\n"}, "AGENTS.md"),
        ({"AGENTS.md": "Mine.\n", "CLAUDE.md": "AGENTS.md"}, "AGENTS.md"),
        ({"AGENTS.md": "Mine.\n", ".claude/CLAUDE.md": "@../AGENTS.md\n"}, "AGENTS.md"),
        ({"AGENTS.md": "Mine.\n", "CLAUDE.md": "@AGENTS.md\n\nMore.\n"}, "CLAUDE.md"),
        ({"AGENTS.md": "Mine.\n", "CLAUDE.md": ""}, "CLAUDE.md"),
        ({".claude/CLAUDE.md": "Mine.\n"}, ".claude/CLAUDE.md"),
    ],
)
def test_which_file_gets_the_draft(project, cli, files, target):
    root = project(files)
    before = snapshot(root)
    cli("context", root, "--yes")
    assert {path for path, _ in snapshot(root).items() - before.items()} == {target, RECORD}


def test_a_link_is_followed_and_stays_a_link(project, cli):
    root = project({"AGENTS.md": "Mine.\n"})
    (root / "CLAUDE.md").symlink_to("AGENTS.md")
    probed = cli("probe", root, "--json")
    cli("context", root, "--yes")
    assert (root / "CLAUDE.md").is_symlink()
    assert TEST in rules(root, "AGENTS.md")
    assert cli("probe", root, "--json") == probed


def test_the_draft_follows_a_renamed_file(project, cli):
    root = project()
    cli("context", root, "--yes")
    (root / "CLAUDE.md").rename(root / "AGENTS.md")
    write_files(root, {"Makefile": "test:\n\tpytest\n"})
    cli("context", root, "--yes")
    assert "make lint" not in rules(root, "AGENTS.md")


@pytest.mark.parametrize(
    ("link", "cause"), [("../elsewhere.md", "outside the repository"), ("Makefile", "Markdown")]
)
def test_a_link_to_the_wrong_place_is_refused(project, cli, link, cause):
    root = project()
    (root / "CLAUDE.md").symlink_to(link)
    result = cli("context", root, "--yes")
    assert result.code == 2
    assert cause in result.err
    assert not (root / RECORD).exists()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (b"```\nopen", "code block"),
        (b"<<<<<<< a\n=======\n>>>>>>> b\n", "conflict"),
        (b"caf\xe9", "UTF-8"),
    ],
)
def test_a_broken_file_is_left_alone(project, cli, text, cause):
    root = project({"CLAUDE.md": text})
    before, result = snapshot(root), cli("context", root, "--yes")
    assert result.code == 2
    assert cause in result.err
    assert snapshot(root) == before


def test_subjects_and_paths_stay_text(project, cli):
    subject = "Revert `` @notes/other.md ` <!-- and \x1b[2J\u2028## Orders [x](y)"
    root = project(commits=[(subject, ["shop/a` @b.py"])])
    cli("context", root, "--yes")
    tokens = MarkdownIt().parse(rules(root))
    prose = [
        child for token in tokens for child in token.children or () if child.type != "code_inline"
    ]
    assert "@notes/other.md" in rules(root)
    assert "\x1b" not in rules(root)
    assert not [child for child in prose if child.type != "text" or "@" in child.content]
    assert sum(token.type == "heading_open" for token in tokens) == 2


def test_a_pitfall_outlives_the_window_but_not_its_file(project, cli):
    root = project()
    cli("context", root, "--yes")
    (root / "shop/cart.py").unlink()
    commit_all(root)
    add_commits(root, [("Work", ["shop/other.py"])] * 200)
    cli("context", root, "--yes")
    assert "rounding of refunds" in rules(root)
    assert "cart" not in rules(root)


def test_a_shallow_clone_keeps_what_history_gave(project, cli, tmp_path):
    root = project(commits=[*FIXES, *[("Add a flag", ["shop/flags.py", "README.md"])] * 5])
    cli("context", root, "--yes")
    commit_all(root)
    git(tmp_path, "clone", "-q", "--depth=1", root.as_uri(), "shallow")
    result = cli("context", tmp_path / "shallow", "--yes")
    assert "shallow" in result.err
    assert "usually also changes" in rules(root)
    assert snapshot(tmp_path / "shallow") == snapshot(root)


@pytest.mark.parametrize("in_git", [True, False])
def test_without_history(make_folder, cli, in_git):
    root, empty = make_folder(PROJECT), make_folder({})
    if in_git:
        git(root, "init", "-q")
        git(empty, "init", "-q")
    assert cli("context", root, "--yes").code == cli("context", empty, "--yes").code == 0
    assert rules(root).startswith(f"## Commands\n\n{TEST}")
    assert snapshot(empty) == {}


def test_the_user_picks_the_pitfalls_and_is_not_asked_twice(project, cli, in_terminal):
    root = project()
    with in_terminal(root, "context") as terminal:
        terminal.wait_for("Which pitfalls")
        terminal.send(SPACE, ENTER)
        terminal.wait_for("Write CLAUDE.md?")
        terminal.send(ENTER)
        assert terminal.exit_code() == 0
    assert "up to date" in cli("context", root, "--yes").out
    assert "cart" in rules(root)
    assert "money" not in rules(root)


def rename_lint(root):
    write_files(root, {"Makefile": MAKEFILE.replace("lint:", "flake8:")})


@pytest.mark.parametrize("heading", ["## How to build", "### Befehle", "# Tasks"])
def test_a_renamed_heading_is_followed(project, cli, heading):
    root = project()
    cli("context", root, "--yes")
    edit(root, "## Commands", heading)
    expected = rules(root).replace("make lint", "make flake8")
    rename_lint(root)
    for _ in range(2):
        cli("context", root, "--yes")
        assert rules(root) == expected


def test_a_deleted_line_stays_deleted_when_the_draft_brings_it_back(project, cli):
    root = project()
    cli("context", root, "--yes")
    edit(root, LINT, "")
    expected = rules(root)
    for makefile in (MAKEFILE.partition("lint")[0], MAKEFILE):
        write_files(root, {"Makefile": makefile})
        cli("context", root, "--yes")
        assert rules(root) == expected


@pytest.mark.parametrize("stopped_at", ["CLAUDE.md", "draft.base"])
def test_a_first_run_that_was_stopped_is_repaired(project, cli, monkeypatch, stopped_at):
    root = project({"CLAUDE.md": "# Shop\n"})
    replace = os.replace

    def replace_or_stop(source, target):
        if os.path.basename(target) == stopped_at:
            raise KeyboardInterrupt
        replace(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", replace_or_stop)
        assert cli("context", root, "--yes").code == 130
    (root / "CLAUDE.md").write_text(rules(root).replace(TEST, f"{TEST}- Mine.\n"))
    rename_lint(root)
    cli("context", root, "--yes")
    assert TEST in rules(root)
    assert "make flake8" in rules(root)
    assert "make lint" not in rules(root)
    assert ("- Mine." in rules(root)) == (stopped_at == "draft.base")
    assert os.listdir(root / ".agentteam/context") == ["draft.base"]
