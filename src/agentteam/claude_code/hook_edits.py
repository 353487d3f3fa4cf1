"""Telling our hook command from what people have made of it."""

import re

from agentteam.claude_code.hook_command import hook_command

# What version 0.1.0 wrote. It is a parse error in PowerShell.
RELEASED_COMMAND = (
    "if command -v agentteam >/dev/null; then agentteam hook; else cat >/dev/null; fi"
)
_PLAIN_CALL = "agentteam hook"
_MAX_COMMAND_LENGTH = 4000  # A longer one is not taken apart.
_WORD = r"""[^\s;&|()'`<>#]+"""
# One way to start our hook: `uv run agentteam hook`, or `cd x && bin/agentteam hook || true`.
_CALL = (
    rf"(?:cd {_WORD} && )?(?:{_WORD} ){{0,8}}(?:{_WORD})?agentteam(?:\.exe)?\"? hook"
    rf"(?: {_WORD})*?(?: 2?>>? ?{_WORD})?(?: \|\| (?:true|exit 0))?"
)
_SEPARATOR = r"\s*(?:;|&&|\n)\s*"
_ONLY_OURS = re.compile(rf"{_CALL};?")
_OURS_FIRST = re.compile(rf"{_CALL}{_SEPARATOR}")
_OURS_LATER = re.compile(rf"{_SEPARATOR}{_CALL}(?={_SEPARATOR}|$)")
# Taking a command out of one of these could leave it empty, which is a syntax error.
_COMPOUND = re.compile(r"(?:^|[\s;])(?:then|do|case|\{)\s")
_CLIENT = re.compile(r"agentteam hook --client (\w+)")


def is_as_written(command: str) -> bool:
    """Return whether the command is one that we write, or wrote, word for word."""
    return command in _written_commands(command)


def without_our_call(command: str) -> str:
    """Return what someone has joined to our hook command, which is mostly nothing.

    Where the two cannot be taken apart, as in a pipe, it is the whole command.
    """
    if is_as_written(command):
        return ""
    if len(command) > _MAX_COMMAND_LENGTH:
        return command
    rest = command.strip()
    # Reduce each of our long commands to the plain call, also if it starts agentteam another way.
    for written in _written_commands(command):
        pattern = re.escape(written).replace(re.escape(_PLAIN_CALL), _CALL)
        rest = re.sub(pattern, _PLAIN_CALL, rest)
    if _COMPOUND.search(rest):
        return command
    if _ONLY_OURS.fullmatch(rest):
        return ""
    if found := _OURS_FIRST.match(rest):
        return rest[found.end() :]
    if found := _OURS_LATER.search(rest):
        return rest[: found.start()] + rest[found.end() :]
    return command


def _written_commands(command: str) -> list[str]:
    """Return our commands for the client that `command` names."""
    found = _CLIENT.search(command)
    client = found[1] if found else ""
    return [hook_command("SessionStart", client), hook_command("", client), RELEASED_COMMAND]
