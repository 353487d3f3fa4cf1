"""The programs that commands take from the machine.

A program is one unless the shell, a language's own tools or the set-up account for it.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace

from agentteam.probing.facts import KINDS, Evidence, Fact, Facts
from agentteam.probing.known_tools import catalogue_of
from agentteam.probing.projects.components import components
from agentteam.probing.projects.dependencies import dependencies
from agentteam.probing.projects.folders import upwards
from agentteam.probing.projects.packages import package_of
from agentteam.probing.setup.isolated import pythons_asked_of_tox
from agentteam.probing.setup.lines import SetUpLine, lines_of, program_of
from agentteam.probing.setup.looked_for import demanded_by, is_optional, looked_for
from agentteam.probing.setup.missing_programs import is_node_dependency
from agentteam.probing.setup.parts import Parts
from agentteam.probing.setup.plan import SetUpPlan
from agentteam.probing.setup.programs import has_own_environment
from agentteam.probing.setup.python_version import pinned_python
from agentteam.probing.setup.starting import calls_of
from agentteam.repo.parsers import as_map, dig
from agentteam.repo.repo import Repo, join

_MAX_OF_A_KIND = 12
_MAX_GO_FILES = 40
# No role is told to run these, or their own sentence says that they may need more.
_PASSED_OVER = (
    *("init_command", "build_command", "scan_command", "audit_command", "slow_test_command"),
    "related_set_up",
    "related_check",
)
_PROGRAM_NAME = re.compile(r"[A-Za-z][\w+-]+")
# A script that reads another, or a template's expression of several lines.
_UNREAD_CODE = re.compile(r"(?m)^[ \t]*(source|\.) |\{\{(?!.*\}\})")
# These fetch or build the program that they are given.
_FETCHERS = (
    *("go run", "go tool", "npx", "pnpx", "bunx", "pnpm dlx", "yarn dlx", "nix", "devbox", "mise"),
    *("dart", "flutter", "dotnet tool run"),
)
# These find a program among the dependencies, also one that another of them brings along.
_FINDERS = (
    *("uv", "poetry", "pdm", "pipenv", "python", "coverage", "pnpm", "yarn", "npm", "bun", "deno"),
    *("node", "turbo", "bundle", "rake", "ruby", "composer", "php", "mix"),
)
_NEVER_A_DEPENDENCY = ("docker", "docker-compose", "podman", "cargo", "dotnet")


def separate_tools(plan: SetUpPlan, facts: Facts, set_up: Sequence[SetUpLine]) -> list[Fact]:
    """One fact for each such program, with the kinds of the commands that start it."""
    users: dict[str, list[Fact]] = {}
    for kind in KINDS:
        if kind in _PASSED_OVER:
            continue
        for fact in [fact for fact in facts.all(kind) if fact.to_run][:_MAX_OF_A_KIND]:
            for name in _taken_from_the_machine(plan, fact, set_up):
                users.setdefault(name, []).append(fact)
    for step in facts.all("init_command"):
        if plan.shell and plan.is_in_shell(step):
            users.setdefault(plan.shell.program, []).append(step)
    tools = []
    for name, commands in users.items():
        kinds = " ".join(dict.fromkeys(fact.kind for fact in commands))
        folders = {fact.dir for fact in commands}
        folder = folders.pop() if len(folders) == 1 else "."
        tools.append(Fact("separate_tool", name, commands[0].evidence[:1], folder, detail=kinds))
    return tools


def without_outdated_tools(facts: Iterable[Fact], stated_kinds: Collection[str]) -> Iterator[Fact]:
    """The facts, less the tools of the commands or the set-up that the config replaces."""
    for fact in facts:
        if fact.kind != "separate_tool":
            yield fact
            continue
        kinds = [kind for kind in fact.detail.split() if kind not in stated_kinds]
        if kinds and "init_command" not in stated_kinds:
            yield replace(fact, detail=" ".join(kinds))


def is_on_any_machine(repo: Repo, program: str) -> bool:
    """Whether a program comes with the shell, or with a language's own tools."""
    return any(package_of(repo, source, program) for source in ("shell", "toolchain"))


def is_foreign_toolchain(repo: Repo, program: str) -> bool:
    """Whether a program belongs to an ecosystem or a package manager that no project here has."""
    package = package_of(repo, "toolchain", program)
    if package is None or not package.comes_with:
        return False
    for project in components(repo):
        if project.ecosystem in package.comes_with or project.package_manager in package.comes_with:
            return False
    return True


def _taken_from_the_machine(
    plan: SetUpPlan, fact: Fact, set_up: Sequence[SetUpLine]
) -> Iterator[str]:
    """The programs that a fact's command starts, and that nothing installs before it does."""
    repo = plan.repo
    calls = list(_with_go_directives(repo, calls_of(repo, replace(fact, value=fact.to_run))))
    for index, line in enumerate(calls):
        for python in pythons_asked_of_tox(repo, line):
            if python != f"python{pinned_python(repo, line.dir)}":
                yield python
        # A script that stops without a program may start it through a variable.
        if wanted := demanded_by(repo, line, calls[index + 1 :]):
            call = line._replace(words=(wanted,), is_conditional=False)
            before = [one for one in calls if "install" in one.words]
        else:
            call = line
            before = calls[:index]
        name = _program_from_the_machine(plan.parts, call)
        if not name or is_optional(repo, line, name):
            continue
        if plan.shell and plan.shell.provides(name, fact.to_run):
            continue
        # A task may fetch the program before it starts it.
        if not any(one.is_leaf and _may_install(one, name) for one in [*set_up, *before]):
            yield name


def _with_go_directives(repo: Repo, calls: Sequence[SetUpLine]) -> Iterator[SetUpLine]:
    """The calls, with what `go generate` starts for the package in its own folder."""
    for line in calls:
        yield line
        if line.words == ("go", "generate", "./...") and not line.is_conditional:
            for path in repo.find(f"/{join(line.dir, '*.go')}")[:_MAX_GO_FILES]:
                script = "\n".join(re.findall(r"(?m)^//go:generate (.*)", repo.skim(path)))
                yield from lines_of(repo, script, line.dir, Evidence(path))


def _may_install(line: SetUpLine, name: str) -> bool:
    """Whether a line has the program among its arguments, as an install of it does."""
    if line.words[0] in ("echo", "printf") or looked_for(line):
        return False
    return bool(re.search(rf"(?<![\w.-]){re.escape(name)}(?![\w-])", " ".join(line.words[1:])))


def _program_from_the_machine(parts: Parts, line: SetUpLine) -> str:
    """The program that a line needs on the PATH, or nothing if something else provides it."""
    repo = parts.repo
    program = program_of(repo, line)
    is_fetched = any(name.startswith(_FETCHERS) for name in line.through)
    if line.is_conditional or is_fetched or has_own_environment(line):
        return ""
    if not _PROGRAM_NAME.fullmatch(line.words[0]):
        return ""
    if line.through and is_node_dependency(repo, line.dir, program):
        return ""
    environment = parts.python_at(line.dir)
    if program in ("uv", "uvx"):
        return "" if environment and environment.project.package_manager == "uv" else "uv"
    if is_on_any_machine(repo, program):
        return program if is_foreign_toolchain(repo, program) else _added_subcommand(repo, line)
    if package_of(repo, "system", program) or program in _NEVER_A_DEPENDENCY:
        return line.words[0]
    if any(name.partition(" ")[0] in _FINDERS for name in line.through):
        return ""
    if package := package_of(repo, "python", program):
        return "" if environment and environment.has(package) else line.words[0]
    if package := package_of(repo, "node", program):
        return "" if is_node_dependency(repo, line.dir, package.name) else program
    if (gem := package_of(repo, "ruby", program)) and _is_in_gemfile(parts, line.dir, gem.name):
        return ""
    # A program that we do not know may be a function, or come with a package of another name.
    is_unknown = not catalogue_of(repo).knows(program)
    if is_unknown and line.through and (environment or _is_defined_nearby(repo, line)):
        return ""
    return line.words[0]


def _is_in_gemfile(parts: Parts, folder: str, name: str) -> bool:
    projects = parts.around("ruby", folder)
    return any(name in dependencies(parts.repo, project.manifest) for project in projects)


def _is_defined_nearby(repo: Repo, line: SetUpLine) -> bool:
    """Whether the line's file defines the name, or has code that we cannot take for commands."""
    text = repo.text(line.evidence.path)
    name = re.escape(line.words[0])
    definition = rf"(?m)^\s*((function|define)\s+{name}\b|{name}\s*(\(\)|[:?]?=))"
    return bool(re.search(definition, text) or _UNREAD_CODE.search(text))


def _added_subcommand(repo: Repo, line: SetUpLine) -> str:
    """`cargo-nextest` for `cargo nextest run`, unless the project itself provides that."""
    program = program_of(repo, line)
    words = [word for word in line.words[1:] if not word.startswith("+")]
    for own in catalogue_of(repo).packages:
        if own.ecosystem != "subcommand" or own.name != program or not words:
            continue
        is_added = _PROGRAM_NAME.fullmatch(words[0]) and words[0] not in own.programs
        if is_added and not _is_declared(repo, line.dir, words[0]):
            return f"{program}-{words[0]}"
    return ""


def _is_declared(repo: Repo, folder: str, subcommand: str) -> bool:
    """Whether a subcommand is an alias of Cargo's, or a local tool of .NET's."""
    for place in upwards(folder):
        for name in (".cargo/config.toml", ".cargo/config"):
            if subcommand in as_map(dig(repo.toml(join(place, name)), "alias")):
                return True
        if subcommand in repo.text(join(place, ".config/dotnet-tools.json")):
            return True
    return False
