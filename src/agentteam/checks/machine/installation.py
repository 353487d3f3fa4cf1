"""The two programs that a run needs: the client, and the `agentteam` that its hooks find."""

import re
import subprocess

from agentteam import __version__
from agentteam.checks.finding import Finding, from_error
from agentteam.checks.machine import readiness
from agentteam.claude_code.hook_settings import INSTALL_HINT
from agentteam.claude_code.version import run_with_version_flag
from agentteam.errors import AgentteamError
from agentteam.repo.git import find_program


def claude_code() -> Finding | str:
    """What is wrong with the installed client, or else a few words that say it is in order."""
    try:
        program = readiness.client_program()
        finding = readiness.old_client(program)
    except AgentteamError as error:
        return from_error("client-unusable", error)
    return finding or f"Claude Code is recent enough ({program})"


def hook_program() -> Finding | str:
    """What is wrong with the `agentteam` on PATH, or else a few words that say it is in order."""
    program = find_program("agentteam")
    if program is None:
        message = "agentteam is not on PATH, so the hooks enforce nothing"
        return Finding("not-on-path", "", None, message, INSTALL_HINT)
    version = _agentteam_version(program)
    if not version:
        message = f"the hooks run {program}, which does not start"
        return Finding("not-on-path", "", None, message, INSTALL_HINT)
    if version != __version__:
        message = f"the hooks run agentteam {version} ({program}), and this is {__version__}"
        fix = "Upgrade the older one, or put this one first on PATH."
        return Finding("other-version", "", None, message, fix)
    return f"the hooks find agentteam {version} ({program})"


def _agentteam_version(program: str) -> str:
    """The version that the program gives, or "" if it gives none."""
    try:
        done = run_with_version_flag(program)
    except (OSError, subprocess.TimeoutExpired):
        return ""
    if found := re.match(rb"agentteam (\d[\w.+-]*)", done.stdout):
        return found[1].decode()
    return ""
