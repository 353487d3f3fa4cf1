"""Applying the catalogue's repairs to a check whose tool or module is missing."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from agentteam import shell
from agentteam.commands.catalogue import Catalogue
from agentteam.commands.model import Repair
from agentteam.commands.wrappers import unwrap
from agentteam.repo.parsers import as_list, as_map, dig
from agentteam.repo.repo import Repo, join
from agentteam.runtime.verification import Check

# The extras and groups to try if none names what is missing. A module's name need not be that of
# its package.
_USUAL_LISTS = ("test", "tests", "testing", "dev")
# The name at the start of a Python requirement. A list's own name must be of this form too.
_PACKAGE_NAME = re.compile(r"\w[\w.-]*", re.ASCII)


class Alternative(NamedTuple):
    check: Check
    set_up: Check | None = None
    """A command to add to the set-up first."""


class _Call(NamedTuple):
    """A command in three pieces, each as it is written: `CI=1`, `uv run`, `pytest -q`."""

    variables: str
    launcher: str
    tool: str
    program: str
    """The first word of `tool`."""


def repairs(
    catalogue: Catalogue, repo: Repo, clone: Path, check: Check, missing: str
) -> Iterator[Alternative]:
    """Yield the repairs that may help a check for which the tool or module `missing` is missing."""
    call = _split_command(catalogue, check.command)
    if call is None:
        return
    languages = _languages_of(catalogue, call.program) or _languages_of(catalogue, missing)
    for repair in catalogue.repairs:
        # A tool of no one language, such as pre-commit, may come from any package manager.
        if languages and repair.language not in languages:
            continue
        folder = _folder_with(repair.file, clone, check.dir)
        if folder is None:
            continue
        command = _repaired(catalogue, call, repair, os.path.relpath(folder, check.dir))
        if command is None:
            continue
        repaired = Check(command, check.dir)
        if not repair.set_up and repaired != check:
            yield Alternative(repaired)
        for set_up in _set_up_commands(repair, repo, check.dir, missing):
            yield Alternative(repaired, Check(set_up, check.dir))


def _split_command(catalogue: Catalogue, command: str) -> _Call | None:
    """The pieces of a single command. None for a list or a pipeline, which no prefix can mend."""
    script = shell.parse(command)
    if script.problems or len(script.commands) != 1 or not script.commands[0].words:
        return None
    words = script.commands[0].words
    wrapped = unwrap(catalogue, words)
    launcher_length = 0
    if wrapped and wrapped.words and catalogue.program_of(words[0]) != "python":
        launcher_length = len(words) - len(wrapped.words)
    sources = [word.source for word in words]
    if not command.endswith(" ".join(sources)):
        return None
    return _Call(
        variables=command.removesuffix(" ".join(sources)).strip(),
        launcher=" ".join(sources[:launcher_length]),
        tool=" ".join(sources[launcher_length:]),
        program=words[launcher_length],
    )


def _languages_of(catalogue: Catalogue, word: str) -> tuple[str, ...]:
    tool = catalogue.tool(catalogue.program_of(word))
    return tool.languages if tool else ()


def _folder_with(file: str, clone: Path, start: str) -> str | None:
    """The nearest folder at or above `start` that has the file, as a path from the root."""
    for folder in (Path(start), *Path(start).parents):
        if (clone / folder / file).exists():
            return folder.as_posix()
    return None


def _repaired(catalogue: Catalogue, call: _Call, repair: Repair, way_up: str) -> str | None:
    """The command with the repair applied, or None if the repair does not suit it.

    `way_up` leads from the check's folder to the one that has the repair's file.
    """
    launcher = call.launcher
    tool = call.tool
    if repair.prefix:
        if launcher and not launcher.startswith(repair.prefix):
            return None
        if catalogue.program_of(call.program) == repair.prefix.split()[0]:
            return None
        launcher = launcher or repair.prefix
    if repair.module_prefix:
        interpreter, _, option = repair.module_prefix.partition(" ")
        if "/" in interpreter:
            if launcher:
                return None
            interpreter = join(way_up, interpreter)
        program = catalogue.program_of(call.program)
        _, _, arguments = tool.partition(" ")
        if program == catalogue.program_of(interpreter):
            tool = f"{interpreter} {arguments}"
        elif repair.language in _languages_of(catalogue, program):
            tool = f"{interpreter} {option} {program.replace('-', '_')} {arguments}"
        else:
            return None
    return " ".join(filter(None, [call.variables, launcher, tool.strip()]))


def _set_up_commands(repair: Repair, repo: Repo, folder: str, missing: str) -> list[str]:
    """The repair's set-up command, for the extra or the group that may hold what is missing."""
    if not repair.set_up:
        return []
    if "{" not in repair.set_up:
        return [repair.set_up]
    manifest = join(folder, "pyproject.toml")
    project = repo.toml(manifest) if repo.is_file(manifest) else {}
    extras = as_map(dig(project, "project", "optional-dependencies"))
    extras = extras | as_map(dig(project, "tool", "poetry", "extras"))
    groups = dict(as_map(dig(project, "dependency-groups")))
    for name, group in as_map(dig(project, "tool", "poetry", "group")).items():
        groups[name] = list(as_map(dig(group, "dependencies")))

    lists = {"{extra}": extras, "{group}": groups}
    is_listed = _lists_with(extras, missing) or _lists_with(groups, missing)
    for placeholder, by_name in lists.items():
        if placeholder not in repair.set_up:
            continue
        names = _lists_with(by_name, missing)
        if not is_listed:
            names = [name for name in _USUAL_LISTS if name in by_name]
        if names:
            return [repair.set_up.replace(placeholder, names[0])]
    return []


def _lists_with(lists: dict[str, Any], package: str) -> list[str]:
    """The names of the lists of requirements that hold the package, the shortest list first."""
    found = []
    for name, requirements in lists.items():
        packages = set()
        for requirement in as_list(requirements):
            if isinstance(requirement, str) and (match := _PACKAGE_NAME.match(requirement)):
                packages.add(_normalised(match[0]))
        if _normalised(package) in packages and _PACKAGE_NAME.fullmatch(name):
            found.append(name)
    return sorted(found, key=lambda name: len(as_list(lists[name])))


def _normalised(package: str) -> str:
    return package.lower().replace("_", "-")
