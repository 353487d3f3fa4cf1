"""The project's commands as they work in a new shell, and the set-up that they need first."""

from collections.abc import Iterator

from agentteam.probing.commands.probe import Verdict
from agentteam.probing.commands.probe import explain as ranked_candidates
from agentteam.probing.facts import Fact
from agentteam.probing.setup.plan import SetUpPlan
from agentteam.probing.setup.steps import steps_of
from agentteam.repo.repo import Repo, per_repo


def find_commands_and_setup(repo: Repo) -> Iterator[Fact]:
    plan = _plan(repo)
    yield from steps_of(plan)
    for fact in plan.commands:
        if not _lacks_its_plugins(repo, fact):
            yield fact
    yield from plan.services


def _lacks_its_plugins(repo: Repo, fact: Fact) -> bool:
    """Whether a docs generator is fetched alone, although the site's settings ask for more."""
    if fact.kind != "docs_command" or not fact.value.startswith("uvx "):
        return False
    settings = repo.skim(fact.evidence[0].path)
    return any(word in settings for word in ("theme", "plugins", "extensions"))


def explain(repo: Repo, kind: str) -> list[Verdict]:
    """Every candidate for a kind of command, spelt as it would be given to the roles."""
    verdicts = []
    for verdict in ranked_candidates(repo, kind):
        fact = Fact(kind, verdict.command, verdict.evidence, dir=verdict.dir)
        verdicts.append(verdict._replace(command=_plan(repo).spelling_of(fact)))
    return verdicts


def spelling_of(repo: Repo, fact: Fact) -> str:
    """The fact's command as it works in a new shell, once the set-up has run."""
    return _plan(repo).spelling_of(fact)


@per_repo
def _plan(repo: Repo) -> SetUpPlan:
    return SetUpPlan(repo)
