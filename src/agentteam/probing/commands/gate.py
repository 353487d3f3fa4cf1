"""The last look at each check, once nothing will change its text any more."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from agentteam.commands import effects
from agentteam.probing.commands.ranking.orders import is_forbidden_call
from agentteam.probing.commands.sources.pasting import has_runner_placeholder
from agentteam.probing.commands.tracing.trace import ASKS_FIRST, MAY_REWRITE
from agentteam.probing.commands.tracing.tracer import tracer
from agentteam.probing.facts import Fact
from agentteam.repo.repo import Repo

_NARROWER_TESTS = ("single_test_command", "package_test_command")
_TESTS = ("test_command", "slow_test_command", *_NARROWER_TESTS)
# These are not ranked, so nothing has yet held them against what the guides forbid.
_COMPOSED = (*_NARROWER_TESTS, "fix_command")
_READ_ONLY_CHECKS = ("lint_command", "typecheck_command", "format_check_command", "scan_command")
# Some of these regenerate a file to see whether it changes, and some ask a registry.
_OTHER_CHECKS = ("ci_check_command", "audit_command")
_NEVER_ENDS = (effects.WATCH, effects.WATCH_IN_TERMINAL, ASKS_FIRST)


def without_harmful_checks(repo: Repo, facts: Iterable[Fact]) -> Iterator[Fact]:
    """Yield the facts, less each check whose final text rewrites, watches, waits or publishes.

    Tests that format or generate first are kept, and so is pre-commit, but they are marked.
    No command of any kind is kept that still holds a placeholder of a task runner.
    """
    for fact in facts:
        if has_runner_placeholder(fact.to_run):
            continue
        if fact.kind in _COMPOSED and is_forbidden_call(repo, fact.value, fact.dir):
            continue
        if fact.kind not in (*_TESTS, *_READ_ONLY_CHECKS, *_OTHER_CHECKS):
            yield fact
            continue
        trace = tracer(repo).script(fact.value, fact.dir)
        if any(map(trace.has, (*_NEVER_ENDS, *effects.OUTWARD))):
            continue
        if not trace.has(effects.REWRITE):
            yield replace(fact, rewrites=fact.rewrites or trace.has(MAY_REWRITE))
        elif fact.kind in _OTHER_CHECKS or (fact.kind in _TESTS and trace.doing(effects.TEST)):
            yield replace(fact, rewrites=True)
