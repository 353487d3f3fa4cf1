"""Recognising the commands that the repository or the config declares, however they are typed."""

import os
import re
from collections.abc import Sequence
from functools import cached_property

from agentteam.commands import effects as does
from agentteam.commands.catalogue import Catalogue, fits
from agentteam.commands.classify import variable_effects
from agentteam.commands.options import Arguments, Option
from agentteam.commands.tool_model import Tool
from agentteam.commands.wrappers import Wrapped, unwrap
from agentteam.runtime.guard.effects import Kind
from agentteam.runtime.guard.places import MAX_PATH
from agentteam.runtime.guard.programs.arguments import may_hide_options
from agentteam.runtime.guard.programs.meaning import effects_of_options
from agentteam.runtime.guard.programs.variables import INHERITED_PATH
from agentteam.runtime.policy import RepoCommand
from agentteam.shell import Command, parse

# By the policy's word for it. Where a command is declared twice, the earlier of these counts.
_KINDS = {
    "rewrite": Kind.REWRITE,
    "check": Kind.CHECK,
    "init": Kind.SET_UP,
    "docs": Kind.DOCS,
    "build": Kind.BUILD,
    "release": Kind.OUTWARD,
}
# Options with which a set-up command still installs only what the project lists.
_SET_UP_OPTION = (
    r"-q|--(quiet|frozen(-lockfile)?|locked|immutable|offline|dev|all-(extras|groups|packages))"
)
# As in `pytest[testing]>=8`.
_EXTRAS_AND_VERSION = r"(\[[\w-]+\])?([<>=~!@]=?\d[\w.*]*)?$"
_CD_FOLDER = r"\bcd ([\w./-]+)"
_MAX_WRAPPERS = 5


class DeclaredCommands:
    """The policy's commands. Each is parsed only when a call needs it."""

    def __init__(self, catalogue: Catalogue, commands: Sequence[RepoCommand], root: str) -> None:
        self._catalogue = catalogue
        self._root = root
        self._parsed: dict[str, list[Command]] = {}
        self._commands: list[RepoCommand] = []
        for kind in _KINDS:
            self._commands += [command for command in commands if command.kind == kind]

    def kind_of(self, words: Sequence[str], cwd: str, *, exactly: bool = False) -> Kind | None:
        """What the words are declared to be. Unless `exactly`, harmless arguments may follow."""
        typed = _usual_spelling(self._catalogue, words)
        for command in self._by_folder.get(os.path.realpath(cwd[:MAX_PATH]), ()):
            kind = _KINDS[command.kind]
            for part in self._parts(command):
                # In `UPDATE=1 cargo test` it is the variable that rewrites, which is judged apart.
                if kind == Kind.REWRITE and part.env and self._is_also_a_check(part):
                    continue
                # Any package manager runs a script alike, but each installs its own lock file.
                if kind == Kind.SET_UP and self._are_rival_installs(part.words, words):
                    continue
                declared = _usual_spelling(self._catalogue, _as_patterns(part))
                # A check is given `--no-fix` because the repository's settings make it fix.
                if "--no-fix" in declared and declared[:2] == typed[:2] and "--no-fix" not in typed:
                    return Kind.REWRITE
                added = _added_words(declared, typed)
                if added is None:
                    continue
                if not added or (not exactly and self._may_add(kind, typed, added)):
                    return kind
        return None

    def sets(self, name: str, value: str, cwd: str = "") -> bool:
        """Whether one of the commands sets this variable to this value itself."""
        for command in self._commands:
            if command.kind in ("release", "rewrite") or f"{name}=" not in command.run:
                continue
            for part in self._parts(command):
                if f"{name}={value}" in part.words:
                    return True
                if name not in part.env:
                    continue
                # A task gets its virtual environment by `PATH="$PWD/.venv/bin:$PATH"`.
                expanded = part.env[name].replace("$PWD", cwd).replace("$PATH", INHERITED_PATH)
                if fits(value, expanded):
                    return True
        return False

    def _are_rival_installs(self, declared: Sequence[str], typed: Sequence[str]) -> bool:
        """Whether they start different package managers, as `npm install` and `pnpm install` do."""
        programs = {self._catalogue.program_of(words[0]) for words in (declared, typed)}
        are_managers = all(is_package_manager(self._catalogue.tool(name)) for name in programs)
        return len(programs) == 2 and are_managers and "install" in typed

    def _is_also_a_check(self, part: Command) -> bool:
        """Whether a command, less its variables, is one that only checks."""
        if does.REWRITE in variable_effects(self._catalogue, part.env):
            return True
        for command in self._commands:
            is_same = any(other.words == part.words for other in self._parts(command))
            if is_same and command.kind == "check":
                return True
        return False

    @cached_property
    def _by_folder(self) -> dict[str, list[RepoCommand]]:
        """The commands by each folder that they run in, their own `cd` included."""
        found: dict[str, list[RepoCommand]] = {}
        root = os.path.realpath(self._root)
        for command in self._commands:
            for folder in ["", *re.findall(_CD_FOLDER, command.run)]:
                path = os.path.normpath(os.path.join(root, command.dir, folder))
                found.setdefault(path, []).append(command)
        return found

    def _parts(self, command: RepoCommand) -> list[Command]:
        if command.run not in self._parsed:
            self._parsed[command.run] = [part for part in parse(command.run).commands if part.words]
        return self._parsed[command.run]

    def _may_add(self, kind: Kind, typed: list[str], added: list[str]) -> bool:
        """Whether a declared command keeps its kind with these words added.

        They may narrow a check. They may not make it rewrite, nor name another task.
        """
        if kind == Kind.OUTWARD:
            return True
        if kind == Kind.SET_UP:
            return all(re.fullmatch(_SET_UP_OPTION, word) for word in added)
        program = self._catalogue.program_of(typed[0])
        # After a bare `cargo` comes another command altogether. After a script, a test's name.
        is_bare_program = len(added) == len(typed) - 1 and "/" not in typed[0]
        if kind == Kind.REWRITE or is_bare_program or _takes_tasks(self._catalogue.tool(program)):
            return False
        return not (effects_of_options(self._catalogue, program, added) or may_hide_options(added))


def is_allowed_command(catalogue: Catalogue, words: Sequence[str], commands: Sequence[str]) -> bool:
    """Whether the words begin with one of the commands that the config allows."""
    allowed = []
    for text in commands:
        for part in parse(text).commands:
            if not part.words:
                continue
            patterns = _as_patterns(part)
            allowed.append(patterns)
            # To allow a command is to allow the one that it wraps, but not outside its container.
            wrapped = unwrap(catalogue, patterns)
            if not wrapped or does.NEEDS_SERVICES in wrapped.wrapper.does:
                continue
            # In `uv run -* * pytest`, the lone `*` is an option's value and no program.
            if wrapped.words[:1] != ["*"]:
                allowed.append(wrapped.words)
    typed = _usual_spelling(catalogue, words)
    for patterns in allowed:
        if _added_words(_usual_spelling(catalogue, patterns), typed) is not None:
            return True
    return False


def is_denied_command(catalogue: Catalogue, words: Sequence[str], commands: Sequence[str]) -> bool:
    """Whether the words are one of the commands that the config denies.

    This is looser than for those that it allows: the options may stand anywhere.
    """
    program, given = _program_and_arguments(catalogue, words)
    spellings = given.all_spellings()
    for text in commands:
        for part in parse(text).commands:
            if not part.words:
                continue
            denied_program, denied = _program_and_arguments(catalogue, _as_patterns(part))
            leading = given.operands[: len(denied.operands)]
            if not fits(program, denied_program) or len(leading) < len(denied.operands):
                continue
            has_operands = all(map(fits, leading, denied.operands))
            if has_operands and all(_has_option(spellings, each) for each in denied.options):
                return True
    return False


def _program_and_arguments(catalogue: Catalogue, words: Sequence[str]) -> tuple[str, Arguments]:
    first, *rest = _usual_spelling(catalogue, words)
    program = catalogue.program_of(first)
    tool = catalogue.tool_or_blank(program)
    return program, Arguments(rest, tool.options)


def _has_option(spellings: list[str], option: Option) -> bool:
    pattern = f"{option.name}={option.value}" if option.value else option.name
    return any(fits(spelling, pattern) for spelling in spellings)


def is_package_manager(tool: Tool | None) -> bool:
    """Whether it is npm or one of the programs that stand in for it."""
    if not tool or not tool.tasks or not tool.tasks.package_scripts:
        return False
    return tool.tasks.has_other_commands or bool(tool.tasks.bare_names)


def is_plain_wrapper(catalogue: Catalogue, wrapped: Wrapped) -> bool:
    """Whether a wrapper adds nothing to the command that it starts."""
    if wrapped.wrapper.runs_file:
        script = catalogue.tool(catalogue.program_of(wrapped.words[0]))
        if script is None or not script.is_script:
            return False
    for given in wrapped.packages:
        for package in given.lower().split(","):
            name = re.sub(_EXTRAS_AND_VERSION, "", package.strip())
            if name and name not in wrapped.wrapper.known_packages:
                return False
    return wrapped.is_plain and set(wrapped.wrapper.does) <= {does.COVERAGE}


def _takes_tasks(tool: Tool | None) -> bool:
    """Whether a further operand may be another task."""
    if tool and tool.tasks and not tool.tasks.has_other_commands:
        return tool.tasks.several or not tool.tasks.needs_run_word
    return bool(tool and tool.goals)


def _as_patterns(command: Command) -> list[str]:
    """The words, with `*` for each argument that holds a variable."""
    patterns = [str(command.words[0])]
    for word in command.words[1:]:
        patterns.append("*" if word.expansions else word)
    return patterns


def _usual_spelling(catalogue: Catalogue, words: Sequence[str]) -> list[str]:
    """One spelling for `uv run pytest` and `pytest`, for `pnpm test` and `npm run test`, and for
    `sh x.sh` and `./x.sh`.
    """
    if not words:
        return []
    for _ in range(_MAX_WRAPPERS):
        wrapped = unwrap(catalogue, words)
        if not wrapped or wrapped.folder or wrapped.script:
            break
        if not is_plain_wrapper(catalogue, wrapped):
            break
        words = wrapped.words

    first, *rest = words
    if first in ("sh", "bash") and rest and not rest[0].startswith("-"):
        first, *rest = rest
        if "/" not in first:
            first = f"./{first}"
    if is_package_manager(catalogue.tool(first)):
        first = "npm"
        if rest and rest[0] in ("run", "run-script"):
            rest = rest[1:]
    elif first.startswith("python") and catalogue.program_of(first) == "python":
        first = "python"
    elif first.count("/") > 1:
        first = first.removeprefix("./")
    return [first, *rest]


def _added_words(declared: list[str], typed: list[str]) -> list[str] | None:
    """The words that were added to the declared ones, or None for another command."""
    if not declared or len(typed) < len(declared):
        return None
    added = []
    for pattern, word in zip(declared, typed, strict=False):
        if not fits(word, pattern):
            return None
        # A placeholder stands for a name. An option in its place counts as added.
        if word.startswith("-") != pattern.startswith("-"):
            added.append(word)
    return added + typed[len(declared) :]
