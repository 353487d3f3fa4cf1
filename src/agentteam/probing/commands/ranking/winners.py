"""The commands to report for a job: the best of each folder, thinned out and put in order."""

from collections.abc import Callable, Mapping

from agentteam.commands import effects
from agentteam.probing.commands.ranking.contender import MOST_OF_THE_CODE, Contender
from agentteam.probing.commands.ranking.scores import Scored, scores
from agentteam.probing.commands.sources.candidates import USUAL
from agentteam.probing.commands.tracing.trace import all_are
from agentteam.probing.projects.components import component_at, is_side_project
from agentteam.probing.projects.folders import purpose_of
from agentteam.repo.repo import Repo, per_repo

_DONE_IN_ONE_PLACE = (effects.DOCS, effects.PUBLISH, effects.SCAN)
_SHARE_STEPS = (0.02, 0.1, 0.2, 0.4, MOST_OF_THE_CODE)

_BestByFolder = Mapping[str, Contender]


@per_repo
def winners(repo: Repo, job: str) -> list[Scored]:
    """Return the best of each folder, the one that says most about the repository first."""
    best: dict[str, Contender] = {}
    firsts = []
    for scored in scores(repo, job):
        if scored.score is not None and scored.contender.dir not in best:
            best[scored.contender.dir] = scored.contender
            firsts.append(scored)

    kept = firsts
    for is_needless in NEEDLESS.values():
        kept = [scored for scored in kept if not is_needless(scored.contender, best)]
    for is_last_resort in LAST_RESORTS.values():
        better = [scored for scored in kept if not is_last_resort(scored.contender)]
        if better:
            kept = better
    kept = sorted(kept, key=_importance, reverse=True)
    if job in _DONE_IN_ONE_PLACE:
        return kept[:1]
    return kept


def _is_covered_by_workspace(winner: Contender, best: _BestByFolder) -> bool:
    """A member needs no command of its own if the workspace's does the same."""
    member = component_at(winner.repo, winner.dir)
    if winner.candidate.task or member is None or not member.is_member:
        return False
    outer = best.get(member.workspace or "")
    if outer is None:
        return False
    covered = {work.languages for work in outer.work}
    return any(work.languages in covered for work in winner.work)


def _is_replaced_by_root_task(winner: Contender, best: _BestByFolder) -> bool:
    """The root's task does the job in that folder, in place of the usual command."""
    return winner.candidate.source == USUAL and winner.dir in _folders_of_root_task(winner, best)


def _is_all_that_root_task_calls(winner: Contender, best: _BestByFolder) -> bool:
    if winner.candidate.source == USUAL or _folders_of_root_task(winner, best) != {winner.dir}:
        return False
    return winner.trace.identity in best["."].trace.reached


def _folders_of_root_task(winner: Contender, best: _BestByFolder) -> set[str]:
    """Return where the root's winner does the job, if that is a task and not `winner` itself."""
    root = best.get(".")
    if root is None or root is winner or not root.candidate.task:
        return set()
    return {work.dir for work in root.work}


def _is_usual_in_a_minor_project(winner: Contender, best: _BestByFolder) -> bool:
    """Of a small project beside the product, only the tests are worth listing unasked."""
    if winner.job == effects.TEST or not winner.candidate.is_only_usual:
        return False
    project = component_at(winner.repo, winner.dir)
    return project is not None and is_side_project(winner.repo, project)


# A winner for which one of these holds is left out.
NEEDLESS: dict[str, Callable[[Contender, _BestByFolder], bool]] = {
    "covered by the workspace": _is_covered_by_workspace,
    "replaced by the root's task": _is_replaced_by_root_task,
    "all that the root's task calls": _is_all_that_root_task_calls,
    "usual in a minor project": _is_usual_in_a_minor_project,
}


def _is_inside_the_tests(winner: Contender) -> bool:
    """A project there is what the tests work on, or a suite of its own that few people run."""
    return purpose_of(winner.dir) == "tests"


def _is_secondary(winner: Contender) -> bool:
    return all_are(effects.SECONDARY, winner.work)


# A winner for which one of these holds is kept only where there is no other.
LAST_RESORTS: dict[str, Callable[[Contender], bool]] = {
    "inside the tests": _is_inside_the_tests,
    "only a secondary check": _is_secondary,
}


def _importance(winner: Scored) -> int:
    return sum(rule(winner) for rule in IMPORTANCE.values())


def _own_score(winner: Scored) -> int:
    return (winner.score or 0) // 2


def _share_of_the_repository(winner: Scored) -> int:
    share = winner.contender.share_of(".")
    steps_reached = [step for step in _SHARE_STEPS if share >= step]
    return 8 * len(steps_reached)


def _at_the_root(winner: Scored) -> int:
    contender = winner.contender
    if contender.dir != "." or contender.trace.has(effects.NEEDS_SERVICES):
        return 0
    share = contender.share_of(".")
    if share >= MOST_OF_THE_CODE:
        return 40
    if share >= 0.4:
        return 25
    return 10


def _needs_services_or_stands_in(winner: Scored) -> int:
    if winner.contender.trace.has(effects.NEEDS_SERVICES) or winner.contender.is_stand_in:
        return -15
    return 0


# The sum of these orders the winners of the folders.
IMPORTANCE: dict[str, Callable[[Scored], int]] = {
    "own score": _own_score,
    "share of the repository": _share_of_the_repository,
    "at the root": _at_the_root,
    "needs services or stands in": _needs_services_or_stands_in,
}
