"""The flags of `agentteam context`."""

from agentteam.cli.parser import Parser

SUMMARY = "draft the project sections of the rules file"
EXAMPLES = ["", "--dry-run"]


def add_flags(parser: Parser) -> None:
    parser.add_path()
    parser.add_writing_flags()
