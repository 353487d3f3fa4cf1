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
    detail: str = ""
    """The tool, module, variable or service, where the output names it. For findings, it is a
    message in the output which suggests that something was missing as well.
    """


def diagnose(failures: Sequence[Failure], output: str) -> Diagnosis | None:
    """Return what the output of a failed check says of the cause, or None if it says nothing.

    A sign that the check judged the code outweighs any other, since a failing test may print
    anything. Of the others the last wins: the command went on after the earlier ones.
    """
    has_judged = False
    obstacles = []
    for failure in failures:
        for match in occurrences(failure, output):
            if failure.means == FINDINGS:
                has_judged = True
            else:
                obstacles.append((failure, match))
    if not obstacles:
        return Diagnosis(FINDINGS) if has_judged else None
    failure, match = max(obstacles, key=lambda obstacle: obstacle[1].start())
    if has_judged:
        return Diagnosis(FINDINGS, " ".join(match[0].split()))
    return Diagnosis(failure.means, match.groupdict().get("name") or "")


def occurrences(failure: Failure, output: str) -> list[re.Match[str]]:
    pattern = failure.matches or re.escape(failure.contains)
    return list(re.finditer(pattern, output, re.MULTILINE))
