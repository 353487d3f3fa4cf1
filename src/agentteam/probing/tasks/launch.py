"""How a project starts a program that its own manifest installs."""

import re

from agentteam.probing.projects.dependencies import dependencies
from agentteam.probing.projects.ecosystems import package_manager
from agentteam.probing.projects.workspaces import workspace_of
from agentteam.repo.parsers import as_map, as_strings, dig
from agentteam.repo.repo import Repo, join, per_repo

_PYTHON_MANIFESTS = ("pyproject.toml", "Pipfile", "pixi.toml")
_PYTHON_RUNNERS = ("uv", "poetry", "pdm", "pipenv", "pixi", "hatch")


@per_repo
def manager_in(repo: Repo, ecosystem: str, folder: str) -> str:
    return package_manager(
        repo, ecosystem, join(folder, "manifest"), workspace_of(repo, ecosystem, folder)
    )[0]


def python_prefix(repo: Repo, folder: str, package: str = "") -> str:
    """`uv run ` and the like. Empty where people activate an environment themselves."""
    manager = manager_in(repo, "python", folder)
    selector = _uv_selector(repo, folder, package) if manager == "uv" and package else ""
    return f"{manager} run {selector}" if manager in _PYTHON_RUNNERS else ""


def python_runner(repo: Repo, folder: str, program: str, package: str) -> str:
    """A task runner goes through the project's environment only if it is installed there."""
    declared = (
        name for file in _PYTHON_MANIFESTS for name in dependencies(repo, join(folder, file))
    )
    is_installed = any(name == package or name.startswith(f"{package}-") for name in declared)
    prefix = python_prefix(repo, folder, package) if is_installed else ""
    # A group for the type checker lists it only so that its own file can be checked.
    return program if re.search(r"--\w+ (mypy|pyright|typ)", prefix) else prefix + program


def is_in_reach(repo: Repo, folder: str, package: str, manager: str) -> bool:
    """Hatch and pixi keep several environments, and `run` uses the default one."""
    if manager not in ("hatch", "pixi"):
        return True
    project = repo.toml(join(folder, "pyproject.toml"))
    config = repo.toml(join(folder, f"{manager}.toml")) or dig(project, "tool", manager)
    default = dig(config, "envs" if manager == "hatch" else "environments", "default")
    chosen = as_strings(dig(default, "features") or dig(default, "dependency-groups") or default)
    tables = (
        dig(config, "feature"),
        dig(project, "project", "optional-dependencies"),
        dig(project, "dependency-groups"),
    )
    own = [default, dig(config, "dependencies"), dig(config, "pypi-dependencies")]
    return _names([*own, *(dig(table, name) for table in tables for name in chosen)], package)


def _uv_selector(repo: Repo, folder: str, package: str) -> str:
    """`uv run` installs only the default groups, so a tool from another group or an extra must be asked for."""
    project = repo.toml(join(folder, "pyproject.toml"))
    groups = as_map(dig(project, "dependency-groups"))
    by_default = as_strings(dig(project, "tool", "uv", "default-groups") or "dev")
    installed = [
        dig(project, "project", "dependencies"),
        dig(project, "tool", "uv", "dev-dependencies"),
    ]
    installed += [groups.get(name) for name in by_default]
    # A group may take in another group, or the project's own extras.
    takes_in = re.findall(r"include-group': '([\w-]+)|\w\[([\w,-]+)\]", str(installed))
    taken = {name for group, extras in takes_in for name in (group or extras).split(",")}
    offers = {
        "--group": groups,
        "--extra": as_map(dig(project, "project", "optional-dependencies")),
    }
    homes = [
        (flag, name)
        for flag, table in offers.items()
        for name in table
        if _names(table[name], package)
    ]
    if (
        by_default == ["all"]
        or _names(installed, package)
        or any(name in taken for _, name in homes)
    ):
        return ""
    return next((f"{flag} {name} " for flag, name in homes if re.fullmatch(r"\w[\w.-]*", name)), "")


def _names(requirements: object, package: str) -> bool:
    return f"'{package}" in str(requirements).lower()
