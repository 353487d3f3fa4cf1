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
    import io
    from importlib import import_module

    from agentteam.cli.parser import parse
    from agentteam.errors import AgentteamError

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        arguments = parse(argv)
        exit_code: int = import_module(f"agentteam.cli.{arguments.command}").run(arguments)
    except (AgentteamError, OSError) as error:
        from agentteam.cli.terminal import complain

        complain(str(error))
        return FAILED
    return exit_code
