"""`agentteam check`: is the team current, loadable and true?"""

import argparse
import json

from agentteam import layout
from agentteam.checks.finding import ERROR
from agentteam.checks.report import Report, check
from agentteam.cli.terminal import print_json, say, warn
from agentteam.cli.views import findings as finding_view
from agentteam.pipeline import inspect
from agentteam.text import counted, one_line


def run(arguments: argparse.Namespace) -> int:
    inspection = inspect(arguments.path)
    report = check(inspection)
    passed = not any(arguments.strict or finding.severity == ERROR for finding in report.findings)
    warnings = inspection.repo.warnings
    if arguments.format == "json":
        findings = [finding_view.as_json(finding) for finding in report.findings]
        print_json(
            {
                "schema": 1,
                "ok": passed,
                "findings": findings,
                "silenced": report.silenced,
                "warnings": warnings,
            }
        )
        return 0 if passed else 1
    for warning in warnings:
        warn(one_line(warning))
    if arguments.format == "github":
        say("\n".join([*map(finding_view.as_annotation, report.findings), _summary(report)]))
    else:
        lines = [line for finding in report.findings for line in finding_view.as_text(finding)]
        say(
            "\n".join(
                [*lines, *([""] if lines else []), _summary(report), *_how_to_silence(report)]
            )
        )
    return 0 if passed else 1


def _summary(report: Report) -> str:
    scope = counted(report.agents, "agent file") + (" and the team" if report.has_team else "")
    silenced = f" ({report.silenced} silenced)" if report.silenced else ""
    return f"Checked {scope}: {finding_view.tally(report.findings)}{silenced}."


def _how_to_silence(report: Report) -> list[str]:
    """Shown for a finding about one name, where we are likeliest to be wrong."""
    example = next((finding for finding in report.findings if finding.subject), None)
    if example is None:
        return []
    entry = json.dumps(example.id, ensure_ascii=False)
    return [
        f"To silence a finding that is wrong, name it in {layout.CONFIG}:",
        "  [check]",
        f"  ignore = [{entry}]",
    ]
