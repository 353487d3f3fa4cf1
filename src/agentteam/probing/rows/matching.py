"""Running rows against a repository."""

import fnmatch
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from agentteam.probing.automation.release_tools import is_release_tool_in_use
from agentteam.probing.automation.uses import automation
from agentteam.probing.facts import COMMAND_KINDS, PATH_KINDS, Evidence, Fact, Facts
from agentteam.probing.guides.folders import is_copy_for_a_release
from agentteam.probing.guides.sites import is_left_over
from agentteam.probing.projects.components import components, owner_folder
from agentteam.probing.projects.dependencies import dependencies
from agentteam.probing.projects.folders import below, downwards, is_sample, name_of, purpose_of
from agentteam.probing.projects.languages import main_language
from agentteam.probing.rows.reading import Row, builtin_rows
from agentteam.probing.testing.coverage import is_empty_floor
from agentteam.repo.parsers import dig
from agentteam.repo.repo import Repo, folder_of, join, per_repo

# A tool of the whole repository is named near its top, so no row reads a thousand manifests.
MAX_FILES_READ = 60
_MAX_PATHS = 20
_MAX_EXTRA_MANIFESTS = 10
_FOUND_IN_TESTS = ("test_framework", "layer_rules", "coverage_floor")
# The first tool reads the settings of the second, which is then not in use.
_REPLACES = {"zensical": "mkdocs"}
# Beside a product in another language, such a tool releases only a side artefact.
_RELEASES_ONLY = {"chart-releaser": "helm"}
# Files that list dependencies beside a project's manifest.
_REQUIREMENT_FILES = (
    "requirements*.txt",
    "*-requirements.txt",
    "requirements/*.txt",
    "libs.versions.toml",
)


@per_repo
def found_by_builtin_rows(repo: Repo) -> Facts:
    return Facts(run_rows(repo, builtin_rows(), in_tests=False))


def find_by_builtin_rows(repo: Repo) -> Iterator[Fact]:
    found = found_by_builtin_rows(repo)
    replaced = {_REPLACES.get(fact.value) for fact in found}
    for fact in found:
        if fact.value in _RELEASES_ONLY and main_language(repo) != _RELEASES_ONLY[fact.value]:
            continue
        is_out_of_use = fact.value in replaced or _has_no_effect(repo, fact)
        if fact.kind == "release_tool":
            yield replace(fact, is_unproven=not is_release_tool_in_use(repo, fact.value))
        elif fact.kind != "test_framework" and not is_out_of_use:
            yield _with_inherited_settings(fact, found)


def _with_inherited_settings(fact: Fact, found: Facts) -> Fact:
    for other in found.all(fact.kind):
        if other.value == _REPLACES.get(fact.value) and not fact.detail:
            return replace(fact, detail=other.detail)
    return fact


def _has_no_effect(repo: Repo, fact: Fact) -> bool:
    if fact.kind == "coverage_floor":
        return is_empty_floor(repo, fact)
    if fact.kind == "layer_rules":
        # Below `src`, `example` is a part of a package's name.
        folder = folder_of(fact.value).partition("src/")[0].rstrip("/") or "."
        return purpose_of(folder) == "docs" or is_sample(repo, folder)
    return fact.kind == "doc_generator" and is_left_over(repo, fact)


def run_rows(repo: Repo, rows: Iterable[Row], *, in_tests: bool) -> Iterator[Fact]:
    """The facts that the rows find.

    Without `in_tests`, a file below a test folder is taken for a test's input, unless the row
    looks for something that is kept there.
    """
    for row in rows:
        signs = _signs(repo, row, in_tests=in_tests or row.kind in _FOUND_IN_TESTS)
        # A row with a value is one fact. One without gives a fact for each path.
        limit = 1 if row.value else _MAX_PATHS
        for sign in islice(signs, limit):
            yield _fact(repo, row, sign)


def _fact(repo: Repo, row: Row, sign: Evidence) -> Fact:
    if row.dir:
        folder = join(".", row.dir)
    elif row.kind in COMMAND_KINDS:
        folder = "."
    else:
        folder = owner_folder(repo, folder_of(sign.path))
    if row.kind == "doc_generator":
        settings = _settings(repo, row, sign.path)
        return Fact(row.kind, row.value or sign.path, (sign,), dir=folder, detail=settings)
    if row.kind not in PATH_KINDS or not row.value:
        return Fact(row.kind, row.value or sign.path, (sign,), dir=folder)
    path = join(".", row.value.lstrip("/"))
    files = below(sorted(repo.find(*row.files)), path)
    return Fact(row.kind, path, (sign,), dir=folder, count=max(len(files), 1))


def _settings(repo: Repo, row: Row, path: str) -> str:
    """The file or folder that the row looked for. Nothing if it found a dependency or a call."""
    for pattern in row.files:
        if path not in repo.find(pattern):
            continue
        for folder in downwards(folder_of(path)):
            if fnmatch.fnmatch(f"{name_of(folder)}/", pattern):
                return folder
        return path
    return ""


def _signs(repo: Repo, row: Row, *, in_tests: bool) -> Iterator[Evidence]:
    """Each place that shows the row's fact."""
    files = repo.find(*row.files)
    if not in_tests:
        files = [path for path in files if purpose_of(folder_of(path)) != "tests"]
    if row.kind == "doc_generator":
        files = [path for path in files if not is_copy_for_a_release(repo, folder_of(path))]
    for path in files[:MAX_FILES_READ]:
        if row.key and not _has_key(repo, path, row.key):
            continue
        if not row.contains:
            yield Evidence(path)
        elif line := _line_holding(repo, path, row.contains):
            yield Evidence(path, line)
    for name in row.dependency:
        yield from _signs_of_dependency(repo, row, name.lower())
    if row.runs:
        for use in automation(repo).running(row.runs):
            yield use.evidence
    if row.uses:
        for use in automation(repo).using(row.uses):
            yield use.evidence


def _has_key(repo: Repo, path: str, key: str) -> bool:
    suffix = path.rpartition(".")[2].lower()
    if path.endswith("package.json"):
        data = repo.json(path)
    elif suffix in ("json", "jsonc"):
        data = repo.jsonc(path)
    elif suffix == "toml":
        data = repo.toml(path)
    else:
        data = repo.yaml(path)
    return dig(data, *key.split(".")) is not None


def _line_holding(repo: Repo, path: str, texts: Iterable[str]) -> int | None:
    """The first line that holds one of the texts in any letter case, and is not a comment."""
    content = repo.skim(path).lower()
    present = [text.lower() for text in texts if text.lower() in content]
    if not present:
        return None
    comments = ("<!--",) if path.lower().endswith(".md") else ("#", "//", "<!--")
    for number, line in enumerate(content.split("\n"), 1):
        if any(text in line for text in present) and not line.lstrip().startswith(comments):
            return number
    return None


def _signs_of_dependency(repo: Repo, row: Row, package: str) -> Iterator[Evidence]:
    # The site's own manifest says more about its generator than that of a plugin for it.
    if row.kind == "doc_generator":
        for manifest in _manifests_of_docs(repo):
            if package in dependencies(repo, manifest):
                yield Evidence(manifest)
    for manifest in _manifests_asking_for(repo, package):
        yield Evidence(manifest)


@per_repo
def _manifests_of_docs(repo: Repo) -> list[str]:
    sites = [component for component in components(repo) if component.purpose == "docs"]
    return [site.manifest for site in sites[:_MAX_EXTRA_MANIFESTS]]


def _manifests_asking_for(repo: Repo, pattern: str) -> list[str]:
    manifests = _manifest_by_package(repo)
    if "*" in pattern:
        return [manifests[package] for package in fnmatch.filter(sorted(manifests), pattern)]
    if pattern in manifests:
        return [manifests[pattern]]
    return []


@per_repo
def _manifest_by_package(repo: Repo) -> dict[str, str]:
    """The most important manifest that asks for each package."""
    manifests = [component.manifest for component in components(repo)[:MAX_FILES_READ]]
    # The docs come last among the components, but they name the doc generator.
    manifests += _manifests_of_docs(repo)
    manifests += repo.find(*_REQUIREMENT_FILES)[:_MAX_EXTRA_MANIFESTS]
    found: dict[str, str] = {}
    for manifest in manifests:
        for package in dependencies(repo, manifest):
            found.setdefault(package, manifest)
    return found
