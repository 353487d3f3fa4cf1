"""The oldest version of its language or platform that a project supports."""

import re
from collections.abc import Iterator
from itertools import islice

from agentteam.commands.model import OldestVersion
from agentteam.probing.ci import all_steps
from agentteam.probing.commands.sources.signs import matching_paths
from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.known_tools import catalogue_of
from agentteam.probing.projects.components import Component, main_components
from agentteam.probing.projects.folders import is_sample, upwards
from agentteam.repo.parsers import as_list, as_map, as_strings, dig
from agentteam.repo.repo import Repo

# One version of a range, with the operator before it.
_BOUND = re.compile(r"(?P<operator><=?|!=)?\s*(?P<number>\d{1,4}(?:[._]\d{1,4})*)")
_NUMBER = re.compile(r"\d{1,4}(?:\.\d{1,4})*")
_OR_NEWER = r"(?:\+| (?:or|and) (?:later|newer|higher|above))"
# Nothing checks the code against the floor that these declare, as Go's or Java's compiler does.
_UNENFORCED = ("python", "node", "php", "ruby", "elixir")
_MAX_DECLARATIONS = 20
_MAX_DIFFERENT = 2
_MINOR_SHARE = 0.15

_Version = tuple[int, ...]


def find_oldest_versions(repo: Repo) -> Iterator[Fact]:
    products = [each for each in main_components(repo) if not is_sample(repo, each.folder)]
    for entry in catalogue_of(repo).oldest_versions:
        projects = [each for each in products if each.ecosystem in entry.in_ecosystems]
        declared: dict[Component, tuple[_Version, Evidence]] = {}
        for project in projects:
            found = _declared_for(repo, entry, project)
            if not found or _readme_asks_for_newer(repo, entry, found[0]):
                continue
            if not _ci_tests_only_newer(repo, project.ecosystem, found[0]):
                declared[project] = found
        if declared:
            is_of_the_product = products[0] in projects
            yield from _facts(entry, declared, projects, is_of_the_product)


def _facts(
    entry: OldestVersion,
    declared: dict[Component, tuple[_Version, Evidence]],
    projects: list[Component],
    is_of_the_product: bool,
) -> Iterator[Fact]:
    """One fact for the lowest version if most projects share it, or else one for each large one."""
    lowest = min(version for version, _ in declared.values())
    sharing = [project for project in declared if declared[project][0] == lowest]
    if len(sharing) > len(projects) / 2:
        # One project beside a product in another ecosystem speaks only for itself.
        folder = "." if is_of_the_product or len(sharing) > 1 else sharing[0].folder
        yield _fact(entry, *declared[sharing[0]], folder)
        return
    large = [each for each in declared if each.size >= _MINOR_SHARE * projects[0].size]
    told: list[_Version] = []
    for project in large[:_MAX_DIFFERENT]:
        version, evidence = declared[project]
        if version not in told:
            yield _fact(entry, version, evidence, project.folder)
        if project.folder == ".":
            told.append(version)
    # The root's line alone would read as if it held for a package that supports older versions.
    if told and told[0] > lowest:
        for project in sharing:
            if project not in large[:_MAX_DIFFERENT]:
                yield _fact(entry, *declared[project], project.folder)


def _fact(entry: OldestVersion, version: _Version, evidence: Evidence, folder: str) -> Fact:
    name = entry.name.replace("{version}", ".".join(map(str, version)))
    return Fact("oldest_version", name, (evidence,), dir=folder)


def _declared_for(
    repo: Repo, entry: OldestVersion, project: Component
) -> tuple[_Version, Evidence] | None:
    """The lowest version in the nearest folder that declares any, and where it stands."""
    folders = upwards(project.folder) if entry.or_above else [project.folder]
    for folder in folders:
        found = []
        for pattern in entry.paths:
            for path in matching_paths(repo, folder, pattern):
                text = repo.text(path)
                if _means_something_else(entry, text):
                    return None
                for version, line in versions_in(entry, text):
                    found.append((version, Evidence(path, line)))
        if found:
            return min(found, key=lambda each: each[0])
    return None


def _readme_asks_for_newer(repo: Repo, entry: OldestVersion, declared: _Version) -> bool:
    """Whether the README gives a higher floor and never this one. Then the manifest may lag."""
    name = re.escape(entry.name.partition("{version}")[0])
    floor = re.compile(rf"\b{name}v?(\d{{1,4}}(?:\.\d{{1,4}}){{0,2}}){_OR_NEWER}")
    stated: list[_Version] = []
    for path in repo.find("/readme.md", "/readme.rst"):
        stated += map(_version_of, floor.findall(repo.skim(path)))
    own_floor = _without_zero(declared)
    floors = [_without_zero(version) for version in stated]
    return own_floor not in floors and any(other > own_floor for other in floors)


def _ci_tests_only_newer(repo: Repo, ecosystem: str, declared: _Version) -> bool:
    """Whether CI goes through several versions, and names this one nowhere."""
    if ecosystem not in _UNENFORCED:
        return False
    # One release line of Node.js has one major version.
    line = declared[:1] if ecosystem == "node" else declared
    named = re.compile(rf"(?<![\w.@]){'[.]'.join(map(str, line))}(?!\w)")
    tested = set()
    for path in {step.path for step in all_steps(repo) if step.system == "github-actions"}:
        for job in as_map(dig(repo.yaml(path), "jobs")).values():
            matrix = dig(job, "strategy", "matrix")
            for axes in [matrix, *as_list(dig(matrix, "include"))]:
                for axis, values in as_map(axes).items():
                    if axis.lower().startswith(ecosystem):
                        tested.update(_NUMBER.findall(" ".join(as_strings(values))))
    if len(tested) < 2 or min(map(_version_of, tested))[: len(line)] <= line:
        return False
    return not any(named.search(repo.text(path)) for path in {s.path for s in all_steps(repo)})


def _version_of(number: str) -> _Version:
    return tuple(map(int, re.split(r"[._]", number)[:2]))


def _without_zero(version: _Version) -> _Version:
    """18.0 is 18."""
    return version[:1] if version[1:] == (0,) else version


def _means_something_else(entry: OldestVersion, text: str) -> bool:
    return bool(entry.unless_matches and re.search(entry.unless_matches, text))


def versions_in(entry: OldestVersion, text: str) -> list[tuple[_Version, int]]:
    """Each lower bound that a file declares, without its patch level, and with its line."""
    if _means_something_else(entry, text):
        return []
    found = []
    for match in islice(re.finditer(entry.matches, text, re.MULTILINE), _MAX_DECLARATIONS):
        line = text.count("\n", 0, match.start("version")) + 1
        for bound in _BOUND.finditer(match["version"]):
            if not bound["operator"]:
                found.append((_version_of(bound["number"]), line))
    return found
