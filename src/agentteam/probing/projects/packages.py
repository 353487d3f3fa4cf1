"""Which package a program comes from."""

from collections.abc import Collection

from agentteam.commands.catalogue import fits_any
from agentteam.commands.model import Package
from agentteam.probing.known_tools import catalogue_of
from agentteam.repo.repo import Repo


def package_of(repo: Repo, ecosystem: str, program: str) -> Package | None:
    """The catalogue's entry for the package that brings a program, with its name filled in."""
    for package in catalogue_of(repo).packages:
        if package.ecosystem == ecosystem and program in package.programs and not package.is_plugin:
            return package._replace(name=package.name or program)
    return None


def is_among(package: Package, names: Collection[str]) -> bool:
    """Whether installing the named packages installs this one."""
    return package.name in names or any(fits_any(name, package.comes_with) for name in names)
