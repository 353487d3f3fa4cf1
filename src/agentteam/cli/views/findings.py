"""Findings as text, as JSON and as GitHub annotations. Nothing is printed here."""

from collections.abc import Iterator, Sequence
from typing import Any

from agentteam.checks.finding import ERROR, WARNING, Finding
from agentteam.cli.terminal import hanging, style
from agentteam.text import counted, listed, one_line


def as_text(finding: Finding) -> Iterator[str]:
    """The first line is never wrapped, so that editors and grep can use it."""
    place = f"{finding.path}:{finding.line}" if finding.path and finding.line else finding.path
    severity = style(f"{finding.severity}:", "red" if finding.severity == ERROR else "yellow")
    lead = f"{style(one_line(place), 'bold')}: " if place else ""
    yield f"{lead}{severity} {one_line(finding.message)} {style(f'[{finding.code}]', 'dim')}"
    yield from (hanging("  ", line) for line in finding.fix.splitlines())


def as_json(finding: Finding) -> dict[str, Any]:
    return {
        "code": finding.code,
        "severity": finding.severity,
        "path": finding.path or None,
        "line": finding.line,
        "message": finding.message,
        "fix": finding.fix,
        "id": finding.id,
    }


def as_annotation(finding: Finding) -> str:
    properties = {"file": finding.path, "line": finding.line, "title": f"agentteam {finding.code}"}
    listing = ",".join(
        f"{key}={_property(str(value))}" for key, value in properties.items() if value
    )
    text = f"{finding.message}\n{finding.fix}".strip()
    return f"::{finding.severity} {listing}::{_data(text)}"


def _data(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")


def tally(findings: Sequence[Finding]) -> str:
    counts = {
        severity: sum(each.severity == severity for each in findings)
        for severity in (ERROR, WARNING)
    }
    return (
        listed([counted(count, severity) for severity, count in counts.items() if count])
        or "no problems"
    )
