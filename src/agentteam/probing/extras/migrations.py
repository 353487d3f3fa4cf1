"""The folders of database migrations, each with the command that makes a new one."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from agentteam.commands.model import Recipe
from agentteam.commands.tasks import name_words
from agentteam.probing.commands.sources.candidates import with_arguments
from agentteam.probing.commands.tracing.task_lookup import runs_package_scripts
from agentteam.probing.commands.tracing.tracer import tracer
from agentteam.probing.extras.calls import (
    DECLARE_ARGUMENTS,
    Offer,
    all_tasks,
    calls_any,
    file_worked_on,
    is_inside,
    is_offered,
    needs_argument,
    recipes_for,
    scripts_reached,
    usual_offers,
)
from agentteam.probing.extras.samples import is_in_a_sample_or_suite
from agentteam.probing.facts import Fact
from agentteam.probing.generated.outputs import paths_written
from agentteam.probing.guides.landmarks import find_migrations
from agentteam.probing.projects.folders import depth, files_in, is_in_a_trial_application, name_of
from agentteam.probing.tasks import Task
from agentteam.probing.testing.files import spread
from agentteam.repo.repo import Repo, folder_of

_FEW_FILES = 8  # A tool keeps a few files of its own beside the first migration.
_NUMBERED_OR_SQL = re.compile(r"\d|\.sql$")
_FILES_READ = 8
# Settings, search indexes and stored documents have migrations too, which say none of this.
_CHANGES_A_SCHEMA = re.compile(
    r"(?i)(create|alter|drop|rename)[ _]?(table|collection|model)|(add|drop|remove)[ _]?column"
    r"|create[ _]?index|AddField|AlterField|Schema::|\.schema\b|AutoMigrate|Migrator\(|changeSet"
)
# The script is given the name in some way of its own.
_READS_A_VALUE = re.compile(r"\$|\{\{|\bread\b")
_NAME_FOR_MAKE = re.compile(r"(?i)\$[({]((?:migration_)?name|m|msg|message)[)}]")
_MIGRATION_WORDS = frozenset({"migration", "migrations", "migrate"})
_MAKING_WORDS = frozenset({"new", "create", "make", "add", "generate", "gen"})
# A task such as `migrate_to_new_storage` has other words too, and makes no migration.
_WORDS_OF_SUCH_A_TASK = (
    _MIGRATION_WORDS | _MAKING_WORDS | {"db", "database", "dev", "sql", "schema"}
)
# `0001_a`, `V2__a`, `v1.2.0` or `Version20240101`, and not `upgrade_to_v2` or `oauth2`.
_NAME_IN_A_SERIES = re.compile(r"(?i)/[vm]?_?\d|\d{3}|\.sql$")
_DATABASE = re.compile(r"(?i)mysql|sqlite|postgres|mssql|sqlserver")


class _Maker(NamedTuple):
    """A command that makes a new migration."""

    offer: Offer
    needs_database: bool


def find_migration_facts(repo: Repo) -> Iterator[Fact]:
    offered: set[str] = set()
    facts = [fact for fact in find_migrations(repo) if _is_of_the_product(repo, fact.value)]
    for fact in facts:
        maker = _maker_for(repo, fact)
        # A command writes to one folder, except Django's, which serves every application.
        if maker and (maker.offer.command not in offered or _is_djangos(repo, fact.value)):
            offer = maker.offer
            offered.add(offer.command)
            yield replace(
                fact,
                command=offer.command,
                dir=offer.dir,
                evidence=(*fact.evidence, offer.evidence),
                detail="database" if maker.needs_database else "",
            )
        elif _is_a_series_for_a_schema(repo, fact.value) and not _is_set_aside(fact, facts):
            yield fact


def _is_of_the_product(repo: Repo, folder: str) -> bool:
    if is_in_a_sample_or_suite(repo, folder) or is_in_a_trial_application(folder):
        return False
    return _is_mostly_migrations(repo, folder) and not _is_a_copy_or_fixture(repo, folder)


def _is_a_copy_or_fixture(repo: Repo, folder: str) -> bool:
    """Whether a task copies other migrations there, or only Go's tests embed them."""
    for task in all_tasks(repo):
        if re.search(r"\b(rsync|cp -\w*[rRa])", task.script) and folder in paths_written(task):
            return True
    directive = f"//go:embed {name_of(folder)}/"
    beside = [path for path in files_in(repo, folder_of(folder)) if path.endswith(".go")]
    embedding = [path for path in beside if directive in repo.skim(path)]
    return bool(embedding) and all(path.endswith("_test.go") for path in embedding)


def _several_databases_in(texts: Iterable[str]) -> bool:
    return len({name.lower() for text in texts for name in _DATABASE.findall(text)}) > 1


def _is_set_aside(fact: Fact, facts: list[Fact]) -> bool:
    """Whether it lies in a folder beside other migrations, as `db/old/migrations` does."""
    outer = folder_of(folder_of(fact.value))
    return outer != "." and any(folder_of(other.value) == outer for other in facts)


def _is_mostly_migrations(repo: Repo, folder: str) -> bool:
    """Code that imports data from other products is often in a folder called `migration` too."""
    files = repo.under(folder)
    numbered = [path for path in files if _NUMBERED_OR_SQL.search(path, len(folder))]
    return len(files) <= _FEW_FILES or len(numbered) >= len(files) / 4


def _is_a_series_for_a_schema(repo: Repo, folder: str) -> bool:
    series = [path for path in repo.under(folder) if _NAME_IN_A_SERIES.search(path, len(folder))]
    if any(path.endswith(".sql") for path in series):
        return True
    return any(_CHANGES_A_SCHEMA.search(repo.skim(path)) for path in spread(series, _FILES_READ))


def _is_djangos(repo: Repo, folder: str) -> bool:
    return any(re.fullmatch(r"0001_\w+\.py", name_of(path)) for path in repo.under(folder))


def _maker_for(repo: Repo, migrations: Fact) -> _Maker | None:
    """Return the project's task, or else the usual command unless a task has a way of its own."""
    files = repo.under(migrations.value)
    tasks = list(_making_tasks(repo, migrations.value))
    # One command would make the migration for only one of the databases.
    if _several_databases_in(task.name for task in tasks):
        return None
    has_a_way_of_its_own = _several_databases_in(map(folder_of, files))
    for task in tasks:
        recipe = _recipe_called_by(repo, task)
        if command := _with_its_arguments(repo, task, recipe):
            needs_database = recipe is not None and recipe.needs_database
            return _Maker(Offer(command, task.dir, task.evidence), needs_database)
        if recipe is None:
            has_a_way_of_its_own = True
    usual = None if has_a_way_of_its_own else _usual_command(repo, migrations)
    # What is worked out from one running database does not suit the others.
    texts = map(repo.skim, spread(files, _FILES_READ))
    if usual and usual.needs_database and _several_databases_in(texts):
        return None
    return usual


def _making_tasks(repo: Repo, folder: str) -> Iterator[Task]:
    """Yield the tasks that are named for making a migration or call a tool to, innermost first."""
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
        if makes_one and is_offered(tracer(repo).task(task)):
            yield task


def _recipe_called_by(repo: Repo, task: Task) -> Recipe | None:
    scripts = [task.script, *scripts_reached(repo, tracer(repo).task(task))]
    for recipe in recipes_for(repo, "migration"):
        if calls_any(recipe.calls, scripts):
            return recipe
    return None


def _with_its_arguments(repo: Repo, task: Task, recipe: Recipe | None) -> str:
    """Return the task's whole command, or nothing if it is not known what the task must be given.

    Most tools fail without a name, and each takes it in its own way.
    """
    if variable := _variable_for_the_name(repo, task):
        return f"{task.invocation} {variable}=NAME"
    if task.helper:
        return f"{task.invocation} NAME" if needs_argument(task) else ""
    if task.runner in DECLARE_ARGUMENTS:
        return task.invocation
    if recipe is None or _READS_A_VALUE.search(task.script):
        return ""
    if not recipe.adds:
        return task.invocation
    last_command = re.split(r"[;&|]", task.script)[-1]
    if not runs_package_scripts(repo, task.runner) or not calls_any(recipe.calls, [last_command]):
        return ""
    lacking = [word for word in recipe.adds.split() if word != last_command.split()[-1]]
    return with_arguments(task, task.invocation, " ".join(lacking))


def _variable_for_the_name(repo: Repo, task: Task) -> str:
    """Return the variable from which a make target takes the migration's name, or nothing."""
    if task.runner != "make":
        return ""
    # The task's script has its variables filled in already, so the Makefile itself is read.
    later_lines = repo.text(task.evidence.path).split("\n")[task.evidence.line :]
    recipe = takewhile(lambda line: line.startswith("\t"), later_lines)
    variable = _NAME_FOR_MAKE.search("\n".join(recipe))
    return variable[1] if variable else ""


def _usual_command(repo: Repo, migrations: Fact) -> _Maker | None:
    """Return the command of the tool of the innermost project around the folder."""
    folder = migrations.value
    makers = []
    for recipe in recipes_for(repo, "migration"):
        for offer in usual_offers(repo, recipe):
            # An inner project, such as a Rails engine, has its own way.
            is_of_outer_project = offer.dir != migrations.dir and not recipe.patterns
            if is_of_outer_project or not is_inside(folder, offer.dir):
                continue
            if not recipe.patterns or is_inside(file_worked_on(repo, recipe, offer.dir), folder):
                makers.append(_Maker(offer, recipe.needs_database))
    return max(makers, key=lambda maker: depth(maker.offer.dir), default=None)
