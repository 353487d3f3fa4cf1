"""The versions of Claude Code that the team's hooks work with, and the one that is installed."""

import re
import subprocess

from agentteam.errors import AgentteamError

Version = tuple[int, ...]

TESTED_VERSION = (2, 1, 358)
# The first whose hook events have all that we read. By its changelog, they name the acting agent
# since 2.1.69. Since 2.1.145 they list `background_tasks`, without which a role that only waits
# seems to have reported, and a run cannot tell who is still at work.
OLDEST_VERSION = (2, 1, 145)
VERSION_TIMEOUT_SECONDS = 60


def run_with_version_flag(program: str) -> subprocess.CompletedProcess[bytes]:
    """The result of `PROGRAM --version`. It raises as `subprocess.run` does."""
    return subprocess.run(
        [program, "--version"],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        timeout=VERSION_TIMEOUT_SECONDS,
    )


def installed_version(program: str) -> Version:
    """The version that the `claude` at this path gives."""
    try:
        done = run_with_version_flag(program)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise AgentteamError(
            f"`claude --version` failed: {error}", hint="Install Claude Code again."
        ) from None
    found = re.search(rb"(\d+)\.(\d+)\.(\d+)", done.stdout)
    if done.returncode or not found:
        raise AgentteamError(
            "`claude --version` gave no version", hint="Run it yourself to see what is wrong."
        )
    return tuple(int(number) for number in found.groups())


def dotted(version: Version) -> str:
    return ".".join(map(str, version))
