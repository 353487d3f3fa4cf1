"""Why a check failed, by the `failures` of the catalogue."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from agentteam.commands.model import Failure
from agentteam.runtime.verification import FINDINGS

# What stops a command is at the end of its output.
LINES_READ = 300


class Diagnosis(NamedTuple):
    outcome: str
    name: str = ""
    """The tool, module, variable or service, where the output names it."""


def diagnose(failures: Sequence[Failure], output: str) -> Diagnosis | None:
    """Return what the output of a failed check says of the cause, or None if it says nothing.

    A sign that the check judged the code outweighs any other, since a failing test may print
    anything. Of the others the last wins: the command went on after the earlier ones.
    """
    latest = None
    latest_position = -1
    for failure in failures:
        for match in occurrences(failure, output):
            if failure.means == FINDINGS:
                return Diagnosis(FINDINGS)
            if match.start() > latest_position:
                latest = Diagnosis(failure.means, match.groupdict().get("name") or "")
                latest_position = match.start()
    return latest


def occurrences(failure: Failure, output: str) -> list[re.Match[str]]:
    pattern = failure.matches or re.escape(failure.contains)
    return list(re.finditer(pattern, output, re.MULTILINE))
