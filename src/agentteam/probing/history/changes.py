"""The commits that show how people work on a project: no bots, releases, bumps or sweeps."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from agentteam import layout
from agentteam.probing.projects.file_kinds import is_lock_file
from agentteam.probing.projects.folders import name_of
from agentteam.repo.drafted import RULES_FILES
from agentteam.repo.history import Commit
from agentteam.repo.repo import Repo, folder_of

_BOT_AUTHOR = re.compile(
    r"(?i)\[bot\]|dependabot|renovate|github-actions|pre-commit-ci|weblate|crowdin|steward"
    r"|[-_ ]bot\b"
)
# The subject of a release or of a dependency bump.
_ROUTINE_SUBJECT = re.compile(
    r"(?i)^(\w+(\([^()]*\))?!?: *|\[[^\[\]]*\] *)?"  # After a prefix such as "chore: " or "[ci] ".
    r"(releas\w+|bump\w*|prepar\w+|publish|version|upgrad\w+|v?\d+\.\d+|start \S*\d|(un)?pin)\b"
    r"|^\w+\((deps[\w-]*|release)\)|\bversion bump|\bbump\b.*\bversion|\bdependencies$"
    r"|\b(update[ds]?|release|version)\b.*\bv?\d+\.\d+"
)
_SUBJECT_READ = 200  # Characters. The pattern would be slow on a huge one.
# A change to more files than this is a sweep, such as a rename or a reformatting.
_MAX_FILES = 20
_AGENT_SETUP_FOLDERS = (f"{layout.HOME}/", f"{folder_of(layout.AGENTS)}/")


def recent_changes(repo: Repo, commits: Sequence[Commit], limit: int) -> list[Commit]:
    """Return those of the last `limit` commits that were made by hand.

    Each has only the files that the project still has.
    """
    # A commit of our own output does not count, or committing a draft would change the next one.
    counted = [commit for commit in commits if not all(map(_is_agent_setup, commit.files))]
    changes = []
    for commit in counted[:limit]:
        if not _is_routine(commit):
            files = tuple(path for path in commit.files if _is_project_file(repo, path))
            changes.append(replace(commit, files=files))
    return changes


def merged_commits(commits: Sequence[Commit]) -> dict[str, Commit]:
    """Return the commits that came in by a merge, by their id."""
    if not commits:
        return {}
    by_id = {commit.id: commit for commit in commits}
    # Take out the main line, which follows each commit's first parent.
    on_main_line = by_id.pop(commits[0].id, None)
    while on_main_line and on_main_line.parents:
        on_main_line = by_id.pop(on_main_line.parents[0], None)
    return by_id


def earlier_on_branch(commit: Commit, merged: Mapping[str, Commit]) -> list[Commit]:
    """Return what the same person had committed on the same branch, newest first."""
    found = []
    while commit.parents:
        parent = merged.get(commit.parents[0])
        if parent is None or parent.author != commit.author:
            break
        found.append(parent)
        commit = parent
    return found


def whole_changes(repo: Repo, commits: Sequence[Commit], limit: int) -> list[frozenset[str]]:
    """Return the files of each change. A merged branch is one change, however many commits."""
    merged = merged_commits(commits)
    by_first_commit: dict[str, set[str]] = {}
    for commit in recent_changes(repo, commits, limit):
        branch = [commit, *earlier_on_branch(commit, merged)]
        by_first_commit.setdefault(branch[-1].id, set()).update(commit.files)
    return [frozenset(files) for files in by_first_commit.values() if 0 < len(files) <= _MAX_FILES]


def is_by_a_bot(commit: Commit) -> bool:
    return _BOT_AUTHOR.search(commit.author) is not None


def is_routine_subject(subject: str) -> bool:
    """Whether it is that of a release or a bump, which a tool often writes in a person's name."""
    return _ROUTINE_SUBJECT.search(subject[:_SUBJECT_READ]) is not None


def _is_routine(commit: Commit) -> bool:
    if len(commit.files) > _MAX_FILES or is_by_a_bot(commit):
        return True
    return is_routine_subject(commit.subject)


def _is_agent_setup(path: str) -> bool:
    return name_of(path) in RULES_FILES or path.startswith(_AGENT_SETUP_FOLDERS)


def _is_project_file(repo: Repo, path: str) -> bool:
    if not repo.is_file(path):
        return False
    return not (repo.is_noise(path) or _is_agent_setup(path) or is_lock_file(repo, path))
