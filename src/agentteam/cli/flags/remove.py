"""The flags of `agentteam remove`."""

from agentteam.cli.parser import Parser

SUMMARY = "take out what agentteam wrote"
EXAMPLES = ["--dry-run", "--yes"]


def add_flags(parser: Parser) -> None:
    parser.add_path()
    parser.add_writing_flags()
    parser.add_switch("--force", "remove edited files too")
