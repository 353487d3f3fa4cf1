"""Conflict markers that a merge left in a file."""

import re
from collections.abc import Iterator

from agentteam import markdown
from agentteam.checks.finding import Finding
from agentteam.sync.merge.markers import has_markers

_LINES_OF_LEAD_IN = 4
_ABOUT_CONFLICTS = re.compile("conflict|marker", re.IGNORECASE)


def conflict_markers(path: str, text: str) -> Iterator[Finding]:
    """A finding for the first marker, if there is one outside an example."""
    if not has_markers(text):
        return
    lines = text.split("\n")
    # A prompt about merging may show a conflict.
    in_examples: set[int] = set()
    for block in markdown.blocks(text, ignore_tags=True):
        lead_in = " ".join(lines[max(block.start - _LINES_OF_LEAD_IN, 0) : block.start])
        if block.kind is markdown.BlockKind.FENCED_CODE and _ABOUT_CONFLICTS.search(lead_in):
            in_examples.update(range(block.start, block.end))
    for index, line in enumerate(lines):
        if has_markers(line) and index not in in_examples:
            message = "a merge left conflict markers here"
            fix = "Keep the text you want, and delete the lines of <<<<<<<, ======= and >>>>>>>."
            yield Finding("conflict-markers", path, index + 1, message, fix)
            return
