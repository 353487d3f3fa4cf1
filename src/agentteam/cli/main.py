"""The entry point, and the one place where an error becomes a message and an exit code."""

import sys

FAILED = 2
INTERRUPTED = 130


def main(argv: list[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    if argv[:1] == ["hook"] and not {"-h", "--help"}.intersection(argv):
        # Claude Code waits for this on every tool call, so it imports nothing of the command line.
        from agentteam.runtime.hook import main as hook

        return hook(argv[1:])
    try:
        return _run_command(argv)
    except (KeyboardInterrupt, EOFError):
        print("\nInterrupted.", file=sys.stderr)
        return INTERRUPTED


def _run_command(argv: list[str]) -> int:
    import atexit
    import gc
    import io
    import os
    from importlib import import_module

    from agentteam.cli import progress
    from agentteam.cli.parser import parse
    from agentteam.errors import AgentteamError

    # A run is short and frees next to nothing, so looking for garbage, also at exit, would be a fifth of its time.
    gc.set_threshold(500_000)
    atexit.register(gc.freeze)
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # It was closed, as by `<&-`.
            setattr(sys, name, open(os.devnull, "r+", encoding="utf-8"))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        arguments = parse(argv)
        if arguments.command != "run":  # There the terminal is the client's.
            progress.start()
        exit_code: int = import_module(f"agentteam.cli.subcommands.{arguments.command}").run(
            arguments
        )
    except (AgentteamError, OSError) as error:
        from agentteam.cli.terminal import complain

        complain(str(error))
        return FAILED
    finally:
        progress.stop()
    return exit_code
