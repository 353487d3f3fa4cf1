"""The flags of `agentteam verify`."""

from agentteam.cli.parser import Parser

SUMMARY = "run the project's checks, to see that they work"
EXAMPLES = ["", "--yes --json", "--fresh --save"]


def add_flags(parser: Parser) -> None:
    parser.add_path()
    parser.add_argument("-y", "--yes", action="store_true", help="run them without asking")
    parser.add_switch("--json", "print the result as JSON, and ask nothing")
    parser.add_switch("--fresh", "run the set-up and the checks in a throw-away clone of HEAD")
    parser.add_switch("--save", "with --fresh: store what worked in the config")
    parser.add_argument(
        "--timeout", type=int, metavar="SECONDS", help="the time limit for each command"
    )
