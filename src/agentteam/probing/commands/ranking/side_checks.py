"""The checks of a repository's parts that `verify` runs, but that are too unsure for a prompt."""

from agentteam.commands import effects
from agentteam.probing.commands.ranking.contender import Contender
from agentteam.probing.commands.ranking.winners import stays_in_one_go_module, winners
from agentteam.probing.commands.sources.mentions import is_run_by_ci
from agentteam.probing.projects.components import component_at

_SHARE_OF_A_MAIN_PART = 0.1


def is_side_check(check: Contender) -> bool:
    """Whether it is a part's check that nobody is seen to start, beside tests at the root.

    Such a check is often for a rig, a sample or a leftover, and fails when it is started alone.
    """
    if check.dir == "." or check.job not in effects.CHECKS or check.candidate.mentions:
        return False
    if not _at_the_root(check, effects.TEST):
        return False
    is_small = check.share_of(".") < _SHARE_OF_A_MAIN_PART
    is_like_the_root = _has_a_like_check_at_the_root(check)
    if check.candidate.task and check.is_named_for(check.job):
        part = component_at(check.repo, check.dir)
        is_member = part is not None and part.is_member
        return is_small and (is_like_the_root or not is_member)
    if is_small or is_like_the_root:
        return True
    if check.candidate.task or check.job == effects.TEST:
        return False
    return not is_run_by_ci(check.repo, check.trace)


def _at_the_root(check: Contender, job: str) -> list[Contender]:
    return [one.contender for one in winners(check.repo, job) if one.contender.dir == "."]


def _has_a_like_check_at_the_root(check: Contender) -> bool:
    for root in _at_the_root(check, check.job):
        is_for_other_code = check.languages and check.languages.isdisjoint(root.languages)
        if not is_for_other_code and not stays_in_one_go_module(root):
            return True
    return False
