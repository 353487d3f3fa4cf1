"""The flags of `agentteam undo`."""

from agentteam.cli.parser import Parser

SUMMARY = "put the files back as the last run found them"
EXAMPLES = ["--dry-run", "--yes", "--redo"]


def add_flags(parser: Parser) -> None:
    parser.add_path()
    parser.add_argument("-y", "--yes", action="store_true", help="go ahead without asking")
    parser.add_switch("--dry-run", "list the files, and change nothing")
    parser.add_switch("--json", "print the result as JSON, and ask nothing")
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--run", metavar="ID", help="go back to before this run instead")
    which.add_argument("--redo", action="store_true", help="put back what the last undo replaced")
