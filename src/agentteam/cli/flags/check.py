"""The flags of `agentteam check`."""

from agentteam.cli.parser import Parser

SUMMARY = "for CI: is the team current, loadable and true?"
EXAMPLES = ["", "--allow-pending --format github", "--strict"]


def add_flags(parser: Parser) -> None:
    parser.add_path()
    parser.add_choice(
        "--format",
        ("text", "json", "github"),
        "how to print findings (default: text)",
        default="text",
    )
    parser.add_switch(
        "--allow-pending", "fail only on what is untrue or would not load, and warn of the rest"
    )
    parser.add_switch("--strict", "fail on warnings too")
    parser.add_switch("--upstream", "also ask each library's source for a newer version")
