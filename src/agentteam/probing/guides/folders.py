"""Folders of documents: the docs, and the specs, proposals and decisions behind the code."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.guides.contributing import named_by_contributing
from agentteam.probing.guides.sites import has_moved
from agentteam.probing.projects.components import component_at, owner_folder, parts, product_folder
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
_DOCS_PARENTS = (".", "apps", "packages", "content", "src", "website", "site", "www", "web")
_SPEC_PARENTS = {".", "architecture", "project", "planning"}
_SPEC_TOOL_FOLDERS = {".kiro", ".claude", ".agent-os", ".specify"}
_SUFFIXES = (".md", ".mdx", ".markdown", ".rst", ".adoc", ".asciidoc", ".org", ".rmd", ".qmd")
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
_PAGE_SUFFIXES = (*_SUFFIXES, ".html")
# Where site generators keep the pages, the more particular first.
_PAGE_FOLDERS = ("src/content/docs", "content/docs", "content", "docs", "pages", "src", "source")
_BLOG_OR_ARCHIVE = re.compile(r"/(blog|versioned_docs)/")
_RELEASED_VERSIONS = ("latest", "stable", "release", "release-latest")
_UPCOMING_VERSIONS = ("next", "unreleased", "nightly", "snapshot")
# With `docs-main` beside it, `docs` is the copy for the last release.
_UPCOMING_BRANCHES = ("master", "main", "next")
_MIN_SITE_PAGES = 5
_SMALL_SECTION = 0.25
_LINES_OF_A_MANUAL = 500
_MAX_APPENDICES = 3
_MOST_PAGES = 0.7
_MIN_NUMBERED = 5
_MAX_FOLDERS = 6


@per_repo
def documents(repo: Repo) -> list[str]:
    """Every page of prose, sorted."""
    pages = []
    for path in repo.files:
        is_prose = path.lower().endswith(_SUFFIXES) and not _NOT_A_PAGE.match(name_of(path))
        # A site's `content` folder holds pages, whatever format they are in.
        is_site_content = path.startswith(("docs/content/", "doc/content/"))
        if is_prose or (is_site_content and path.endswith((".yml", ".yaml", ".html"))):
            pages.append(path)
    return pages


def find_docs_dirs(repo: Repo) -> Iterator[Fact]:
    pages: dict[str, list[str]] = defaultdict(list)
    for path in documents(repo):
        if docs_dir := docs_dir_around(repo, folder_of(path)):
            pages[docs_dir].append(path)
    if not pages:
        pages = _docs_named_by_contributing(repo)
    folders = []
    for folder, paths in pages.items():
        if _are_readmes(paths) or _is_one_section(repo, folder, paths) or _is_appendix(repo, paths):
            continue
        if not has_moved(repo, folder):
            folders.append(folder)
    folders.sort(key=lambda folder: (depth(folder) > 1, -magnitude(len(pages[folder])), folder))
    for folder in folders[:_MAX_FOLDERS]:
        if folder == folders[0] or not _is_annex(repo, folder, folders[0], pages):
            fact = _folder_fact(repo, "docs_dir", folder, pages[folder])
            yield replace(fact, paths=_documented_part(repo, folder))
            yield from _pages_of_site(repo, folder, pages[folder])


def _documented_part(repo: Repo, folder: str) -> tuple[str, ...]:
    """The part of a monorepo whose own docs these are, if any."""
    part = product_folder(repo, folder)
    is_site = part == folder or name_of(part).lower() in (*SITE_FOLDERS, *_DOCS_PARENTS)
    if not is_site and any(each.folder == part for each in parts(repo)):
        return (part,)
    return ()


def _are_readmes(pages: Sequence[str]) -> bool:
    """Whether a folder has only its own README, or little but translations of the project's."""
    readmes = [path for path in pages if name_of(path).lower().startswith("readme.")]
    translations = [path for path in readmes if name_of(path).count(".") > 1]
    return len(readmes) == len(pages) or len(translations) > _MOST_PAGES * len(pages)


def _is_annex(repo: Repo, folder: str, main: str, pages: dict[str, list[str]]) -> bool:
    """Whether a folder beside the main docs holds their samples, or a few leftover pages."""
    if folder_of(folder) != folder_of(main):
        return False
    if len(pages[folder]) < _SMALL_SECTION * len(pages[main]):
        return True
    return component_at(repo, folder) is None and not _is_mostly_prose(repo, folder)


def _is_appendix(repo: Repo, pages: Sequence[str]) -> bool:
    """Whether a folder has a few pages, beside a longer README that is the real manual."""
    manual = repo.text("README.md")
    if len(pages) > _MAX_APPENDICES or manual.count("\n") <= _LINES_OF_A_MANUAL:
        return False
    return len(pages) == 1 or sum(len(repo.skim(path)) for path in pages) < len(manual) / 2


def _is_one_section(repo: Repo, folder: str, pages: Sequence[str]) -> bool:
    """Whether the folder is a small section of a site whose other pages lie beside the code."""
    site = folder_of(folder)
    if site == "." or not repo.is_folder(f"{site}/.vitepress"):
        return False
    return len(pages) < _SMALL_SECTION * len(below(documents(repo), site))


def _docs_named_by_contributing(repo: Repo) -> dict[str, list[str]]:
    """The pages of each docs folder that a CONTRIBUTING file names, wherever that lies."""
    pages = {}
    for path in named_by_contributing(repo):
        for folder in downwards(path):
            if name_of(folder).lower() in DOCS_FOLDERS:
                files = repo.under(folder)
                if found := [file for file in files if file.lower().endswith(_PAGE_SUFFIXES)]:
                    pages[folder] = found
                break
    return pages


def _pages_of_site(repo: Repo, site: str, pages: Sequence[str]) -> Iterator[Fact]:
    """The folder with nearly all the pages, where the docs folder also holds the site's code."""
    # A blog, and the copies for earlier releases, are not where a change is documented.
    pages = [path for path in pages if not _BLOG_OR_ARCHIVE.search(path, len(site))]
    for branch in _UPCOMING_BRANCHES:
        if upcoming := below(documents(repo), f"{site}-{branch}"):
            yield _folder_fact(repo, "docs_pages_dir", f"{site}-{branch}", upcoming)
            return
    if (upcoming_site := _upcoming_version(repo, site)) != site:
        site, pages = upcoming_site, below(pages, upcoming_site)
    for name in _PAGE_FOLDERS:
        inside = below(pages, f"{site}/{name}")
        if len(inside) >= max(_MIN_SITE_PAGES, _MOST_PAGES * len(pages)):
            folder = _upcoming_version(repo, f"{site}/{name}")
            yield _folder_fact(repo, "docs_pages_dir", folder, below(inside, folder) or inside)
            return


def _upcoming_version(repo: Repo, folder: str) -> str:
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
        if name in _RELEASED_VERSIONS and _upcoming_version(repo, parent) != parent:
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
        if name in SITE_FOLDERS and _may_be_docs(repo, outer) and _is_mostly_prose(repo, outer):
            return outer
    return None


def _may_be_docs(repo: Repo, folder: str) -> bool:
    """Whether a folder lies where a project keeps its docs."""
    parent = folder_of(folder)
    return bool(parent in _DOCS_PARENTS or component_at(repo, parent) or component_at(repo, folder))


@per_repo
def _is_mostly_prose(repo: Repo, folder: str) -> bool:
    code_files = 0
    for language, files in sources(repo).items():
        if language != "markdown":
            code_files += len(below(files, folder))
    return len(below(documents(repo), folder)) > code_files


def find_spec_dirs(repo: Repo) -> Iterator[Fact]:
    specs: dict[str, list[str]] = defaultdict(list)
    for path in documents(repo):
        spec_dir = _spec_dir_around(repo, folder_of(path))
        if spec_dir and not _NOT_A_SPEC.match(path.removeprefix(f"{spec_dir}/").lower()):
            specs[spec_dir].append(path)
    folders = sorted(specs, key=lambda folder: (-magnitude(len(specs[folder])), folder))
    for folder in folders[:_MAX_FOLDERS]:
        yield _folder_fact(repo, "spec_dir", folder, specs[folder])


@per_repo
def _spec_dir_around(repo: Repo, folder: str) -> str | None:
    """The outermost folder of specs on the way to a folder."""
    for outer in downwards(folder):
        name = name_of(outer).lower().replace("_", "-").lstrip(".0123456789-")
        looks_like_specs = name in SPEC_FOLDERS or _is_numbered_series(repo, outer)
        if looks_like_specs and _may_hold_specs(repo, folder_of(outer)):
            return outer if _is_mostly_prose(repo, outer) else None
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


def _folder_fact(repo: Repo, kind: str, folder: str, pages: Sequence[str]) -> Fact:
    example = min(pages, key=lambda path: (repo.is_untracked(path), path.count("/"), path))
    return Fact(
        kind,
        folder,
        (Evidence(example),),
        dir=owner_folder(repo, folder_of(folder)),
        note=counted(len(pages), "document"),
        count=len(pages),
    )
