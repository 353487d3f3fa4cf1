"""Whether a piece of work has anything to work on: code, a project, tests."""

from agentteam.commands import effects
from agentteam.probing.commands.tracing.trace import GUESSED, Work
from agentteam.probing.known_tools import catalogue_of
from agentteam.probing.projects.components import components
from agentteam.probing.projects.folders import below, upwards
from agentteam.probing.projects.languages import sources
from agentteam.probing.testing.files import test_files
from agentteam.repo.repo import Repo, per_repo

# Tests that are not written in the language of the tool that runs them.
_OTHER_TEST_SUFFIXES = (".feature", ".hcl", ".phpt")


def has_code(repo: Repo, work: Work) -> bool:
    if work.languages in ((), ("prose",)) or work.job == effects.DOCS:
        return True
    return any(below(sources(repo).get(language, ()), work.dir) for language in work.languages)


def has_project(repo: Repo, work: Work) -> bool:
    """Whether it runs inside a project of its language, if the repository has one at all."""
    folders = _project_folders(repo, work.languages)
    return not folders or not folders.isdisjoint(upwards(work.dir))


def has_tests(repo: Repo, work: Work) -> bool:
    # The tests of a chart are YAML, which counts as no language.
    if work.languages and "helm" not in work.languages:
        return _has_tests_in(repo, work.dir, work.languages)
    if test_files(repo, work.dir):
        return True
    # A home-made runner has tests of its own making, in a folder for them.
    return GUESSED in work.qualifiers and _has_home_made_tests(repo, work.dir)


@per_repo
def _project_folders(repo: Repo, languages: tuple[str, ...]) -> set[str]:
    ecosystems = catalogue_of(repo).ecosystems
    folders = set()
    for project in components(repo):
        if not set(languages).isdisjoint(ecosystems[project.ecosystem].languages):
            folders.add(project.folder)
    return folders


@per_repo
def _has_tests_in(repo: Repo, folder: str, languages: tuple[str, ...]) -> bool:
    tests = set(test_files(repo, folder))
    for language in languages:
        if not tests.isdisjoint(below(sources(repo).get(language, ()), folder)):
            return True
    return any(path.endswith(_OTHER_TEST_SUFFIXES) for path in tests)


def _has_home_made_tests(repo: Repo, folder: str) -> bool:
    if test_folder := repo.locate(folder, "test", "tests", "spec", "t"):
        return len(repo.under(test_folder)) > 1
    return bool(repo.locate(folder, "test.c", "test.sh", "tests.c"))
