"""What roles are pointed to: the changelog, the guides to releasing and design, migrations."""

import re
from collections.abc import Iterator

from agentteam import markdown
from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.guides.changelogs import is_changelog, is_left_behind, is_shown_to_be_kept
from agentteam.probing.guides.contributing import named_by_contributing
from agentteam.probing.guides.folders import documents, is_copy_for_a_release
from agentteam.probing.guides.standing import VERSION_HEADING, is_in_force
from agentteam.probing.projects.components import components, parts, product_folder
from agentteam.probing.projects.folders import (
    DOCS_FOLDERS,
    SITE_FOLDERS,
    depth,
    magnitude,
    name_of,
    purpose_of,
)
from agentteam.repo.repo import Repo, folder_of, per_repo

# File names without their suffix, in lower case and with `-` for `_`.
NAMES = {
    "changelog": (
        "changelog",
        "change-log",
        "changes",
        "history",
        "news",
        "release-notes",
        "releasenotes",
        "releases",
        "whatsnew",
        "whats-new",
    ),
    "release_doc": (
        "releasing",
        "release",
        "release-process",
        "release-checklist",
        "release-guide",
        "release-procedure",
        "how-to-release",
        "making-a-release",
        "release-instructions",
        "publishing",
    ),
    "architecture_doc": (
        "architecture",
        "architecture-overview",
        "system-architecture",
        "system-design",
        "internals",
    ),
}
# These mean the same thing wherever they lie in the docs.
_UNMISTAKABLE = (
    "changelog",
    "release-notes",
    "releasing",
    "release-process",
    "release-checklist",
    "release-procedure",
    "how-to-release",
    "making-a-release",
)
_MAINTAINER_FOLDERS = re.compile(
    r"(?i)(^|/)(dev|develop\w*|contribut\w*|maintain\w*|project|community|internal\w*)$"
)
_MAINTAINER_GUIDES = (
    "/contributing.md",
    "/development.md",
    "/developing.md",
    "/maintaining.md",
    "/maintainers.md",
    "/hacking.md",
    "/.github/contributing.md",
    "/docs/contributing.md",
    "/docs/development.md",
    "/contributing.rst",
    "/docs/contributing.rst",
    "/readme.md",
)
_RELEASING_TITLE = (
    r"(releasing( a new \w+)?|release (process|procedure|checklist)|how to release"
    r"|(making|cutting|creating|publishing) a (new )?release)"
)
# In a README, these head the downloads. In a guide for contributors, they say how to release.
_SHORT_RELEASING_TITLE = r"(releases?|publishing|release (management|workflow|steps|flow))"
_ARCHITECTURE_FOLDERS = ("**/architecture/", "**/arch/")
_FIRST_PAGES = ("readme", "index", "overview")
# `RELEASE.md` may hold the notes of one release or of all, and `publishing.md` describe a feature.
_STEP_OF_A_RELEASE = re.compile(
    r"(?i)\b(tags?|tagg\w+|bump\w*|changelog|workflow|(make|cut|creat)\w* a (new )?release)\b"
)
_NOTES_OF_A_RELEASE = re.compile(r"(?im)^release type:|\A\W*release notes")
_MIN_LISTED_VERSIONS = 5
_PARTS_OF_THE_CODE = re.compile(r"(?i)\b(architecture|modules|packages|components|subsystems)\b")

MIGRATION_FOLDERS = (
    "migrations",
    "migration",
    "db_migrations",
    "knex_migrations",
    "db/migrate",
    "alembic/versions",
    "db/changelog",
    "drizzle",
)
_MIGRATION_FOLDER = re.compile(rf"(?i)(^|/)({'|'.join(MIGRATION_FOLDERS)})(?=/|$)")
# A migration has a number in its name, or is SQL.
_MIGRATION_FILE = re.compile(r"(?i)[^/]*(\d|\.sql$)")
_MAX_EACH = 3
_MAX_MIGRATION_FOLDERS = 8


@per_repo
def find_landmarks(repo: Repo) -> list[Fact]:
    facts = []
    plain_text = repo.find("/*.txt", "/changelog", "/changes", "/news", "/history")
    at_root = [path for path in plain_text if "/" not in path]
    by_stem: dict[str, list[str]] = {}
    for path in documents(repo) + at_root:
        by_stem.setdefault(stem_of(path), []).append(path)
    for kind, names in NAMES.items():
        paths = []
        for name in names:
            paths += sorted(by_stem.get(name, []))
        paths.sort(key=lambda path: path.count("/"))
        if kind == "architecture_doc":
            paths += _first_pages_on_architecture(repo)
        paths = [path for path in paths if _is_what_its_name_says(repo, kind, path)]
        for path in _best(repo, kind, paths):
            project = product_folder(repo, folder_of(path))
            is_in_doubt = kind == "changelog" and not is_shown_to_be_kept(repo, path)
            detail = "unconfirmed" if is_in_doubt else ""
            facts.append(Fact(kind, path, (Evidence(path),), dir=project, detail=detail))
    return [*facts, *_releasing_sections(repo)]


def release_guides(repo: Repo) -> list[str]:
    return [fact.value for fact in find_landmarks(repo) if fact.kind == "release_doc"]


def _is_what_its_name_says(repo: Repo, kind: str, path: str) -> bool:
    if not is_in_force(repo, path) or is_copy_for_a_release(repo, folder_of(path)):
        return False
    if kind == "changelog":
        return is_changelog(repo, path) and not is_left_behind(repo, path)
    text = repo.skim(path)
    if stem_of(path) == "internals":
        return bool(_PARTS_OF_THE_CODE.search(text))
    if stem_of(path) in ("release", "publishing"):
        lists_versions = len(VERSION_HEADING.findall(text)) >= _MIN_LISTED_VERSIONS
        are_notes = lists_versions or _NOTES_OF_A_RELEASE.search(text)
        return not are_notes and bool(_STEP_OF_A_RELEASE.search(text))
    return True


def _best(repo: Repo, kind: str, paths: list[str]) -> list[str]:
    """The first file that is about the whole project, or else those of its largest parts."""
    for path in paths:
        if _is_about_the_project(repo, kind, path):
            return [path]
    # A repository without parts has one project, which need not be at its root.
    projects = parts(repo) or components(repo)[:1]
    rank = {project.folder: position for position, project in enumerate(projects)}
    of_parts = [path for path in paths if folder_of(path) in rank]
    of_parts.sort(key=lambda path: rank[folder_of(path)])
    # A side package's changelog would pose as the project's.
    covered = sum(projects[rank[folder]].size for folder in set(map(folder_of, of_parts)))
    if kind == "changelog" and covered < sum(project.size for project in projects) / 2:
        return []
    return of_parts[:_MAX_EACH]


def stem_of(path: str) -> str:
    return name_of(path).lower().rsplit(".", 1)[0].replace("_", "-")


def _first_pages_on_architecture(repo: Repo) -> list[str]:
    paths = []
    for path in repo.find(*_ARCHITECTURE_FOLDERS):
        folder = folder_of(path)
        is_first_page = stem_of(path) in _FIRST_PAGES and path.endswith((".md", ".rst", ".adoc"))
        if is_first_page and _is_architecture_folder(folder):
            paths.append(path)
    return paths


def _is_architecture_folder(folder: str) -> bool:
    """Outside the docs, `arch` holds the code for each processor."""
    if folder.lower() == "architecture":
        return True
    is_in_docs_folder = folder_of(folder).lower() in DOCS_FOLDERS
    return is_in_docs_folder and name_of(folder).lower() in ("architecture", "arch")


def _is_about_the_project(repo: Repo, kind: str, path: str) -> bool:
    """Deep in the docs, `publishing.md` is more likely about a feature than about the project."""
    folder = folder_of(path)
    if folder in (".", ".github") or _is_architecture_folder(folder):
        return True
    if kind != "changelog" and path in named_by_contributing(repo):
        return True
    # Among the pages for users, "internals" is as often the reference of an API.
    if stem_of(path) == "internals" and re.search(r"(?i)plugin|\bapi\b", repo.skim(path)[:200]):
        return False
    is_unmistakable = stem_of(path) in _UNMISTAKABLE
    if kind == "release_doc" and is_unmistakable and name_of(folder).lower() in DOCS_FOLDERS:
        return True
    if folder.lower().partition("/")[0] not in DOCS_FOLDERS | SITE_FOLDERS:
        return False
    if kind != "changelog" and _MAINTAINER_FOLDERS.search(folder):
        return True
    return depth(folder) == 1 or is_unmistakable


def _releasing_sections(repo: Repo) -> Iterator[Fact]:
    seen = set()
    for path in repo.find(*_MAINTAINER_GUIDES):
        text = repo.skim(path)
        titles = _RELEASING_TITLE
        if stem_of(path) != "readme":
            titles += f"|{_SHORT_RELEASING_TITLE}"
        # Looking for the line first saves parsing most guides.
        if text in seen or not re.search(rf"(?im)^(#+ +)?({titles}) *$", text):
            continue
        seen.add(text)
        for block in markdown.blocks(text, ignore_tags=True):
            is_heading = block.kind is markdown.BlockKind.HEADING
            if is_heading and re.fullmatch(titles, block.text, re.IGNORECASE):
                yield Fact("release_doc", path, (Evidence(path, block.start + 1),))
                break


def find_migrations(repo: Repo) -> Iterator[Fact]:
    """Yield the folders of migrations, the outermost first, and of those the largest."""
    files: dict[str, list[str]] = {}
    for path in repo.find(*(f"**/{name}/" for name in MIGRATION_FOLDERS)):
        if path.lower().endswith((".md", ".mdx", ".json")):
            continue
        folder = _migrations_dir_around(repo, folder_of(path))
        if folder and _MIGRATION_FILE.match(name_of(path)):
            files.setdefault(folder, []).append(path)

    def main_first(folder: str) -> tuple[int, int, str]:
        return depth(folder), -magnitude(len(files[folder])), folder

    for folder in sorted(files, key=main_first)[:_MAX_MIGRATION_FOLDERS]:
        path = files[folder][0]
        project = product_folder(repo, folder_of(path))
        yield Fact("migrations_dir", folder, (Evidence(path),), dir=project)


@per_repo
def _migrations_dir_around(repo: Repo, folder: str) -> str | None:
    match = _MIGRATION_FOLDER.search(folder)
    if match and purpose_of(folder) == "code":
        return folder[: match.end()]
    return None
