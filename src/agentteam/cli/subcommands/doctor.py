"""`agentteam doctor`: what silently disables agents or hooks on this machine."""

import argparse

from agentteam.checks.finding import ERROR
from agentteam.checks.machine.diagnosis import diagnose
from agentteam.cli import exit_codes
from agentteam.cli.terminal import print_json, say, say_lines, style
from agentteam.cli.views.findings import count_findings, findings_json, findings_lines
from agentteam.text import one_line


def run(arguments: argparse.Namespace) -> int:
    diagnosis = diagnose(arguments.path)
    passed = not any(finding.severity == ERROR for finding in diagnosis.findings)

    if arguments.json:
        print_json(
            {
                "schema": 1,
                "ok": passed,
                "findings": findings_json(diagnosis.findings),
                "in_order": diagnosis.in_order,
            }
        )
    else:
        if diagnosis.in_order:
            for statement in diagnosis.in_order:
                say(f"{style('ok:', 'green')} {one_line(statement)}")
            say()
        if diagnosis.findings:
            say_lines(findings_lines(diagnosis.findings))
            say()
        say(f"Found {count_findings(diagnosis.findings)}.")

    if passed:
        return exit_codes.DONE
    return exit_codes.NEEDS_ATTENTION
