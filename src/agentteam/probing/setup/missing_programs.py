"""The programs that a command starts and the set-up does not install.

Such a command is left out if it would fail on any machine. Otherwise the roles are told its needs.
"""

from collections.abc import Collection, Iterator, Sequence

from agentteam.probing.facts import Fact
from agentteam.probing.projects.components import components
from agentteam.probing.projects.dependencies import dependencies
from agentteam.probing.projects.folders import upwards
from agentteam.probing.projects.packages import package_of
from agentteam.probing.setup.lines import SetUpLine, program_of
from agentteam.probing.setup.parts import Parts
from agentteam.probing.setup.programs import has_own_environment
from agentteam.probing.setup.shells import ProjectShell
from agentteam.probing.setup.starting import DOCS_GENERATORS, calls_of
from agentteam.repo.parsers import dig
from agentteam.repo.repo import Repo, join

_CHECK_KINDS = (
    *("test_command", "lint_command", "typecheck_command", "format_check_command"),
    *("ci_check_command", "fix_command"),
)
_WORDS_FOR_ADD_ONS = ("theme", "plugins", "extensions")
# These fetch or build the program that they are given.
_FETCHERS = ("go run", "go tool", "npx", "bunx", "pnpm dlx", "yarn dlx", "nix", "devbox", "mise")
# These find a program among the dependencies, also one that another of them brings along.
_FINDERS = ("uv run", "poetry run", "pdm run", "pipenv run", "pnpm", "yarn", "npm", "bun")


def can_start(parts: Parts, fact: Fact) -> bool:
    """Whether a command can work after the set-up, as far as the project's lists show."""
    for line in calls_of(parts.repo, fact):
        if _lacks_its_add_ons(parts, fact, line) or _lacks_its_node_package(parts, fact, line):
            return False
    return True


def _lacks_its_add_ons(parts: Parts, fact: Fact, line: SetUpLine) -> bool:
    """Whether a docs generator would be fetched alone, although the site asks for more."""
    repo = parts.repo
    package = package_of(repo, "python", program_of(repo, line))
    if fact.kind != "docs_command" or package is None or package.name not in DOCS_GENERATORS:
        return False
    if has_own_environment(line) or any(name.startswith("uv") for name in line.through):
        return False
    environment = parts.python_at(line.dir)
    if environment and (environment.lists(package) or environment.docs_source()):
        return False
    # Behind a task, the evidence is not the site's settings, and nearly every site has add-ons.
    settings = repo.skim(fact.evidence[0].path)
    return bool(line.through) or any(word in settings for word in _WORDS_FOR_ADD_ONS)


def _lacks_its_node_package(parts: Parts, fact: Fact, line: SetUpLine) -> bool:
    """Whether `npx` would fetch a tool without its plugins, or another package of that name."""
    repo = parts.repo
    program = program_of(repo, line)
    package = package_of(repo, "node", program)
    if package is None or line.through not in ((), ("npx",)):
        return False
    if _is_node_dependency(repo, line.dir, package.name, program):
        return False
    # What a script of the package starts may come along with another dependency.
    if program in str(dig(repo.json(join(line.dir, "package.json")), "scripts")):
        return False
    is_misnamed = bool(line.through) and package.name not in fact.value
    return package.needs_project or is_misnamed


def _is_node_dependency(repo: Repo, folder: str, *names: str) -> bool:
    """Whether a package that serves a folder lists one of the names, or a preset that has it."""
    places = list(upwards(folder))
    for project in components(repo):
        if project.ecosystem == "node" and (project.folder in places or project.is_member):
            listed = " ".join(dependencies(repo, project.manifest))
            if any(name in listed for name in names):
                return True
    return False


def separate_tools(
    parts: Parts, commands: Sequence[Fact], shell: ProjectShell | None
) -> Iterator[Fact]:
    """The programs that the checks take from the machine, beyond the language's own tools."""
    repo = parts.repo
    for fact in commands:
        if fact.kind not in _CHECK_KINDS:
            continue
        calls = calls_of(repo, fact)
        for index, line in enumerate(calls):
            name = _program_from_the_machine(parts, line)
            # A task may fetch or look for the program before it starts it.
            is_seen_to = any(name in " ".join(one.words) for one in calls[:index] if one.is_leaf)
            if name and not is_seen_to and not (shell and shell.provides(name)):
                yield Fact("separate_tool", name, fact.evidence[:1], detail=fact.kind)


def is_outdated_by(fact: Fact, stated_kinds: Collection[str]) -> bool:
    """Whether a separate tool was found for a check or a set-up that the config replaces."""
    is_replaced = fact.detail in stated_kinds or "init_command" in stated_kinds
    return fact.kind == "separate_tool" and is_replaced


def _program_from_the_machine(parts: Parts, line: SetUpLine) -> str:
    repo = parts.repo
    program = program_of(repo, line)
    is_fetched = any(name.startswith(_FETCHERS) for name in line.through)
    if "/" in line.words[0] or line.is_conditional or is_fetched or has_own_environment(line):
        return ""
    environment = parts.python_at(line.dir)
    if program == "uvx":
        return "" if environment and environment.project.package_manager == "uv" else "uv"
    if _is_node_dependency(repo, line.dir, program):
        return ""
    if package_of(repo, "system", program):
        return program
    if any(name.startswith(_FINDERS) for name in line.through):
        return ""
    if package := package_of(repo, "python", program):
        return "" if environment and environment.has(package) else program
    if package := package_of(repo, "node", program):
        return "" if _is_node_dependency(repo, line.dir, package.name) else program
    return ""
