"""The project's commands as they work in a new shell, and the set-up that they need first."""

from collections.abc import Iterator

from agentteam.probing.commands.probe import Verdict
from agentteam.probing.commands.probe import explain as ranked_candidates
from agentteam.probing.facts import Fact, Facts
from agentteam.probing.setup.ci_extras import ci_extras
from agentteam.probing.setup.equipment import equipment
from agentteam.probing.setup.plan import SetUpPlan
from agentteam.probing.setup.separate_tools import separate_tools
from agentteam.probing.setup.services import possible_services
from agentteam.probing.setup.starting import calls_of
from agentteam.probing.setup.steps import steps_of
from agentteam.probing.setup.variables import withheld_variables
from agentteam.repo.repo import Repo, per_repo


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
    yield from separate_tools(plan, facts, set_up)
    for suite in plan.suites:
        for service in possible_services(suite):
            if service.value not in facts.values("test_prerequisite"):
                yield service
        yield from equipment(suite, set_up)
        yield from ci_extras(suite, set_up)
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
