"""The two programs that a run needs: the client, and the `agentteam` that its hooks will find."""

import re
import subprocess
from collections.abc import Iterator

from agentteam import __version__
from agentteam.checks.finding import Finding, from_error
from agentteam.checks.machine import readiness
from agentteam.claude_code.hook_settings import INSTALL_HINT
from agentteam.errors import AgentteamError
from agentteam.repo.git import find_program


def claude_code() -> Iterator[Finding | str]:
    try:
        program = readiness.client_program()
        warning = readiness.version_warning(program)
    except AgentteamError as error:
        yield from_error("client-unusable", error)
        return
    message, _, fix = warning.rpartition(". ")
    yield (
        Finding("client-old", "", None, message, fix)
        if warning
        else f"Claude Code is recent enough ({program})"
    )


def hook_program() -> Iterator[Finding | str]:
    if (program := find_program("agentteam")) is None:
        yield Finding(
            "not-on-path",
            "",
            None,
            "agentteam is not on PATH, so the hooks enforce nothing",
            INSTALL_HINT,
        )
    elif not (version := _version_of(program)):
        yield Finding(
            "not-on-path", "", None, f"the hooks run {program}, which does not start", INSTALL_HINT
        )
    elif version != __version__:
        message = f"the hooks run agentteam {version} ({program}), and this is {__version__}"
        yield Finding(
            "other-version",
            "",
            None,
            message,
            "Upgrade the older one, or put this one first on PATH.",
        )
    else:
        yield f"the hooks find agentteam {version} ({program})"


def _version_of(program: str) -> str:
    try:
        done = subprocess.run(
            [program, "--version"],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=readiness.VERSION_TIMEOUT_SECONDS,
        )
    except (OSError, subprocess.TimeoutExpired):
        return ""
    found = re.match(rb"agentteam (\d[\w.+-]*)", done.stdout)
    return found[1].decode() if found else ""
