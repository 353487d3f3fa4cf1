"""The last look at each check, once nothing will change its text any more."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from agentteam.commands import effects
from agentteam.probing.commands.tracing.trace import ASKS_FIRST, MAY_REWRITE
from agentteam.probing.commands.tracing.tracer import tracer
from agentteam.probing.facts import Fact
from agentteam.repo.repo import Repo

_TESTS = ("test_command", "single_test_command")
_READ_ONLY_CHECKS = ("lint_command", "typecheck_command", "format_check_command", "scan_command")
_NEVER_IN_A_CHECK = (
    effects.WATCH,
    effects.WATCH_IN_TERMINAL,
    ASKS_FIRST,
    effects.REMOTE,
    *effects.OUTWARD,
)


def without_harmful_checks(repo: Repo, facts: Iterable[Fact]) -> Iterator[Fact]:
    """Yield the facts, less each check whose final text rewrites, watches, waits or publishes.

    Tests that format or generate first are kept, and so is pre-commit, but they are marked.
    """
    for fact in facts:
        if fact.kind not in (*_TESTS, *_READ_ONLY_CHECKS):
            yield fact
            continue
        trace = tracer(repo).script(fact.value, fact.dir)
        if any(map(trace.has, _NEVER_IN_A_CHECK)):
            continue
        if not trace.has(effects.REWRITE):
            yield replace(fact, rewrites=fact.rewrites or trace.has(MAY_REWRITE))
        elif fact.kind in _TESTS and trace.doing(effects.TEST):
            yield replace(fact, rewrites=True)
