"""The release edits its own files, and lets out nothing but the approved tree."""

import pytest

from tests.support.claude.project import last_run
from tests.support.repos import git, write_files


@pytest.fixture
def release(lead, shop):
    """At work on an approved fix that is not staged, while the code that was rejected is."""
    write_files(shop, {"notes.txt": "the user's own\n"})
    lead.type("/agent-team Raise the price")
    lead.build(text="rejected\n")
    git(shop, "add", "src")
    lead.delegate("reviewer", report="REJECT")
    lead.build(text="approved\n")
    lead.build("src/new.py")
    lead.delegate("reviewer", "auditor")
    lead.type("/agent-team approve")
    agent = lead.spawn("release")
    assert not agent.write("CHANGELOG.md")
    return agent


def test_what_a_release_may_run(release):
    refused = [
        "git commit -m 1.1",
        "git commit -am 1.1",
        "git add -u && git commit -m 1.1",
        "git add CHANGELOG.md && git commit -m 1.1",
        "git commit -m 1.1 CHANGELOG.md",
        "git commit -m 1.1 && git add -A",
        "git add -A && git reset src/shop.py && git commit -m 1.1",
        "git add -n . && git commit -m 1.1",
        "cd tests && git add . && git commit -m 1.1",
        "bash -c 'git commit -m 1.1'",
        "git add -A && git push",
        "git tag v1.1",
        "gh release create v1.1",
        "git add -A && git commit -m 1.1 && git push --all",
        "git add -A && git commit -m 1.1 && git push origin :",
    ]
    allowed = [
        "git status",
        "git add -A",
        "git add -A && git commit -m 1.1",
        "git add src/new.py && git commit -qam 1.1 && git tag -a v2 -m 2 && git push origin v2",
        "git add src && git commit -m \"$(cat <<'EOF'\nRaise it\nEOF\n)\" && git push origin main",
        "git switch -c out && git add . && git commit -m 1.1 && git push -u origin out",
    ]
    decisions = {command: release.bash(command).decision for command in refused + allowed}
    assert decisions == dict.fromkeys(refused, "deny") | dict.fromkeys(allowed)


def test_only_a_commit_that_holds_the_approved_tree_is_pushed(release, lead, shop):
    git(shop, "commit", "-qm", "rejected")
    git(shop, "branch", "old")
    assert "src/shop.py" in release.bash("git push").to_model
    assert "would not hold the approved tree" in lead.bash("git push").to_model
    git(shop, "add", "src")
    git(shop, "commit", "-qm", "approved")
    assert release.bash("git push origin old:main").decision == "deny"
    assert release.bash("git switch -c out old && git push origin out").decision == "deny"

    with_history = release.bash("git push origin main")
    assert with_history.decision == "ask"
    assert git(shop, "rev-parse", "--short", "old").strip() in with_history.to_model
    git(shop, "reset", "-q", "--soft", "HEAD~2")
    git(shop, "commit", "-qm", "a part", "src/new.py")
    git(shop, "commit", "-qm", "the rest")
    assert not release.bash("git push origin main")


def test_the_user_is_asked_before_a_commit_or_push_in_another_worktree(release, shop):
    git(shop, "worktree", "add", "-q", "../beside")
    git(shop, "add", "-A")
    git(shop, "commit", "-qm", "approved")
    write_files(shop.parent / "beside", {"src/shop.py": "unseen\n"})
    elsewhere = [
        "cd ../beside && git add -A && git commit -m 1.1 && git push",
        f"git -C {shop.parent}/beside commit -am 1.1",
        "cd src && git -C ../.. -C beside push",
        'cd "$FOLDER" && git push',
    ]
    here = ["git push", f"cd {shop} && git push", "git -C src push"]
    decisions = {command: release.bash(command).decision for command in elsewhere + here}
    assert decisions == dict.fromkeys(elsewhere, "ask") | dict.fromkeys(here)
    release.cwd = shop.parent / "beside"
    assert release.bash("git commit -am 1.1").decision == "ask"


def test_a_file_that_no_gate_saw_is_not_swept_into_the_commit(release, shop):
    write_files(shop, {"src/.shop.py.swp": ""})
    assert "no gate saw" in release.bash("git add -A && git commit -m 1.1").to_model


@pytest.mark.parametrize("has_crashed", [False, True])
def test_only_the_releases_own_paths_are_excused(release, lead, shop, has_crashed):
    write_files(shop, {"src/shop.py": "slipped in\n"})
    if has_crashed:
        lead.send("SessionStart", source="resume")
    assert release.bash("git add -A && git commit -m 1.1 && git push").decision == "deny"
    release.stop("Stopped.")
    lead.end_turn()
    run = last_run(shop)
    assert (run.state, run.is_approved) == ("open", False)
    assert "src/shop.py changed" in run.notices[-1]


def test_the_summary_names_what_the_release_edited_after_the_gates(release, lead, shop, cli):
    release.stop("Released.")
    lead.end_turn()
    assert (
        "No gate saw the release's edits to `CHANGELOG.md`." in cli("status", shop, "--summary").out
    )
