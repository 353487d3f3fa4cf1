"""Objections to a check that a project seems to have, and no longer makes."""

import re

from agentteam.commands import effects
from agentteam.commands.model import Package
from agentteam.probing.automation.uses import automation, commands_in
from agentteam.probing.ci import all_steps
from agentteam.probing.commands.ranking.contender import Contender, tools_of
from agentteam.probing.commands.ranking.upkeep import has_ci_that_checks
from agentteam.probing.commands.sources.candidates import candidates
from agentteam.probing.commands.sources.mentions import all_that_ci_runs, is_run_by_ci, mentions
from agentteam.probing.commands.tracing import pre_commit
from agentteam.probing.commands.tracing.trace import STATIC_CHECKS, Trace, combined
from agentteam.probing.projects.components import components
from agentteam.probing.projects.dependencies import dependencies
from agentteam.probing.projects.file_kinds import is_lock_file
from agentteam.probing.projects.folders import name_of, upwards
from agentteam.probing.projects.ignored import is_ignored
from agentteam.probing.projects.packages import is_among, package_of
from agentteam.probing.projects.python_sources import smallest_source
from agentteam.repo.repo import Repo, folder_of, join, per_repo

# Node itself brings only npm.
_SEPARATE_MANAGERS = ("yarn", "pnpm", "bun")
# These install a task's tools themselves, whatever the lock file holds.
_RUNNERS_THAT_INSTALL = ("tox", "nox", "hatch", "pixi", "mise", "devbox")
_NAMED_CONFIG = re.compile(
    r" --config[ =](?:\./)?(?P<path>\w[\w./-]*\.(?:[cm]?[jt]s|json|ya?ml|toml))(?!\S)"
)


def only_set_up(check: Contender) -> str | None:
    """A checker's settings may be left over, and old code fails a check that nobody makes."""
    if check.job not in STATIC_CHECKS or not check.candidate.is_only_usual:
        return None
    if check.candidate.is_preferred or not _would_leave_a_trace(check) or _is_started(check):
        return None
    return "is set up, but CI makes other checks, and no task or guide makes this one"


def _would_leave_a_trace(check: Contender) -> bool:
    """Whether CI, a hook, a task or a guide would name the tool, if the project used it."""
    repo = check.repo
    is_a_linter = check.job == effects.LINT and not check.is_stand_in
    # People start Node's tools from a script, and tests may call a type checker.
    may_serve_tests = check.candidate.is_only_installed and not is_a_linter
    if check.candidate.ecosystem == "node" or may_serve_tests:
        would_have_a_hook = check.job == effects.FORMAT and pre_commit.has_a_linter(repo, check.dir)
        return would_have_a_hook or has_ci_that_checks(repo)
    ci_checks_code = any(work.languages for work in all_that_ci_runs(repo).doing(*STATIC_CHECKS))
    if check.candidate.is_only_installed:
        return ci_checks_code or pre_commit.has_a_linter(repo, check.dir)
    # What the manifest alone justifies, such as gofmt, is the habit of the whole language.
    if any(project.manifest == check.candidate.evidence.path for project in components(repo)):
        return False
    return ci_checks_code and not is_a_linter


def _is_started(check: Contender) -> bool:
    """Whether CI, a hook, a guide or a task starts its tool in its folder, or in one above."""
    repo = check.repo
    folders = set(upwards(check.dir))
    tools = tools_of(check.work)
    started = _all_that_is_started(repo)
    if any(work.tool in tools and work.dir in folders for work in started.doing(*STATIC_CHECKS)):
        return True
    # With `--fix`, a linter still reports what it cannot mend.
    if check.job == effects.LINT and not check.is_stand_in:
        for call in started.calls:
            tool = " ".join([call.identity.program, *call.identity.names])
            if tool in tools and call.identity.dir in folders:
                return True
    # A step may start it in a way that cannot be followed, as `tox -c a.toml -e mypy,flake8` does.
    for step in all_steps(repo):
        if "," in step.run and tools.intersection(step.run.replace(",", " ").split()):
            return True
    return bool(automation(repo).using([tool.split()[0] for tool in tools]))


@per_repo
def _all_that_is_started(repo: Repo) -> Trace:
    traces = [mention.trace for mention in mentions(repo)]
    return combined([*traces, *(each.trace for each in candidates(repo) if each.task)])


def config_is_gone(check: Contender) -> str | None:
    """A task that CI never runs may outlive the file that it gives to `--config`."""
    repo = check.repo
    task = check.candidate.task
    named = _NAMED_CONFIG.search(task.script) if task else None
    if task is None or named is None or is_run_by_ci(repo, check.trace):
        return None
    path = join(join(task.dir, task.script_dir), named["path"])
    may_be_written = task.needs or len(list(commands_in(task.script))) > 1 or is_ignored(repo, path)
    # Without its folder, the file may be in a dependency or a submodule.
    if may_be_written or not repo.is_folder(folder_of(path)):
        return None
    # Another option, such as `--root`, may lead to a file of that name.
    if any(name_of(file) == name_of(path) for file in repo.under(".")):
        return None
    return f"names a config that does not exist ({named['path']})"


def not_installed(check: Contender) -> str | None:
    """A check that CI never runs may outlive the tool that it starts."""
    task = check.candidate.task
    is_a_test_task = task and check.job == effects.TEST
    if not (check.job in STATIC_CHECKS or is_a_test_task) or is_run_by_ci(check.repo, check.trace):
        return None
    if task and task.runner in _RUNNERS_THAT_INSTALL:
        return None
    script = task.script if task else check.candidate.command
    for words in commands_in(script):
        program = words[2] if len(words) > 2 and words[1] == "run" else name_of(words[0])
        is_other_manager = task and task.runner == "npm" and words[0] in _SEPARATE_MANAGERS
        if is_other_manager and not is_a_test_task:
            return f"starts {words[0]}, which npm does not install"
        # Tests that cannot start are reported, while without them a change would go untested.
        if is_a_test_task and program in tools_of(check.work):
            continue
        if _is_missing_from_the_lock(check, program):
            return f"starts {program}, which the lock file lacks"
    return None


def _is_missing_from_the_lock(check: Contender, program: str) -> bool:
    """A lock file also lists what other packages bring, so only it can show that nothing does."""
    repo = check.repo
    if not any(tool.split()[0] == program for tool in tools_of(check.trace.work)):
        return False
    for project in components(repo):
        is_php = project.ecosystem == "php"
        lock = join(project.folder, "composer.lock") if is_php else project.package_manager_file
        if project.folder != check.dir or not is_lock_file(repo, lock):
            continue
        package = package_of(repo, project.ecosystem, program)
        if package and not package.is_global and not _is_asked_for(check, package):
            locked = repo.skim(lock)
            # Composer's also lists what each package needs for its own development.
            entry = f'"name": "{package.name}"' if is_php else package.name
            return bool(locked) and entry not in locked
    return False


def _is_asked_for(check: Contender, package: Package) -> bool:
    """The set-up installs what the project lists, although the lock file is stale or has a part."""
    repo = check.repo
    if package.ecosystem == "python" and smallest_source(repo, check.dir, package):
        return True
    around = [project for project in components(repo) if project.folder in upwards(check.dir)]
    return any(is_among(package, dependencies(repo, project.manifest)) for project in around)
