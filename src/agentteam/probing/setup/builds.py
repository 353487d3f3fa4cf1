"""The Node packages that must be built before the tests can import them."""

import re
import shlex
from collections.abc import Iterator
from typing import Any

from agentteam.commands import effects
from agentteam.probing.ci import steps_by_job
from agentteam.probing.commands.sources.documents import documented_snippets
from agentteam.probing.commands.sources.mentions import mentions
from agentteam.probing.commands.tracing.task_lookup import called_tasks, list_for
from agentteam.probing.commands.tracing.trace import GUESSED, NO_IDENTITY, Trace, all_are
from agentteam.probing.commands.tracing.tracer import tracer
from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.projects.components import Component, component_at, components
from agentteam.probing.projects.dependencies import dependencies
from agentteam.probing.projects.folders import upwards
from agentteam.probing.setup.installs import install_in, step
from agentteam.probing.setup.lines import SetUpLine, lines_of, lines_of_step
from agentteam.probing.setup.suites import Suite
from agentteam.probing.tasks import Task
from agentteam.probing.testing.files import test_files
from agentteam.repo.parsers import as_map, dig
from agentteam.repo.repo import Repo, folder_of, join

_MAX_PACKAGES = 200
_MAX_BUILT_ONE_BY_ONE = 3
_MAX_TESTS_READ = 12
_MAX_DEPENDENCY_DEPTH = 20
_MAX_LINES_AFTER_INSTALL = 3
# It points the packages at their sources, which a build would undo.
_LINKS_TO_SOURCES = "preconstruct dev"
_OUTPUT_FOLDERS = ("dist", "build", "out")
_UNWANTED_EFFECTS = (effects.WATCH, effects.NEEDS_SERVICES, effects.NEEDS_SECRETS)
# The name of a task that makes files which git ignores.
BUILD_TASK_NAME = re.compile(r"(build|compile|bundle|copy|prod|production|\w+:prepare)(?![a-z])")
_FOR_SOMETHING_ELSE = re.compile(r"docs?\b|storybook|site|examples?|size|check|docker|release")
# A relative path in quotes, up to its first name, as in `require('../dist/index.js')`.
_RELATIVE_PATH = re.compile(r"""["'](?:\.\.?/)+([\w-]+)""")
# The first name of a path that a script is given, as in `node --test dist/test/`.
_FOLDER_AS_OPERAND = re.compile(r""" ["']?(?:\./)?([\w-]+)/""")


def build_steps(repo: Repo, suite: Suite) -> list[Fact]:
    """The builds of the packages that the tests import, where no CI job shows what to build."""
    if suite.jobs or suite.test.trace.doing(effects.BUILD) or _builds_first(repo, suite):
        return []
    imported = _imported_packages(repo, suite.test.dir)
    if len(imported) > _MAX_BUILT_ONE_BY_ONE:
        # The build of the workspace's root stands in for those of its members.
        imported = [one for one in _packages(repo) if one.folder == imported[0].workspace]
    for package in _packages(repo):
        if package.folder not in suite.folders:
            continue
        imported += _linked_packages(repo, package)
        if _tests_use_output(repo, package.folder) and not _builds_on_install(repo, package):
            imported.append(package)
    steps = []
    for package in imported:
        task = _script(repo, package, "build")
        if task and _is_harmless(repo, tracer(repo).task(task), package.folder):
            steps.append(step(task.invocation, package.folder, task.evidence))
    return steps


def builds_of_other_jobs(repo: Repo, suite: Suite) -> list[Fact]:
    """What CI builds before other tests of the folder, where we cannot tell what ours run."""
    if not all_are(GUESSED, suite.test.work):
        return []
    for mention in mentions(repo):
        is_test = mention.trace.doing(effects.TEST) and not mention.trace.has(
            effects.NEEDS_SERVICES
        )
        if not mention.step or not is_test or mention.dir != suite.test.dir:
            continue
        steps = steps_by_job(repo)[mention.step.workflow, mention.step.job]
        lines = []
        for earlier in steps[: steps.index(mention.step)]:
            lines += [line for line in lines_of_step(repo, earlier) if not earlier.condition]
        plain = [line for line in lines if line.is_literal and not line.is_conditional]
        if builds := [line for line in plain if is_build_for(repo, suite, line)]:
            return [step(shlex.join(line.words), line.dir, line.evidence) for line in builds]
    return []


def builds_of_guides(repo: Repo, suite: Suite) -> list[Fact]:
    """The build that a guide gives right after the install, where packages import each other's.

    It may edit files: a guide's first steps would not leave a fresh clone changed.
    """
    if not _imported_packages(repo, suite.test.dir):
        return []
    install: Evidence | None = None
    for snippet in documented_snippets(repo):
        place = snippet.evidence
        for line in lines_of(repo, snippet.text, snippet.dir, place):
            if install_in(repo, line):
                install = place
            elif install and install.path == place.path and line.is_literal:
                is_near = (place.line or 0) - (install.line or 0) <= _MAX_LINES_AFTER_INSTALL
                if is_near and is_build_for(repo, suite, line, may_rewrite=True):
                    return [step(shlex.join(line.words), line.dir, place)]
    return []


def _builds_first(repo: Repo, suite: Suite) -> bool:
    """Whether the tests' script has a `pre` script that builds."""
    task = suite.test.candidate.task
    if task is None:
        return False
    scripts = dig(repo.json(join(task.dir, "package.json")), "scripts")
    return "build" in str(dig(scripts, f"pre{task.name}"))


def _builds_on_install(repo: Repo, package: Component) -> bool:
    scripts = dig(repo.json(package.manifest), "scripts")
    return any("build" in str(dig(scripts, name)) for name in ("prepare", "postinstall"))


def is_build_for(repo: Repo, suite: Suite, line: SetUpLine, *, may_rewrite: bool = False) -> bool:
    """Whether a line of CI calls a script that builds or copies files, and the tests do not.

    Nothing shows for sure which files the tests read, and a needless build costs only time.
    """
    called = called_tasks(repo, line.words, line.dir)
    if not called or not called.tasks or not called.tasks[0].evidence.path.endswith("package.json"):
        return False
    name = called.tasks[0].name
    if not BUILD_TASK_NAME.match(name) or _FOR_SOMETHING_ELSE.search(name):
        return False
    owner = component_at(repo, called.tasks[0].dir)
    if owner and owner.purpose == "docs":
        return False
    trace = tracer(repo).command(line.words, line.dir)
    if trace.doing(effects.TEST) or not _is_harmless(repo, trace, line.dir, may_rewrite):
        return False
    is_run_by_tests = trace.identity != NO_IDENTITY and trace.identity in suite.test.trace.reached
    return not is_run_by_tests and not (name == "build" and _builds_first(repo, suite))


def _is_harmless(repo: Repo, trace: Trace, folder: str, may_rewrite: bool = False) -> bool:
    """Whether a build ends by itself, and writes over nothing that is committed."""
    if repo.is_folder(join(folder, "dist")) or trace.doing(effects.PUBLISH):
        return False
    if trace.has(effects.REWRITE) and not may_rewrite:
        return False
    if _LINKS_TO_SOURCES in str(dig(repo.json("package.json"), "scripts", "postinstall")):
        return False
    return not any(trace.has(harm) for harm in (*_UNWANTED_EFFECTS, *effects.OUTWARD))


def _packages(repo: Repo) -> list[Component]:
    return [one for one in components(repo) if one.ecosystem == "node"][:_MAX_PACKAGES]


def _script(repo: Repo, package: Component, name: str) -> Task | None:
    scripts = list_for(repo, package.folder, package.package_manager)
    if scripts is None or scripts.dir != package.folder:
        return None
    return scripts.tasks.get(name)


def _imported_packages(repo: Repo, folder: str) -> list[Component]:
    """The unbuilt members of a folder's workspace that others depend on, the lowest first."""
    members = [one for one in _packages(repo) if one.workspace in list(upwards(folder))]
    by_name = {str(dig(repo.json(one.manifest), "name")).lower(): one for one in members}
    imported: list[Component] = []
    seen = set()

    def visit(package: Component, depth: int) -> None:
        for name in sorted(dependencies(repo, package.manifest) & by_name.keys()):
            if name in seen or depth > _MAX_DEPENDENCY_DEPTH:
                continue
            seen.add(name)
            visit(by_name[name], depth + 1)
            if _is_unbuilt(repo, by_name[name].folder):
                imported.append(by_name[name])

    for member in members:
        visit(member, 0)
    return imported


def _linked_packages(repo: Repo, package: Component) -> list[Component]:
    """The unbuilt packages that it depends on by their path, as in `"file:../shared"`."""
    folders = []
    for version in as_map(dig(repo.json(package.manifest), "dependencies")).values():
        protocol, _, path = str(version).partition(":")
        if protocol in ("file", "link"):
            folders.append(join(package.folder, path))
    linked = [other for other in _packages(repo) if other.folder in folders]
    return [other for other in linked if _is_unbuilt(repo, other.folder)]


def _is_unbuilt(repo: Repo, folder: str) -> bool:
    """Whether the package's entry points are files that only its build makes."""
    return bool(_missing_entry_folders(repo, folder))


def _missing_entry_folders(repo: Repo, folder: str) -> list[str]:
    """The folders, such as `dist`, that package.json points into and the clone does not have."""
    manifest = repo.json(join(folder, "package.json"))
    missing = []
    for path in _entry_points([dig(manifest, key) for key in ("main", "exports", "bin")]):
        first, slash, _ = path.removeprefix("./").partition("/")
        if slash and "*" not in first and not repo.exists(join(folder, first)):
            missing.append(first)
    return missing


def _entry_points(values: list[Any]) -> Iterator[str]:
    while values:
        value = values.pop()
        if isinstance(value, str):
            yield value
        values += as_map(value).values()


def _tests_use_output(repo: Repo, folder: str) -> bool:
    """Whether the tests are compiled, or import the build: by its path, or as the package."""
    manifest = repo.json(join(folder, "package.json"))
    entries = _missing_entry_folders(repo, folder)
    outputs = {name for name in (*_OUTPUT_FOLDERS, *entries) if not _is_source(repo, name)}
    script = str(dig(manifest, "scripts", "test"))
    if "tsc" not in script and not outputs.isdisjoint(_FOLDER_AS_OPERAND.findall(script)):
        return True
    own_name = re.escape(str(dig(manifest, "name")))
    imports_itself = re.compile(rf"""(from |require\()["'](\.\./?|{own_name})["']""")
    for path in test_files(repo, folder)[:_MAX_TESTS_READ]:
        text = repo.skim(path)
        if not outputs.isdisjoint(_RELATIVE_PATH.findall(text)):
            return True
        # Deeper down, `..` is a folder of the sources.
        is_next_to_root = folder_of(folder_of(path)) == folder
        if entries and is_next_to_root and imports_itself.search(text):
            return True
    return False


def _is_source(repo: Repo, name: str) -> bool:
    return bool(repo.find(f"{name}/", f"{name}.*"))
