"""The two things that the hook reads in a role's report."""

import re

from agentteam.runtime.runs.plan import MAX_PASSES, count_line

VERDICT_RULE = "a last line whose first word is APPROVE, REQUEST-CHANGES or REJECT"

# These stay text, because most tool calls import this module and read no report.
_VERDICT = (
    r"[\s*_`#]*"  # Markdown may open the line,
    r"(APPROVE|REQUEST-CHANGES|REJECT)"
    r"[*_`]*"  # and close the word.
    r"(?:$|[\s.,:;!])"  # `APPROVED` and `APPROVE?` are no verdicts.
)
# What follows `SLICE COUNT:`: spaces or Markdown, and then the number.
_COUNT = r"[ *_`]{0,8}(\d{1,4})\b"


def verdict_of(report: str) -> str:
    """The verdict that starts the report's last line, or "" if there is none."""
    for line in reversed(report.splitlines()):
        is_blank_or_fence = not line.strip(" \t`")
        if not is_blank_or_fence:
            found = re.match(_VERDICT, line)
            return found[1] if found else ""
    return ""


def passes_in(report: str, each: str) -> int | None:
    """The number in the last line such as `SLICE COUNT: 3`, if it is one that a run can take."""
    numbers = re.findall(re.escape(count_line(each)) + _COUNT, report, re.IGNORECASE)
    if numbers and 1 <= int(numbers[-1]) <= MAX_PASSES:
        return int(numbers[-1])
    return None
