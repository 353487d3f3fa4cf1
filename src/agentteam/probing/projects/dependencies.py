"""The names of the packages that a manifest asks for, in lower case."""

import re
from collections.abc import Iterator
from typing import Any

from agentteam.probing.projects.folders import name_of
from agentteam.repo.parsers import as_map, as_strings, dig
from agentteam.repo.repo import Repo, per_repo

_JSON_TABLES = ("dependencies", "devDependencies", "require", "require-dev")
_WORD = re.compile(r"[\w@][\w.@/-]*")
_COMMENT_LINE = re.compile(r"(?m)^[ \t]*(?:#|//|--|;|%|<!--).*")


@per_repo
def dependencies(repo: Repo, manifest: str) -> frozenset[str]:
    """Exact where the manifest is data. Where it is a program, every word outside a comment."""
    name = name_of(manifest)
    if name in ("package.json", "composer.json"):
        names = [
            package for table in _JSON_TABLES for package in as_map(dig(repo.json(manifest), table))
        ]
    elif name == "pubspec.yaml":
        tables = ("dependencies", "dev_dependencies")
        names = [package for table in tables for package in as_map(dig(repo.yaml(manifest), table))]
    elif name == "pyproject.toml":
        requirements = _requirements(repo.toml(manifest), wanted=False, levels=6)
        names = [
            word[0].replace("_", "-")
            for line in requirements
            if (word := _WORD.match(line.strip()))
        ]
    else:
        names = _WORD.findall(_COMMENT_LINE.sub("", repo.text(manifest)))
    return frozenset(name.lower() for name in names)


def _requirements(value: Any, *, wanted: bool, levels: int) -> Iterator[str]:
    """Every Python tool has its own table for these, and all of them have `dependenc` or `deps` in their name."""
    if wanted:
        yield from as_strings(value) if isinstance(value, list) else ()
    for key, inner in as_map(value).items() if levels else ():
        if wanted and not isinstance(inner, list):
            yield key
        yield from _requirements(
            inner, wanted=wanted or "dependenc" in key or key == "deps", levels=levels - 1
        )
