"""Commands that start another command: `timeout 60 uv run pytest` comes down to `pytest`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from agentteam.commands.catalogue import Catalogue
from agentteam.commands.classify import classify, leading_phrase
from agentteam.commands.options import Arguments, joined_options
from agentteam.commands.tool_model import Options, Tool, Wrapper

_ASSIGNMENT = re.compile(r"\w+=")


class Wrapped(NamedTuple):
    name: str
    """The program with its subcommand, such as `uv run`."""
    wrapper: Wrapper
    words: list[str]
    """The command that is started. It is empty where the wrapper is given a `script`."""
    script: str
    """The command as shell text, as in `sops exec-env secrets.env 'make test'`."""
    variables: dict[str, str]
    folder: str
    """Where the command runs, from the wrapper's own folder, or nothing."""
    is_plain: bool
    """Every option is known to be harmless. If not, `words` may start at an option's value."""
    packages: list[str]
    """What it downloads for the command, each as it was given, such as `pytest>=8`."""


def unwrap(catalogue: Catalogue, words: Sequence[str]) -> Wrapped | None:
    """The command that a call starts, one level down, or None if it starts none."""
    program = catalogue.program_of(words[0])
    tool = catalogue.tool(program)
    if tool is None:
        return None
    for wrapper in tool.wraps:
        wrapped = _unwrap_as(program, tool, wrapper, list(words[1:]))
        if wrapped and not _has_closer_rule(catalogue, words, wrapped):
            return wrapped
    return None


def _has_closer_rule(catalogue: Catalogue, words: Sequence[str], wrapped: Wrapped) -> bool:
    """Whether a rule says more of the call than the wrapper does, as for `go tool cover`."""
    found = classify(catalogue, words)
    if found is None:
        return False
    for action in found.actions:
        if len(action.name) > len(wrapped.name):
            return True
        if action.name == wrapped.name and action.rule and action.rule.arguments:
            return True
    return False


def _unwrap_as(program: str, tool: Tool, wrapper: Wrapper, words: list[str]) -> Wrapped | None:
    options = joined_options(tool.options, wrapper.options)._replace(end_at_operand=True)
    subcommand: list[str] = []
    if wrapper.subcommands:
        leading = Arguments(words, options)
        found = leading_phrase(wrapper.subcommands, leading.operands)
        if found is None:
            return None
        subcommand = found
        start = leading.operand_positions[0]
        words = words[:start] + words[start + len(subcommand) :]

    own_words, command = _split_at_command(wrapper, options, words)
    variables = {}
    while command and _ASSIGNMENT.match(command[0]):
        name, _, value = command.pop(0).partition("=")
        variables[name] = value
    if not command:
        return None
    script = ""
    if len(command) == 1 and " " in command[0].strip() and not wrapper.runs_file:
        script = command.pop()
    own = Arguments(own_words, options._replace(end_at_operand=False))
    name = " ".join([program, *subcommand])
    is_plain = not own.unknown_options
    packages = own.values(wrapper.package_options)
    return Wrapped(name, wrapper, command, script, variables, own.folder, is_plain, packages)


def _split_at_command(
    wrapper: Wrapper, options: Options, words: list[str]
) -> tuple[list[str], list[str]]:
    """The wrapper's own words, and the command."""
    for position, word in enumerate(words):
        if word not in wrapper.command_after:
            continue
        before = Arguments(words[:position], options._replace(end_at_operand=False))
        # With more operands than this, the command has begun and the marker is its own.
        if len(before.operands) <= wrapper.own_operands + len(before.unknown_options):
            return words[:position], words[position + 1 :]
    if wrapper.needs_marker:
        return words, []
    arguments = Arguments(words, options)
    command = (arguments.operands or arguments.after_dashes)[wrapper.own_operands :]
    return words[: len(words) - len(command)], command
