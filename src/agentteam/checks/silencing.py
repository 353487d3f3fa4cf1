"""`[check] ignore`: entries of the form CODE, CODE:PATH or CODE:PATH:SUBJECT."""

from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase

from agentteam import layout
from agentteam.checks.finding import CHECK_CODES, Finding
from agentteam.errors import closest
from agentteam.text import line_with


def is_silenced(finding: Finding, entries: Sequence[str]) -> bool:
    return any(entry == finding.id or _covers(entry, finding) for entry in entries)


def unknown_entries(entries: Sequence[str], config_source: str) -> Iterator[Finding]:
    """A finding for each entry with an unknown code. A newer agentteam may know it."""
    for entry in entries:
        code, _, _ = _parts(entry)
        if code in CHECK_CODES:
            continue
        line = line_with(entry, config_source) or 1
        message = f"no finding has the code '{code}'"
        fix = "Remove the entry."
        if meant := closest(code, CHECK_CODES):
            fix = f"Did you mean '{meant}'?"
        yield Finding("unknown-ignore", layout.CONFIG, line, message, fix, code)


def _covers(entry: str, finding: Finding) -> bool:
    code, path, subject = _parts(entry)
    if code != finding.code:
        return False
    return _matches(finding.path, path) and _matches(finding.subject, subject)


def _matches(value: str, pattern: str) -> bool:
    """Whether the pattern is empty or matches. Only `*` and `?` are wildcards, and `[` is not."""
    return not pattern or fnmatchcase(value, pattern.replace("[", "[[]"))


def _parts(entry: str) -> tuple[str, str, str]:
    """The entry's code, path and subject. A part that is left out is empty."""
    code, _, rest = entry.partition(":")
    path, _, subject = rest.partition(":")
    path = path.strip().replace("\\", "/").removeprefix("./")
    return code.strip().lower(), path, subject.strip()
