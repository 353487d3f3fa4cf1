"""The flags of `agentteam can`."""

import argparse

from agentteam.cli.parser import Parser

SUMMARY = "say whether a role may run a command, without running it"
EXAMPLES = ["reviewer 'git diff | head'", "coder git push"]


def add_flags(parser: Parser) -> None:
    parser.add_switch("--json", "print the answer as JSON")
    parser.add_argument("role", metavar="ROLE", help="a role of the team")
    parser.add_argument(
        "command",
        nargs=argparse.REMAINDER,
        metavar="COMMAND",
        help="shell text in quotes, or the words of one command",
    )
