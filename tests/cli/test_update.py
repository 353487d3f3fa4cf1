import errno
import json
import os
import shutil
import subprocess
from itertools import count

import pytest

from tests.support.repos import commit_all, git, snapshot, write_files
from tests.support.teams import (
    AUDITOR,
    CODER,
    MANIFEST,
    MY_RULE,
    PROJECT,
    REVIEWER,
    SCRIBE,
    append,
    library,
    saved_texts,
    start_a_conflict,
    substitute,
    switch_to_pnpm,
)
from tests.support.terminal import unwrapped

HAND_WRITTEN = "---\nname: coder\ndescription: Use when: coding\n---\n\nWrite small functions.\n"


@pytest.fixture
def update(cli):
    """`update --yes`, and proof that a second one has nothing to do."""

    def run(root, *flags):
        result = cli("update", root, "--yes", *flags)
        assert result.code == 0, result
        after = snapshot(root)
        assert "The team is up to date." in cli("update", root, "--yes").out
        assert snapshot(root) == after
        return " ".join(result.out.split())

    return run


def test_with_nothing_to_do_no_byte_changes(team, update):
    append(team / CODER)
    for path, content in snapshot(team).items():
        if path.endswith(".json"):
            content = json.dumps(json.loads(content), indent=8).encode()
        (team / path).write_bytes(b"\xef\xbb\xbf" + content.replace(b"\n", b"\r\n"))
    before = snapshot(team)
    assert "up to date" in update(team)
    assert snapshot(team) == before


def test_a_changed_fact_flows_in_around_an_edit_and_is_the_reason(team, update):
    append(team / CODER)
    (team / CODER).write_bytes(
        b"\xef\xbb\xbf" + (team / CODER).read_bytes().replace(b"\n", b"\r\n")
    )
    (team / CODER).chmod(0o600)
    before = (team / CODER).read_bytes()
    switch_to_pnpm(team)
    install = "pnpm install --frozen-lockfile"
    reason = f"environment set-up: npm ci → {install}; test command: npm test → pnpm test"
    assert f"~ {CODER} {reason}" in update(team)
    expected = before.replace(b"npm ci", install.encode()).replace(b"`npm ", b"`pnpm ")
    added = b"To add a dependency, run `pnpm add NAME`.\r\n"
    assert (team / CODER).read_bytes().replace(added, b"") == expected
    assert (team / CODER).stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("flags", "code"), [((), 2), (("--dry-run", "--yes"), 0), (("--json",), 2)]
)
def test_nothing_is_written_without_consent(team, cli, flags, code):
    switch_to_pnpm(team)
    before = snapshot(team)
    result = cli("update", team, *flags)
    assert (result.code, snapshot(team)) == (code, before)
    assert "pnpm test" in result.out
    assert ("--yes" in result.err) == (code == 2)


def test_a_conflict_stays_pending_while_the_rest_is_applied(team, cli):
    start_a_conflict(team)
    switch_to_pnpm(team)
    before = (team / SCRIBE).read_bytes()
    for _ in range(2):
        result = cli("update", team, "--yes")
        assert (result.code, (team / SCRIBE).read_bytes()) == (1, before)
        assert "mine: Keep the diary funny.\n  new:  Keep the diary exact." in result.out
    assert "pnpm test" in (team / CODER).read_text()
    (file,) = (
        file
        for file in json.loads(cli("update", team, "--yes", "--json").out)["files"]
        if file["conflicts"]
    )
    assert (file["path"], file["action"], file["role"]) == (SCRIBE, "conflict", "scribe")


@pytest.mark.parametrize(
    ("side", "winner", "loser"), [("mine", "funny", "exact"), ("new", "exact", "funny")]
)
def test_resolve_settles_it_and_saves_the_loser(team, update, side, winner, loser):
    start_a_conflict(team)
    append(team / SCRIBE)
    assert ".agentteam/saved/claude/agents/scribe.md." in update(team, "--resolve", side)
    assert (team / SCRIBE).read_text().count("Keep the diary") == 1
    assert all(text in (team / SCRIBE).read_text() for text in (winner, MY_RULE))
    assert [loser in text for text in saved_texts(team).values()] == [True]


def test_a_deleted_role_stays_deleted_until_it_is_asked_for(team, update):
    before = (team / AUDITOR).read_text()
    (team / AUDITOR).unlink()
    update(team)
    assert not (team / AUDITOR).exists()
    assert "| `auditor`" not in (team / MANIFEST).read_text()
    update(team, "--with", "auditor")
    assert (team / AUDITOR).read_text() == before


def test_a_library_change_to_a_deleted_role_is_reported_once(team, update):
    (team / SCRIBE).unlink()
    write_files(team, library("Keep the diary exact."))
    assert "since then, the instructions changed" in update(team)
    assert "since then" not in update(team)


def test_a_moved_role_is_followed_by_its_name(team, update):
    moved = team / ".claude/agents/ours/builder.md"
    moved.parent.mkdir()
    (team / CODER).rename(moved)
    switch_to_pnpm(team)
    update(team)
    assert "pnpm test" in moved.read_text()
    assert not (team / CODER).exists()


def test_a_role_given_another_name_is_the_users_own(team, update):
    substitute(team / SCRIBE, "name: scribe", "name: poet")
    before = (team / SCRIBE).read_text()
    write_files(team, library("Keep the diary exact."))
    update(team, "--with", "scribe")
    assert (team / SCRIBE).read_text() == before


def test_a_role_goes_and_comes_with_its_trigger(team, update):
    before = snapshot(team)
    (team / "DIARY.md").unlink()
    assert f"- {SCRIBE} no DIARY.md" in update(team)
    assert not [path for path in snapshot(team) if "scribe" in path]
    write_files(team, {"DIARY.md": ""})
    assert f"+ {SCRIBE} DIARY.md exists" in update(team)
    assert snapshot(team) == before


def test_an_edited_role_outlives_its_trigger(team, update):
    append(team / SCRIBE)
    (team / "DIARY.md").unlink()
    assert "you edited it" in update(team)
    assert MY_RULE in (team / SCRIBE).read_text()
    assert "| `scribe`" in (team / MANIFEST).read_text()


def test_an_edited_role_that_is_left_out_becomes_the_users_own(team, update):
    append(team / AUDITOR)
    assert "stays as your own" in update(team, "--without", "auditor")
    assert MY_RULE in (team / AUDITOR).read_text()
    assert not (team / f".agentteam/base/{AUDITOR}.base").exists()


def test_a_dropped_workflow_takes_its_skill_along(team, update):
    before, config = snapshot(team), (team / ".agentteam/config.toml").read_text()
    update(team, "--workflow", "research")
    assert snapshot(team).keys() > before.keys()
    (team / ".agentteam/config.toml").write_text(config)
    update(team)
    assert snapshot(team) == before


def test_hand_written_agents_are_never_touched(make_git, cli, update):
    own = {
        CODER: HAND_WRITTEN,
        ".claude/agents/mine.md": HAND_WRITTEN.replace("coder", "mine"),
        REVIEWER: "No header\n",
    }
    root = make_git({**PROJECT, **own})
    before = snapshot(root)
    assert "--adopt" in cli("update", root, "--yes").out
    assert snapshot(root) == before
    cli("init", root, "--yes")
    switch_to_pnpm(root)
    update(root)
    assert {path: (root / path).read_text() for path in own} == own


def test_after_adoption_changes_flow_in(make_git, update):
    root = make_git({**PROJECT, CODER: HAND_WRITTEN})
    update(root, "--adopt")
    switch_to_pnpm(root)
    update(root)
    prompt, tuning = (root / CODER).read_text().split("## For this repo")
    assert prompt.startswith("---\nname: coder\ndescription: Use when: coding\n")
    assert prompt.endswith("---\n\nWrite small functions.\n\n")
    assert "`pnpm test`" in tuning
    assert "`npm test`" not in tuning


def test_asking_for_a_role_that_is_the_users_own_names_adopt(team, update):
    append(team / AUDITOR)
    update(team, "--without", "auditor")
    assert f"{AUDITOR} is your own auditor. To take it over, pass --adopt." in update(
        team, "--with", "auditor"
    )


def test_deleting_what_a_workflow_needs_is_warned_of(team, cli):
    (team / CODER).unlink()
    assert "cannot run without the role 'coder'" in cli("update", team, "--yes").err
    shutil.rmtree(team / ".claude")
    assert "run `agentteam remove`, then `agentteam init`" in cli("update", team, "--yes").err
    cli("remove", team, "--yes")
    assert "Wrote 5 roles" in cli("init", team, "--yes").out


def test_a_whole_file_in_conflict_is_shown_by_its_differences(team, cli):
    (team / CODER).write_text("<!-- ours -->\n" + (team / CODER).read_text())
    result = cli("update", team, "--yes", "--model", "coder=opus")
    shown = result.out.partition("  mine: ")[2]
    assert unwrapped(shown).startswith(
        "<!-- ours --> [...] model: sonnet [...] new: [...] model: opus [...] Updated"
    )


def test_a_config_alone_is_no_team(make_git, cli):
    root = make_git(
        {
            **PROJECT,
            CODER: HAND_WRITTEN,
            ".agentteam/config.toml": 'check.ignore = ["retired-tool"]\n',
        }
    )
    before = snapshot(root)
    assert "--adopt" in cli("update", root, "--yes").out
    assert "no team" in cli("remove", root, "--yes").out
    assert snapshot(root) == before
    assert "Proposed team" in cli("init", root, "--yes", "--client", "codex").out
    assert not (root / REVIEWER).exists()


def test_update_without_a_team_names_init(make_git, cli):
    result = cli("update", make_git(PROJECT), "--yes")
    assert result.code == 2
    assert "agentteam init" in result.err


@pytest.mark.parametrize(
    ("failure", "stride"),
    [(OSError(errno.ENOSPC, "No space left on device"), 1), (KeyboardInterrupt(), 5)],
)
def test_whichever_write_fails_the_next_run_finishes_the_job(
    team, cli, monkeypatch, tmp_path, failure, stride
):
    append(team / CODER)
    start_a_conflict(team)
    switch_to_pnpm(team)
    flags = ("--yes", "--resolve", "new", "--without", "auditor", "--workflow", "research")
    cli("update", shutil.copytree(team, tmp_path / "undisturbed"), *flags)
    expected = snapshot(tmp_path / "undisturbed")

    def failing_at(step, calls, act):
        """`act`, which fails on call number `step` of those that are given a path that exists."""

        def attempt(path, *more, **options):
            if os.path.lexists(path) and next(calls) == step:
                raise failure
            return act(path, *more, **options)

        return attempt

    for step in count(step=stride):
        root, calls = shutil.copytree(team, tmp_path / f"step{step}"), count()
        with monkeypatch.context() as patch:
            for name in ("replace", "unlink"):
                patch.setattr(os, name, failing_at(step, calls, getattr(os, name)))
            result = cli("update", root, *flags)
        if result.code == 0:
            break
        assert result.code == 130 or "No space left on device. Nothing is lost." in result.err
        assert cli("update", root, *flags).code == 0
        assert snapshot(root) == expected, step
    assert step > 15, "too few writes were made to fail"


def test_two_branches_that_both_updated_merge_in_git(team, update):
    commit_all(team)
    git(team, "switch", "-qc", "other")
    switch_to_pnpm(team)
    append(team / REVIEWER)
    update(team)
    commit_all(team)
    git(team, "switch", "-q", "main")
    write_files(team, library("Keep the diary exact."))
    update(team, "--model", "coder=opus")
    commit_all(team)
    git(team, "merge", "other")
    update(team)
    assert all(text in (team / CODER).read_text() for text in ("model: opus", "pnpm test"))
    assert MY_RULE in (team / REVIEWER).read_text()
    assert "exact" in (team / SCRIBE).read_text()


def test_when_git_conflicts_only_the_live_files_need_settling(team, update):
    commit_all(team)
    for branch, lock_file in (("one", "pnpm-lock.yaml"), ("two", "yarn.lock")):
        git(team, "switch", "-qc", branch, "main")
        (team / "package-lock.json").rename(team / lock_file)
        update(team)
        commit_all(team)
    with pytest.raises(subprocess.CalledProcessError):
        git(team, "merge", "one")
    git(team, "checkout", "--ours", ".claude")
    (team / "yarn.lock").unlink()
    commit_all(team)
    update(team)
    assert "pnpm test" in (team / CODER).read_text()
    assert not [
        path
        for path, content in snapshot(team).items()
        if b"<<<<<<<" in content or b"yarn" in content
    ]
