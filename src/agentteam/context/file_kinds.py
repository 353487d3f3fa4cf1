"""Telling a project's own code from its tests, documents, manifests and lock files."""

import re
from collections.abc import Iterable

from agentteam.probing.projects.ecosystems import ECOSYSTEMS
from agentteam.probing.projects.folders import name_of, purpose_of
from agentteam.probing.projects.languages import sources
from agentteam.repo.repo import Repo, folder_of, per_repo

_LOCK_FILE = re.compile(
    r"(?i)[.-]lock(\.json|\.ya?ml|\.hcl|b|file)?$|^go\.(work\.)?sum$|shrinkwrap|\.resolved$"
    r"|requirements.*\.txt$"
)
_TEST_NAME = re.compile(
    r"(?i:^(tests?|conftest)[._-]|[._-](tests?|specs?|cy|e2e)[.-]|\.(snap|golden|bats)$)|Tests?\."
)
_DOCUMENT_SUFFIXES = (".md", ".mdx", ".rst", ".adoc", ".txt")


def is_lock_file(path: str) -> bool:
    return bool(_LOCK_FILE.search(name_of(path)))


def is_test(path: str) -> bool:
    return purpose_of(folder_of(path)) == "tests" or bool(_TEST_NAME.search(name_of(path)))


def is_document(path: str) -> bool:
    return path.lower().endswith(_DOCUMENT_SUFFIXES) and name_of(path) != "CMakeLists.txt"


def is_manifest(path: str) -> bool:
    if path.endswith(".tf"):
        return False  # Terraform's manifests are its code.
    return any(name_of(path) in ecosystem.manifests for ecosystem in ECOSYSTEMS.values())


def product_code(repo: Repo, paths: Iterable[str]) -> list[str]:
    """Return those of the paths that are among the `code_files`."""
    return [path for path in paths if path in code_files(repo)]


@per_repo
def code_files(repo: Repo) -> frozenset[str]:
    """Return the source files of the product itself."""
    found = set()
    for paths in sources(repo).values():
        for path in paths:
            if purpose_of(folder_of(path)) != "code":
                continue
            if not (is_document(path) or is_test(path) or is_manifest(path)):
                found.add(path)
    return frozenset(found)
