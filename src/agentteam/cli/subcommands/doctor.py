"""`agentteam doctor`: what silently disables agents or hooks on this machine."""

import argparse

from agentteam.checks.finding import ERROR
from agentteam.checks.machine.diagnosis import diagnose
from agentteam.cli.terminal import print_json, say, style
from agentteam.cli.views import findings as finding_view
from agentteam.text import one_line


def run(arguments: argparse.Namespace) -> int:
    diagnosis = diagnose(arguments.path)
    passed = not any(finding.severity == ERROR for finding in diagnosis.findings)
    if arguments.json:
        findings = [finding_view.as_json(finding) for finding in diagnosis.findings]
        print_json(
            {"schema": 1, "ok": passed, "findings": findings, "in_order": diagnosis.in_order}
        )
    else:
        paragraphs = (
            [f"{style('ok:', 'green')} {one_line(words)}" for words in diagnosis.in_order],
            [line for finding in diagnosis.findings for line in finding_view.as_text(finding)],
            [f"Found {finding_view.tally(diagnosis.findings)}."],
        )
        say("\n\n".join("\n".join(lines) for lines in paragraphs if lines))
    return 0 if passed else 1
