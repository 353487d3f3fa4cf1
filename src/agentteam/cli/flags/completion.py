"""The flags of `agentteam completion`."""

from agentteam.cli.parser import Parser

SUMMARY = "print a shell completion script"
EXAMPLES = ["bash >> ~/.bashrc"]


def add_flags(parser: Parser) -> None:
    parser.add_choice("shell", ("bash", "zsh", "fish"), "the shell to print it for")
