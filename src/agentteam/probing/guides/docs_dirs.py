"""Where the pages of the documentation are."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from agentteam.probing.facts import Fact
from agentteam.probing.guides.contributing import named_by_contributing
from agentteam.probing.guides.folders import (
    DOCS_PARENTS,
    MAX_FOLDERS,
    PROSE_SUFFIXES,
    docs_dir_around,
    documents,
    folder_fact,
    is_mostly_prose,
    spec_dir_around,
    upcoming_version,
)
from agentteam.probing.guides.sites import has_moved, site_folder
from agentteam.probing.projects.components import component_at, parts, product_folder
from agentteam.probing.projects.folders import (
    DOCS_FOLDERS,
    SITE_FOLDERS,
    below,
    depth,
    downwards,
    is_sample,
    is_showcase,
    magnitude,
    name_of,
    purpose_of,
)
from agentteam.probing.rows.matching import find_by_builtin_rows, found_by_builtin_rows
from agentteam.repo.repo import Repo, folder_of, per_repo

_PAGE_SUFFIXES = (*PROSE_SUFFIXES, ".html")
# Where site generators keep the pages, the more particular first.
_PAGE_FOLDERS = ("src/content/docs", "content/docs", "content", "docs", "pages", "src", "source")
_BLOG_OR_ARCHIVE = re.compile(r"/(blog|versioned_docs|public)/")
# With `docs-main` beside it, `docs` is the copy for the last release.
_UPCOMING_BRANCHES = ("master", "main", "next")
_MIN_SITE_PAGES = 5
_SMALL_SECTION = 0.25
_LINES_OF_A_MANUAL = 500
_MAX_APPENDICES = 3
_MOST_PAGES = 0.7


@per_repo
def find_docs_dirs(repo: Repo) -> list[Fact]:
    pages: dict[str, list[str]] = defaultdict(list)
    for path in documents(repo):
        if docs_dir := docs_dir_around(repo, folder_of(path)):
            pages[docs_dir].append(path)
    pages.update(_sites_by_other_names(repo, list(pages)))
    if not pages:
        pages = _docs_named_by_contributing(repo)
    folders = []
    for folder, paths in pages.items():
        if _are_readmes(paths) or _is_one_section(repo, folder, paths) or _is_appendix(repo, paths):
            continue
        if not has_moved(repo, folder) and not _are_specs(repo, paths):
            folders.append(folder)
    folders.sort(key=lambda folder: (depth(folder) > 1, -magnitude(len(pages[folder])), folder))
    facts = []
    for folder in folders[:MAX_FOLDERS]:
        if folder == folders[0] or not _is_annex(repo, folder, folders[0], pages):
            fact = folder_fact(repo, "docs_dir", folder, pages[folder])
            facts.append(replace(fact, paths=_documented_part(repo, folder)))
            facts += _pages_of_site(repo, folder, pages[folder])
    return facts


def find_main_doc_generator(repo: Repo) -> Iterator[Fact]:
    """Yield it ahead of the rows, whose order says nothing of which site is the main one."""
    if generator := generator_of_main_docs(repo):
        yield generator


@per_repo
def generator_of_main_docs(repo: Repo) -> Fact | None:
    """The generator whose site lies in the first docs folder."""
    folders = find_docs_dirs(repo)
    for fact in find_by_builtin_rows(repo):
        is_generator = fact.kind == "doc_generator"
        if folders and is_generator and folders[0].value in downwards(site_folder(repo, fact)):
            return fact
    return None


def _sites_by_other_names(repo: Repo, known: Sequence[str]) -> dict[str, list[str]]:
    """The pages of each folder that a generator of docs builds, and that is not known by name."""
    pages = {}
    for generator in found_by_builtin_rows(repo).all("doc_generator"):
        site = site_folder(repo, generator)
        if site == "." or purpose_of(site) != "code" or is_sample(repo, site) or is_showcase(site):
            continue
        if any(site in downwards(folder) or folder in downwards(site) for folder in known):
            continue
        if len(below(documents(repo), site)) >= _MIN_SITE_PAGES:
            pages[site] = list(below(documents(repo), site))
    return pages


def _are_specs(repo: Repo, pages: Sequence[str]) -> bool:
    """Whether there is nothing but decisions and proposals, and perhaps a README that says so."""
    named = [path for path in pages if not name_of(path).lower().startswith("readme.")]
    return all(spec_dir_around(repo, folder_of(path)) for path in named)


def _documented_part(repo: Repo, folder: str) -> tuple[str, ...]:
    """The part of a monorepo whose own docs these are, if any."""
    part = product_folder(repo, folder)
    is_site = part == folder or name_of(part).lower() in (*SITE_FOLDERS, *DOCS_PARENTS)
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
    return component_at(repo, folder) is None and not is_mostly_prose(repo, folder)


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
    # A blog, static files and the copies for earlier releases are not where a change is documented.
    pages = [path for path in pages if not _BLOG_OR_ARCHIVE.search(path, len(site))]
    for branch in _UPCOMING_BRANCHES:
        if upcoming := below(documents(repo), f"{site}-{branch}"):
            yield folder_fact(repo, "docs_pages_dir", f"{site}-{branch}", upcoming)
            return
    if (upcoming_site := upcoming_version(repo, site)) != site:
        site, pages = upcoming_site, below(pages, upcoming_site)
    for name in _PAGE_FOLDERS:
        inside = below(pages, f"{site}/{name}")
        if len(inside) >= max(_MIN_SITE_PAGES, _MOST_PAGES * len(pages)):
            folder = upcoming_version(repo, f"{site}/{name}")
            yield folder_fact(repo, "docs_pages_dir", folder, below(inside, folder) or inside)
            return
