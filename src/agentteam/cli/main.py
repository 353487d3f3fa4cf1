"""The entry point, and the one place where an error becomes a message and an exit code."""

import sys


def main(argv: list[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    wants_help = "-h" in argv or "--help" in argv
    if argv and argv[0] == "hook" and not wants_help:
        # Claude Code waits for this on every tool call, so it imports nothing of the command line.
        from agentteam.runtime.hook import main as hook

        return hook(argv[1:])
    return _run_subcommand(argv)


def _run_subcommand(argv: list[str]) -> int:
    # The hook must not pay for any import of the command line, so none is at the top.
    from contextlib import ExitStack
    from importlib import import_module

    from agentteam.cli import exit_codes, progress
    from agentteam.cli.arguments import parse_arguments
    from agentteam.cli.consent import WRITING_SUBCOMMANDS, turn_to_write
    from agentteam.cli.head_start import start_listing
    from agentteam.errors import AgentteamError
    from agentteam.garbage import collect_garbage_rarely

    try:
        collect_garbage_rarely()
        _prepare_streams()
        arguments = parse_arguments(argv)
        # Under `run`, the terminal is the client's.
        if arguments.subcommand != "run":
            progress.start()
        with ExitStack() as held:
            if arguments.subcommand in WRITING_SUBCOMMANDS:
                held.enter_context(turn_to_write(arguments, arguments.path))
            held.enter_context(start_listing(arguments))
            subcommand = import_module(f"agentteam.cli.subcommands.{arguments.subcommand}")
            return int(subcommand.run(arguments))
    except (AgentteamError, OSError) as error:
        from agentteam.cli.terminal import print_error

        print_error(str(error))
        return exit_codes.FAILED
    except (KeyboardInterrupt, EOFError):
        progress.stop()
        print("\nInterrupted.", file=sys.stderr)
        return exit_codes.INTERRUPTED
    finally:
        progress.stop()


def _prepare_streams() -> None:
    import io
    import os

    # Python gives None for a stream that the shell closed, as with `<&-`.
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "r+", encoding="utf-8"))  # noqa: SIM115

    # A character that the terminal's encoding lacks is no reason to fail.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
