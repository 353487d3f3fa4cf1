"""The flags of `agentteam doctor`."""

from agentteam.cli.parser import Parser

SUMMARY = "find what silently disables agents or hooks"
EXAMPLES = [""]


def add_flags(parser: Parser) -> None:
    parser.add_path()
    parser.add_switch("--json", "print the findings as JSON")
