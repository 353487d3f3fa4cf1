"""Following a shell script: its variables, its pipes, and the scripts and commands inside it."""

import os
import re
from collections import Counter
from collections.abc import Sequence
from itertools import product
from math import prod

from agentteam.runtime.guard.effects import A_NAME, ANYTHING, Effect, Kind, is_known, only
from agentteam.runtime.guard.places import is_scratch_path, joined, scratch_folder
from agentteam.runtime.guard.programs.command import Project, ShellCommand
from agentteam.runtime.guard.programs.declared import DeclaredCommands
from agentteam.runtime.guard.programs.dispatch import command_effects
from agentteam.runtime.guard.programs.variables import INHERITED_PATH, is_harmless_variable
from agentteam.runtime.guard.scripts.expansion import Expander, prints_names
from agentteam.runtime.guard.scripts.folders import CHANGES_FOLDER, WorkingFolders
from agentteam.runtime.policy import Policy
from agentteam.shell import TOO_LARGE, Command, Word, parse

MAX_NESTING = 8
MAX_COMMANDS = 2_000
MAX_WORDS = 3_000
_MAX_LOOP_ROUNDS = 50

_DECLARING = ("export", "declare", "local", "readonly", "typeset")
_FEEDS_TEXT = ("<<", "<<<")
# Expansions that assign, or that run the text of a variable.
_ACTIVE_EXPANSION = r"\$\{(!|\w+:?=)|@P\}"
_QUOTING = r"""["'\\]"""
_SEPARATOR = r"[\n;&|`(){}]"
# A script that only puts a virtual environment or a toolchain on the PATH.
_ACTIVATING_SCRIPT = r"(^|/)((bin|Scripts)/activate|\.cargo/env|\.nvm/nvm\.sh)$"
_TOO_LARGE = Effect(Kind.UNREADABLE, "it is too long or too deeply nested")


class Shell:
    """Finds the effects of one tool call's script, and of each that it hands to another shell."""

    def __init__(self, policy: Policy, root: str) -> None:
        catalogue = policy.catalogue()
        declared = DeclaredCommands(catalogue, policy.commands, root)
        self.project = Project(
            root, policy, catalogue, declared, calls=[], new_folders=set(), new_worktrees=set()
        )
        self.commands_left = MAX_COMMANDS

    def effects(self, text: str, cwd: str, nesting: int = 0) -> list[Effect]:
        if nesting > MAX_NESTING or self.commands_left < 0:
            return [_TOO_LARGE]
        script = parse(text)
        if TOO_LARGE in script.problems or len(script.commands) > self.commands_left:
            return [_TOO_LARGE]
        effects = []
        state = _ScriptState(self, script.commands, cwd, nesting)
        for command in script.commands:
            effects += state.step(command)
        if self.commands_left < 0:
            return [_TOO_LARGE]

        problems = list(script.problems)
        if "\r" in text:
            problems.append("a carriage return")
        if re.search(_ACTIVE_EXPANSION, text):
            problems.append("an expansion that assigns or evaluates")
        if problems:
            effects.append(Effect(Kind.UNCLEAR, f"it has {problems[0]}"))
            effects += self._rough_effects(text, cwd)
        return effects

    def _rough_effects(self, text: str, cwd: str) -> list[Effect]:
        """The gravest effects of a text that the parser could not fully read.

        It is cut at every separator, and each piece is taken for a command.
        """
        pieces = list(dict.fromkeys(re.split(_SEPARATOR, re.sub(_QUOTING, "", text))))
        effects = []
        for piece in pieces[:MAX_COMMANDS]:
            command = ShellCommand(piece.split(), cwd, self.project, command_effects, lambda *_: [])
            effects += command_effects(command)
        return only(effects, Kind.COMMIT, Kind.OUTWARD, Kind.STEER)


class _ScriptState:
    """What is known of a script's shell, as we step through its commands in order."""

    def __init__(self, shell: Shell, commands: Sequence[Command], cwd: str, nesting: int) -> None:
        self._shell = shell
        self._catalogue = shell.project.catalogue
        self._nesting = nesting
        self._folders = WorkingFolders(cwd, shell.project.new_folders)
        self._variables = {
            "HOME": os.path.expanduser("~"),
            "PATH": INHERITED_PATH,
            "TMPDIR": scratch_folder(),
            "CLAUDE_PROJECT_DIR": shell.project.root,
        }
        self._times_assigned: Counter[str] = Counter()
        # The variables with an assignment that may be skipped, repeated or undone.
        self._unsteady: set[str] = set()
        for command in commands:
            names = _assigned_names(command)
            self._times_assigned.update(names)
            if command.conditional or command.subshells or command.function:
                self._unsteady.update(names)
        # What the previous command of a pipe prints.
        self._pipe_holds_names = False
        self._piped_text = ""

    def step(self, command: Command) -> list[Effect]:
        """The effects of the next command, in each folder and each round of a loop."""
        folders = self._folders.enter(command)
        effects = []
        for cwd in folders:
            for loop_values in self._loop_rounds(command, cwd):
                self._shell.commands_left -= 1
                if self._shell.commands_left < 0:
                    return []
                effects += self._effects(command, self._expander(cwd, loop_values), cwd)
        self._remember(command, self._expander(folders[0], {}))
        if len(folders) == 1 and not command.conditional:
            self._remember_folders(effects)
        return effects

    def _expander(self, cwd: str, loop_values: dict[str, str]) -> Expander:
        return Expander(self._catalogue, {**self._variables, "PWD": cwd, **loop_values}, cwd)

    def _loop_rounds(self, command: Command, cwd: str) -> list[dict[str, str]]:
        """The values of the loop variables that a command uses, for each round."""
        text = " ".join([command.text, *(redirect.target for redirect in command.redirects)])
        loops = {}
        for name, words in command.loops.items():
            if name in text and not self._times_assigned[name]:
                loops[name] = self._expander(cwd, {}).fields(words) or [ANYTHING]
        if prod(map(len, loops.values())) > _MAX_LOOP_ROUNDS:
            for name, values in loops.items():
                may_be_option = any(value.startswith(("-", ANYTHING)) for value in values)
                loops[name] = [ANYTHING if may_be_option else A_NAME]
        return [dict(zip(loops, values, strict=True)) for values in product(*loops.values())]

    def _effects(self, command: Command, expander: Expander, cwd: str) -> list[Effect]:
        words = expander.fields(command.words, limit=MAX_WORDS)
        if len(words) > MAX_WORDS:
            return [Effect(Kind.UNREADABLE, f"a command has more than {MAX_WORDS:,} arguments")]
        effects = _redirect_effects(command, expander, cwd)
        if command.function or self._risky_names(dict.fromkeys(command.loops, ANYTHING)):
            cause = "it defines a function or loops over a variable that steers the shell"
            effects.append(Effect(Kind.UNCLEAR, cause))

        variables = {name: expander.value(word) for name, word in command.env.items()}
        if not words or words[0] in (*_DECLARING, "read"):
            return effects + self._assignment_effects(words, variables)
        if words[0] in ("source", ".") and re.search(_ACTIVATING_SCRIPT, words[-1]):
            return [*effects, Effect(Kind.SET_UP, " ".join(words), tuple(words))]

        expanded = ShellCommand(
            words, cwd, self._shell.project, command_effects, self._follow_script, variables
        )
        if command.piped:
            piped_line = A_NAME if self._pipe_holds_names else ANYTHING
            expanded = expanded._replace(stdin=self._piped_text, piped_line=piped_line)
        if documents := _here_documents(command):
            expanded = expanded._replace(stdin=documents[-1])
            if not any(redirect.operator == "<" for redirect in command.redirects):
                expanded = expanded._replace(document=expander.value(documents[-1]))
        return effects + command_effects(expanded)

    def _follow_script(self, text: str, cwd: str) -> list[Effect]:
        return self._shell.effects(text, cwd, self._nesting + 1)

    def _assignment_effects(self, words: list[str], variables: dict[str, str]) -> list[Effect]:
        settings = variables | _settings([word for word in words[1:] if word not in ("-r", "-a")])
        risky = self._risky_names(settings, exported=words[:1] == ["export"])
        if not risky:
            return []
        return [Effect(Kind.UNCLEAR, f"it sets {risky[0]}, which may change what programs do")]

    def _risky_names(self, settings: dict[str, str], *, exported: bool = False) -> list[str]:
        risky = []
        for name, value in settings.items():
            if not is_harmless_variable(self._catalogue, name, value, exported=exported):
                risky.append(name)
        return risky

    def _remember(self, command: Command, expander: Expander) -> None:
        """Note what the command leaves behind for the later ones."""
        words = [expander.value(word) for word in command.words]
        if words and words[0] in ("builtin", "command"):
            words = words[1:]
        program = self._catalogue.program_of(words[0]) if words else ""
        if program in CHANGES_FOLDER:
            self._folders.change(command, words)
        self._remember_variables(command, program, words, expander)
        if command.substituted or not words:
            return
        self._pipe_holds_names = command.piped and prints_names(
            self._catalogue, words, is_fed_names=self._pipe_holds_names
        )
        self._piped_text = ""
        if program in ("cat", "echo", "printf"):
            self._piped_text = "\n".join(_here_documents(command) or words[1:])

    def _remember_folders(self, effects: list[Effect]) -> None:
        project = self._shell.project
        for effect in only(effects, Kind.MAKE_FOLDER):
            folder = os.path.normpath(effect.subject)
            if "rmdir" not in effect.words and is_scratch_path(folder, project.root):
                project.new_folders.add(folder)

    def _remember_variables(
        self, command: Command, program: str, words: list[str], expander: Expander
    ) -> None:
        values = {}
        if not words:
            values = {name: expander.value(word) for name, word in command.env.items()}
        elif program in _DECLARING:
            values = _settings(words[1:])
        elif program == "read" and self._pipe_holds_names:
            values = dict.fromkeys(words[1:], A_NAME)

        may_not_hold = command.conditional or command.subshells
        for name in _assigned_names(command):
            value = values.get(name, ANYTHING)
            # We keep one value for each name, so only one that surely holds until the next.
            has_rivals = self._times_assigned[name] > 1 and name in self._unsteady
            if has_rivals or (may_not_hold and is_known(value)):
                value = ANYTHING
            self._variables[name] = value


def _redirect_effects(command: Command, expander: Expander, cwd: str) -> list[Effect]:
    effects = []
    for redirect in command.redirects:
        opens_file = redirect.writes or redirect.operator == "<"
        # The commands of `>(...)` are in the script in their own right.
        if not opens_file or redirect.target.startswith((">(", "<(")):
            continue
        kind = Kind.WRITE if redirect.writes else Kind.READ
        for path in expander.fields([redirect.target]):
            effects.append(Effect(kind, joined(cwd, path)))
    return effects


def _here_documents(command: Command) -> list[Word]:
    return [each.target for each in command.redirects if each.operator in _FEEDS_TEXT]


def _settings(words: list[str]) -> dict[str, str]:
    """The value for each name, from words such as `NAME=value`."""
    settings = {}
    for word in words:
        name, _, value = word.partition("=")
        settings[name] = value
    return settings


def _assigned_names(command: Command) -> list[str]:
    names: list[str] = []
    if not command.words:
        names = list(command.env)
    elif command.words[0] in (*_DECLARING, "read", "unset"):
        names = [word.partition("=")[0] for word in command.words[1:] if not word.startswith("-")]
    return [name.removesuffix("+") for name in names]  # As in `NAME+=more`.
