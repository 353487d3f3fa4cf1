"""The flags of `agentteam add`."""

from agentteam.cli.parser import Parser

SUMMARY = "make Markdown agents into roles, and put them on the team"
EXAMPLES = [
    "../agents/sql-pro.md",
    "../agents --only sql-pro --only api-designer --yes",
    "dba.md --access check",
]


def add_flags(parser: Parser) -> None:
    parser.add_argument(
        "sources",
        nargs="+",
        metavar="SOURCE",
        help="agent files, or one folder of them; a folder after these is the repository's PATH",
    )
    parser.add_argument(
        "--access",
        metavar="LEVEL",
        help="what the roles may do, such as check or code (default: what their tools allow)",
    )
    parser.add_repeatable("--only", "only", "NAME", "take just this agent of the folder")
    parser.add_writing_flags()
    # The rest is an `update`, which reads these.
    parser.set_defaults(resolve=None, adopt=False)
