"""The project's tasks and the catalogue's recipes, and which tools a command comes down to."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from agentteam.commands import effects
from agentteam.commands.model import Recipe
from agentteam.probing.automation.uses import runs
from agentteam.probing.commands.ranking.contender import Contender
from agentteam.probing.commands.ranking.winners import winners
from agentteam.probing.commands.sources.placeholders import filled_in
from agentteam.probing.commands.sources.signs import SignScope, first_proof
from agentteam.probing.commands.tracing.shell_text import MAX_SCRIPT_CHARACTERS
from agentteam.probing.commands.tracing.trace import ALWAYS_FAILS, CALLS_MISSING, Identity, Trace
from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.known_tools import catalogue_of
from agentteam.probing.projects.components import components
from agentteam.probing.projects.folders import purpose_of
from agentteam.probing.tasks import Task, task_folders, task_lists
from agentteam.probing.tasks.scripts import is_shell_script
from agentteam.probing.testing.files import spread
from agentteam.repo.repo import Repo, join, per_repo

_MAX_TASK_FOLDERS = 40
_MAX_PROJECTS = 20
_MAX_FILES_READ = 8
_MAX_REACHED = 60

# A task of these runners says which arguments it must be given.
DECLARE_ARGUMENTS = ("just", "mage")

# No role is told to run a command that has one of these.
NEVER_OFFERED = (
    *effects.OUTWARD,
    effects.WATCH,
    effects.COMMIT,
    effects.BUMP_VERSION,
    effects.NEEDS_SECRETS,
    CALLS_MISSING,
    ALWAYS_FAILS,
)


class Offer(NamedTuple):
    """A command that could become a fact."""

    command: str
    dir: str
    evidence: Evidence

    def as_fact(self, kind: str, paths: tuple[str, ...] = ()) -> Fact:
        return Fact(kind, self.command, (self.evidence,), dir=self.dir, paths=paths)


def offer_of(task: Task) -> Offer:
    return Offer(task.invocation, task.dir, task.evidence)


@per_repo
def project_tasks(repo: Repo) -> list[Task]:
    """Return the tasks that people can call as they are, those of the outermost folders first."""
    return [task for task in all_tasks(repo) if not task.helper]


@per_repo
def all_tasks(repo: Repo) -> list[Task]:
    """Return those too that are private or need arguments."""
    tasks = []
    folders = [folder for folder in task_folders(repo) if purpose_of(folder) != "tooling"]
    for folder in folders[:_MAX_TASK_FOLDERS]:
        for task_list in task_lists(repo, folder):
            for name, task in task_list.tasks.items():
                if name == task.name:  # Otherwise it is an alias.
                    tasks.append(task)
    return tasks


def needs_argument(task: Task) -> bool:
    """Whether a task is a helper because it takes an argument, and not because it is private."""
    return task.helper and task.runner in DECLARE_ARGUMENTS and not task.name.startswith("_")


def chosen(repo: Repo, *jobs: str) -> list[Contender]:
    """Return the commands that the probe has chosen for some everyday jobs."""
    found = []
    for job in jobs:
        found += [winner.contender for winner in winners(repo, job)]
    return found


def scripts_of(contender: Contender) -> list[str]:
    """Return a chosen command, and the text of all that it calls."""
    return [contender.candidate.command, *scripts_reached(contender.repo, contender.trace)]


def scripts_reached(repo: Repo, trace: Trace) -> list[str]:
    """Return the text of the tasks and shell scripts that a command calls."""
    return [script for script, _ in placed_scripts(repo, trace)]


def placed_scripts(repo: Repo, trace: Trace) -> Iterator[tuple[str, str]]:
    """Yield the text of each task and shell script that a command calls, with its folder.

    A shell script may run anywhere, so its folder is empty.
    """
    for identity in [trace.identity, *sorted(trace.reached - {trace.identity})[:_MAX_REACHED]]:
        if task := _task_with(repo, identity):
            folder = join(task.dir, task.script_dir)
            yield task.script, folder if repo.is_folder(folder) else task.dir
        elif not identity.dir and is_shell_script(repo, identity.program):
            yield repo.text(identity.program)[:MAX_SCRIPT_CHARACTERS], ""


def _task_with(repo: Repo, identity: Identity) -> Task | None:
    if not identity.dir or len(identity.names) != 1:
        return None
    for task_list in task_lists(repo, identity.dir):
        if task_list.runner == identity.program:
            return task_list.tasks.get(identity.names[0])
    return None


def calls_any(calls: Iterable[str], scripts: Sequence[str]) -> bool:
    """Whether one of the scripts makes one of a catalogue entry's `calls`."""
    # `runs` passes over a dry run, which is how some checkers are told only to check.
    scripts = [script.replace(" --dry-run", "") for script in scripts]
    for call in calls:
        phrase = call.split()
        if any(runs(script, phrase) for script in scripts):
            return True
    return False


def is_offered(trace: Trace) -> bool:
    return not any(map(trace.has, NEVER_OFFERED)) and not trace.doing(effects.PUBLISH)


def is_inside(path: str, folder: str) -> bool:
    return folder in (".", path) or path.startswith(f"{folder}/")


def bare_command(recipe: Recipe) -> str:
    """Return a recipe's command without a placeholder in front, such as `{exec}`."""
    return recipe.run.rpartition("}")[2]


def recipes_for(repo: Repo, job: str) -> list[Recipe]:
    return [recipe for recipe in catalogue_of(repo).recipes if recipe.job == job]


def usual_offers(repo: Repo, recipe: Recipe) -> Iterator[Offer]:
    """Yield the recipe's own command for each project that shows its signs."""
    if not recipe.run or not (recipe.when or recipe.patterns):
        return
    for place in places_for(repo, recipe):
        if proof := proof_of(place, recipe):
            command = filled_in(repo, recipe.run, place.folder, proof)
            yield Offer(command, place.folder, Evidence(proof))


def places_for(repo: Repo, recipe: Recipe) -> list[SignScope]:
    """Return the most important projects of a recipe's ecosystem, or with none, the root."""
    if not recipe.ecosystem:
        return [SignScope(repo)]
    projects = [project for project in components(repo) if project.ecosystem == recipe.ecosystem]
    return [SignScope(repo, project) for project in projects[:_MAX_PROJECTS]]


def proof_of(place: SignScope, recipe: Recipe) -> str:
    """Return a file that shows a project to use the recipe's tool, or nothing."""
    proof = first_proof(place, recipe.when)
    if recipe.when and not proof:
        return ""
    if not recipe.patterns:
        return proof
    worked_on = file_worked_on(place.repo, recipe, place.folder)
    if not worked_on:
        return ""
    return proof or worked_on


def file_worked_on(repo: Repo, recipe: Recipe, folder: str) -> str:
    """Return a file below a folder that fits the recipe's patterns, or nothing."""
    paths = []
    for pattern in recipe.patterns:
        if pattern.startswith("/") and folder != ".":
            pattern = f"/{folder}{pattern}"
        try:
            paths += [path for path in repo.find(pattern) if is_inside(path, folder)]
        except ValueError:
            continue  # The folder's name cannot stand in a pattern.
    wanted = re.escape(recipe.contains) + r"\b"
    for path in spread(paths, _MAX_FILES_READ):
        if not recipe.contains or re.search(wanted, repo.skim(path)):
            return path
    return ""
