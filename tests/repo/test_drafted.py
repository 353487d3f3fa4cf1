import pytest

from agentteam.repo.drafted import RECORD, Drafted

DRAFT = "## Commands\n\n- Test: `make test` (from `Makefile`)\n"


@pytest.mark.parametrize(
    ("text", "seen"),
    [
        (f"Mine.\n\n{DRAFT}", "Mine.\n"),
        (f"{DRAFT}\n## Style\nMine.\n", "\n\n\n\n## Style\nMine.\n"),
        (f"{DRAFT}- Lint: `make lint`\n", "## Commands\n\n\n- Lint: `make lint`\n"),
        ("## Commands\n\n* Test: `make test`\n  (from `Makefile`)\n", "\n"),
        ("## Commands\n```\n# Mine\n```\n- Test:\n", "## Commands\n```\n# Mine\n```\n"),
        (DRAFT.replace("Commands", "Tasks"), "## Tasks\n"),
        ("## Notes\n\n`make test`\n", "## Notes\n\n`make test`\n"),
    ],
)
def test_only_what_people_wrote_is_read(make_repo, text, seen):
    repo = make_repo({"CLAUDE.md": text, RECORD: Drafted("CLAUDE.md", DRAFT).record})
    assert repo.text("CLAUDE.md") == repo.skim("CLAUDE.md") == seen


@pytest.mark.parametrize(
    ("created", "added", "exists"), [(True, "", False), (True, "Mine.\n", True), (False, "", True)]
)
def test_a_file_that_we_made_exists_once_a_person_adds_to_it(make_repo, created, added, exists):
    repo = make_repo(
        {"CLAUDE.md": DRAFT + added, RECORD: Drafted("CLAUDE.md", DRAFT, created).record}
    )
    assert repo.is_file("CLAUDE.md") == exists


def test_a_record_from_the_future_is_a_warning(make_repo):
    repo = make_repo({"CLAUDE.md": DRAFT, RECORD: "format 2\nfile CLAUDE.md\n\n"})
    assert repo.text("CLAUDE.md") == DRAFT
    assert "newer agentteam" in repo.warnings[0]
