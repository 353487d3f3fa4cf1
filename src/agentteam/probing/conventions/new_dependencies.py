"""How a project adds a dependency: with which command, and where the versions are shared."""

from collections.abc import Iterator

from agentteam.probing.commands.sources.signs import SignScope, first_proof
from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.known_tools import catalogue_of
from agentteam.probing.projects.components import (
    Component,
    components,
    main_components,
    product_components,
)
from agentteam.probing.projects.folders import name_of, upwards
from agentteam.probing.setup.installs import has_lock_file, install_for, lenient_options
from agentteam.repo.repo import Repo

_NEARLY_ALL = 0.9


def find_dependency_habits(repo: Repo) -> Iterator[Fact]:
    for project in _largest_of_each_ecosystem(repo):
        by_kind: dict[str, Fact] = {}
        for fact in _habits_of(repo, project):
            by_kind.setdefault(fact.kind, fact)
        yield from by_kind.values()


def _largest_of_each_ecosystem(repo: Repo) -> list[Component]:
    """Of a workspace whose members hold most of the code, its largest member.

    A manifest around a project with its own lock file and nearly all of the code only holds tools.
    """
    largest: dict[str, Component] = {}
    for project in main_components(repo):
        largest.setdefault(project.ecosystem, project)
    for ecosystem, project in largest.items():
        others = [one for one in product_components(repo) if one.ecosystem == ecosystem]
        others.remove(project)
        members = [one for one in others if one.is_member and one.workspace == project.folder]
        inner = [one for one in others if project.folder in upwards(one.folder)]
        inner = [one for one in inner if has_lock_file(repo, one.folder, ecosystem)]
        if sum(member.size for member in members) > project.size / 2:
            largest[ecosystem] = members[0]
        elif inner and inner[0].size > project.size * _NEARLY_ALL:
            largest[ecosystem] = inner[0]
    return list(largest.values())


def _habits_of(repo: Repo, project: Component) -> Iterator[Fact]:
    for entry in catalogue_of(repo).new_dependencies:
        if entry.ecosystem != project.ecosystem:
            continue
        proof = first_proof(SignScope(repo, project), entry.when)
        if not proof:
            continue
        evidence = (Evidence(proof),)
        if entry.shared_as:
            folder = project.workspace or project.folder
            yield Fact("dependency_catalog", proof, evidence, dir=folder, detail=entry.shared_as)
            continue
        command, folder = entry.run, project.folder
        if entry.run_in_workspace and project.workspace and project.is_member:
            command, folder = entry.run_in_workspace, project.workspace
        if command:
            command = " ".join([command, *_options_of_install(repo, project, folder)])
            manifest = name_of(project.manifest) if _has_other_ecosystem(repo, project) else ""
            yield Fact("add_dependency_command", command, evidence, dir=folder, detail=manifest)


def _options_of_install(repo: Repo, project: Component, folder: str) -> list[str]:
    """Adding a dependency installs all the others too, so it needs what their install needs."""
    found = install_for(repo, project)
    return lenient_options(repo, found[0], folder) if found else []


def _has_other_ecosystem(repo: Repo, project: Component) -> bool:
    """Whether the project's command could be taken for that of other code in the repository."""
    rivals = [other for other in components(repo) if other.purpose == "code" and other.size]
    return any(other.ecosystem != project.ecosystem for other in rivals)
