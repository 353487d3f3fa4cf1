"""The project's commands as they work in a new shell, and the set-up that they need first."""

from collections.abc import Iterator

from agentteam.probing.commands.probe import Verdict
from agentteam.probing.commands.probe import explain as ranked_candidates
from agentteam.probing.facts import Fact
from agentteam.probing.setup.missing_programs import separate_tools
from agentteam.probing.setup.plan import SetUpPlan
from agentteam.probing.setup.steps import steps_of
from agentteam.repo.repo import Repo, per_repo


def find_commands_and_services(repo: Repo) -> Iterator[Fact]:
    plan = _plan(repo)
    yield from plan.commands
    yield from plan.services


def find_set_up(repo: Repo) -> Iterator[Fact]:
    """The steps, and the programs that they leave out. It runs after every probe of commands."""
    plan = _plan(repo)
    yield from steps_of(plan)
    yield from separate_tools(plan.parts, [*plan.commands, *plan.further_commands], plan.shell)


def explain(repo: Repo, kind: str) -> list[Verdict]:
    """Every candidate for a kind of command, spelt as it would be given to the roles."""
    verdicts = []
    for verdict in ranked_candidates(repo, kind):
        fact = Fact(kind, verdict.command, verdict.evidence, dir=verdict.dir)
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
