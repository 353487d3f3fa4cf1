"""What must be running before the tests, where the repository says so."""

import re

from agentteam.commands import effects
from agentteam.probing.ci import CiStep, all_steps
from agentteam.probing.commands.ranking.contender import Contender
from agentteam.probing.commands.sources.mentions import CI, DOCS, Mention, mentions
from agentteam.probing.commands.tracing.trace import all_are
from agentteam.probing.facts import Fact
from agentteam.probing.projects.folders import name_of
from agentteam.repo.repo import Repo

# `docker compose -f dev.yml up -d db`. It captures what follows `up`.
_COMPOSE_UP = re.compile(r"docker[ -]compose(?: +-[\w-]+(?: +[\w./-]+)?)* +up((?: +[\w.=-]+)*)")
_TAG_OR_DIGEST = re.compile(r"[:@].*")
_PLAIN_NAME = re.compile(r"[\w. -]+")
_NOT_SERVICES = ("docker", "dind")
_MAX_COMPARED = 50


def prerequisites(test: Contender) -> list[Fact]:
    """Return the services that CI has wherever it runs these tests, or else the docs."""
    places = test.candidate.mentions or _runs_of_the_same_tools(test)
    for source in (CI, DOCS):
        runs = [mention for mention in places if mention.source == source][:_MAX_COMPARED]
        if not runs:
            continue
        # A service that only some jobs have, such as one database of a matrix, is optional.
        shared = _services(test.repo, runs[0])
        for run in runs[1:]:
            services = _services(test.repo, run)
            shared = [name for name in shared if name in services]
        if shared:
            evidence = (runs[0].evidence,)
            return [Fact("test_prerequisite", name, evidence, dir=test.dir) for name in shared]
    return []


def _runs_of_the_same_tools(test: Contender) -> list[Mention]:
    """Return the mentions that run the same tests in full, in another spelling."""
    own = {(work.tool, work.dir) for work in test.work}
    runs = []
    for mention in mentions(test.repo):
        tests = mention.trace.doing(effects.TEST)
        if mention.trace.has(effects.NEEDS_SERVICES) or all_are(effects.PARTIAL, tests):
            continue
        if any((work.tool, work.dir) in own for work in tests):
            runs.append(mention)
    return runs


def _services(repo: Repo, mention: Mention) -> list[str]:
    """Return the services beside the mention's CI job, and those started just before it."""
    names = []
    text_before = mention.section
    if mention.step:
        names = [_TAG_OR_DIGEST.sub("", name_of(image)) for image in mention.step.services]
        text_before = _scripts_up_to(repo, mention.step)
    for arguments in _COMPOSE_UP.findall(text_before):
        started = [word for word in arguments.split() if word[0].isalpha()]
        names += started or ["docker compose up"]
    return [name for name in names if _PLAIN_NAME.fullmatch(name) and name not in _NOT_SERVICES]


def _scripts_up_to(repo: Repo, step: CiStep) -> str:
    scripts = []
    for other in all_steps(repo):
        if other.path == step.path and other.job == step.job and other.line <= step.line:
            scripts.append(other.run)
    return "\n".join(scripts)
