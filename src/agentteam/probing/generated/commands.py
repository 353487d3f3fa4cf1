"""The commands that write generated code, where no known file names them."""

import re
from collections.abc import Iterator
from dataclasses import replace

from agentteam.commands import effects
from agentteam.commands.tasks import name_words
from agentteam.probing.commands.tracing.trace import NO_IDENTITY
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
from agentteam.probing.generated.guides import told_commands
from agentteam.probing.generated.probe import find_generated
from agentteam.probing.generated.regenerating import (
    is_named_for_generating,
    reads_a_database,
)
from agentteam.probing.known_tools import catalogue_of
from agentteam.probing.projects.folders import depth, name_of
from agentteam.probing.tasks import Task
from agentteam.repo.repo import Repo, per_repo

_MAX_TASKS = 2
_GENERATING_WORDS = frozenset({"generate", "gen", "codegen", "regenerate", "regen"})


def find_regenerate_commands(repo: Repo) -> Iterator[Fact]:
    """Yield what CI runs to see that it changes nothing, and then what a guide or a check names."""
    facts = [fact for fact in find_generated(repo) if fact.command]
    given = [Offer(fact.command, fact.dir, fact.evidence[0]) for fact in facts]
    for offer in _demanded_by_ci(repo):
        if _key(offer) not in map(_key, given):
            given.append(offer)
            yield replace(offer.as_fact("regenerate_command"), detail="CI")
    offers = [told.offer for told in told_commands(repo)]
    offers += map(offer_of, _checked_tasks(repo))
    new: list[Offer] = []
    for offer in offers:
        if len(new) == _MAX_TASKS or reads_a_database(repo, offer.command, offer.dir):
            continue
        if not _is_covered(repo, offer, [*given, *new]):
            new.append(offer)
            yield offer.as_fact("regenerate_command")


def _is_covered(repo: Repo, offer: Offer, given: list[Offer]) -> bool:
    """Whether it is another spelling of a given command, or one of the two calls the other."""
    trace = tracer(repo).script(offer.command, offer.dir)
    name = offer.command.replace("::", " ").split()[-1]
    generators: set[str] = set()
    for other in given:
        theirs = tracer(repo).script(other.command, other.dir)
        called = ({trace.identity} & theirs.reached) | ({theirs.identity} & trace.reached)
        if _key(other) == _key(offer) or called - {NO_IDENTITY}:
            return True
        # A script may start the runner through a variable, which is not followed.
        words = " ".join(scripts_reached(repo, theirs)).replace("::", " ").split()
        if len(name_words(name)) > 1 and name in words:
            return True
        generators |= _generators_run_by(repo, other)
    own = _generators_run_by(repo, offer)
    return bool(own) and own <= generators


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


def _key(offer: Offer) -> tuple[str, str]:
    """Return what two spellings of a task share, such as `gen:apiDocs` and `gen:api-docs`."""
    return offer.command.lower().replace("-", "").replace(" run ", " "), offer.dir


def _demanded_by_ci(repo: Repo) -> Iterator[Offer]:
    for command in pull_request_commands(repo):
        if not is_offered(command.trace):
            continue
        if command.must_change_nothing:
            if command.offer.command and _writes_committed_files(repo, command):
                yield command.offer
            elif not command.offer.command:
                # CI's spelling works only there, and people have a task of the same name.
                words = command.step.run.split()
                yield from [
                    offer_of(one) for one in _named_tasks(repo) if name_of(one.name) in words
                ][:1]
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


def _checked_tasks(repo: Repo) -> Iterator[Task]:
    """Yield the tasks such as `sync:icons` that another one calls with `--check`."""
    tasks = [task for task in project_tasks(repo) if task.dir == "."]
    checked = {name for task in tasks for name in re.findall(r"(\S+) (?:-- )?--check", task.script)}
    for task in tasks:
        is_checked = task.name in checked and is_named_for_generating(task.name)
        if is_checked and is_offered(tracer(repo).task(task)):
            yield task


def _writes_committed_files(repo: Repo, command: CiCommand) -> bool:
    """Many jobs look for changes after a build, a formatter or the tests, which needs no line."""
    text = command.offer.command
    words = name_words(text.replace(" ", "-"))
    is_own_task = bool(scripts_reached(repo, command.trace))
    if "tidy" in words:
        return True
    if is_named_for_generating("-".join(words)):
        # Another subcommand, such as `schema`, may come from a plugin that only CI has.
        is_program = len(text.split()) == 1 or any(map(repo.is_file, text.split()))
        return is_own_task or is_program or not _GENERATING_WORDS.isdisjoint(words)
    if command.trace.has(effects.INSTALL) or command.trace.doing(*effects.CHECKS):
        return False
    return is_own_task and {"build", "fmt", "format", "fix", "lint"}.isdisjoint(words)
