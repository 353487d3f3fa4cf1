"""Environments that provide a project's tools, as devbox, devenv and nix do."""

import re
import shlex
from collections.abc import Sequence
from typing import NamedTuple

from agentteam.commands.model import ToolShell
from agentteam.probing.commands.sources.mentions import mentions
from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.known_tools import catalogue_of
from agentteam.probing.projects.packages import package_of
from agentteam.probing.setup.installs import step
from agentteam.probing.setup.lines import SetUpLine, program_of
from agentteam.probing.setup.suites import Suite
from agentteam.repo.repo import Repo, per_repo

# asdf, mise and CI's own actions all read this file, so it does not show which of them is used.
_SHARED_FILE = ".tool-versions"
_GUIDES = ("README.md", "CONTRIBUTING.md", ".github/CONTRIBUTING.md", "AGENTS.md", "CLAUDE.md")


class ProjectShell(NamedTuple):
    repo: Repo
    shell: ToolShell
    file: str

    @property
    def program(self) -> str:
        return self.shell.install.split()[0]

    def step(self) -> Fact:
        return step(self.shell.install, ".", Evidence(self.file))

    def wrapped(self, command: str, calls: Sequence[SetUpLine]) -> str:
        """The command inside this shell, if it starts a program that only the shell has."""
        starts = self.shell.starts
        if not starts or command.startswith(self.program) or not self._is_needed(calls):
            return command
        if self.shell.takes_text:
            return f"{starts} {shlex.quote(command)}"
        return f"{starts} {command}"

    def provides(self, program: str, command: str) -> bool:
        """Whether a command finds a program after its install. Most leave nothing on the PATH."""
        is_in_reach = not self.shell.starts or self.program in command.split()
        return is_in_reach and program in self.repo.text(self.file)

    def _is_needed(self, calls: Sequence[SetUpLine]) -> bool:
        """Whether the calls start a program that is to come from this shell."""
        programs = {program_of(self.repo, line) for line in calls if "/" not in line.words[0]}
        listed = any(self._lists(program) for program in programs)
        inside, outside = _programs_in_ci(self.repo, self.program)
        # CI shows whether the shell is needed or is only one way to get the tools.
        if programs & outside:
            return False
        if inside:
            return listed or bool(programs & inside)
        return listed and (not self.shell.optional or "use " in self.repo.text(".envrc"))

    def _lists(self, program: str) -> bool:
        """Whether the shell's file lists the package that has a program."""
        names = [program]
        if package := package_of(self.repo, "nix", program):
            names = [package.name, *package.comes_with]
        name = "|".join(map(re.escape, names))
        # As in `"nodejs@22"`, `pkgs.nodejs_22` and `python312`.
        return bool(re.search(rf"(?<![\w/-])(?:{name})[\d_]*(?![\w-])", self.repo.text(self.file)))


def project_shell(
    repo: Repo, env_managers: Sequence[Fact], suites: Sequence[Suite]
) -> ProjectShell | None:
    """The first environment manager that the catalogue knows how to use, and the project needs."""
    for fact in env_managers:
        file = fact.evidence[0].path
        for shell in catalogue_of(repo).shells:
            is_its_file = shell.env_manager == fact.value and shell.file in ("", file)
            if is_its_file and (file != _SHARED_FILE or _is_documented(repo, shell)):
                found = ProjectShell(repo, shell, file)
                return None if _is_only_offered(found, suites) else found
    return None


def _is_only_offered(found: ProjectShell, suites: Sequence[Suite]) -> bool:
    """Whether commands would have to enter a shell that CI's tests do without."""
    if not found.shell.starts or not suites or not suites[0].jobs:
        return False
    for job in suites[0].jobs:
        if any(found.program in step.run + step.uses for step in [*job.earlier, job.step]):
            return False
    return True


def _is_documented(repo: Repo, shell: ToolShell) -> bool:
    return any(shell.env_manager in repo.text(path) for path in _GUIDES)


@per_repo
def _programs_in_ci(repo: Repo, shell: str) -> tuple[set[str], set[str]]:
    """The programs of the checks that CI runs through the shell, and of those that it does not."""
    inside: set[str] = set()
    outside: set[str] = set()
    for mention in mentions(repo):
        if mention.step and mention.command:
            words = set(mention.command.split())
            is_shell_of_steps = re.search(rf"shell: *[\"']?{shell} ", repo.text(mention.step.path))
            if shell in words or is_shell_of_steps:
                inside |= words
            else:
                outside |= words
    return inside, outside
