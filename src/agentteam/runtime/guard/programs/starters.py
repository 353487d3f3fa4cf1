"""Commands that start other commands: wrappers, interpreters, shells, xargs and find."""

import re
from itertools import pairwise, takewhile

from agentteam.commands import effects as does
from agentteam.commands.tasks import task_call
from agentteam.commands.wrappers import Wrapped, unwrap
from agentteam.runtime.guard.effects import (
    A_NAME,
    ANYTHING,
    Effect,
    Kind,
    doing,
    is_known,
    on,
    only,
)
from agentteam.runtime.guard.places import joined, typical_name
from agentteam.runtime.guard.programs.arguments import getopt, may_hide_options
from agentteam.runtime.guard.programs.command import ShellCommand
from agentteam.runtime.guard.programs.declared import is_plain_wrapper
from agentteam.runtime.guard.programs.mentions import mentioned_files
from agentteam.runtime.guard.programs.tools import (
    as_check,
    handed_to_git,
    is_publishing_script,
    is_test_script,
)

_IN_SCRIPTS_FOLDER = r"(\./)?(scripts?|bin|tools|hack)/"
_TASK_NAME = r"[\w:-]+"
_MAX_FOUND_PATHS = 20


def wrapper_effects(command: ShellCommand) -> list[Effect] | None:
    """The effects of a wrapper with what it starts, or None if the command is no wrapper."""
    catalogue = command.project.catalogue
    wrapped = unwrap(catalogue, command.words)
    if wrapped is None or _names_a_task(command, wrapped):
        return None
    is_plain = is_plain_wrapper(catalogue, wrapped)
    if wrapped.wrapper.runs_file and not is_plain:
        return _interpreter_effects(command, wrapped) + mentioned_files(command)

    if wrapped.script:
        effects = command.follow_script(wrapped.script, joined(command.cwd, wrapped.folder))
        is_plain = is_plain and not wrapped.variables
    else:
        first, *rest = wrapped.words
        # `python -m pip_audit` is the program `pip-audit`.
        if command.program == "python" and not catalogue.knows(first):
            first = first.replace("_", "-")
        effects = command.starts([first, *rest], wrapped.folder, wrapped.variables)

    if does.NEEDS_SERVICES in wrapped.wrapper.does:
        # The files in a container are not the project's, but a push from there is a push.
        outward = only(effects, Kind.OUTWARD, Kind.COMMIT)
        effects = doing(*[effect.kind for effect in outward])
        effects += handed_to_git(command) + mentioned_files(command)
    if not is_plain:
        effects += doing(Kind.RUN)
    return effects


def _names_a_task(command: ShellCommand, wrapped: Wrapped) -> bool:
    """Whether `pdm run test` and its like ask for a task of the project, and not a program."""
    catalogue = command.project.catalogue
    if not wrapped.words or not re.fullmatch(_TASK_NAME, wrapped.words[0]):
        return False
    name = wrapped.words[0]
    task = task_call(catalogue, command.words)
    if task is None or task.names != [name]:
        return False
    is_ours = name == "agentteam" or name in command.project.policy.client_programs
    return name == "test" or not (catalogue.knows(name) or is_ours)


def _interpreter_effects(command: ShellCommand, wrapped: Wrapped) -> list[Effect]:
    """The effects of running a source file. It may do anything, so we go by its name."""
    catalogue = command.project.catalogue
    path = wrapped.words[0]
    if wrapped.is_plain and is_test_script(command, path):
        return as_check(command, wrapped.words[1:])
    if re.match(_IN_SCRIPTS_FOLDER, path) and is_publishing_script(command, path):
        return doing(Kind.OUTWARD)
    if _starts_another_client(command, path):
        return doing(Kind.STEER)
    effects = doing(Kind.RUN) + handed_to_git(command)
    if catalogue.knows(catalogue.program_of(path)):
        effects += only(command.starts(wrapped.words), Kind.OUTWARD, Kind.REWRITE)
    return effects


def _starts_another_client(command: ShellCommand, path: str) -> bool:
    """Whether a script belongs to an installed plugin, and is named after a coding client."""
    path = path.replace("\\", "/")
    first_word = re.split(r"[-_.]", path.rpartition("/")[2])[0]
    return "/.claude/plugins/" in path and first_word in command.project.policy.client_programs


def shell_effects(command: ShellCommand) -> list[Effect]:
    """The effects of `sh -c TEXT`, `sh FILE`, or a shell that is fed its script."""
    words = ["-c" if word.lower() == "-command" else word for word in command.arguments]
    arguments = getopt(words, ["-o", "-O"], end_at_operand=True)
    operands = arguments.all_operands
    if arguments.has(["-c"]) and operands:
        effects = command.follow_script(operands[0], command.cwd)
        is_powershell = command.program in ("pwsh", "powershell")
        has_plain_options = arguments.has_only(["-c", "-e", "-u", "-x", "-l", "-o"])
        if is_powershell or not has_plain_options or not is_known(operands[0]):
            effects += doing(Kind.UNCLEAR)
        return effects

    only_checks_syntax = arguments.has(["-n"]) and arguments.has_only(["-n"])
    if only_checks_syntax or words == ["--version"]:
        return []
    if not operands:
        return command.follow_script(command.stdin, command.cwd) + doing(Kind.RUN)
    path, *rest = operands
    if "/" not in path:
        path = f"./{path}"
    return command.starts([path, *rest])


def xargs_effects(command: ShellCommand) -> list[Effect]:
    """The effects of the command that xargs builds from its input."""
    options = command.tool.wraps[0].options
    arguments = getopt(command.arguments, options.takes_value + options.risky, end_at_operand=True)
    line = command.piped_line
    if arguments.has(options.risky):
        line = ANYTHING  # The lines come from a file.
    words = arguments.all_operands or ["echo"]

    placeholders = arguments.values(["-I"])
    if arguments.has(["-i", "--replace"]):
        placeholders.append("{}")
    if placeholders:
        return command.starts([word.replace(placeholders[0], line) for word in words])
    # Two lines, so that `cp` and `mv` have both a source and a target.
    return command.starts([*words, line, line])


def find_effects(command: ShellCommand) -> list[Effect]:
    """What find's actions do to the paths that it may find."""
    words = [word for word in command.arguments if word not in ("-H", "-L", "-P")]
    folders = list(takewhile(lambda word: not word.startswith(("-", "(", "!")), words))
    found = _found_paths(folders or ["."], words)
    effects = []
    if may_hide_options(words):
        effects += doing(Kind.UNCLEAR)

    expression = iter(words[len(folders) :])
    for word in expression:
        if word in ("-exec", "-execdir", "-ok", "-okdir"):
            inner = list(takewhile(lambda part: part not in (";", "+"), expression))
            folder = ANYTHING if word.endswith("dir") else ""
            for path in found:
                effects += command.starts([part.replace("{}", path) for part in inner], folder)
        elif word == "-delete":
            effects += on(Kind.REMOVE, found)
        elif word in ("-fprint", "-fprint0", "-fprintf", "-fls"):
            effects += on(Kind.WRITE, [next(expression, ANYTHING)])
    return effects


def _found_paths(folders: list[str], words: list[str]) -> list[str]:
    """Stand-ins for what find finds. Without a test of the name, that is each whole folder."""
    names = []
    for test, pattern in pairwise(words):
        if test in ("-name", "-iname", "-path", "-regex"):
            start = A_NAME if "*" in pattern else ""
            names.append(start + typical_name(pattern))
    if {"-not", "!", "-prune"}.intersection(words):
        names = [A_NAME]
    elif {"-o", "-or"}.intersection(words):
        names = [A_NAME, *names]

    if not names and "-empty" in words:
        return [f"{folder}/{A_NAME}" for folder in folders]
    if not names:
        return folders
    paths = []
    for folder in folders[:_MAX_FOUND_PATHS]:
        paths += [f"{folder}/{A_NAME}/{name}" for name in names]
    return paths[:_MAX_FOUND_PATHS]
