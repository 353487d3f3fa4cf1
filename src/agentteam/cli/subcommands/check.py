"""`agentteam check`: is the team current, loadable and true?"""

import argparse
import json
from dataclasses import replace

from agentteam import layout
from agentteam.checks.finding import ERROR
from agentteam.checks.report import Report, check
from agentteam.cli import exit_codes
from agentteam.cli.terminal import print_json, say, say_lines, warn
from agentteam.cli.views.findings import (
    count_findings,
    findings_json,
    findings_lines,
    github_annotation,
)
from agentteam.pipeline import inspect
from agentteam.text import counted, one_line


def run(arguments: argparse.Namespace) -> int:
    inspection = replace(inspect(arguments.path), tree_only=True)
    report = check(inspection, upstream=arguments.upstream, allow_pending=arguments.allow_pending)
    if arguments.strict:
        passed = not report.findings
    else:
        passed = not any(finding.severity == ERROR for finding in report.findings)

    if arguments.format == "json":
        print_json(
            {
                "schema": 1,
                "ok": passed,
                "findings": findings_json(report.findings),
                "silenced": report.silenced,
                "warnings": inspection.repo.warnings,
            }
        )
    else:
        for warning in inspection.repo.warnings:
            warn(one_line(warning))
        if arguments.format == "github":
            _print_annotations(report)
        else:
            _print_text(report)

    if passed:
        return exit_codes.DONE
    return exit_codes.NEEDS_ATTENTION


def _print_annotations(report: Report) -> None:
    for finding in report.findings:
        say(github_annotation(finding))
    say(_summary(report))


def _print_text(report: Report) -> None:
    if report.findings:
        say_lines(findings_lines(report.findings))
        say()
    say(_summary(report))

    # A finding about one name is where we are likeliest to be wrong, so it is the example.
    for finding in report.findings:
        if finding.subject:
            say(f"To silence a finding that is wrong, name it in {layout.CONFIG}:")
            say("  [check]")
            say(f"  ignore = [{json.dumps(finding.id, ensure_ascii=False)}]")
            break


def _summary(report: Report) -> str:
    checked = counted(report.agents, "agent file")
    if report.has_team:
        checked += " and the team"
    found = count_findings(report.findings)
    if report.silenced:
        found += f" ({report.silenced} silenced)"
    return f"Checked {checked}: {found}."
