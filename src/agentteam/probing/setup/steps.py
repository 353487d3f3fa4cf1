"""The steps of the set-up, in the order in which they run."""

import re
from collections.abc import Sequence
from dataclasses import replace

from agentteam.probing.commands.sources.signs import SignScope, first_proof
from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.known_tools import catalogue_of
from agentteam.probing.projects.components import Component
from agentteam.probing.setup import preparation
from agentteam.probing.setup.builds import build_steps, builds_of_guides, builds_of_other_jobs
from agentteam.probing.setup.installs import install_in, is_call_of, step
from agentteam.probing.setup.lines import SetUpLine, followed, lines_of, words_after
from agentteam.probing.setup.own_task import OwnTask, makes_a_venv
from agentteam.probing.setup.plan import SetUpPlan
from agentteam.probing.setup.programs import venv_named_by
from agentteam.probing.setup.python_environment import PlainEnvironment
from agentteam.probing.setup.starting import calls_of, split_variables
from agentteam.probing.setup.variables import variables_for, with_variables
from agentteam.repo.parsers import dig
from agentteam.repo.repo import Repo, join


def steps_of(plan: SetUpPlan) -> list[Fact]:
    """The whole set-up. What the main tests need comes first, so that no other step holds it up."""
    repo = plan.repo
    settings = []
    generators = []
    for suite in plan.suites:
        settings += preparation.settings_steps(repo, suite)
        settings += preparation.database_settings_steps(repo, suite)
        generators += preparation.ci_steps(repo, suite) or builds_of_other_jobs(repo, suite)
    usual = _usual_generators(plan, generators)
    for suite in plan.suites:
        generators += build_steps(repo, suite)
    if plan.suites and not generators:
        generators = builds_of_guides(repo, plan.suites[0])
    # A build imports generated code, and Django collects what a build has made.
    collecting = [fact for fact in usual if "manage.py" in fact.value]
    generators = [fact for fact in usual if fact not in collecting] + generators + collecting
    generating = [line for fact in generators for line in calls_of(repo, fact)]
    plan.parts.calls += generating
    # These may need a tool that nothing has installed yet, so they are spelt first.
    generators = [_generator(plan, fact) for fact in generators]
    early, late = plan.parts.by_urgency(generating + (plan.own.calls if plan.own else []))
    installs = [_into_named_venv(plan, fact) for fact in _installs(plan, early, plan.own)]
    late_installs = _installs(plan, late, None)
    # These fail while the database is down, which must hold up no other step.
    last = [fact for fact in generators if _uses_database(repo, fact)]
    generators = [fact for fact in generators if fact not in last]
    steps = settings + installs + generators
    steps += _isolated_steps(repo, plan.commands) + late_installs + last
    if plan.shell and plan.needs_shell_step():
        steps.insert(0, plan.shell.step())
    steps = preparation.submodule_steps(repo, plan.suites) + steps
    # Such steps must not pose as the way to set up the product.
    if steps == installs + late_installs and not plan.own:
        return [replace(fact, detail=plan.parts.side_purpose()) for fact in steps]
    return steps


def _uses_database(repo: Repo, fact: Fact) -> bool:
    found = [preparation.preparation_in(repo, line) for line in calls_of(repo, fact)]
    return any(one and one.uses_database for one in found)


def _generator(plan: SetUpPlan, fact: Fact) -> Fact:
    """A step that runs the project's own code, which needs the variables that its tests do."""
    started = plan.started(fact)
    if plan.suites and re.search(r"manage\.py|prisma|rails", fact.value):
        variables = variables_for(plan.suites[0], fact)
        return replace(started, value=with_variables(started.value, variables))
    return started


def _usual_generators(plan: SetUpPlan, from_ci: Sequence[Fact]) -> list[Fact]:
    """The generators that neither CI's steps, the project's task nor an install runs."""
    done = list(plan.own.calls) if plan.own else []
    for fact in from_ci:
        done += calls_of(plan.repo, fact)
    steps = []
    is_shown_by_ci = bool(plan.suites and plan.suites[0].jobs)
    busy = {line.dir for line in plan.parts.calls}
    for project in plan.parts.with_members():
        if project.is_member and is_shown_by_ci and project.folder not in busy:
            continue
        scripts = dig(plan.repo.json(join(project.folder, "package.json")), "scripts")
        on_install = f"{dig(scripts, 'postinstall')}\n{dig(scripts, 'prepare')}"
        lines = lines_of(plan.repo, on_install, project.folder, Evidence(project.manifest))
        steps += preparation.usual_steps(plan.repo, project, done + followed(plan.repo, lines))
    return steps


def _installs(plan: SetUpPlan, projects: Sequence[Component], own: OwnTask | None) -> list[Fact]:
    """Each project's install, with the repository's own task in place of what that installs."""
    if own is None:
        steps = []
        for project in projects:
            steps += plan.parts.steps_of(project)
        return [plan.in_shell(fact) for fact in steps]
    own_step = _own_step(plan, own)
    before: list[Fact] = []
    after: list[Fact] = []
    for project in projects:
        steps = plan.parts.steps_of(project)
        environment = None
        if project.ecosystem == "python":
            environment = plan.parts.python_at(project.folder)
        if isinstance(environment, PlainEnvironment) and environment.is_made:
            after += steps
        elif not steps or not _is_installed_by(plan, own, steps[0]):
            before += steps
        elif environment and environment.has_additions:
            after += steps
    return [plan.in_shell(fact) for fact in [*before, own_step, *after]]


def _into_named_venv(plan: SetUpPlan, fact: Fact) -> Fact:
    """The step, told to fill `.venv` if a task runs programs from there and it would not."""
    repo = plan.repo
    for line in calls_of(repo, fact):
        install = install_in(repo, line)
        if not install or not install.in_project:
            continue
        calls = [call for call in plan.parts.calls if call.dir == line.dir]
        if any(venv_named_by(repo, call) == ".venv" for call in calls):
            name, _, value = install.in_project.partition("=")
            return replace(fact, value=with_variables(fact.value, {name: value}))
    return fact


def _is_installed_by(plan: SetUpPlan, own: OwnTask, install: Fact) -> bool:
    program = install.value.split()[0]
    for line in own.calls:
        if line.dir == install.dir and line.words[0] == program and install_in(plan.repo, line):
            return True
    return False


def _own_step(plan: SetUpPlan, own: OwnTask) -> Fact:
    """The project's task, with the variables that keep its installs from changing lock files."""
    fact = step(own.task.invocation, ".", own.task.evidence)
    command = fact.value
    # With `python3 -m venv` among its lines, the task knows where its programs are.
    if not any(makes_a_venv(plan.repo, line) for line in own.calls):
        command = plan.starter.spelt(fact, calls_of(plan.repo, fact))
    freezing = {}
    for line in own.calls:
        is_frozen = re.search(r"\bci\b|--(frozen|locked|immutable)", " ".join(line.words))
        if not is_frozen and (freeze := _freeze_for(plan, line)):
            name, _, value = freeze.partition("=")
            freezing[name] = value
    return replace(fact, value=with_variables(command, freezing))


def _freeze_for(plan: SetUpPlan, line: SetUpLine) -> str:
    """The setting that freezes a line's install, if that package manager has a lock file."""
    for install in catalogue_of(plan.repo).installs:
        project = plan.parts.installed_for(install.ecosystem, line.dir)
        is_called = project and is_call_of(plan.repo, install, line)
        if is_called and first_proof(SignScope(plan.repo, project), install.when):
            return install.freeze
    return ""


def _isolated_steps(repo: Repo, commands: Sequence[Fact]) -> list[Fact]:
    """Fill the environment that Hatch, tox or nox would otherwise fill when the tests first run."""
    tests = [fact for fact in commands if fact.kind == "test_command"]
    if not tests:
        return []
    _, typed = split_variables(tests[0].value)
    for line in calls_of(repo, tests[0]):
        if words_after(repo, line, ["hatch test"]) is not None:
            return [step("hatch test --collect-only --quiet", line.dir, line.evidence)]
        if script := words_after(repo, line, ["hatch run"]):
            environment = re.match(r"(\w[\w.-]*):", script[0])
            name = f" {environment[1]}" if environment else ""
            return [step(f"hatch env create{name}", line.dir, line.evidence)]
        for runner, option in (("tox", "--notest"), ("nox", "--install-only")):
            is_called = words_after(repo, line, [runner]) is not None
            if is_called and typed.endswith(" ".join(line.words)):
                return [step(f"{typed} {option}", line.dir, line.evidence)]
    return []
