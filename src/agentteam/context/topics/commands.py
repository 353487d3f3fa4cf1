"""The Commands section."""

from agentteam.context.line import DraftLine, cited, few_spans
from agentteam.probing.facts import Fact, Facts
from agentteam.team.commands_view import demand_on_output
from agentteam.text import code

# No release command: a rules file would put it in front of every agent.
LABELS = {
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


def command_lines(facts: Facts) -> list[DraftLine]:
    """Return the root's commands, then those of each main part. All are typed at the root."""
    by_folder = _commands_by_folder(facts)
    folders = list(by_folder)[:_MAX_FOLDERS]
    by_command: dict[str, DraftLine] = {}
    for folder in folders:
        for kind in LABELS:
            of_kind = [fact for fact in by_folder[folder] if fact.kind == kind]
            for fact in of_kind[:_MAX_OF_A_KIND]:
                by_command.setdefault(fact.from_root, _command_line(fact))
    lines = [*_set_up_lines(facts), *by_command.values()]
    services = [fact for fact in facts.all("test_prerequisite") if fact.dir in folders]
    if services:
        lines.append(_services_line(services))
    return lines


def _set_up_lines(facts: Facts) -> list[DraftLine]:
    """Return one line with every step of the set-up in order, if there is one."""
    steps = facts.all("init_command")
    if not steps:
        return []
    commands = ", then ".join(code(step.from_root) for step in steps)
    evidence = cited([step.evidence[0].path for step in steps])
    return [DraftLine(f"Set up: {commands} ({evidence})", about=steps[-1].value)]


def _commands_by_folder(facts: Facts) -> dict[str, list[Fact]]:
    """Return the commands of each folder that has any, the root first."""
    commands: list[Fact] = []
    for kind in LABELS:
        commands += facts.all(kind)
    by_folder = {}
    if at_root := [fact for fact in commands if fact.dir == "."]:
        by_folder["."] = at_root
    # A part that does the same job with the same program is reached from the root.
    done_at_root = set(map(_job_and_program, at_root))
    for fact in commands:
        if _job_and_program(fact) not in done_at_root:
            by_folder.setdefault(fact.dir, []).append(fact)
    return by_folder


def _job_and_program(fact: Fact) -> tuple[str, str]:
    return fact.kind.removeprefix("single_"), fact.value.partition(" ")[0]


def _command_line(fact: Fact) -> DraftLine:
    text = f"{LABELS[fact.kind]}: {code(fact.from_root)}"
    if fact.rewrites:
        text += ", which may change files"
    elif demand := demand_on_output(fact):
        text += f", which {demand}"
    evidence = cited([each.path for each in fact.evidence])
    return DraftLine(f"{text} ({evidence})", about=fact.value)


def _services_line(services: list[Fact]) -> DraftLine:
    names = list(dict.fromkeys(fact.value for fact in services))
    evidence = cited([services[0].evidence[0].path])
    return DraftLine(f"CI runs the tests with {few_spans(names)} ({evidence})", about=names[0])
