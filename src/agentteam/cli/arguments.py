"""From the words on the command line to a subcommand and its arguments."""

import argparse
from importlib import import_module
from types import ModuleType

from agentteam import __version__
from agentteam.cli.flags import SUBCOMMANDS
from agentteam.cli.parser import Parser
from agentteam.errors import AgentteamError, closest, did_you_mean

_DESCRIPTION = "Write a tuned agent team for a repository, and keep it current."
_EPILOG = """\
examples:
  agentteam init           # in your repository
  agentteam update --yes   # when it has changed
  agentteam init --help

exit codes:
  0    done
  1    findings, a conflict, or a run that was not approved
  2    could not do it
  3    a headless run waits for the user
  130  interrupted"""


def parse_arguments(argv: list[str]) -> argparse.Namespace:
    """Return the arguments, with the subcommand's name as `subcommand`.

    For `--help` and `--version`, argparse prints the answer and exits.
    """
    if not argv:
        argv = _default_arguments()
    name = argv[0]
    if name.startswith("-"):
        parser = main_parser()
        parser.parse_known_args(argv)
        parser.error(f"a command must come before '{name}'")
    if name not in SUBCOMMANDS:
        raise AgentteamError(f"unknown command '{name}'", hint=did_you_mean(name, SUBCOMMANDS))

    parser = subcommand_parser(name)
    words = argv[1:]
    client_arguments = []
    if parser.passes_on_client_arguments and "--" in words:
        separator = words.index("--")
        client_arguments = words[separator + 1 :]
        words = words[:separator]

    arguments, unknown = parser.parse_known_args(words)
    if unknown:
        _refuse_unknown_word(parser, unknown[0])
    arguments.subcommand = name
    arguments.client_arguments = client_arguments
    return arguments


def main_parser() -> Parser:
    """Return the parser of `agentteam` itself, which has only `--help` and `--version`."""
    lines = [_DESCRIPTION, "", "commands:"]
    for name in SUBCOMMANDS:
        lines.append(f"  {name:12}{_flags_module(name).SUMMARY}")

    parser = Parser("agentteam", "\n".join(lines), _EPILOG)
    parser.usage = "agentteam [--version] COMMAND [--help] ..."
    parser.add_argument(
        "--version", action="version", version=f"agentteam {__version__}", help="print the version"
    )
    return parser


def subcommand_parser(name: str) -> Parser:
    flags = _flags_module(name)
    # Not `capitalize`, which would put "Claude Code" in lower case.
    description = flags.SUMMARY[0].upper() + flags.SUMMARY[1:]

    epilog = []
    if flags.EXAMPLES:
        epilog.append("examples:")
    for example in flags.EXAMPLES:
        epilog.append(f"  agentteam {name} {example}".rstrip())

    parser = Parser(f"agentteam {name}", description, "\n".join(epilog))
    flags.add_flags(parser)
    return parser


def _flags_module(name: str) -> ModuleType:
    return import_module(f"agentteam.cli.flags.{name}")


def _default_arguments() -> list[str]:
    """Return what a bare `agentteam` means: `init`, or the help once there is a team."""
    from agentteam.repo.git import project_root
    from agentteam.sync.survey import has_team

    if has_team(project_root(None)):
        return ["--help"]
    return ["init"]


def _refuse_unknown_word(parser: Parser, word: str) -> None:
    if word.startswith("-"):
        flag, _, _ = word.partition("=")
        meant = closest(flag, parser.flag_names)
        if meant:
            raise AgentteamError(f"unknown flag '{word}'", hint=f"Did you mean '{meant}'?")
    parser.error(f"unexpected argument '{word}'")
