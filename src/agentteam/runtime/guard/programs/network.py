"""curl and wget, which may only read from a server, or send something to one."""

import re

from agentteam.commands.tool_model import Files
from agentteam.runtime.guard.effects import ANYTHING, Effect, Kind, doing
from agentteam.runtime.guard.programs.arguments import CautiousArguments
from agentteam.runtime.guard.programs.command import ShellCommand
from agentteam.runtime.guard.programs.files import file_effects
from agentteam.runtime.guard.programs.mentions import mentioned_files

_WEB_ADDRESS = r"https?://"
_ADDRESS_WITHOUT_SCHEME = r"[\w-]+(\.[\w-]+)+([:/?]|$)"
# This machine, or a name without a dot, such as that of a container beside it.
_LOCAL_ADDRESS = (
    r"(https?://)?+([\w-]+|127(\.\d+){3}|0\.0\.0\.0|\[::1\]|host\.docker\.internal"
    r"|[\w.-]+\.(localhost|local|test))(:[^/@]+)?([/?]|$)"
)


def curl_effects(command: ShellCommand) -> list[Effect]:
    """The effects of curl. Any role may use it to read from this machine."""
    if command.arguments in (["--version"], ["-V"], ["--help"]):
        return []
    arguments = CautiousArguments(command.arguments, command.tool.options)
    if not _only_reads(command.tool.files, arguments):
        return request_effects(command)
    effects = file_effects(command.tool, command.arguments, command.cwd)
    effects = [effect for effect in effects if effect.kind != Kind.RUN]
    if _other_hosts(arguments):
        effects += doing(Kind.FETCH)
    return effects


def request_effects(command: ShellCommand) -> list[Effect]:
    """The effects of a request that is not known to only read."""
    arguments = CautiousArguments(command.arguments, command.tool.options)
    effects = file_effects(command.tool, command.arguments, command.cwd)
    # Where the host comes from a variable, it is most often the server under test.
    names_other_host = any(f"//{ANYTHING}" not in address for address in _other_hosts(arguments))
    if names_other_host and _sends(command.tool.files, arguments):
        effects += doing(Kind.OTHER_HOST)
    return effects + mentioned_files(command)


def _other_hosts(arguments: CautiousArguments) -> list[str]:
    """The addresses that are not on this machine."""
    operands = arguments.all_operands
    addresses = [operand for operand in operands if re.match(_WEB_ADDRESS, operand)]
    # Among several operands, a word such as `ca.pem` may be the value of an unknown option.
    if len(operands) == 1 and re.match(_ADDRESS_WITHOUT_SCHEME, operands[0]):
        addresses = operands
    return [address for address in addresses if not re.match(_LOCAL_ADDRESS, address)]


def _sends(files: Files | None, arguments: CautiousArguments) -> bool:
    """Whether the request has a body, or a method that may change something."""
    if files is None:
        return False
    for method in arguments.values(files.method_options):
        if method.upper() not in ("GET", "HEAD"):
            return True
    # With `-G`, curl puts the data into the query of a GET.
    return arguments.has(files.send_options) and not arguments.has(["-G", "--get"])


def _only_reads(files: Files | None, arguments: CautiousArguments) -> bool:
    """Whether it is a plain GET, with nothing in it that comes from a file or a variable."""
    if arguments.unknown_options or _sends(files, arguments):
        return False
    for word in arguments.words:
        if ANYTHING in word or word.startswith("@") or "%output" in word:
            return False
    for address in arguments.all_operands:
        if not re.match(_WEB_ADDRESS, address) and not re.match(_LOCAL_ADDRESS, address):
            return False
    return True
