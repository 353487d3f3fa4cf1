"""Print docs/cli.md from the parsers: `python scripts/cli_reference.py > docs/cli.md`."""

import argparse

from agentteam.cli.arguments import main_parser, subcommand_parser
from agentteam.cli.flags import SUBCOMMANDS
from agentteam.cli.parser import Parser
from agentteam.text import code, table

OPENING = """\
# Command reference

`scripts/cli_reference.py` generates this page from the same definitions as `--help`.

`PATH` is any folder in the repository, by default the working directory. Repeat a flag to give
several values. Results go to stdout, warnings and errors to stderr. Colour appears only on a
terminal, and not when `NO_COLOR` is set. Bare `agentteam` starts `init` where there is no team,
and prints the help where there is one.

Commands, flags, exit codes and JSON fields keep working from one release to the next. New JSON
fields may appear. The text output is for people, and may change."""


def reference() -> str:
    blocks = [OPENING, f"```\n{main_parser().epilog}\n```"]
    for name in SUBCOMMANDS:
        blocks += _subcommand_blocks(subcommand_parser(name))
    return "\n\n".join(blocks)


def _subcommand_blocks(parser: Parser) -> list[str]:
    summary = str(parser.description)
    if not summary.endswith("?"):
        summary += "."

    rows = []
    for argument in parser.arguments:
        if argument.dest != "help":
            rows.append([code(_usage(argument)), argument.help or ""])
    blocks = [f"## {parser.prog}", summary, table(["Argument", "Meaning"], rows)]

    if parser.epilog:
        # The first line is the heading "examples:".
        examples = [line.strip() for line in parser.epilog.splitlines()[1:]]
        blocks.append("\n".join(["```sh", *examples, "```"]))
    return blocks


def _usage(argument: argparse.Action) -> str:
    """Return the argument as it is typed, such as `-y, --yes` or `--abandon [ID]`."""
    flags = ", ".join(argument.option_strings)
    if argument.nargs == 0:
        return flags

    if argument.choices:
        value = "|".join(argument.choices)
    else:
        value = str(argument.metavar or argument.dest.upper())
    if argument.nargs == "?":
        value = f"[{value}]"
    return f"{flags} {value}".strip()


if __name__ == "__main__":
    print(reference())
