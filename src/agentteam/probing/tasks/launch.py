"""How a project starts a program that its own manifest installs."""

from agentteam.probing.dependencies import dependencies
from agentteam.probing.ecosystems import package_manager
from agentteam.probing.workspaces import workspace_of
from agentteam.repo.repo import Repo, join, per_repo

_PYTHON_MANIFESTS = ("pyproject.toml", "Pipfile", "pixi.toml")
_PYTHON_RUNNERS = ("uv", "poetry", "pdm", "pipenv", "pixi", "hatch")


@per_repo
def manager_in(repo: Repo, ecosystem: str, folder: str) -> str:
    return package_manager(repo, ecosystem, join(folder, "manifest"), workspace_of(repo, ecosystem, folder))[0]


def python_prefix(repo: Repo, folder: str) -> str:
    """`uv run ` and the like. Empty where people activate an environment themselves."""
    manager = manager_in(repo, "python", folder)
    return f"{manager} run " if manager in _PYTHON_RUNNERS else ""


def python_runner(repo: Repo, folder: str, program: str, package: str) -> str:
    """A task runner goes through the project's environment only if it is installed there."""
    declared = (name for file in _PYTHON_MANIFESTS for name in dependencies(repo, join(folder, file)))
    is_installed = any(name == package or name.startswith(f"{package}-") for name in declared)
    return python_prefix(repo, folder) + program if is_installed else program
