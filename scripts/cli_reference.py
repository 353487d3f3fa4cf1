"""Print docs/cli.md from the parser: `python scripts/cli_reference.py > docs/cli.md`."""

import argparse
from collections.abc import Iterator

from agentteam.cli.parser import Parser, build_parser
from agentteam.text import code, table

OPENING = """\
# Command reference

`scripts/cli_reference.py` generates this page from the same definitions as `--help`.

`PATH` is any folder in the repository, by default the working directory. Repeat a flag to give several values. Results
go to stdout, warnings and errors to stderr. Colour appears only on a terminal, and not when `NO_COLOR` is set. Bare
`agentteam` starts `init` where there is no team, and prints the help where there is one.

Commands, flags, exit codes and JSON fields keep working from one release to the next. New JSON fields may appear. The
text output is for people, and may change."""


def reference() -> str:
    parser = build_parser()
    sections = [OPENING, f"```\n{parser.epilog}\n```"]
    for command in parser.commands.values():
        sections += _command(command)
    return "\n\n".join(sections)


def _command(command: Parser) -> Iterator[str]:
    yield f"## {command.prog}"
    yield f"{command.description}{'' if str(command.description).endswith('?') else '.'}"
    arguments = [argument for argument in command.arguments if argument.dest != "help"]
    yield table(
        ["Argument", "Meaning"],
        [[code(_spelling(argument)), argument.help or ""] for argument in arguments],
    )
    if command.epilog:
        yield "\n".join(
            ["```sh", *(line.strip() for line in command.epilog.splitlines()[1:]), "```"]
        )


def _spelling(argument: argparse.Action) -> str:
    value = (
        "|".join(argument.choices)
        if argument.choices
        else argument.metavar or argument.dest.upper()
    )
    value = "" if argument.nargs == 0 else f"[{value}]" if argument.nargs == "?" else value
    return f"{', '.join(argument.option_strings)} {value}".strip()


if __name__ == "__main__":
    print(reference())
