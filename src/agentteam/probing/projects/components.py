"""The projects in a repository: which folders they are, what they are built with, and which of them matter."""

import re
from collections import Counter
from collections.abc import Container, Iterator
from fnmatch import fnmatchcase
from typing import NamedTuple

from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.projects.dependencies import dependencies
from agentteam.probing.projects.ecosystems import ECOSYSTEMS, package_manager
from agentteam.probing.projects.folders import (
    SITE_FOLDERS,
    Purpose,
    depth,
    magnitude,
    name_of,
    purpose_of,
    upwards,
)
from agentteam.probing.projects.languages import languages, product_size
from agentteam.probing.projects.workspaces import workspace_of
from agentteam.repo.repo import Repo, folder_of, per_repo

_PURPOSES = ("code", "tests", "docs", "tooling")
_MINOR_SHARE = 0.15
_INFRASTRUCTURE = frozenset({"terraform", "helm", "kcl", "nix"})
_MAX_MANIFESTS = 12
_DEEPEST_TEST_PROJECT = 3

_SIDE_NAMES = {
    "backend": frozenset({"backend", "back", "server", "api"}),
    "frontend": frozenset({"frontend", "front", "client", "web", "webapp", "ui"}),
}
_SIDE_PACKAGES = {
    "frontend": frozenset(
        {"react-dom", "react-native", "vue", "svelte", "@angular/core", "solid-js", "preact"}
    )
    | {"next", "nuxt", "astro", "expo", "lit", "flutter"},
    "backend": frozenset(
        {"express", "fastify", "koa", "hono", "@nestjs/core", "@hapi/hapi", "elysia", "django"}
    )
    | {
        "fastapi",
        "flask",
        "litestar",
        "rails",
        "sinatra",
        "laravel/framework",
        "symfony/framework-bundle",
        "phoenix",
    }
    | {
        "spring-boot-starter-web",
        "axum",
        "actix-web",
        "github.com/gin-gonic/gin",
        "microsoft.net.sdk.web",
    },
}


class Component(NamedTuple):
    """One ecosystem's project in one folder. A folder with two kinds of manifest is two components."""

    folder: str
    ecosystem: str
    manifest: str
    package_manager: str
    """Empty where the ecosystem has none."""
    package_manager_file: str
    workspace: str | None
    """The root of the workspace that it is a member or the root of."""
    purpose: Purpose
    """`code` is the product. The others are manifests that serve its tests, docs or tooling."""
    size: int
    """Product files of the ecosystem's languages below the folder."""

    @property
    def is_member(self) -> bool:
        return self.workspace not in (None, self.folder)


@per_repo
def components(repo: Repo) -> list[Component]:
    """Every project, the root included: product before the rest, large before small, outer before inner."""
    found = [
        _component(repo, name, manifest)
        for name in ECOSYSTEMS
        for manifest in _manifests(repo, name)
    ]
    return sorted(
        found,
        key=lambda one: (_PURPOSES.index(one.purpose), -magnitude(one.size), depth(one.folder)),
    )


def _manifests(repo: Repo, ecosystem: str) -> list[str]:
    by_folder: dict[str, str] = {}
    for pattern in ECOSYSTEMS[ecosystem].manifests:
        for path in repo.find(pattern, match_case=True):
            if fnmatchcase(name_of(path), pattern) and _starts_a_project(repo, path):
                by_folder.setdefault(folder_of(path), path)
    _warn_of_letter_case(repo, ecosystem, by_folder)
    outermost = (
        folder for folder in by_folder if sum(outer in by_folder for outer in upwards(folder)) == 1
    )
    return [
        by_folder[folder]
        for folder in sorted(by_folder if ECOSYSTEMS[ecosystem].nests else outermost)
    ]


def _warn_of_letter_case(repo: Repo, ecosystem: str, found: Container[str]) -> None:
    """Such a file works on the Mac or Windows machine that made it, and nowhere else."""
    for name in (
        name for name in ECOSYSTEMS[ecosystem].manifests if "." in name and "*" not in name
    ):
        for path in repo.find(name):
            is_misspelt = name_of(path) != name and name_of(path).lower() == name.lower()
            if (
                is_misspelt
                and folder_of(path) not in found
                and purpose_of(folder_of(path)) == "code"
            ):
                repo.warn(f"{path}: is not read, as its letter case is wrong. Rename it to {name}")


def _starts_a_project(repo: Repo, manifest: str) -> bool:
    folder = folder_of(manifest)
    is_test_input = purpose_of(folder) == "tests" and depth(folder) > _DEEPEST_TEST_PROJECT
    is_python_module = name_of(manifest) == "setup.py" and repo.is_file(f"{folder}/__init__.py")
    return not is_test_input and not is_python_module and name_of(folder) != "requirements"


def _component(repo: Repo, ecosystem: str, manifest: str) -> Component:
    folder = folder_of(manifest)
    workspace = workspace_of(repo, ecosystem, folder)
    manager, manager_file = package_manager(repo, ecosystem, manifest, workspace)
    size = product_size(repo, folder, ECOSYSTEMS[ecosystem].languages)
    purpose = _purpose(repo, ecosystem, folder, size)
    return Component(folder, ecosystem, manifest, manager, manager_file, workspace, purpose, size)


def _purpose(repo: Repo, ecosystem: str, folder: str, size: int) -> Purpose:
    if (by_name := purpose_of(folder)) != "code":
        return by_name
    everything = product_size(repo, folder)
    is_site = (
        folder.lower().partition("/")[0] in SITE_FOLDERS or name_of(folder).lower() == "website"
    )
    if is_site and 4 * everything < product_size(repo, "."):
        return "docs"
    is_minor = size < _MINOR_SHARE * everything if everything else _is_foreign(repo, ecosystem)
    only_deploys_it = ecosystem in _INFRASTRUCTURE and ecosystem not in languages(repo)
    return "tooling" if is_minor or only_deploys_it else "code"


def _is_foreign(repo: Repo, ecosystem: str) -> bool:
    """The repository has code, and none of it is in this ecosystem's languages."""
    return bool(product_size(repo, ".")) and not product_size(
        repo, ".", ECOSYSTEMS[ecosystem].languages
    )


def component_at(repo: Repo, folder: str) -> Component | None:
    """The most important component of exactly that folder."""
    return _by_folder(repo).get(folder)


@per_repo
def _by_folder(repo: Repo) -> dict[str, Component]:
    return {component.folder: component for component in reversed(components(repo))}


def owner_of(repo: Repo, folder: str) -> Component | None:
    """The innermost component that holds a folder."""
    return next(filter(None, map(_by_folder(repo).get, upwards(folder))), None)


def side_of(repo: Repo, folder: str) -> str:
    """`backend`, `frontend`, or empty for a component that is neither or both."""
    built_as, named = _sides_built_as(repo, folder), _sides_named(folder)
    if len(built_as) == 1 and name_of(folder).lower() not in _SIDE_NAMES:
        return built_as[0]
    if len(named) != 1:
        return ""
    # A name alone is not enough: a build system has a `backend`, and a Go `client` is a library.
    if named == ["backend"]:
        return "backend" if "backend" in built_as or _has_frontend(repo) else ""
    component = component_at(repo, folder)
    is_script = component is not None and component.ecosystem in ("node", "deno")
    return "frontend" if "frontend" in built_as or is_script else ""


def _sides_built_as(repo: Repo, folder: str) -> list[str]:
    component = component_at(repo, folder)
    packages = dependencies(repo, component.manifest) if component else frozenset()
    return [side for side, names in _SIDE_PACKAGES.items() if names & packages]


def _sides_named(folder: str) -> list[str]:
    words = re.split(r"[-_.]", name_of(folder).lower())
    return [side for side, names in _SIDE_NAMES.items() if names.intersection(words)]


@per_repo
def _has_frontend(repo: Repo) -> bool:
    folders = [component.folder for component in components(repo) if component.purpose == "code"]
    return any(
        "frontend" in _sides_named(folder) + _sides_built_as(repo, folder) for folder in folders
    )


def find_components(repo: Repo) -> Iterator[Fact]:
    product = [component for component in components(repo) if component.purpose == "code"]
    cited = product or components(repo)[:1]
    for component in [one for one in cited if not one.is_member][:_MAX_MANIFESTS]:
        yield Fact(
            "manifest", component.manifest, (Evidence(component.manifest),), dir=component.folder
        )
    yield from _package_managers(repo, [one for one in product if not is_trimming(repo, one)])
    for part in parts(repo):
        note = part.package_manager or part.ecosystem
        yield Fact("component", part.folder, (Evidence(part.manifest),), dir=part.folder, note=note)


def _package_managers(repo: Repo, product: list[Component]) -> Iterator[Fact]:
    """First the root's, if it is for the main language. Then by the code that each covers, however that is spread."""
    main = "".join(languages(repo)[:1])
    leading = {
        one.package_manager
        for one in product
        if one.folder == "." and main in ECOSYSTEMS[one.ecosystem].languages
    }
    first: dict[str, Component] = {}
    covered: Counter[str] = Counter()
    for component in product:
        first.setdefault(component.package_manager, component)
        covered[component.package_manager] += 0 if component.is_member else component.size
    for manager in sorted(
        filter(None, first), key=lambda name: (name not in leading, -magnitude(covered[name]))
    ):
        user = first[manager]
        yield Fact(
            "package_manager",
            manager,
            (Evidence(user.package_manager_file),),
            dir=user.workspace or user.folder,
        )


@per_repo
def parts(repo: Repo) -> list[Component]:
    """What a monorepo or polyglot repository is made of, without its root. One project with trimmings has no parts."""
    real = [
        one
        for one in components(repo)
        if one.purpose == "code" and one.size and not is_trimming(repo, one)
    ]
    inner = [one for one in real if one.folder != "." and one is component_at(repo, one.folder)]
    share = sum(one.size for one in inner) / max(product_size(repo, "."), 1)
    is_all_there_is = len(inner) == 1 and share > 1 - _MINOR_SHARE
    return inner if share >= _MINOR_SHARE and not is_all_there_is else []


def is_trimming(repo: Repo, component: Component) -> bool:
    """A small project inside a larger one that does not list it, such as a helper with its own manifest."""
    outer = (
        None
        if component.folder == "." or component.is_member
        else owner_of(repo, folder_of(component.folder))
    )
    return (
        outer is not None
        and outer.purpose == "code"
        and 3 * component.size < _MINOR_SHARE * outer.size
    )
