"""What a folder is for, as far as its name tells, and which paths lie below it."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Literal

from agentteam.repo.repo import folder_of

Purpose = Literal["code", "tests", "docs", "tooling"]

DOCS_FOLDERS = frozenset(
    {"doc", "docs", "_docs", "documentation", "dev-docs", "docsite", "docs-site", "docs_src"}
)
# These hold the docs, unless they are the product itself.
SITE_FOLDERS = frozenset(
    {"website", "site", "www", "book", "guide", "guides", "manual", "handbook", "vignettes", "wiki"}
)
TEST_FOLDERS = frozenset(
    {
        "test",
        "tests",
        "__tests__",
        "__test__",
        "spec",
        "specs",
        "e2e",
        "cypress",
        "unittest",
        "unittests",
    }
    | {"testsuite", "integration_test", "integration-test"}
)
_TEST_SUFFIXES = ("-tests", "_tests", ".tests", ".test", "-e2e", "_e2e")
_TESTS_AT_THE_TOP = ("testing", "test-", "test_", "tests-", "tests_")
_TOOLING_FOLDERS = frozenset(
    {
        "script",
        "scripts",
        "tool",
        "tools",
        "tooling",
        "hack",
        "ci",
        "support",
        "contrib",
        "packaging",
        "xtask",
    }
    | {
        "buildsrc",
        "build-logic",
        "build-support",
        "bench",
        "benches",
        "benchmark",
        "benchmarks",
        "perf",
        "fuzz",
    }
    | {"archive", "archived", "_archive", "submodules", "references"}
)
# Below one of these, `tools` or `docs` is a module of the product.
_SOURCE_ROOTS = frozenset({"src", "lib", "app", "pkg", "internal", "sources"})


def is_test_folder(name: str) -> bool:
    lower = name.lower()
    return (
        lower in TEST_FOLDERS or lower.endswith(_TEST_SUFFIXES) or name.endswith(("Test", "Tests"))
    )


@cache
def purpose_of(folder: str) -> Purpose:
    """The outermost name that says something decides."""
    if folder.startswith(_TESTS_AT_THE_TOP):
        return "tests"
    in_source = False
    for name in [] if folder == "." else folder.split("/"):
        if (purpose := _purpose_by_name(name, in_source)) != "code":
            return purpose
        in_source = in_source or name.lower() in _SOURCE_ROOTS
    return "code"


@cache
def _purpose_by_name(spelt: str, in_source: bool) -> Purpose:
    name = spelt.lower()
    if is_test_folder(spelt):
        return "tests"
    if not in_source and name in DOCS_FOLDERS:
        return "docs"
    is_tooling = name.startswith(".") or (
        not in_source and (name in _TOOLING_FOLDERS or name.startswith("template-"))
    )
    return "tooling" if is_tooling else "code"


def upwards(folder: str) -> Iterator[str]:
    """The folder, then each one around it, ending with the root."""
    while folder != ".":
        yield folder
        folder = folder_of(folder)
    yield "."


def below(sorted_paths: Sequence[str], folder: str) -> Sequence[str]:
    if folder == ".":
        return sorted_paths
    return sorted_paths[
        bisect_left(sorted_paths, f"{folder}/") : bisect_left(sorted_paths, f"{folder}0")
    ]


def name_of(path: str) -> str:
    return path[path.rfind("/") + 1 :]


def depth(folder: str) -> int:
    return 0 if folder == "." else folder.count("/") + 1


def magnitude(count: int) -> int:
    """Sizes are compared by doublings, so that one more file seldom changes an order."""
    return count.bit_length()
