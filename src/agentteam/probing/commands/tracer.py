"""Follows a command through the wrappers, tasks and scripts that it calls, down to the tools that do the work."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING

from agentteam.probing.commands.calls import RUNNER_PROGRAMS, Call, list_for, named_in, runner_call
from agentteam.probing.commands.effects import CHECKS, Effects, combined, guessed_from, trait
from agentteam.probing.commands.hooks import hook_effects
from agentteam.probing.commands.knowledge import knowledge, program_of
from agentteam.probing.commands.package_calls import MANAGERS, PACKAGE_PROGRAMS, package_call
from agentteam.probing.commands.settings import with_settings
from agentteam.probing.commands.tools import (
    described,
    flag_effects,
    flag_hazards,
    longest_name,
    tool_effects,
    unlisted_hazards,
    with_variables,
)
from agentteam.probing.projects.folders import name_of
from agentteam.probing.tasks import Task
from agentteam.probing.tasks.scripts import is_shell_script
from agentteam.repo.repo import Repo, join, per_repo

if TYPE_CHECKING:
    from agentteam.shell import Command

MAX_DEPTH = 24
MAX_FAN_OUT = 100
MAX_SCRIPT_CHARACTERS = 20_000

_SHELLS = ("bash", "sh", "zsh", "source", ".")
_FOLDER_FLAGS = ("--directory", "--project", "-C", "--cwd", "--dir")
_VALUE_FLAGS = frozenset(
    {
        "--with",
        "--group",
        "--only-group",
        "--extra",
        "--package",
        "--from",
        "--python",
        "-p",
        "-e",
        "-n",
        "-d",
        "-r",
    }
    | {"--import", "--require", "--env-file", "--source", "-name", *_FOLDER_FLAGS}
)
_WAY_BACK = r"-|(?i:\$\{?\w*(root|top|repo|base|pwd)\w*\}?)"
_PARALLEL = ("concurrently", "conc")


def is_known(program: str) -> bool:
    return (
        program in knowledge().programs
        or program in RUNNER_PROGRAMS
        or program in (*PACKAGE_PROGRAMS, "pre-commit")
    )


@lru_cache(maxsize=4096)
def _parsed(script: str) -> "tuple[Command, ...]":
    from agentteam.shell import parse

    return parse(re.sub(r"\$\{\{.*?\}\}", "${UNKNOWN}", script[:MAX_SCRIPT_CHARACTERS])).commands


def placed_commands(repo: Repo, script: str, folder: str) -> "Iterator[tuple[Command, str]]":
    """Each command of a script, and the folder that it runs in. A `cd` to an unknown place is passed over."""
    folders: dict[tuple[int, ...], str] = {(): folder}
    for command in _parsed(script):
        shells = command.subshells
        here = next(
            folders[shells[:size]]
            for size in range(len(shells), -1, -1)
            if shells[:size] in folders
        )
        if command.words[:1] in (("cd",), ("pushd",), ("popd",)):
            target = "".join(command.words[1:2])
            # `$ROOT/backend` most likely starts at the root.
            places = (join(here, target), join(".", re.sub(r"^\$.*?/", "", target)))
            is_back = command.words[0] == "popd" or re.fullmatch(_WAY_BACK, target)
            folders[shells] = folder if is_back else next(filter(repo.is_folder, places), here)
        elif command.words:
            yield command, here


class Tracer:
    def __init__(self, repo: Repo) -> None:
        self.repo = repo
        self._known: dict[tuple[str, ...], Effects] = {}
        self._open: list[str] = []

    def script(self, script: str, folder: str, arguments: Sequence[str] = ()) -> Effects:
        """`arguments` go to the last command, as they do for a package script."""
        commands = list(placed_commands(self.repo, script, folder))
        parts = [
            with_variables(
                self.command(
                    [*command.words, *(arguments if number == len(commands) else ())], here
                ),
                command.env,
            )
            for number, (command, here) in enumerate(commands, 1)
        ]
        # What runs only on a condition may be absent by design.
        parts = [
            part.without("missing") if one.conditional else part
            for part, (one, _) in zip(parts, commands, strict=True)
        ]
        if any(command.env.get("CI") in ("true", "1") for command, _ in commands):
            parts = [part.without("waits") for part in parts]
        if any(
            command.words == ("exit", "1") and not command.conditional
            for command, _ in commands[-1:]
        ):
            parts.append(trait("fails", "exit 1"))
        return combined(parts)

    def task(self, task: Task, arguments: Sequence[str] = ()) -> Effects:
        identity = task_identity(task)
        return self._once(identity, arguments, lambda: self._inside_task(task, arguments))

    def command(self, words: Sequence[str], folder: str) -> Effects:
        # A variable in front most likely holds a wrapper or some settings.
        if (
            len(words) > 1
            and re.fullmatch(r"\$\{?\w+\}?", words[0])
            and is_known(program_of(words[1]))
        ):
            words = words if is_known(program_of(words[0])) else words[1:]
        program = program_of(words[0])
        plain = [program, *words[1:]]
        if file := self._script_file(words[0], folder):
            return self._file(file, words[1:], folder)
        call = runner_call(self.repo, plain, folder) or package_call(self.repo, plain, folder)
        # An alias such as `test: ["ecto.create", "test"]` ends in the built-in command of its own name.
        if call and not (
            program in knowledge().programs
            and any(task_identity(t) in self._open for t in call.tasks)
        ):
            return self._call(call, plain, folder)
        if program == "pre-commit":
            return hook_effects(self.repo, plain, folder)
        if program == "node" and "--test" in words:
            effects = ["test", *flag_effects([word for word in words if word != "--test"])]
            return described("node --test", effects, plain, folder, ("typescript", "javascript"))
        wrapper = longest_name(plain, knowledge().wrappers)
        if len(wrapper) < len(longest_name(plain, knowledge().tools)) or not wrapper:
            if (known := tool_effects(plain, folder)) is not None:
                return with_settings(self.repo, known, plain, folder)
            if program in knowledge().plumbing:
                return Effects()
        return self._deeper(
            lambda: self._wrapped(wrapper, [*plain[:1], *words[1:]], words[0], folder)
        )

    def _once(
        self, identity: str, arguments: Sequence[str], trace: Callable[[], Effects]
    ) -> Effects:
        key = (identity, *arguments)
        if key not in self._known:
            if identity in self._open:
                return Effects()
            self._known[key] = combined([self._deeper(trace, identity)], identity)
        return self._known[key]

    def _deeper(self, trace: Callable[[], Effects], identity: str = "") -> Effects:
        if len(self._open) > MAX_DEPTH:
            return trait("unknown", "calls that are nested too deeply")
        self._open.append(identity)
        effects = trace()
        self._open.pop()
        return effects

    def _inside_task(self, task: Task, arguments: Sequence[str]) -> Effects:
        found = list_for(self.repo, task.dir, [task.runner]) if task.needs else None
        needed = [self.task(other) for other in named_in(found, task.needs).tasks] if found else []
        folder = join(task.dir, task.script_dir)
        own = self.script(
            task.script, folder if self.repo.is_folder(folder) else task.dir, arguments
        )
        # A prerequisite may be the recipe that fetches or writes the script.
        if (lost := own.traits.get("missing")) and any(
            f"{join('.', lost)}/".startswith(f"{need}/") for need in task.needs
        ):
            own = own.without("missing")
        effects = combined([*needed, own])
        # What the name promises may be done by a part that we cannot read.
        is_unread = "unknown" in own.traits or (
            not task.script.strip() and not task.needs and task.runner != "make"
        )
        is_unread |= not effects.acts and any("$" in need for need in task.needs)
        name = name_of(task.name) if task.runner == "scripts" else task.name
        name = "test" if (task.runner, name) == ("make", "check") else name  # The GNU convention.
        return _with_guess(effects, own, name, task.dir) if is_unread else effects

    def _call(self, call: Call, words: Sequence[str], folder: str) -> Effects:
        parts = self._each(call, folder)
        parts += [trait("missing", name) for name in call.missing]
        parts += [guessed_from(name, folder) for name in call.unreadable]
        effects = combined(
            [*parts, *(trait(hazard, " ".join(words)) for hazard in flag_hazards(words))]
        )
        if call.fans_out or len(parts) > 1 or call.unreadable:
            names = dict.fromkeys([*(task.name for task in call.tasks), *call.unreadable])
            effects = effects._replace(identity=f"{words[0]} across {' '.join(names)} in {folder}")
        return with_settings(
            self.repo, effects.without("waits") if call.fans_out else effects, words, folder
        )

    def _each(self, call: Call, folder: str) -> list[Effects]:
        if len(call.tasks) <= MAX_FAN_OUT:
            return [self.task(task, call.arguments) for task in call.tasks]
        # In a large workspace, one package of each sort speaks for the rest.
        sorts = list({(task.name, task.script): task for task in call.tasks}.values())[:MAX_FAN_OUT]
        return [self.task(task).moved_to(folder) for task in sorts]

    def _script_file(self, word: str, folder: str) -> str | None:
        path = join(folder, re.sub(r"^\$.*?/", "", word))
        is_program = "/" in word and not _is_launcher(word) and self.repo.is_file(path)
        return (
            path
            if is_program and (path.endswith((".sh", ".ps1")) or self.repo.skim(path)[:2] == "#!")
            else None
        )

    def _file(self, path: str, arguments: Sequence[str], folder: str) -> Effects:
        if arguments and arguments[0] in knowledge().tools and not is_shell_script(self.repo, path):
            return self.command(
                arguments, folder
            )  # A script that is handed a tool is a wrapper around it.
        operands = [word for word in arguments if re.fullmatch(r"[a-z][\w:-]*", word)][:2]
        *above, file = path.removeprefix(f"{folder}/").split("/")[-2:]
        # `e2e/` says something about its scripts, but those in `dev/` or `ui/` need not watch.
        name = " ".join(
            [*(one for one in above if knowledge().names.get(one) != "watches"), file, *operands]
        )

        def trace() -> Effects:
            if not is_shell_script(self.repo, path) or self.repo.is_noise(path):
                return guessed_from(name, folder)
            inside = self.script(self.repo.text(path), folder)
            return (
                _with_guess(inside, inside, name, folder) if "unknown" in inside.traits else inside
            )

        hazards = [trait(effect, name) for effect in flag_hazards(arguments)]
        identity = " ".join([path, *operands])
        return combined([self._once(identity, (folder,), trace), *hazards], identity)

    def _wrapped(self, wrapper: str, words: Sequence[str], as_written: str, folder: str) -> Effects:
        program = words[0]
        if program in _PARALLEL:
            scripts = (
                re.sub(r"^(npm|pnpm|yarn|bun):", "run-s ", word)
                for word in words[1:]
                if re.search("[ :]", word)
            )
            return combined(self.script(script, folder) for script in scripts)
        if program in _SHELLS and (
            flag := next((word for word in words if re.fullmatch(r"-\w*c", word)), "")
        ):
            return self.script("".join(words[words.index(flag) + 1 :][:1]), folder)
        if not wrapper and program not in MANAGERS:
            return self._unknown(words, as_written, folder)
        last = wrapper.rpartition(" ")[2] or ("run" if "run" in words[1:2] else program)
        options = dict(pairwise(words))
        moved = next(
            (join(folder, options[flag]) for flag in _FOLDER_FLAGS if flag in options), folder
        )
        folder = moved if self.repo.is_folder(moved) else folder
        inner = self._inner(words[words.index(last) + 1 :], folder)
        parts = [self._started(inner, folder)] if inner else []
        effects = combined([*parts, trait(knowledge().wrappers.get(wrapper, "idle"), wrapper)])
        if program in ("env", "cross-env"):
            effects = with_variables(
                effects, dict(word.split("=", 1) for word in words if "=" in word)
            )
        # A container has files of its own.
        return effects.without("missing") if wrapper.startswith("docker") else effects

    def _started(self, words: Sequence[str], folder: str) -> Effects:
        if " " in words[0]:
            return self.script(words[0], folder)
        if not _is_launcher(words[0]) and self.repo.is_file(path := join(folder, words[0])):
            return self._file(path, words[1:], folder)
        return self.command(words, folder)

    def _inner(self, words: Sequence[str], folder: str) -> Sequence[str]:
        """The command inside a wrapper: the first known program or file of ours, or else the first operand."""
        first: Sequence[str] = ()
        for position, word in enumerate(words):
            if (
                word.startswith("-")
                or re.match(r"\w+=", word)
                or (position and words[position - 1] in _VALUE_FLAGS)
            ):
                continue
            if word != "." and (
                is_known(program_of(word)) or self.repo.is_file(join(folder, word))
            ):
                return words[position:]
            first = first or words[position:]
        return first

    def _unknown(self, words: Sequence[str], as_written: str, folder: str) -> Effects:
        """A program that no table knows. Only a sub-command, as in `cargo xtask test`, or a script says more."""
        if re.match(r"(\./)?(scripts?|hack|tools|tests?)/[\w./-]+\.\w+$", as_written):
            return trait("missing", as_written)
        if "xtask" in words:
            name = "".join(
                [word for word in words[words.index("xtask") :] if word not in ("xtask", "--")][:1]
            )
            return guessed_from(name, folder)._replace(identity=f"xtask {name} in {folder}")
        return Effects(
            traits=dict.fromkeys(["unknown", *unlisted_hazards(words)], " ".join(words)[:80])
        )


def _is_launcher(word: str) -> bool:
    """A file that only starts a known tool, as `./gradlew` and `bin/rspec` do."""
    return is_known(program_of(word)) and not re.search(r"scripts?/", word)


def _with_guess(effects: Effects, own: Effects, name: str, folder: str) -> Effects:
    guess = guessed_from(name, folder)
    is_explained = own.doing("test", *CHECKS) or any(effects.doing(act.job) for act in guess.acts)
    return effects if is_explained else combined([effects, guess])


def task_identity(task: Task) -> str:
    return (
        join(task.dir, task.name)
        if task.runner == "scripts"
        else f"{task.runner} {task.name} in {task.dir}"
    )


@per_repo
def tracer(repo: Repo) -> Tracer:
    return Tracer(repo)
