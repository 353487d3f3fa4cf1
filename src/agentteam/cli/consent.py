"""Whether a subcommand may write: by `--yes`, by asking, or not at all."""

import argparse
from contextlib import AbstractContextManager, nullcontext

from agentteam.cli.terminal import is_interactive
from agentteam.errors import AgentteamError

# `add` finds its PATH among its sources, and so asks for its turn by itself.
WRITING_SUBCOMMANDS = ("init", "update", "remove", "context")


def should_ask(arguments: argparse.Namespace) -> bool:
    if arguments.yes or arguments.dry_run or arguments.json:
        return False
    return is_interactive()


def may_write_unasked(arguments: argparse.Namespace) -> bool:
    """Return whether `--yes` is given. `--dry-run` overrules it."""
    return bool(arguments.yes and not arguments.dry_run)


def turn_to_write(arguments: argparse.Namespace, path: str | None) -> AbstractContextManager[None]:
    """Return the lock under which a subcommand reads the team and writes it without asking.

    One that asks takes the lock only to write, so that an open question holds nobody up.
    """
    if not may_write_unasked(arguments):
        return nullcontext()
    from agentteam.repo.git import project_root
    from agentteam.sync.writer import locked

    return locked(project_root(path))


def require_yes_or_dry_run(arguments: argparse.Namespace) -> None:
    """Raise unless a flag said what to do. Call it when there was work, and nobody was asked."""
    if not (arguments.yes or arguments.dry_run):
        raise AgentteamError(
            "nothing was written, as nobody can be asked", hint="Pass --yes to accept the proposal."
        )
