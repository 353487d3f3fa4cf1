"""Which test frameworks the tests are written for, the one with most tests first.

A setting or a dependency alone proves little: it may be left over, or serve a few end-to-end tests.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from agentteam.commands.model import TestFramework, TestLanguage
from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.kinds.conventions import END_TO_END_FOLDER
from agentteam.probing.known_tools import catalogue_of
from agentteam.probing.projects.ecosystems import ecosystems
from agentteam.probing.projects.folders import magnitude, name_of, upwards
from agentteam.probing.projects.languages import language_of, languages, main_language, product_size
from agentteam.probing.rows.matching import found_by_builtin_rows
from agentteam.probing.testing.files import spread
from agentteam.probing.testing.marks import framework_of
from agentteam.probing.testing.reach import runners_around
from agentteam.probing.testing.sampling import tests_by_language
from agentteam.repo.repo import Repo, folder_of, join

_SAMPLE = 12
_FEW_FILES = 10
_MANY_SHOWN = 6


def find_test_frameworks(repo: Repo, sample_size: int = _SAMPLE) -> Iterator[Fact]:
    """The frameworks, best first."""
    found_by_rows = found_by_builtin_rows(repo).all("test_framework")
    settings = [fact for fact in found_by_rows if not _is_from_another_ecosystem(repo, fact)]
    set_up: dict[str, Fact] = {}
    for fact in settings:
        set_up.setdefault(fact.value, fact)
    unknown = 0
    test_counts: Counter[str] = Counter()
    in_main_language = set()
    facts: dict[str, Fact] = {}
    end_to_end: set[str] = set()
    by_language = tests_by_language(repo)
    for language, files in by_language:
        available = _available(language, list(set_up))
        if not available and len(by_language) > 1 and _are_in_stray_language(repo, files):
            continue
        end_to_end.update(each.name for each in language.frameworks if each.end_to_end)
        sample = spread(files, sample_size)
        shown = _shown_by(repo, sample, language, settings)
        unit_tests = {path for path in sample if not re.search(END_TO_END_FOLDER, path)}
        unknown += len(unit_tests.difference(shown)) * (len(files) // len(sample))
        for path, name in shown.items():
            test_counts[name] += len(files) // len(sample)
            if language_of(path) == main_language(repo):
                in_main_language.add(name)
            shown_by_test = Fact("test_framework", name, (Evidence(path),))
            facts.setdefault(name, set_up.get(name, shown_by_test))
        # A sample may miss the few end-to-end tests, and some frameworks leave no mark.
        for framework in available:
            fact = set_up[framework.name]
            if not framework.matches or (framework.end_to_end and _is_in_use(repo, fact)):
                facts[framework.name] = fact
    called = runners_around(repo, ".")
    # Where most tests are for an unknown framework, the known ones would pose as the project's.
    if unknown > 2 * test_counts.total():
        facts = {name: facts[name] for name in facts if name in called or not test_counts[name]}

    def rank(name: str) -> tuple[bool, int, bool, bool, str]:
        is_side_suite = name in end_to_end and name not in called
        size = magnitude(test_counts[name])
        return is_side_suite, -size, name not in in_main_language, name not in set_up, name

    for name in sorted(facts, key=rank):
        yield facts[name]


def _is_in_use(repo: Repo, framework: Fact) -> bool:
    """Whether a package or CI asks for it. Its settings alone may be left over."""
    folders = upwards(folder_of(framework.evidence[0].path))
    paths = [join(folder, "package.json") for folder in folders]
    paths += repo.under(".github/workflows")
    return any(framework.value in repo.text(path) for path in paths)


def _shown_by(
    repo: Repo, tests: Sequence[str], language: TestLanguage, settings: Sequence[Fact]
) -> dict[str, str]:
    """The name of each test's framework, by the path of the test."""
    shown = {}
    for path in tests:
        for_this_test = _frameworks_for(repo, path, language, settings)
        if framework := framework_of(repo.skim(path), language, for_this_test):
            shown[path] = framework.name
    if len(shown) < _MANY_SHOWN:
        return shown
    counts = Counter(shown.values())
    for_units = [each for each in language.frameworks if counts[each.name] and not each.end_to_end]
    # One file among many only looks like another framework, or checks that the product suits it,
    # unless that is set up for a package of its own or has no rival.
    kept = {name for name in counts if counts[name] > 1}
    kept.update(fact.value for fact in settings if fact.dir != "." or len(for_units) == 1)
    return {path: name for path, name in shown.items() if name in kept}


def _available(language: TestLanguage, set_up: Sequence[str]) -> list[TestFramework]:
    """Those of the language's frameworks that are set up, in the order of the rows."""
    by_name = {framework.name: framework for framework in language.frameworks}
    return [by_name[name] for name in set_up if name in by_name]


def _frameworks_for(
    repo: Repo, path: str, language: TestLanguage, settings: Sequence[Fact]
) -> list[TestFramework]:
    """The frameworks that are set up around a test: the nearest first, and then those that the
    test command calls. One package's choice says nothing of another package's tests.
    """
    folders = list(upwards(folder_of(path)))
    marked = {framework.name for framework in language.frameworks if framework.matches}
    called = runners_around(repo, folders[0]) & marked
    around = [fact for fact in settings if fact.dir in folders]
    around.sort(key=lambda fact: (folders.index(fact.dir), fact.value not in called))
    return _available(language, [fact.value for fact in around])


def _is_from_another_ecosystem(repo: Repo, fact: Fact) -> bool:
    """Whether the fact rests on another package of the same name, such as Ruby's mocha."""
    manifest = name_of(fact.evidence[0].path)
    of_manifest: set[str] = set()
    for ecosystem in ecosystems(repo).values():
        if manifest in ecosystem.manifests:
            of_manifest.update(ecosystem.languages)
    of_framework: set[str] = set()
    for language in catalogue_of(repo).test_languages:
        if _available(language, [fact.value]):
            of_framework.update(map(language_of, language.suffixes))
    of_framework -= {"", "shell"}
    return bool(of_manifest and of_framework) and of_manifest.isdisjoint(of_framework)


def _are_in_stray_language(repo: Repo, tests: Sequence[str]) -> bool:
    """Whether the project is not written in the tests' languages.

    They are then more likely a template's, or the input of the real tests.
    """
    for path in tests:
        language = language_of(path)
        if language in ("", "shell", *languages(repo)):
            return False
        if product_size(repo, ".", [language]) >= _FEW_FILES:
            return False
    return True
