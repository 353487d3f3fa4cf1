"""`agentteam completion`: a script that completes commands, flags and their usual values."""

import argparse
from collections.abc import Iterator, Mapping
from shlex import quote

from agentteam.claude_code.names import MODEL_ALIASES
from agentteam.cli.parser import Parser, build_parser
from agentteam.cli.terminal import say
from agentteam.clients.render import known_clients
from agentteam.probing.facts import KINDS
from agentteam.team.library import load_library

Values = Mapping[str, list[str]]

_ZSH = """\
(( $+functions[compdef] )) || { autoload -U compinit && compinit -i; }
autoload -U +X bashcompinit && bashcompinit
"""
_BASH = """\
_agentteam() {{
  local words
  if [ "$COMP_CWORD" -eq 1 ]; then
    words="{commands} --help --version"
  else
    case "${{COMP_WORDS[1]}} ${{COMP_WORDS[COMP_CWORD-1]}} ${{COMP_WORDS[COMP_CWORD]}}" in
{cases}
    esac
  fi
  COMPREPLY=($(compgen -W "$words" -- "${{COMP_WORDS[COMP_CWORD]}}"))
}}
complete -o default -F _agentteam agentteam"""


def run(arguments: argparse.Namespace) -> int:
    library = load_library()
    values = {
        **{flag: list(library.roles) for flag in ("--with", "--without", "--show")},
        "--workflow": list(library.workflows),
        "--client": list(known_clients()),
        "--model": list(MODEL_ALIASES),
        "--explain": list(KINDS),
    }
    commands = build_parser().commands
    if arguments.shell == "fish":
        say("\n".join(_fish(commands, values)))
    else:
        preamble = _ZSH if arguments.shell == "zsh" else ""
        say(
            preamble
            + _BASH.format(
                commands=" ".join(commands), cases="\n".join(_bash_cases(commands, values))
            )
        )
    return 0


def _offered(argument: argparse.Action, values: Values) -> str:
    return " ".join(argument.choices or values.get("".join(argument.option_strings[-1:]), ()))


def _bash_cases(commands: Mapping[str, Parser], values: Values) -> Iterator[str]:
    for name, command in commands.items():
        flags = [flag for argument in command.arguments for flag in argument.option_strings]
        yield f'      "{name} "*" -"*) words="{" ".join(flags)}" ;;'
        for argument in command.arguments:
            if offered := _offered(argument, values):
                previous = argument.option_strings[-1] if argument.option_strings else name
                yield f'      "{name} {previous} "*) words="{offered}" ;;'


def _fish(commands: Mapping[str, Parser], values: Values) -> Iterator[str]:
    for name, command in commands.items():
        yield f"complete -c agentteam -f -n __fish_use_subcommand -a {name} -d {quote(command.description or '')}"
        for argument in command.arguments:
            offered = _offered(argument, values)
            options = [
                f"-l {flag[2:]}" for flag in argument.option_strings if flag.startswith("--")
            ]
            options += [f"-x -a {quote(offered)}"] if offered else []
            if options:
                condition = quote(f"__fish_seen_subcommand_from {name}")
                yield f"complete -c agentteam -n {condition} {' '.join(options)} -d {quote(argument.help or '')}"
