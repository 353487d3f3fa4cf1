"""JavaScript that is written out after `node -e`, where it plainly only reads.

We have no parser for it. But such code can act only through a few global names, so it is harmless
if each of those stands in a form that is known to read.
"""

import re

from agentteam.runtime.guard.effects import ANYTHING, Effect
from agentteam.runtime.guard.programs.arguments import CautiousArguments
from agentteam.runtime.guard.programs.command import ShellCommand
from agentteam.runtime.guard.programs.mentions import files_read

_CODE_OPTIONS = ("-e", "--eval", "-p", "--print")
_REQUIRE_FS = r"""require\(["'](node:)?fs["']\)"""
_READING_FORMS = rf"""(?x)
    require\(["'][^"'\n]+\.json["']\)
    | require\(["'](node:)?path["']\)
    | \b(const|let|var)\ fs\ ?=\ ?{_REQUIRE_FS}(?=\ *[;,\n])
    | (\bfs|{_REQUIRE_FS})\.(readFile|readdir|exists|stat)Sync\(
    | \bprocess\.(argv|versions?|platform|arch|cwd|exit|stdout\.write|stdin\.on)\b
"""
# The ways to other code, and the modules that `node -e` provides without an import. An escape can
# spell any name, and `flag` makes `readFileSync` open a file for writing.
_MAY_ACT = r"""(?x)
    \\u | \b(
        require | import | module | process | global | globalThis | this | eval | Function
        | constructor | Reflect | getPrototypeOf | fetch | WebSocket | EventSource | flag
        | fs | child_process | cluster | dgram | dns | http2? | https | inspector | net | os | repl
        | tls | trace_events | v8 | vm | wasi | worker_threads | localStorage
    )\b
"""
_STRING = r"""["'`]([^"'`\n]*)["'`]"""
_MAX_CODE = 20_000


def node_effects(command: ShellCommand) -> list[Effect] | None:
    """The files that the code reads, or None if there is no such code or it may do more."""
    arguments = CautiousArguments(command.arguments, command.tool.options)
    if not arguments.options or not arguments.has_only(_CODE_OPTIONS):
        return None
    code = "\n".join(arguments.values(_CODE_OPTIONS))
    # `node -p -e CODE` reads as if `-e` were the code.
    if not code or code.startswith("-") or ANYTHING in code or len(code) > _MAX_CODE:
        return None
    if re.search(_MAY_ACT, re.sub(_READING_FORMS, " ", code)):
        return None
    return files_read(command, re.findall(_STRING, code) + arguments.all_operands)
