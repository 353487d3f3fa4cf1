"""Python code that is written out in the call, after `-c` or as a here-document."""

from agentteam.runtime.guard.effects import ANYTHING, Effect
from agentteam.runtime.guard.programs.arguments import CautiousArguments
from agentteam.runtime.guard.programs.command import ShellCommand
from agentteam.runtime.guard.programs.mentions import files_read

_MAX_CODE = 20_000


def python_effects(command: ShellCommand) -> list[Effect] | None:
    """The files that the code reads, or None if there is no such code or it may do more."""
    arguments = CautiousArguments(command.arguments, command.tool.options)
    if not arguments.has_only(("-c", *command.tool.options.flags)):
        return None
    if given := arguments.values(["-c"]):
        code = given[0]  # What follows it is for the code, even another `-c`.
    elif not arguments.operands or arguments.operands[0] == "-":
        code = command.document
    else:
        return None
    if not code or ANYTHING in code or len(code) > _MAX_CODE:
        return None
    from agentteam.runtime.guard.programs.python_syntax import strings_if_only_reading

    strings = strings_if_only_reading(code)
    if strings is None:
        return None
    return files_read(command, strings + arguments.all_operands)
