"""The flags of `agentteam run`."""

from agentteam.cli.parser import Parser

SUMMARY = "start a workflow in a client"
EXAMPLES = [
    '"Add a --verbose flag"',
    '"Fix the login bug" --headless -- --max-budget-usd 5',
    "--workflow review --headless",
    '"Fix the login bug" --client codex',
    "--resume ID --approve",
]


def add_flags(parser: Parser) -> None:
    parser.add_argument(
        "task", nargs="?", metavar="TASK", help="what to do; arguments after -- go to the client"
    )
    parser.add_argument("--workflow", metavar="NAME", help="an enabled workflow (default: team)")
    parser.add_argument(
        "--client", metavar="NAME", help="claude, codex, copilot or opencode (default: the team's)"
    )
    parser.add_switch(
        "--headless", "run without a terminal session, and end with the verdicts and cost"
    )
    parser.add_argument("--resume", metavar="ID", help="go on with a run that stopped")
    parser.add_switch("--approve", "with --resume: agree to what the run is waiting for")
    parser.add_switch("--anyway", "with --approve: overrule the gate that holds the run up")
    parser.add_client_arguments()
