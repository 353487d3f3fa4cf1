"""The environment of one Python project: what goes into it, and how its programs are started."""

import shlex
from collections.abc import Sequence

from agentteam.commands.model import Package
from agentteam.commands.options import Arguments
from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.projects.components import Component, components
from agentteam.probing.projects.ecosystems import known_manager
from agentteam.probing.projects.packages import is_among
from agentteam.probing.projects.python_sources import (
    PROJECT,
    Source,
    exact_versions,
    installed_by_default,
    offered,
    package_name,
    packages_in,
    reached,
    requirements_of,
    smallest_source,
)
from agentteam.probing.setup.installs import (
    has_lock_file,
    install_for,
    install_step,
    is_call_of,
    step,
)
from agentteam.probing.setup.isolated import installed_for_tests
from agentteam.probing.setup.lines import SetUpLine, program_of, words_after
from agentteam.probing.setup.pip_lines import pip_arguments, relative
from agentteam.probing.setup.python_choice import (
    DOCS_WORDS,
    TEST_WORDS,
    Batch,
    batches_in,
    first_batches,
    joined,
    main_requirements,
    named_for_tests,
    only_named_for,
)
from agentteam.probing.setup.python_package import build_would_fail
from agentteam.probing.setup.python_version import (
    interpreters_for,
    pinned_python,
    python_for_pins,
    python_for_poetry_lock,
)
from agentteam.probing.setup.suites import Suite
from agentteam.probing.tasks.launch import python_prefix
from agentteam.repo.parsers import dig
from agentteam.repo.repo import Repo, join

_MAX_MEMBERS = 30


class PythonEnvironment:
    """What a plain virtual environment and one of a package manager have in common."""

    def __init__(self, repo: Repo, project: Component, suites: Sequence[Suite]) -> None:
        self.repo = repo
        self.project = project
        self.folder = project.folder
        self.suites = suites
        self.is_used = False
        """Some command starts a program of it."""
        self.sources: list[Source] = []
        """All that is installed so far."""
        self.for_tests: list[Source] = []
        """What had to be added for the tests."""
        self.for_others: list[Source] = []
        """What had to be added for other commands. It comes last, so that it breaks no tests."""

    @property
    def has_additions(self) -> bool:
        return bool(self.for_tests or self.for_others)

    def installs_the_code(self) -> bool:
        """Whether the project's own code can be imported from any folder."""
        if self.project.package_manager == "uv":
            return bool(dig(self.repo.toml(join(self.folder, "pyproject.toml")), "build-system"))
        return PROJECT in reached(self.repo, self.folder, self.sources)

    def installed_packages(self) -> set[str]:
        names = packages_in(self.repo, self.folder, self.sources)
        if PROJECT in reached(self.repo, self.folder, self.sources):
            own = dig(self.repo.toml(join(self.folder, "pyproject.toml")), "project", "name")
            names.add(package_name(str(own or "")))
        return names

    def has(self, package: Package) -> bool:
        return is_among(package, self.installed_packages())

    def source_of(self, package: Package) -> Source | None:
        return smallest_source(self.repo, self.folder, package)

    def lists(self, package: Package) -> bool:
        """Whether the package is installed, or in one of the project's lists."""
        return self.has(package) or self.source_of(package) is not None

    def provide(self, package: Package, *, for_tests: bool) -> None:
        """See to it that the set-up installs a package, from the project's lists if it is there."""
        if self.has(package):
            return
        source = self.source_of(package) or Source("package", package.name)
        if for_tests:
            # The smallest list with the runner may lack what else the tests import.
            for named in only_named_for(self.repo, self.folder, TEST_WORDS):
                if is_among(package, packages_in(self.repo, self.folder, [named])):
                    source = named
                    break
        self.add(source, for_tests)

    def docs_source(self) -> Source | None:
        """The list that is named for the docs, which has their theme and extensions."""
        named = only_named_for(self.repo, self.folder, DOCS_WORDS)
        return named[0] if named else None

    def add(self, source: Source, for_tests: bool) -> None:
        if source not in reached(self.repo, self.folder, self.sources):
            self.sources.append(source)
            additions = self.for_tests if for_tests else self.for_others
            additions.append(source)

    def start(self, folder: str, package: str) -> str:
        """What stands before a program of this environment, in a command that runs in a folder."""
        raise NotImplementedError

    def around(self, folder: str) -> str:
        """What stands before a task that starts this environment's programs by their names."""
        raise NotImplementedError

    def steps(self) -> list[Fact]:
        """The commands that make and fill the environment."""
        raise NotImplementedError


class PlainEnvironment(PythonEnvironment):
    """A virtual environment that pip fills."""

    def __init__(self, repo: Repo, project: Component, suites: Sequence[Suite]) -> None:
        super().__init__(repo, project, suites)
        self.venv = join(self.folder, ".venv")
        self.is_made = False
        """A task of the project makes it."""
        in_ci = batches_in(repo, suites[0].ci_calls, self.folder) if suites else []
        is_built_by_ci = any(PROJECT in batch.sources for batch in in_ci)
        self.can_be_built = is_built_by_ci or not build_would_fail(repo, self.folder)
        self.batches = first_batches(repo, project, suites)
        for batch in self.batches:
            self.sources += batch.sources

    def installs_the_code(self) -> bool:
        return self.can_be_built and super().installs_the_code()

    def _without_the_project(self, batches: Sequence[Batch]) -> list[Batch]:
        """The batches, with the packages that the project and its extras list in their place."""
        files = [source for source in self.sources if source.kind == "requirements"]
        changed = []
        if not files:
            files = main_requirements(self.repo, self.folder)[:1]
            changed.append(Batch(files, Evidence(self.project.manifest)))
        listed = packages_in(self.repo, self.folder, files)
        for batch in batches:
            sources = []
            for source in batch.sources:
                if source.kind not in ("project", "extra"):
                    sources.append(source)
                    continue
                for own in reached(self.repo, self.folder, [source]):
                    for requirement in requirements_of(self.repo, self.folder, own):
                        if package_name(requirement) not in listed:
                            listed.add(package_name(requirement))
                            sources.append(Source("package", requirement))
            changed.append(batch._replace(sources=sources))
        return changed

    def take_over(self, done: Sequence[Batch]) -> None:
        """Leave out what a task of the project installs."""
        by_task = []
        for batch in done:
            by_task += reached(self.repo, self.folder, batch.sources)
        self.sources += by_task
        left = []
        for batch in self.batches:
            if any(source not in by_task for source in batch.sources):
                left.append(batch)
        self.batches = left

    def start(self, folder: str, package: str) -> str:
        return f"{shlex.quote(relative(self.venv, folder))}/bin/"

    def around(self, folder: str) -> str:
        return f'PATH="$PWD/{relative(self.venv, folder)}/bin:$PATH" '

    def creation(self) -> Fact:
        """The step that makes the virtual environment."""
        create = f"-m venv {shlex.quote(relative(self.venv, self.folder))}"
        command = f"python3 {create}"
        version = pinned_python(self.repo, self.folder)
        if not version and (pins := exact_versions(self.repo, self.folder, self.sources)):
            version = python_for_pins(self.repo, self.folder, self.suites, pins)
        # Another version often does as well, so the lack of this one must not stop the set-up.
        if version:
            command = " || ".join(f"{python} {create}" for python in interpreters_for(version))
        return step(command, self.folder, Evidence(self.project.manifest))

    def steps(self) -> list[Fact]:
        manifest = Evidence(self.project.manifest)
        batches = [*self.batches, Batch(self.for_tests, manifest), Batch(self.for_others, manifest)]
        if not self.can_be_built:
            batches = self._without_the_project(batches)
        # What only other commands need stays a step of its own, so that it breaks no tests.
        batches = joined(batches[:-1]) + joined(batches[-1:])
        if not self.is_used and (self.project.package_manager == "hatch" or not batches):
            return []
        pip = f"{self.start(self.folder, 'pip')}pip install"
        steps = [] if self.is_made else [self.creation()]
        # The pip that comes with Python may be older than 25.1, which brought `--group`.
        if any(source.kind == "group" for source in self.sources):
            steps.append(step(f"{pip} --upgrade pip", self.folder, manifest))
        for batch in batches:
            arguments = pip_arguments(self._with_the_checkout(batch.sources), self.folder)
            steps.append(step(f"{pip} {arguments}", self.folder, batch.evidence))
        return steps

    def _with_the_checkout(self, sources: list[Source]) -> list[Source]:
        """The sources, and the project if a group names it: pip would fetch its last release."""
        groups = [source for source in sources if source.kind == "group"]
        if self.can_be_built and PROJECT in reached(self.repo, self.folder, groups):
            return [PROJECT, *sources]
        return sources


class ManagedEnvironment(PythonEnvironment):
    """The environment that uv, Poetry, PDM, Pipenv, pixi or conda keeps."""

    def __init__(self, repo: Repo, project: Component, suites: Sequence[Suite]) -> None:
        super().__init__(repo, project, suites)
        self.manager = project.package_manager
        self.sources = installed_by_default(repo, self.folder, self.manager)
        self.members = []
        for other in components(repo):
            if other.ecosystem == "python" and other.is_member and other.workspace == self.folder:
                self.members.append(other.folder)
        found = install_for(repo, project)
        self.install = found[0] if found else None
        self.ci_calls = suites[0].ci_calls if suites else []
        for line in self.ci_calls:
            if self.install and line.dir == self.folder and is_call_of(repo, self.install, line):
                self.sources += self.selected_by(line)
                break
        if suites:
            for source in self._also_for_tests(suites[0]):
                is_there = package_name(source.name) in self.installed_packages()
                if source.kind != "package" or not is_there:
                    self.add(source, for_tests=True)

    def _also_for_tests(self, suite: Suite) -> list[Source]:
        """The list that has pytest, and what CI installs beside its main install."""
        sources = []
        # A plugin in the default group brings pytest, but not what is listed beside pytest.
        if suite.test.work[0].tool == "pytest" and "pytest" not in self.installed_packages():
            for source in named_for_tests(self.repo, self.folder):
                if "pytest" in packages_in(self.repo, self.folder, [source]):
                    sources.append(source)
                    break
        if not self._is_filled_by_ci():
            sources += self._listed_for_tests()
        for line in self.ci_calls:
            if line.dir == self.folder:
                sources += self.selected_by(line)
        for batch in batches_in(self.repo, self.ci_calls, self.folder):
            for source in batch.sources:
                if source.kind == "package" or source in offered(self.repo, self.folder):
                    sources.append(source)
        # A requirements file would undo the lock file.
        return [source for source in sources if source.kind != "requirements"]

    def _is_filled_by_ci(self) -> bool:
        """Whether CI runs the tests in this environment, and so shows all that they need."""
        is_called = any(program_of(self.repo, line) == self.manager for line in self.ci_calls)
        is_isolated = any(program_of(self.repo, line) in ("tox", "nox") for line in self.ci_calls)
        return is_called and not is_isolated

    def _listed_for_tests(self) -> list[Source]:
        """The groups and extras that tox or nox installs, or else the one named for the tests."""
        isolated = installed_for_tests(self.repo, self.folder)
        lists = [one for one in offered(self.repo, self.folder) if one.kind != "requirements"]
        sources = [source for source in lists if isolated and source in isolated[0]]
        if not sources:
            named = only_named_for(self.repo, self.folder, TEST_WORDS)
            sources = [source for source in named if source in lists][:1]
        installed = self.installed_packages()
        return [one for one in sources if packages_in(self.repo, self.folder, [one]) - installed]

    def provide(self, package: Package, *, for_tests: bool) -> None:
        source = self.source_of(package)
        is_alone = not for_tests and not package.needs_project and not self.has(package)
        is_locked = has_lock_file(self.repo, self.folder, "python")
        # All of a requirements file would undo the lock file.
        if source and source.kind == "requirements" and is_alone and is_locked:
            for requirement in requirements_of(self.repo, self.folder, source):
                if is_among(package, [package_name(requirement)]):
                    self.add(Source("package", requirement.rstrip(" \\")), for_tests)
        super().provide(package, for_tests=for_tests)

    def selected_by(self, line: SetUpLine) -> list[Source]:
        """The project's groups and extras that a call of the package manager asks for."""
        if self.install is None or words_after(self.repo, line, [self.manager]) is None:
            return []
        arguments = Arguments(line.words[1:], self.install.options)
        names = " ".join(arguments.values(self.install.options.takes_value)).replace(",", " ")
        selected = []
        for source in offered(self.repo, self.folder):
            if source.name in names.split() or arguments.has([f"--all-{source.kind}s"]):
                selected.append(source)
        return selected

    def installed_packages(self) -> set[str]:
        names = super().installed_packages()
        for member in self.members[:_MAX_MEMBERS]:
            names |= packages_in(self.repo, member, [PROJECT, *offered(self.repo, member)])
        return names

    def has(self, package: Package) -> bool:
        # pixi and conda list their packages in files and under names of their own.
        if self.manager in ("pixi", "conda"):
            return package.name in self.repo.text(self.project.package_manager_file)
        return super().has(package)

    def start(self, folder: str, package: str) -> str:
        if self.manager == "uv":
            return python_prefix(self.repo, self.folder, package, "uv")
        return self.around(folder)

    def around(self, folder: str) -> str:
        if self.manager == "conda":
            name = dig(self.repo.yaml(self.project.package_manager_file), "name")
            return f"conda run -n {shlex.quote(name)} " if isinstance(name, str) else ""
        return f"{known_manager(self.repo, 'python', self.manager).run_program} "

    def steps(self) -> list[Fact]:
        if self.install is None:
            return []
        options = ["--all-packages"] if self.members and self.manager == "uv" else []
        loose = []
        for source in [*self.for_tests, *self.for_others]:
            if source.kind == "group" and self.install.group_option:
                options.append(f"{self.install.group_option} {source.name}")
            elif source.kind == "extra" and self.install.extra_option:
                options.append(f"{self.install.extra_option} {source.name}")
            else:
                loose.append(source)
        if self.manager == "poetry" and not self._has_own_package():
            options.append("--no-root")
        first = install_step(self.repo, self.project, self.ci_calls, options)
        steps = self._choice_of_python()
        if first:
            steps.append(first)
        if loose and self.install.add:
            command = f"{self.install.add} {pip_arguments(loose, self.folder)}"
            steps.append(step(command, self.folder, Evidence(self.project.manifest)))
        return steps

    def _choice_of_python(self) -> list[Fact]:
        """The step that tells Poetry which Python to use, if it needs telling.

        Poetry takes the machine's Python, for which an older lock file has no builds.
        """
        if self.manager != "poetry":
            return []
        version = python_for_poetry_lock(self.repo, self.folder)
        if not version:
            return []
        command = " || ".join(f"poetry env use {python}" for python in interpreters_for(version))
        return [step(command, self.folder, Evidence(self.project.package_manager_file))]

    def _has_own_package(self) -> bool:
        """Whether Poetry can do without `--no-root`.

        Poetry fails where it is to install the project itself, and finds no code of its name.
        """
        pyproject = self.repo.toml(join(self.folder, "pyproject.toml"))
        settings = dig(pyproject, "tool", "poetry")
        if dig(settings, "packages") or dig(settings, "package-mode") is False:
            return True
        name = dig(pyproject, "project", "name") or dig(settings, "name")
        module = package_name(str(name)).replace("-", "_")
        places = (module, f"{module}.py", f"src/{module}", f"src/{module}.py")
        return name is None or self.repo.locate(self.folder, *places) is not None
