"""Other repositories that this one works with. Remotes differ between clones, so none is read."""

import re
from posixpath import commonpath

from agentteam import layout
from agentteam.context.line import DraftLine, cited
from agentteam.repo.repo import Repo, folder_of, join
from agentteam.repo.submodules import submodules
from agentteam.team.model import Config
from agentteam.text import code

_UP = r"(\.\.[/\\][^\s\"'#,)]*)"  # A path that starts with `../`.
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
# A dependency with a condition, as in a Gemfile, is not always there.
_CONDITION = re.compile(r"\s(if|unless)\s")
_COMMENT_START = re.compile(r"(?:^|\s)(?:#|//|<!--)")
_ARCHIVES = (".tgz", ".gz", ".whl", ".zip")
_LINE_READ = 500  # Characters.
_MAX_SUBMODULES = 6
_MAX_DEPENDENCIES = 6


def related_lines(repo: Repo, config: Config) -> list[DraftLine]:
    """Return a line for each repository. What the config says wins over what we find."""
    from_config = cited([layout.CONFIG])
    text_by_path: dict[str, str] = {}
    for path in config.out_of_scope_repos:
        text = f"is out of scope: do not change it ({from_config})"
        text_by_path.setdefault(join(".", path), text)
    for path in config.related_repos:
        text = f"may be part of a change: read its own rules file first ({from_config})"
        text_by_path.setdefault(join(".", path), text)
    for group in _grouped(submodules(repo))[:_MAX_SUBMODULES]:
        if len(group) == 1:
            path = group[0]
            text = "is a git submodule: changes there belong to its own repository"
        else:
            path = f"{commonpath(group)}/"
            text = f"holds {len(group)} git submodules: changes in one belong to its own repository"
        text_by_path.setdefault(path, f"{text} ({cited(['.gitmodules'])})")
    for path, manifest in list(_path_dependencies(repo).items())[:_MAX_DEPENDENCIES]:
        text_by_path.setdefault(
            path, f"is used as a dependency from that path ({cited([manifest])})"
        )
    return [DraftLine(f"{code(path)} {text}") for path, text in text_by_path.items()]


def _grouped(paths: list[str]) -> list[list[str]]:
    """Return each submodule alone or, where there are too many to list, those of each folder."""
    groups: dict[str, list[str]] = {}
    for path in paths:
        key = path
        if len(paths) > _MAX_SUBMODULES:
            key = path.partition("/")[0]
        groups.setdefault(key, []).append(path)
    return list(groups.values())


def _path_dependencies(repo: Repo) -> dict[str, str]:
    """Return each folder outside the repository that a manifest depends on, and that manifest."""
    found: dict[str, str] = {}
    for names, pattern in _PATH_DEPENDENCIES:
        for manifest in repo.find(*names):
            for written in _paths_upwards(repo.skim(manifest), pattern):
                path = join(folder_of(manifest), written.replace("\\", "/"))
                if path.startswith("../") and not path.endswith(_ARCHIVES):
                    found.setdefault(path, manifest)
    return found


def _paths_upwards(manifest_text: str, pattern: str) -> list[str]:
    paths = []
    for line in manifest_text.split("\n"):
        if ".." in line and not _CONDITION.search(line):
            before_comment = _COMMENT_START.split(line[:_LINE_READ])[0]
            paths += re.findall(pattern, before_comment)
    return paths
