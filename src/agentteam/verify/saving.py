"""`verify --fresh --save`: from what happened in the clone to the config."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from agentteam import layout
from agentteam.pipeline import inspect
from agentteam.probing.facts import Facts
from agentteam.runtime.verification import FINDINGS, PASSED, REWROTE, Check
from agentteam.sync.disk import read, styled_like
from agentteam.sync.item import Action, Item
from agentteam.sync.writer import apply
from agentteam.team.checks import check_of, checks_in, typed
from agentteam.team.commands_view import CHECK_KINDS
from agentteam.team.config_saving import config_text
from agentteam.team.model import Config, VerifyConfig
from agentteam.verify.fresh import FreshReport

SLOW_SECONDS = 120


def save_report(root: Path, facts: Facts, report: FreshReport) -> Item:
    """Store what the report shows in config.toml, and return the change, which may be none."""
    # The checks took a while, and the user may have edited the file since.
    now = inspect(str(root))
    wanted = replace(
        now.config,
        facts={**now.config.facts, **_facts_that_worked(facts, report)},
        verify=_verify_table(now.config, facts, report),
    )
    before = read(root, layout.CONFIG)
    after = before
    if wanted != now.config:
        after = styled_like(before, config_text(now.config_source, now.config, wanted))
    item = Item(layout.CONFIG, Action.CHANGE, before, after)
    apply(root, [item])
    return item


def _facts_that_worked(facts: Facts, report: FreshReport) -> dict[str, tuple[str, ...]]:
    """The commands to store, for each kind that has at least one command that worked.

    The config's list replaces all that is probed, so it keeps the kind's other commands too.
    """
    worked = {}
    for kind in CHECK_KINDS:
        checks = [check_of(fact) for fact in facts.all(kind)]
        if any(_has_worked(check, report) for check in checks):
            worked[kind] = _texts(_as_run(check, report) for check in checks)
    # A set-up that failed is no fact, but a check that a repair mended needs the repair.
    if report.added_set_up or (worked and report.set_up and report.set_up_worked):
        steps = [result.check for result in report.set_up]
        worked["init_command"] = _texts([*steps, *report.added_set_up])
    if single_tests := _repaired_single_tests(facts, report):
        worked["single_test_command"] = single_tests
    return worked


def _has_worked(check: Check, report: FreshReport) -> bool:
    """Whether the check, or what ran in its place, got as far as judging the code."""
    result = report.checks.get(check)
    if result is None:
        return False
    if result.outcome == FINDINGS:
        # With a detail, the tests may have failed only for lack of a module or a service.
        return (report.set_up_worked and not result.detail) or result.check != check
    return result.outcome in (PASSED, REWROTE)


def _repaired_single_tests(facts: Facts, report: FreshReport) -> tuple[str, ...]:
    """The commands for one test with the prefix that the tests needed. Empty if none needed one."""
    before = [check_of(fact) for fact in facts.all("single_test_command")]
    after = list(before)
    for test in map(check_of, facts.all("test_command")):
        repaired = _as_run(test, report).command
        if not repaired.endswith(f" {test.command}"):
            continue
        prefix = repaired.removesuffix(test.command)
        for position, single in enumerate(before):
            if single.dir == test.dir and single.command.split()[0] == test.command.split()[0]:
                after[position] = Check(prefix + single.command, single.dir)
    return _texts(after) if after != before else ()


def _verify_table(config: Config, facts: Facts, report: FreshReport) -> VerifyConfig:
    """`[verify]` with what was seen of each check that ran. Marks of other commands stay."""
    table = config.verify
    red = checks_in(table.red)
    slow = checks_in(table.slow)
    # A mark never leaves this list: a formatter that finds nothing to change has proved nothing.
    rewrites = checks_in(table.rewrites)
    # A fact from the config has no mark of its own, so the probe's mark has to be stored too.
    known_to_rewrite = [check_of(fact) for fact in facts if fact.rewrites] + rewrites

    for planned, result in report.checks.items():
        if result.outcome == REWROTE or planned in known_to_rewrite:
            rewrites.append(result.check)
        if _has_worked(planned, report):
            red = [check for check in red if check not in (planned, result.check)]
            slow = [check for check in slow if check not in (planned, result.check)]
            # After a failed set-up, the fault may be this machine's.
            if not result.succeeded and report.set_up_worked:
                red.append(result.check)
        if result.seconds >= SLOW_SECONDS:
            slow.append(result.check)
    for fact in facts:
        if fact.rewrites and fact.kind in CHECK_KINDS and check_of(fact) not in report.checks:
            rewrites.append(check_of(fact))

    if table.commands:
        chosen = [_as_run(check, report) for check in checks_in(table.commands)]
        table = replace(table, commands=_texts(chosen))
    return replace(table, red=_texts(red), slow=_texts(slow), rewrites=_texts(rewrites))


def _as_run(check: Check, report: FreshReport) -> Check:
    """The command that started in the check's place, or else the check itself."""
    if check in report.checks:
        return report.checks[check].check
    return check


def _texts(checks: Iterable[Check]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(typed, checks)))
