"""The effects of one command, once its words are known."""

import re
from collections.abc import Callable
from importlib import import_module

from agentteam.commands.classify import variable_effects
from agentteam.runtime.guard.effects import Effect, Kind, doing, is_known, on, only, shown
from agentteam.runtime.guard.places import joined
from agentteam.runtime.guard.programs import starters
from agentteam.runtime.guard.programs.arguments import getopt
from agentteam.runtime.guard.programs.command import ShellCommand
from agentteam.runtime.guard.programs.files import file_effects
from agentteam.runtime.guard.programs.meaning import harmful_kinds
from agentteam.runtime.guard.programs.mentions import mentioned_files
from agentteam.runtime.guard.programs.tools import is_test_script, tool_effects
from agentteam.runtime.guard.programs.variables import is_folder_of_tools, is_harmless_variable

_MAX_WRAPPERS = 12
# The scripts that a tool makes in a project, and that start that tool.
_LAUNCHER = r"(\./)?(gradlew|mvnw|millw?|pants|manage\.py|artisan|bin/(rails|rake|rspec|rubocop))"
# `set -euo pipefail` and its like, which only make a script stricter.
_STRICT_MODE = r"set( [-+][euxv]*(o (pipefail|errexit|nounset))?)+"
# The kinds that are guessed from a name, which the repository's own word replaces.
_GUESSED = (Kind.RUN, Kind.REWRITE, Kind.ALTER, Kind.CHECK, Kind.DOCS, Kind.BUILD, Kind.PACKAGE)
_OUR_LOOKING_COMMANDS = ("status", "check", "probe", "roles", "workflows", "doctor", "can")
_OUR_COMMANDS_WITH_DRY_RUN = ("undo", "init", "update", "context", "remove")


# The module and the function for each program. A module is imported only when a call needs it,
# because the client waits for the hook.
_ANALYSED_WITH_COMMAND = {
    "curl": ("network", "curl_effects"),
    "find": ("starters", "find_effects"),
    "gh": ("forges", "forge_effects"),
    "git": ("git", "git_effects"),
    "glab": ("forges", "forge_effects"),
    "node": ("inline_node", "node_effects"),
    "python": ("inline_python", "python_effects"),
    "wget": ("network", "request_effects"),
    "xargs": ("starters", "xargs_effects"),
}
_ANALYSED_BY_ARGUMENTS = {
    "dd": ("files", "dd_effects"),
    "mktemp": ("files", "mktemp_effects"),
    **dict.fromkeys(("awk", "gawk", "mawk", "nawk"), ("stream_editors", "awk_effects")),
    **dict.fromkeys(("perl", "ruby"), ("stream_editors", "in_place_effects")),
    **dict.fromkeys(("sed", "gsed"), ("stream_editors", "sed_effects")),
}


def command_effects(command: ShellCommand) -> list[Effect]:
    """Every effect of the command, each with its subject."""
    if command.depth > _MAX_WRAPPERS:
        return [Effect(Kind.UNREADABLE, "it is too deeply nested")]
    effects = []
    if command.words:
        command.project.calls.append(tuple(command.words))
        effects = _program_effects(command)
        if not _is_in_expected_place(command) and not is_test_script(command, command.words[0]):
            effects += doing(Kind.RUN)
        effects = _as_declared(command, effects)
    effects += _variable_effects(command)
    return [_with_subject(effect, command) for effect in effects]


def _program_effects(command: ShellCommand) -> list[Effect]:
    effects = _analysed_effects(command)
    if effects is None:
        effects = starters.wrapper_effects(command)
    if effects is not None:
        return effects
    if not command.tool.files:
        return tool_effects(command) + mentioned_files(command)
    effects = file_effects(command.tool, command.arguments, command.cwd)
    if only(effects, Kind.RUN):
        effects += mentioned_files(command)
    return effects


def _analysed_effects(command: ShellCommand) -> list[Effect] | None:
    """The effects of a program that takes more than data to understand. None for any other."""
    program = command.program
    words = command.arguments
    if command.tool.is_shell:
        return starters.shell_effects(command)
    if program in command.project.policy.client_programs:
        return [] if words in (["--version"], ["--help"]) else doing(Kind.STEER)
    if program in _ANALYSED_WITH_COMMAND:
        return _imported(*_ANALYSED_WITH_COMMAND[program])(command)
    if program in _ANALYSED_BY_ARGUMENTS:
        return _imported(*_ANALYSED_BY_ARGUMENTS[program])(words)
    if program == "agentteam":
        return _agentteam_effects(words)
    return _builtin_effects(command)


def _imported(module: str, function: str) -> Callable[..., list[Effect] | None]:
    """A function from a module beside this one."""
    analyses = import_module(f"{__package__}.{module}")
    found: Callable[..., list[Effect] | None] = getattr(analyses, function)
    return found


def _builtin_effects(command: ShellCommand) -> list[Effect] | None:
    """The effects of those of the shell's own commands that run text or change the shell."""
    words = command.arguments
    match command.program:
        case "eval":
            return command.follow_script(" ".join(words), command.cwd) + doing(Kind.RUN)
        case "trap" if words:
            return command.follow_script(words[0], command.cwd) + doing(Kind.RUN)
        case "source" | ".":
            return on(Kind.READ, words[:1]) + doing(Kind.RUN)
        case "set" if re.fullmatch(_STRICT_MODE, " ".join(command.words)):
            return []
        case "printf" if words and words[0].startswith("-v"):  # It sets a variable.
            return doing(Kind.UNCLEAR)
    return None


def _agentteam_effects(words: list[str]) -> list[Effect]:
    if not words:
        return doing(Kind.STEER)
    if words == ["--version"] or words[-1] in ("--help", "-h"):
        return []
    # `verify` runs the checks. With `--fresh` it also installs, and a path may be another project.
    verify = getopt(words, ["--timeout"])
    is_plain = verify.has_only(["--yes", "-y", "--json", "--timeout"])
    if is_plain and verify.all_operands in (["verify"], ["verify", "."]):
        return doing(Kind.CHECK)
    arguments = getopt(words)
    looks = words[0] in _OUR_LOOKING_COMMANDS and not arguments.has(["--abandon"])
    previews = words[0] in _OUR_COMMANDS_WITH_DRY_RUN and "--dry-run" in words
    if (looks or previews) and not arguments.may_hide_options:
        return []
    return doing(Kind.STEER)


def _is_in_expected_place(command: ShellCommand) -> bool:
    """Whether a program with a well-known name may be expected to be that program."""
    path = command.words[0].replace("\\", "/")
    if not is_known(path):
        return False
    folder, slash, _ = path.rpartition("/")
    if not slash or is_folder_of_tools(command.project.catalogue, folder):
        return True
    return bool(re.fullmatch(_LAUNCHER, path))


def _as_declared(command: ShellCommand, effects: list[Effect]) -> list[Effect]:
    """What the repository says of its own command counts for more than what its name suggests."""
    if _only_adds_for_the_set_up(command):
        return doing(Kind.SET_UP)
    kinds = {effect.kind for effect in effects}
    if kinds.isdisjoint(_GUESSED):
        return effects
    exactly = Kind.REWRITE in kinds or Kind.OUTPUT in kinds
    declared = command.project.declared.kind_of(command.words, command.cwd, exactly=exactly)
    if declared is None:
        return effects
    if declared == Kind.BUILD and kinds & {Kind.PACKAGE, Kind.REWRITE}:
        declared = Kind.PACKAGE
    # A check stays a check, though it is also a step of the release, the set-up or a build.
    if declared == Kind.OUTWARD and Kind.RUN not in kinds:
        return effects
    if declared in (Kind.SET_UP, Kind.BUILD, Kind.DOCS) and kinds <= {Kind.CHECK, Kind.MENTION}:
        return effects
    # The repository's own command may write its report where it likes.
    replaced = (*_GUESSED, Kind.OUTPUT) if exactly else _GUESSED
    return [effect for effect in effects if effect.kind not in replaced] + doing(declared)


def _only_adds_for_the_set_up(command: ShellCommand) -> bool:
    """Whether it is the set-up's own `mkdir -p`, or half of `test -e .env || cp -n SAMPLE .env`.

    None of these shows or replaces a file that is there.
    """
    if list(command.words[:2]) not in (["test", "-e"], ["cp", "-n"], ["mkdir", "-p"]):
        return False
    return command.project.declared.kind_of(command.words, command.cwd, exactly=True) == Kind.SET_UP


def _variable_effects(command: ShellCommand) -> list[Effect]:
    project = command.project
    effects = []
    for name, value in command.variables.items():
        if project.declared.sets(name, value, command.cwd):
            continue
        effects += doing(*harmful_kinds(variable_effects(project.catalogue, {name: value})))
        if not is_harmless_variable(project.catalogue, name, value, exported=True):
            cause = f"it sets {name}, which may change what the program does"
            effects.append(Effect(Kind.UNCLEAR, cause))
    return effects


def _with_subject(effect: Effect, command: ShellCommand) -> Effect:
    """The effect with a whole path or the command's text, unless an inner command gave it one."""
    if effect.words or effect.kind == Kind.UNREADABLE:
        return effect
    text = " ".join(command.words)
    if effect.kind == Kind.UNCLEAR:
        subject = effect.subject or f"what {shown(text)} does depends on text that it cannot read"
    elif effect.subject:
        subject = joined(command.cwd, effect.subject)
    else:
        subject = text
    return Effect(effect.kind, subject, tuple(command.words))
