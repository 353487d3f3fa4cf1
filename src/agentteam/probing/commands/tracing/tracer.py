"""Follows a command through wrappers, tasks and scripts, down to the tools that do the work."""

import re
from collections.abc import Callable, Sequence

from agentteam.commands import effects
from agentteam.commands.tasks import name_words, task_call
from agentteam.commands.wrappers import Wrapped, unwrap
from agentteam.probing.commands.tracing import pre_commit
from agentteam.probing.commands.tracing.names import guess_from_name, jobs_named, suggestions
from agentteam.probing.commands.tracing.programs import (
    PYTHON_MODULES,
    is_known,
    program_of,
    tool_of,
    trace_options,
    trace_tool,
    trace_unknown,
    with_variables,
)
from agentteam.probing.commands.tracing.settings import with_settings
from agentteam.probing.commands.tracing.shell_text import placed_commands, without_leading_variable
from agentteam.probing.commands.tracing.task_lookup import (
    CalledTasks,
    called_tasks,
    list_for,
    tasks_named,
)
from agentteam.probing.commands.tracing.trace import (
    ALWAYS_FAILS,
    ASKS_FIRST,
    CALLS_MISSING,
    NO_IDENTITY,
    ONE_PLATFORM,
    STATIC_CHECKS,
    UNREADABLE,
    UP_TO_DATE,
    Identity,
    Trace,
    TracedCall,
    combined,
    only,
)
from agentteam.probing.known_tools import catalogue_of
from agentteam.probing.projects.folders import name_of
from agentteam.probing.projects.ignored import is_ignored
from agentteam.probing.projects.languages import language_of, main_language
from agentteam.probing.tasks import Task
from agentteam.probing.tasks.model import PLATFORMS
from agentteam.probing.tasks.scripts import is_shell_script
from agentteam.repo.repo import Repo, join, per_repo

MAX_DEPTH = 24
MAX_FAN_OUT = 100

_VARIABLE = re.compile(r"\$\{?\w+\}?")
_SUBCOMMAND = re.compile(r"[a-z][\w:-]*")
# A path that can only be one of the project's own scripts.
_OWN_SCRIPT = re.compile(r"(\./)?(scripts?|hack|tools|tests?)/[\w./-]+\.\w+$")
_PROMPT = re.compile(r"read( -\w+)* -\w*p ")
_IN_SCRIPTS_FOLDER = re.compile(r"scripts?/")
# To concurrently, `npm:lint:*` means the package scripts of that pattern.
_SCRIPT_SHORTHAND = re.compile(r"^(npm|pnpm|yarn|bun):")


class Tracer:
    def __init__(self, repo: Repo) -> None:
        self.repo = repo
        self._catalogue = catalogue_of(repo)
        self._traced: dict[tuple[Identity, tuple[str, ...]], Trace] = {}
        self._stack: list[Identity] = []

    def script(self, script: str, folder: str, arguments: Sequence[str] = ()) -> Trace:
        """Return the trace of a shell text. `arguments` go to its last command."""
        commands = list(placed_commands(self.repo, script, folder))
        parts = []
        for number, (command, here) in enumerate(commands, 1):
            is_last = number == len(commands)
            words = [*command.words, *arguments] if is_last else command.words
            part = with_variables(self.repo, self.command(words, here), command.env)
            if command.conditional:
                # What runs only on a condition may be absent by design.
                part = part.without(CALLS_MISSING)
            elif number > 1 and _lacks_an_ignored_file(self.repo, part, here):
                part = part.without(CALLS_MISSING)  # An earlier command writes it.
            elif is_last and command.words == ("exit", "1"):
                part = part.adding(ALWAYS_FAILS, "exit 1")
            elif _PROMPT.match(" ".join(command.words)) and not command.function:
                part = part.adding(ASKS_FIRST, "read -p")
            parts.append(part)
        trace = combined(parts)
        if any(command.env.get("CI") in ("true", "1") for command, _ in commands):
            return trace.without(effects.WATCH_IN_TERMINAL)
        return trace

    def task(self, task: Task, arguments: Sequence[str] = ()) -> Trace:
        """Return the trace of a task, with those that it needs."""
        return self._once(_identity_of(task), arguments, lambda: self._inside_task(task, arguments))

    def command(self, words: Sequence[str], folder: str) -> Trace:
        """Return the trace of one simple command."""
        if self._starts_with_wrapper_variable(words):
            words = words[1:]
        if path := self._script_file(words[0], folder):
            return self._file(path, words[1:], folder)

        as_written = words[0]
        words = [program_of(self.repo, as_written), *words[1:]]
        called = called_tasks(self.repo, words, folder)
        if called and not self._calls_itself(called):
            return self._tasks(called, words, folder)
        # An alias such as mix's `test: ["ecto.create", "test"]` ends in the built-in command.
        known = self._program(words, folder)
        if known is not None:
            return known
        if called:
            return self._tasks(called, words, folder)
        return self._unknown(words, as_written, folder)

    def _starts_with_wrapper_variable(self, words: Sequence[str]) -> bool:
        """Whether it is like `$RUN pytest`, where the variable holds a wrapper or settings."""
        if len(words) == 1 or not _VARIABLE.fullmatch(words[0]):
            return False
        return is_known(self.repo, words[1]) and not is_known(self.repo, words[0])

    def _calls_itself(self, called: CalledTasks) -> bool:
        return any(_identity_of(task) in self._stack for task in called.tasks)

    def _once(
        self, identity: Identity, arguments: Sequence[str], follow: Callable[[], Trace]
    ) -> Trace:
        """Return the trace of a task or a script, which is worked out only the first time."""
        key = (identity, tuple(arguments))
        if key not in self._traced:
            if identity in self._stack:
                return Trace()
            inside = combined([self._deeper(follow, identity)])
            self._traced[key] = inside._replace(identity=identity)
        return self._traced[key]

    def _deeper(self, follow: Callable[[], Trace], identity: Identity = NO_IDENTITY) -> Trace:
        """Return what `follow` traces one level down, unless the calls are nested too deeply."""
        if len(self._stack) > MAX_DEPTH:
            return only(UNREADABLE, "calls that are nested too deeply")
        self._stack.append(identity)
        trace = follow()
        self._stack.pop()
        return trace

    # Tasks

    def _tasks(self, called: CalledTasks, words: Sequence[str], folder: str) -> Trace:
        parts = self._each_task(called, folder)
        for name in called.missing:
            parts.append(only(CALLS_MISSING, name))
        for name in called.unreadable:
            parts.append(guess_from_name(self.repo, name, folder))
        trace = combined([*parts, trace_options(self.repo, words)])
        if called.fans_out or len(parts) > 1 or called.unreadable:
            names = dict.fromkeys([*(task.name for task in called.tasks), *called.unreadable])
            trace = trace._replace(identity=Identity(words[0], tuple(names), folder, is_group=True))
        if called.fans_out:
            trace = trace.without(effects.WATCH_IN_TERMINAL)
        return with_settings(self.repo, trace, words, folder)

    def _each_task(self, called: CalledTasks, folder: str) -> list[Trace]:
        if len(called.tasks) <= MAX_FAN_OUT:
            return [self.task(task, called.arguments) for task in called.tasks]
        # In a large workspace, one package of each sort speaks for the rest.
        by_sort = {(task.name, task.script): task for task in called.tasks}
        sample = list(by_sort.values())[:MAX_FAN_OUT]
        return [self.task(task).moved_to(folder) for task in sample]

    def _inside_task(self, task: Task, arguments: Sequence[str]) -> Trace:
        if task.is_up_to_date:
            return only(UP_TO_DATE, f"{task.name} exists, and is not .PHONY")
        parts = self._prerequisites(task)
        if task.asks_first:
            parts.append(only(ASKS_FIRST, task.invocation))
        if task.platforms != PLATFORMS:
            parts.append(only(ONE_PLATFORM, task.invocation))
        folder = join(task.dir, task.script_dir)
        if not self.repo.is_folder(folder):
            folder = task.dir
        own = self.script(task.script, folder, arguments)
        if _is_made_by_a_prerequisite(task, own):
            own = own.without(CALLS_MISSING)
        trace = combined([*parts, _with_build_as_type_check(self.repo, task, own)])

        # An empty rule of make does nothing. Any other empty task is in another language.
        has_hidden_body = not task.script.strip() and not task.needs and task.runner != "make"
        has_hidden_needs = not trace.work and any("$" in need for need in task.needs)
        if own.has(UNREADABLE) or has_hidden_body or has_hidden_needs:
            return self._with_guess(trace, own, _name_to_guess_from(task), task.dir)
        return trace

    def _prerequisites(self, task: Task) -> list[Trace]:
        """Return the trace of each task that runs before this one."""
        task_list = list_for(self.repo, task.dir, task.runner) if task.needs else None
        if task_list is None:
            return []
        needed = tasks_named(task_list, task.needs).tasks
        if task.runner != "task":
            return [self.task(other) for other in needed]
        # Task skips a prerequisite that is for another platform. That matters only if it leaves
        # some platform with no work.
        parts = []
        served: set[str] = set()
        for other in needed:
            if other.platforms:
                parts.append(self.task(other))
                if parts[-1].work:
                    served.update(other.platforms)
        if served and served != PLATFORMS:
            return parts
        return [part.without(ONE_PLATFORM) for part in parts]

    def _with_guess(self, trace: Trace, own: Trace, name: str, folder: str) -> Trace:
        """Return the trace with what the name promises, which an unreadable part may be doing."""
        guess = guess_from_name(self.repo, name, folder)
        keeps_promise = any(trace.doing(work.job) for work in guess.work)
        if keeps_promise or own.doing(effects.TEST, *STATIC_CHECKS):
            return trace
        return combined([trace, guess])

    # The project's own scripts

    def _script_file(self, word: str, folder: str) -> str:
        """Return the path of the script that a command's first word starts, or nothing."""
        if "/" not in word or self._is_launcher(word):
            return ""
        path = join(folder, without_leading_variable(word))
        if not self.repo.is_file(path):
            return ""
        if path.endswith((".sh", ".ps1")) or self.repo.skim(path).startswith("#!"):
            return path
        return ""

    def _is_launcher(self, word: str) -> bool:
        """Whether a file only starts a known tool, as `./gradlew` and `bin/rspec` do."""
        return is_known(self.repo, word) and not _IN_SCRIPTS_FOLDER.search(word)

    def _file(self, path: str, arguments: Sequence[str], folder: str) -> Trace:
        if arguments and self._names_a_tool(arguments[0]) and not is_shell_script(self.repo, path):
            # A program that is handed a tool is a wrapper around it.
            return self._deeper(lambda: self.command(arguments, folder))
        subcommand = [word for word in arguments if _SUBCOMMAND.fullmatch(word)][:2]
        name = " ".join([*self._parts_to_guess_from(path, folder), *subcommand])
        identity = Identity(path, tuple(subcommand))
        inside = self._once(identity, [folder], lambda: self._inside_file(path, name, folder))
        return combined([inside, trace_options(self.repo, [name, *arguments])])

    def _names_a_tool(self, word: str) -> bool:
        """Whether a word is a tool that works with no subcommand, unlike `go`."""
        if not is_known(self.repo, word) or program_of(self.repo, word) != word:
            return False
        rules = tool_of(self.repo, word).rules
        return any(not rule.subcommands and not rule.arguments for rule in rules)

    def _parts_to_guess_from(self, path: str, folder: str) -> list[str]:
        """Return the name of a script, after that of its folder where that says something."""
        parts = path.removeprefix(f"{folder}/").split("/")[-2:]
        # `e2e/` says something about its scripts, but those in `dev/` or `ui/` need not watch.
        if len(parts) == 2 and effects.WATCH in suggestions(self.repo, [parts[0]]):
            return [parts[1]]
        return parts

    def _inside_file(self, path: str, name: str, folder: str) -> Trace:
        if not is_shell_script(self.repo, path) or self.repo.is_noise(path):
            guess = guess_from_name(self.repo, name, folder)
            # A Python project's `runtests.py` is for its Python, and leaves any JavaScript to npm.
            if guess.doing(effects.TEST) and language_of(path) == "python":
                return self._for_main_language(guess, "python")
            return guess
        inside = self.script(self.repo.text(path), folder)
        if inside.has(UNREADABLE):
            return self._with_guess(inside, inside, name, folder)
        return inside

    def _for_main_language(self, trace: Trace, language: str) -> Trace:
        if main_language(self.repo) != language:
            return trace
        return trace._replace(work=tuple(one._replace(languages=(language,)) for one in trace.work))

    # Programs

    def _program(self, words: Sequence[str], folder: str) -> Trace | None:
        """Return the trace of a call that is no task, or None if the catalogue cannot say."""
        if words[0] in PYTHON_MODULES:
            return None
        if words[0] == pre_commit.PROGRAM:
            return pre_commit.trace_pre_commit(self.repo, words, folder)
        if wrapped := unwrap(self._catalogue, words):
            return self._deeper(lambda: self._wrapped(wrapped, folder))
        known = trace_tool(self.repo, words, folder)
        if known is not None:
            known = with_settings(self.repo, known, words, folder)
            if known.work or known.has(effects.REWRITE):
                known = known._replace(calls=(TracedCall(tuple(words), known.identity),))
            return known
        tool = tool_of(self.repo, words[0])
        if tool.operands_are_commands:
            return self._deeper(lambda: self._each_operand(words[1:], folder))
        if tool.plumbing:
            return Trace()
        return None

    def _wrapped(self, wrapped: Wrapped, folder: str) -> Trace:
        folder = self._moved(folder, wrapped.folder)
        if wrapped.script:
            trace = self.script(wrapped.script, folder)
        elif wrapped.name == "python" and wrapped.words[0] in PYTHON_MODULES:
            trace = trace_tool(self.repo, wrapped.words, folder) or Trace()
        elif wrapped.is_plain:
            trace = self._started(wrapped.words, folder)
        else:
            trace = self._started(self._likely_command(wrapped.words, folder), folder)
        trace = with_variables(self.repo, trace, wrapped.variables)
        for effect in wrapped.wrapper.does:
            trace = trace.adding(effect, wrapped.name)
        # A container has files of its own.
        if effects.NEEDS_SERVICES in wrapped.wrapper.does:
            return trace.without(CALLS_MISSING)
        return trace

    def _moved(self, folder: str, relative: str) -> str:
        target = join(folder, relative or ".")
        return target if self.repo.is_folder(target) else folder

    def _likely_command(self, words: Sequence[str], folder: str) -> Sequence[str]:
        """Return the words from the first known program or file of ours, or else all of them.

        After an option that the catalogue lacks, the first words may be that option's value.
        """
        for position, word in enumerate(words):
            if word.startswith("-") or word == "." or "=" in word.partition(" ")[0]:
                continue
            if " " in word or is_known(self.repo, word) or self.repo.is_file(join(folder, word)):
                return words[position:]
        return words

    def _started(self, words: Sequence[str], folder: str) -> Trace:
        """Return the trace of what a wrapper starts: shell text, a file of ours or a program."""
        if " " in words[0]:
            return self.script(words[0], folder)
        path = join(folder, words[0])
        if self.repo.is_file(path) and not self._is_launcher(words[0]):
            return self._file(path, words[1:], folder)
        return self.command(words, folder)

    def _each_operand(self, words: Sequence[str], folder: str) -> Trace:
        parts = []
        for word in words:
            # A single word is more likely an option, or its value.
            if " " in word or ":" in word:
                parts.append(self.script(_SCRIPT_SHORTHAND.sub("run-s ", word), folder))
        return combined(parts)

    def _unknown(self, words: Sequence[str], as_written: str, folder: str) -> Trace:
        """Return the little that can be said of a call which no rule and no task covers."""
        call = task_call(self._catalogue, words)
        if call and call.tasks.package_scripts and call.tasks.has_other_commands:
            # `pnpm eslint` starts the installed program where there is no such script.
            if not call.names:
                return Trace()
            installed = [*call.names, *call.arguments]
            return self._deeper(lambda: self._started(installed, self._moved(folder, call.folder)))
        if _OWN_SCRIPT.match(as_written):
            return only(CALLS_MISSING, as_written)
        if "xtask" in words:
            return self._xtask(words, folder)
        return trace_unknown(self.repo, words)

    def _xtask(self, words: Sequence[str], folder: str) -> Trace:
        """Return a guess from the name. `cargo xtask test` is written in Rust, and is not read."""
        after = [word for word in words[words.index("xtask") :] if word not in ("xtask", "--")]
        name = after[0] if after else ""
        guess = guess_from_name(self.repo, name, folder)
        return guess._replace(identity=Identity("xtask", (name,), folder))


@per_repo
def tracer(repo: Repo) -> Tracer:
    return Tracer(repo)


def _with_build_as_type_check(repo: Repo, task: Task, own: Trace) -> Trace:
    """Return the trace with `tsc --build` as the type check, if the task is named for that."""
    if jobs_named(repo, name_words(task.name)) != [effects.TYPECHECK]:
        return own
    work = []
    for one in own.work:
        is_checker = any(effects.TYPECHECK in rule.does for rule in tool_of(repo, one.tool).rules)
        if one.job == effects.BUILD and is_checker:
            one = one._replace(job=effects.TYPECHECK)
        work.append(one)
    return own._replace(work=tuple(work))


def _identity_of(task: Task) -> Identity:
    if task.runner == "scripts":
        return Identity(join(task.dir, task.name))
    return Identity(task.runner, (task.name,), task.dir)


def _name_to_guess_from(task: Task) -> str:
    if task.runner == "scripts":
        return name_of(task.name)
    if task.runner == "make" and task.name == "check":
        return "test"  # The GNU convention.
    return task.name


def _lacks_an_ignored_file(repo: Repo, trace: Trace, folder: str) -> bool:
    missing = trace.side_effects.get(CALLS_MISSING, "")
    return "/" in missing and is_ignored(repo, join(folder, missing))


def _is_made_by_a_prerequisite(task: Task, own: Trace) -> bool:
    """Whether a prerequisite is the recipe that fetches or writes the script which is absent."""
    if not own.has(CALLS_MISSING):
        return False
    path = join(".", own.side_effects[CALLS_MISSING])
    return any(f"{path}/".startswith(f"{need}/") for need in task.needs)
