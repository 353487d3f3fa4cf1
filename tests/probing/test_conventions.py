"""Commit, pull request and changelog conventions, and the stored facts that history gave."""

import json

import pytest

from agentteam import layout
from agentteam.probing.engine import probe
from agentteam.repo.repo import Repo
from tests.support.histories import add_commits
from tests.support.probing import PYTHON, package, run, workflow
from tests.support.repos import commit_all, git, snapshot, write_files

PROJECT = PYTHON | {"CHANGELOG.md": "# Changelog\n"}
ASKS_FOR_ENTRIES = {"CONTRIBUTING.md": "Add a line to the changelog.\n"}
WITH_ENTRY = ["a/a.py", "CHANGELOG.md"]
TOLD_OF_CHANGES = {"CONTRIBUTING.md": "Add a file to `changes/`.\n"}
RELEASE = ".claude/agents/release.md"


def commits(subject, count, paths=("a/a.py",), *author):
    return [(subject, paths, *author)] * count


def found(repo, kind):
    return [(fact.value, fact.detail) for fact in probe(repo).all(kind)]


@pytest.fixture
def project(make_git):
    def make(history, files=()):
        root = make_git(PROJECT | ASKS_FOR_ENTRIES | dict(files))
        add_commits(root, history)
        return root

    return make


@pytest.mark.parametrize(
    ("history", "expected"),
    [
        (commits("feat(api)!: add", 15) + commits("Add", 4), [("Conventional Commits", "")]),
        (commits("fix: a", 14) + commits("Add", 5), []),  # 70%, with the first commit.
        (commits("fix: a", 9), []),
        (commits("Core: Add", 9) + commits("net/http: add", 3), [("an area prefix", "Core: ...")]),
        (commits("[ui] Add", 12), [("a tag in brackets", "[ui] ...")]),
        (commits("[tool] prepare release 1.2", 12), []),
        (commits("Fix: a", 12), [("a capitalised type in front", "Fix: ...")]),
        (commits("SHOP-12: Add", 12), [("a ticket number in front", "")]),
        (commits("✨ Add", 12), [("an emoji in front", "")]),
        (commits("chore: bump", 40, ["a/a.py"], "any[bot]") + commits("Add", 10), []),
    ],
)
def test_the_shape_of_most_subjects(project, history, expected):
    assert found(Repo(project(history)), "commit_convention") == expected


@pytest.mark.parametrize(
    ("files", "kind", "expected"),
    [
        (
            {"commitlint.config.js": "extends: ['@commitlint/config-conventional']"},
            "commit_convention",
            ["Conventional Commits"],
        ),
        ({"commitlint.config.js": "rules: {'header-max-length': [2]}"}, "commit_convention", []),
        (
            workflow({"uses": "amannn/action-semantic-pull-request@v5"}),
            "pull_request_title",
            ["Conventional Commits"],
        ),
        (
            {".github/PULL_REQUEST_TEMPLATE.md": "Why?"},
            "pull_request_template",
            [".github/PULL_REQUEST_TEMPLATE.md"],
        ),
        ({".github/dco.yml": "require: {}"}, "commit_sign_off", ["--signoff"]),
        (
            workflow({"uses": "dangoslen/changelog-enforcer@v3"}),
            "changelog_entry",
            ["CHANGELOG.md"],
        ),
        ({".changeset/config.json": "{}"}, "changelog_fragments", [".changeset"]),
        ({".changeset/README.md": ""}, "changelog_fragments", []),
        (TOLD_OF_CHANGES | {"changes/12.feature.md": ""}, "changelog_fragments", ["changes"]),
        (TOLD_OF_CHANGES | {"changes/1.2.md": ""}, "changelog_fragments", []),
    ],
)
def test_what_the_tree_declares(make_repo, files, kind, expected):
    assert probe(make_repo(PROJECT | files)).values(kind) == expected


@pytest.mark.parametrize(
    ("files", "tool"),
    [
        ({".craft.yml": "changelogPolicy: auto\n"}, "craft"),
        ({".craft.yml": "\ufeffchangelog:\r\n  policy: 'auto'\r\n".encode()}, "craft"),
        ({".craft.yml": "changelogPolicy: simple\n"}, None),
        ({".craft.yml": "changelogPolicy: auto\n", "CHANGELOG.md": "## Unreleased\n"}, None),
        ({"release-please-config.json": "{}"}, "release-please"),
        ({"release-please-config.json": '{"skip-changelog": true}'}, None),
        (workflow({"uses": "googleapis/release-please-action@v4"}), "release-please"),
        ({".releaserc": '{"plugins": ["@semantic-release/changelog"]}'}, "semantic-release"),
        ({".releaserc": '{"plugins": ["@semantic-release/npm"]}'}, None),
        ({".releaserc.yml": "plugins:\n  # - '@semantic-release/changelog'\n"}, None),
        ({"release-plz.toml": "[workspace]\nchangelog_update = false\n"}, None),
        ({"package.json": package(scripts={"release": "standard-version"})}, "standard-version"),
        (run("git cliff -o CHANGELOG.md"), "git-cliff"),
        (run("git cliff --latest -o notes.md") | {"cliff.toml": ""}, None),
    ],
)
def test_a_changelog_that_a_tool_writes(make_repo, files, tool):
    expected = [("CHANGELOG.md", tool)] if tool else []
    assert found(make_repo(PROJECT | files), "generated_changelog") == expected


def test_a_tools_changelog_is_closed_to_roles_and_in_the_rules_file(project, cli):
    # Its release commits change the changelog along with a version in the code.
    history = commits("chore(main): release 1.2.0", 9, WITH_ENTRY) + commits("Add", 9)
    root = project(history, {"release-please-config.json": "{}"})
    cli("init", root, "--yes")
    cli("context", root, "--yes")
    for path in (".claude/agents/coder.md", RELEASE, "CLAUDE.md"):
        text = (root / path).read_text()
        assert "Do not edit `CHANGELOG.md`: release-please writes it" in text
        assert "an entry" not in text
    assert "- Commit subjects use Conventional Commits (from `release-please-config.json`)" in text


@pytest.mark.parametrize(
    ("files", "expected"),
    [({"CONTRIBUTING.md": "Be kind.\n"}, []), ({}, [("CHANGELOG.md", "")])],
)
def test_entries_without_an_open_section_need_a_guide(project, files, expected):
    root = project(commits("Add", 6, WITH_ENTRY), files)
    assert found(Repo(root), "changelog_entry") == expected


def test_one_authors_subjects_are_no_habit_of_the_others(project):
    history = commits("fix: a", 40) + commits("Add", 10, ["a/a.py"], "Ann")
    assert found(Repo(project(history)), "commit_convention") == []


def test_a_habit_yields_to_the_form_that_a_guide_states(project):
    guide = {"CONTRIBUTING.md": "Write commit messages in the form `module: text`.\n"}
    assert found(Repo(project(commits("fix: a", 15), guide)), "commit_convention") == []


def test_entries_by_hand_go_before_a_tools_settings(project):
    repo = Repo(project(commits("Add", 6, WITH_ENTRY), {".craft.yml": "changelogPolicy: auto\n"}))
    assert found(repo, "changelog_entry") == [("CHANGELOG.md", "")]
    assert found(repo, "generated_changelog") == []


@pytest.fixture
def with_habits(project, cli):
    """A committed team that rests on two facts from history."""
    root = project(commits("fix: a", 12, WITH_ENTRY))
    cli("init", root, "--yes")
    commit_all(root)
    assert "Commit subjects use Conventional Commits." in (root / RELEASE).read_text()
    assert "an entry in `CHANGELOG.md`" in (root / ".claude/agents/coder.md").read_text()
    return root


def test_a_shallow_clone_gets_the_same_team(with_habits, cli, tmp_path):
    git(tmp_path, "clone", "-q", "--depth=1", with_habits.as_uri(), "shallow")
    assert cli("check", tmp_path / "shallow", "--strict").code == 0
    assert cli("update", tmp_path / "shallow", "--yes").code == 0
    assert snapshot(tmp_path / "shallow") == snapshot(with_habits)


def test_a_fact_stays_until_history_clearly_turns(with_habits, cli):
    root = with_habits
    add_commits(root, commits("Add", 12))
    cli("update", root, "--yes")
    assert git(root, "status", "--porcelain") == ""

    add_commits(root, commits("Add", 150))
    assert cli("check", root).code == 0  # As it would say in a shallow clone.
    cli("update", root, "--yes")
    assert "Conventional" not in (root / RELEASE).read_text()
    assert not (root / layout.REMEMBERED).exists()


def test_the_config_overrules_what_was_stored(with_habits, cli):
    with open(with_habits / layout.CONFIG, "a") as config:
        config.write('facts = { commit_convention = "a ticket", changelog_entry = false }\n')
    cli("update", with_habits, "--yes")
    assert "Commit subjects use a ticket." in (with_habits / RELEASE).read_text()
    assert not (with_habits / layout.REMEMBERED).exists()


def test_remove_takes_the_stored_facts_too(with_habits, cli):
    cli("remove", with_habits, "--yes")
    assert not (with_habits / layout.REMEMBERED).exists()


def test_the_stored_file_as_git_and_newer_releases_leave_it(make_folder, cli):
    facts = [{"kind": "from_the_future", "value": "a"}, {"kind": "commit_convention", "value": "b"}]
    text = "\ufeff" + "".join(json.dumps(fact) + "\r\n" for fact in facts)
    root = make_folder({layout.REMEMBERED: text.encode()})
    assert found(Repo(root), "commit_convention") == [("b", "")]
    write_files(root, {layout.REMEMBERED: f"{text}<<<<<<< HEAD\n".encode()})
    result = cli("probe", root)
    assert result.code == 2
    assert f"{layout.REMEMBERED}:3" in result.err


@pytest.mark.parametrize(
    ("rule", "is_order"),
    [
        ("Always commit your changes when you finish.", True),
        ("- **Always commit** after a task", True),
        ("1. Commit after each step.", True),
        ("Run the tests. You must commit and push.", True),
        ("Always commit the lock file.", False),
        ("Never commit after each step.", False),
        ("Do not always commit.", False),
    ],
)
def test_an_order_to_commit(make_repo, rule, is_order):
    assert bool(found(make_repo({"CLAUDE.md": rule}), "commit_order")) == is_order


def test_the_proposal_names_the_clash_until_the_coder_may_commit(project, cli):
    root = project(commits("fix: a", 12), {"CLAUDE.md": "Always commit your work.\n"})
    coder = root / ".claude/agents/coder.md"
    proposal = " ".join(cli("init", root, "--yes").out.split())
    assert "may not commit, though CLAUDE.md says to" in proposal
    assert "`commit = true` under `[allow.coder]`" in proposal
    assert "`CLAUDE.md` says to commit. Leave that to the lead." in coder.read_text()
    assert "Conventional" not in coder.read_text()

    with open(root / layout.CONFIG, "a") as config:
        config.write("[allow.coder]\ncommit = true\n")
    cli("update", root, "--yes")
    assert "You may commit" in coder.read_text()
    assert "Commit subjects use Conventional Commits." in coder.read_text()
    assert "says to commit" not in coder.read_text()


def test_a_stored_duty_goes_when_its_file_is_no_longer_the_changelog(project, cli):
    root = project(commits("Add", 8, WITH_ENTRY))
    cli("init", root, "--yes")
    assert probe(Repo(root), tree_only=True).values("changelog_entry") == ["CHANGELOG.md"]

    git(root, "mv", "CHANGELOG.md", "NEWS.md")
    assert probe(Repo(root), tree_only=True).values("changelog_entry") == []
