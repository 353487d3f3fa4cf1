"""Single files and folders that roles are pointed to: changelog, releasing guide, architecture, migrations."""

import re
from collections import Counter
from collections.abc import Iterator

from agentteam.probing.components import component_at, owner_of
from agentteam.probing.documents import documents
from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.folders import depth, name_of, purpose_of
from agentteam.repo.repo import Repo, folder_of, per_repo

# File names without their suffix, in lower case and with `-` for `_`.
NAMES = {
    "changelog": (
        *("changelog", "change-log", "changes", "history", "news", "release-notes", "releasenotes", "releases"),
        "whatsnew",
    ),
    "release_doc": (
        *("releasing", "release", "release-process", "release-checklist", "release-guide", "release-procedure"),
        *("how-to-release", "making-a-release", "release-instructions", "publishing"),
    ),
    "architecture_doc": ("architecture", "architecture-overview", "system-architecture", "system-design", "internals"),
}
MIGRATION_FOLDERS = ("migrations", "migration", "db/migrate", "alembic/versions", "db/changelog", "drizzle")
_KIND_OF = {name: kind for kind, names in NAMES.items() for name in names}
_MAINTAINER_FOLDERS = re.compile(r"(?i)(^|/)(dev|develop\w*|contribut\w*|maintain\w*|project|community|internal\w*)$")
_MIGRATION = re.compile(r"(?i)[^/]*(\d|\.sql$)")
_MAX_EACH = 3


def find_landmarks(repo: Repo) -> Iterator[Fact]:
    plain = [path for path in repo.find("/*.txt", "/changelog", "/changes", "/news", "/history") if "/" not in path]
    named = [(kind, path) for path in (*documents(repo), *plain) if (kind := _KIND_OF.get(_stem(path)))]
    found: Counter[str] = Counter()
    for kind, path in sorted(named, key=lambda pair: (pair[1].count("/"), NAMES[pair[0]].index(_stem(pair[1])), pair)):
        if found[kind] < _MAX_EACH and _is_the_projects_own(repo, kind, folder_of(path)):
            found[kind] += 1
            yield Fact(kind, path, (Evidence(path),), dir=_component_folder(repo, path))


def _stem(path: str) -> str:
    return name_of(path).lower().rsplit(".", 1)[0].replace("_", "-")


def _is_the_projects_own(repo: Repo, kind: str, folder: str) -> bool:
    """Deep in the docs, `publishing.md` is more likely about a feature than about this repository."""
    if folder in (".", ".github"):
        return True
    if purpose_of(folder) == "docs":
        return depth(folder) <= (1 if kind == "release_doc" else 2) or bool(_MAINTAINER_FOLDERS.search(folder))
    component = component_at(repo, folder)
    return component is not None and component.purpose == "code" and component.ecosystem != "helm"


def _component_folder(repo: Repo, path: str) -> str:
    owner = owner_of(repo, folder_of(path))
    return owner.folder if owner and owner.purpose == "code" else "."


def find_migrations(repo: Repo) -> Iterator[Fact]:
    first: dict[str, str] = {}
    for path in repo.find(*(f"**/{name}/" for name in MIGRATION_FOLDERS)):
        home = _migrations_home(repo, folder_of(path))
        if home and _MIGRATION.match(name_of(path)) and not path.lower().endswith((".md", ".mdx", ".json")):
            first.setdefault(home, path)
    for home in sorted(first, key=lambda home: (depth(home), home))[:_MAX_EACH]:
        yield Fact("migrations_dir", home, (Evidence(first[home]),), dir=_component_folder(repo, first[home]))


@per_repo
def _migrations_home(repo: Repo, folder: str) -> str | None:
    match = re.search(rf"(?i)(^|/)({'|'.join(MIGRATION_FOLDERS)})(?=/|$)", folder)
    return folder[: match.end()] if match and purpose_of(folder) == "code" else None
