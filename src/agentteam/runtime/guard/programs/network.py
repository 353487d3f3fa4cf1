"""curl, which may only read from a server, or send something to one."""

import re

from agentteam.runtime.guard.effects import ANYTHING, Effect, Kind, doing
from agentteam.runtime.guard.programs.arguments import CautiousArguments
from agentteam.runtime.guard.programs.command import ShellCommand
from agentteam.runtime.guard.programs.files import file_effects
from agentteam.runtime.guard.programs.mentions import mentioned_files

_METHOD = ("-X", "--request")
_SENDS_DATA = ("-d", "-F", "-T", "--data", "--form", "--json", "--upload-file")
_WEB_ADDRESS = r"https?://"
# This machine, or a name without a dot, such as that of a container beside it.
_LOCAL_ADDRESS = (
    r"(https?://)?+([\w-]+|127(\.\d+){3}|0\.0\.0\.0|\[::1\]|host\.docker\.internal"
    r"|[\w.-]+\.(localhost|local|test))(:[^/@]+)?([/?]|$)"
)


def curl_effects(command: ShellCommand) -> list[Effect]:
    if command.arguments in (["--version"], ["-V"], ["--help"]):
        return []
    arguments = CautiousArguments(command.arguments, command.tool.options)
    other_hosts = []
    for address in arguments.all_operands:
        if re.match(_WEB_ADDRESS, address) and not re.match(_LOCAL_ADDRESS, address):
            other_hosts.append(address)

    effects = file_effects(command.tool, command.arguments, command.cwd)
    if _only_reads(arguments):
        effects = [effect for effect in effects if effect.kind != Kind.RUN]
        return effects + doing(Kind.FETCH) if other_hosts else effects
    # Where the host comes from a variable, it is most often the server under test.
    if _sends(arguments) and any(f"//{ANYTHING}" not in address for address in other_hosts):
        effects += doing(Kind.OTHER_HOST)
    return effects + mentioned_files(command)


def _sends(arguments: CautiousArguments) -> bool:
    if any(method.upper() not in ("GET", "HEAD") for method in arguments.values(_METHOD)):
        return True
    has_data = any(option.name.startswith(_SENDS_DATA) for option in arguments.options)
    return has_data and not arguments.has(["-G", "--get"])


def _only_reads(arguments: CautiousArguments) -> bool:
    """Whether it is a plain GET, with nothing in it that comes from a file or a variable."""
    if arguments.unknown_options or _sends(arguments):
        return False
    for word in arguments.words:
        if ANYTHING in word or word.startswith("@") or "%output" in word:
            return False
    for address in arguments.all_operands:
        if not re.match(_WEB_ADDRESS, address) and not re.match(_LOCAL_ADDRESS, address):
            return False
    return True
