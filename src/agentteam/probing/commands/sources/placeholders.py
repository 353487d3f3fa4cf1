"""Filling in the `{name}` parts of the catalogue's commands as a project spells them."""

import re
from collections.abc import Iterator
from shlex import quote
from string import Template

from agentteam.commands.effects import TEST
from agentteam.commands.tool_model import Sign
from agentteam.probing.ci import all_steps
from agentteam.probing.commands.sources.docs_output import sphinx_output
from agentteam.probing.commands.sources.dotnet import framework_option
from agentteam.probing.commands.sources.maven import phase_with_all_tests
from agentteam.probing.commands.sources.mentions import all_that_ci_runs
from agentteam.probing.commands.sources.signs import SignScope, first_proof, matching_paths
from agentteam.probing.commands.sources.tests_switch import cmake_test_options, meson_test_options
from agentteam.probing.known_tools import catalogue_of
from agentteam.probing.projects.components import components
from agentteam.probing.projects.folders import name_of, upwards
from agentteam.probing.tasks.launch import manager_in, python_prefix
from agentteam.repo.parsers import dig
from agentteam.repo.repo import Repo, folder_of, join

# It also captures the word that follows, which is the program after `{run}`.
_PLACEHOLDER = re.compile(r"\{(?P<name>\w+)\}(?=(?P<next_word>\w*))")
# The scripts with which a project pins the version of a build tool.
_WRAPPER_SCRIPTS = {"mvn": ("mvnw",), "gradle": ("gradlew",), "mill": ("mill", "millw")}


def filled_in(repo: Repo, template: str, folder: str, proof: str = ".") -> str:
    """Return the command for a folder. `proof` is the file that justifies it."""
    file = proof.removeprefix(f"{folder}/")

    def value_of(placeholder: re.Match[str]) -> str:
        name = placeholder["name"]
        if name == "run":
            return python_prefix(repo, folder, placeholder["next_word"])
        if name == "file":
            return _as_operand(file)
        if name == "folder":
            return _as_operand(folder_of(file))
        if name == "sphinx_output":
            return _as_operand(sphinx_output(repo, folder, folder_of(file)))
        if name in _WRAPPER_SCRIPTS:
            return _build_tool(repo, folder, name)
        return _BY_FOLDER[name](repo, folder)

    return _PLACEHOLDER.sub(value_of, template)


def _as_operand(path: str) -> str:
    return quote(f"./{path}" if path.startswith("-") else path)


def _build_tool(repo: Repo, folder: str, program: str) -> str:
    for script in _WRAPPER_SCRIPTS[program]:
        if repo.exists(join(folder, script)):
            return f"./{script}"
    return program


def _node_exec(repo: Repo, folder: str) -> str:
    name = manager_in(repo, "node", folder)
    if name == "deno":
        return "deno run -A npm:"  # Deno takes the program as a part of this last word.
    for manager in catalogue_of(repo).ecosystems["node"].managers:
        if manager.name == name and manager.run_program:
            return f"{manager.run_program} "
    return ""


def _composer_bin(repo: Repo, folder: str) -> str:
    chosen = dig(repo.json(join(folder, "composer.json")), "config", "bin-dir")
    if chosen and isinstance(chosen, str):
        return _as_operand(f"{chosen.rstrip('/')}/")
    return "vendor/bin/"


def _flutter_version_manager(repo: Repo, folder: str) -> str:
    is_pinned = any(repo.is_file(join(place, ".fvmrc")) for place in upwards(folder))
    return "fvm " if is_pinned else ""


def _gradle_module(repo: Repo, folder: str) -> str:
    return "" if repo.exists(join(folder, "src/test")) else ":module:"


def _cargo_workspace(repo: Repo, folder: str) -> str:
    manifest = repo.text(join(folder, "Cargo.toml"))
    # The other members are left out on purpose, unless CI tests them all or hides what it tests.
    if re.search(r"(?m)^default-members\b", manifest):
        tests = [set(call.words) for call in all_that_ci_runs(repo).calls_doing(TEST)]
        is_hidden = all_steps(repo) and not any(words & {"test", "nextest"} for words in tests)
        if not is_hidden and not any(words & {"--workspace", "--all"} for words in tests):
            return ""
    return " --workspace" if "[workspace]" in manifest else ""


def _hook_runner(repo: Repo, folder: str) -> str:
    for project in components(repo):
        if project.folder != folder or project.ecosystem != "python":
            continue
        for program in ("prek", "pre-commit"):
            if first_proof(SignScope(repo, project), [Sign(dependency=program)]):
                return python_prefix(repo, folder, program) + program
    return "pre-commit"


def _dotnet_solution(repo: Repo, folder: str) -> str:
    """Return the solution, where dotnet has to be told which: CI's, or else the shortest."""
    solutions = []
    for path in repo.find("*.sln", "*.slnx", "*.slnf"):
        if folder_of(path) == folder:
            solutions.append(name_of(path))
    projects = matching_paths(repo, folder, "*.*proj")
    if not solutions or len(solutions) + len(projects) == 1:
        return ""
    for subcommand in ("test", "build"):
        for name in _operands_in_ci(repo, f"dotnet {subcommand}"):
            if name in solutions:
                return f" {_as_operand(name)}"
    # A filter holds only a part of a solution.
    whole = [name for name in solutions if not name.endswith(".slnf")]
    return f" {_as_operand(min(whole or solutions, key=len))}"


def _operands_in_ci(repo: Repo, command: str) -> Iterator[str]:
    """Yield the words that follow a command in CI, each without its quotes and its folder."""
    for step in all_steps(repo):
        script = Template(step.run).safe_substitute(step.env)
        for line in script.replace("\\\n", " ").split("\n"):
            for word in line.partition(command)[2].split():
                yield name_of(word.strip("\"'").replace("\\", "/"))


_BY_FOLDER = {
    "exec": _node_exec,
    "bin": _composer_bin,
    "fvm": _flutter_version_manager,
    "module": _gradle_module,
    "workspace": _cargo_workspace,
    "pre_commit": _hook_runner,
    "solution": _dotnet_solution,
    "framework": framework_option,
    "phase": phase_with_all_tests,
    "test_option": cmake_test_options,
    "meson_tests": meson_test_options,
}
