"""Telling a project's own code from its tests, documents, manifests and lock files."""

import re
from collections.abc import Iterable

from agentteam.commands.test_files import is_test_path, name_pattern
from agentteam.probing.known_tools import catalogue_of
from agentteam.probing.projects.folders import name_of, purpose_of
from agentteam.probing.projects.languages import sources
from agentteam.repo.repo import Repo, folder_of, per_repo

_DOCUMENT_SUFFIXES = (".md", ".mdx", ".rst", ".adoc", ".txt")


def is_lock_file(repo: Repo, path: str) -> bool:
    return catalogue_of(repo).is_lock_file(path)


def is_test(repo: Repo, path: str) -> bool:
    if purpose_of(folder_of(path)) == "tests":
        return True
    # Trying each rule on every source file would be slow, and few have a name that could fit.
    has_test_name = _any_test_name(repo).match(name_of(path)) is not None
    return has_test_name and is_test_path(catalogue_of(repo), path)


@per_repo
def _any_test_name(repo: Repo) -> re.Pattern[str]:
    names: list[str] = []
    for rule in catalogue_of(repo).test_files:
        names += rule.names
    return name_pattern(tuple(names))


def is_source(repo: Repo, path: str) -> bool:
    """Whether the file is in a programming language, as a snapshot or sample is not."""
    return not is_document(path) and any(path in paths for paths in sources(repo).values())


def is_document(path: str) -> bool:
    return path.lower().endswith(_DOCUMENT_SUFFIXES) and name_of(path) != "CMakeLists.txt"


def is_manifest(repo: Repo, path: str) -> bool:
    if path.endswith(".tf"):
        return False  # Terraform's manifests are its code.
    return name_of(path) in _manifest_names(repo)


@per_repo
def _manifest_names(repo: Repo) -> set[str]:
    names: set[str] = set()
    for ecosystem in catalogue_of(repo).ecosystems.values():
        names.update(ecosystem.manifests)
    return names


def product_code(repo: Repo, paths: Iterable[str]) -> list[str]:
    """Those of the paths that are among the `code_files`."""
    return [path for path in paths if path in code_files(repo)]


@per_repo
def code_files(repo: Repo) -> frozenset[str]:
    """The source files of the product itself."""
    found = set()
    for paths in sources(repo).values():
        for path in paths:
            if purpose_of(folder_of(path)) != "code":
                continue
            if not (is_document(path) or is_test(repo, path) or is_manifest(repo, path)):
                found.add(path)
    return frozenset(found)
