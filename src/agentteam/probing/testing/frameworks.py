"""Which test frameworks the tests are written for, the one with most tests first.

A setting or a dependency alone proves little: it may be left over, or belong to a few end-to-end tests.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.projects.ecosystems import ECOSYSTEMS
from agentteam.probing.projects.folders import magnitude, name_of
from agentteam.probing.projects.languages import language_of, languages, product_size
from agentteam.probing.testing.files import spread, test_files
from agentteam.repo.repo import Repo


class Family(NamedTuple):
    """The frameworks that a kind of test file may be written for."""

    suffixes: str
    marks: dict[str, str]
    """Each framework, and what gives a test of it away. The first that fits wins; an empty one needs a row."""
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
_FAMILY_OF = {
    suffix: index for index, family in enumerate(FAMILIES) for suffix in family.suffixes.split()
}
_END_TO_END = frozenset({"playwright", "cypress"})
# Their tests always import them, so a test that imports nothing is not theirs.
_ALWAYS_IMPORTED = _END_TO_END | {"bun-test", "deno-test", "node-test", "ava", "ginkgo"}
_SAMPLE = 12
_FEW_FILES = 10


def rank_frameworks(repo: Repo, declared: Sequence[Fact]) -> Iterator[Fact]:
    """`declared` is what the rows found set up."""
    by_family: dict[int, list[str]] = {}
    for path in test_files(repo, "."):
        by_family.setdefault(_FAMILY_OF.get(path.rpartition(".")[2].lower(), -1), []).append(path)
    by_family.pop(-1, None)
    declared = [fact for fact in declared if not _is_a_namesake(fact)]
    set_up = {fact.value: fact for fact in reversed(declared)}
    weights: Counter[str] = Counter()
    facts: dict[str, Fact] = {}
    in_main_language: set[str] = set()
    for index, files in sorted(by_family.items()):
        family = FAMILIES[index]
        available = list(
            dict.fromkeys(fact.value for fact in declared if fact.value in family.marks)
        )
        if not available and len(by_family) > 1 and all(_is_foreign(repo, path) for path in files):
            continue
        sample = spread(files, _SAMPLE)
        for path in sample:
            if name := _framework_of(repo.skim(path), family, available):
                weights[name] += len(files) // len(sample)
                if language_of(path) in languages(repo)[:1]:
                    in_main_language.add(name)
                facts[name] = (
                    set_up.get(name)
                    or facts.get(name)
                    or Fact("test_framework", name, (Evidence(path),))
                )
        facts |= {
            name: set_up[name]
            for name in available
            if name in _END_TO_END or not family.marks[name]
        }

    def rank(name: str) -> tuple[bool, int, bool, bool, str]:
        return (
            name in _END_TO_END,
            -magnitude(weights[name]),
            name not in in_main_language,
            name not in set_up,
            name,
        )

    return (facts[name] for name in sorted(facts, key=rank))


def _is_a_namesake(fact: Fact) -> bool:
    """A package of the same name in another ecosystem, as Ruby's mocha is."""
    manifest = name_of(fact.evidence[0].path)
    served = {
        language
        for one in ECOSYSTEMS.values()
        if manifest in one.manifests
        for language in one.languages
    }
    suffixes = (
        suffix
        for family in FAMILIES
        if fact.value in family.marks
        for suffix in family.suffixes.split()
    )
    written_in = set(map(language_of, suffixes)) - {"", "shell"}
    return bool(served and written_in) and served.isdisjoint(written_in)


def _is_foreign(repo: Repo, test: str) -> bool:
    """In a language that the project is not written in, it is more likely a template's, or the real tests' input."""
    language = language_of(test)
    return (
        language not in ("", "shell", *languages(repo))
        and product_size(repo, ".", [language]) < _FEW_FILES
    )


def _framework_of(text: str, family: Family, available: Sequence[str]) -> str | None:
    marked = next(
        (
            name
            for name, mark in family.marks.items()
            if mark and re.search(mark, text, re.MULTILINE)
        ),
        None,
    )
    successor, predecessor = family.takes_over
    if marked == predecessor and successor in available:
        return successor
    return marked or next((name for name in available if name not in _ALWAYS_IMPORTED), None)
