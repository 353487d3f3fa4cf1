"""`agentteam probe`: the facts, their evidence, and which roles they select."""

import argparse
from collections.abc import Iterator, Sequence

from agentteam import layout
from agentteam.cli.terminal import hanging, print_json, say, style, warn
from agentteam.cli.views.team import roles_json
from agentteam.errors import AgentteamError, did_you_mean
from agentteam.pipeline import Inspection, inspect
from agentteam.probing.commands.probe import explain
from agentteam.probing.facts import COMMAND_KINDS, KINDS, PATH_KINDS, Evidence, Fact
from agentteam.text import listed, one_line

_LABEL_WIDTH = max(map(len, KINDS.values())) + 2
_SHOWN = 4
_ON_ONE_LINE = (
    "task_runner",
    "manifest",
    "component",
    "rules_file",
    "nested_rules_file",
    "slash_command",
)
_MISSED = ("test_command", "lint_command", "ci", "secret_scanner", "rules_file")


def run(arguments: argparse.Namespace) -> int:
    kind = arguments.explain
    if kind is not None and kind not in KINDS:
        raise AgentteamError(f"--explain: unknown kind '{kind}'", hint=did_you_mean(kind, KINDS))
    inspection = inspect(arguments.path)
    if arguments.json:
        print_json(_report(inspection, kind))
    else:
        say("\n".join(_explanation(inspection, kind) if kind else _overview(inspection)))
    for warning in inspection.repo.warnings:
        warn(warning)
    return 0


def _report(inspection: Inspection, kind: str | None) -> dict[str, object]:
    facts = [_fact_json(fact) for fact in inspection.facts if kind in (None, fact.kind)]
    return {
        "schema": 1,
        "facts": facts,
        "roles": roles_json(inspection.choices),
        "warnings": inspection.repo.warnings,
    }


def _fact_json(fact: Fact) -> dict[str, object]:
    evidence = [
        {"path": item.path, **({"line": item.line} if item.line else {})} for item in fact.evidence
    ]
    described: dict[str, object] = {
        "kind": fact.kind,
        "value": fact.value,
        "dir": fact.dir,
        "evidence": evidence,
    }
    return described | {"rewrites": True} if fact.rewrites else described


def _overview(inspection: Inspection) -> Iterator[str]:
    facts = inspection.facts
    for kind, label in KINDS.items():
        found = facts.all(kind)
        first = style(label.ljust(_LABEL_WIDTH), "bold")
        if kind in _ON_ONE_LINE and found:
            shown = 2 * _SHOWN
            yield hanging(
                first,
                ", ".join(
                    [*(one_line(fact.value) for fact in found[:shown]), *_more(found, shown)]
                ),
            )
        elif found:
            for fact in found[:_SHOWN]:
                yield _line(first, fact, fact.evidence[:1])
                first = " " * _LABEL_WIDTH
            yield from (first + style(more, "dim") for more in _more(found, _SHOWN))
    if missing := [KINDS[kind] for kind in _MISSED if not facts.all(kind)]:
        yield hanging(style("not found".ljust(_LABEL_WIDTH), "bold"), listed(missing, "or"))
    yield ""
    for choice in inspection.choices:
        if choice.selected:
            yield hanging(
                style("role ", "green") + f"{choice.role.name:{_LABEL_WIDTH - 6}} ",
                one_line(choice.reason),
            )
    if others := [choice.role.name for choice in inspection.choices if not choice.selected]:
        yield hanging("not picked".ljust(_LABEL_WIDTH), ", ".join(others))
    yield "\nFor all of one kind, and why: `agentteam probe --explain test_command`"


def _more(found: Sequence[Fact], shown: int) -> list[str]:
    return [f"and {len(found) - shown:,} more"] if len(found) > shown else []


def _line(first: str, fact: Fact, evidence: Sequence[Evidence]) -> str:
    """The value, then its remarks: on the same line where they fit."""
    value = one_line(
        fact.from_root if fact.kind in (*COMMAND_KINDS, "agent_launcher") else fact.value
    )
    # A path is its own evidence, but for the line.
    is_path = fact.kind in PATH_KINDS and evidence[0].path != layout.CONFIG
    places = (
        " ".join(f"line {item.line}" for item in evidence if item.line)
        if is_path
        else _places(evidence)
    )
    remarks = "; ".join(filter(None, ["may rewrite files" * fact.rewrites, fact.note, places]))
    indent = min(len(first), _LABEL_WIDTH)
    if remarks and "\n" not in hanging(first, f"{value}  {remarks}", indent=indent):
        return f"{first}{value}  {style(remarks, 'dim')}"
    below = [hanging(" " * (indent + 2), remarks, "dim")] if remarks else []
    return "\n".join([hanging(first, value, indent=indent), *below])


def _places(evidence: Sequence[Evidence]) -> str:
    return one_line(
        ", ".join(f"{item.path}:{item.line}" if item.line else item.path for item in evidence)
    )


def _explanation(inspection: Inspection, kind: str) -> Iterator[str]:
    found = inspection.facts.all(kind)
    yield style(f"{KINDS[kind]}: {len(found) or 'none'} found", "bold")
    yield from (_line("  ", fact, fact.evidence) for fact in found)
    if kind in inspection.config.facts:
        yield f"\n`facts` in {layout.CONFIG} replaces what the probes found."
    verdicts = explain(inspection.repo, kind) if kind in COMMAND_KINDS else ()
    if verdicts:
        yield style("\nCandidates", "bold")
    for verdict in verdicts:
        outcome = "won" if verdict.chosen else "out" if verdict.score is None else "lost"
        mark = style(f"  {outcome:5}", "green" if verdict.chosen else "dim")
        yield hanging(mark, one_line(Fact(kind, verdict.command, (), verdict.dir).from_root))
        score = [] if verdict.score is None else [f"score {verdict.score}"]
        yield hanging(" " * 9, one_line("; ".join([*score, *verdict.reasons])), "dim")
        yield hanging(" " * 9, _places(verdict.evidence[:_SHOWN]), "dim")
    if not found:
        yield hanging(
            "", f'To set it yourself, add `facts = {{ {kind} = "..." }}` to {layout.CONFIG}.'
        )
