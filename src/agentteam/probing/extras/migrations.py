"""The folders of database migrations, each with the command that makes a new one."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from agentteam.commands.tasks import name_words
from agentteam.probing.commands.sources.candidates import with_arguments
from agentteam.probing.commands.tracing.tracer import tracer
from agentteam.probing.extras.calls import (
    Offer,
    all_tasks,
    calls_any,
    file_worked_on,
    is_inside,
    is_offered,
    needs_argument,
    offer_of,
    recipes_for,
    usual_offers,
)
from agentteam.probing.facts import Fact
from agentteam.probing.guides.landmarks import find_migrations
from agentteam.probing.projects.components import is_in_a_demo
from agentteam.probing.projects.folders import depth, name_of
from agentteam.probing.tasks import Task
from agentteam.repo.repo import Repo

_FEW_FILES = 8  # A tool keeps a few files of its own beside the first migration.
_NUMBERED_OR_SQL = re.compile(r"\d|\.sql$")
# Sequelize does not ask for a name, as most tools do. It fails.
_LACKS_THE_NAME = re.compile(r"sequelize\S* migration:(create|generate)\s*$")
_NAME_FOR_MAKE = re.compile(r"(?i)\$[({]((?:migration_)?name|m|msg|message)[)}]")
_MIGRATION_WORDS = frozenset({"migration", "migrations", "migrate"})
_MAKING_WORDS = frozenset({"new", "create", "make", "add", "generate", "gen"})
# A task such as `migrate_to_new_storage` has other words too, and makes no migration.
_WORDS_OF_SUCH_A_TASK = (
    _MIGRATION_WORDS | _MAKING_WORDS | {"db", "database", "dev", "sql", "schema"}
)
# `0001_a`, `V2__a`, `v1.2.0` or `Version20240101`, and not `upgrade_to_v2` or `oauth2`.
_NAME_IN_A_SERIES = re.compile(r"(?i)/[vm]?_?\d|\d{3}|\.sql$")


def find_migration_facts(repo: Repo) -> Iterator[Fact]:
    offered: set[str] = set()
    for fact in find_migrations(repo):
        if not _is_mostly_migrations(repo, fact.value) or is_in_a_demo(repo, fact.value):
            continue
        offer = _own_task(repo, fact.value) or _usual_command(repo, fact)
        if offer is None and not _holds_a_series(repo, fact.value):
            continue
        # A command writes to one folder, except Django's, which serves every application.
        if offer is None or (offer.command in offered and not _is_djangos(repo, fact.value)):
            yield fact
        else:
            offered.add(offer.command)
            evidence = (*fact.evidence, offer.evidence)
            yield replace(fact, command=offer.command, dir=offer.dir, evidence=evidence)


def _is_mostly_migrations(repo: Repo, folder: str) -> bool:
    """Code that imports data from other products is often in a folder called `migration` too."""
    files = repo.under(folder)
    numbered = [path for path in files if _NUMBERED_OR_SQL.search(path, len(folder))]
    return len(files) <= _FEW_FILES or len(numbered) >= len(files) / 4


def _holds_a_series(repo: Repo, folder: str) -> bool:
    return any(_NAME_IN_A_SERIES.search(path, len(folder)) for path in repo.under(folder))


def _is_djangos(repo: Repo, folder: str) -> bool:
    return any(re.fullmatch(r"0001_\w+\.py", name_of(path)) for path in repo.under(folder))


def _own_task(repo: Repo, folder: str) -> Offer | None:
    """Return the innermost task that is named for making a migration, or calls a tool to."""
    calls: list[str] = []
    for recipe in recipes_for(repo, "migration"):
        calls += recipe.calls
    tasks = [task for task in all_tasks(repo) if is_inside(folder, task.dir)]
    for task in sorted(tasks, key=lambda task: (-depth(task.dir), len(task.name))):
        words = set(name_words(task.name))
        says_so = words & _MIGRATION_WORDS and words & _MAKING_WORDS
        is_named_for_it = says_so and words <= _WORDS_OF_SUCH_A_TASK
        if {"check", "lint", "test", "reset", "setup"} & words or "--check" in task.script:
            continue
        # A task that does more, such as setting up for development, is not the one to offer.
        is_about_it = words & _MIGRATION_WORDS or words & {"db", "makemigrations", "revision"}
        makes_one = is_named_for_it or (is_about_it and calls_any(calls, [task.script]))
        if not makes_one or not is_offered(tracer(repo).task(task)):
            continue
        if _LACKS_THE_NAME.search(task.script):
            command = with_arguments(task, task.invocation, "--name NAME")
            return Offer(command, task.dir, task.evidence)
        if variable := _variable_for_the_name(repo, task):
            return Offer(f"{task.invocation} {variable}=NAME", task.dir, task.evidence)
        if not task.helper:
            return offer_of(task)
        if needs_argument(task):
            return Offer(f"{task.invocation} NAME", task.dir, task.evidence)
    return None


def _variable_for_the_name(repo: Repo, task: Task) -> str:
    """Return the variable from which a make target takes the migration's name, or nothing."""
    if task.runner != "make":
        return ""
    # The task's script has its variables filled in already, so the Makefile itself is read.
    later_lines = repo.text(task.evidence.path).split("\n")[task.evidence.line :]
    recipe = takewhile(lambda line: line.startswith("\t"), later_lines)
    variable = _NAME_FOR_MAKE.search("\n".join(recipe))
    return variable[1] if variable else ""


def _usual_command(repo: Repo, migrations: Fact) -> Offer | None:
    """Return the command of the tool of the innermost project around the folder."""
    folder = migrations.value
    offers = []
    for recipe in recipes_for(repo, "migration"):
        for offer in usual_offers(repo, recipe):
            # An inner project, such as a Rails engine, has its own way.
            is_of_outer_project = offer.dir != migrations.dir and not recipe.patterns
            if is_of_outer_project or not is_inside(folder, offer.dir):
                continue
            if not recipe.patterns or is_inside(file_worked_on(repo, recipe, offer.dir), folder):
                offers.append(offer)
    return max(offers, key=lambda offer: depth(offer.dir), default=None)
