"""Whether a project shows the signs that the catalogue asks for before a usual command."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from itertools import islice
from typing import NamedTuple

from agentteam.commands.tool_model import Sign
from agentteam.probing.projects.components import Component, owner_of
from agentteam.probing.projects.dependencies import dependencies
from agentteam.probing.projects.folders import name_of, upwards
from agentteam.probing.tasks.launch import is_in_reach
from agentteam.probing.testing.files import test_files
from agentteam.repo.repo import Repo, folder_of, join, per_repo

_MAX_MATCHES = 8
_MAX_TESTS_TRIED = 1000
# A Python project may ask for its tools in any of these, beside its main manifest.
_OTHER_PYTHON_MANIFESTS = (
    "Pipfile",
    "pixi.toml",
    "setup.py",
    "environment.y*ml",
    "*requirements*.txt",
    "requirements/*.txt",
)


class SignScope(NamedTuple):
    """Where signs are looked for: in a project, or at the root whatever is there."""

    repo: Repo
    project: Component | None = None

    @property
    def folder(self) -> str:
        return self.project.folder if self.project else "."


def first_proof(place: SignScope, signs: Sequence[Sign]) -> str:
    """Return the file that shows the first of the signs that is there, or nothing."""
    for sign in signs:
        if proof := _proof(place, sign):
            return proof
    return ""


def _proof(place: SignScope, sign: Sign) -> str:
    proof = _own_proof(place, sign)
    if not proof or first_proof(place, sign.unless):
        return ""
    # The later sign is the more particular, so its file is the better evidence.
    for other in sign.also:
        proof = _proof(place, other)
        if not proof:
            return ""
    return proof


def _own_proof(place: SignScope, sign: Sign) -> str:
    project = place.project
    if sign.package_manager:
        if project and project.package_manager == sign.package_manager:
            return project.package_manager_file
        return ""
    if sign.dependency:
        return _manifest_with(place.repo, project, sign.dependency) if project else ""
    for path in _files_for(place, sign):
        if sign.contains and sign.contains not in _text_of(place.repo, path):
            continue
        if not sign.matches or re.search(sign.matches, _text_of(place.repo, path)):
            return path
    return ""


def _text_of(repo: Repo, path: str) -> str:
    """Return a file's text, with no warning for a lock file that is too large to read."""
    return repo.skim(path) if "lock" in name_of(path) else repo.text(path)


def _files_for(place: SignScope, sign: Sign) -> Iterator[str]:
    if sign.test_file:
        yield from islice(_own_test_files(place, sign.test_file), _MAX_MATCHES)
        return
    folders = upwards(place.folder) if sign.or_above else [place.folder]
    for folder in folders:
        yield from matching_paths(place.repo, folder, sign.file)


def _own_test_files(place: SignScope, ending: str) -> Iterator[str]:
    paths = (path for path in test_files(place.repo, place.folder) if path.endswith(ending))
    for path in islice(paths, _MAX_TESTS_TRIED):
        if not _belongs_to_inner_project(place, path):
            yield path


def _belongs_to_inner_project(place: SignScope, path: str) -> bool:
    owner = owner_of(place.repo, folder_of(path))
    if owner is None or place.project is None or owner == place.project:
        return False
    is_separate = owner.purpose == "code" or owner.is_member
    return is_separate and owner.ecosystem == place.project.ecosystem


def _manifest_with(repo: Repo, project: Component, package: str) -> str:
    if not is_in_reach(repo, project.folder, package, project.package_manager):
        return ""
    for path in _manifests(repo, project):
        if package in dependencies(repo, path):
            return path
    return ""


@per_repo
def _manifests(repo: Repo, project: Component) -> list[str]:
    paths = [project.manifest]
    if project.ecosystem == "python":
        for pattern in _OTHER_PYTHON_MANIFESTS:
            paths += matching_paths(repo, project.folder, pattern)
        paths.append(join(project.workspace or project.folder, "pyproject.toml"))
    return paths


def matching_paths(repo: Repo, folder: str, pattern: str) -> list[str]:
    """Return the first few files and folders that fit a pattern which starts at a folder."""
    if "*" not in pattern:
        path = join(folder, pattern)
        return [path] if repo.exists(path) else []
    paths = [folder]
    for part in pattern.rstrip("/").split("/"):
        # Looking for the plain text first is much quicker than matching.
        plain_text = max(part.split("*"), key=len)
        inside = []
        for outer in paths:
            for path in _children(repo, outer):
                if plain_text in path and fnmatchcase(name_of(path), part):
                    inside.append(path)
        paths = inside
    return paths[:_MAX_MATCHES]


@per_repo
def _children(repo: Repo, folder: str) -> list[str]:
    """Return the project's own files and folders directly in a folder."""
    files = repo.under(folder)
    name_start = 0 if folder == "." else len(folder) + 1
    children = []
    position = 0
    while position < len(files):
        path = files[position]
        slash = path.find("/", name_start)
        if slash < 0:
            if not repo.is_noise(path):
                children.append(path)
            position += 1
            continue
        child = path[:slash]
        if not repo.is_noise(f"{child}/"):
            children.append(child)
        # The files are sorted and `0` comes right after `/`, so this skips what is in the child.
        position = bisect_left(files, f"{child}0", position)
    return children
