"""The places where a Python project lists packages, and which packages each of them brings."""

import re
from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

from agentteam.commands.model import Package
from agentteam.probing.projects.packages import is_among
from agentteam.repo.parsers import as_list, as_map, as_strings, dig
from agentteam.repo.repo import Repo, folder_of, join, per_repo

Kind = Literal["project", "extra", "group", "requirements", "constraints", "folder", "package"]

# A package's name and its extras, as in `coverage[toml]>=7`.
_REQUIREMENT = re.compile(r"\s*([A-Za-z0-9][\w.-]*)\s*(?:\[([^\]]*)\])?")
# A line of a requirements file that takes in another file, or the project with some extras.
_INCLUDED_FILE = re.compile(r"(?:-r|--requirement)[ =]*(\S+)")
_INCLUDED_PROJECT = re.compile(r"(?:-e\s*|--editable[ =]*)?(?:file:)?\./?(?:\[([^\]]*)\])?$")
_PLAIN_NAME = re.compile(r"\w[\w.-]*")
# The main list of a project that keeps its lists in a folder.
SPLIT_REQUIREMENTS = ("requirements/base.txt", "requirements/common.txt")
_REQUIREMENTS_FILES = (
    "*requirements*.txt",
    "requirements/*.txt",
    "test*/*requirements*.txt",
    "doc*/*requirements*.txt",
    "requirements*.in",
)
_MAX_FILES = 30


class Source(NamedTuple):
    """Something that an install can be asked for."""

    kind: Kind
    name: str = ""
    """The extra's or group's name, a path from the root, or a package with its version."""


PROJECT = Source("project")


class _Listing(NamedTuple):
    requirements: list[str]
    includes: list[Source]


def package_name(requirement: str) -> str:
    """The name in the form in which Python's tools compare names, or nothing."""
    found = _REQUIREMENT.match(requirement)
    if not found:
        return ""
    return re.sub(r"[-_.]+", "-", found[1]).lower()


def offered(repo: Repo, folder: str) -> list[Source]:
    """The project's groups, extras and requirements files."""
    return [source for source in _listings(repo, folder) if source != PROJECT]


def packages_in(repo: Repo, folder: str, sources: Iterable[Source]) -> set[str]:
    """The packages that the sources name, with those of the sources that they take in."""
    names = set()
    for source in reached(repo, folder, sources):
        for requirement in _listing(repo, folder, source).requirements:
            names.add(package_name(requirement))
    return names


def reached(repo: Repo, folder: str, sources: Iterable[Source]) -> list[Source]:
    """The sources, and all that they take in."""
    found = dict.fromkeys(sources)
    waiting = list(found)
    while waiting:
        for included in _listing(repo, folder, waiting.pop()).includes:
            if included not in found:
                found[included] = None
                waiting.append(included)
    return list(found)


def requirements_of(repo: Repo, folder: str, source: Source) -> list[str]:
    """What a source itself lists, as it is written there."""
    return _listing(repo, folder, source).requirements


def smallest_source(repo: Repo, folder: str, package: Package) -> Source | None:
    """The group, extra or requirements file that brings a package with the fewest others."""
    sizes = {}
    for source in offered(repo, folder):
        names = packages_in(repo, folder, [source])
        if is_among(package, names):
            sizes[source] = len(names - packages_in(repo, folder, [PROJECT]))
    return min(sizes, key=lambda source: sizes[source], default=None)


def exact_versions(repo: Repo, folder: str, sources: Iterable[Source]) -> list[str]:
    """The requirements that allow one version only, which a newer Python may have no build of."""
    pins = []
    for source in reached(repo, folder, sources):
        for requirement in _listing(repo, folder, source).requirements:
            if "==" in requirement.partition(";")[0]:
                pins.append(requirement)
    return pins


def installed_by_default(repo: Repo, folder: str, manager: str) -> list[Source]:
    """What the package manager installs without being asked."""
    tools = dig(repo.toml(join(folder, "pyproject.toml")), "tool")
    groups = [source for source in offered(repo, folder) if source.kind == "group"]
    if manager == "uv":
        chosen = dig(tools, "uv", "default-groups")
        if chosen is None:
            chosen = ["dev"]
        if chosen != "all":
            groups = [group for group in groups if group.name in as_strings(chosen)]
    elif manager == "poetry":
        settings = dig(tools, "poetry", "group")
        groups = [group for group in groups if not dig(settings, group.name, "optional")]
    return [PROJECT, *groups]


def _listing(repo: Repo, folder: str, source: Source) -> _Listing:
    if source.kind == "package":
        return _Listing([source.name], [])
    if source.kind == "requirements":
        return _requirements_file(repo, source.name)
    return _listings(repo, folder).get(source, _Listing([], []))


@per_repo
def _listings(repo: Repo, folder: str) -> dict[Source, _Listing]:
    pyproject = repo.toml(join(folder, "pyproject.toml"))
    own_name = package_name(str(dig(pyproject, "project", "name") or ""))
    found = {PROJECT: _Listing([], [])}
    for source, entries in [*_in_pyproject(pyproject), *_in_older_manifests(repo, folder)]:
        # The name goes into a command.
        if source != PROJECT and not _PLAIN_NAME.fullmatch(source.name):
            continue
        listing = found.setdefault(source, _Listing([], []))
        if source.kind == "extra":
            listing.includes.append(PROJECT)
        for entry in entries:
            _add_entry(listing, entry, own_name)
    for path in _requirements_files(repo, folder):
        found[Source("requirements", path)] = _requirements_file(repo, path)
    return found


def _add_entry(listing: _Listing, entry: Any, own_name: str) -> None:
    if group := dig(entry, "include-group"):
        listing.includes.append(Source("group", str(group)))
    elif isinstance(entry, str) and (requirement := _REQUIREMENT.match(entry)):
        if package_name(entry) == own_name:
            listing.includes.extend(extras_in(requirement[2] or ""))
        else:
            listing.requirements.append(entry)


def extras_in(names: str) -> list[Source]:
    """The extras that a list such as `test, docs` names."""
    return [Source("extra", name) for name in _PLAIN_NAME.findall(names)]


def _in_pyproject(pyproject: Any) -> list[tuple[Source, list[Any]]]:
    tools = dig(pyproject, "tool")
    poetry = dig(tools, "poetry")
    found = [(PROJECT, as_list(dig(pyproject, "project", "dependencies")))]
    for name, version in as_map(dig(poetry, "dependencies")).items():
        if not dig(version, "optional"):
            found.append((PROJECT, [name]))

    for table in (dig(pyproject, "dependency-groups"), dig(tools, "pdm", "dev-dependencies")):
        for name, entries in as_map(table).items():
            found.append((Source("group", name), as_list(entries)))
    for name, group in as_map(dig(poetry, "group")).items():
        found.append((Source("group", name), list(as_map(dig(group, "dependencies")))))
    older_dev = [*as_list(dig(tools, "uv", "dev-dependencies"))]
    older_dev += as_map(dig(poetry, "dev-dependencies"))
    if older_dev:
        found.append((Source("group", "dev"), older_dev))

    for table in (dig(pyproject, "project", "optional-dependencies"), dig(poetry, "extras")):
        for name, entries in as_map(table).items():
            found.append((Source("extra", name), as_list(entries)))
    dynamic = dig(tools, "setuptools", "dynamic", "optional-dependencies")
    for name in as_map(dynamic):
        found.append((Source("extra", name), []))
    return found


def _in_older_manifests(repo: Repo, folder: str) -> list[tuple[Source, list[Any]]]:
    """What Pipfile, setup.cfg and setup.py list."""
    found: list[tuple[Source, list[Any]]] = []
    pipfile = repo.toml(join(folder, "Pipfile"))
    for table in ("packages", "dev-packages"):
        found.append((PROJECT, list(as_map(dig(pipfile, table)))))
    settings = ini_sections(repo.text(join(folder, "setup.cfg")))
    found.append((PROJECT, settings.get("options", {}).get("install_requires", "").split("\n")))
    for name, lines in settings.get("options.extras_require", {}).items():
        found.append((Source("extra", name), re.split(r"[\n;]", lines)))
    if script := repo.text(join(folder, "setup.py")):
        from agentteam.probing.projects.setup_py import SetupScript  # `ast` is slow to import.

        lists = SetupScript(script)
        found.append((PROJECT, lists.dependencies()))
        for name, entries in lists.extras().items():
            found.append((Source("extra", name), entries))
    return found


def ini_sections(text: str) -> dict[str, dict[str, str]]:
    """The settings of each section. A file that is not INI has none."""
    if not text:
        return {}
    import configparser

    parser = configparser.ConfigParser(interpolation=None, strict=False)
    try:
        parser.read_string(text)
    except configparser.Error:
        return {}
    return {name: dict(parser[name]) for name in parser.sections()}


def _requirements_files(repo: Repo, folder: str) -> list[str]:
    paths = []
    start = "/" if folder == "." else f"/{folder}/"
    for path in repo.find(*(start + pattern for pattern in _REQUIREMENTS_FILES))[:_MAX_FILES]:
        is_compiled = path.endswith(".in") and repo.is_file(path.removesuffix(".in") + ".txt")
        if not is_compiled and not path.rpartition("/")[2].startswith("."):
            paths.append(path)
    return paths


@per_repo
def _requirements_file(repo: Repo, path: str) -> _Listing:
    listing = _Listing([], [])
    for line in repo.text(path).split("\n"):
        entry = line.partition(" #")[0].strip()
        if included := _INCLUDED_FILE.match(entry):
            listing.includes.append(Source("requirements", join(folder_of(path), included[1])))
        elif project := _INCLUDED_PROJECT.match(entry):
            listing.includes.extend([PROJECT, *extras_in(project[1] or "")])
        elif _REQUIREMENT.match(entry):
            listing.requirements.append(entry)
    return listing
