"""Whether anything shows that the project keeps a check passing on all of its code."""

import re

from agentteam.commands import effects
from agentteam.probing.automation.uses import automation
from agentteam.probing.ci import all_steps
from agentteam.probing.commands.ranking.contender import Contender, tools_of
from agentteam.probing.commands.sources.candidates import candidates
from agentteam.probing.commands.sources.documents import is_readme
from agentteam.probing.commands.sources.mentions import (
    Mention,
    all_that_ci_runs,
    checks_changes,
    mentions,
)
from agentteam.probing.commands.tracing import pre_commit
from agentteam.probing.commands.tracing.trace import (
    GUESSED,
    STATIC_CHECKS,
    UNREADABLE,
    Trace,
    all_are,
    combined,
)
from agentteam.repo.repo import Repo, per_repo

# `npm run ${{ matrix.script }}`, `make $TARGET`, or a step that is all one expression.
_TASK_FROM_A_VARIABLE = re.compile(
    r"""\b(run:?|make|yarn|pnpm|just|task|composer|rake|tox -e|nox -s) +["']?[\w:-]*"""
    r"\$(\{\{ *(matrix|inputs)\.|\{?[A-Z_]+\}?[\"']?$)",
    re.MULTILINE,
)


def is_unproven(check: Contender) -> bool:
    """Whether it is a check that CI does not make, and that no guide asks for.

    Such a check often fails on code that nobody touched. Without CI, there is no telling.
    """
    if check.job == effects.TEST:
        return _is_a_suite_that_nobody_runs(check)
    if check.job not in STATIC_CHECKS or not has_ci_that_checks(check.repo):
        return False
    if _ci_may_hide_checks(check.repo):
        return False
    # Hooks enforce themselves, and code that does not compile is mended at once.
    if pre_commit.PROGRAM in tools_of(check.work) or all_are(effects.COMPILER_ONLY, check.work):
        return False
    if any(map(_is_binding, check.candidate.mentions)):
        return False
    demanded = _all_that_is_demanded(check.repo)
    if check.trace.identity in demanded.reached:
        return False
    if is_in_a_hook(check) and _hooks_are_demanded(check.repo):
        return False
    made = {(work.tool, work.dir) for work in demanded.doing(*STATIC_CHECKS)}
    if all((work.tool, work.dir) in made for work in check.work):
        return False
    return not _is_made_by_an_action(check)


def _is_a_suite_that_nobody_runs(tests: Contender) -> bool:
    """Whether it is a test task whose tools CI and the guides never start, in any folder."""
    if not tests.candidate.task or not _has_readable_ci(tests.repo):
        return False
    demanded = _all_that_is_demanded(tests.repo)
    if tests.trace.identity in demanded.reached:
        return False
    for work in demanded.doing(effects.TEST):
        if GUESSED in work.qualifiers or work.tool in tools_of(tests.work):
            return False
    # A step may start them in a way that cannot be followed, as inside a container.
    names = [tests.candidate.command, *tools_of(tests.work)]
    if any(name in step.run for step in all_steps(tests.repo) for name in names):
        return False
    if _is_handed_to_an_unknown_runner(tests, demanded):
        return False
    return not all_are(GUESSED, tests.work) and not _is_made_by_an_action(tests)


def _is_handed_to_an_unknown_runner(tests: Contender, demanded: Trace) -> bool:
    """Whether a demanded task names one with the same tools, as `runner lint,test:cover` does."""
    tasks = [(each.task, each.trace) for each in candidates(tests.repo) if each.task]
    named: set[str] = set()
    for task, trace in tasks:
        if trace.identity in demanded.reached and trace.has(UNREADABLE):
            for word in task.script.split():
                if "," in word:
                    named.update(word.split(","))
    tools = tools_of(tests.work)
    return any(task.name in named and tools & tools_of(trace.work) for task, trace in tasks)


@per_repo
def _has_readable_ci(repo: Repo) -> bool:
    """Whether CI runs scripts on a change, and shows all that it runs."""
    if _ci_may_hide_checks(repo):
        return False
    return any(step.run and checks_changes(step) for step in all_steps(repo))


@per_repo
def _ci_may_hide_checks(repo: Repo) -> bool:
    """Whether CI leaves a job to another repository's workflow, or a task's name to a variable."""
    steps = [step for step in all_steps(repo) if checks_changes(step)]
    if any("/.github/workflows/" in step.uses.removeprefix("./") for step in steps):
        return True
    # A step's own text has only the first value of a matrix.
    files = {step.path for step in steps}
    return any(_TASK_FROM_A_VARIABLE.search(repo.text(path)) for path in files)


@per_repo
def has_ci_that_checks(repo: Repo) -> bool:
    return bool(all_that_ci_runs(repo).doing(*effects.CHECKS))


def is_in_a_hook(check: Contender) -> bool:
    """Whether pre-commit has a hook for each of its tools."""
    for tool in tools_of(check.work):
        hooks = automation(check.repo).using([tool.replace(" ", "-")])
        if all(use.step for use in hooks):
            return False
    return True


def _hooks_are_demanded(repo: Repo) -> bool:
    """Whether CI or a guide runs pre-commit, by a command or through its action."""
    if pre_commit.PROGRAM in tools_of(_all_that_is_demanded(repo).work):
        return True
    return any(step.uses.startswith("pre-commit/action") for step in all_steps(repo))


def _is_binding(mention: Mention) -> bool:
    """The README of a part is often the one that its scaffold wrote."""
    is_of_a_part = "/" in mention.evidence.path and is_readme(mention.evidence.path)
    return bool(mention.step) or not is_of_a_part


@per_repo
def _all_that_is_demanded(repo: Repo) -> Trace:
    return combined(mention.trace for mention in mentions(repo) if _is_binding(mention))


def _is_made_by_an_action(check: Contender) -> bool:
    """Whether CI has an action that is named for its tool, such as `owner/clippy-check`."""
    names = [tool.removeprefix("cargo ").split()[0] for tool in tools_of(check.work)]
    uses = automation(check.repo).using(names)
    return any(use.step and "setup" not in use.action for use in uses)
