"""What a folder is for, as far as its name tells, and which paths lie below it."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Literal

from agentteam.repo.repo import folder_of

Purpose = Literal["code", "tests", "docs", "tooling"]

DOCS_FOLDERS = frozenset({"doc", "docs", "_docs", "documentation", "dev-docs", "docsite", "docs-site", "docs_src"})
TEST_FOLDERS = frozenset(
    {"test", "tests", "__tests__", "__test__", "spec", "specs", "e2e", "cypress", "unittest", "unittests"}
    | {"testsuite", "androidtest", "integration_test", "integrationtest", "commontest", "jvmtest", "functionaltest"}
)
_TEST_SUFFIXES = ("-tests", "_tests", ".tests", ".test", "-e2e", "_e2e", "unittests", "integrationtests", "uitests")
_TOOLING_FOLDERS = frozenset(
    {"script", "scripts", "tool", "tools", "tooling", "hack", "ci", "support", "contrib", "buildsrc", "build-logic"}
    | {"bench", "benches", "benchmark", "benchmarks", "fuzz", "xtask", "packaging", "archive", "archived", "_archive"}
)
# Below one of these, `tools` or `docs` is a module of the product.
_SOURCE_ROOTS = frozenset({"src", "lib", "app", "pkg", "internal", "sources"})


def is_test_folder(name: str) -> bool:
    return name.lower() in TEST_FOLDERS or name.lower().endswith(_TEST_SUFFIXES)


@cache
def purpose_of(folder: str) -> Purpose:
    in_source = False
    for name in [] if folder == "." else folder.lower().split("/"):
        if is_test_folder(name):
            return "tests"
        if name.startswith(".") or (name in _TOOLING_FOLDERS and not in_source):
            return "tooling"
        if name in DOCS_FOLDERS and not in_source:
            return "docs"
        in_source = in_source or name in _SOURCE_ROOTS
    return "code"


def upwards(folder: str) -> Iterator[str]:
    """The folder, then each one around it, ending with the root."""
    while folder != ".":
        yield folder
        folder = folder_of(folder)
    yield "."


def below(sorted_paths: Sequence[str], folder: str) -> Sequence[str]:
    if folder == ".":
        return sorted_paths
    return sorted_paths[bisect_left(sorted_paths, f"{folder}/") : bisect_left(sorted_paths, f"{folder}0")]


def name_of(path: str) -> str:
    return path[path.rfind("/") + 1 :]


def depth(folder: str) -> int:
    return 0 if folder == "." else folder.count("/") + 1


def magnitude(count: int) -> int:
    """Sizes are compared by doublings, so that one more file seldom changes an order."""
    return count.bit_length()
