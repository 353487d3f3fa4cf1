"""What must be running before the tests, where the repository says so."""

import re
from collections.abc import Iterator

from agentteam.probing.ci import all_steps
from agentteam.probing.commands.effects import all_are
from agentteam.probing.commands.mentions import Mention, mentions
from agentteam.probing.commands.ranking import Ranked
from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.projects.folders import name_of
from agentteam.repo.repo import Repo

_COMPOSE_UP = r"docker[ -]compose(?: +-[\w-]+(?: +[\w./-]+)?)* +up((?: +[\w.=-]+)*)"
_MAX_COMPARED = 50
_NOT_SERVICES = ("docker", "dind")


def prerequisites(repo: Repo, test: Ranked) -> Iterator[Fact]:
    """Services beside a CI job that runs these tests, and those that CI or the docs start just before them."""
    own = {(act.tool, act.dir) for act in test.acts}
    alike = [
        one
        for one in mentions(repo)
        if any((act.tool, act.dir) in own for act in one.effects.doing("test"))
    ]
    plain = [one for one in alike if "heavy" not in one.effects.traits and not _is_narrowed(one)]
    places = test.candidate.mentions or plain
    for source in ("ci", "docs"):
        needs = [
            dict(_needs(repo, one))
            for one in [one for one in places if one.source == source][:_MAX_COMPARED]
        ]
        # A service that only some jobs have, such as one database of a matrix, is optional.
        shared = [
            name for name in (needs[0] if needs else ()) if all(name in other for other in needs)
        ]
        yield from (
            Fact("test_prerequisite", name, (needs[0][name],), dir=test.candidate.dir)
            for name in shared
        )
        if shared:
            return


def _is_narrowed(mention: Mention) -> bool:
    return all_are("narrowed", mention.effects.doing("test"))


def _needs(repo: Repo, mention: Mention) -> Iterator[tuple[str, Evidence]]:
    before = mention.section
    if step := mention.step:
        earlier = (
            other for other in all_steps(repo) if (other.path, other.job) == (step.path, step.job)
        )
        before = "\n".join(other.run for other in earlier if other.line <= step.line)
    names = [re.split("[:@]", name_of(image))[0] for image in (step.services if step else ())]
    for started in re.findall(_COMPOSE_UP, before):
        names += [word for word in started.split() if word[0].isalpha()] or ["docker compose up"]
    plain = (
        name for name in names if re.fullmatch(r"[\w. -]+", name) and name not in _NOT_SERVICES
    )
    return ((name, mention.evidence) for name in plain)
