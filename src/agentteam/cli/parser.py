"""Every command and flag. `--help`, shell completion and the CLI reference all come from here."""

from __future__ import annotations

import argparse
from collections.abc import Callable
from typing import NoReturn

from agentteam import __version__
from agentteam.errors import AgentteamError, closest, did_you_mean

_EPILOG = """\
examples:
  agentteam init           # in your repository
  agentteam update --yes   # when it has changed
  agentteam init --help

exit codes:
  0    done
  1    findings, a conflict, or a run that was not approved
  2    could not do it
  3    a headless run waits for the user
  130  interrupted"""


class Parser(argparse.ArgumentParser):
    """Raises our own error, and keeps its commands and flags where others can list them."""

    def __init__(self, prog: str, description: str, epilog: str = "") -> None:
        self.commands: dict[str, Parser] = {}
        formatter = argparse.RawDescriptionHelpFormatter
        super().__init__(
            prog,
            description=description,
            epilog=epilog,
            formatter_class=formatter,
            allow_abbrev=False,
        )

    @property
    def arguments(self) -> list[argparse.Action]:
        return self._actions

    def error(self, message: str) -> NoReturn:
        raise AgentteamError(message, hint=f"See `{self.prog} --help`.")

    def flag(self, name: str, help: str) -> None:
        self.add_argument(name, action="store_true", help=help)

    def repeatable(self, name: str, dest: str, metavar: str, help: str) -> None:
        self.add_argument(name, dest=dest, metavar=metavar, action="append", default=[], help=help)

    def one_of(
        self, name: str, choices: tuple[str, ...], help: str, default: str | None = None
    ) -> None:
        def known(value: str) -> str:
            if value not in choices:
                raise AgentteamError(
                    f"{name}: unknown value '{value}'", hint=did_you_mean(value, choices)
                )
            return value

        self.add_argument(name, type=known, choices=choices, default=default, help=help)

    def path(self) -> None:
        self.add_argument(
            "path", nargs="?", metavar="PATH", help="a folder in the repository (default: this one)"
        )

    def writing_flags(self) -> None:
        self.add_argument(
            "-y", "--yes", action="store_true", help="accept the proposal without asking"
        )
        self.flag("--dry-run", "show a diff, and write nothing")
        self.flag("--json", "print the result as JSON, and ask nothing")


def _init(command: Parser) -> None:
    command.path()
    command.writing_flags()
    command.repeatable("--with", "with_roles", "ROLE", "add a role")
    command.repeatable("--without", "without_roles", "ROLE", "leave a role out")
    command.repeatable("--model", "models", "[ROLE=]MODEL", "the model of one role, or of all")
    command.add_argument(
        "--library",
        metavar="FILE",
        help="a role library to lay over the built-in one; it is copied",
    )
    command.repeatable(
        "--workflow", "workflows", "NAME", "also enable sliced, research, gated or one of your own"
    )
    command.repeatable(
        "--client",
        "clients",
        "NAME",
        "claude (the default), codex, opencode, gemini, copilot or cursor",
    )
    command.flag(
        "--no-hooks", "leave the hooks that enforce the rules out of .claude/settings.json"
    )
    command.set_defaults(resolve=None, adopt=False)


def _update(command: Parser) -> None:
    _init(command)
    command.one_of(
        "--resolve", ("mine", "new"), "settle every conflict this way; the text that loses is saved"
    )
    command.flag(
        "--adopt", "take over agent files that agentteam did not write, keeping their text"
    )


def _check(command: Parser) -> None:
    command.path()
    command.one_of(
        "--format", ("text", "json", "github"), "how to print findings (default: text)", "text"
    )
    command.flag("--strict", "fail on warnings too")


def _probe(command: Parser) -> None:
    command.path()
    command.flag("--json", "print facts, roles and warnings as JSON")
    command.add_argument(
        "--explain", metavar="KIND", help="show the candidates for a kind, and why each won or lost"
    )


def _roles(command: Parser) -> None:
    command.path()
    command.add_argument("--show", metavar="NAME", help="print one role as it would be written")
    command.add_argument("--library", metavar="FILE", help="try a role library, without copying it")
    command.flag("--json", "print the roles as JSON")
    command.flag("--schema", "print the JSON Schema of a role library, for editors")


def _context(command: Parser) -> None:
    command.path()
    command.writing_flags()


def _run(command: Parser) -> None:
    command.add_argument(
        "task", nargs="?", metavar="TASK", help="what to do; arguments after -- go to Claude Code"
    )
    command.add_argument("--workflow", metavar="NAME", help="an enabled workflow (default: team)")
    command.flag("--headless", "run without a terminal session, and end with the verdicts and cost")
    command.add_argument("--resume", metavar="ID", help="go on with a run that stopped")
    command.flag("--approve", "with --resume: agree to what the run is waiting for")


def _status(command: Parser) -> None:
    command.path()
    command.flag("--json", "print the runs as JSON")
    command.add_argument(
        "--abandon", nargs="?", const="", metavar="ID", help="end a run, so that it holds nobody up"
    )


def _doctor(command: Parser) -> None:
    command.path()
    command.flag("--json", "print the findings as JSON")


def _remove(command: Parser) -> None:
    command.path()
    command.writing_flags()
    command.flag("--force", "remove edited files too")


def _export(command: Parser) -> None:
    command.one_of("what", ("plugin",), "what to export")
    command.add_argument(
        "directory", metavar="DIR", help="where to write it; it remembers the flags for next time"
    )
    command.add_argument("--name", help="the plugin's name (default: agentteam)")
    command.add_argument(
        "--library", metavar="FILE", help="a role library to lay over the built-in one"
    )
    command.repeatable("--workflow", "workflows", "NAME", "a workflow to include (default: all)")
    command.repeatable("--with", "with_roles", "ROLE", "a role to include that no workflow uses")


def _completion(command: Parser) -> None:
    command.one_of("shell", ("bash", "zsh", "fish"), "the shell to print it for")


def _hook(command: Parser) -> None:
    command.add_argument("--plugin", metavar="DIR", help="read the policy of an exported plugin")


# Each command: what it does, its flags, and examples of its arguments.
_COMMANDS: dict[str, tuple[str, Callable[[Parser], None], tuple[str, ...]]] = {
    "init": (
        "probe the repository, propose a team and write it",
        _init,
        (
            "",
            "--yes --with researcher --model coder=opus",
            "--dry-run --workflow sliced --client claude --client codex",
        ),
    ),
    "update": (
        "probe again, and merge the changes around your edits",
        _update,
        ("", "--yes --resolve mine", "--adopt"),
    ),
    "check": (
        "for CI: is the team current, loadable and true?",
        _check,
        ("", "--format github --strict"),
    ),
    "probe": (
        "show the facts, their evidence and the roles they select",
        _probe,
        ("--json", "--explain test_command"),
    ),
    "roles": ("list the library, with why each role is in or out", _roles, ("", "--show reviewer")),
    "context": ("draft the project sections of the rules file", _context, ("", "--dry-run")),
    "run": (
        "start a workflow in Claude Code",
        _run,
        (
            '"Add a --verbose flag"',
            '"Fix the login bug" --headless -- --max-budget-usd 5',
            "--resume ID --approve",
        ),
    ),
    "status": ("show a run's steps, rounds and verdicts", _status, ("", "--abandon")),
    "doctor": ("find what silently disables agents or hooks", _doctor, ("",)),
    "remove": ("take out what agentteam wrote", _remove, ("--dry-run", "--yes")),
    "export": (
        "package the roles as a Claude Code plugin",
        _export,
        ("plugin ../team-plugin --name team",),
    ),
    "completion": ("print a shell completion script", _completion, ("bash >> ~/.bashrc",)),
    "hook": ("called by Claude Code, not by people", _hook, ()),
}


def build_parser() -> Parser:
    listing = "\n".join(f"  {name:12}{summary}" for name, (summary, _, _) in _COMMANDS.items())
    parser = Parser(
        "agentteam",
        f"Write a tuned agent team for a repository, and keep it current.\n\ncommands:\n{listing}",
        _EPILOG,
    )
    parser.usage = "agentteam [--version] COMMAND [--help] ..."
    parser.add_argument(
        "--version", action="version", version=f"agentteam {__version__}", help="print the version"
    )
    for name, (summary, declare, examples) in _COMMANDS.items():
        epilog = "\n".join(
            ["examples:", *(f"  agentteam {name} {example}".rstrip() for example in examples)]
        )
        command = Parser(
            f"agentteam {name}", f"{summary[0].upper()}{summary[1:]}", epilog if examples else ""
        )
        command.set_defaults(command=name)
        declare(command)
        parser.commands[name] = command
    return parser


def parse(argv: list[str]) -> argparse.Namespace:
    parser = build_parser()
    if not argv:
        from agentteam.repo.git import project_root
        from agentteam.sync.survey import has_team

        argv = ["--help"] if has_team(project_root(None)) else ["init"]
    name, *rest = argv
    if name.startswith("-"):
        parser.parse_known_args(argv)
        parser.error(f"a command must come before '{name}'")
    if name not in parser.commands:
        raise AgentteamError(f"unknown command '{name}'", hint=did_you_mean(name, parser.commands))
    split = rest.index("--") if name == "run" and "--" in rest else len(rest)
    arguments = _parse_command(parser.commands[name], rest[:split])
    arguments.client_arguments = rest[split + 1 :]
    return arguments


def _parse_command(command: Parser, argv: list[str]) -> argparse.Namespace:
    arguments, unknown = command.parse_known_args(argv)
    if unknown:
        flags = [flag for argument in command.arguments for flag in argument.option_strings]
        if unknown[0].startswith("-") and (meant := closest(unknown[0].partition("=")[0], flags)):
            raise AgentteamError(f"unknown flag '{unknown[0]}'", hint=f"Did you mean '{meant}'?")
        command.error(f"unexpected argument '{unknown[0]}'")
    return arguments
