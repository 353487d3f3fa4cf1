"""The tests of each language, and a sample of them that is quick to read."""

from collections.abc import Sequence
from heapq import nsmallest
from typing import NamedTuple
from zlib import crc32

from agentteam.commands.model import TestLanguage
from agentteam.probing.known_tools import catalogue_of
from agentteam.probing.projects.languages import language_of, product_size
from agentteam.probing.testing.files import test_files
from agentteam.repo.repo import Repo, per_repo

_SAMPLE = 60
# So many tests are read before something that the team already says is taken to be gone.
WIDE_SAMPLE = 500
# With less than this share of the tests, a language's habits are not the project's.
_MINOR_SHARE = 0.1


class Tests(NamedTuple):
    language: TestLanguage
    files: tuple[str, ...]
    """Sorted."""


@per_repo
def tests_by_language(repo: Repo) -> list[Tests]:
    """Each of the catalogue's languages that has test files, with those files."""
    by_suffix: dict[str, list[str]] = {}
    for path in test_files(repo, "."):
        by_suffix.setdefault(path.rpartition(".")[2].lower(), []).append(path)
    found = []
    for language in catalogue_of(repo).test_languages:
        files = []
        for suffix in language.suffixes:
            files += by_suffix.get(suffix, [])
        if files:
            found.append(Tests(language, tuple(sorted(files))))
    return found


def main_tests(repo: Repo) -> list[Tests]:
    """The tests of the languages that have a fair share of them, the most first."""
    enough = _MINOR_SHARE * len(test_files(repo, "."))
    found = [tests for tests in tests_by_language(repo) if len(tests.files) >= enough]
    found.sort(key=lambda tests: -len(tests.files))
    return found


def is_for_the_product(repo: Repo, tests: Tests) -> bool:
    """Whether a new test is likely to be in this language.

    It needs two thirds of the tests, or a fifth of them and a fair share of the product.
    """
    if len(tests_by_language(repo)) == 1 or len(tests.files) >= 2 / 3 * len(test_files(repo, ".")):
        return True
    its_languages = sorted({language_of(f"a.{suffix}") for suffix in tests.language.suffixes})
    has_code = product_size(repo, ".", its_languages) >= _MINOR_SHARE * product_size(repo, ".")
    return has_code and len(tests.files) >= len(test_files(repo, ".")) / 5


@per_repo
def sampled_texts(repo: Repo, files: Sequence[str]) -> dict[str, str]:
    """The text of some of the files, by path."""
    return {path: repo.skim(path) for path in stable_sample(files, _SAMPLE)}


def stable_sample(files: Sequence[str], most: int) -> list[str]:
    """Some of the files, sorted. A checksum of the path picks them, so that a new file replaces at
    most one, and the team seldom changes.
    """
    return sorted(nsmallest(most, files, key=lambda path: crc32(path.encode(errors="replace"))))


def is_habit(users: int, sample_size: int) -> bool:
    """Whether so many of the sampled tests do something that a new test should do it too."""
    return users >= max(2, sample_size / 15)
