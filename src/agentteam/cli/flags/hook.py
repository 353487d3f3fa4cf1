"""The flags of `agentteam hook`."""

from agentteam.cli.parser import Parser

SUMMARY = "called by the clients, not by people"
EXAMPLES: list[str] = []


def add_flags(parser: Parser) -> None:
    # Only for the help: `main` hands a real call to the hook before any parser is built.
    parser.add_argument("--plugin", metavar="DIR", help="read the policy of an exported plugin")
    parser.add_argument("--client", metavar="NAME", help="read the events of this client")
