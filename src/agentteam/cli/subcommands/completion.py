"""`agentteam completion`: a script that completes subcommands, flags and their usual values."""

import argparse
from collections.abc import Mapping
from shlex import quote

from agentteam.claude_code.names import MODEL_ALIASES
from agentteam.cli import exit_codes
from agentteam.cli.arguments import subcommand_parser
from agentteam.cli.flags import SUBCOMMANDS
from agentteam.cli.terminal import say
from agentteam.clients.render import known_clients
from agentteam.probing.facts import KINDS
from agentteam.team.library import load_library
from agentteam.team.model import ACCESS_LEVELS, Library

ValuesByFlag = Mapping[str, list[str]]

# zsh runs the bash script, once its own completion system has started.
_ZSH_PREAMBLE = """\
(( $+functions[compdef] )) || { autoload -U compinit && compinit -i; }
autoload -U +X bashcompinit && bashcompinit
"""
# Each case matches three words: the subcommand, the previous word, and the one being typed.
_BASH = """\
_agentteam() {{
  local words
  if [ "$COMP_CWORD" -eq 1 ]; then
    words="{subcommands} --help --version"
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
    if arguments.shell == "fish":
        say(_fish_script(library))
    elif arguments.shell == "zsh":
        say(_ZSH_PREAMBLE + _bash_script(library))
    else:
        say(_bash_script(library))
    return exit_codes.DONE


def _usual_values(subcommand: str, library: Library) -> ValuesByFlag:
    """Return what to offer after those of a subcommand's flags that have no fixed choices."""
    return {
        "--with": list(library.roles),
        "--without": list(library.roles),
        "--show": list(library.workflows if subcommand == "workflows" else library.roles),
        "--workflow": list(library.workflows),
        "--client": list(known_clients()),
        "--model": list(MODEL_ALIASES),
        "--access": list(ACCESS_LEVELS),
        "--explain": list(KINDS),
    }


def _long_flag(argument: argparse.Action) -> str:
    """Return the argument's name with two dashes. A positional argument has none."""
    for flag in argument.option_strings:
        if flag.startswith("--"):
            return flag
    return ""


def _offered_words(argument: argparse.Action, values: ValuesByFlag) -> str:
    if argument.choices:
        return " ".join(argument.choices)
    return " ".join(values.get(_long_flag(argument), []))


def _bash_script(library: Library) -> str:
    cases = []
    for name in SUBCOMMANDS:
        parser = subcommand_parser(name)
        values = _usual_values(name, library)
        flags = " ".join(parser.flag_names)
        cases.append(f'      "{name} "*" -"*) words="{flags}" ;;')
        for argument in parser.arguments:
            if words := _offered_words(argument, values):
                # A positional argument is offered straight after the subcommand.
                previous_word = _long_flag(argument) or name
                cases.append(f'      "{name} {previous_word} "*) words="{words}" ;;')
    return _BASH.format(subcommands=" ".join(SUBCOMMANDS), cases="\n".join(cases))


def _fish_script(library: Library) -> str:
    lines = []
    for name in SUBCOMMANDS:
        parser = subcommand_parser(name)
        values = _usual_values(name, library)
        summary = quote(parser.description or "")
        lines.append(f"complete -c agentteam -f -n __fish_use_subcommand -a {name} -d {summary}")

        condition = quote(f"__fish_seen_subcommand_from {name}")
        for argument in parser.arguments:
            options = []
            if flag := _long_flag(argument):
                options.append(f"-l {flag.removeprefix('--')}")
            if words := _offered_words(argument, values):
                options.append(f"-x -a {quote(words)}")
            if options:
                options.append(f"-d {quote(argument.help or '')}")
                lines.append(f"complete -c agentteam -n {condition} {' '.join(options)}")
    return "\n".join(lines)
