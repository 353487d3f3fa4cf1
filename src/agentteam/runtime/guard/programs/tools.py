"""Checks, builds, publishers and unknown programs: what the catalogue's rules say of a command."""

import os
import re
from collections.abc import Sequence

from agentteam.commands import effects as does
from agentteam.commands.classify import Classification, classify, option_effects
from agentteam.commands.options import Arguments
from agentteam.commands.tasks import task_call
from agentteam.runtime.guard.effects import Effect, Kind, doing, is_known, on, only
from agentteam.runtime.guard.places import below, joined, locate
from agentteam.runtime.guard.programs.arguments import may_hide_options
from agentteam.runtime.guard.programs.command import ShellCommand
from agentteam.runtime.guard.programs.meaning import (
    effects_of_options,
    harmful_kinds,
    kind_of_task,
    kinds_of,
    output_paths,
)

# Any program that is given only one of these prints something and ends.
_ASKS_ABOUT_ITSELF = (["--version"], ["-version"], ["-V"], ["--help"])
_HELP_OF_SUBCOMMAND = r"[a-z][a-z-]*( [a-z][a-z-]*)? --help"


def tool_effects(command: ShellCommand) -> list[Effect]:
    """The effects of a command that is no wrapper, and that no analysis of our own covers."""
    if command.arguments in _ASKS_ABOUT_ITSELF:
        return []
    catalogue = command.project.catalogue
    found = classify(catalogue, command.words)
    task = task_call(catalogue, command.words)
    if found and (found.is_certain or found.tool.goals or not task):
        effects = _classified_effects(command, found)
    elif task:
        from agentteam.runtime.guard.programs.tasks import task_effects  # Few calls need it.

        effects = task_effects(command, task)
        if found:
            effects += doing(*harmful_kinds(found.does))
    else:
        effects = _unknown_program_effects(command)
    if may_hide_options(command.arguments):
        effects += doing(Kind.UNCLEAR)
    return effects


def is_publishing_script(command: ShellCommand, path: str) -> bool:
    """Whether a script of the project has a name such as `release.sh`."""
    name = re.split(r"[/\\]", path)[-1].partition(".")[0]
    return kind_of_task(command.project.catalogue, name) == Kind.OUTWARD


def is_test_script(command: ShellCommand, path: str) -> bool:
    """Whether a file is one of the project's tests, which can also be started by itself."""
    from agentteam.commands.test_files import is_test_path

    project = command.project
    place = locate(joined(command.cwd, path), project.root, project.policy.related_repos)
    if not place.repo or not is_known(place.path):
        return False
    if not is_test_path(project.catalogue, place.path):
        return False
    name = place.path.rpartition("/")[2].rpartition(".")[0]
    # A helper such as `tests/update_snapshots.py` is no test.
    return kind_of_task(project.catalogue, name) == Kind.CHECK


def as_check(command: ShellCommand, arguments: list[str]) -> list[Effect]:
    """The effects of a check, with what these arguments add to it."""
    added = effects_of_options(command.project.catalogue, command.program, arguments)
    return doing(Kind.CHECK) + added


def _classified_effects(command: ShellCommand, found: Classification) -> list[Effect]:
    outputs = []
    if does.WRITE_OUTPUT in found.does:
        outputs = output_paths(command.project.catalogue, command.program, command.arguments)
    kinds = []
    for action in found.actions:
        if action.rule or not action.goal:
            # Where the output goes is judged by its path, if we know that.
            others = [effect for effect in action.does if effect != does.WRITE_OUTPUT]
            kinds += kinds_of(others if outputs else action.does)
        elif action.goal != "clean" or len(found.actions) == 1:
            from agentteam.runtime.guard.programs.tasks import kind_of_named_task

            # A goal that no rule covers is the project's own. `clean` before another is harmless.
            kinds += [kind_of_named_task(command, action.goal), *harmful_kinds(action.does)]
    if does.LINT in found.does and _is_configured_to_rewrite(command, found.operands):
        kinds.append(Kind.REWRITE)
    is_refused_anyway = bool(harmful_kinds(found.does))
    if not found.actions or not (found.is_certain or is_refused_anyway):
        kinds.append(Kind.RUN)
    if Kind.REWRITE in kinds and _formats_only_its_operands(command, found):
        return on(Kind.REFORMAT, found.operands)
    return doing(*kinds) + on(Kind.OUTPUT, outputs)


def _is_configured_to_rewrite(command: ShellCommand, operands: Sequence[str]) -> bool:
    """Whether a linter reaches a folder in which its config turns fixing on."""
    project = command.project
    for config in project.policy.rewriting_configs:
        is_overruled = any(word in config.unless_arguments for word in command.arguments)
        if config.program != command.program or is_overruled:
            continue
        for path in (".", *operands):
            place = locate(joined(command.cwd, path), project.root, ()).path
            if "." in (place, config.dir) or below(place, config.dir) or below(config.dir, place):
                return True
    return False


def _formats_only_its_operands(command: ShellCommand, found: Classification) -> bool:
    """Whether a formatter is given existing paths, and no option that could widen its reach."""
    rule = found.actions[0].rule
    if not rule or not rule.formats_operands or not found.operands:
        return False
    arguments = Arguments(command.arguments, found.tool.options)
    for option in arguments.options:
        added = option_effects(command.project.catalogue, command.program, [option.name])
        is_listed = option.name in (*found.tool.options.flags, *rule.arguments)
        if not is_listed and added != [does.REWRITE]:
            return False
    for path in found.operands:
        is_whole_project = not path.strip("./")
        if is_whole_project or not os.path.exists(joined(command.cwd, path)):
            return False
    return not arguments.after_dashes


def _unknown_program_effects(command: ShellCommand) -> list[Effect]:
    path = command.words[0]
    if "/" in path and is_test_script(command, path):
        return as_check(command, command.arguments)
    if "/" in path and is_publishing_script(command, path):
        return doing(Kind.OUTWARD)
    is_unknown = not command.project.catalogue.knows(command.program)
    if is_unknown and re.fullmatch(_HELP_OF_SUBCOMMAND, " ".join(command.arguments)):
        return []
    return doing(Kind.RUN) + handed_to_git(command) + _rewriting_options(command)


def _rewriting_options(command: ShellCommand) -> list[Effect]:
    """A rewrite, if the call has `--fix` or `--write`, which `watch` must not let through."""
    if "--fix" in command.arguments or "--write" in command.arguments:
        return doing(Kind.REWRITE)
    return []


def handed_to_git(command: ShellCommand) -> list[Effect]:
    """A commit or push among the arguments, since any program may be a wrapper."""
    if "git" not in command.arguments[:-1]:
        return []
    inner = command.starts(command.arguments[command.arguments.index("git") :])
    return doing(*[effect.kind for effect in only(inner, Kind.COMMIT, Kind.OUTWARD)])
