"""How to run one package's tests, and one test where the test command does not show how."""

import re
from collections.abc import Iterator
from shlex import quote

from agentteam.commands import effects
from agentteam.commands.model import Recipe
from agentteam.commands.tasks import name_words
from agentteam.probing.commands.single_test import single_test
from agentteam.probing.commands.sources.placeholders import filled_in
from agentteam.probing.commands.sources.signs import SignScope, first_proof
from agentteam.probing.extras.calls import (
    Offer,
    all_tasks,
    calls_any,
    chosen,
    is_inside,
    needs_argument,
    recipes_for,
    scripts_of,
    usual_offers,
)
from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.projects.components import Component, components
from agentteam.probing.projects.folders import magnitude
from agentteam.probing.testing.files import test_files
from agentteam.repo.parsers import as_text, dig
from agentteam.repo.repo import Repo

_ONE_TEST_TASKS = (("test", "filter"), ("test", "one"), ("test", "single"))
# `Shop.Tests.csproj`, and not `Shop.Tests.Helpers.csproj` or `Shop.Testing.csproj`.
_DOTNET_SUITE = re.compile(r"(Tests?|Specs)\.\w+proj$")
_MIN_PACKAGES = 2
_MAX_PACKAGES_TRIED = 6


def find_package_tests(repo: Repo) -> Iterator[Fact]:
    """Yield one example, for a workspace whose test command runs all of its packages."""
    scripts: list[str] = []
    for test in chosen(repo, effects.TEST):
        scripts += scripts_of(test)
    for recipe in recipes_for(repo, "package_test"):
        if recipe.calls and not calls_any(recipe.calls, scripts):
            continue
        find_offers = _for_largest_package if recipe.ecosystem else usual_offers
        for offer in find_offers(repo, recipe):
            yield offer.as_fact("package_test_command")
            return


def _for_largest_package(repo: Repo, recipe: Recipe) -> Iterator[Offer]:
    projects = [project for project in components(repo) if project.ecosystem == recipe.ecosystem]
    if not any(project.purpose == "code" for project in projects):
        return
    # .NET keeps its tests in projects of their own, which need no workspace to be run.
    if recipe.ecosystem == "dotnet":
        packages = [one for one in projects if _is_dotnet_suite(one)]
        packages.sort(key=lambda project: -magnitude(len(repo.under(project.folder))))
    else:
        packages = [one for one in projects if one.is_member and one.purpose == "code"]
    if len(packages) < _MIN_PACKAGES:
        return
    for package in packages[:_MAX_PACKAGES_TRIED]:
        if recipe.when and not first_proof(SignScope(repo, package), recipe.when):
            continue
        if test_files(repo, package.folder) and (offer := _offer_for(repo, recipe, package)):
            yield offer


def _is_dotnet_suite(project: Component) -> bool:
    return bool(_DOTNET_SUITE.search(project.manifest)) and "Benchmark" not in project.manifest


def _offer_for(repo: Repo, recipe: Recipe, package: Component) -> Offer | None:
    root = package.workspace or "."
    if not is_inside(package.folder, root):
        return None
    command = filled_in(repo, recipe.run, root)
    if "PACKAGE" in command:
        name = as_text(dig(repo.toml(package.manifest), "package", "name"))
        if not name:
            return None
        command = command.replace("PACKAGE", quote(name))
    else:
        command = command.replace("FOLDER", quote(package.folder.removeprefix(f"{root}/")))
    return Offer(command, root, Evidence(package.manifest))


def find_missing_single_tests(repo: Repo) -> Iterator[Fact]:
    """Yield the usual way to run one test, where no chosen test command gives one."""
    tests = chosen(repo, effects.TEST)
    if not tests or any(single_test(test) for test in tests if test.dir == "."):
        return
    for task in all_tasks(repo):
        is_for_one = name_words(task.name) in _ONE_TEST_TASKS
        if is_for_one and task.dir == "." and needs_argument(task):
            command = f"{task.invocation} TestName"
            yield Offer(command, ".", task.evidence).as_fact("single_test_command")
            return
    for recipe in recipes_for(repo, "single_test"):
        for offer in usual_offers(repo, recipe):
            yield offer.as_fact("single_test_command")
