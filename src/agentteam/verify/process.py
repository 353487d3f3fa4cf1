"""Running one shell command so that it cannot wait for input, run for ever, or outlive us."""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

from agentteam.repo.git import find_program
from agentteam.signals import interrupts_held_back, signals_as_interrupts
from agentteam.verify.logs import BoundedLog

# How long a command has to clean up, once it is asked to end.
GRACE_SECONDS = 2.0
_POLL_SECONDS = 0.02
_CHUNK_BYTES = 65_536


def run_in_shell(
    command: str, folder: Path, environment: Mapping[str, str], timeout: float, log_file: Path
) -> int | None:
    """Return the command's exit code, or None if it ran out of time.

    Whatever it started is ended before this returns or raises.
    """
    with BoundedLog(log_file) as log, signals_as_interrupts(), ExitStack() as clean_up:
        with interrupts_held_back():
            process = _start(command, folder, environment)
            copier = threading.Thread(target=_copy_output, args=(process, log), daemon=True)
            clean_up.callback(_finish, process, copier)
            copier.start()
        try:
            return process.wait(timeout)
        except subprocess.TimeoutExpired:
            return None


def _finish(process: "subprocess.Popen[bytes]", copier: threading.Thread) -> None:
    _end_group(process)
    # A daemon that has left the group may hold the pipe open for good.
    copier.join(GRACE_SECONDS)


def _start(command: str, folder: Path, environment: Mapping[str, str]) -> "subprocess.Popen[bytes]":
    # Agents get bash, and projects write their commands for it.
    bash = find_program("bash")
    return subprocess.Popen(
        [bash, "-c", command] if bash else command,
        shell=bash is None,
        cwd=folder,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        bufsize=0,
        # That gives a process group to end, and no terminal on which to ask for a password.
        start_new_session=True,
    )


def _copy_output(process: "subprocess.Popen[bytes]", log: BoundedLog) -> None:
    assert process.stdout
    with process.stdout as pipe:
        while chunk := pipe.read(_CHUNK_BYTES):
            log.add(chunk)


if sys.platform == "win32":

    def _end_group(process: "subprocess.Popen[bytes]") -> None:
        if process.poll() is None:
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
            process.wait()

else:

    def _end_group(process: "subprocess.Popen[bytes]") -> None:
        """Ask the whole group to end, and then kill it. A second Ctrl-C cuts the wait short."""
        deadline = time.monotonic() + GRACE_SECONDS
        try:
            os.killpg(process.pid, signal.SIGTERM)
            while time.monotonic() < deadline:
                process.poll()  # Until it is reaped, the shell counts as a member.
                os.killpg(process.pid, 0)
                time.sleep(_POLL_SECONDS)
        except (ProcessLookupError, PermissionError):
            pass  # No member is left that we may end.
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
