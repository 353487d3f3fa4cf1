"""What a folder is for, as far as its name tells, and which paths lie below it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Literal

from agentteam.commands.catalogue import built_in
from agentteam.commands.test_files import may_be_test_folder
from agentteam.repo.index import paths_under
from agentteam.repo.repo import Repo, folder_of, per_repo

Purpose = Literal["code", "tests", "docs", "tooling"]

DOCS_FOLDERS = frozenset(
    {"doc", "docs", "_docs", "documentation", "dev-docs", "docsite", "docs-site", "docs_src"}
)
# These hold the docs, unless they are the product itself.
SITE_FOLDERS = frozenset(
    {"website", "site", "www", "book", "guide", "guides", "manual", "handbook", "vignettes", "wiki"}
)
# At the top of a repository, a folder whose name starts so serves the tests.
_TESTS_AT_THE_TOP = ("testing", "test-", "test_", "tests-", "tests_")
_TOOLING_FOLDERS = frozenset(
    {"script", "scripts", "tool", "tools", "tooling", "hack", "ci", "support", "contrib"}
    | {"packaging", "xtask", "buildsrc", "build-logic", "build-support"}
    | {"bench", "benches", "benchmark", "benchmarks", "perf", "fuzz"}
    | {"archive", "archived", "_archive", "submodules", "references"}
)
# Below one of these, `tools` or `docs` is a module of the product.
_SOURCE_ROOTS = frozenset({"src", "lib", "app", "pkg", "internal", "sources"})
# Fixtures, examples, samples, a workspace's playgrounds, and folders whose name starts with `_`.
_SAMPLE_FOLDER = re.compile(
    r"(?i)fixture|(^|/)_|(^|[/_-])(examples?|samples?)($|[/_-])|/(\w+-)?playgrounds?($|[/-])"
)
# Among a workspace's apps, more words say so. A library may well be named `sandbox` or `template`.
_SHOWCASE = re.compile(
    r"(?i)(^|[/_.-])(play(ground)?|sandbox|demo|example|sample|experiment|showcase|storybook"
    r"|kitchen-?sink|starter|template)s?($|[/_.-])"
)
_TRIAL_APPLICATION = re.compile(
    r"(?i)(?<![a-z])(test(s|ing)?|demo|example|sample|dummy|sandbox)[_-]?(app|proj|project|site)s?/"
)


def is_showcase(folder: str) -> bool:
    """Whether an app or a site in this folder only shows the product."""
    return bool(_SHOWCASE.search(folder))


def is_in_a_trial_application(folder: str) -> bool:
    """Whether the folder is part of an application that a library keeps to be tested in."""
    return bool(_TRIAL_APPLICATION.search(folder))


def is_sample(repo: Repo, folder: str) -> bool:
    """Whether a project in this folder only shows or tries out the product."""
    return repo.is_noise(f"{folder}/") or bool(_SAMPLE_FOLDER.search(folder))


def is_test_folder(name: str) -> bool:
    return may_be_test_folder(built_in(), name)


@cache
def purpose_of(folder: str) -> Purpose:
    """What a folder is for. The outermost name on its path that says something decides."""
    if folder == ".":
        return "code"
    if folder.startswith(_TESTS_AT_THE_TOP):
        return "tests"
    in_source = False
    for name in folder.split("/"):
        purpose = _purpose_by_name(name, in_source)
        if purpose != "code":
            return purpose
        if name.lower() in _SOURCE_ROOTS:
            in_source = True
    return "code"


@cache
def _purpose_by_name(spelt: str, in_source: bool) -> Purpose:
    name = spelt.lower()
    if is_test_folder(spelt):
        return "tests"
    if name.startswith("."):
        return "tooling"
    if in_source:
        return "code"
    if name in DOCS_FOLDERS:
        return "docs"
    if name in _TOOLING_FOLDERS or name.startswith("template-"):
        return "tooling"
    return "code"


def upwards(folder: str) -> Iterator[str]:
    """The folder, then each one around it, ending with the root."""
    while folder != ".":
        yield folder
        folder = folder_of(folder)
    yield "."


def downwards(folder: str) -> list[str]:
    """The folders on the way from the root to this one, which is the last. The root is left out."""
    folders = list(upwards(folder))
    folders.remove(".")
    return folders[::-1]


def below(sorted_paths: Sequence[str], folder: str) -> Sequence[str]:
    """The paths that lie below a folder."""
    if folder == ".":
        return sorted_paths
    return paths_under(sorted_paths, folder)


@per_repo
def files_in(repo: Repo, folder: str) -> list[str]:
    """The files that are right in a folder, and not below it."""
    start = 0 if folder == "." else len(folder) + 1
    return [path for path in repo.under(folder) if path.find("/", start) < 0]


def by_folder(paths: Iterable[str]) -> dict[str, list[str]]:
    """The paths in each folder. In a large tree it is far quicker to judge each folder once."""
    found: dict[str, list[str]] = {}
    for path in paths:
        found.setdefault(path.rpartition("/")[0] or ".", []).append(path)
    return found


def name_of(path: str) -> str:
    return path[path.rfind("/") + 1 :]


def depth(folder: str) -> int:
    return 0 if folder == "." else folder.count("/") + 1


def magnitude(count: int) -> int:
    """The count in doublings. Sizes are compared so, and one more file seldom changes an order."""
    return count.bit_length()
