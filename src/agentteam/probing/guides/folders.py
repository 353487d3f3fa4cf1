"""Folders of documents: the docs, and the specs, proposals and decisions that come before the code."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.projects.components import component_at, owner_of
from agentteam.probing.projects.folders import (
    DOCS_FOLDERS,
    SITE_FOLDERS,
    below,
    depth,
    magnitude,
    name_of,
    purpose_of,
    upwards,
)
from agentteam.probing.projects.languages import sources
from agentteam.repo.repo import Repo, folder_of, per_repo
from agentteam.text import counted

SPEC_FOLDERS = frozenset(
    {
        "prd",
        "prds",
        "spec",
        "specs",
        "specifications",
        "openspec",
        "rfc",
        "rfcs",
        "rfd",
        "rfds",
        "proposals",
        "plans",
    }
    | {
        "adr",
        "adrs",
        "decisions",
        "decision-records",
        "architecture-decisions",
        "architecture-decision-records",
    }
    | {
        "design",
        "designs",
        "design-docs",
        "design-documents",
        "design-proposals",
        "enhancements",
        "keps",
        "peps",
    }
    | {"requirements", "tech-specs", "technical-specs", "tech-designs", "technical-designs"}
)
_GROUPING_FOLDERS = (".", "apps", "packages", "content", "src", "website", "site", "www", "web")
_SUFFIXES = (".md", ".mdx", ".markdown", ".rst", ".adoc", ".asciidoc", ".org", ".rmd", ".qmd")
_NOT_A_PAGE = re.compile(
    r"(AGENTS|CLAUDE|(?i:license|code.of.conduct|security|pull_request_template))\."
)
_NOT_A_SPEC = re.compile(r"(readme|index|_index)\.|.*template")
_NUMBERED = re.compile(r"(?!(19|20)\d\d-\d\d)\d{4}-[a-z]")
_DECISION = re.compile(r"adr[-_]?\d")
_MIN_NUMBERED = 5
_MAX_FOLDERS = 6


@per_repo
def documents(repo: Repo) -> list[str]:
    """Every page of prose, sorted. A site's `content` folder holds pages, whatever format they are in."""
    return [
        path
        for path in repo.files
        if (path.lower().endswith(_SUFFIXES) and not _NOT_A_PAGE.match(name_of(path)))
        or (
            path.startswith(("docs/content/", "doc/content/"))
            and path.endswith((".yml", ".yaml", ".html"))
        )
    ]


def find_docs_dirs(repo: Repo) -> Iterator[Fact]:
    pages: dict[str, list[str]] = defaultdict(list)
    for path in documents(repo):
        if home := _docs_home(repo, folder_of(path)):
            pages[home].append(path)
    # A README alone in a folder is that folder's, not the project's documentation.
    homes = [
        home
        for home in pages
        if any(not name_of(path).lower().startswith("readme.") for path in pages[home])
    ]
    for home in sorted(
        homes, key=lambda home: (depth(home) > 1, -magnitude(len(pages[home])), home)
    )[:_MAX_FOLDERS]:
        yield _folder_fact(repo, "docs_dir", home, pages[home])


@per_repo
def _docs_home(repo: Repo, folder: str) -> str | None:
    for outer in reversed(list(upwards(folder))[:-1]):
        name, parent = name_of(outer).lower(), folder_of(outer)
        if name.startswith(".") or purpose_of(outer) in ("tests", "tooling"):
            return None
        is_placed = (
            parent in _GROUPING_FOLDERS or component_at(repo, parent) or component_at(repo, outer)
        )
        if name.endswith(".docc") or (
            name in DOCS_FOLDERS and (is_placed or outer.endswith("src/docs"))
        ):
            return outer
        if name in SITE_FOLDERS and is_placed and _is_mostly_prose(repo, outer):
            return outer
    return None


@per_repo
def _is_mostly_prose(repo: Repo, folder: str) -> bool:
    code = sum(
        len(below(files, folder))
        for language, files in sources(repo).items()
        if language != "markdown"
    )
    return len(below(documents(repo), folder)) > code


def find_spec_dirs(repo: Repo) -> Iterator[Fact]:
    specs: dict[str, list[str]] = defaultdict(list)
    for path in documents(repo):
        if (home := _spec_home(repo, folder_of(path))) and not _NOT_A_SPEC.match(
            path[len(home) + 1 :].lower()
        ):
            specs[home].append(path)
    for home in sorted(specs, key=lambda home: (-magnitude(len(specs[home])), home))[:_MAX_FOLDERS]:
        yield _folder_fact(repo, "spec_dir", home, specs[home])


@per_repo
def _spec_home(repo: Repo, folder: str) -> str | None:
    for outer in reversed(list(upwards(folder))[:-1]):
        is_named = name_of(outer).lower().replace("_", "-").lstrip(".0123456789-") in SPEC_FOLDERS
        if (is_named or _is_numbered_series(repo, outer)) and _may_hold_specs(
            repo, folder_of(outer)
        ):
            return outer if _is_mostly_prose(repo, outer) else None
    return None


def _may_hold_specs(repo: Repo, parent: str) -> bool:
    """The root, a component, the docs, or a spec tool's folder. Anywhere else `spec` and `plans` mean other things."""
    if parent in (
        ".",
        ".kiro",
        ".claude",
        ".agent-os",
        ".specify",
        "architecture",
        "project",
        "planning",
    ):
        return True
    if home := _docs_home(repo, parent):
        return depth(parent) - depth(home) <= 2
    component = component_at(repo, parent)
    return component is not None and component.purpose == "code"


@per_repo
def _is_numbered_series(repo: Repo, folder: str) -> bool:
    """Files like `0042-title.md` or `adr-1-title.md` are proposals or decisions, whatever their folder is called."""
    names = (
        [path[len(folder) + 1 :].lower() for path in below(documents(repo), folder)]
        if depth(folder) <= 3
        else []
    )
    numbered = len(
        {name[:4] for name in names if _NUMBERED.match(name)}
    )  # A year recurs. A number does not.
    if numbered >= _MIN_NUMBERED and 2 * numbered > len(names):
        return True
    decisions = [name for name in names if _DECISION.match(name)]
    return name_of(folder).lower() not in DOCS_FOLDERS and 2 * len(decisions) > len(names)


def _folder_fact(repo: Repo, kind: str, folder: str, pages: Sequence[str]) -> Fact:
    owner = owner_of(repo, folder_of(folder))
    evidence = (
        Evidence(min(pages, key=lambda path: (repo.is_untracked(path), path.count("/"), path))),
    )
    note = counted(len(pages), "document")
    return Fact(
        kind, folder, evidence, dir=owner.folder if owner else ".", note=note, count=len(pages)
    )
