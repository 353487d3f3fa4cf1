"""How subcommands are declared, and what the command line does before one runs."""

import subprocess
import sys
from pkgutil import iter_modules

import pytest

from agentteam.cli import flags, subcommands
from agentteam.cli.arguments import parse_arguments, subcommand_parser
from agentteam.clients.render import known_clients
from agentteam.team.model import Config

LIST_IMPORTS = """
import sys
from agentteam.cli.main import main
try:
    main(sys.argv[1:])
finally:
    print(*sys.modules, file=sys.stderr)
"""


def modules_in(package):
    return {module.name for module in iter_modules(package.__path__)}


def test_every_subcommand_is_listed_and_has_its_two_modules():
    assert modules_in(flags) == set(flags.SUBCOMMANDS)
    # `main` calls the hook itself.
    assert modules_in(subcommands) == set(flags.SUBCOMMANDS) - {"hook"}


@pytest.mark.parametrize("arguments", [["--version"], ["--help"], ["init", "--help"]], ids=" ".join)
def test_the_help_and_the_version_import_none_of_the_work(arguments):
    command = [sys.executable, "-Pc", LIST_IMPORTS, *arguments]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr.split()
    assert "agentteam.cli.flags.init" in imported
    for costly in ("agentteam.pipeline", "agentteam.team.model", "yaml", "jinja2"):
        assert costly not in imported


def test_the_help_names_every_client_and_the_default():
    arguments = subcommand_parser("init").arguments
    (help_text,) = [argument.help for argument in arguments if argument.dest == "clients"]
    (default,) = Config().clients
    assert f"{default} (the default)" in help_text
    for name in known_clients():
        assert name in help_text


def test_only_run_passes_on_what_follows_two_dashes():
    assert parse_arguments(["run", "a", "--", "--model", "b"]).client_arguments == ["--model", "b"]
    assert parse_arguments(["probe", "--", "-odd"]).path == "-odd"
