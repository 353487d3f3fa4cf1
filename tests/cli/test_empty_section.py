"""A role with nothing to be told has no "For this repo", also in a team that once had one."""

import pytest

from agentteam.team.tuning import Tuning
from tests.support.repos import commit_all, write_files
from tests.support.teams import AUDITOR, MY_RULE, PROJECT, append, substitute

HEADING = "## For this repo"
PLACEHOLDER = "Nothing specific to this role was found here."


@pytest.fixture
def old_team(make_git, cli, monkeypatch):
    """A team that was written when an empty section held a placeholder."""
    root = make_git({"notes.txt": ""})
    section = Tuning.section
    filler = f"{HEADING}\n\n{PLACEHOLDER}"
    with monkeypatch.context() as patch:
        patch.setattr(Tuning, "section", lambda self: section(self) or filler)
        assert cli("init", root, "--yes").code == 0
    assert (root / AUDITOR).read_text().endswith(f"{PLACEHOLDER}\n")
    return root


def updated(root, cli):
    assert cli("update", root, "--yes").code == 0
    assert "The team is up to date." in cli("update", root, "--yes").out
    assert cli("check", root).code == 0
    return (root / AUDITOR).read_text()


def test_an_update_removes_the_section(old_team, cli):
    text = updated(old_team, cli)
    assert HEADING not in text
    assert PLACEHOLDER not in text


def test_a_line_added_to_the_section_stays(old_team, cli):
    append(old_team / AUDITOR)
    text = updated(old_team, cli)
    assert MY_RULE in text
    assert PLACEHOLDER not in text


def test_a_line_written_over_the_placeholder_stays(old_team, cli):
    substitute(old_team / AUDITOR, PLACEHOLDER, MY_RULE)
    assert MY_RULE in updated(old_team, cli)


def test_a_reworded_placeholder_is_a_conflict_for_the_user_to_decide(old_team, cli):
    mine = "Nothing specific was found here, but ask."
    substitute(old_team / AUDITOR, PLACEHOLDER, mine)
    assert cli("update", old_team, "--yes").code == 1
    assert cli("update", old_team, "--yes", "--resolve", "mine").code == 0
    assert mine in updated(old_team, cli)


def test_an_adopted_agent_gains_the_section_with_its_first_line(make_git, cli):
    root = make_git({AUDITOR: "---\nname: auditor\ndescription: Audits.\n---\n\nBe strict.\n"})
    assert cli("update", root, "--yes", "--adopt").code == 0
    write_files(root, PROJECT)
    commit_all(root)
    assert f"Be strict.\n\n{HEADING}\n\n" in updated(root, cli)


def test_the_section_comes_back_with_its_first_line(old_team, cli):
    append(old_team / AUDITOR)
    updated(old_team, cli)
    write_files(old_team, PROJECT)
    commit_all(old_team)
    text = updated(old_team, cli)
    assert text.count(HEADING) == 1
    assert "`npm test`" in text.partition(HEADING)[2]
    assert MY_RULE in text
