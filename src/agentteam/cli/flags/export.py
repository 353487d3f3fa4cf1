"""The flags of `agentteam export`."""

from agentteam.cli.parser import Parser

SUMMARY = "package the roles as a Claude Code plugin"
EXAMPLES = ["plugin ../team-plugin --name team"]


def add_flags(parser: Parser) -> None:
    parser.add_choice("what", ("plugin",), "what to export")
    parser.add_argument(
        "directory", metavar="DIR", help="where to write it; it remembers the flags for next time"
    )
    parser.add_argument("--name", help="the plugin's name (default: agentteam)")
    parser.add_repeatable(
        "--library", "libraries", "SOURCE", "a library to lay over the built-in one"
    )
    parser.add_repeatable("--workflow", "workflows", "NAME", "a workflow to include (default: all)")
    parser.add_repeatable("--with", "with_roles", "ROLE", "a role to include that no workflow uses")
