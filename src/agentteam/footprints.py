"""The folders and programs by which each coding client shows in a repository.

A client is one module in `clients/`, and the layers below that one need these facts too. So this
module finds the clients by name, as a program finds its plugins, and knows only their `Footprint`.
"""

import posixpath
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pkgutil import iter_modules


@dataclass(frozen=True, kw_only=True)
class Footprint:
    programs: tuple[str, ...]
    """The commands that start the client."""
    agents_folder: str
    skill_folders: tuple[str, ...]
    """Where the client looks for skills, the preferred folder first."""


@cache
def client_modules() -> dict[str, str]:
    """The module of each client by the client's name, Claude Code first. No client is imported."""
    modules = {"claude": "agentteam.clients.claude"}
    others = import_module("agentteam.clients.others")
    for module in iter_modules(others.__path__):
        modules[module.name] = f"{others.__name__}.{module.name}"
    return modules


def footprints() -> list[Footprint]:
    return [import_module(module).CLIENT for module in client_modules().values()]


def client_programs() -> list[str]:
    """The commands that start any known client, sorted."""
    programs: set[str] = set()
    for client in footprints():
        programs.update(client.programs)
    return sorted(programs)


def agent_setup_folders() -> list[str]:
    """The folders that hold agents or skills for any known client, sorted."""
    folders = set()
    for client in footprints():
        for folder in (client.agents_folder, *client.skill_folders):
            folders.add(folder)
            # People keep both kinds in a client's own folder, also where we write only one.
            if home := posixpath.dirname(folder):
                folders.update((f"{home}/agents", f"{home}/skills"))
    return sorted(folders)
