"""The projects in a repository: their folders, what they are built with, and which matter."""

import re
from collections import Counter
from collections.abc import Container, Iterator
from fnmatch import fnmatchcase
from typing import NamedTuple

from agentteam.commands.model import Ecosystem
from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.projects.dependencies import dependencies, node_manifest
from agentteam.probing.projects.ecosystems import ecosystems, package_manager
from agentteam.probing.projects.folders import (
    SITE_FOLDERS,
    Purpose,
    depth,
    magnitude,
    name_of,
    purpose_of,
    upwards,
)
from agentteam.probing.projects.languages import languages, main_language, product_size
from agentteam.probing.projects.python_sources import SPLIT_REQUIREMENTS
from agentteam.probing.projects.workspaces import workspace_of
from agentteam.repo.repo import Repo, folder_of, per_repo

_PURPOSES = ("code", "tests", "docs", "tooling")
# With less than this share of the code, a project is not what a repository is about.
_MINOR_SHARE = 0.15
# With less than this share of the code of the project around it, one is a side project.
_SIDE_PROJECT_SHARE = 0.05
_INFRASTRUCTURE = frozenset({"terraform", "helm", "kcl", "nix"})
_DOCS_SITE_PACKAGES = frozenset({"@docusaurus/core", "@astrojs/starlight", "nextra", "vitepress"})
_MAX_MANIFESTS = 12
_MAX_MAIN_PROJECTS = 6
_DEEPEST_TEST_PROJECT = 3
# Such as `path: ".."`.
_DEPENDS_ON_PARENT = re.compile(r"""path *[:=] *["']\.\./?["']""")
_STARTS_AN_APPLICATION = ("config.ru", "manage.py", "Procfile")
_NAMED_AS_TEST = re.compile(r"[/._](tests?|spec)[/_]|[._](test|spec)\.")


class Component(NamedTuple):
    """One ecosystem's project in one folder. Two kinds of manifest make two components."""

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
    """Every project, the root included: the product first, then the large, then the outer."""
    found = []
    for ecosystem in ecosystems(repo).values():
        manifests = _manifests(repo, ecosystem)
        if ecosystem.name == "python":
            manifests |= _split_requirements(repo, ecosystem, manifests)
        for folder, manifest in manifests.items():
            found.append(_component(repo, ecosystem, folder, manifest))
    return sorted(found, key=_importance)


def _importance(component: Component) -> tuple[int, int, int]:
    return _PURPOSES.index(component.purpose), -magnitude(component.size), depth(component.folder)


def _manifests(repo: Repo, ecosystem: Ecosystem) -> dict[str, str]:
    """The most telling manifest of each folder that holds a project of this ecosystem."""
    by_folder: dict[str, str] = {}
    for pattern in ecosystem.manifests:
        for path in repo.find(pattern, match_case=True):
            if pattern == "package.yaml":  # pnpm and Haskell's hpack both use this name.
                is_for_node = node_manifest(repo, folder_of(path)) == path
                if is_for_node != (ecosystem.name == "node"):
                    continue
            if fnmatchcase(name_of(path), pattern) and _starts_a_project(repo, path):
                by_folder.setdefault(folder_of(path), path)
    _warn_of_letter_case(repo, ecosystem, by_folder)
    manifests = {}
    for folder in sorted(by_folder):
        if not (ecosystem.one_project and _is_inside_any(folder, by_folder)):
            manifests[folder] = by_folder[folder]
    return manifests


def _split_requirements(repo: Repo, python: Ecosystem, known: Container[str]) -> dict[str, str]:
    """By folder, the main list of each project that has only a `requirements/` for a manifest."""
    found: dict[str, str] = {}
    for name in SPLIT_REQUIREMENTS:
        for path in repo.find(f"**/{name}", match_case=True):
            folder = folder_of(folder_of(path))
            has_project = any(outer in known for outer in upwards(folder))
            # With no Python beside it, such a file may well be prose.
            if not has_project and product_size(repo, folder, python.languages):
                found.setdefault(folder, path)
    return found


def _is_inside_any(folder: str, others: Container[str]) -> bool:
    return any(outer != folder and outer in others for outer in upwards(folder))


def _warn_of_letter_case(repo: Repo, ecosystem: Ecosystem, found: Container[str]) -> None:
    """Warn of a manifest in the wrong letter case, which works only on macOS and Windows."""
    for name in ecosystem.manifests:
        if "." not in name or "*" in name:
            continue
        for path in repo.find(name):
            folder = folder_of(path)
            is_misspelt = name_of(path) != name and name_of(path).lower() == name.lower()
            if is_misspelt and folder not in found and purpose_of(folder) == "code":
                repo.warn(f"{path}: is not read, as its letter case is wrong. Rename it to {name}")


def _starts_a_project(repo: Repo, manifest: str) -> bool:
    """Whether a file with a manifest's name is one, and no test input or Python module."""
    folder = folder_of(manifest)
    is_test_input = purpose_of(folder) == "tests" and depth(folder) > _DEEPEST_TEST_PROJECT
    is_python_module = name_of(manifest) == "setup.py" and repo.is_file(f"{folder}/__init__.py")
    return not is_test_input and not is_python_module and name_of(folder) != "requirements"


def _component(repo: Repo, ecosystem: Ecosystem, folder: str, manifest: str) -> Component:
    workspace = workspace_of(repo, ecosystem.name, folder)
    manager, manager_file = package_manager(repo, ecosystem.name, folder, manifest, workspace)
    size = product_size(repo, folder, ecosystem.languages)
    purpose = _purpose(repo, ecosystem, folder, size)
    if purpose == "code" and workspace in (None, folder) and _is_demo(repo, manifest):
        purpose = "tooling"
    return Component(
        folder, ecosystem.name, manifest, manager, manager_file, workspace, purpose, size
    )


def _purpose(repo: Repo, ecosystem: Ecosystem, folder: str, size: int) -> Purpose:
    by_name = purpose_of(folder)
    if by_name != "code":
        return by_name
    code_in_folder = product_size(repo, folder)
    top_folder = folder.lower().partition("/")[0]
    is_site = top_folder in SITE_FOLDERS or name_of(folder).lower() == "website"
    if is_site and code_in_folder < product_size(repo, ".") / 4:
        return "docs"
    # The samples in the docs may outnumber the files of the product.
    has_other_code = code_in_folder < (1 - _MINOR_SHARE) * product_size(repo, ".")
    if is_site and has_other_code and is_docs_site(repo, folder):
        return "docs"
    if code_in_folder:
        is_minor = size < _MINOR_SHARE * code_in_folder
    else:
        is_minor = _has_only_other_code(repo, ecosystem)
    only_deploys = ecosystem.name in _INFRASTRUCTURE and ecosystem.name not in languages(repo)
    if is_minor or only_deploys:
        return "tooling"
    return "code"


def is_docs_site(repo: Repo, folder: str) -> bool:
    """Whether the Node package in a folder asks for a generator of documentation sites."""
    manifest = node_manifest(repo, folder)
    return bool(manifest) and not _DOCS_SITE_PACKAGES.isdisjoint(dependencies(repo, manifest))


@per_repo
def _is_demo(repo: Repo, manifest: str) -> bool:
    """Whether it is an application without tests, there to try out the library at the root."""
    folder = folder_of(manifest)
    if depth(folder) != 1 or not _DEPENDS_ON_PARENT.search(repo.text(manifest)):
        return False
    is_application = any(repo.is_file(f"{folder}/{name}") for name in _STARTS_AN_APPLICATION)
    return is_application and not any(map(_NAMED_AS_TEST.search, repo.under(folder)))


def _has_only_other_code(repo: Repo, ecosystem: Ecosystem) -> bool:
    """Whether the repository has code, and none of it is in this ecosystem's languages."""
    return product_size(repo, ".") > 0 and product_size(repo, ".", ecosystem.languages) == 0


@per_repo
def product_components(repo: Repo) -> list[Component]:
    """The components that are the product, and do not just serve its tests, docs or tooling."""
    return [component for component in components(repo) if component.purpose == "code"]


@per_repo
def main_components(repo: Repo) -> list[Component]:
    """The largest few projects of each ecosystem that has a fair share of the product's code."""
    all_code = product_size(repo, ".")
    found = []
    per_ecosystem: Counter[str] = Counter()
    for component in product_components(repo):
        its_code = product_size(repo, ".", ecosystems(repo)[component.ecosystem].languages)
        if its_code < _MINOR_SHARE * all_code or is_side_project(repo, component):
            continue
        per_ecosystem[component.ecosystem] += 1
        if per_ecosystem[component.ecosystem] <= _MAX_MAIN_PROJECTS:
            found.append(component)
    return found


def component_at(repo: Repo, folder: str) -> Component | None:
    """The most important component of exactly that folder."""
    return _by_folder(repo).get(folder)


@per_repo
def _by_folder(repo: Repo) -> dict[str, Component]:
    found: dict[str, Component] = {}
    for component in components(repo):
        found.setdefault(component.folder, component)
    return found


def owner_of(repo: Repo, folder: str) -> Component | None:
    """The innermost component that holds a folder."""
    by_folder = _by_folder(repo)
    for outer in upwards(folder):
        if outer in by_folder:
            return by_folder[outer]
    return None


def owner_folder(repo: Repo, folder: str) -> str:
    """The folder of the innermost component that holds a folder, or else the root."""
    owner = owner_of(repo, folder)
    return owner.folder if owner else "."


def product_folder(repo: Repo, folder: str) -> str:
    """Like `owner_folder`, but the root where that component is no part of the product."""
    owner = owner_of(repo, folder)
    if owner and owner.purpose == "code":
        return owner.folder
    return "."


def is_in_a_demo(repo: Repo, folder: str) -> bool:
    """Whether a folder belongs to an application that only tries the product out."""
    owner = owner_of(repo, folder)
    return owner is not None and owner.purpose == "tooling" and _is_demo(repo, owner.manifest)


def find_components(repo: Repo) -> Iterator[Fact]:
    # Where nothing is the product, the most important component stands in for it.
    cited = product_components(repo) or components(repo)[:1]
    outside_workspaces = [component for component in cited if not component.is_member]
    for component in outside_workspaces[:_MAX_MANIFESTS]:
        evidence = (Evidence(component.manifest),)
        yield Fact("manifest", component.manifest, evidence, dir=component.folder)
    yield from _package_managers(repo)
    for part in parts(repo):
        note = part.package_manager or part.ecosystem
        yield Fact("component", part.folder, (Evidence(part.manifest),), dir=part.folder, note=note)


def _package_managers(repo: Repo) -> Iterator[Fact]:
    """The root's, if it is for the main language, and then the rest by how much code they cover."""
    of_root = set()
    first_user: dict[str, Component] = {}
    covered: Counter[str] = Counter()
    for component in product_components(repo):
        manager = component.package_manager
        if not manager or is_side_project(repo, component):
            continue
        first_user.setdefault(manager, component)
        its_languages = ecosystems(repo)[component.ecosystem].languages
        if component.folder == "." and main_language(repo) in its_languages:
            of_root.add(manager)
        # A member's code has been counted with its workspace.
        if not component.is_member:
            covered[manager] += component.size
    ranked = sorted(first_user, key=lambda name: (name not in of_root, -magnitude(covered[name])))
    for manager in ranked:
        user = first_user[manager]
        evidence = (Evidence(user.package_manager_file),)
        yield Fact("package_manager", manager, evidence, dir=user.workspace or user.folder)


@per_repo
def parts(repo: Repo) -> list[Component]:
    """What a monorepo or polyglot repository is made of, without its root.

    One project with a few side projects has no parts.
    """
    found = []
    for component in product_components(repo):
        if component.folder == "." or not component.size or is_side_project(repo, component):
            continue
        if component is component_at(repo, component.folder):
            found.append(component)
    share = sum(part.size for part in found) / max(product_size(repo, "."), 1)
    is_all_there_is = len(found) == 1 and share > 1 - _MINOR_SHARE
    if share < _MINOR_SHARE or is_all_there_is:
        return []
    return found


def is_side_project(repo: Repo, component: Component) -> bool:
    """Whether it is a small project inside a larger one that does not list it as a member."""
    if component.folder == "." or component.is_member:
        return False
    outer = owner_of(repo, folder_of(component.folder))
    if outer is None or outer.purpose != "code":
        return False
    return component.size < _SIDE_PROJECT_SHARE * outer.size
