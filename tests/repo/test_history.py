from agentteam.repo.history import History, read_history
from tests.support.repos import commit_all, git, write_files


def test_commits_come_newest_first_with_their_files(make_git):
    root = make_git({"a.py": "1"})
    write_files(root, {"a.py": "2", "naïve name.py": ""})
    commit_all(root, "Fix é")
    commit_all(root, "/nothing")
    found = [(commit.subject, commit.files) for commit in read_history(root, 10).commits]
    assert found == [("/nothing", ()), ("Fix é", ("a.py", "naïve name.py")), ("first", ())]


def test_an_empty_repository_has_no_commits(make_folder):
    root = make_folder({})
    git(root, "init", "-q")
    assert read_history(root, 10) == History()


def test_the_repositorys_config_runs_nothing_and_changes_nothing(make_git, tmp_path):
    root = make_git({"a.py": "1", ".gitattributes": "* diff=own filter=own\n"})
    write_files(root, {"a.py": "2"})
    commit_all(root)
    git(root, "notes", "add", "-m", "a note")
    before = read_history(root, 10)
    for key in (
        "diff.external",
        "diff.own.textconv",
        "diff.own.command",
        "filter.own.clean",
        "core.pager",
    ):
        git(root, "config", key, f"touch {tmp_path}/ran; cat")
    for key, value in {
        "color.ui": "always",
        "diff.orderFile": "gone",
        "i18n.logOutputEncoding": "UTF-16",
    }.items():
        git(root, "config", key, value)
    assert read_history(root, 10) == before
    assert not (tmp_path / "ran").exists()
