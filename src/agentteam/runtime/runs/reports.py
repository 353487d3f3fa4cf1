"""The two things that the hook reads in a role's report."""

import re

from agentteam.runtime.runs.plan import MAX_PASSES, count_line

VERDICT_RULE = "a last line whose first word is APPROVE, REQUEST-CHANGES or REJECT"


def verdict_of(report: str) -> str:
    """The first word of the last line, which may be dressed in Markdown. Empty if it is no verdict."""
    last_line = next((line for line in reversed(report.splitlines()) if line.strip(" \t`")), "")
    found = re.match(r"[\s*_`#]*(APPROVE|REQUEST-CHANGES|REJECT)[*_`]*(?:$|[\s.,:;!])", last_line)
    return found[1] if found else ""


def passes_in(report: str, each: str) -> int | None:
    """The number in a line such as `SLICE COUNT: 3`, if it is one that a run can take."""
    numbers = re.findall(
        rf"{re.escape(count_line(each))}[ *_`]{{0,8}}(\d{{1,4}})\b", report, re.IGNORECASE
    )
    return int(numbers[-1]) if numbers and 1 <= int(numbers[-1]) <= MAX_PASSES else None
