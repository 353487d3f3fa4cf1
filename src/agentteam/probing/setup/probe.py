"""The project's commands as they work in a new shell, and the set-up that they need first."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from agentteam.commands import effects
from agentteam.probing.commands.probe import Verdict, find_commands
from agentteam.probing.commands.probe import explain as ranked_candidates
from agentteam.probing.commands.ranking.winners import winners
from agentteam.probing.commands.sources.signs import matching_paths
from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.known_tools import catalogue_of
from agentteam.probing.projects.components import Component
from agentteam.probing.rows.matching import run_rows
from agentteam.probing.rows.reading import builtin_rows
from agentteam.probing.setup import preparation
from agentteam.probing.setup.builds import build_steps
from agentteam.probing.setup.import_path import with_folder_on_path
from agentteam.probing.setup.installs import step
from agentteam.probing.setup.lines import Line, followed, lines_of, words_after
from agentteam.probing.setup.own_task import OwnTask, install_in, makes_a_venv, own_task
from agentteam.probing.setup.parts import Parts
from agentteam.probing.setup.python_choice import batches_in
from agentteam.probing.setup.python_environment import PlainEnvironment
from agentteam.probing.setup.services import services
from agentteam.probing.setup.shells import project_shell
from agentteam.probing.setup.starting import Starter, calls_of, split_variables
from agentteam.probing.setup.suites import Suite
from agentteam.probing.setup.variables import variables_for, with_variables
from agentteam.repo.parsers import dig
from agentteam.repo.repo import Repo, join, per_repo

_MAX_SUITES = 5
# In a large monorepo, the commands of the lesser parts stay as they are found.
_MAX_COMMANDS_OF_A_KIND = 12
_TEST_KINDS = ("test_command", "single_test_command")


def find_commands_and_setup(repo: Repo) -> Iterator[Fact]:
    setup = _setup(repo)
    yield from setup.steps
    yield from setup.commands
    yield from setup.services


def explain(repo: Repo, kind: str) -> list[Verdict]:
    """Every candidate for a kind of command, spelt as it would be given to the roles."""
    verdicts = []
    for verdict in ranked_candidates(repo, kind):
        fact = Fact(kind, verdict.command, verdict.evidence, dir=verdict.dir)
        verdicts.append(verdict._replace(command=_setup(repo).spelling_of(fact)))
    return verdicts


@per_repo
def _setup(repo: Repo) -> "_Setup":
    return _Setup(repo)


class _Setup:
    def __init__(self, repo: Repo) -> None:
        self.repo = repo
        tests = winners(repo, effects.TEST)[:_MAX_SUITES]
        self.suites = [Suite(test.contender) for test in tests]
        self.services = _distinct_services(self.suites)
        self.own = own_task(repo, self.suites, has_services=bool(self.services))
        rows = [row for row in builtin_rows() if row.kind == "env_manager"]
        self.shell = project_shell(repo, list(run_rows(repo, rows, in_tests=False)))
        self.is_shell_used = False

        found = list(find_commands(repo))
        main = _main_commands(found)
        calls: list[Line] = []
        for fact in main:
            calls += calls_of(repo, fact)
        self.parts = Parts(repo, self.suites, calls + (self.own.calls if self.own else []))
        self.starter = Starter(repo, self.parts)
        if self.own:
            self._leave_to(self.own)
        started = {fact: self.started(fact) for fact in main}
        self.commands = [started.get(fact, fact) for fact in found]
        self.steps = self._steps()
        self._given = {}
        for fact, given in zip(found, self.commands, strict=True):
            self._given[fact.kind, fact.value, fact.dir] = given.value

    def spelling_of(self, fact: Fact) -> str:
        return self._given.get((fact.kind, fact.value, fact.dir)) or self.started(fact).value

    def started(self, fact: Fact) -> Fact:
        suite = self._suite_of(fact)
        if suite and (environment := self.parts.python_at(fact.dir)):
            fact = replace(fact, value=with_folder_on_path(fact.value, suite, environment))
        command = self.starter.spelt(fact, calls_of(self.repo, fact))
        fact = self._in_shell(replace(fact, value=command))
        # A variable would reach only the first of several commands.
        if suite and " && " not in fact.value:
            return replace(fact, value=with_variables(fact.value, variables_for(suite)))
        return fact

    def _suite_of(self, fact: Fact) -> Suite | None:
        for suite in self.suites:
            is_its_pattern = fact.kind == "single_test_command" and fact.dir in suite.folders
            if fact.kind in _TEST_KINDS and (fact.dir == suite.test.dir or is_its_pattern):
                return suite
        return None

    def _in_shell(self, fact: Fact) -> Fact:
        if self.shell is None:
            return fact
        variables, command = split_variables(fact.value)
        wrapped = self.shell.wrapped(command, calls_of(self.repo, fact))
        self.is_shell_used = self.is_shell_used or wrapped != command
        return replace(fact, value=variables + wrapped)

    def _leave_to(self, own: OwnTask) -> None:
        """Take what the project's own task does out of our steps for a virtual environment."""
        for line in own.calls:
            environment = self.parts.python_at(line.dir)
            if isinstance(environment, PlainEnvironment):
                environment.is_made = environment.is_made or makes_a_venv(self.repo, line)
                environment.take_over(batches_in(self.repo, [line], environment.folder))

    def _steps(self) -> list[Fact]:
        repo = self.repo
        settings = []
        generators = []
        for suite in self.suites:
            settings += preparation.settings_steps(repo, suite)
            generators += preparation.ci_steps(repo, suite)
        generators += self._usual_generators(generators)
        for suite in self.suites:
            generators += build_steps(repo, suite)
        # These may need a tool that nothing has installed yet, so they are spelt first.
        generators = [self._generator(fact) for fact in generators]
        early, late = self.parts.by_urgency(generators, self.own.calls if self.own else ())
        steps = settings + self._installs(early, self.own) + generators
        steps += _isolated_steps(repo, self.commands) + self._installs(late, None)
        is_only_way = not steps and not any(suite.jobs for suite in self.suites)
        if self.shell and (self.is_shell_used or not self.shell.shell.optional or is_only_way):
            steps.insert(0, self.shell.step())
        return preparation.submodule_steps(repo, self.suites) + steps

    def _generator(self, fact: Fact) -> Fact:
        """A step that runs the project's own code, which needs the variables that its tests do."""
        started = self.started(fact)
        if self.suites and ("manage.py" in fact.value or "prisma" in fact.value):
            variables = variables_for(self.suites[0])
            return replace(started, value=with_variables(started.value, variables))
        return started

    def _usual_generators(self, from_ci: Sequence[Fact]) -> list[Fact]:
        done = list(self.own.calls) if self.own else []
        for fact in from_ci:
            done += calls_of(self.repo, fact)
        steps = []
        for project in self.parts.with_members():
            scripts = dig(self.repo.json(join(project.folder, "package.json")), "scripts")
            on_install = f"{dig(scripts, 'postinstall')}\n{dig(scripts, 'prepare')}"
            lines = lines_of(self.repo, on_install, project.folder, Evidence(project.manifest))
            steps += preparation.usual_steps(self.repo, project, done + followed(self.repo, lines))
        return steps

    def _installs(self, projects: Sequence[Component], own: OwnTask | None) -> list[Fact]:
        """Each project's install, with the repository's own task in place of what that installs."""
        if own is None:
            steps = []
            for project in projects:
                steps += self.parts.steps_of(project)
            return [self._in_shell(fact) for fact in steps]
        own_step = self._own_step(own)
        before: list[Fact] = []
        after: list[Fact] = []
        for project in projects:
            steps = self.parts.steps_of(project)
            environment = None
            if project.ecosystem == "python":
                environment = self.parts.python_at(project.folder)
            if isinstance(environment, PlainEnvironment) and environment.is_made:
                after += steps
            elif not steps or not self._is_installed_by(own, steps[0]):
                before += steps
            elif environment and environment.has_additions:
                after += steps
        return [self._in_shell(fact) for fact in [*before, own_step, *after]]

    def _is_installed_by(self, own: OwnTask, install: Fact) -> bool:
        program = install.value.split()[0]
        for line in own.calls:
            if line.dir == install.dir and line.words[0] == program and install_in(self.repo, line):
                return True
        return False

    def _own_step(self, own: OwnTask) -> Fact:
        fact = step(own.task.invocation, ".", own.task.evidence)
        command = fact.value
        # With `python3 -m venv` among its lines, the task knows where its programs are.
        if not any(makes_a_venv(self.repo, line) for line in own.calls):
            command = self.starter.spelt(fact, calls_of(self.repo, fact))
        freezing = {}
        for line in own.calls:
            install = install_in(self.repo, line)
            is_frozen = re.search(r"\bci\b|--(frozen|locked|immutable)", " ".join(line.words))
            if install and install.freeze and not is_frozen and self._has_lock_file(line):
                name, _, value = install.freeze.partition("=")
                freezing[name] = value
        return replace(fact, value=with_variables(command, freezing))

    def _has_lock_file(self, line: Line) -> bool:
        return any(
            catalogue_of(self.repo).is_lock_file(path) and not path.endswith(".txt")
            for path in matching_paths(self.repo, line.dir, "*lock*")
        )


def _main_commands(found: Sequence[Fact]) -> list[Fact]:
    """The first few commands of each kind, those for the tests first."""
    by_kind: dict[str, list[Fact]] = {kind: [] for kind in _TEST_KINDS}
    for fact in found:
        by_kind.setdefault(fact.kind, []).append(fact)
    main = []
    for facts in by_kind.values():
        main += facts[:_MAX_COMMANDS_OF_A_KIND]
    return main


def _distinct_services(suites: Sequence[Suite]) -> list[Fact]:
    by_name: dict[str, Fact] = {}
    for suite in suites:
        for fact in services(suite):
            by_name.setdefault(fact.value, fact)
    return list(by_name.values())


def _isolated_steps(repo: Repo, commands: Sequence[Fact]) -> list[Fact]:
    """Fill the environment that Hatch, tox or nox would otherwise fill when the tests first run."""
    tests = [fact for fact in commands if fact.kind == "test_command"]
    for line in calls_of(repo, tests[0]) if tests else ():
        typed = split_variables(tests[0].value)[1]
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
