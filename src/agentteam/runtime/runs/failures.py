"""Whether the log of a failing check shows anything that an earlier log of it did not.

Tools share no format, so this goes by the usual marks of a failure. A doubt counts against the
change: the user can overrule a check that blocks, but would not notice one that passes.
"""

import re
from collections import Counter

from agentteam.runtime.verification import LOG_GAP

_COLOUR = r"\x1b\[[0-?]*[ -/]*[@-~]"
_MAX_LINE_LENGTH = 500
_FAILURE = r"""(?ix)
    \b (?: fail(?:ed|ure)? | \w*error | not\ ok | panicked | would\ reformat | diff\ in ) \b
    | [\u2715-\u2718\u274c\u00d7\u25cf] | ^\[warn\] | ^\d+\)\s
    # A linter's place in a file. In a stack trace, other words come before it.
    | (?:^|-->\s) [^\s:(]+\.\w+ (?: :\d+: | \(\d+,\d+\) ) (?!\s*\w*Warning)
"""
# A test that passes may have any word in its name.
_SUCCESS = r"""(?x)
    ^ (?: [\u2713\u2714\u221a] | ok\b | PASS\b | ---\ PASS\b | ===\ [A-Z]+\s | \#\ Subtest: )
    | \.\.\.\ ok$ | ::\S+\ PASSED\b
"""
_TOTAL = r"(?i)\b(\d{1,6}) (?:failed|failing|failures?|errors?|problems?|offenses?|issues?)\b"
# What a task runner says of a command that failed, whatever the failure was.
_TASK_RUNNER_ERROR = (
    r"(?i)^(?:g?make(?:\[\d+\])?: |npm (?:error|ERR!)|ELIFECYCLE)|\bexit (?:code|status)\b"
)
# What differs from one run to the next, or moves when a line is added above it.
_INCIDENTAL = r"""(?x)
    (?:/tmp|/var/folders|\\Temp) [/\\] \S*
    | \b 0x[0-9a-fA-F]+ | \b [0-9a-f-]{8,} \b
    | \d+ (?:\.\d+)? \s? (?:[mn\u00b5]?s|m) \b
    # Not a number that is part of a test's name, as in `test_2`, `test[2]` and `Test/2`.
    | (?<![\w\[/-]) \d+
    | [-=_]{3,}
"""


def shows_new_failure(log: str, earlier_log: str) -> bool:
    """Whether `log` counts more failures than `earlier_log`, or names one that it does not."""
    if f"\n{LOG_GAP}" in log:
        return True  # The part that is missing may name one.
    lines = _lines(log)
    earlier_lines = _lines(earlier_log)
    if _stated_total(lines) > _stated_total(earlier_lines):
        return True
    failures = _failures(lines)
    earlier_failures = _failures(earlier_lines)
    if failures and earlier_failures:
        return bool(_comparable(failures) - _comparable(earlier_failures))
    # One of the logs names no failure in a way that we know, so any new line may be one.
    return bool(_comparable(lines) - _comparable(earlier_lines))


def _lines(log: str) -> list[str]:
    lines: list[str] = []
    for raw_line in re.sub(_COLOUR, "", log).splitlines():
        line = raw_line.strip()[:_MAX_LINE_LENGTH]
        if lines and line.startswith("--> "):
            lines[-1] += f" {line}"  # rustc and ruff give the place below the message.
        elif line and not re.search(_SUCCESS, line):
            lines.append(line)
    return lines


def _stated_total(lines: list[str]) -> int:
    return sum(int(number) for number in re.findall(_TOTAL, "\n".join(lines)))


def _failures(lines: list[str]) -> list[str]:
    """The lines that tell of one failure, as opposed to all of them."""
    found = []
    for line in lines:
        is_about_all = re.search(_TOTAL, line) or re.search(_TASK_RUNNER_ERROR, line)
        if line.startswith("FAILED ") or (re.search(_FAILURE, line) and not is_about_all):
            found.append(line)
    return found


def _comparable(lines: list[str]) -> Counter[str]:
    return Counter(" ".join(re.sub(_INCIDENTAL, "", line).split()) for line in lines)
