"""The flags of `agentteam status`."""

from agentteam.cli.parser import Parser

SUMMARY = "show a run's steps, verdicts and change"
EXAMPLES = ["", "--diff", "--summary", "--abandon"]


def add_flags(parser: Parser) -> None:
    parser.add_path()
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print the runs as JSON")
    form.add_argument("--diff", action="store_true", help="print the last run's change as a patch")
    form.add_argument(
        "--summary", action="store_true", help="print the last run as Markdown for a pull request"
    )
    parser.add_argument("--run", metavar="ID", help="show this run instead of the last")
    parser.add_argument(
        "--abandon", nargs="?", const="", metavar="ID", help="end a run, so that it holds nobody up"
    )
