"""What CI demands of a pull request beside the everyday checks."""

import re
from collections.abc import Iterator
from dataclasses import replace
from shlex import quote

from agentteam.commands import effects
from agentteam.commands.model import Recipe
from agentteam.probing.ci import CiStep, steps_written_beside
from agentteam.probing.ci.conditions import settings_around
from agentteam.probing.commands.ranking.contender import Contender
from agentteam.probing.commands.tracing.trace import (
    GUESSED,
    MAY_REWRITE,
    NO_IDENTITY,
    STATIC_CHECKS,
    Identity,
    Work,
)
from agentteam.probing.extras.calls import (
    calls_any,
    chosen,
    is_offered,
    recipes_for,
    scripts_of,
    scripts_reached,
)
from agentteam.probing.extras.lifting import SOME_RULES_ONLY, with_toolchain
from agentteam.probing.extras.pull_requests import CiCommand, pull_request_commands
from agentteam.probing.extras.regenerating_checks import runs_a_generator
from agentteam.probing.facts import Fact
from agentteam.probing.projects.components import component_at
from agentteam.repo.parsers import as_list, as_map, dig
from agentteam.repo.repo import Repo, join
from agentteam.repo.yaml_reader import YamlMap

_MAX_EACH = 6
_MAX_COMMAND_WORDS = 9
_NO_MERE_CHECK = (
    effects.REWRITE,
    MAY_REWRITE,
    effects.NEEDS_SERVICES,
    effects.WRITE_OUTPUT,
    effects.REMOTE,
    effects.WATCH_IN_TERMINAL,
)
# What only makes sense in CI: its output formats, its machines, and checks of the pull request.
_ONLY_FOR_CI = re.compile(
    r"(?i)\bsudo\b|sarif|commit(?!\.)|\.github/\S*\.(sh|py|[cm]?js|ts)\b|\.github/(scripts|actions)|\borigin/|\bHEAD\b|/tmp/"
    r"|--version|--help|--target[ =]|changeset|changelog|\btitle\b|\binstall\b|[ =]github"
)
# A script that reads these compares with the pull request's base, which a checkout may not have.
_READS_THE_PULL_REQUEST = re.compile(r"\b(GITHUB_(BASE|HEAD|EVENT|SHA)|BASE_(REF|SHA)|origin/)")
_CHANGES_THE_MACHINE = re.compile(r"""(?m)(^|&&|-c ["'])[ \t]*(sudo|(apt|apt-get|brew) install) """)
_NAMED_FOR_SECURITY = re.compile(r"audit|vuln|sec|scan|deny")
_FILE_NAME = re.compile(r"[\w-]+\.\w+")
# Variables that change only how a run looks, or what it may use of CI's machine.
_OF_CI_ITSELF = re.compile(r"^(CI|GITHUB_TOKEN|GH_TOKEN|NODE_OPTIONS)$|COLOR|CACHE|^TURBO_")


def find_ci_checks(repo: Repo) -> Iterator[Fact]:
    """Yield the checks that no chosen command makes, one for each tool. Known tools come first."""
    everyday = chosen(repo, *effects.CHECKS, effects.DOCS)
    done: list[Work] = []
    scripts: list[str] = []
    called: set[Identity] = set()
    for contender in everyday:
        done += contender.trace.work
        scripts += scripts_of(contender)
        called.update(contender.trace.reached, [contender.trace.identity])

    known = []
    guessed = []
    for command in pull_request_commands(repo):
        is_called = command.trace.identity in called and command.trace.identity != NO_IDENTITY
        if is_called or not _is_plain_check(command) or _needs_its_job(repo, command):
            continue
        own_scripts = [command.offer.command, *scripts_reached(repo, command.trace)]
        recipe = _new_recipe(repo, own_scripts, scripts)
        new_work = [work for work in command.trace.doing(*STATIC_CHECKS) if _is_new(work, done)]
        if not recipe and (not new_work or command.trace.doing(effects.TEST)):
            continue
        changes_the_machine = any(map(_CHANGES_THE_MACHINE.search, own_scripts))
        if changes_the_machine or _audits_by_chance(repo, command, recipe):
            continue
        if _is_one_of_several(repo, command, recipe) or _names_a_chosen_task(command, everyday):
            continue
        if not recipe and _follows_a_build(repo, command):
            continue
        complete = _as_ci_runs_it(repo, command, recipe)
        if complete is None:
            continue
        if recipe or any(GUESSED not in work.qualifiers for work in new_work):
            known.append(_check_fact(repo, complete, recipe))
        elif _stands_alone(repo, command):
            guessed.append(_check_fact(repo, complete, None))
        done += command.trace.work
        scripts += own_scripts
        called.update(command.trace.reached, [command.trace.identity])

    for kind in ("ci_check_command", "audit_command"):
        yield from [fact for fact in (*known, *guessed) if fact.kind == kind][:_MAX_EACH]


def _is_plain_check(command: CiCommand) -> bool:
    text = command.offer.command
    if not text or len(text.split()) > _MAX_COMMAND_WORDS or _ONLY_FOR_CI.search(text):
        return False
    if any(map(SOME_RULES_ONLY.match, text.split())):
        return False
    # A build or a suite may check types on its way, which does not make it a check to run.
    if re.search(r"[ :](build|test:all|smoke\w*)$", text):
        return False
    if command.must_change_nothing or any(map(command.trace.has, _NO_MERE_CHECK)):
        return False
    return is_offered(command.trace)


def _audits_by_chance(repo: Repo, command: CiCommand, recipe: Recipe | None) -> bool:
    """Whether it reaches a security tool only through other tasks, and is not named for that."""
    if recipe is None or recipe.job != "audit":
        return False
    own_scripts = scripts_reached(repo, command.trace._replace(reached=frozenset()))
    is_direct = calls_any(recipe.calls, [command.offer.command, *own_scripts])
    return not is_direct and not _NAMED_FOR_SECURITY.search(command.offer.command)


def _names_a_chosen_task(command: CiCommand, everyday: list[Contender]) -> bool:
    """Whether it only starts the runner in another way, as `go run mage.go lint` does."""
    *launcher, name = command.offer.command.split()
    for contender in everyday:
        task = contender.trace.identity
        is_namesake = (task.names, task.dir) == ((name,), command.offer.dir)
        if is_namesake and any(task.program in word for word in launcher):
            return True
    return False


def _as_ci_runs_it(repo: Repo, command: CiCommand, recipe: Recipe | None) -> CiCommand | None:
    """Return the command with the variables that decide its result, or None if that is unsure."""
    if recipe and recipe.job == "audit":
        return command  # Nobody is told that it must pass.
    if command.lost_an_option:
        return None
    deciding = recipe.decided_by if recipe else ()
    assignments = []
    for name, value in command.step.env.items():
        if f"{name}=" in command.offer.command or _OF_CI_ITSELF.search(name):
            continue
        if name in deciding and "$" not in value and value.isprintable():
            assignments.append(f"{name}={quote(value)}")
        elif name in deciding or _is_set_for_this_step(repo, command.step, name):
            return None
    text = " ".join([*assignments, with_toolchain(repo, command.step, command.offer.command)])
    return command._replace(offer=command.offer._replace(command=text))


def _is_set_for_this_step(repo: Repo, step: CiStep, name: str) -> bool:
    for entry in as_list(dig(repo.yaml(step.path), "jobs", step.job, "steps")):
        if isinstance(entry, YamlMap) and step.line in entry.lines.values():
            return name in as_map(entry.get("env"))
    return False


def _is_one_of_several(repo: Repo, command: CiCommand, recipe: Recipe | None) -> bool:
    """Whether its job calls the same checker for other parts, so that it is not the whole check."""
    if recipe is None or recipe.job == "audit":
        return False
    commands = {other.offer.command for other in _of_same_job(repo, command)}
    for call in recipe.calls:
        callers = {text for text in commands if calls_any([call], [text])}
        if len(callers) > 1 and command.offer.command in callers:
            return True
    return False


def _stands_alone(repo: Repo, command: CiCommand) -> bool:
    """Whether a command that only its name shows to be a check needs nothing from its job."""
    scripts = scripts_reached(repo, command.trace)
    is_own = bool(scripts) or repo.is_file(command.trace.identity.program)
    if not is_own or command.step.services or any(map(_READS_THE_PULL_REQUEST.search, scripts)):
        return False
    # One cell of a matrix is not what CI demands.
    return not any("matrix." in text for text in settings_around(repo, command.step, "run"))


def _follows_a_build(repo: Repo, command: CiCommand) -> bool:
    """Whether it may look at what its job has built, as a check of a package's size does."""
    for other in _of_same_job(repo, command):
        if other.trace.doing(effects.BUILD) and other.step.line <= command.step.line:
            return True
    return False


def _of_same_job(repo: Repo, command: CiCommand) -> list[CiCommand]:
    job = (command.step.path, command.step.job)
    return [one for one in pull_request_commands(repo) if (one.step.path, one.step.job) == job]


def _needs_its_job(repo: Repo, command: CiCommand) -> bool:
    """Whether an earlier step gives it a second checkout, or a file that is not committed."""
    step = command.step
    earlier = [one for one in steps_written_beside(repo, step) if one.line < step.line]
    if sum(one.uses.startswith("actions/checkout") for one in earlier) > 1:
        return True
    for name in filter(_FILE_NAME.fullmatch, command.offer.command.split()):
        is_absent = not repo.exists(join(command.offer.dir, name))
        if is_absent and any(name in one.run for one in earlier):
            return True
    return False


def _new_recipe(repo: Repo, own_scripts: list[str], others: list[str]) -> Recipe | None:
    """Return the recipe of a checker that a command calls, and that the other commands do not."""
    for recipe in (*recipes_for(repo, "audit"), *recipes_for(repo, "ci_check")):
        for call in recipe.calls:
            if calls_any([call], own_scripts) and not calls_any([call], others):
                return recipe
    return None


def _is_new(work: Work, done: list[Work]) -> bool:
    if effects.COMPILER_ONLY in work.qualifiers or effects.LINT_IF_CONFIGURED in work.qualifiers:
        return False
    tools: set[str] = set()
    for other in done:
        tools.update((other.tool, other.tool.partition(" ")[0]))
    return work.tool not in tools


def _check_fact(repo: Repo, command: CiCommand, recipe: Recipe | None) -> Fact:
    paths = command.paths
    if not recipe and runs_a_generator(repo, command.offer):
        return replace(command.offer.as_fact("ci_check_command", paths), rewrites=True)
    is_direct = recipe and calls_any(recipe.calls, [command.offer.command])
    if recipe and recipe.patterns and is_direct:
        paths = recipe.patterns
    elif not paths and command.offer.dir != "." and component_at(repo, command.offer.dir):
        # Any other folder may only be where the script lies.
        paths = (f"{command.offer.dir}/",)
    if recipe and recipe.job == "audit":
        return command.offer.as_fact("audit_command", paths)
    return command.offer.as_fact("ci_check_command", paths)
