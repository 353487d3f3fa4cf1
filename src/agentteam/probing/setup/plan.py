"""What is to be set up in one repository, and how its commands are spelt after that."""

from collections.abc import Sequence
from dataclasses import replace

from agentteam.commands import effects
from agentteam.probing.ci import all_steps
from agentteam.probing.commands.probe import find_commands
from agentteam.probing.commands.ranking.winners import winners
from agentteam.probing.facts import Fact
from agentteam.probing.rows.matching import run_rows
from agentteam.probing.rows.reading import builtin_rows
from agentteam.probing.setup.credentials import without_credentials
from agentteam.probing.setup.flake8_scope import without_the_venv
from agentteam.probing.setup.import_path import import_root, with_folder_on_path
from agentteam.probing.setup.lines import SetUpLine
from agentteam.probing.setup.missing_programs import can_start
from agentteam.probing.setup.own_programs import path_for_own_program
from agentteam.probing.setup.own_task import OwnTask, makes_a_venv, own_task
from agentteam.probing.setup.parts import Parts
from agentteam.probing.setup.pytest_paths import with_paths
from agentteam.probing.setup.python_choice import batches_in
from agentteam.probing.setup.python_environment import PlainEnvironment
from agentteam.probing.setup.services import services
from agentteam.probing.setup.shells import project_shell
from agentteam.probing.setup.starting import Starter, calls_of, split_variables
from agentteam.probing.setup.suites import Suite
from agentteam.probing.setup.variables import variables_for, with_variables
from agentteam.repo.repo import Repo

_MAX_SUITES = 5
# In a large monorepo, the commands of the lesser parts stay as they are found.
_MAX_COMMANDS_OF_A_KIND = 12
_TEST_KINDS = ("test_command", "single_test_command")


class SetUpPlan:
    """The commands of a repository as the roles are given them, and what those need set up.

    Spelling a command notes what it needs, so the steps are listed only after the commands.
    """

    def __init__(self, repo: Repo) -> None:
        self.repo = repo
        tests = winners(repo, effects.TEST)[:_MAX_SUITES]
        self.suites = [Suite(test.contender) for test in tests]
        self.services = _distinct_services(self.suites)
        self.own = own_task(repo, self.suites, has_services=bool(self.services))
        rows = [row for row in builtin_rows() if row.kind == "env_manager"]
        self.shell = project_shell(repo, list(run_rows(repo, rows, in_tests=False)), self.suites)

        found = list(find_commands(repo))
        main = _main_commands(found)
        calls: list[SetUpLine] = []
        for fact in main:
            # No role is told to build a part on its own.
            if fact.kind != "build_command" or fact.dir == ".":
                calls += calls_of(repo, fact)
        if self.own:
            calls += self.own.calls
        self.parts = Parts(repo, self.suites, calls)
        self.starter = Starter(repo, self.parts)
        if self.own:
            self._leave_to(self.own)
        self.commands: list[Fact] = []
        self._spellings = {}
        started = {fact: self.started(fact) for fact in main if can_start(self.parts, fact)}
        for fact in found:
            if fact in started or fact not in main:
                given = started.get(fact, fact)
                self.commands.append(given)
                self._spellings[fact.kind, fact.value, fact.dir] = given.value

    def take_on(self, fact: Fact) -> str:
        """Have the set-up serve a further command too. Return its spelling, or "" if it cannot."""
        if not can_start(self.parts, fact):
            return ""
        self.parts.calls += calls_of(self.repo, fact)
        return self.spelling_of(fact)

    def gives(self, fact: Fact) -> bool:
        """Whether a winning command is among those that the roles are given."""
        return (fact.kind, fact.value, fact.dir) in self._spellings

    def spelling_of(self, fact: Fact) -> str:
        """The command as the roles are given it, or would be if it had won."""
        return self._spellings.get((fact.kind, fact.value, fact.dir)) or self.started(fact).value

    def started(self, fact: Fact) -> Fact:
        """The fact with a command that works in a new shell."""
        fact = _without_credentials_of_ci(self.repo, fact)
        suite = self._suite_of(fact)
        variables = variables_for(suite, fact) if suite else {}
        if suite and (environment := self.parts.python_at(fact.dir)):
            if fact.value == suite.test.candidate.command:
                fact = replace(fact, value=with_paths(fact.value, suite))
            fact = replace(fact, value=with_folder_on_path(fact.value, suite, environment))
            if root := import_root(suite, environment):
                variables.setdefault("PYTHONPATH", root)
        calls = calls_of(self.repo, fact)
        command = self.starter.spelt(fact, calls)
        if suite and (environment := self.parts.python_at(suite.test.dir)):
            command = path_for_own_program(command, fact.dir, suite, environment) + command
        if "flake8" in command and (environment := self.parts.python_at(fact.dir)):
            command = without_the_venv(command, calls, environment)
        fact = self.in_shell(replace(fact, value=command))
        # A variable would reach only the first of several commands.
        if " && " not in fact.value:
            return replace(fact, value=with_variables(fact.value, variables))
        return fact

    def _suite_of(self, fact: Fact) -> Suite | None:
        # A folder may have several suites.
        own = [suite for suite in self.suites if suite.test.candidate.command == fact.value]
        for suite in [*own, *self.suites]:
            is_single_test_of_suite = (
                fact.kind == "single_test_command" and fact.dir in suite.folders
            )
            if fact.kind in _TEST_KINDS and (fact.dir == suite.test.dir or is_single_test_of_suite):
                return suite
        return None

    def in_shell(self, fact: Fact) -> Fact:
        """The fact with its command inside devbox or the like, if it needs that."""
        if self.shell is None:
            return fact
        variables, command = split_variables(fact.value)
        wrapped = self.shell.wrapped(command, calls_of(self.repo, fact))
        return replace(fact, value=variables + wrapped)

    def needs_shell_step(self) -> bool:
        """Whether the shell's install serves a command. Most leave nothing for one outside."""
        if self.shell is None:
            return False
        if not self.shell.shell.starts:
            return True
        tests = [fact for fact in self.commands if fact.kind == "test_command"]
        return any(map(self.is_in_shell, tests[:1] or self.commands))

    def is_in_shell(self, fact: Fact) -> bool:
        return self.shell is not None and self.shell.program in fact.value.split()

    def _leave_to(self, own: OwnTask) -> None:
        """Take what the project's own task does out of our steps for a virtual environment."""
        for line in own.calls:
            environment = self.parts.python_at(line.dir)
            if isinstance(environment, PlainEnvironment):
                environment.is_made = environment.is_made or makes_a_venv(self.repo, line)
                environment.take_over(batches_in(self.repo, [line], environment.folder))


def _without_credentials_of_ci(repo: Repo, fact: Fact) -> Fact:
    """The fact, less any account or key that a CI step writes before the command."""
    settings, command = split_variables(fact.value)
    given = dict(setting.split("=", 1) for setting in settings.split())
    kept = without_credentials(given)
    paths = {evidence.path for evidence in fact.evidence}
    if kept == given or not any(step.path in paths for step in all_steps(repo)):
        return fact
    words = [f"{name}={value}" for name, value in kept.items()]
    return replace(fact, value=" ".join([*words, command]))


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
