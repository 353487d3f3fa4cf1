"""The catalogue's ecosystems, and which package manager a project uses."""

import re
from collections.abc import Collection

from agentteam.commands.model import Ecosystem, PackageManager
from agentteam.probing.known_tools import catalogue_of
from agentteam.probing.projects.folders import upwards
from agentteam.repo.parsers import as_list, as_text, dig
from agentteam.repo.repo import Repo, join, per_repo

_MAX_WORKFLOWS = 20
# An install of the project's own dependencies: no package is named after it. Yarn needs no verb.
_NODE_INSTALL = re.compile(
    r"\b(npm|pnpm|bun|yarn)(?: +(?:ci|install|i)|(?<=yarn))(?: +--[\w=-]+)* *(?:$|[`&;#])",
    re.MULTILINE,
)


def ecosystems(repo: Repo) -> dict[str, Ecosystem]:
    """The ecosystems by name. Where one folder holds several, the earlier wins a tie."""
    return catalogue_of(repo).ecosystems


def known_manager(repo: Repo, ecosystem: str, name: str) -> PackageManager:
    """What the catalogue knows of a package manager, which may be no more than its name."""
    for manager in ecosystems(repo)[ecosystem].managers:
        if manager.name == name:
            return manager
    return PackageManager(name)


def package_manager(
    repo: Repo, ecosystem: str, folder: str, manifest: str, workspace: str | None
) -> tuple[str, str]:
    """A project's package manager, and the file that shows it."""
    if ecosystem == "erlang" and repo.is_file(join(folder, "erlang.mk")):
        return "", manifest  # Its rebar.config is generated, for projects that depend on it.
    places = []
    if workspace:
        places.append(workspace)
    if ecosystem == "node":
        places += upwards(folder)
    else:
        places.append(folder)
    for place in places:
        if found := _manager_named_in(repo, ecosystem, place):
            return found
    return ecosystems(repo)[ecosystem].package_manager, manifest


@per_repo
def _manager_named_in(repo: Repo, ecosystem: str, folder: str) -> tuple[str, str] | None:
    if ecosystem == "node":
        manifest = join(folder, "package.json")
        if declared := _declared_node_manager(repo, manifest):
            return declared, manifest
    # Not `join`, which is slow for thousands of projects with a dozen signs each.
    prefix = "" if folder == "." else f"{folder}/"
    files: dict[str, str] = {}
    for sign in ecosystems(repo)[ecosystem].manager_signs:
        path = prefix + sign.file
        if not repo.is_file(path):
            continue
        if not sign.key or dig(repo.toml(path), *sign.key.split(".")) is not None:
            files.setdefault(sign.manager, path)
    if not files:
        return None
    manager = next(iter(files))
    if ecosystem == "node" and len(files) > 1:
        manager = _node_manager_in_use(repo, folder, files.keys()) or manager
    return manager, files[manager]


def _node_manager_in_use(repo: Repo, folder: str, managers: Collection[str]) -> str:
    """Of several with a lock file, the one with which CI, or else the README, installs.

    A template often leaves the lock file of another behind.
    """
    workflows = repo.find("/.github/workflows/*.y*ml", "/.gitlab-ci.yml")[:_MAX_WORKFLOWS]
    readme = repo.locate(folder, "README.md") or "README.md"
    for paths in (workflows, [readme]):
        text = "\n".join(repo.text(path) for path in paths)
        used = set(_NODE_INSTALL.findall(text)).intersection(managers)
        if used:
            return str(used.pop()) if len(used) == 1 else ""
    return ""


def _declared_node_manager(repo: Repo, manifest: str) -> str | None:
    """The package manager that a package.json asks for, as in `"packageManager": "name@1.2"`."""
    package = repo.json(manifest)
    declared = [dig(package, "packageManager")]
    for engine in as_list(dig(package, "devEngines", "packageManager")):
        declared.append(dig(engine, "name"))
    for value in declared:
        name = as_text(value).lstrip("^").partition("@")[0]
        if known_manager(repo, "node", name).run_script:
            return name
    return None
