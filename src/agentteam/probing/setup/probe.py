"""The project's commands as they work in a new shell, and the set-up that they need first."""

from collections.abc import Iterator, Sequence

from agentteam.commands import effects
from agentteam.probing.commands.probe import Verdict
from agentteam.probing.commands.probe import explain as ranked_candidates
from agentteam.probing.commands.ranking.winners import winners
from agentteam.probing.facts import Fact, Facts
from agentteam.probing.setup.ci_extras import extras_of_check, extras_of_tests
from agentteam.probing.setup.equipment import equipment
from agentteam.probing.setup.likely_services import likely_services
from agentteam.probing.setup.lines import SetUpLine
from agentteam.probing.setup.plan import SetUpPlan
from agentteam.probing.setup.separate_tools import separate_tools
from agentteam.probing.setup.services import possible_services
from agentteam.probing.setup.starting import calls_of
from agentteam.probing.setup.steps import steps_of
from agentteam.probing.setup.suites import Suite
from agentteam.probing.setup.told import Told
from agentteam.probing.setup.variables import withheld_variables
from agentteam.repo.repo import Repo, per_repo

_OTHER_CHECKS = {
    effects.LINT: "lint_command",
    effects.TYPECHECK: "typecheck_command",
    effects.DOCS: "docs_command",
}
_MAX_CHECKS_OF_A_KIND = 2


def find_commands_and_services(repo: Repo) -> Iterator[Fact]:
    plan = _plan(repo)
    yield from plan.commands
    yield from plan.services


def find_set_up(repo: Repo) -> Iterator[Fact]:
    """The set-up's steps. Probe for commands first: `spelling_of` adds what each one needs."""
    yield from steps_of(_plan(repo))


def find_needs(repo: Repo, facts: Facts) -> Iterator[Fact]:
    """What the commands among the facts need, and their set-up does not provide."""
    plan = _plan(repo)
    set_up = [line for step in facts.all("init_command") for line in calls_of(repo, step)]
    tools = separate_tools(plan, facts, set_up)
    yield from tools
    # A role that gets only the tests is not told of another command's tools.
    of_tests = [tool for tool in tools if "test_command" in tool.detail.split()]
    needs: list[Fact] = []
    pointed_at: list[SetUpLine] = []
    for suite in plan.suites:
        own = list(_needs_of_tests(suite, facts, set_up, Told([*plan.services, *of_tests])))
        needs += own
        if any(need.kind == "preparing_job" for need in own):
            pointed_at += suite.ci_calls
    yield from needs
    for job, kind in _OTHER_CHECKS.items():
        # Whoever builds the docs is not told what the tests need.
        told = Told(tools if job == effects.DOCS else [*tools, *needs])
        for winner in winners(repo, job)[:_MAX_CHECKS_OF_A_KIND]:
            check = Suite(winner.contender)
            done = set_up if job == effects.DOCS else [*set_up, *pointed_at]
            for pointer in extras_of_check(check, kind, plan.suites, done, told):
                pointed_at += check.ci_calls
                yield pointer


def _needs_of_tests(
    suite: Suite, facts: Facts, set_up: Sequence[SetUpLine], told: Told
) -> Iterator[Fact]:
    """Each need from its surest witness alone."""
    yield from told.add_new(possible_services(suite, facts.values("test_prerequisite")))
    if not told.has_services:
        yield from told.add_new(likely_services(suite))
    yield from told.add_new(equipment(suite, set_up))
    extras = list(extras_of_tests(suite, set_up, told))
    told.add_new(fact for fact in extras if fact.kind == "system_package")
    yield from extras
    tests = [fact.value for fact in facts.all("test_command") if fact.dir == suite.test.dir]
    for name in withheld_variables(suite, " ".join(tests)):
        yield Fact("test_variable", name, (suite.jobs[0].step.evidence,), suite.test.dir)


def explain(repo: Repo, kind: str) -> list[Verdict]:
    """Every candidate for a kind of command, spelt as it would be given to the roles."""
    verdicts = []
    for verdict in ranked_candidates(repo, kind):
        fact = Fact(kind, verdict.command, verdict.evidence, dir=verdict.dir)
        if verdict.chosen and not _plan(repo).gives(fact):
            reasons = ("needs a package that the project does not list",)
            verdict = verdict._replace(chosen=False, score=None, reasons=reasons)
        verdicts.append(verdict._replace(command=_plan(repo).spelling_of(fact)))
    return verdicts


def spelling_of(repo: Repo, fact: Fact) -> str:
    """The fact's command as it works in a new shell, once the set-up has run.

    The set-up then installs what the command needs. The text is empty if it cannot.
    """
    return _plan(repo).take_on(fact)


@per_repo
def _plan(repo: Repo) -> SetUpPlan:
    return SetUpPlan(repo)
