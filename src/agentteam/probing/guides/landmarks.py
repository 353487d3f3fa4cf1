"""Single files and folders that roles are pointed to: changelog, releasing guide, architecture, migrations."""

import re
from collections.abc import Iterator

from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.guides.folders import documents
from agentteam.probing.projects.components import components, owner_of, parts
from agentteam.probing.projects.folders import (
    DOCS_FOLDERS,
    SITE_FOLDERS,
    depth,
    name_of,
    purpose_of,
)
from agentteam.repo.repo import Repo, folder_of, per_repo

# File names without their suffix, in lower case and with `-` for `_`.
NAMES = {
    "changelog": (
        *(
            "changelog",
            "change-log",
            "changes",
            "history",
            "news",
            "release-notes",
            "releasenotes",
            "releases",
        ),
        *("whatsnew", "whats-new"),
    ),
    "release_doc": (
        *(
            "releasing",
            "release",
            "release-process",
            "release-checklist",
            "release-guide",
            "release-procedure",
        ),
        *("how-to-release", "making-a-release", "release-instructions", "publishing"),
    ),
    "architecture_doc": (
        "architecture",
        "architecture-overview",
        "system-architecture",
        "system-design",
        "internals",
    ),
}
MIGRATION_FOLDERS = (
    "migrations",
    "migration",
    "db/migrate",
    "alembic/versions",
    "db/changelog",
    "drizzle",
)
_KIND_OF = {name: kind for kind, names in NAMES.items() for name in names}
_MAINTAINER_FOLDERS = re.compile(
    r"(?i)(^|/)(dev|develop\w*|contribut\w*|maintain\w*|project|community|internal\w*)$"
)
_UNMISTAKABLE = ("changelog", "release-notes", "releasing", "release-process", "release-checklist")
_VERSION_HEADING = re.compile(r"(?m)^[#=* ]{0,8}(?:[\w.-]+ ){0,2}\[?v?\d+\.\d+")
_MAINTAINER_GUIDES = (
    *(
        f"/{name}.md"
        for name in (
            "contributing",
            "development",
            "developing",
            "maintaining",
            "maintainers",
            "hacking",
        )
    ),
    *("/.github/contributing.md", "/docs/contributing.md", "/docs/development.md", "/readme.md"),
)
_RELEASING_HEADING = re.compile(
    r"(?im)^#+ +(releasing( a new \w+)?|release (process|procedure|checklist)|how to release"
    r"|(making|cutting|creating|publishing) a (new )?release) *$"
)
_MIGRATION = re.compile(r"(?i)[^/]*(\d|\.sql$)")
_MAX_EACH = 3


def find_landmarks(repo: Repo) -> Iterator[Fact]:
    plain = [
        path
        for path in repo.find("/*.txt", "/changelog", "/changes", "/news", "/history")
        if "/" not in path
    ]
    named = [
        (kind, path) for path in (*documents(repo), *plain) if (kind := _KIND_OF.get(_stem(path)))
    ]
    named.sort(key=lambda pair: (pair[1].count("/"), NAMES[pair[0]].index(_stem(pair[1])), pair[1]))
    order = {part.folder: rank for rank, part in enumerate(parts(repo) or components(repo)[:1])}
    for kind in NAMES:
        paths = [
            path
            for its_kind, path in named
            if its_kind == kind and _is_what_it_seems(repo, kind, path)
        ]
        whole = [path for path in paths if _is_about_the_project(kind, path)][:1]
        of_parts = sorted(
            (path for path in paths if folder_of(path) in order),
            key=lambda path: order[folder_of(path)],
        )
        for path in whole or of_parts[:_MAX_EACH]:
            yield Fact(kind, path, (Evidence(path),), dir=_component_folder(repo, path))
    yield from _releasing_sections(repo)


def _stem(path: str) -> str:
    return name_of(path).lower().rsplit(".", 1)[0].replace("_", "-")


def _is_what_it_seems(repo: Repo, kind: str, path: str) -> bool:
    """`history.md` is a changelog only if it lists versions."""
    is_plain = kind != "changelog" or (_stem(path).startswith("change") and path.count("/") <= 2)
    return is_plain or len(_VERSION_HEADING.findall(repo.skim(path))) > (path.count("/") > 2)


def _is_about_the_project(kind: str, path: str) -> bool:
    """Deep in the docs, `publishing.md` is more likely about a feature than about this repository."""
    folder = folder_of(path)
    if folder in (".", ".github"):
        return True
    if (
        kind == "release_doc"
        and name_of(folder).lower() in DOCS_FOLDERS
        and _stem(path) in _UNMISTAKABLE
    ):
        return True
    in_docs = folder.lower().partition("/")[0] in DOCS_FOLDERS | SITE_FOLDERS
    is_for_maintainers = kind != "changelog" and bool(_MAINTAINER_FOLDERS.search(folder))
    return in_docs and (depth(folder) == 1 or is_for_maintainers or _stem(path) in _UNMISTAKABLE)


def _releasing_sections(repo: Repo) -> Iterator[Fact]:
    for path in repo.find(*_MAINTAINER_GUIDES):
        text = repo.skim(path)
        if heading := _RELEASING_HEADING.search(text):
            yield Fact(
                "release_doc", path, (Evidence(path, text.count("\n", 0, heading.start()) + 1),)
            )


def _component_folder(repo: Repo, path: str) -> str:
    owner = owner_of(repo, folder_of(path))
    return owner.folder if owner and owner.purpose == "code" else "."


def find_migrations(repo: Repo) -> Iterator[Fact]:
    first: dict[str, str] = {}
    for path in repo.find(*(f"**/{name}/" for name in MIGRATION_FOLDERS)):
        home = _migrations_home(repo, folder_of(path))
        if (
            home
            and _MIGRATION.match(name_of(path))
            and not path.lower().endswith((".md", ".mdx", ".json"))
        ):
            first.setdefault(home, path)
    for home in sorted(first, key=lambda home: (depth(home), home))[:_MAX_EACH]:
        yield Fact(
            "migrations_dir",
            home,
            (Evidence(first[home]),),
            dir=_component_folder(repo, first[home]),
        )


@per_repo
def _migrations_home(repo: Repo, folder: str) -> str | None:
    match = re.search(rf"(?i)(^|/)({'|'.join(MIGRATION_FOLDERS)})(?=/|$)", folder)
    return folder[: match.end()] if match and purpose_of(folder) == "code" else None
