"""The projects that the set-up installs."""

import re
from collections.abc import Sequence
from functools import cached_property

from agentteam.probing.facts import Fact
from agentteam.probing.known_tools import catalogue_of
from agentteam.probing.projects.components import (
    Component,
    components,
    main_components,
    product_components,
)
from agentteam.probing.projects.folders import upwards
from agentteam.probing.projects.packages import package_of
from agentteam.probing.projects.python_sources import PROJECT, package_name, packages_in
from agentteam.probing.setup.installs import install_for, install_step, is_call_of
from agentteam.probing.setup.lines import SetUpLine, program_of, words_after
from agentteam.probing.setup.programs import has_own_environment, venv_named_by
from agentteam.probing.setup.pytest_config import pytest_settings
from agentteam.probing.setup.python_choice import main_requirements
from agentteam.probing.setup.python_environment import (
    ManagedEnvironment,
    PlainEnvironment,
    PythonEnvironment,
)
from agentteam.probing.setup.python_package import build_would_fail, is_installable
from agentteam.probing.setup.suites import Suite
from agentteam.repo.parsers import dig
from agentteam.repo.repo import Repo, join

MAX_PARTS = 8
# A package.json without one of these keys only holds scripts.
_KEYS_THAT_INSTALL = r'(?i)dependencies"|"workspaces"'
_FOR_ASSETS = re.compile(r'"(dependencies|build[\w:-]*|prod|production)" *:')


class Parts:
    """The projects of a repository, each with its install or its Python environment."""

    def __init__(self, repo: Repo, suites: Sequence[Suite], calls: Sequence[SetUpLine]) -> None:
        """`calls` are all that the project's commands start, those of the tests first."""
        self.repo = repo
        self.suites = suites
        self.calls = list(calls)
        self._by_place = {(one.ecosystem, one.folder): one for one in components(repo)}
        self._environments: dict[str, PythonEnvironment] = {}

    def around(self, ecosystem: str, folder: str) -> list[Component]:
        """The projects of an ecosystem that hold a folder, the innermost first."""
        places = [(ecosystem, place) for place in upwards(folder)]
        return [self._by_place[place] for place in places if place in self._by_place]

    def installed_for(self, ecosystem: str, folder: str) -> Component | None:
        """The project whose install serves a folder. A workspace is installed at its root."""
        projects = self.around(ecosystem, folder)
        for project in projects:
            # `docs/requirements.txt` and the like add to the environment of the project above.
            only_adds = project.package_manager == "pip" and project.purpose != "code"
            if not only_adds or project == projects[-1]:
                return self._by_place.get((ecosystem, project.workspace or ""), project)
        # Tests at the root, with the requirements beside the code in `src/` or `app/`.
        if ecosystem == "python" and folder == ".":
            below = [one for one in product_components(self.repo) if one.ecosystem == "python"]
            if len(below) == 1 and below[0].package_manager == "pip":
                return below[0]
        return None

    def python_at(self, folder: str) -> PythonEnvironment | None:
        """The Python environment that serves a folder. Every call gives the same object."""
        project = self.installed_for("python", folder)
        if project is None:
            return None
        if project.folder not in self._environments:
            self._environments[project.folder] = self._environment(project)
        return self._environments[project.folder]

    def chosen(self) -> list[Component]:
        """The projects to install: those with tests, the product, then what a command uses."""
        found = self._for_tests()
        found += [one for one in components(self.repo) if self._is_the_product(one)]
        found += [one for one in self._with_commands() if self._is_called(one)]
        installable = [one for one in dict.fromkeys(found) if self._can_be_installed(one)]
        return installable[:MAX_PARTS]

    def is_beyond_us(self, project: Component) -> bool:
        """Whether a lesser Python project needs others of the repository, and no CI job shows how.

        An environment of our own making would fetch their last releases.
        """
        around = self.around("python", project.folder)
        if project.package_manager != "pip" or len(around) < 2:
            return False
        # Then the outer project's tests leave out this one's, and no check would run them.
        if "testpaths" in pytest_settings(self.repo, around[-1].folder):
            return False
        for suite in self.suites:
            if project.folder in suite.folders and (suite.jobs or suite is self.suites[0]):
                return False
        return not packages_in(self.repo, project.folder, [PROJECT]).isdisjoint(self._python_names)

    @cached_property
    def _python_names(self) -> set[str]:
        folders = [one.folder for one in components(self.repo) if one.ecosystem == "python"]
        manifests = [self.repo.toml(join(folder, "pyproject.toml")) for folder in folders]
        return {package_name(str(dig(manifest, "project", "name"))) for manifest in manifests}

    def by_urgency(self, set_up: Sequence[SetUpLine]) -> tuple[list[Component], list[Component]]:
        """The projects that the main tests may need, and the others, which are installed last."""
        if not self.suites:
            return self.chosen(), []
        main = self.suites[0]
        busy = {*main.folders, main.test.dir}
        busy.update(line.dir for line in set_up)
        early = []
        late = []
        for project in self.chosen():
            if any(self.installed_for(project.ecosystem, folder) == project for folder in busy):
                early.append(project)
            else:
                late.append(project)
        return early, late

    def with_members(self) -> list[Component]:
        """The chosen projects, and the main members of their workspaces."""
        chosen = self.chosen()
        roots = {(project.ecosystem, project.folder) for project in chosen}
        members = []
        for project in components(self.repo):
            is_product = project.is_member and project.purpose == "code"
            if is_product and (project.ecosystem, project.workspace) in roots:
                members.append(project)
        return chosen + members[:MAX_PARTS]

    def side_purpose(self) -> str:
        """What the installs are for, if they serve neither the product nor its tests."""
        chosen = self.chosen()
        if not chosen or any(project in chosen for project in self._for_tests()):
            return ""
        purposes = {project.purpose for project in chosen}
        if purposes == {"docs"}:
            return "the docs"
        if purposes == {"docs", "tooling"}:
            return "the docs and helper tools"
        if purposes != {"tooling"}:
            return ""
        is_one_at_root = len(chosen) == 1 and chosen[0].folder == "."
        return f"the tools in {chosen[0].manifest}" if is_one_at_root else "helper tools"

    def _for_tests(self) -> list[Component]:
        found = []
        for suite in self.suites:
            for work in suite.test.work:
                found += self._projects_for(work.dir, work.languages)
        return found

    def steps_of(self, project: Component) -> list[Fact]:
        if project.ecosystem == "python":
            environment = self.python_at(project.folder)
            return environment.steps() if environment else []
        ci_calls = []
        for suite in self.suites:
            ci_calls += suite.ci_calls
        found = install_step(self.repo, project, ci_calls)
        return [found] if found else []

    def _projects_for(self, folder: str, languages: Sequence[str]) -> list[Component]:
        projects = []
        for name, ecosystem in catalogue_of(self.repo).ecosystems.items():
            project = self.installed_for(name, folder)
            if project and set(languages) & set(ecosystem.languages):
                projects.append(project)
        return projects

    def _is_the_product(self, project: Component) -> bool:
        """Whether a project is a main part of the product, or builds its assets at the root."""
        if project.is_member or len(self.around(project.ecosystem, project.folder)) > 1:
            return False
        if project.folder != ".":
            return project in main_components(self.repo)
        has_assets = project.ecosystem == "node" and _FOR_ASSETS.search(self._text(project))
        return project.purpose == "code" or bool(has_assets)

    def _text(self, project: Component) -> str:
        return self.repo.text(project.manifest)

    def _can_be_installed(self, project: Component) -> bool:
        if project.ecosystem == "python":
            is_own = self.installed_for("python", project.folder) == project
            return is_own and not self.is_beyond_us(project)
        is_inner_package = project.ecosystem == "node" and project.folder != "."
        if is_inner_package and not re.search(_KEYS_THAT_INSTALL, self._text(project)):
            return bool(self.repo.locate(project.folder, "pnpm-workspace.yaml"))
        return install_for(self.repo, project) is not None

    def _with_commands(self) -> list[Component]:
        """The projects that serve a folder in which a command, or CI's job of tests, runs."""
        folders = {line.dir for line in self.calls}
        for suite in self.suites[:1]:
            folders.update(line.dir for line in suite.ci_calls)
        ecosystems = {project.ecosystem for project in components(self.repo)}
        serving = {self.installed_for(name, folder) for name in ecosystems for folder in folders}
        return [project for project in components(self.repo) if project in serving]

    def _is_called(self, project: Component) -> bool:
        """Whether a command uses a project that is not the product, or CI's tests install it."""
        if project.ecosystem == "python":
            environment = self._environments.get(project.folder)
            return environment is not None and environment.is_used
        found = install_for(self.repo, project)
        if found is None:
            return False
        install, _ = found
        starters = {"npx", "bunx", "node"} if project.ecosystem == "node" else set()
        starters.update(command.split()[0] for command in install.commands)
        for line in self.calls:
            program = program_of(self.repo, line)
            is_its_tool = program in starters or package_of(self.repo, project.ecosystem, program)
            is_inside = self.installed_for(project.ecosystem, line.dir) == project
            if is_its_tool and is_inside and not line.is_conditional:
                return True
        for suite in self.suites[:1]:
            for line in suite.ci_calls:
                if line.dir == project.folder and is_call_of(self.repo, install, line):
                    return True
        return False

    def _environment(self, project: Component) -> PythonEnvironment:
        suites = []
        for suite in self.suites:
            for work in suite.test.work:
                is_python = "python" in work.languages or not work.languages
                if is_python and self.installed_for("python", work.dir) == project:
                    suites.append(suite)
        calls = [line for line in self.calls if self.installed_for("python", line.dir) == project]
        project = project._replace(package_manager=self._manager(project, suites, calls))
        if project.package_manager not in ("pip", "hatch"):
            return ManagedEnvironment(self.repo, project, suites)
        environment = PlainEnvironment(self.repo, project, suites)
        # A task that names its own virtual environment works with no other.
        for line in calls:
            if venv := venv_named_by(self.repo, line):
                environment.venv = join(line.dir, venv)
                break
        return environment

    def _manager(
        self, project: Component, suites: Sequence[Suite], calls: Sequence[SetUpLine]
    ) -> str:
        """The package manager in use, which only the commands show where no lock file does."""
        ci_calls = suites[0].ci_calls if suites else []
        manager = project.package_manager
        if manager == "conda" and is_installable(self.repo, project.folder):
            uses_pip = any(words_after(self.repo, line, ["pip install"]) for line in ci_calls)
            in_ci = self.repo.text(suites[0].jobs[0].step.workflow) if ci_calls else ""
            if uses_pip and "conda" not in in_ci and "mamba" not in in_ci:
                return "pip"
        pyproject = self.repo.toml(join(project.folder, "pyproject.toml"))
        if manager not in ("pip", "hatch") or not dig(pyproject, "project"):
            return manager
        for line in [*calls, *ci_calls]:
            if line.dir != project.folder or has_own_environment(line):
                continue
            for name in ("uv", "poetry", "pdm"):
                phrases = [f"{name} run", f"{name} sync", f"{name} install"]
                if words_after(self.repo, line, phrases) is not None:
                    return name
        # Only uv installs what such a manifest lists without building the project.
        only_lists = not dig(pyproject, "build-system") and not ci_calls
        if manager == "pip" and only_lists and build_would_fail(self.repo, project.folder):
            return manager if main_requirements(self.repo, project.folder) else "uv"
        return manager
