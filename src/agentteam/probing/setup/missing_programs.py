"""The commands that would fail on any machine, for want of a package that nothing lists."""

from agentteam.probing.commands.sources.mentions import is_run_by_ci
from agentteam.probing.commands.tracing.tracer import tracer
from agentteam.probing.facts import Fact
from agentteam.probing.projects.components import components
from agentteam.probing.projects.dependencies import dependencies
from agentteam.probing.projects.folders import upwards
from agentteam.probing.projects.packages import package_of
from agentteam.probing.setup.lines import SetUpLine, program_of
from agentteam.probing.setup.parts import Parts
from agentteam.probing.setup.programs import has_own_environment
from agentteam.probing.setup.starting import DOCS_GENERATORS, calls_of
from agentteam.repo.parsers import dig
from agentteam.repo.repo import Repo, join

_WORDS_FOR_ADD_ONS = ("theme", "plugins", "extensions")


def can_start(parts: Parts, fact: Fact) -> bool:
    """Whether a command can work after the set-up, as far as the project's lists show."""
    repo = parts.repo
    calls = calls_of(repo, fact)
    if any(_lacks_its_add_ons(parts, fact, line) for line in calls):
        return False
    project = parts.installed_for("python", fact.dir)
    if project and parts.is_beyond_us(project):
        return False
    if not any(_lacks_its_node_package(parts, fact, line) for line in calls):
        return True
    # A check that CI demands is kept, since a failure to start shows and a missing check does not.
    return is_run_by_ci(repo, tracer(repo).script(fact.value, fact.dir))


def _lacks_its_add_ons(parts: Parts, fact: Fact, line: SetUpLine) -> bool:
    """Whether a docs generator would be fetched alone, although the site asks for more."""
    repo = parts.repo
    package = package_of(repo, "python", program_of(repo, line))
    if fact.kind != "docs_command" or package is None or package.name not in DOCS_GENERATORS:
        return False
    # Unlike a plain `uv run`, uv in a task or with `--with` may bring the add-ons.
    is_plain_run = line.through == ("uv run",) and "--with" not in fact.value
    through = () if is_plain_run else line.through
    if has_own_environment(line) or any(name.startswith("uv") for name in through):
        return False
    environment = parts.python_at(line.dir)
    if environment and (environment.lists(package) or environment.docs_source()):
        return False
    # Behind a task, the evidence is not the site's settings, and nearly every site has add-ons.
    settings = repo.skim(fact.evidence[0].path)
    return bool(through) or any(word in settings for word in _WORDS_FOR_ADD_ONS)


def _lacks_its_node_package(parts: Parts, fact: Fact, line: SetUpLine) -> bool:
    """Whether `npx` would fetch a tool without its plugins, or another package of that name."""
    repo = parts.repo
    program = program_of(repo, line)
    package = package_of(repo, "node", program)
    if package is None or line.through not in ((), ("npx",)):
        return False
    if is_node_dependency(repo, line.dir, package.name, program):
        return False
    # What a script of the package starts may come along with another dependency.
    if program in str(dig(repo.json(join(line.dir, "package.json")), "scripts")):
        return False
    is_misnamed = bool(line.through) and package.name not in fact.value
    return package.needs_project or is_misnamed


def is_node_dependency(repo: Repo, folder: str, *names: str) -> bool:
    """Whether a package that serves a folder lists one of the names, or a preset that has it."""
    places = list(upwards(folder))
    for project in components(repo):
        if project.ecosystem == "node" and (project.folder in places or project.is_member):
            listed = " ".join(dependencies(repo, project.manifest))
            if any(name in listed for name in names):
                return True
    return False
