"""An argument parser that raises our own error, with short ways to declare the usual flags."""

import argparse
from typing import NoReturn

from agentteam.errors import AgentteamError, did_you_mean


class Parser(argparse.ArgumentParser):
    def __init__(self, prog: str, description: str, epilog: str = "") -> None:
        super().__init__(
            prog,
            description=description,
            epilog=epilog,
            formatter_class=argparse.RawDescriptionHelpFormatter,
            # A flag that a later release adds could change what an abbreviation means.
            allow_abbrev=False,
        )
        self.passes_on_client_arguments = False

    def error(self, message: str) -> NoReturn:
        raise AgentteamError(message, hint=f"See `{self.prog} --help`.")

    @property
    def arguments(self) -> list[argparse.Action]:
        """Every flag and positional argument. argparse has no public way to list them."""
        return self._actions

    @property
    def flag_names(self) -> list[str]:
        names: list[str] = []
        for argument in self.arguments:
            names += argument.option_strings
        return names

    def add_switch(self, name: str, help: str) -> None:
        self.add_argument(name, action="store_true", help=help)

    def add_repeatable(self, name: str, dest: str, metavar: str, help: str) -> None:
        self.add_argument(name, dest=dest, metavar=metavar, action="append", default=[], help=help)

    def add_choice(
        self, name: str, choices: tuple[str, ...], help: str, default: str | None = None
    ) -> None:
        # argparse would refuse an unknown value too, but without a suggestion.
        def checked(value: str) -> str:
            if value not in choices:
                hint = did_you_mean(value, choices)
                raise AgentteamError(f"{name}: unknown value '{value}'", hint=hint)
            return value

        self.add_argument(name, type=checked, choices=choices, default=default, help=help)

    def add_path(self) -> None:
        self.add_argument(
            "path", nargs="?", metavar="PATH", help="a folder in the repository (default: this one)"
        )

    def add_writing_flags(self) -> None:
        """Add the flags of a subcommand that writes files. `consent.py` reads them."""
        self.add_argument(
            "-y", "--yes", action="store_true", help="accept the proposal without asking"
        )
        self.add_switch("--dry-run", "show a diff, and write nothing")
        self.add_switch("--json", "print the result as JSON, and ask nothing")

    def add_client_arguments(self) -> None:
        """Keep whatever follows `--` unparsed, as `arguments.client_arguments`."""
        self.passes_on_client_arguments = True
