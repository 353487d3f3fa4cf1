"""Folders of documents: the docs, and the specs, proposals and decisions behind the code."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.projects.components import component_at, owner_folder
from agentteam.probing.projects.folders import (
    DOCS_FOLDERS,
    SITE_FOLDERS,
    below,
    depth,
    downwards,
    magnitude,
    name_of,
    purpose_of,
)
from agentteam.probing.projects.languages import sources
from agentteam.repo.repo import Repo, folder_of, per_repo
from agentteam.text import counted

SPEC_FOLDERS = frozenset(
    {"prd", "prds", "spec", "specs", "specifications", "openspec", "requirements", "plans"}
    | {"rfc", "rfcs", "rfd", "rfds", "proposals", "enhancements", "keps", "peps"}
    | {"adr", "adrs", "decisions", "decision-records"}
    | {"architecture-decisions", "architecture-decision-records"}
    | {"design", "designs", "design-docs", "design-documents", "design-proposals"}
    | {"tech-specs", "technical-specs", "tech-designs", "technical-designs"}
)
# Where docs and specs are kept, beside the folders of components.
DOCS_PARENTS = (".", "apps", "packages", "content", "src", "website", "site", "www", "web")
_SPEC_PARENTS = {".", "architecture", "project", "planning"}
_SPEC_TOOL_FOLDERS = {".kiro", ".claude", ".agent-os", ".specify"}
PROSE_SUFFIXES = (".md", ".mdx", ".markdown", ".rst", ".adoc", ".asciidoc", ".org", ".rmd", ".qmd")
_NOT_A_PAGE = re.compile(
    r"(AGENTS|CLAUDE|(?i:license|code.of.conduct|security|pull_request_template))\."
)
_NOT_A_SPEC = re.compile(r"(readme|index|_index)\.|.*template")
# `0042-title`, but not a date.
_NUMBERED = re.compile(r"(?!(19|20)\d\d-\d\d)\d{4}-[a-z]")
_DECISION = re.compile(r"adr[-_]?\d")
# Tutorials and recipes are numbered too, but have no such heading or field.
_PART_OF_A_PROPOSAL = re.compile(
    r"(?im)^\W{0,8}(status|context|decision|motivation|rationale|proposal|abstract|alternatives)\b"
)
_RELEASED_VERSIONS = ("latest", "stable", "release", "release-latest")
_UPCOMING_VERSIONS = ("next", "unreleased", "nightly", "snapshot")
_MIN_NUMBERED = 5
MAX_FOLDERS = 6


@per_repo
def documents(repo: Repo) -> list[str]:
    """Every page of prose, sorted."""
    pages = []
    for path in repo.files:
        is_prose = path.lower().endswith(PROSE_SUFFIXES) and not _NOT_A_PAGE.match(name_of(path))
        # A site's `content` folder holds pages, whatever format they are in.
        is_site_content = path.startswith(("docs/content/", "doc/content/"))
        if is_prose or (is_site_content and path.endswith((".yml", ".yaml", ".html"))):
            pages.append(path)
    return pages


def upcoming_version(repo: Repo, folder: str) -> str:
    """The pages for the next release, where those of the last one are kept beside them."""
    if any(repo.is_folder(f"{folder}/{name}") for name in _RELEASED_VERSIONS):
        for name in _UPCOMING_VERSIONS:
            if repo.is_folder(f"{folder}/{name}"):
                return f"{folder}/{name}"
    return folder


def is_copy_for_a_release(repo: Repo, folder: str) -> bool:
    """Whether a folder is in the docs of an earlier release, which nobody edits."""
    for outer in downwards(folder):
        name, parent = name_of(outer), folder_of(outer)
        if name == "versioned_docs":
            return True
        if name in _RELEASED_VERSIONS and upcoming_version(repo, parent) != parent:
            return True
    return False


@per_repo
def docs_dir_around(repo: Repo, folder: str) -> str | None:
    """The outermost docs folder on the way to a folder."""
    for outer in downwards(folder):
        name = name_of(outer).lower()
        if name.startswith(".") or purpose_of(outer) in ("tests", "tooling"):
            return None
        if name.endswith(".docc"):
            return outer
        if name in DOCS_FOLDERS and (outer.endswith("src/docs") or _may_be_docs(repo, outer)):
            return outer
        if name in SITE_FOLDERS and _may_be_docs(repo, outer) and is_mostly_prose(repo, outer):
            return outer
    return None


def _may_be_docs(repo: Repo, folder: str) -> bool:
    """Whether a folder lies where a project keeps its docs."""
    parent = folder_of(folder)
    return bool(parent in DOCS_PARENTS or component_at(repo, parent) or component_at(repo, folder))


@per_repo
def is_mostly_prose(repo: Repo, folder: str) -> bool:
    code_files = 0
    for language, files in sources(repo).items():
        if language != "markdown":
            code_files += len(below(files, folder))
    return len(below(documents(repo), folder)) > code_files


def find_spec_dirs(repo: Repo) -> Iterator[Fact]:
    specs: dict[str, list[str]] = defaultdict(list)
    for path in documents(repo):
        spec_dir = spec_dir_around(repo, folder_of(path))
        if spec_dir and not _NOT_A_SPEC.match(path.removeprefix(f"{spec_dir}/").lower()):
            specs[spec_dir].append(path)
    folders = sorted(specs, key=lambda folder: (-magnitude(len(specs[folder])), folder))
    for folder in folders[:MAX_FOLDERS]:
        yield folder_fact(repo, "spec_dir", folder, specs[folder])


@per_repo
def spec_dir_around(repo: Repo, folder: str) -> str | None:
    """The outermost folder of specs on the way to a folder."""
    for outer in downwards(folder):
        name = name_of(outer).lower().replace("_", "-").lstrip(".0123456789-")
        looks_like_specs = name in SPEC_FOLDERS or _is_numbered_series(repo, outer)
        if looks_like_specs and _may_hold_specs(repo, folder_of(outer)):
            return outer if is_mostly_prose(repo, outer) else None
    return None


def _may_hold_specs(repo: Repo, parent: str) -> bool:
    """Whether specs are kept in such a folder. Elsewhere `spec` and `plans` mean other things."""
    if parent in _SPEC_PARENTS or parent in _SPEC_TOOL_FOLDERS:
        return True
    if docs_dir := docs_dir_around(repo, parent):
        return depth(parent) - depth(docs_dir) <= 2
    component = component_at(repo, parent)
    return component is not None and component.purpose == "code"


@per_repo
def _is_numbered_series(repo: Repo, folder: str) -> bool:
    """Whether most pages are named like `0042-title.md` or `adr-1-title.md`, as proposals are."""
    if depth(folder) > 3:
        return False
    pages = below(documents(repo), folder)
    numbers = set()  # A year recurs, and so counts once. A proposal's number does not recur.
    decisions = 0
    for path in pages:
        name = path.removeprefix(f"{folder}/").lower()
        if _NUMBERED.match(name):
            numbers.add(name[:4])
        if _DECISION.match(name):
            decisions += 1
    if len(numbers) >= _MIN_NUMBERED and len(numbers) > len(pages) / 2:
        first_pages = pages[:_MIN_NUMBERED]
        return any(_PART_OF_A_PROPOSAL.search(repo.skim(path)) for path in first_pages)
    return name_of(folder).lower() not in DOCS_FOLDERS and decisions > len(pages) / 2


def folder_fact(repo: Repo, kind: str, folder: str, pages: Sequence[str]) -> Fact:
    example = min(pages, key=lambda path: (repo.is_untracked(path), path.count("/"), path))
    return Fact(
        kind,
        folder,
        (Evidence(example),),
        dir=owner_folder(repo, folder_of(folder)),
        note=counted(len(pages), "document"),
        count=len(pages),
    )
