"""Which test frameworks the tests are written for, the one with most tests first.

A setting or a dependency alone proves little: it may be left over, or serve a few end-to-end tests.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from agentteam.commands.model import TestFramework, TestLanguage
from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.known_tools import catalogue_of
from agentteam.probing.projects.ecosystems import ecosystems
from agentteam.probing.projects.folders import magnitude, name_of
from agentteam.probing.projects.languages import language_of, languages, main_language, product_size
from agentteam.probing.testing.files import spread
from agentteam.probing.testing.sampling import tests_by_language
from agentteam.repo.repo import Repo

_SAMPLE = 12
_FEW_FILES = 10
_MANY_SHOWN = 6


def rank_frameworks(
    repo: Repo, found_by_rows: Sequence[Fact], sample_size: int = _SAMPLE
) -> Iterator[Fact]:
    """The frameworks, best first. `found_by_rows` are those that the project has set up."""
    set_up: dict[str, Fact] = {}
    for fact in found_by_rows:
        if not _is_from_another_ecosystem(repo, fact):
            set_up.setdefault(fact.value, fact)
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
        for path, name in _shown_by(repo, sample, language, set_up).items():
            test_counts[name] += len(files) // len(sample)
            if language_of(path) == main_language(repo):
                in_main_language.add(name)
            shown_by_test = Fact("test_framework", name, (Evidence(path),))
            facts.setdefault(name, set_up.get(name, shown_by_test))
        # A sample may miss the few end-to-end tests, and some frameworks leave no mark.
        for framework in available:
            if framework.end_to_end or not framework.matches:
                facts[framework.name] = set_up[framework.name]

    def rank(name: str) -> tuple[bool, int, bool, bool, str]:
        size = magnitude(test_counts[name])
        return name in end_to_end, -size, name not in in_main_language, name not in set_up, name

    for name in sorted(facts, key=rank):
        yield facts[name]


def _shown_by(
    repo: Repo, tests: Sequence[str], language: TestLanguage, set_up: dict[str, Fact]
) -> dict[str, str]:
    """The name of each test's framework, by the path of the test."""
    available = _available(language, list(set_up))
    shown = {}
    for path in tests:
        for_this_test = _frameworks_for(path, available, set_up)
        if framework := _framework_of(repo.skim(path), language, for_this_test):
            shown[path] = framework.name
    if len(shown) < _MANY_SHOWN:
        return shown
    counts = Counter(shown.values())
    for_units = [each for each in language.frameworks if counts[each.name] and not each.end_to_end]
    # One file among many only looks like another framework, or checks that the product suits it,
    # unless that is set up for a package of its own or has no rival.
    kept = {name for name in counts if counts[name] > 1}
    kept.update(name for name in set_up if set_up[name].dir != "." or len(for_units) == 1)
    return {path: name for path, name in shown.items() if name in kept}


def shows_a_framework(repo: Repo, path: str) -> bool:
    """Whether a file is written for a test framework, unlike a script that is only named so."""
    for language in catalogue_of(repo).test_languages:
        if path.rpartition(".")[2] in language.suffixes:
            return _framework_of(repo.skim(path), language, ()) is not None
    return False


def _available(language: TestLanguage, set_up: Sequence[str]) -> list[TestFramework]:
    """Those of the language's frameworks that are set up, in the order of the rows."""
    by_name = {framework.name: framework for framework in language.frameworks}
    return [by_name[name] for name in set_up if name in by_name]


def _frameworks_for(
    path: str, available: Sequence[TestFramework], set_up: dict[str, Fact]
) -> list[TestFramework]:
    """The frameworks for one test, those of its own package first.

    One package's choice takes over no other package's tests.
    """
    own = []
    others = []
    for framework in available:
        folder = set_up[framework.name].dir
        if path.startswith(f"{folder}/"):
            own.append(framework)
        elif not framework.takes_over or folder == ".":
            others.append(framework)
    return own + others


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


def _framework_of(
    text: str, language: TestLanguage, available: Sequence[TestFramework]
) -> TestFramework | None:
    """The framework that a test shows, or else one that is set up and needs no import."""
    for framework in language.frameworks:
        if framework.matches and re.search(framework.matches, text, re.MULTILINE):
            for successor in available:
                if successor.takes_over == framework.name:
                    return successor
            return framework
    for framework in available:
        if not framework.always_imported:
            return framework
    return None
