"""The commits that say how people work on a project: no bots, releases, dependency bumps or sweeps."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from agentteam.probing.projects.ecosystems import ECOSYSTEMS
from agentteam.probing.projects.folders import name_of, purpose_of
from agentteam.probing.projects.languages import sources
from agentteam.repo.drafted import RULES_FILES
from agentteam.repo.history import Commit
from agentteam.repo.repo import Repo, folder_of, per_repo

_BOT = re.compile(
    r"(?i)dependabot|renovate|github-actions|pre-commit-ci|weblate|crowdin|steward|[-_ ]bot\b"
)
_ROUTINE = re.compile(
    r"(?i)^(\w+(\([^()]*\))?!?: *|\[[^\[\]]*\] *)?"
    r"(releas\w+|bump\w*|prepar\w+|publish|version|upgrad\w+|v?\d+\.\d+|start \S*\d|(un)?pin)\b"
    r"|^\w+\((deps[\w-]*|release)\)|\bversion bump|\bbump\b.*\bversion|\bdependencies$"
    r"|\b(update[ds]?|release|version)\b.*\bv?\d+\.\d+"
)
_LOCK_FILE = re.compile(
    r"(?i)[.-]lock(\.json|\.ya?ml|\.hcl|b|file)?$|^go\.(work\.)?sum$|shrinkwrap|\.resolved$|requirements.*\.txt$"
)
_TEST_NAME = re.compile(
    r"(?i:^(tests?|conftest)[._-]|[._-](tests?|specs?|cy|e2e)[.-]|\.(snap|golden|bats)$)|Tests?\."
)
_DOCUMENTS = (".md", ".mdx", ".rst", ".adoc", ".txt")
_SWEEP = 20


def recent_changes(repo: Repo, commits: Sequence[Commit], limit: int) -> list[Commit]:
    """Of the last `limit` commits, those made by hand, each with only the files that the project still has.

    A commit of our own output does not count, or committing a draft would change the next one.
    """
    counted = [commit for commit in commits if not all(map(_is_agent_setup, commit.files))][:limit]
    return [
        replace(commit, files=tuple(path for path in commit.files if _is_the_projects(repo, path)))
        for commit in counted
        if len(commit.files) <= _SWEEP
        and not _BOT.search(commit.author)
        and not _ROUTINE.search(commit.subject[:200])
    ]


def side_branches(commits: Sequence[Commit]) -> dict[str, Commit]:
    """The commits that came in by a merge."""
    by_id = {commit.id: commit for commit in commits}
    on_main = commits[0].id if commits else ""
    while commit := by_id.pop(on_main, None):
        on_main = commit.parents[0] if commit.parents else ""
    return by_id


def branch_before(commit: Commit, branches: Mapping[str, Commit]) -> Iterator[Commit]:
    """What the same person had committed on the same branch, newest first."""
    while (
        commit.parents
        and (earlier := branches.get(commit.parents[0]))
        and earlier.author == commit.author
    ):
        yield earlier
        commit = earlier


def whole_changes(repo: Repo, commits: Sequence[Commit], limit: int) -> list[frozenset[str]]:
    """The files of each change. A merged branch is one change, however many commits it took."""
    branches = side_branches(commits)
    changes: dict[str, set[str]] = {}
    for commit in recent_changes(repo, commits, limit):
        *_, first = commit, *branch_before(commit, branches)
        changes.setdefault(first.id, set()).update(commit.files)
    return [frozenset(files) for files in changes.values() if 0 < len(files) <= _SWEEP]


def _is_agent_setup(path: str) -> bool:
    return name_of(path) in RULES_FILES or path.startswith((".agentteam/", ".claude/"))


def _is_the_projects(repo: Repo, path: str) -> bool:
    return repo.is_file(path) and not (
        repo.is_noise(path) or _is_agent_setup(path) or is_lock_file(path)
    )


def is_lock_file(path: str) -> bool:
    return bool(_LOCK_FILE.search(name_of(path)))


def is_test(path: str) -> bool:
    return purpose_of(folder_of(path)) == "tests" or bool(_TEST_NAME.search(name_of(path)))


def is_document(path: str) -> bool:
    return path.lower().endswith(_DOCUMENTS) and name_of(path) != "CMakeLists.txt"


def is_manifest(path: str) -> bool:
    return not path.endswith(".tf") and any(
        name_of(path) in each.manifests for each in ECOSYSTEMS.values()
    )


def product_code(repo: Repo, paths: Iterable[str]) -> list[str]:
    return [path for path in paths if path in code_files(repo)]


@per_repo
def code_files(repo: Repo) -> frozenset[str]:
    paths = (
        path
        for paths in sources(repo).values()
        for path in paths
        if purpose_of(folder_of(path)) == "code"
    )
    return frozenset(
        path for path in paths if not (is_document(path) or is_test(path) or is_manifest(path))
    )
