"""The text of a package.json script, in the packages that a command picks."""

import json
import os
from collections import deque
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
    members = [os.path.join(project.root, path) for path in project.policy.workspace_members]
    inside = [folder for folder in members if below(folder, os.path.normpath(cwd))]
    # Those below come first, since a repository may hold several workspaces.
    if picked := _fitting(inside, cwd, patterns) or _fitting(members, cwd, patterns):
        return picked
    # The policy is older than the package or lists no members, so any package.json may be meant.
    folders = _folders_with_a_manifest(cwd)
    # A filter that fits no name, such as `[origin/main]`, may pick any package.
    return _fitting(folders, cwd, patterns) or _fitting(folders, cwd, ["*"])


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


def _folders_with_a_manifest(top: str) -> list[str]:
    """Those below `top`, the nearest first."""
    found = []
    pending = deque([os.path.normpath(top)])
    for _ in range(_MAX_FOLDERS):
        if not pending:
            break
        for folder in _subfolders(pending.popleft()):
            pending.append(folder)
            if os.path.isfile(os.path.join(folder, "package.json")):
                found.append(folder)
    return found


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
