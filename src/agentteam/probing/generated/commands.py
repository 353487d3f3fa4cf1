"""The commands that write generated code, where no known file names them."""

from collections.abc import Iterator
from dataclasses import replace

from agentteam.commands import effects
from agentteam.commands.tasks import name_words
from agentteam.probing.commands.tracing.tracer import tracer
from agentteam.probing.extras.calls import (
    calls_any,
    is_offered,
    offer_of,
    project_tasks,
    scripts_reached,
)
from agentteam.probing.extras.pull_requests import CiCommand, pull_request_commands
from agentteam.probing.facts import Fact
from agentteam.probing.generated.probe import find_generated
from agentteam.probing.generated.regenerating import is_named_for_generating
from agentteam.probing.known_tools import catalogue_of
from agentteam.repo.repo import Repo

_PLAIN_NAMES = ("generate", "gen", "codegen", "regenerate", "generate-all", "gen-all")
_MAX_TASKS = 2


def find_regenerate_commands(repo: Repo) -> Iterator[Fact]:
    """Yield what CI runs to see that it changes nothing, and else the tasks that generate code."""
    told = {(fact.command, fact.dir) for fact in find_generated(repo) if fact.command}
    for command in pull_request_commands(repo):
        offer = command.offer
        if not command.must_change_nothing or (offer.command, offer.dir) in told:
            continue
        if offer.command and is_offered(command.trace) and _writes_committed_files(repo, command):
            told.add((offer.command, offer.dir))
            yield replace(offer.as_fact("regenerate_command"), detail="CI")
    if all("tidy" in command for command, _ in told):
        yield from list(_generating_tasks(repo))[:_MAX_TASKS]


def _generating_tasks(repo: Repo) -> Iterator[Fact]:
    """Yield the tasks that surely generate code. `generate` may also build a site or scaffold."""
    calls = ["go generate"]
    for generator in catalogue_of(repo).generators:
        if not generator.outputs:
            calls += generator.calls
    tasks = [task for task in project_tasks(repo) if is_named_for_generating(task.name)]
    for task in sorted(tasks, key=lambda task: (task.dir != ".", task.name not in _PLAIN_NAMES)):
        trace = tracer(repo).task(task)
        if not is_offered(trace) or trace.doing(effects.TEST, effects.DOCS):
            continue
        is_plain = task.dir == "." and task.name in _PLAIN_NAMES
        is_sure = task.name == "codegen" or calls_any(calls, scripts_reached(repo, trace))
        if is_sure or (is_plain and find_generated(repo)):
            yield offer_of(task).as_fact("regenerate_command")
            # A task of the root is the way in to those of the packages.
            if task.dir == ".":
                return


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
