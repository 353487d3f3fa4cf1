"""`[check] ignore`: entries of the form CODE, CODE:PATH or CODE:PATH:SUBJECT."""

from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase

from agentteam import layout
from agentteam.checks.finding import CHECK_CODES, Finding
from agentteam.errors import closest


def is_silenced(finding: Finding, entries: Sequence[str]) -> bool:
    return any(entry == finding.id or _covers(entry, finding) for entry in entries)


def unknown_entries(entries: Sequence[str], config_source: str) -> Iterator[Finding]:
    """Only a warning, as a newer agentteam may know the code."""
    for entry in entries:
        if (code := _parts(entry)[0]) not in CHECK_CODES:
            line = config_source.count("\n", 0, max(config_source.find(entry), 0)) + 1
            fix = (
                f"Did you mean '{meant}'?"
                if (meant := closest(code, CHECK_CODES))
                else "Remove the entry."
            )
            yield Finding(
                "unknown-ignore",
                layout.CONFIG,
                line,
                f"no finding has the code '{code}'",
                fix,
                code,
            )


def _covers(entry: str, finding: Finding) -> bool:
    code, path, subject = _parts(entry)
    return code == finding.code and _fits(finding.path, path) and _fits(finding.subject, subject)


def _fits(value: str, pattern: str) -> bool:
    return not pattern or fnmatchcase(value, pattern.replace("[", "[[]"))


def _parts(entry: str) -> tuple[str, str, str]:
    code, path, subject = (part.strip() for part in [*entry.split(":", 2), "", ""][:3])
    return code.lower(), path.replace("\\", "/").removeprefix("./"), subject
