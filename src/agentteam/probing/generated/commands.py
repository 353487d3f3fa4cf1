"""The commands that write generated code, where no known file names them."""

import re
from collections.abc import Iterator
from dataclasses import replace

from agentteam.commands import effects
from agentteam.commands.tasks import name_words
from agentteam.probing.commands.sources.documents import documented_snippets
from agentteam.probing.commands.tracing.task_lookup import runs_package_scripts
from agentteam.probing.commands.tracing.trace import Identity
from agentteam.probing.commands.tracing.tracer import tracer
from agentteam.probing.extras.calls import (
    Offer,
    calls_any,
    is_offered,
    offer_of,
    project_tasks,
    scripts_reached,
)
from agentteam.probing.extras.pull_requests import (
    CiCommand,
    demands_clean_tree,
    pull_request_commands,
)
from agentteam.probing.facts import Fact
from agentteam.probing.generated.probe import find_generated
from agentteam.probing.generated.regenerating import (
    has_go_directives,
    is_named_for_generating,
    reads_a_database,
)
from agentteam.probing.known_tools import catalogue_of
from agentteam.probing.projects.folders import depth
from agentteam.probing.tasks import Task
from agentteam.repo.repo import Repo, per_repo

_MAX_TASKS = 2
_GENERATING_WORDS = frozenset({"generate", "gen", "codegen", "regenerate", "regen"})
_PLAIN_WORDS = frozenset({*_GENERATING_WORDS, "all", "code"})
# What else is called generating: a site, a new component, or a file that is not committed.
_NO_CODE = re.compile(
    r"(?i)nux[ti]|hexo|plop|hygen|turbo gen|scaffold|cert|\bkeys?\b|secret|token|sbom|changelog"
    r"|migrat|drizzle|report|coverage|notes|sitemap|\benv\b"
)


def find_regenerate_commands(repo: Repo) -> Iterator[Fact]:
    """Yield what CI runs to see that it changes nothing, and then the tasks that generate code."""
    told = {_key(fact.command, fact.dir) for fact in find_generated(repo)}
    generators: set[str] = set()
    for offer in _demanded_by_ci(repo):
        if _key(offer.command, offer.dir) not in told:
            told.add(_key(offer.command, offer.dir))
            yield replace(offer.as_fact("regenerate_command"), detail="CI")
            generators |= _generators_run_by(repo, offer)
    for task in _generating_tasks(repo)[:_MAX_TASKS]:
        offer = offer_of(task)
        own = _generators_run_by(repo, offer)
        is_another_spelling = bool(own) and own <= generators
        if _key(offer.command, offer.dir) not in told and not is_another_spelling:
            generators |= own
            yield offer.as_fact("regenerate_command")


def _generators_run_by(repo: Repo, offer: Offer) -> set[str]:
    trace = tracer(repo).script(offer.command, offer.dir)
    scripts = [offer.command, *scripts_reached(repo, trace)]
    return {call for call in _generator_calls(repo) if calls_any([call], scripts)}


def _generator_calls(repo: Repo) -> list[str]:
    calls = ["go generate"]
    for generator in catalogue_of(repo).generators:
        if not generator.outputs:
            calls += generator.calls
    return calls


def _key(command: str, folder: str) -> tuple[str, str]:
    """Return what two spellings of a task share, such as `gen:apiDocs` and `gen:api-docs`."""
    return command.lower().replace("-", "").replace(" run ", " "), folder


def _demanded_by_ci(repo: Repo) -> Iterator[Offer]:
    for command in pull_request_commands(repo):
        if not is_offered(command.trace):
            continue
        if command.must_change_nothing:
            if command.offer.command and _writes_committed_files(repo, command):
                yield command.offer
        elif any(map(demands_clean_tree, _own_script(repo, command))):
            # A task such as `verify-generate` calls the one that people run.
            for task in _named_tasks(repo):
                if tracer(repo).task(task).identity in command.trace.reached:
                    yield offer_of(task)
                    break


def _own_script(repo: Repo, command: CiCommand) -> list[str]:
    """Return the text of the task that a command calls, without those that it calls in turn."""
    return scripts_reached(repo, command.trace._replace(reached=frozenset()))


@per_repo
def _named_tasks(repo: Repo) -> list[Task]:
    """Return the tasks that are named for generating, the outermost and plainest first."""
    tasks = []
    for task in project_tasks(repo):
        says_so = not _GENERATING_WORDS.isdisjoint(name_words(task.name))
        if says_so and is_named_for_generating(task.name):
            tasks.append(task)
    return sorted(tasks, key=lambda task: (depth(task.dir), len(name_words(task.name))))


def _generating_tasks(repo: Repo) -> list[Task]:
    """Return the tasks that surely generate code, less those that an earlier one calls."""
    tasks = []
    called: set[Identity] = set()
    for task in _named_tasks(repo):
        trace = tracer(repo).task(task)
        if trace.identity in called or _NO_CODE.search(f"{task.name} {task.script}"):
            continue
        if is_offered(trace) and not trace.doing(effects.TEST) and _surely_generates(repo, task):
            tasks.append(task)
            called.update(trace.reached)
    return tasks


def _surely_generates(repo: Repo, task: Task) -> bool:
    if reads_a_database(repo, task.invocation, task.dir):
        return False
    generators = _generators_run_by(repo, offer_of(task))
    # Many a Makefile keeps this target from its template.
    if generators == {"go generate"}:
        return has_go_directives(repo)
    is_plain = task.dir == "." and _PLAIN_WORDS.issuperset(name_words(task.name))
    if is_plain:
        if runs_package_scripts(repo, task.runner) and re.search(r"\bbuild\b", task.script):
            return False
        if task.name == "codegen" or find_generated(repo):
            return True
        # Nothing would tell a role which changes call for it.
        return bool(generators)
    return bool(generators) or (task.dir == "." and task.invocation in _documented(repo))


@per_repo
def _documented(repo: Repo) -> set[str]:
    """Return each line of code in the contributor docs, without its comment."""
    lines = set()
    for snippet in documented_snippets(repo):
        for line in snippet.text.split("\n"):
            lines.add(line.partition("#")[0].strip())
    return lines


def _writes_committed_files(repo: Repo, command: CiCommand) -> bool:
    """Many jobs look for changes after a build, a formatter or the tests, which needs no line."""
    text = command.offer.command
    words = name_words(text.replace(" ", "-"))
    if "tidy" in words or is_named_for_generating("-".join(words)):
        return True
    if command.trace.has(effects.INSTALL) or command.trace.doing(*effects.CHECKS):
        return False
    is_own_task = bool(scripts_reached(repo, command.trace))
    return is_own_task and {"build", "fmt", "format", "fix", "lint"}.isdisjoint(words)
