"""The checks that `verify` runs, but that are too unsure or too narrow for a prompt."""

from agentteam.commands import effects
from agentteam.probing.commands.ranking.contender import MOST_OF_THE_CODE, Contender
from agentteam.probing.commands.ranking.winners import stays_in_one_go_module, winners
from agentteam.probing.commands.sources.candidates import USUAL, candidates
from agentteam.probing.commands.sources.mentions import is_run_by_ci
from agentteam.probing.projects.components import component_at, components
from agentteam.probing.projects.folders import purpose_of

_SHARE_OF_A_MAIN_PART = 0.1


def is_side_check(check: Contender) -> bool:
    return _would_pose_as_all(check) or _is_unsure(check)


def _would_pose_as_all(check: Contender) -> bool:
    return _is_for_one_go_module_of_many(check) or _forwards_to_a_lesser_suite(check)


def _is_for_one_go_module_of_many(check: Contender) -> bool:
    """Go's tools stop at the next go.mod, so such a project has a task that visits each one."""
    is_bare_at_the_root = check.dir == "." and check.candidate.source == USUAL
    if check.job not in (effects.TEST, effects.LINT) or not is_bare_at_the_root:
        return False
    if check.languages != {"go"} or check.is_stand_in or is_run_by_ci(check.repo, check.trace):
        return False
    modules = [one for one in components(check.repo) if one.ecosystem == "go"]
    sizes = {module.folder: module.size for module in modules if module.purpose == "code"}
    if sizes.get(".", 0) >= MOST_OF_THE_CODE * sum(sizes.values()):
        return False
    tasks = [other.task for other in candidates(check.repo) if other.task and other.dir == "."]
    return any(task.name == check.job for task in tasks)


def _forwards_to_a_lesser_suite(check: Contender) -> bool:
    """Whether it is a task such as `test:ci`, for one part that has a task named for its tests."""
    folders = {work.dir for work in check.work}
    if check.job != effects.TEST or len(folders) > 1 or check.dir in folders:
        return False
    if not check.candidate.task or check.is_named_for(effects.TEST):
        return False
    for winner in winners(check.repo, effects.TEST):
        own = winner.contender
        calls_it = own.trace.identity in check.trace.reached
        is_needed = check.dir == "." if calls_it else is_run_by_ci(check.repo, check.trace)
        if own.dir in folders and own.is_named_for(effects.TEST) and not is_needed:
            return purpose_of(own.dir) != "tests"
    return False


def _is_unsure(check: Contender) -> bool:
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
    chosen = [one.contender for one in winners(check.repo, job)]
    return [one for one in chosen if one.dir == "." and not _would_pose_as_all(one)]


def _has_a_like_check_at_the_root(check: Contender) -> bool:
    for root in _at_the_root(check, check.job):
        is_for_other_code = check.languages and check.languages.isdisjoint(root.languages)
        if not is_for_other_code and not stays_in_one_go_module(root):
            return True
    return False
