"""Which checks `verify` runs, and what the config's `[verify]` table says about them."""

from collections.abc import Iterable
from dataclasses import replace

from agentteam.probing.facts import Fact, Facts, typed_at_root
from agentteam.probing.stated import placed_in_folder
from agentteam.runtime.verification import Check
from agentteam.team.commands_view import CHECK_KINDS
from agentteam.team.model import Config
from agentteam.text import code, listed


def check_of(fact: Fact) -> Check:
    return Check(fact.value, fact.dir)


def checks_in(texts: Iterable[str]) -> list[Check]:
    """Return the checks for commands as the config has them, such as `cd web && npm test`."""
    return [check_of(placed_in_folder(Fact("test_command", text, ()))) for text in texts]


def typed(check: Check) -> str:
    """Return the check as it is typed at the root."""
    return typed_at_root(check.command, check.dir)


def chosen_checks(facts: Facts, config: Config, *, may_rewrite: bool = False) -> list[Check]:
    """Return the config's checks, or else the project's. By default none of those rewrites."""
    if config.verify.commands is not None:
        return list(dict.fromkeys(checks_in(config.verify.commands)))
    rewriting = {check_of(fact) for fact in facts if fact.rewrites}
    checks = []
    for kind in CHECK_KINDS:
        for check in map(check_of, facts.all(kind)):
            if check not in checks and (may_rewrite or check not in rewriting):
                checks.append(check)
    return checks


def with_saved_rewrites(facts: Facts, config: Config) -> Facts:
    """Return the facts, with those marked that `verify.rewrites` lists."""
    rewriting = checks_in(config.verify.rewrites)
    marked = []
    for fact in facts:
        if fact.kind in CHECK_KINDS and check_of(fact) in rewriting:
            fact = replace(fact, rewrites=True)
        marked.append(fact)
    return Facts(marked)


def saved_cautions(prompt: str, config: Config) -> str:
    """Return a line each for the red, the slow and the rewriting checks that a prompt names."""
    table = config.verify
    wordings = [
        (table.red, "Already failing on a clean checkout: {}. Only new failures count."),
        (table.slow, "Slow, so run once, at the end, with a long time limit: {}."),
        (table.rewrites, "May rewrite files, so read `git diff` afterwards: {}."),
    ]
    lines = []
    for texts, wording in wordings:
        named = [code(typed(check)) for check in checks_in(texts) if _is_named(check, prompt)]
        if named:
            lines.append(wording.format(listed(named)))
    return "\n".join(lines)


def _is_named(check: Check, prompt: str) -> bool:
    if code(typed(check)) in prompt:
        return True
    # A monorepo's table has the folder and the command in one row.
    cell = code(check.command).replace("|", "\\|")
    return any(code(check.dir) in row and cell in row for row in prompt.split("\n"))
