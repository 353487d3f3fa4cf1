"""The flags of `agentteam workflows`."""

from agentteam.cli.parser import Parser

SUMMARY = "list the workflows, or print one to copy"
EXAMPLES = ["", "--show team"]


def add_flags(parser: Parser) -> None:
    parser.add_path()
    parser.add_argument("--show", metavar="NAME", help="print one as YAML for a library")
    parser.add_switch("--json", "print the workflows as JSON")
