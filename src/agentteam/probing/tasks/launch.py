"""How a project starts a program that its own manifest installs."""

import re
from collections.abc import Iterator
from typing import Any

from agentteam.commands.model import Package
from agentteam.probing.projects.dependencies import dependencies
from agentteam.probing.projects.ecosystems import known_manager, package_manager
from agentteam.probing.projects.packages import is_among, package_of
from agentteam.probing.projects.python_sources import (
    installed_by_default,
    package_name,
    packages_in,
    smallest_source,
)
from agentteam.probing.projects.workspaces import workspace_of
from agentteam.repo.parsers import as_strings, dig
from agentteam.repo.repo import Repo, join, per_repo

_PYTHON_MANIFESTS = ("pyproject.toml", "Pipfile", "pixi.toml")
_TYPE_CHECKING_GROUP = re.compile(r"--\w+ (mypy|pyright|typ)")


@per_repo
def manager_in(repo: Repo, ecosystem: str, folder: str) -> str:
    """The package manager that a project of this ecosystem would use in a folder."""
    workspace = workspace_of(repo, ecosystem, folder)
    manager, _ = package_manager(repo, ecosystem, folder, join(folder, "manifest"), workspace)
    return manager


def python_prefix(repo: Repo, folder: str, package: str = "", name: str = "") -> str:
    """`uv run ` and the like, for the folder's package manager or the named one.

    It is empty for a plain virtual environment, whose folder only the set-up knows.
    """
    manager = known_manager(repo, "python", name or manager_in(repo, "python", folder))
    if not manager.run_program:
        return ""
    if manager.name == "uv" and package:
        return f"{manager.run_program} {_uv_option_for(repo, folder, package)}"
    return f"{manager.run_program} "


def python_runner(repo: Repo, folder: str, program: str, package: str) -> str:
    """How to start a task runner: through the project's environment, if it is installed there."""
    if not _is_declared(repo, folder, package):
        return program
    prefix = python_prefix(repo, folder, package)
    # A group for the type checker lists it only so that its own file can be checked.
    if _TYPE_CHECKING_GROUP.search(prefix):
        return program
    return prefix + program


def _is_declared(repo: Repo, folder: str, package: str) -> bool:
    """Whether a manifest asks for the package, or for a plugin of it such as `tox-uv`."""
    for file in _PYTHON_MANIFESTS:
        for name in dependencies(repo, join(folder, file)):
            if name == package or name.startswith(f"{package}-"):
                return True
    return False


def is_in_reach(repo: Repo, folder: str, package: str, manager: str) -> bool:
    """Whether the manager's `run` finds a package.

    Hatch and pixi keep several environments, and `run` uses the default one.
    """
    if manager not in ("hatch", "pixi"):
        return True
    project = repo.toml(join(folder, "pyproject.toml"))
    config = repo.toml(join(folder, f"{manager}.toml")) or dig(project, "tool", manager)
    default = dig(config, "envs" if manager == "hatch" else "environments", "default")
    installed = [default, dig(config, "dependencies"), dig(config, "pypi-dependencies")]
    # pixi also takes an environment that is only a list of features.
    features = dig(default, "features") or dig(default, "dependency-groups") or default
    for name in as_strings(features):
        installed.append(dig(config, "feature", name))
        installed.append(dig(project, "project", "optional-dependencies", name))
        installed.append(dig(project, "dependency-groups", name))
    return _asks_for(repo, installed, package)


def _uv_option_for(repo: Repo, folder: str, name: str) -> str:
    """`--group NAME ` or `--extra NAME `, where `uv run` would not install the package itself."""
    package = _python_package(repo, name)
    if is_among(package, packages_in(repo, folder, installed_by_default(repo, folder, "uv"))):
        return ""
    source = smallest_source(repo, folder, package)
    if source is None or source.kind == "requirements":
        return ""
    return f"--{source.kind} {source.name} "


def _asks_for(repo: Repo, requirements: Any, name: str) -> bool:
    """Whether some requirements name the package, or a plugin that brings it in."""
    package = _python_package(repo, name)
    return is_among(package, {package_name(text) for text in _texts_in(requirements)})


def _python_package(repo: Repo, name: str) -> Package:
    """The catalogue's entry for a program's package, or else a package of the program's name."""
    return package_of(repo, "python", name) or Package("python", (name,), name=name)


def _texts_in(data: Any) -> Iterator[str]:
    """Every key and every text in nested lists and tables."""
    pending = [data]
    while pending:
        value = pending.pop()
        if isinstance(value, str):
            yield value
        elif isinstance(value, list):
            pending += value
        elif isinstance(value, dict):
            pending += [*value.keys(), *value.values()]
