"""The commands that lost the ranking, which may be tried when the winner cannot start."""

from agentteam.probing.facts import Fact
from agentteam.probing.setup.probe import explain
from agentteam.repo.repo import Repo
from agentteam.runtime.verification import Check

MAX_RUNNERS_UP = 2


def runners_up(repo: Repo, fact: Fact) -> list[Check]:
    """Return the best candidates that lost to a probed command and do its job, in its folder."""
    verdicts = [verdict for verdict in explain(repo, fact.kind) if verdict.dir == fact.dir]
    winners = [verdict for verdict in verdicts if verdict.chosen and verdict.command == fact.value]
    if not winners:
        return []  # The config chose the command.
    found = []
    for verdict in verdicts:
        # With no points it is a poor stand-in, as a whole matrix of tox is for the linter.
        is_in_the_running = verdict.score is not None and verdict.score > 0 and not verdict.chosen
        if not is_in_the_running or verdict.rewrites or verdict.is_stand_in:
            continue
        # The tests of the web site are no stand-in for those of the server.
        if verdict.languages >= winners[0].languages or not verdict.languages:
            found.append(Check(verdict.command, verdict.dir))
    return found[:MAX_RUNNERS_UP]
