"""Findings as text, as JSON and as GitHub annotations."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from agentteam.checks.finding import ERROR, WARNING, Finding
from agentteam.cli.terminal import style, wrap
from agentteam.text import counted, listed, one_line

_SEVERITY_COLOURS = {ERROR: "red", WARNING: "yellow"}


def findings_lines(findings: Iterable[Finding]) -> Iterator[str]:
    for finding in findings:
        # The first line is never wrapped, so that editors and grep can use it.
        yield _first_line(finding)
        for line in finding.fix.splitlines():
            yield wrap("  ", line)


def _first_line(finding: Finding) -> str:
    severity = style(f"{finding.severity}:", _SEVERITY_COLOURS[finding.severity])
    code = style(f"[{finding.code}]", "dim")
    line = f"{severity} {one_line(finding.message)} {code}"
    if not finding.path:
        return line
    place = finding.path
    if finding.line:
        place += f":{finding.line}"
    return f"{style(one_line(place), 'bold')}: {line}"


def findings_json(findings: Iterable[Finding]) -> list[dict[str, Any]]:
    entries = []
    for finding in findings:
        entries.append(
            {
                "code": finding.code,
                "severity": finding.severity,
                "path": finding.path or None,
                "line": finding.line,
                "message": finding.message,
                "fix": finding.fix,
                "id": finding.id,
            }
        )
    return entries


def github_annotation(finding: Finding) -> str:
    """Return the workflow command that makes GitHub Actions show the finding at its line."""
    properties = []
    if finding.path:
        properties.append(f"file={_escape_property(finding.path)}")
    if finding.line:
        properties.append(f"line={finding.line}")
    properties.append(f"title=agentteam {_escape_property(finding.code)}")
    message = f"{finding.message}\n{finding.fix}".strip()
    return f"::{finding.severity} {','.join(properties)}::{_escape_message(message)}"


def _escape_message(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")


def _escape_property(text: str) -> str:
    return _escape_message(text).replace(":", "%3A").replace(",", "%2C")


def count_findings(findings: Sequence[Finding]) -> str:
    """Return words such as `1 error and 2 warnings`, or `no problems`."""
    severities = [finding.severity for finding in findings]
    counts = []
    for severity in (ERROR, WARNING):
        if severity in severities:
            counts.append(counted(severities.count(severity), severity))
    if not counts:
        return "no problems"
    return listed(counts)
