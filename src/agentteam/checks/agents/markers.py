"""Conflict markers that a merge left in a file."""

import re
from collections.abc import Iterator

from agentteam.checks.finding import Finding
from agentteam.sync.merge.markers import has_markers

_LINES_OF_LEAD_IN = 4


def conflict_markers(path: str, text: str) -> Iterator[Finding]:
    if not has_markers(text):
        return
    lines = text.split("\n")
    is_fenced = is_example = False
    for index, line in enumerate(lines):
        if line.startswith(("```", "~~~")):
            # A prompt about merging may show a conflict.
            lead_in = " ".join(lines[max(index - _LINES_OF_LEAD_IN, 0) : index])
            is_fenced = not is_fenced
            is_example = is_fenced and bool(re.search("conflict|marker", lead_in, re.IGNORECASE))
        elif has_markers(line) and not is_example:
            fix = "Keep the text you want, and delete the lines of <<<<<<<, ======= and >>>>>>>."
            yield Finding(
                "conflict-markers", path, index + 1, "a merge left conflict markers here", fix
            )
            return
