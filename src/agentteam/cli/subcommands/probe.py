"""`agentteam probe`: the facts, their evidence, and which roles they select."""

import argparse

from agentteam.cli import exit_codes
from agentteam.cli.terminal import print_json, say_lines, warn
from agentteam.cli.views.facts import explanation_lines, fact_json, overview_lines
from agentteam.cli.views.team import role_json
from agentteam.errors import AgentteamError, did_you_mean
from agentteam.pipeline import Inspection, inspect
from agentteam.probing.facts import KINDS


def run(arguments: argparse.Namespace) -> int:
    kind = arguments.explain
    if kind is not None and kind not in KINDS:
        raise AgentteamError(f"--explain: unknown kind '{kind}'", hint=did_you_mean(kind, KINDS))

    inspection = inspect(arguments.path)
    if arguments.json:
        _print_json(inspection, kind)
    elif kind:
        say_lines(explanation_lines(inspection, kind))
    else:
        say_lines(overview_lines(inspection))

    for warning in inspection.repo.warnings:
        warn(warning)
    return exit_codes.DONE


def _print_json(inspection: Inspection, only_kind: str | None) -> None:
    facts = []
    for fact in inspection.facts:
        if only_kind is None or fact.kind == only_kind:
            facts.append(fact_json(fact))
    print_json(
        {
            "schema": 1,
            "facts": facts,
            "roles": [role_json(choice) for choice in inspection.choices],
            "warnings": inspection.repo.warnings,
        }
    )
