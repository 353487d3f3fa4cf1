"""The flags of `agentteam status`."""

from agentteam.cli.parser import Parser

SUMMARY = "show a run's steps, rounds and verdicts"
EXAMPLES = ["", "--abandon"]


def add_flags(parser: Parser) -> None:
    parser.add_path()
    parser.add_switch("--json", "print the runs as JSON")
    parser.add_argument(
        "--abandon", nargs="?", const="", metavar="ID", help="end a run, so that it holds nobody up"
    )
