"""Starting a client on the user's terminal, and the environment that every session gets."""

import os
import shutil
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

from agentteam.launch.session import Launch
from agentteam.runtime.runs.plan import LAUNCH_VARIABLE


def run_in_terminal(launch: Launch) -> int:
    """Return the client's exit code, once the user has left it."""
    with subprocess.Popen(
        launch.command, cwd=launch.root, env=client_environment(launch)
    ) as process:
        # From here on, Ctrl-C is for the client to handle.
        previous_handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            return process.wait()
        finally:
            signal.signal(signal.SIGINT, previous_handler)


def client_environment(launch: Launch) -> dict[str, str]:
    """Return our environment with `agentteam` on PATH, where the hooks look for it."""
    environment = {**os.environ, LAUNCH_VARIABLE: launch.mark, "PWD": str(launch.root)}
    if shutil.which("agentteam"):
        return environment

    program = Path(sys.argv[0])
    if program.stem == "agentteam":
        our_folder = str(program.resolve().parent)
    else:
        # We were started as `python -m agentteam`.
        our_folder = sysconfig.get_path("scripts")

    # It goes last, so that our Python does not hide the project's.
    environment["PATH"] = os.pathsep.join([*os.get_exec_path(), our_folder])
    return environment
