"""Every fact of this package and about generated files, its command spelt for a new shell."""

from collections.abc import Iterator
from dataclasses import replace

from agentteam.probing.commands.tracing.tracer import tracer
from agentteam.probing.extras.calls import scripts_reached
from agentteam.probing.extras.ci_checks import find_ci_checks
from agentteam.probing.extras.fixes import find_fix_commands
from agentteam.probing.extras.migrations import find_migration_facts
from agentteam.probing.extras.narrow_tests import find_missing_single_tests, find_package_tests
from agentteam.probing.extras.snapshots import find_snapshot_commands
from agentteam.probing.extras.suites import find_slow_suites
from agentteam.probing.facts import COMMAND_KINDS, Fact
from agentteam.probing.generated.commands import find_regenerate_commands
from agentteam.probing.generated.probe import find_generated
from agentteam.probing.setup.probe import spelling_of
from agentteam.repo.repo import Repo

_PROBES = (
    find_migration_facts,
    find_generated,
    find_regenerate_commands,
    find_ci_checks,
    find_fix_commands,
    find_slow_suites,
    find_snapshot_commands,
    find_package_tests,
    find_missing_single_tests,
)
# These run the everyday tests in another way, and so need the same variables.
_LIKE_ONE_TEST = ("snapshot_command", "package_test_command")


def find_extras(repo: Repo) -> Iterator[Fact]:
    for find in _PROBES:
        for fact in find(repo):
            spelt = _spelt(repo, fact)
            if spelt.value:
                yield spelt


def _makes_its_own_environment(repo: Repo, fact: Fact) -> bool:
    """Whether a task creates a virtual environment, and so needs no `uv run` around it."""
    scripts = scripts_reached(repo, tracer(repo).script(fact.to_run, fact.dir))
    return any(" -m venv " in script for script in scripts)


def _spelt(repo: Repo, fact: Fact) -> Fact:
    if not fact.to_run or _makes_its_own_environment(repo, fact):
        return fact
    kind = "single_test_command" if fact.kind in _LIKE_ONE_TEST else fact.kind
    command = spelling_of(repo, replace(fact, kind=kind, value=fact.to_run))
    if fact.kind in COMMAND_KINDS:
        return replace(fact, value=command)
    return replace(fact, command=command)
