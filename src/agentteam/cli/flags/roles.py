"""The flags of `agentteam roles`."""

from agentteam.cli.parser import Parser

SUMMARY = "list the library, with why each role is in or out"
EXAMPLES = ["", "--show reviewer"]


def add_flags(parser: Parser) -> None:
    parser.add_path()
    parser.add_argument("--show", metavar="NAME", help="print one role as it would be written")
    parser.add_repeatable("--library", "libraries", "SOURCE", "try a library, without copying it")
    parser.add_switch("--json", "print the roles as JSON")
    parser.add_switch("--schema", "print the JSON Schema of a role library, for editors")
