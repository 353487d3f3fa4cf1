"""The libraries for assertions, mocks and test data that the tests really use."""

from collections.abc import Iterator

from agentteam.commands.catalogue import fits
from agentteam.commands.model import TestLibrary
from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.projects.components import owner_of
from agentteam.probing.projects.dependencies import dependencies
from agentteam.probing.projects.folders import upwards
from agentteam.probing.testing.reach import main_suite
from agentteam.probing.testing.sampling import (
    WIDE_SAMPLE,
    Tests,
    is_habit,
    main_tests,
    sampled_texts,
    stable_sample,
)
from agentteam.repo.repo import Repo, folder_of, join

# A project may inherit its packages from one of these, in its own folder or one above.
_SHARED_MANIFESTS = (
    "Directory.Build.props",
    "Directory.Packages.props",
    "Gemfile.lock",
    "package.json",
)
# With fewer users, most tests assert in another way, which a new test should follow.
_MIN_SHARE_FOR_ASSERTIONS = 1 / 4


def find_test_libraries(repo: Repo) -> Iterator[Fact]:
    for tests in main_tests(repo):
        facts = list(_libraries_of(repo, main_suite(repo, tests)))
        if not facts:  # A lesser language's libraries alone would pose as the project's.
            return
        yield from facts


def _libraries_of(repo: Repo, tests: Tests) -> Iterator[Fact]:
    texts = sampled_texts(repo, tests.files)
    for library in tests.language.libraries:
        users = [path for path, text in texts.items() if _is_used_in(library, text)]
        if library.for_assertions and len(users) < _MIN_SHARE_FOR_ASSERTIONS * len(texts):
            continue
        if is_habit(len(users), len(texts)) and _is_installed(repo, library, users[0]):
            yield Fact("test_library", library.name, (Evidence(users[0]),))


def a_test_that_uses(repo: Repo, name: str) -> str | None:
    """Return a test that uses the library of this name, however few do."""
    for tests in main_tests(repo):
        for library in tests.language.libraries:
            if library.name != name:
                continue
            for path in stable_sample(tests.files, WIDE_SAMPLE):
                if _is_used_in(library, repo.skim(path)) and _is_installed(repo, library, path):
                    return path
    return None


def _is_used_in(library: TestLibrary, text: str) -> bool:
    return any(mark in text for mark in library.used_as)


def _is_installed(repo: Repo, library: TestLibrary, test: str) -> bool:
    if not library.dependency:
        return True
    manifests = []
    if owner := owner_of(repo, folder_of(test)):
        manifests.append(owner.manifest)
    for folder in upwards(folder_of(test)):
        manifests += [join(folder, name) for name in _SHARED_MANIFESTS]
    for manifest in manifests:
        if any(fits(name, library.dependency) for name in dependencies(repo, manifest)):
            return True
    return False
