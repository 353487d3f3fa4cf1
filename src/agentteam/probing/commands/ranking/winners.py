"""The commands to report for a job: the best of each project, thinned out and put in order."""

import re
from collections.abc import Callable, Mapping, Sequence

from agentteam.commands import effects
from agentteam.commands.tasks import name_words
from agentteam.probing.commands.ranking.contender import (
    FILLER_WORDS,
    MOST_OF_THE_CODE,
    Contender,
    task_name,
    tools_of,
)
from agentteam.probing.commands.ranking.scores import Scored, scores
from agentteam.probing.commands.ranking.upkeep import is_unproven
from agentteam.probing.commands.sources.candidates import MEMBERS_STAND_ALONE, USUAL
from agentteam.probing.commands.sources.mentions import (
    DOCS,
    all_that_ci_runs,
    is_run_by_ci,
)
from agentteam.probing.commands.tracing import pre_commit
from agentteam.probing.commands.tracing.task_lookup import runs_package_scripts
from agentteam.probing.commands.tracing.trace import GUESSED, STATIC_CHECKS, all_are
from agentteam.probing.projects.components import (
    Component,
    component_at,
    components,
    is_side_project,
    parts,
)
from agentteam.probing.projects.ecosystems import ecosystems
from agentteam.probing.projects.folders import SITE_FOLDERS, name_of, purpose_of, upwards
from agentteam.probing.projects.languages import product_size
from agentteam.repo.repo import Repo, join, per_repo

_DONE_IN_ONE_PLACE = (effects.DOCS, effects.PUBLISH, effects.SCAN)
_SHARE_STEPS = (0.02, 0.1, 0.2, 0.4, MOST_OF_THE_CODE)

# The share of a folder's code that a second ecosystem needs, for a command that CI or the docs
# call, and for one that they do not.
_SHARE_IF_MENTIONED = 0.02
_SHARE_OTHERWISE = 0.1
# With more of the code than this, a folder such as `www` is a part of the product.
_SHARE_OF_A_WEBSITE = 0.3
_FRONT_END_WORDS = frozenset({"frontend", "ui", "webui"})
# A loop, another folder or a pattern, with which a command may get beyond its own Go module.
_LEAVES_THE_MODULE = re.compile(r"[$`]|\b(cd|xargs|work|all)\b|\w/\.\.\.")

_BestByFolder = Mapping[str, Sequence[Contender]]


@per_repo
def winners(repo: Repo, job: str) -> list[Scored]:
    """Return the best of each folder and ecosystem, the most important one first."""
    best: dict[str, list[Contender]] = {}
    firsts = []
    for scored in scores(repo, job):
        if scored.score is None:
            continue
        earlier = best.setdefault(scored.contender.dir, [])
        if not earlier or _adds_to(scored.contender, earlier):
            earlier.append(scored.contender)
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


def _adds_to(contender: Contender, earlier: Sequence[Contender]) -> bool:
    return _serves_another_ecosystem(contender, earlier) or _is_the_lint_of_ci(contender, earlier)


def _is_the_lint_of_ci(contender: Contender, earlier: Sequence[Contender]) -> bool:
    """Whether it is a task or the hooks that CI calls, where it runs no better one's tools."""
    if contender.job != effects.LINT or contender.is_stand_in:
        return False
    if not contender.candidate.task and not _runs_the_hooks(contender):
        return False
    if not any(mention.step for mention in contender.candidate.mentions):
        return False
    tools_in_ci = tools_of(all_that_ci_runs(contender.repo).work)
    return not any(tools_of(other.work) & tools_in_ci for other in earlier)


def _runs_the_hooks(contender: Contender) -> bool:
    return pre_commit.PROGRAM in tools_of(contender.work)


def _serves_another_ecosystem(contender: Contender, earlier: Sequence[Contender]) -> bool:
    """Whether it does the job for a project of its folder that the better ones leave out."""
    if contender.candidate.is_preferred:  # Its projects need have no manifest of their own.
        return all(one.languages and not one.languages & contender.languages for one in earlier)
    served = _projects_served(contender)
    # Hooks that come second may rewrite files, so they take the place of no other check.
    rivals = [earlier[0], *(one for one in earlier[1:] if not _runs_the_hooks(one))]
    if not served or any(served & _projects_served(other) for other in rivals):
        return False
    if contender.job not in effects.CHECKS or not _is_an_everyday_check(contender):
        return False
    candidate = contender.candidate
    if all_are(GUESSED, contender.work) and not candidate.mentions:
        return False
    if _only_forwards_to_a_side_project(contender):
        return False
    if candidate.task and contender.is_named_for(contender.job):
        return True
    # At the root of such a workspace, a tool's own command does not reach the members. So it
    # counts only if CI runs it.
    misses_members = any(one.workspace and one.ecosystem in MEMBERS_STAND_ALONE for one in served)
    if misses_members and not candidate.task:
        return any(mention.step for mention in candidate.mentions)
    is_witnessed = bool(candidate.mentions)
    if contender.job == effects.TEST:  # A guide may name a runner for its users' own projects.
        is_witnessed = is_run_by_ci(contender.repo, contender.trace)
    least = _SHARE_IF_MENTIONED if is_witnessed else _SHARE_OTHERWISE
    return contender.share_of(contender.dir) >= least


def _only_forwards_to_a_side_project(contender: Contender) -> bool:
    """Whether all its work is done in one of several parts, which has a command of its own."""
    folders = {work.dir for work in contender.work}
    if len(folders) > 1 or contender.dir in folders or len(parts(contender.repo)) < 2:
        return False
    return any(part.folder in folders for part in parts(contender.repo))


def _is_an_everyday_check(contender: Contender) -> bool:
    if contender.is_stand_in or contender.trace.has(effects.NEEDS_SERVICES):
        return False
    if all_are(effects.SECONDARY, contender.work) or all_are(effects.PARTIAL, contender.work):
        return False
    return bool(contender.languages or contender.candidate.task)


def _projects_served(contender: Contender) -> set[Component]:
    """Return the projects of its folder that it works on. With no way to tell, that is all."""
    repo = contender.repo
    task = contender.candidate.task
    served = set()
    for work in contender.work:
        languages = set(work.languages)
        if not languages and effects.SECONDARY in work.qualifiers:
            continue
        if not languages and task and runs_package_scripts(repo, task.runner):
            languages = {"javascript"}
        for project in _projects_in(repo, contender.dir):
            its_languages = ecosystems(repo)[project.ecosystem].languages
            if not languages or languages.intersection(its_languages):
                served.add(project)
    return served


@per_repo
def _projects_in(repo: Repo, folder: str) -> list[Component]:
    return [project for project in components(repo) if project.folder == folder]


def _is_covered_by_workspace(winner: Contender, best: _BestByFolder) -> bool:
    """Whether it is for a member of a workspace whose own command does the same."""
    member = component_at(winner.repo, winner.dir)
    if winner.candidate.task or member is None or not member.is_member:
        return False
    covered: set[tuple[str, ...]] = set()
    for outer in best.get(member.workspace or "", ()):
        if not stays_in_one_go_module(outer):
            covered.update(work.languages for work in outer.work)
    return any(work.languages in covered for work in winner.work)


def stays_in_one_go_module(contender: Contender) -> bool:
    """Whether it works on Go packages, where `./...` stops at the next go.mod."""
    # A formatter goes by files, and so through every folder.
    if contender.languages != {"go"} or contender.job == effects.FORMAT:
        return False
    task = contender.candidate.task
    if task is None:
        return not _LEAVES_THE_MODULE.search(contender.candidate.command)
    return "./..." in task.script and not _LEAVES_THE_MODULE.search(task.script)


def _is_replaced_by_root_task(winner: Contender, best: _BestByFolder) -> bool:
    """Whether it is a usual command, in a folder where the root's task does the job."""
    return winner.candidate.source == USUAL and winner.dir in _folders_of_root_task(winner, best)


def _is_all_that_root_task_calls(winner: Contender, best: _BestByFolder) -> bool:
    """Whether the root's task calls it, and does the job in no other folder."""
    if winner.candidate.source == USUAL or _folders_of_root_task(winner, best) != {winner.dir}:
        return False
    return any(winner.trace.identity in root.trace.reached for root in best["."])


def _folders_of_root_task(winner: Contender, best: _BestByFolder) -> set[str]:
    """Return where the root's winning tasks do the job, unless `winner` is at the root itself."""
    folders: set[str] = set()
    for root in best.get(".", ()):
        if root.candidate.task and winner.dir != ".":
            folders.update(work.dir for work in root.work)
    return folders


def _stands_in_below_a_linter(winner: Contender, best: _BestByFolder) -> bool:
    """Whether it is a part's stand-in for a linter, although the root's linter covers the part."""
    if not winner.is_stand_in or winner.dir == ".":
        return False
    for root in best.get(".", ()):
        if not root.is_stand_in and root.languages & winner.languages:
            return True
    return False


def _is_usual_in_a_minor_project(winner: Contender, best: _BestByFolder) -> bool:
    """Whether it is a usual command of a small side project, where only the tests are listed."""
    if winner.job == effects.TEST or not winner.candidate.is_only_usual:
        return False
    project = component_at(winner.repo, winner.dir)
    return project is not None and is_side_project(winner.repo, project)


def _repeats_the_root(winner: Contender, best: _BestByFolder) -> bool:
    """Whether it is the root's check again, after a guide's `cd` into a folder with no project."""
    is_project = winner.dir == "." or component_at(winner.repo, winner.dir) is not None
    if is_project or winner.candidate.task or winner.job not in STATIC_CHECKS:
        return False
    return any(tools_of(root.work) == tools_of(winner.work) for root in best.get(".", ()))


def _is_below_the_same_format_check(winner: Contender, best: _BestByFolder) -> bool:
    """Whether the root has the same check of `.`, which goes through every folder below it."""
    command = winner.candidate.command
    if winner.job != effects.FORMAT or winner.dir == "." or not winner.candidate.is_only_usual:
        return False
    for root in best.get(".", ()):
        is_of_the_tree = command.endswith(" .") and root.candidate.command.endswith(" .")
        if is_of_the_tree and tools_of(root.work) == tools_of(winner.work):
            return True
    return False


def _is_guessed_below_a_script(winner: Contender, best: _BestByFolder) -> bool:
    """Whether it is a Node tool that nobody starts, below a project with a script for the job."""
    if winner.job not in STATIC_CHECKS or not winner.candidate.is_only_usual:
        return False
    if "javascript" not in winner.languages or is_run_by_ci(winner.repo, winner.trace):
        return False
    for folder in list(upwards(winner.dir))[1:]:
        for outer in best.get(folder, ()):
            if outer.candidate.task and outer.languages & winner.languages:
                return True
    return False


def _checks_only_the_website(winner: Contender, best: _BestByFolder) -> bool:
    """Whether it is a static check of the site that presents the product, and not one of CI's."""
    if winner.job not in STATIC_CHECKS or winner.dir == ".":
        return False
    if is_run_by_ci(winner.repo, winner.trace):
        return False
    if winner.dir not in SITE_FOLDERS and "docs" not in name_words(name_of(winner.dir)):
        return False
    whole = product_size(winner.repo, ".", ())
    return product_size(winner.repo, winner.dir, ()) < _SHARE_OF_A_WEBSITE * whole


def _is_unproven_in_a_minor_project(winner: Contender, best: _BestByFolder) -> bool:
    """Whether it is a small side project's static check, which neither CI nor a guide makes."""
    project = component_at(winner.repo, winner.dir)
    if project is None or winner.job not in STATIC_CHECKS:
        return False
    return is_side_project(winner.repo, project) and is_unproven(winner)


# A winner for which one of these holds is left out.
NEEDLESS: dict[str, Callable[[Contender, _BestByFolder], bool]] = {
    "covered by the workspace": _is_covered_by_workspace,
    "replaced by the root's task": _is_replaced_by_root_task,
    "all that the root's task calls": _is_all_that_root_task_calls,
    "repeats the root": _repeats_the_root,
    "below the same format check": _is_below_the_same_format_check,
    "guessed below a script": _is_guessed_below_a_script,
    "checks only the website": _checks_only_the_website,
    "stands in below a linter": _stands_in_below_a_linter,
    "usual in a minor project": _is_usual_in_a_minor_project,
    "unproven in a minor project": _is_unproven_in_a_minor_project,
}


def _is_inside_the_tests(winner: Contender) -> bool:
    """Whether it lies among the tests, where a project is a fixture or a suite that few run."""
    if name_of(winner.dir) == "testing":
        return not _is_checked_by_ci(winner)
    return purpose_of(winner.dir) == "tests"


def _is_checked_by_ci(winner: Contender) -> bool:
    """Whether CI does its job in its folder, or on a path inside that."""
    for call in all_that_ci_runs(winner.repo).calls_doing(winner.job):
        paths = [join(call.identity.dir, word) for word in (".", *call.words[1:])]
        if any(f"{path}/".startswith(f"{winner.dir}/") for path in paths):
            return True
    return False


def _is_a_browser_suite(winner: Contender) -> bool:
    """Whether all it runs is a part's suite for a browser, and not even CI calls it."""
    folders = {work.dir for work in winner.work}
    only_forwards = all(purpose_of(folder) == "tests" for folder in folders)
    is_of_a_part = winner.job == effects.TEST and (winner.dir != "." or only_forwards)
    is_for_a_browser = "javascript" in winner.languages and winner.trace.has(effects.NEEDS_SERVICES)
    return is_of_a_part and is_for_a_browser and not is_run_by_ci(winner.repo, winner.trace)


def _is_a_rig_of_ci(winner: Contender) -> bool:
    """Whether it tests in containers, and is no task or usual command of a project."""
    if winner.job != effects.TEST or not winner.trace.has(effects.NEEDS_SERVICES):
        return False
    is_in_a_project = winner.dir == "." or component_at(winner.repo, winner.dir) is not None
    return winner.candidate.is_only_mentioned or not is_in_a_project


def _is_a_sample_of_a_guide(winner: Contender) -> bool:
    """Whether it is a guide's example of how to run a few tests."""
    is_from_a_guide = winner.job == effects.TEST and winner.candidate.source == DOCS
    return is_from_a_guide and all_are(effects.PARTIAL, winner.work)


def _is_secondary(winner: Contender) -> bool:
    return all_are(effects.SECONDARY, winner.work)


def _only_has_test_in_its_name(winner: Contender) -> bool:
    """Whether it cannot be read and has a long name, such as `report-test-health.js`."""
    if winner.job != effects.TEST or not all_are(GUESSED, winner.work):
        return False
    if winner.is_named_for(effects.TEST):
        return False
    script = name_of(winner.work[0].tool.split()[-1]).partition(".")[0]
    name = task_name(winner.candidate) or script
    meaningful_words = [word for word in name_words(name) if word not in FILLER_WORDS]
    return len(meaningful_words) > 2


# A winner for which one of these holds is kept only where there is no other.
LAST_RESORTS: dict[str, Callable[[Contender], bool]] = {
    "inside the tests": _is_inside_the_tests,
    "a browser suite": _is_a_browser_suite,
    "a rig of CI": _is_a_rig_of_ci,
    "a sample of a guide": _is_a_sample_of_a_guide,
    "only a secondary check": _is_secondary,
    "only has test in its name": _only_has_test_in_its_name,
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


def _front_end_of_a_server(winner: Scored) -> int:
    """A role that gets only one test command needs that of the server, however large the pages."""
    test = winner.contender
    if test.job != effects.TEST or _FRONT_END_WORDS.isdisjoint(re.split(r"\W", test.dir)):
        return 0
    for other in scores(test.repo, test.job):
        languages = other.contender.languages
        is_for_a_server = other.score is not None and languages and "javascript" not in languages
        if is_for_a_server and other.contender.share_of(".") >= _SHARE_OTHERWISE:
            return -30
    return 0


# The sum of these orders the winners of the folders.
IMPORTANCE: dict[str, Callable[[Scored], int]] = {
    "own score": _own_score,
    "share of the repository": _share_of_the_repository,
    "at the root": _at_the_root,
    "needs services or stands in": _needs_services_or_stands_in,
    "front end of a server": _front_end_of_a_server,
}
