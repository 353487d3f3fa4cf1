"""What the probes found: as an overview, one kind in full, or JSON."""

from collections.abc import Iterator, Sequence
from typing import Any

from agentteam import layout
from agentteam.cli.terminal import style, wrap
from agentteam.pipeline import Inspection
from agentteam.probing.commands.probe import Verdict
from agentteam.probing.facts import COMMAND_KINDS, KINDS, PATH_KINDS, Evidence, Fact, typed_at_root
from agentteam.probing.kinds import KIND_BY_NAME
from agentteam.probing.kinds.model import FactKind
from agentteam.probing.setup.probe import explain
from agentteam.probing.stated import optional_fields
from agentteam.text import few, listed, one_line

_LABEL_WIDTH = max(map(len, KINDS.values())) + 2
_MAX_LINES_PER_KIND = 4
_MAX_VALUES_PER_LINE = 8
_MAX_PLACES_PER_CANDIDATE = 4

# Their values are short and can be many, so the overview lists them without their evidence.
_KINDS_ON_ONE_LINE = (
    "task_runner",
    "manifest",
    "component",
    "rules_file",
    "nested_rules_file",
    "slash_command",
)
# The overview says so when a repository has none of these.
_EXPECTED_KINDS = ("test_command", "lint_command", "ci", "secret_scanner", "rules_file")


def fact_json(fact: Fact) -> dict[str, Any]:
    evidence = []
    for place in fact.evidence:
        entry: dict[str, Any] = {"path": place.path}
        if place.line:
            entry["line"] = place.line
        evidence.append(entry)

    data: dict[str, Any] = {
        "kind": fact.kind,
        "value": fact.value,
        "dir": fact.dir,
        "evidence": evidence,
    }
    return data | optional_fields(fact)


def overview_lines(inspection: Inspection) -> Iterator[str]:
    """Yield the first few facts of each kind, and then the roles."""
    for kind, label in KINDS.items():
        if facts := inspection.facts.all(kind):
            yield from _kind_lines(kind, label, facts)

    missing = []
    for kind in _EXPECTED_KINDS:
        if not inspection.facts.all(kind):
            missing.append(KINDS[kind])
    if missing:
        yield wrap(_label("not found"), listed(missing, "or"))

    yield ""
    name_width = _LABEL_WIDTH - len("role ") - 1
    for choice in inspection.choices:
        if choice.selected:
            prefix = style("role ", "green") + f"{choice.role.name:{name_width}} "
            yield wrap(prefix, one_line(choice.reason))
    if inspection.unselected_roles:
        yield wrap("not picked".ljust(_LABEL_WIDTH), ", ".join(inspection.unselected_roles))

    yield ""
    yield "For all of one kind, and why: `agentteam probe --explain test_command`"


def _label(text: str) -> str:
    return style(text.ljust(_LABEL_WIDTH), "bold")


def _kind_lines(kind: str, label: str, facts: Sequence[Fact]) -> Iterator[str]:
    prefix = _label(label)
    if kind in _KINDS_ON_ONE_LINE:
        values = [one_line(fact.value) for fact in facts[:_MAX_VALUES_PER_LINE]]
        if len(facts) > _MAX_VALUES_PER_LINE:
            values.append(f"and {len(facts) - _MAX_VALUES_PER_LINE:,} more")
        yield wrap(prefix, ", ".join(values))
        return

    for fact in facts[:_MAX_LINES_PER_KIND]:
        yield _fact_text(prefix, fact, fact.evidence[:1])
        # Only the first line has the label.
        prefix = " " * _LABEL_WIDTH
    if len(facts) > _MAX_LINES_PER_KIND:
        yield prefix + style(f"and {len(facts) - _MAX_LINES_PER_KIND:,} more", "dim")


def _fact_text(prefix: str, fact: Fact, evidence: Sequence[Evidence]) -> str:
    """Return the fact's value with its remarks: beside it where they fit, or else below."""
    is_command = fact.kind in COMMAND_KINDS or fact.kind == "agent_launcher"
    value = one_line(fact.from_root if is_command else fact.value)
    remarks = _remarks(fact, evidence)

    # A styled label is longer than it looks.
    indent = min(len(prefix), _LABEL_WIDTH)
    if not remarks:
        return wrap(prefix, value, indent=indent)
    fits_on_one_line = "\n" not in wrap(prefix, f"{value}  {remarks}", indent=indent)
    if fits_on_one_line:
        return f"{prefix}{value}  {style(remarks, 'dim')}"
    return wrap(prefix, value, indent=indent) + "\n" + wrap(" " * (indent + 2), remarks, "dim")


def _remarks(fact: Fact, evidence: Sequence[Evidence]) -> str:
    remarks = []
    if fact.rewrites:
        remarks.append("may rewrite files")
    if fact.paths:
        remarks.append(f"for {few(fact.paths)}")
    if fact.source:
        remarks.append(f"made from {fact.source}")
    if fact.command:
        remarks.append(f"run {typed_at_root(fact.command, fact.dir)}")
    if fact.detail:
        remarks.append(fact.detail)
    if fact.note:
        remarks.append(fact.note)

    is_own_evidence = f"{evidence[0].path}/".startswith(f"{fact.value.rstrip('/')}/")
    if fact.kind in PATH_KINDS and (is_own_evidence or fact.value == "."):
        # A path is its own evidence, so only the line is news.
        places = " ".join(f"line {place.line}" for place in evidence if place.line)
    else:
        places = _places(evidence)
    if places:
        remarks.append(places)
    return one_line("; ".join(remarks))


def _places(evidence: Sequence[Evidence]) -> str:
    places = []
    for place in evidence:
        if place.line:
            places.append(f"{place.path}:{place.line}")
        else:
            places.append(place.path)
    return one_line(", ".join(places))


def explanation_lines(inspection: Inspection, kind: str) -> Iterator[str]:
    """Yield every fact of one kind and, for a command, why each candidate won or lost."""
    facts = inspection.facts.all(kind)
    how_many = len(facts) if facts else "none"
    yield style(f"{KINDS[kind]}: {how_many} found", "bold")
    for fact in facts:
        yield _fact_text("  ", fact, fact.evidence)
    yield ""
    yield from _meaning_lines(KIND_BY_NAME[kind])
    if kind in inspection.config.facts:
        yield ""
        yield f"`facts` in {layout.CONFIG} replaces what the probes found."

    if kind in COMMAND_KINDS:
        verdicts = explain(inspection.repo, kind)
        if verdicts:
            yield style("\nCandidates", "bold")
        for verdict in verdicts:
            yield from _candidate_lines(kind, verdict)

    if not facts:
        setting = f'facts = {{ {kind} = "..." }}'
        yield wrap("", f"To set it yourself, add `{setting}` to {layout.CONFIG}.")


def _meaning_lines(kind: FactKind) -> Iterator[str]:
    yield wrap("What it is: ", f"{kind.meaning}.")
    if kind.audiences:
        yield wrap("Told to: ", listed(kind.audiences))


def _candidate_lines(kind: str, verdict: Verdict) -> Iterator[str]:
    if verdict.chosen:
        outcome = style("  won  ", "green")
    elif verdict.score is None:
        outcome = style("  out  ", "dim")
    else:
        outcome = style("  lost ", "dim")
    command = Fact(kind, verdict.command, (), verdict.dir).from_root
    yield wrap(outcome, one_line(command))

    reasons = list(verdict.reasons)
    if verdict.score is not None:
        reasons.insert(0, f"score {verdict.score}")
    margin = " " * 9
    yield wrap(margin, one_line("; ".join(reasons)), "dim")
    yield wrap(margin, _places(verdict.evidence[:_MAX_PLACES_PER_CANDIDATE]), "dim")
