"""The Commands section."""

from collections.abc import Iterator
from itertools import product

from agentteam.context.line import Line, cited, few_spans
from agentteam.probing.facts import Fact, Facts
from agentteam.text import code

# No release command: a rules file would put it in front of every agent.
_LABELS = {
    "init_command": "Set up",
    "test_command": "Test",
    "single_test_command": "One test",
    "lint_command": "Lint",
    "typecheck_command": "Type check",
    "format_check_command": "Format check",
    "build_command": "Build",
    "docs_command": "Build the docs",
}
_MAX_FOLDERS = 4
_MAX_OF_A_KIND = 2


def command_lines(facts: Facts) -> Iterator[Line]:
    """Those of the root first, then those of each main part. All are typed at the root."""
    found = [fact for kind in _LABELS for fact in facts.all(kind)]
    at_root = {_job(fact) for fact in found if fact.dir == "."}
    # A part that does the same job with the same tool is reached from the root.
    found = [fact for fact in found if fact.dir == "." or _job(fact) not in at_root]
    folders = sorted(dict.fromkeys(fact.dir for fact in found), key=lambda folder: folder != ".")[
        :_MAX_FOLDERS
    ]
    lines: dict[str, Line] = {}
    for folder, kind in product(folders, _LABELS):
        for fact in [fact for fact in found if (fact.dir, fact.kind) == (folder, kind)][
            :_MAX_OF_A_KIND
        ]:
            lines.setdefault(fact.from_root, _line(fact))
    yield from lines.values()
    if needs := [fact for fact in facts.all("test_prerequisite") if fact.dir in folders]:
        services = few_spans(list(dict.fromkeys(fact.value for fact in needs)))
        yield Line(
            f"CI runs the tests with {services} ({cited([needs[0].evidence[0].path])})",
            about=needs[0].value,
        )


def _job(fact: Fact) -> tuple[str, str]:
    return fact.kind.removeprefix("single_"), fact.value.partition(" ")[0]


def _line(fact: Fact) -> Line:
    caution = ", which may change files" if fact.rewrites else ""
    evidence = cited([each.path for each in fact.evidence])
    return Line(
        f"{_LABELS[fact.kind]}: {code(fact.from_root)}{caution} ({evidence})", about=fact.value
    )
