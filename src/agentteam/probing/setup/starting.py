"""How a command is started in a new shell, with nothing activated and no tool taken as global."""

import re
from collections.abc import Sequence

from agentteam.commands.catalogue import fits_any
from agentteam.commands.model import Package
from agentteam.probing.commands.sources.placeholders import filled_in
from agentteam.probing.commands.sources.signs import SignScope, first_proof
from agentteam.probing.facts import Fact
from agentteam.probing.known_tools import catalogue_of
from agentteam.probing.projects.dependencies import dependencies
from agentteam.probing.projects.folders import name_of
from agentteam.probing.projects.packages import package_of
from agentteam.probing.projects.python_sources import offered, packages_in
from agentteam.probing.setup.installs import has_stale_lock
from agentteam.probing.setup.lines import SetUpLine, followed, lines_of, program_of
from agentteam.probing.setup.parts import Parts
from agentteam.probing.setup.programs import (
    hands_on_the_path,
    has_own_environment,
    is_looked_up_on_path,
)
from agentteam.probing.setup.python_environment import ManagedEnvironment, PythonEnvironment
from agentteam.repo.parsers import dig
from agentteam.repo.repo import Repo, join

# The variables at the start of a command, and the rest.
_LEADING_VARIABLES = re.compile(r"((?:\w+=\S* )*)(.*)", re.DOTALL)
_PYTHON = Package("python", ("python",), name="python", needs_project=True)
DOCS_GENERATORS = ("sphinx", "mkdocs", "zensical")
_INTERPRETERS = ("python", "pip", "manage.py")
_KINDS_FOR_TESTS = ("test_command", "single_test_command", "init_command")


def calls_of(repo: Repo, fact: Fact) -> list[SetUpLine]:
    """The command, and all that it starts."""
    return followed(repo, lines_of(repo, fact.value, fact.dir, fact.evidence[0]))


def split_variables(command: str) -> tuple[str, str]:
    """The `NAME=value` settings at the start of a command, and the rest of it."""
    found = _LEADING_VARIABLES.fullmatch(command)
    return (found[1], found[2]) if found else ("", command)


def _reinstalls_at_each_run(environment: ManagedEnvironment) -> bool:
    """Whether uv is told to build the project again each time. Its editable install will do."""
    settings = dig(environment.repo.toml(join(environment.folder, "pyproject.toml")), "tool", "uv")
    return bool(dig(settings, "reinstall-package") or dig(settings, "reinstall"))


class Starter:
    """Spells commands so that they work in a new shell, and notes what they need installed."""

    def __init__(self, repo: Repo, parts: Parts) -> None:
        self.repo = repo
        self.parts = parts

    def spelt(self, fact: Fact, calls: Sequence[SetUpLine]) -> str:
        """The fact's command with all that must stand before it, such as `uv run`."""
        if not calls:
            return fact.value
        variables, command = split_variables(fact.value)
        around = self._prepare_python(fact, calls)
        program = program_of(self.repo, calls[0])
        is_bare = "/" not in calls[0].words[0]
        if environment := self._python_environment(calls[0]):
            if program == "manage.py":
                command = f"{environment.start(fact.dir, '')}python {command.removeprefix('./')}"
            elif is_bare:
                package = self._python_package(calls[0]) or _PYTHON
                command = environment.start(fact.dir, package.name) + command
            # Tasks that are written in Python may start more than we can read.
            if hands_on_the_path(self.repo, calls[0]):
                around = environment.around(fact.dir)
            # A package manager's `run` reaches the programs that this one starts, too.
            if not around.startswith("PATH="):
                around = ""
        elif is_bare:
            command = self._other_start(fact.dir, program) + command
        if around.startswith("PATH="):
            variables += around
        else:
            command = around + command
        return self._freeze_variable(fact, calls) + variables + command

    # Python

    def _python_package(self, line: SetUpLine) -> Package | None:
        """The Python package whose program a line starts."""
        program = program_of(self.repo, line)
        if program in _INTERPRETERS:
            return _PYTHON
        # The project's `scripts/build` is not the package `build`.
        if "/" in line.words[0] and self.repo.is_file(join(line.dir, line.words[0])):
            return None
        # `prek` does what `pre-commit` does, but comes from another package.
        for name in (name_of(line.words[0]), program):
            if package := package_of(self.repo, "python", name):
                return package
        environment = self.parts.python_at(line.dir)
        if environment is None or catalogue_of(self.repo).knows(program):
            return None
        sources = [*environment.sources, *offered(self.repo, environment.folder)]
        if program in packages_in(self.repo, environment.folder, sources):
            return Package("python", (program,), name=program, needs_project=True)
        return None

    def _python_environment(self, line: SetUpLine) -> PythonEnvironment | None:
        """The environment that a line's program comes from."""
        package = self._python_package(line)
        environment = self.parts.python_at(line.dir)
        if package is None or environment is None or has_own_environment(line):
            return None
        is_listed = environment.lists(package)
        if package.is_global and not is_listed:
            return None
        # A tool that only reads the code needs no place in the environment, if we start it.
        if is_listed or package.needs_project or line.through:
            return environment
        return None

    def _prepare_python(self, fact: Fact, calls: Sequence[SetUpLine]) -> str:
        """Have what the calls need installed, and return what must stand before their task."""
        around = ""
        for_tests = fact.kind in _KINDS_FOR_TESTS
        for line in calls:
            environment = self.parts.python_at(line.dir)
            # uv installs what it is asked for at each run, but the tests may have no network.
            if isinstance(environment, ManagedEnvironment) and for_tests:
                for source in environment.selected_by(line):
                    environment.add(source, for_tests)
            environment = self._python_environment(line)
            package = self._python_package(line)
            if environment is None or package is None:
                continue
            environment.is_used = True
            if package != _PYTHON and not self._comes_with_the_run(fact, environment, package):
                if package.name in DOCS_GENERATORS and (docs := environment.docs_source()):
                    environment.add(docs, for_tests=False)
                environment.provide(package, for_tests=for_tests)
                self._provide_plugins(environment, line, for_tests)
            if line.through and is_looked_up_on_path(line) and not around:
                around = environment.around(fact.dir)
        return around

    def _comes_with_the_run(
        self, fact: Fact, environment: PythonEnvironment, package: Package
    ) -> bool:
        """Whether `uv run --group docs` installs the tool, so that the set-up need not."""
        is_seldom_run = fact.kind in ("docs_command", "release_command", "build_command")
        is_uv = environment.project.package_manager == "uv"
        source = environment.source_of(package)
        return is_uv and is_seldom_run and source is not None and source.kind != "requirements"

    def _provide_plugins(
        self, environment: PythonEnvironment, line: SetUpLine, for_tests: bool
    ) -> None:
        place = SignScope(self.repo, environment.project)
        for plugin in catalogue_of(self.repo).packages:
            if not plugin.is_plugin or program_of(self.repo, line) not in plugin.programs:
                continue
            if environment.has(plugin):
                continue
            is_asked_for = any(fits_any(word, plugin.arguments) for word in line.words[1:])
            if is_asked_for or first_proof(place, plugin.when):
                environment.provide(plugin, for_tests=for_tests)

    def _freeze_variable(self, fact: Fact, calls: Sequence[SetUpLine]) -> str:
        """The variable that keeps `uv run` from rewriting a stale lock, or needing the network."""
        for line in calls:
            environment = self.parts.python_at(line.dir)
            if not isinstance(environment, ManagedEnvironment) or environment.install is None:
                continue
            if {"--frozen", "--locked", "--no-sync"}.intersection(line.words):
                return ""
            uses_environment = line.words[:2] == ("uv", "run") or self._python_environment(line)
            if not uses_environment:
                continue
            if fact.kind.endswith("test_command") and _reinstalls_at_each_run(environment):
                return "UV_NO_SYNC=1 "
            if has_stale_lock(self.repo, environment.folder, environment.manager):
                return f"{environment.install.freeze} "
        return ""

    # Other programs

    def _other_start(self, folder: str, program: str) -> str:
        """What starts a program of a Node, Ruby or PHP project, or fetches one that none lists."""
        for ecosystem, start in (("node", "{exec}"), ("ruby", "bundle exec "), ("php", "{bin}")):
            package = package_of(self.repo, ecosystem, program)
            if package and self._is_listed(ecosystem, folder, package.name):
                return filled_in(self.repo, start, folder)
        if (package := package_of(self.repo, "python", program)) and not package.is_global:
            return "uvx " if package.name == program else f"uvx --from {package.name} "
        if package := package_of(self.repo, "node", program):
            return "npx --yes " if package.name == program else f"npx --yes -p {package.name} "
        return ""

    def _is_listed(self, ecosystem: str, folder: str, name: str) -> bool:
        for project in self.parts.around(ecosystem, folder):
            if name in dependencies(self.repo, project.manifest):
                return True
            if ecosystem == "ruby" and f" {name} (" in self.repo.skim(f"{project.manifest}.lock"):
                return True
        return False
