from agentteam.repo.git import LIST_TRACKED, LIST_UNTRACKED, asked_ahead, run_git
from tests.support.repos import git


def test_an_early_answer_is_the_same_and_is_used_once(make_git):
    root = make_git({"a.txt": ""})
    expected = run_git(root, *LIST_TRACKED)

    with asked_ahead(root, LIST_TRACKED):
        assert run_git(root, *LIST_TRACKED) == expected
        git(root, "rm", "-q", "a.txt")
        assert run_git(root, *LIST_TRACKED) == ""


def test_an_answer_that_nobody_took_is_not_given_later(make_git):
    root = make_git({"a.txt": ""})
    with asked_ahead(root, LIST_UNTRACKED):
        pass
    (root / "new.txt").write_text("")

    assert run_git(root, *LIST_UNTRACKED) == "new.txt\0"
