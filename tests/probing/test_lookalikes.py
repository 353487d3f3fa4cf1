"""Files that look like a signal and are none."""

import pytest

from tests.support.probing import RUST, node, sources, values

MONTHS = ("april", "june", "july", "march", "may", "august")
MINITEST = "class ATest < Minitest::Test\n  should 'work' do\n"
CASES = {
    "a year is no proposal's number": (
        {f"news/2026-{month}.md": "a" for month in MONTHS},
        "spec_dir",
        [],
    ),
    "a page about a changelog feature": (
        {"docs/a/b/changelog.md": "# Changelog\n\n# since v2.1\n"},
        "changelog",
        [],
    ),
    "erlang.mk's rebar.config": (
        {"erlang.mk": "", "rebar.config": "", "src/a.erl": ""},
        "package_manager",
        [],
    ),
    "C stubs of another language": (
        {"dune-project": ""} | sources("src", "ml", 6) | sources("src/stubs", "c", 9),
        "language",
        ["ocaml", "c"],
    ),
    "another language's test as an input": (
        RUST | sources("src", "rs", 9) | {"tests/inputs/a_test.zig": 'test "a" {}\n'},
        "test_framework",
        ["cargo-test"],
    ),
    "a name that ends in gTest": (
        {
            "CMakeLists.txt": "add_test(StringTest a)\n",
            "a.cpp": "",
            "tests/a_test.cpp": "TEST_CASE(a) {}\n",
        },
        "test_framework",
        ["ctest"],
    ),
    "Ruby's mocha is not JavaScript's": (
        {
            "Gemfile": "gem 'mocha'\n",
            "test/a_test.rb": MINITEST,
            "a.js": "a\n",
            "test/a.test.js": "it('a')\n",
        },
        "test_framework",
        ["minitest"],
    ),
    "as many tests in a lesser language": (
        sources("app", "rb", 9) | {"test/a_test.rb": MINITEST} | node({}, "jasmine"),
        "test_framework",
        ["minitest", "jasmine"],
    ),
    "one decision among the docs": ({"docs/adr-1-a.md": "a"}, "spec_dir", []),
    "a mock's manifest": (
        RUST | {"test/unit/mocks/a/package.json": "{"},
        "manifest",
        ["Cargo.toml"],
    ),
}


@pytest.mark.parametrize(("files", "kind", "expected"), CASES.values(), ids=CASES)
def test_it_is_passed_over(make_repo, files, kind, expected):
    repo = make_repo(files)
    assert (values(repo, kind), repo.warnings) == (expected, [])
