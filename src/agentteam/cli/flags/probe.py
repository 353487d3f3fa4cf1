"""The flags of `agentteam probe`."""

from agentteam.cli.parser import Parser

SUMMARY = "show the facts, their evidence and the roles they select"
EXAMPLES = ["--json", "--explain test_command"]


def add_flags(parser: Parser) -> None:
    parser.add_path()
    parser.add_switch("--json", "print facts, roles and warnings as JSON")
    parser.add_argument(
        "--explain", metavar="KIND", help="show the candidates for a kind, and why each won or lost"
    )
