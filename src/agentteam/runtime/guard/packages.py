"""JavaScript's package managers: what one is asked to run, and in which packages."""

import json
import os
from fnmatch import fnmatchcase
from typing import Any

from agentteam.runtime.guard.arguments import Arguments

PACKAGE_MANAGERS = ("npm", "pnpm", "yarn", "bun")
_VALUED = "-C -w -F --dir --prefix --cwd --filter --workspace"
_MAX_PACKAGES = 200


def manager_call(program: str, words: list[str]) -> tuple[str, list[str]]:
    """The folder that a package manager is pointed at, and its command without the options before it."""
    if program == "yarn" and words[:1] == ["workspace"]:
        words = words[2:]
    arguments = Arguments(words, _valued(program), in_order=True)
    rest = arguments.operands
    if rest[:1] in (["run"], ["run-script"]):
        rest = ["run", *Arguments(rest[1:], _valued(program), in_order=True).operands]
    return "".join(arguments.values("-C --dir --prefix --cwd")[-1:]), rest


def chosen_packages(program: str, words: list[str]) -> list[str]:
    """Patterns for the packages of the workspace that a command runs in. Empty if it runs where it is."""
    if program == "yarn" and words[:1] == ["workspace"]:
        return words[1:2]
    options = Arguments(words, _valued(program)).options
    names = [
        value
        for option, value in options
        if option in ("-w", "-F", "--filter", "--workspace") and value
    ]
    is_for_all = program == "turbo" or any(
        option in ("-r", "--recursive", "--workspaces") for option, _ in options
    )
    return names or ["*"] * is_for_all


def scripts_named(name: str, folder: str, packages: list[str]) -> dict[str, str]:
    """The text of a script, by the folder of each package that has it."""
    manifests = (packages and _workspace(folder, packages)) or {folder: _manifest(folder)}
    scripts = {place: manifest.get("scripts") for place, manifest in manifests.items()}
    return {
        place: each[name]
        for place, each in scripts.items()
        if isinstance(each, dict) and isinstance(each.get(name), str)
    }


def _valued(program: str) -> str:
    return (
        _VALUED.replace("-w ", "") if program == "pnpm" else _VALUED
    )  # To pnpm, `-w` is the workspace's root.


def _workspace(root: str, patterns: list[str]) -> dict[str, dict[str, Any]]:
    from glob import glob

    paths = [
        os.path.dirname(path)
        for depth in ("*", "*/*")
        for path in glob(f"{depth}/package.json", root_dir=root)
    ]
    found = {}
    for path in sorted(path for path in paths if "node_modules" not in path)[:_MAX_PACKAGES]:
        manifest = _manifest(os.path.join(root, path))
        name = str(manifest.get("name"))
        names = (name, name.rpartition("/")[2], path)
        if any(fnmatchcase(each, pattern.strip("./^")) for each in names for pattern in patterns):
            found[os.path.join(root, path)] = manifest
    return found


def _manifest(folder: str) -> dict[str, Any]:
    path = os.path.join(folder, "package.json")
    if not os.path.isfile(path):
        return {}
    try:
        with open(path, "rb") as file:
            return dict(json.loads(file.read(1_000_000)))
    except (OSError, ValueError, TypeError, RecursionError):
        return {}
