"""Recognising the commands that the repository or the config declares, however they are typed."""

import os
import re
from collections.abc import Sequence
from functools import cached_property

from agentteam.runtime.guard.arguments import program_of
from agentteam.runtime.guard.checks import hides_options, rewrites
from agentteam.runtime.guard.effects import BUILD, CHECK, DOCS, INIT, OUTWARD, REWRITE
from agentteam.runtime.guard.packages import PACKAGE_MANAGERS, manager_call
from agentteam.runtime.guard.places import wildcard_match
from agentteam.runtime.guard.tasks import tasks_of
from agentteam.runtime.guard.wrappers import unwrap
from agentteam.runtime.policy import RepoCommand
from agentteam.shell import Command, parse

# Where a command is declared twice, the earlier of these counts.
_KINDS = {
    "rewrite": REWRITE,
    "check": CHECK,
    "init": INIT,
    "docs": DOCS,
    "build": BUILD,
    "release": OUTWARD,
}
_SET_UP_OPTIONS = (
    r"-q|--(quiet|frozen(-lockfile)?|locked|immutable|offline|dev|all-(extras|groups|packages))"
)


class Declared:
    def __init__(self, commands: Sequence[RepoCommand], root: str) -> None:
        self._commands = [
            command for kind in _KINDS for command in commands if command.kind == kind
        ]
        self._root = root
        self._parsed: dict[str, tuple[Command, ...]] = {}

    def kind_of(self, words: Sequence[str], cwd: str, *, exactly: bool = False) -> str | None:
        typed = _essence(words)
        for command in self._by_folder.get(os.path.realpath(cwd[:4096]), ()):
            for part in self._parts(command):
                declared = _essence(_patterns(part))
                # A check is given `--no-fix` because the repository's settings make it fix.
                if "--no-fix" in declared and declared[:2] == typed[:2] and "--no-fix" not in typed:
                    return REWRITE
                extra = _beyond(declared, typed)
                if extra == [] or (
                    extra and not exactly and _may_follow(_KINDS[command.kind], typed, extra)
                ):
                    return _KINDS[command.kind]
        return None

    def sets(self, name: str, value: str) -> bool:
        """Whether one of the commands sets this variable to this value itself."""
        commands = [
            command
            for command in self._commands
            if f"{name}=" in command.run and command.kind != "release"
        ]
        parts = [part for command in commands for part in self._parts(command)]
        return any(
            f"{name}={value}" in part.words
            or (name in part.env and wildcard_match(part.env[name], value))
            for part in parts
        )

    @cached_property
    def _by_folder(self) -> dict[str, list[RepoCommand]]:
        found: dict[str, list[RepoCommand]] = {}
        root = os.path.realpath(self._root)
        for command in self._commands:
            for folder in ["", *re.findall(r"\bcd ([\w./-]+)", command.run)]:
                found.setdefault(
                    os.path.normpath(os.path.join(root, command.dir, folder)), []
                ).append(command)
        return found

    def _parts(self, command: RepoCommand) -> tuple[Command, ...]:
        if command.run not in self._parsed:
            self._parsed[command.run] = tuple(
                part for part in parse(command.run).commands if part.words
            )
        return self._parsed[command.run]


def is_among(words: Sequence[str], commands: Sequence[str]) -> bool:
    """Whether the words begin with one of the config's commands."""
    declared = [_patterns(part) for text in commands for part in parse(text).commands if part.words]
    # To allow a command is to allow the one that it wraps.
    declared += [wrapped.words for each in declared if (wrapped := unwrap(each))]
    return any(_beyond(_essence(each), _essence(words)) is not None for each in declared)


def _patterns(command: Command) -> list[str]:
    return ["*" if word.expansions and index else word for index, word in enumerate(command.words)]


def _essence(words: Sequence[str]) -> list[str]:
    """One spelling for `uv run pytest` and `pytest`, for `pnpm test` and `npm run test`, for `sh x.sh` and `./x.sh`."""
    plain = list(words)
    for _ in range(5):
        wrapped = unwrap(plain) if plain else None
        if not wrapped or wrapped.folder or not wrapped.plain:
            break
        plain = wrapped.words
    if len(plain) > 1 and plain[0] in ("sh", "bash") and not plain[1].startswith("-"):
        plain = [plain[1] if "/" in plain[1] else f"./{plain[1]}", *plain[2:]]
    if plain and plain[0] in PACKAGE_MANAGERS:
        rest = manager_call(plain[0], plain[1:])[1]
        if rest == plain[1:]:
            return ["npm", *(rest[1:] if rest[:1] == ["run"] else rest)]
    return (
        [re.sub(r"^python[\d.]+$", "python", re.sub(r"^\./(?=.*/)", "", plain[0])), *plain[1:]]
        if plain
        else []
    )


def _beyond(declared: list[str], typed: list[str]) -> list[str] | None:
    """The words that were added to the declared ones, or None for another command."""
    if not declared or len(typed) < len(declared):
        return None
    pairs = list(zip(declared, typed, strict=False))
    if not all(wildcard_match(pattern, word) for pattern, word in pairs):
        return None
    # A placeholder stands for a name. An option in its place counts as added.
    return [
        word
        for pattern, word in pairs
        if pattern != word and word.startswith("-") != pattern.startswith("-")
    ] + typed[len(declared) :]


def _may_follow(kind: str, typed: list[str], extra: list[str]) -> bool:
    """Arguments may narrow a check. They may not make it rewrite, nor name another task."""
    if kind == OUTWARD:
        return True
    if kind == INIT:
        return all(re.fullmatch(_SET_UP_OPTIONS, word) for word in extra)
    program = program_of(typed[0])
    # After a bare `cargo` or `make` comes another command altogether. After a script of the project's, a test's name.
    is_bare = len(extra) == len(typed) - 1 and "/" not in typed[0]
    if kind == REWRITE or is_bare or tasks_of(program, extra) is not None:
        return False
    return not rewrites(program, extra) and not hides_options(extra)
