"""The text of a package.json script, in the packages that a command picks."""

import json
import os
from typing import Any

from agentteam.commands.catalogue import fits, fits_any
from agentteam.runtime.guard.effects import is_known
from agentteam.runtime.guard.places import below
from agentteam.runtime.guard.programs.command import Project

_MAX_FOLDERS = 3_000
_MAX_MANIFEST_BYTES = 1_000_000

_Manifests = dict[str, dict[str, Any]]


def scripts_named(project: Project, name: str, cwd: str, packages: list[str]) -> dict[str, str]:
    """Each text of the script, with one folder that has it. Packages mostly share one text."""
    if not is_known(cwd):
        return {}
    manifests = {}
    if packages:
        manifests = _picked_packages(project, cwd, packages)
    if not manifests:
        manifests = {cwd: _manifest(cwd)}

    found = {}
    for folder, manifest in manifests.items():
        scripts = manifest.get("scripts")
        if not isinstance(scripts, dict):
            continue
        for script_name, text in scripts.items():
            # npm-run-all takes patterns such as `lint:*`.
            if isinstance(text, str) and fits(script_name, name):
                found[text] = folder
    return found


def _picked_packages(project: Project, cwd: str, patterns: list[str]) -> _Manifests:
    members = _workspace_members(project)
    inside = [folder for folder in members if below(folder, os.path.normpath(cwd))]
    # Those below come first, since a repository may hold several workspaces.
    if picked := _fitting(inside, cwd, patterns) or _fitting(members, cwd, patterns):
        return picked
    # The policy is older than the workspace or knows of none, so any package.json may be meant.
    folders = list(filter(_has_manifest, _folders_from(cwd)[1:]))
    # A filter that fits no name, such as `[origin/main]`, may pick any package.
    return _fitting(folders, cwd, patterns) or _fitting(folders, cwd, ["*"])


def _workspace_members(project: Project) -> list[str]:
    """The folders that fit the workspace's patterns now, so also one that was added today."""
    included = set()
    excluded = set()
    for pattern in project.policy.workspace_patterns:
        if pattern.startswith("!"):
            excluded.update(_packages_at(project.root, pattern[1:]))
        else:
            included.update(_packages_at(project.root, pattern))
    return sorted(included - excluded)


def _packages_at(root: str, pattern: str) -> list[str]:
    """The folders with a package.json that fit a pattern such as `apps/*` or `packages/**`."""
    folders = [root]
    for part in pattern.split("/"):
        reached = []
        for folder in folders[:_MAX_FOLDERS]:
            if part == "**":
                reached += _folders_from(folder)
            elif "*" in part:
                reached += [sub for sub in _subfolders(folder) if fits(os.path.basename(sub), part)]
            else:
                reached.append(os.path.normpath(os.path.join(folder, part)))
        folders = list(dict.fromkeys(reached))
    return list(filter(_has_manifest, folders))


def _fitting(folders: list[str], cwd: str, patterns: list[str]) -> _Manifests:
    """The manifests of the packages whose name, with or without its scope, or path fits."""
    patterns = [pattern.strip("./^") for pattern in patterns]
    found = {}
    for folder in folders:
        manifest = _manifest(folder)
        name = str(manifest.get("name"))
        path = below(folder, os.path.normpath(cwd)) or name
        if any(fits_any(each, patterns) for each in (name, name.rpartition("/")[2], path)):
            found[folder] = manifest
    return found


def _folders_from(top: str) -> list[str]:
    """`top` and the folders below it, the nearest first."""
    found = [os.path.normpath(top)]
    searched = 0
    while searched < min(len(found), _MAX_FOLDERS):
        found += _subfolders(found[searched])
        searched += 1
    return found


def _has_manifest(folder: str) -> bool:
    return os.path.isfile(os.path.join(folder, "package.json"))


def _subfolders(folder: str) -> list[str]:
    try:
        entries = list(os.scandir(folder))
    except OSError:
        return []
    found = []
    for entry in entries:
        is_own = entry.name != "node_modules" and not entry.name.startswith(".")
        if is_own and entry.is_dir(follow_symlinks=False):
            found.append(entry.path)
    return sorted(found)


def _manifest(folder: str) -> dict[str, Any]:
    path = os.path.join(folder, "package.json")
    if not os.path.isfile(path):
        return {}
    try:
        with open(path, "rb") as file:
            return dict(json.loads(file.read(_MAX_MANIFEST_BYTES)))
    except (OSError, ValueError, TypeError, RecursionError):
        return {}
