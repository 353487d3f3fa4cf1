"""Other repositories that this one works with. Remotes differ between clones, so they are never read."""

import re
from collections.abc import Iterator
from posixpath import commonpath

from agentteam import layout
from agentteam.context.line import Line, cited
from agentteam.repo.repo import Repo, folder_of, join
from agentteam.repo.submodules import submodules
from agentteam.team.model import Config
from agentteam.text import code

_UP = r"(\.\.[/\\][^\s\"'#,)]*)"
# Manifests, and how each names a dependency by a path that starts upwards.
_PATH_DEPENDENCIES = (
    (("package.json",), rf'"(?:file|link|portal):{_UP}"'),
    (("composer.json",), rf'"url"\s*:\s*"{_UP}"'),
    (("Cargo.toml", "pyproject.toml", "Pipfile", "gleam.toml"), rf"\bpath *= *[\"']{_UP}[\"']"),
    (("requirements*.txt",), rf"^(?:(?:-e|--editable) +)?{_UP}"),
    (("go.mod",), rf"=> +{_UP}"),
    (("go.work",), rf"(?:^\s*|use +|=> +){_UP}"),
    (("Gemfile", "mix.exs", "pubspec.yaml", "Package.swift"), rf"\bpath(?::| *=>) *[\"']?{_UP}"),
    (("settings.gradle", "settings.gradle.kts"), rf"\bincludeBuild[( ][\"']{_UP}"),
    (("*.csproj", "*.fsproj"), rf'<ProjectReference Include="{_UP}[/\\][^"/\\]+"'),
)
_CONDITION = re.compile(r"\s(if|unless)\s")
_MAX_SUBMODULES = 6
_MAX_DEPENDENCIES = 6


def related_lines(repo: Repo, config: Config) -> Iterator[Line]:
    chosen = cited([layout.CONFIG])
    lines: dict[str, str] = {}
    for path in config.out_of_scope_repos:
        lines.setdefault(join(".", path), f"is out of scope: do not change it ({chosen})")
    for path in config.related_repos:
        lines.setdefault(
            join(".", path), f"may be part of a change: read its own rules file first ({chosen})"
        )
    for path, text in list(_submodule_places(submodules(repo)))[:_MAX_SUBMODULES]:
        lines.setdefault(path, f"{text} ({cited(['.gitmodules'])})")
    for path, manifest in list(_path_dependencies(repo).items())[:_MAX_DEPENDENCIES]:
        lines.setdefault(path, f"is used as a dependency from that path ({cited([manifest])})")
    return (Line(f"{code(path)} {text}") for path, text in lines.items())


def _submodule_places(paths: list[str]) -> Iterator[tuple[str, str]]:
    """Where there are too many to list, the folders that hold them."""
    groups: dict[str, list[str]] = {}
    for path in paths:
        groups.setdefault(
            path.partition("/")[0] if len(paths) > _MAX_SUBMODULES else path, []
        ).append(path)
    for group in groups.values():
        if len(group) == 1:
            yield group[0], "is a git submodule: changes there belong to its own repository"
        else:
            yield (
                f"{commonpath(group)}/",
                f"holds {len(group)} git submodules: changes in one belong to its own repository",
            )


def _path_dependencies(repo: Repo) -> dict[str, str]:
    found: dict[str, str] = {}
    for names, pattern in _PATH_DEPENDENCIES:
        for manifest in repo.find(*names):
            lines = [
                line
                for line in repo.skim(manifest).split("\n")
                if ".." in line and not _CONDITION.search(line)
            ]
            for line in (re.split(r"(?:^|\s)(?:#|//|<!--)", line[:500])[0] for line in lines):
                for written in re.findall(pattern, line):
                    path = join(folder_of(manifest), written.replace("\\", "/"))
                    if path.startswith("../") and not path.endswith(
                        (".tgz", ".gz", ".whl", ".zip")
                    ):
                        found.setdefault(path, manifest)
    return found
