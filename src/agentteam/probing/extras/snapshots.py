"""The command that records snapshots anew, for a change of output that is meant."""

import re
from collections.abc import Iterator

from agentteam.commands import effects
from agentteam.commands.model import Recipe
from agentteam.commands.tasks import name_words
from agentteam.probing.commands.single_test import single_test
from agentteam.probing.commands.sources.documents import documented_snippets
from agentteam.probing.commands.sources.placeholders import filled_in
from agentteam.probing.commands.tracing.tracer import tracer
from agentteam.probing.extras.calls import (
    Offer,
    calls_any,
    chosen,
    file_worked_on,
    is_inside,
    is_offered,
    offer_of,
    places_for,
    project_tasks,
    proof_of,
    recipes_for,
    usual_offers,
)
from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.projects.components import component_at
from agentteam.probing.tasks import Task
from agentteam.repo.repo import Repo, join

_MAX_COMMANDS = 2
_MAX_TEST_COMMANDS = 12
_SNAPSHOT_WORDS = frozenset({"snapshot", "snapshots", "snap", "snaps", "golden", "goldens"})
_SNAPSHOT_FILE = re.compile(r"\.snap|snapshots_*/|golden")
_UPDATING_WORDS = frozenset({"update", "fix", "accept", "bless", "regen", "regenerate", "record"})
_OF_TESTS = re.compile(r"(?i)test|spec|golden|insta\b")
_RECORDS_ANEW = re.compile(r"(?i)snap|golden| -u\b| --?update|\bupdate\w*=")
# `UPDATE_GOLDEN=1 go test ./...`, with nothing in it that the shell would act on.
_TESTS_WITH_A_SWITCH = re.compile(
    r"(?m)^(?=\w*(UPDATE|RECORD))(?=\w*(SNAP|GOLDEN))\w+=\w+ [\w ./:=-]*\btest\b[\w ./:=-]*$"
)


def find_snapshot_commands(repo: Repo) -> Iterator[Fact]:
    """Yield the way of the project's tasks or guides, or else that of each library it uses."""
    tasks = [offer for offer in _from_tasks(repo) if _has_snapshots(repo)]
    own = [*tasks, *_from_guides(repo)][:1]
    offers = list(own)
    if not own or own[0].dir != ".":
        for recipe in recipes_for(repo, "snapshots"):
            if recipe.adds:
                offer = next(_through_single_test(repo, recipe), None)
            else:
                offer = next(usual_offers(repo, recipe), None)
            # Each library's way leaves the snapshots of the others as they are.
            if offer and not any(other.dir == offer.dir for other in own):
                offer = _at_cargo_workspace(repo, offer)
                runs_tests = recipe.adds or " test" in recipe.run
                if not runs_tests or _keeps_to_the_test_command(repo, offer):
                    offers.append(offer)
    for offer in offers[:_MAX_COMMANDS]:
        yield offer.as_fact("snapshot_command")


def _has_snapshots(repo: Repo) -> bool:
    # Some libraries keep them inside the tests.
    has_library = any(_proof_in(repo, recipe, ".") for recipe in recipes_for(repo, "snapshots"))
    return has_library or any(map(_SNAPSHOT_FILE.search, repo.under(".")))


def _keeps_to_the_test_command(repo: Repo, offer: Offer) -> bool:
    """Whether it has each word of a test command apart from its paths.

    The runner alone would lack what a task builds or sets first.
    """
    for test in chosen(repo, effects.TEST):
        lacking = set(test.candidate.command.split()) - {"./...", *offer.command.split()}
        if test.dir == offer.dir and all(repo.exists(join(test.dir, word)) for word in lacking):
            return True
    return False


def _from_tasks(repo: Repo) -> Iterator[Offer]:
    for task in sorted(project_tasks(repo), key=lambda task: task.dir != "."):
        words = set(name_words(task.name))
        writes_golden_files = words == {"generate", "fixtures"} and "golden" in task.script
        if words.isdisjoint(_UPDATING_WORDS) and not writes_golden_files:
            continue
        if task.dir != "." and not component_at(repo, task.dir):
            continue
        is_about_snapshots = not words.isdisjoint(_SNAPSHOT_WORDS)
        # Databases, versions and JavaScript engines have snapshots too.
        if is_about_snapshots and not _is_about_tests(repo, task):
            continue
        if words == {"test", "update"}:  # It may as well download new test cases.
            is_about_snapshots = bool(_RECORDS_ANEW.search(task.script))
        if (is_about_snapshots or writes_golden_files) and is_offered(tracer(repo).task(task)):
            yield offer_of(task)


def _from_guides(repo: Repo) -> Iterator[Offer]:
    for snippet in documented_snippets(repo):
        if shown := _TESTS_WITH_A_SWITCH.search(snippet.text):
            yield Offer(shown[0].strip(), snippet.dir, snippet.evidence)


def _is_about_tests(repo: Repo, task: Task) -> bool:
    trace = tracer(repo).task(task)
    return bool(trace.doing(effects.TEST) or _OF_TESTS.search(f"{task.name} {task.script}"))


def _through_single_test(repo: Repo, recipe: Recipe) -> Iterator[Offer]:
    """Yield the command for one test with the recipe's option, so that no other is touched."""
    for test in chosen(repo, effects.TEST)[:_MAX_TEST_COMMANDS]:
        if not calls_any(recipe.calls, [work.tool for work in test.work[:1]]):
            continue
        one_test = single_test(test)
        if one_test is None:
            continue
        if proof := _proof_in(repo, recipe, one_test.dir):
            yield Offer(f"{one_test.value} {recipe.adds}", one_test.dir, Evidence(proof))


def _proof_in(repo: Repo, recipe: Recipe, folder: str) -> str:
    if not recipe.when:
        return file_worked_on(repo, recipe, folder)
    for place in places_for(repo, recipe):
        if is_inside(place.folder, folder) and (proof := proof_of(place, recipe)):
            return proof
    return ""


def _at_cargo_workspace(repo: Repo, offer: Offer) -> Offer:
    """Other crates of a workspace are likely to use the library too, so it is run for all."""
    project = component_at(repo, offer.dir)
    if project is None or project.ecosystem != "rust" or not project.is_member:
        return offer
    root = project.workspace or "."
    return offer._replace(command=offer.command + filled_in(repo, "{workspace}", root), dir=root)
