"""Running the set-up and the checks as a new colleague would, in a fresh clone."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from agentteam.probing.facts import Facts
from agentteam.probing.known_tools import catalogue_of
from agentteam.repo.git import run_git
from agentteam.repo.repo import Repo
from agentteam.runtime.snapshots import Snapshots
from agentteam.runtime.verification import (
    FINDINGS,
    MISSING_TOOL,
    MISSING_VARIABLE,
    PASSED,
    Check,
    Result,
)
from agentteam.signals import signals_as_interrupts
from agentteam.team.checks import check_of, chosen_checks
from agentteam.team.commands_view import CHECK_KINDS
from agentteam.team.model import Config
from agentteam.verify.clone import fresh_clone, fresh_environment, head_commit
from agentteam.verify.diagnosis import Diagnosis
from agentteam.verify.repairs import Alternative, repairs
from agentteam.verify.runner import Runner, Settings
from agentteam.verify.runners_up import runners_up

MAX_REPAIRS = 6


class FreshPlan(NamedTuple):
    """What `verify --fresh` is going to run."""

    commit: str
    set_up: Sequence[Check]
    checks: Sequence[Check]
    runners_up: Mapping[Check, Sequence[Check]]


@dataclass
class FreshReport:
    set_up: list[Result] = field(default_factory=list)
    added_set_up: list[Check] = field(default_factory=list)
    """What repairs installed. Any later check may have come to rely on it."""
    failed_repairs: list[Check] = field(default_factory=list)
    """Installs that failed for one check, and so are not tried for the next."""
    checks: dict[Check, Result] = field(default_factory=dict)
    """By planned check: its own result, or that of the command that started in its place."""

    @property
    def results(self) -> list[Result]:
        return [*self.set_up, *self.checks.values()]

    @property
    def set_up_worked(self) -> bool:
        return all(result.exit_code == 0 for result in self.set_up)

    @property
    def needed_repairs(self) -> bool:
        is_replaced = any(result.check != check for check, result in self.checks.items())
        return is_replaced or bool(self.added_set_up)


def plan_fresh(repo: Repo, facts: Facts, config: Config) -> FreshPlan:
    commit = head_commit(repo.root)
    checks = chosen_checks(facts, config, may_rewrite=True)
    others: dict[Check, Sequence[Check]] = {}
    for kind in CHECK_KINDS:
        if config.verify.commands is not None or kind in config.facts:
            continue  # A command that the user chose is not swapped for another.
        for fact in facts.all(kind):
            found = [other for other in runners_up(repo, fact) if other not in checks]
            others.setdefault(check_of(fact), found)
    set_up = [check_of(fact) for fact in facts.all("init_command")]
    return FreshPlan(commit, set_up, checks, others)


def verify_fresh(settings: Settings, repo: Repo, plan: FreshPlan) -> FreshReport:
    """Return how the plan went. Nothing is recorded for the workflows: it is not their tree."""
    report = FreshReport()
    with signals_as_interrupts(), fresh_clone(repo.root, plan.commit) as clone:
        environment = fresh_environment(os.environ, repo.root, clone)
        runner = Runner(settings, clone, Snapshots(clone), environment)
        # A failed step may not matter to every check, so the rest still runs.
        for step in plan.set_up:
            report.set_up.append(runner.run(step))
        for check in plan.checks:
            result = _run_and_restore(runner, check)
            # With a service down the command is right, and a runner-up would only test less.
            if result.outcome in (MISSING_TOOL, MISSING_VARIABLE):
                alternatives = _alternatives(runner, repo, result, plan.runners_up.get(check, ()))
                result = _first_that_starts(runner, check, alternatives, report) or result
            report.checks[check] = result
    return report


def _alternatives(
    runner: Runner, repo: Repo, failed: Result, others: Sequence[Check]
) -> list[Alternative]:
    """The other ways to start a check, in the order in which to try them.

    Repairs come before runners-up, since they keep the command's flags and so its verdict.
    """
    found: list[Alternative] = []
    if failed.outcome == MISSING_TOOL:
        found += repairs(catalogue_of(repo), repo, runner.folder, failed.check, failed.detail)
    found = [*found[:MAX_REPAIRS], *map(Alternative, others)]
    return list(dict.fromkeys(found))


def _first_that_starts(
    runner: Runner, check: Check, alternatives: Sequence[Alternative], report: FreshReport
) -> Result | None:
    """The result of the first alternative that starts. What was installed goes into `report`."""
    if not alternatives:
        return None
    runner.settings.listener.trying_instead(check)
    replacement = None
    for alternative in alternatives:
        if alternative.set_up and alternative.set_up not in report.added_set_up:
            if alternative.set_up in report.failed_repairs:
                continue
            if runner.run(alternative.set_up).exit_code != 0:
                report.failed_repairs.append(alternative.set_up)
                continue
            report.added_set_up.append(alternative.set_up)
        result = _run_and_restore(runner, alternative.check)
        if _has_started(runner, result):
            replacement = result
            break
    runner.settings.listener.settled(check, replacement)
    return replacement


def _has_started(runner: Runner, result: Result) -> bool:
    """Whether the check passed, or its output shows that it judged the code.

    A failure that we cannot read may be one more failure to start.
    """
    if result.outcome == PASSED:
        return True
    return result.outcome == FINDINGS and runner.diagnosis_of(result.log) == Diagnosis(FINDINGS)


def _run_and_restore(runner: Runner, check: Check) -> Result:
    """Run a check and undo what it rewrote, so that the next one judges the commit too."""
    result = runner.run(check)
    if rewritten := runner.tracked_among(runner.changed):
        # git exits 1 for the files of a submodule, and restores the rest.
        arguments = ("checkout-index", "--force", "-z", "--stdin")
        run_git(runner.folder, *arguments, stdin="\0".join(rewritten), accept=(0, 1, 128))
        runner.look_at_tree()
    return result
