"""Running rows against a repository."""

import fnmatch
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from agentteam.probing.automation.uses import automation
from agentteam.probing.facts import COMMAND_KINDS, PATH_KINDS, Evidence, Fact
from agentteam.probing.projects.components import components, owner_of
from agentteam.probing.projects.dependencies import dependencies
from agentteam.probing.projects.folders import below, purpose_of
from agentteam.probing.rows.reading import Row, builtin_rows
from agentteam.probing.testing.frameworks import rank_frameworks
from agentteam.repo.parsers import dig
from agentteam.repo.repo import Repo, folder_of, join, per_repo

# A tool of the whole repository is named near its top, so a row never reads a thousand manifests.
MAX_FILES_READ = 60
_MAX_PATHS = 20
_INSTALLS = {name: f"{name} install" for name in ("npm", "pnpm", "yarn", "bun", "composer")}
_INSTALLS |= {"bundler": "bundle install", "mix": "mix deps.get"}
_READS_SETTINGS_OF = {"zensical": "mkdocs"}


def find_by_builtin_rows(repo: Repo) -> Iterator[Fact]:
    found = list(run_rows(repo, builtin_rows(), in_tests=False))
    yield from rank_frameworks(repo, [fact for fact in found if fact.kind == "test_framework"])
    # A lock file that only serves the docs or a helper does not set the project up.
    aside = {
        one.package_manager_file
        for one in components(repo)
        if one.purpose != "code" and one.package_manager
    }
    aside -= {one.package_manager_file for one in components(repo) if one.purpose == "code"}
    if not any(one.ecosystem == "node" and one.purpose == "code" for one in components(repo)):
        aside.add(".nvmrc")
    set_ups = [
        fact for fact in found if fact.kind == "init_command" and fact.evidence[0].path not in aside
    ]
    yield from [*set_ups, *_installs(repo)][:1]
    replaced = {_READS_SETTINGS_OF.get(fact.value) for fact in found}
    for fact in found:
        if fact.kind not in ("test_framework", "init_command") and fact.value not in replaced:
            yield fact


def _installs(repo: Repo) -> Iterator[Fact]:
    """With no environment manager, the set-up is what the root's package manager installs."""
    for one in components(repo):
        if (one.folder, one.purpose) == (".", "code") and one.package_manager in _INSTALLS:
            yield Fact(
                "init_command",
                _INSTALLS[one.package_manager],
                (Evidence(one.package_manager_file),),
            )


def run_rows(repo: Repo, rows: Iterable[Row], *, in_tests: bool) -> Iterator[Fact]:
    """Without `in_tests`, a file below a test folder is taken for a test's input, unless a test framework is sought."""
    for row in rows:
        signs = _signs(repo, row, in_tests=in_tests or row.kind == "test_framework")
        for sign in islice(signs, 1 if row.value else _MAX_PATHS):
            yield _fact(repo, row, sign)


def _fact(repo: Repo, row: Row, sign: Evidence) -> Fact:
    owner = None if row.kind in COMMAND_KINDS else owner_of(repo, folder_of(sign.path))
    folder = join(".", row.dir) if row.dir else owner.folder if owner else "."
    if row.kind not in PATH_KINDS or not row.value:
        return Fact(row.kind, row.value or sign.path, (sign,), dir=folder)
    path = join(".", row.value.lstrip("/"))
    return Fact(
        row.kind,
        path,
        (sign,),
        dir=folder,
        count=len(below(sorted(repo.find(*row.files)), path)) or 1,
    )


def _signs(repo: Repo, row: Row, *, in_tests: bool) -> Iterator[Evidence]:
    files = (
        path for path in repo.find(*row.files) if in_tests or purpose_of(folder_of(path)) != "tests"
    )
    for path in islice(files, MAX_FILES_READ):
        if row.key and not _has_key(repo, path, row.key):
            continue
        if not row.contains:
            yield Evidence(path)
        elif line := _line_holding(repo, path, row.contains):
            yield Evidence(path, line)
    for name in row.dependency:
        known = _dependents(repo)
        found = (
            fnmatch.filter(sorted(known), name.lower())
            if "*" in name
            else known.keys() & {name.lower()}
        )
        yield from (Evidence(known[package]) for package in found)
    if row.runs:
        yield from (use.evidence for use in automation(repo).running(row.runs))
    if row.uses:
        yield from (use.evidence for use in automation(repo).using(row.uses))


def _has_key(repo: Repo, path: str, key: str) -> bool:
    suffix = path.rpartition(".")[2].lower()
    readers = {"toml": repo.toml, "json": repo.jsonc, "jsonc": repo.jsonc}
    data: Any = (
        repo.json(path) if path.endswith("package.json") else readers.get(suffix, repo.yaml)(path)
    )
    return dig(data, *key.split(".")) is not None


def _line_holding(repo: Repo, path: str, texts: Iterable[str]) -> int | None:
    """The first line that holds one of the texts in any letter case, and is not a comment."""
    content = repo.skim(path).lower()
    present = [text.lower() for text in texts if text.lower() in content]
    comments = ("<!--",) if path.lower().endswith(".md") else ("#", "//", "<!--")
    for number, line in enumerate(content.split("\n") if present else (), 1):
        if any(text in line for text in present) and not line.lstrip().startswith(comments):
            return number
    return None


@per_repo
def _dependents(repo: Repo) -> dict[str, str]:
    """The most important manifest that asks for each package."""
    found = components(repo)
    chosen = [
        *found[:MAX_FILES_READ],
        *[one for one in found[MAX_FILES_READ:] if one.purpose == "docs"][:10],
    ]
    beside = repo.find(
        "requirements*.txt", "*-requirements.txt", "requirements/*.txt", "libs.versions.toml"
    )
    manifests = [*(component.manifest for component in chosen), *beside[:10]]
    return {
        name: manifest for manifest in reversed(manifests) for name in dependencies(repo, manifest)
    }
