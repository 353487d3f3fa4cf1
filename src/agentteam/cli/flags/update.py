"""The flags of `agentteam update`."""

from agentteam.cli.flags import init
from agentteam.cli.parser import Parser

SUMMARY = "probe again, and merge the changes around your edits"
EXAMPLES = ["", "--yes --resolve mine", "--adopt", "--upgrade"]


def add_flags(parser: Parser) -> None:
    init.add_team_flags(parser)
    parser.set_defaults(private=False, here=False)
    parser.add_choice(
        "--resolve", ("mine", "new"), "settle every conflict this way; the text that loses is saved"
    )
    parser.add_switch(
        "--adopt", "take over agent files that agentteam did not write, keeping their text"
    )
    parser.add_switch("--upgrade", "take the newest version of each library from its source")
    parser.add_switch(
        "--afresh", "take today's best choices, even where the stored ones still hold"
    )
