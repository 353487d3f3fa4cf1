"""Which test frameworks the tests are written for, the one with most tests first.

A setting or a dependency alone proves little: it may be left over, or serve a few end-to-end tests.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.projects.ecosystems import ecosystems
from agentteam.probing.projects.folders import magnitude, name_of
from agentteam.probing.projects.languages import language_of, languages, main_language, product_size
from agentteam.probing.testing.files import spread, test_files
from agentteam.repo.repo import Repo


class Family(NamedTuple):
    """The frameworks that a kind of test file may be written for."""

    suffixes: str
    marks: dict[str, str]
    """Each framework, with a regular expression that gives a test of it away. The first that fits
    wins. A framework with an empty one is known only by a row."""
    takes_over: tuple[str, str] = ("", "")
    """A framework that, once set up, also runs the tests of another."""


FAMILIES = (
    Family(
        "py",
        {
            "pytest": r"(import|from) pytest\b|^(async )?def test|^class Test\w*:",
            "unittest": "TestCase",
        },
        ("pytest", "unittest"),
    ),
    Family(
        "js jsx mjs cjs ts tsx mts cts",
        {
            "vitest": r"""['"]vitest['"]|\bvi\.(fn|mock|spyOn)\(""",
            "playwright": r"@playwright/test",
            "bun-test": r"bun:test",
            "deno-test": r"\bDeno\.test\b|@std/testing",
            "node-test": r"node:test",
            "ava": r"""['"]ava['"]""",
            "cypress": r"\bcy\.(visit|get|mount)\(",
            "jest": r"@jest/globals|\bjest\.(fn|mock|spyOn)\(",
            "mocha": r"""['"]mocha['"]""",
            "jasmine": r"\bjasmine\.",
        },
    ),
    Family("go", {"ginkgo": r"onsi/ginkgo", "go-test": r'"testing"'}),
    Family("rs", {"cargo-test": "test", "nextest": ""}),
    Family(
        "java kt scala groovy",
        {
            "kotest": r"io\.kotest\.core",
            "scalatest": r"scalatest",
            "munit": r"\bmunit\b",
            "spock": r"spock\.lang",
            "testng": r"org\.testng",
            "junit": r"\bjunit\b",
        },
    ),
    Family(
        "rb",
        {
            "rspec": r"RSpec|(spec|rails)_helper",
            "minitest": r"(?i:minitest)|ActiveSupport::TestCase",
        },
    ),
    Family("php", {"pest": r"^(it|test|describe)\(", "phpunit": r"PHPUnit"}, ("pest", "phpunit")),
    Family(
        "cs fs",
        {
            "xunit": r"Xunit|\[(Fact|Theory)",
            "nunit": r"NUnit|\[Test(Fixture)?\]",
            "mstest": r"\[TestMethod",
        },
    ),
    Family("swift m", {"swift-testing": r"import Testing\b", "xctest": r"XCTest"}),
    Family(
        "dart",
        {"flutter-test": r"package:flutter_test", "dart-test": r"package:test/"},
        ("flutter-test", "dart-test"),
    ),
    Family("exs", {"exunit": r"\btest\b"}),
    Family("erl", {"common-test": r"common_test|^all\(\)", "eunit": r"eunit"}),
    Family("hs", {"tasty": r"Test\.Tasty", "hspec": r"Test\.Hspec"}),
    Family("ml", {"alcotest": r"Alcotest"}),
    Family("clj cljs cljc", {"clojure-test": r"clojure\.test|cljs\.test"}),
    Family(
        "c cc cpp cxx",
        {"googletest": r"\bg(test|mock)\b", "catch2": r"catch2|catch\.hpp", "ctest": ""},
    ),
    Family("bats", {"bats": r"@test"}),
    Family("r", {"testthat": r"test_that"}),
    Family("lua", {"busted": r"\bbusted\b"}),
    Family("zig", {"zig-test": r"\btest\b"}),
    Family("hcl", {"terraform-test": r"\brun\b"}),
    Family(
        "yaml yml", {"helm-unittest": r"^ +(- )?asserts:", "chainsaw": r"chainsaw\.kyverno\.io"}
    ),
)
_END_TO_END = frozenset({"playwright", "cypress"})
# Their tests always import them, so a test that imports nothing is not theirs.
_ALWAYS_IMPORTED = _END_TO_END | {"bun-test", "deno-test", "node-test", "ava", "ginkgo"}
_SAMPLE = 12
_FEW_FILES = 10


def rank_frameworks(repo: Repo, found_by_rows: Sequence[Fact]) -> Iterator[Fact]:
    """The frameworks, best first. `found_by_rows` are those that the project has set up."""
    set_up: dict[str, Fact] = {}
    for fact in found_by_rows:
        if not _is_from_another_ecosystem(repo, fact):
            set_up.setdefault(fact.value, fact)
    test_counts: Counter[str] = Counter()
    in_main_language = set()
    facts: dict[str, Fact] = {}
    by_family = _tests_by_family(repo)
    for family, files in by_family:
        available = [name for name in set_up if name in family.marks]
        if not available and len(by_family) > 1 and _are_in_stray_language(repo, files):
            continue
        sample = spread(files, _SAMPLE)
        for path in sample:
            name = _framework_of(repo.skim(path), family, available)
            if name is None:
                continue
            test_counts[name] += len(files) // len(sample)
            if language_of(path) == main_language(repo):
                in_main_language.add(name)
            facts.setdefault(
                name, set_up.get(name, Fact("test_framework", name, (Evidence(path),)))
            )
        # A sample may miss the few end-to-end tests, and some frameworks leave no mark.
        for name in available:
            if name in _END_TO_END or not family.marks[name]:
                facts[name] = set_up[name]

    def rank(name: str) -> tuple[bool, int, bool, bool, str]:
        size = magnitude(test_counts[name])
        return name in _END_TO_END, -size, name not in in_main_language, name not in set_up, name

    for name in sorted(facts, key=rank):
        yield facts[name]


def _tests_by_family(repo: Repo) -> list[tuple[Family, list[str]]]:
    """Each family that has test files, with those files."""
    by_suffix: dict[str, list[str]] = {}
    for path in test_files(repo, "."):
        by_suffix.setdefault(path.rpartition(".")[2].lower(), []).append(path)
    found = []
    for family in FAMILIES:
        files = []
        for suffix in family.suffixes.split():
            files += by_suffix.get(suffix, [])
        if files:
            found.append((family, sorted(files)))
    return found


def _is_from_another_ecosystem(repo: Repo, fact: Fact) -> bool:
    """Whether the fact rests on another package of the same name, such as Ruby's mocha."""
    manifest = name_of(fact.evidence[0].path)
    of_manifest: set[str] = set()
    for ecosystem in ecosystems(repo).values():
        if manifest in ecosystem.manifests:
            of_manifest.update(ecosystem.languages)
    of_framework: set[str] = set()
    for family in FAMILIES:
        if fact.value in family.marks:
            of_framework.update(map(language_of, family.suffixes.split()))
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


def _framework_of(text: str, family: Family, available: Sequence[str]) -> str | None:
    """The framework that a test shows, or else one that is set up and needs no import."""
    successor, predecessor = family.takes_over
    for name, mark in family.marks.items():
        if mark and re.search(mark, text, re.MULTILINE):
            if name == predecessor and successor in available:
                return successor
            return name
    for name in available:
        if name not in _ALWAYS_IMPORTED:
            return name
    return None
