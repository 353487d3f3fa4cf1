"""Following a shell script: its working folder, its variables, and the scripts and commands inside it."""

import os
import re
from collections import Counter
from itertools import islice, product
from math import prod

from agentteam.runtime.guard.arguments import Arguments, program_of
from agentteam.runtime.guard.call import Call
from agentteam.runtime.guard.declared import Declared
from agentteam.runtime.guard.effects import (
    A_NAME,
    ANYTHING,
    COMMIT,
    INIT,
    OUTWARD,
    READ,
    STEER,
    UNCLEAR,
    UNREADABLE,
    WRITE,
    Effect,
    is_known,
)
from agentteam.runtime.guard.places import joined, scratch_folder
from agentteam.runtime.guard.programs import command_effects
from agentteam.runtime.guard.variables import fields_of, is_harmless, prints_names, value_of
from agentteam.shell import TOO_LARGE, Command, parse

MAX_NESTING = 8
MAX_COMMANDS = 2_000
MAX_WORDS = 3_000
_MAX_LOOP_VALUES = 50
_DECLARING = ("export", "declare", "local", "readonly", "typeset")
# Expansions that assign, or that run the text of a variable.
_ACTIVE_EXPANSION = r"\$\{(!|\w+:?=)|@P\}"


class Shell:
    """Finds the effects of one tool call's script, and of every script that it hands to another shell."""

    def __init__(self, root: str, declared: Declared) -> None:
        self.root = root
        self.declared = declared
        self.commands_left = MAX_COMMANDS

    def effects(self, text: str, cwd: str, nesting: int = 0) -> list[Effect]:
        too_large = [Effect(UNREADABLE, "it is too long or too deeply nested")]
        if nesting > MAX_NESTING or self.commands_left < 0:
            return too_large
        script = parse(text)
        if TOO_LARGE in script.problems or len(script.commands) > self.commands_left:
            return too_large
        effects = []
        walk = _Walk(self, script.commands, cwd, nesting)
        for command in script.commands:
            effects += walk.step(command)
        if self.commands_left < 0:
            return too_large
        problems = list(script.problems)
        if "\r" in text or re.search(_ACTIVE_EXPANSION, text):
            problems.append(
                "a carriage return" if "\r" in text else "an expansion that assigns or evaluates"
            )
        if problems:
            effects += [Effect(UNCLEAR, f"it has {problems[0]}"), *self._salvaged(text, cwd)]
        return effects

    def _salvaged(self, text: str, cwd: str) -> list[Effect]:
        """What the parser may have missed and no role may do, found by cutting the text at every separator."""
        pieces = list(dict.fromkeys(re.split(r"[\n;&|`(){}]", re.sub(r"""["'\\]""", "", text))))[
            :MAX_COMMANDS
        ]
        calls = [
            Call(piece.split(), cwd, self.declared, command_effects, lambda *_: [])
            for piece in pieces
        ]
        return [
            e for call in calls for e in command_effects(call) if e.kind in (COMMIT, OUTWARD, STEER)
        ]


class _Walk:
    def __init__(self, shell: Shell, commands: tuple[Command, ...], cwd: str, nesting: int) -> None:
        self.shell, self.nesting = shell, nesting
        self.variables = {
            "HOME": os.path.expanduser("~"),
            "TMPDIR": scratch_folder(),
            "CLAUDE_PROJECT_DIR": shell.root,
        }
        # For each subshell: where it is while its `&&` chain holds, and everywhere it may be once that ends.
        self.folders: dict[tuple[int, ...], tuple[list[str], list[str]]] = {(): ([cwd], [cwd])}
        self.assignments = Counter(name for command in commands for name in _assigned(command))
        self.piped_names = False
        self.piped_text = ""

    def step(self, command: Command) -> list[Effect]:
        scope = command.subshells
        outer = next(
            scope[:size] for size in range(len(scope), -1, -1) if scope[:size] in self.folders
        )
        chained, possible = self.folders[outer]
        here = chained if command.after == "&&" or command.substituted else possible
        self.folders[scope] = (here, possible)
        effects = []
        for cwd in here:
            for variables in self._rounds(command, cwd):
                self.shell.commands_left -= 1
                if self.shell.commands_left < 0:
                    return []
                effects += self._once(command, variables, cwd)
        self._remember(command, here, possible)
        return effects

    def _rounds(self, command: Command, cwd: str) -> list[dict[str, str]]:
        """The variables in each round of the loops around a command."""
        known = {**self.variables, "PWD": cwd}
        text = " ".join([command.text, *(redirect.target for redirect in command.redirects)])
        loops = {
            name: [field for word in words for field in fields_of(word, known, cwd)] or [ANYTHING]
            for name, words in command.loops.items()
            if name in text and not self.assignments[name]
        }
        if prod(map(len, loops.values())) > _MAX_LOOP_VALUES:
            loops = {
                n: [ANYTHING if any(v[:1] in ("-", ANYTHING) for v in vs) else A_NAME]
                for n, vs in loops.items()
            }
        return [
            known | dict(zip(loops, values, strict=True)) for values in product(*loops.values())
        ]

    def _once(self, command: Command, variables: dict[str, str], cwd: str) -> list[Effect]:
        fields = (field for word in command.words for field in fields_of(word, variables, cwd))
        words = list(islice(fields, MAX_WORDS + 1))
        if len(words) > MAX_WORDS:
            return [Effect(UNREADABLE, f"a command has more than {MAX_WORDS:,} arguments")]
        effects, stdin = [], self.piped_text if command.piped else ""
        for redirect in command.redirects:
            if redirect.operator in ("<<", "<<<"):
                stdin = redirect.target
            elif (redirect.writes or redirect.operator == "<") and not redirect.target.startswith(
                (">(", "<(")
            ):
                kind = WRITE if redirect.writes else READ
                effects += [
                    Effect(kind, joined(cwd, path))
                    for path in fields_of(redirect.target, variables, cwd)
                ]
        env = {name: value_of(value, variables) for name, value in command.env.items()}
        if command.function or not all(
            is_harmless(name, "", exported=False) for name in command.loops
        ):
            effects.append(
                Effect(
                    UNCLEAR, "it defines a function or loops over a variable that steers the shell"
                )
            )
        if not words or words[0] in (*_DECLARING, "read"):
            return effects + _assignment_effects(words, env)
        if words[0] in ("source", ".") and re.search(r"(^|/)(bin|Scripts)/activate$", words[-1]):
            return [*effects, Effect(INIT, " ".join(words), tuple(words))]
        given = A_NAME if command.piped and self.piped_names else ANYTHING
        return effects + command_effects(
            Call(words, cwd, self.shell.declared, command_effects, self._inner, env, stdin, given)
        )

    def _inner(self, text: str, cwd: str) -> list[Effect]:
        return self.shell.effects(text, cwd, self.nesting + 1)

    def _remember(self, command: Command, here: list[str], possible: list[str]) -> None:
        variables = {**self.variables, "PWD": here[0]}
        words = [value_of(word, variables) for word in command.words]
        words = words[1:] if words[:1] in (["builtin"], ["command"]) else words
        program = program_of(words[0]) if words else ""
        if program in ("cd", "pushd", "popd", "set-location"):
            self._move(command, words, here, possible)
        given = (
            dict(word.partition("=")[::2] for word in words[1:]) if program in _DECLARING else {}
        )
        given |= {
            name: value_of(value, variables) for name, value in command.env.items() if not words
        }
        for name in _assigned(command):
            value = given.get(name, A_NAME if program == "read" and self.piped_names else ANYTHING)
            sure = not (command.conditional or command.subshells) or not is_known(value)
            self.variables[name] = value if sure and self.assignments[name] == 1 else ANYTHING
        if not command.substituted and words:
            self.piped_names = command.piped and prints_names(words, given_names=self.piped_names)
            documents = [
                each.target for each in command.redirects if each.operator in ("<<", "<<<")
            ]
            self.piped_text = (
                "\n".join(documents or words[1:]) if program in ("cat", "echo", "printf") else ""
            )

    def _move(
        self, command: Command, words: list[str], here: list[str], possible: list[str]
    ) -> None:
        target = "".join(Arguments(words[1:]).operands[:1]) or self.variables["HOME"]
        if (
            target == "-"
            or words[0] == "popd"
            or not all(word.literal or word.expansions for word in command.words)
        ):
            moved = [ANYTHING]
        else:
            moved = list(dict.fromkeys(os.path.normpath(joined(cwd, target)) for cwd in here))
        sure = not command.conditional and here == possible and all(map(os.path.isdir, moved))
        everywhere = list(dict.fromkeys(moved if sure and not command.after else moved + possible))[
            :8
        ]
        if command.conditional and target.startswith(".."):
            everywhere.append(ANYTHING)  # A loop may climb any number of times.
        self.folders[command.subshells] = (moved, everywhere)


def _assigned(command: Command) -> list[str]:
    if not command.words:
        return [name.removesuffix("+") for name in command.env]
    if command.words[0] in (*_DECLARING, "read", "unset"):
        return [
            word.partition("=")[0].removesuffix("+")
            for word in command.words[1:]
            if not word.startswith("-")
        ]
    return []


def _assignment_effects(words: list[str], env: dict[str, str]) -> list[Effect]:
    exported = words[:1] == ["export"]
    given = env | dict(word.partition("=")[::2] for word in words[1:] if word != "-r")
    risky = [
        name for name, value in given.items() if not is_harmless(name, value, exported=exported)
    ]
    return [
        Effect(UNCLEAR, f"it sets {name}, which may change what programs do") for name in risky[:1]
    ]
