"""Which files hold tests. A folder called `tests`, or a configured runner, proves nothing."""

import re
from collections.abc import Callable, Iterator, Sequence

from agentteam.commands.catalogue import Catalogue
from agentteam.commands.model import TestFileRule
from agentteam.commands.test_files import is_test_path, name_pattern
from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.known_tools import catalogue_of, own_tools_of
from agentteam.probing.projects.components import owner_folder, owner_of, parts
from agentteam.probing.projects.copies import is_copied
from agentteam.probing.projects.folders import (
    below,
    by_folder,
    depth,
    is_test_folder,
    magnitude,
    purpose_of,
)
from agentteam.probing.projects.languages import language_of, sources
from agentteam.repo.repo import Repo, per_repo
from agentteam.text import counted

# In a test folder, files of these names serve the tests and hold none.
HELPER_NAME = re.compile(
    r"(?i)^(__init__|conftest|setup|utils?|common|.*helpers?|.*config|.*mocks?|.*fixtures?)\."
)
# Maven and Gradle run no test from here, whatever a class or a package is named.
_PRODUCTION_SOURCES = re.compile(r"(^|/)src/main/(java|kotlin|scala|groovy)/")
# A shebang with something after it.
_PROGRAM = r"\A#!.*\n+."

# Reading every test of a large repository would take longer than all the rest.
_READ_ALL_UP_TO = 12
_INLINE_SAMPLE = 200
_MAX_FOLDERS = 4
_STRAY_SHARE = 0.05

# The test files of each folder.
_Folders = dict[str, list[str]]


@per_repo
def test_files(repo: Repo, folder: str) -> list[str]:
    """The sorted files below a folder that hold tests. Of those with inline tests, a sample."""
    found = set(below(_dedicated_files(repo), folder))
    for rule in catalogue_of(repo).test_files:
        if not rule.inline_matches:
            continue
        for language in rule.languages:
            files = below(sources(repo).get(language, ()), folder)
            found.update(_holding(repo, spread(files, _INLINE_SAMPLE), rule.inline_matches))
    own = []
    for inner, paths in by_folder(found).items():
        if not _came_with_a_copy(repo, inner):
            own += paths
    # A project's whole code may lie in one folder with a licence of its own.
    return sorted(own or found)


@per_repo
def _came_with_a_copy(repo: Repo, folder: str) -> bool:
    """Whether a folder is copied, and not in a part of the product that has its own licence."""
    if not is_copied(repo, folder):
        return False
    owner = owner_of(repo, folder)
    return owner is None or owner not in parts(repo) or not is_copied(repo, owner.folder)


def may_be_inline(repo: Repo, test: str) -> bool:
    """Whether the file's language keeps tests inside the files of its code."""
    rules = [rule for rule in catalogue_of(repo).test_files if rule.inline_matches]
    return any(language_of(test) in rule.languages for rule in rules)


@per_repo
def _dedicated_files(repo: Repo) -> list[str]:
    """The sorted files that are there to hold tests."""
    found = []
    for rule in catalogue_of(repo).test_files:
        if rule.support:
            continue
        content = rule.matches or re.escape(rule.contains)
        for language in rule.languages:
            named, placed = _candidates(repo, sources(repo).get(language, ()), rule)
            found += _confirmed(repo, named, content)
            found += _confirmed(repo, placed, content)
        if not rule.languages:
            paths = repo.find(*rule.names, *rule.possible_names)
            visible = [path for path in paths if not path.startswith(".")]
            found += _confirmed(repo, visible, content)
    if not found:
        # Without a runner, a test is any program in the test folder.
        found = _confirmed(repo, repo.find("/test/", "/tests/"), _PROGRAM)
    return sorted(set(found))


def _candidates(
    repo: Repo, files: Sequence[str], rule: TestFileRule
) -> tuple[list[str], list[str]]:
    """The files that are named like tests, and the others that lie in a test folder."""
    named: list[str] = []
    placed: list[str] = []
    if not files:
        return named, placed
    test_name = name_pattern(rule.names + rule.possible_names)
    own_catalogue = Catalogue(own_tools_of(repo))
    for path in files:
        if path.startswith(".") or _PRODUCTION_SOURCES.search(path):
            continue
        folder, _, name = path.rpartition("/")
        if test_name.match(name):
            named.append(path)
        elif folder and not rule.by_name_only:
            in_own_folder = own_catalogue.test_files and is_test_path(own_catalogue, f"{folder}/")
            if (in_own_folder or purpose_of(folder) == "tests") and not HELPER_NAME.match(name):
                placed.append(path)
    return named, placed


def _confirmed(repo: Repo, candidates: list[str], content: str) -> list[str]:
    """The candidates that hold tests. Where there are many, they stand or fall by a sample."""
    if len(candidates) <= _READ_ALL_UP_TO:
        return _holding(repo, candidates, content)
    sample = spread(candidates, _READ_ALL_UP_TO)
    real = _holding(repo, sample, content)
    if len(real) > len(sample) / 2:
        return candidates
    return real


def spread(paths: Sequence[str], most: int) -> Sequence[str]:
    """An evenly spread sample."""
    step = (len(paths) - 1) // most + 1
    return paths[:: max(step, 1)]


def _holding(repo: Repo, paths: Sequence[str], content: str) -> list[str]:
    return [path for path in paths if _holds(repo, path, content)]


@per_repo
def _holds(repo: Repo, path: str, content: str) -> bool:
    return bool(re.search(content, repo.skim(path)))


def find_test_dirs(repo: Repo) -> Iterator[Fact]:
    """A few folders that hold nearly all the tests. Roles are told that the tests are there."""
    files = test_files(repo, ".")
    folders: _Folders = {}
    for folder, paths in by_folder(files).items():
        folders.setdefault(_test_dir_of(repo, folder), []).extend(paths)
    # Many small folders give way to their component, then to a top folder, then to the root.
    for widen in (lambda folder: owner_folder(repo, folder), _top_folder, lambda folder: "."):
        if len(folders) > _MAX_FOLDERS:
            folders = _merged(folders, widen)
        folders = _without_strays(folders, len(files))

    def largest_first(folder: str) -> tuple[int, int, str]:
        return -magnitude(len(folders[folder])), depth(folder), folder

    for folder in sorted(folders, key=largest_first):
        tests = folders[folder]
        example = min(tests, key=lambda path: (repo.is_untracked(path), path))
        yield Fact(
            "test_dir",
            folder,
            (Evidence(example),),
            dir=owner_folder(repo, folder),
            note=counted(len(tests), "test file"),
            count=len(tests),
        )


def _top_folder(folder: str) -> str:
    return folder.partition("/")[0]


def _without_strays(folders: _Folders, total: int) -> _Folders:
    """Where a few folders hold nearly all the tests, those alone."""
    large = {}
    for folder, files in folders.items():
        if len(files) >= _STRAY_SHARE * total:
            large[folder] = files
    if sum(map(len, large.values())) >= (1 - 2 * _STRAY_SHARE) * total:
        return large
    return folders


def _merged(folders: _Folders, widen: Callable[[str], str]) -> _Folders:
    """The folders, with those that share a wider one replaced by that one."""
    groups: dict[str, list[str]] = {}
    for folder in folders:
        groups.setdefault(widen(folder), []).append(folder)
    merged: _Folders = {}
    for wider, group in groups.items():
        files = []
        for folder in group:
            files += folders[folder]
        name = group[0] if len(group) == 1 else wider
        merged[name] = files
    return merged


@per_repo
def _test_dir_of(repo: Repo, folder: str) -> str:
    """The outermost test folder, or for a test beside the code, the folder of its component."""
    names = folder.split("/")
    project = owner_folder(repo, folder)
    for position, name in enumerate(names):
        # A `__tests__` is the project's test folder only at its top, or at the top of its `src`.
        top = depth(project)
        if names[position - 1] == "src":
            top += 1
        is_beside_code = name.startswith("__") and position > top
        if is_test_folder(name) and not is_beside_code:
            return "/".join(names[: position + 1])
    return project
