"""The names of the packages that a manifest asks for, in lower case."""

import re
from collections.abc import Iterator
from typing import Any

from agentteam.probing.projects.folders import name_of, upwards
from agentteam.repo.parsers import as_map, as_strings, dig
from agentteam.repo.repo import Repo, folder_of, join, per_repo

# Only pnpm reads the last two.
NODE_MANIFESTS = ("package.json", "package.json5", "package.yaml")

_JSON_TABLES = ("dependencies", "devDependencies", "require", "require-dev")
_WORD = re.compile(r"[\w@][\w.@/-]*")
_ONE_MAJOR_VERSION = re.compile(r"[~^]?(\d{1,3})(\.[\w.-]*)?")
_COMMENT_LINE = re.compile(r"(?m)^[ \t]*(?:#|//|--|;|%|<!--).*")


def node_manifest(repo: Repo, folder: str) -> str:
    """The manifest of the Node package in a folder, or nothing."""
    for name in NODE_MANIFESTS:
        path = join(folder, name)
        if repo.is_file(path) and (name != "package.yaml" or _is_for_pnpm(repo, path)):
            return path
    return ""


def _is_for_pnpm(repo: Repo, path: str) -> bool:
    """Whether a package.yaml is pnpm's. That of Haskell's hpack has none of these keys."""
    keys = as_map(repo.yaml(path)).keys()
    return not keys.isdisjoint(("scripts", "devDependencies", "packageManager", "private"))


def node_package(repo: Repo, manifest: str) -> Any:
    """What a Node package's manifest holds."""
    if manifest.endswith(".yaml"):
        return repo.yaml(manifest)
    if manifest.endswith(".json5"):
        return repo.jsonc(manifest)
    return repo.json(manifest)


def node_major_version(repo: Repo, folder: str, package: str) -> int:
    """The major version that the nearest manifest asks for, or 0 if it names no single one."""
    for place in upwards(folder):
        for table in ("devDependencies", "dependencies"):
            if wanted := dig(repo.json(join(place, "package.json")), table, package):
                major = _ONE_MAJOR_VERSION.fullmatch(str(wanted))
                return int(major[1]) if major else 0
    return 0


@per_repo
def dependencies(repo: Repo, manifest: str) -> frozenset[str]:
    """The packages that a manifest names. Where it is a program, every word outside a comment."""
    file_name = name_of(manifest)
    names: list[str] = []
    folder = folder_of(manifest)
    is_for_node = file_name in NODE_MANIFESTS and manifest == node_manifest(repo, folder)
    if is_for_node or file_name in ("package.json", "composer.json"):
        for table in _JSON_TABLES:
            names += as_map(dig(node_package(repo, manifest), table))
    elif file_name == "pubspec.yaml":
        for table in ("dependencies", "dev_dependencies"):
            names += as_map(dig(repo.yaml(manifest), table))
    elif file_name == "pyproject.toml":
        for requirement in _requirements(repo.toml(manifest), in_table=False, levels=6):
            if name := _WORD.match(requirement.strip()):
                names.append(name[0].replace("_", "-"))
    else:
        names = _WORD.findall(_COMMENT_LINE.sub("", repo.text(manifest)))
    return frozenset(map(str.lower, names))


def _requirements(value: Any, *, in_table: bool, levels: int) -> Iterator[str]:
    """The requirements in a part of pyproject.toml.

    Every Python tool has its own table for them, with `dependenc` or `deps` in its name.
    """
    if in_table and isinstance(value, list):
        yield from as_strings(value)
    if levels == 0:
        return
    for key, inner in as_map(value).items():
        # Poetry and pixi write `name = "version"`. A list is a group, and its key no package.
        if in_table and not isinstance(inner, list):
            yield key
        is_table = "dependenc" in key or key == "deps"
        yield from _requirements(inner, in_table=in_table or is_table, levels=levels - 1)
