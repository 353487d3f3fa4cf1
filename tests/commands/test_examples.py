"""Every example in the shipped catalogue, as a test of the entry that carries it."""

import shlex

import pytest

from agentteam.commands.catalogue import Catalogue
from agentteam.commands.classify import classify, option_rules_for
from agentteam.commands.model import CatalogueFile, record
from agentteam.commands.reading import shipped_files
from agentteam.commands.tasks import task_call
from agentteam.commands.wrappers import unwrap
from agentteam.probing.extras.calls import calls_any
from agentteam.probing.facts import Evidence
from agentteam.probing.generated.generators import generator_named_in
from agentteam.probing.setup.installs import is_call_of
from agentteam.probing.setup.lines import SetUpLine, words_after

DATA = shipped_files()
FILES = {name: record(CatalogueFile, data) for name, data in DATA.items()}
# Unlike the compiled catalogue, this one's rules keep their examples, so they compare equal.
CATALOGUE = Catalogue(*DATA.values())

each_file = pytest.mark.parametrize("file", FILES.values(), ids=FILES)


def wrong_examples(entry, is_taken):
    assert entry.match, f"{entry} has no example that matches"
    assert entry.not_match, f"{entry} has no example that does not match"
    missed = [text for text in entry.match if not is_taken(entry, shlex.split(text))]
    taken = [text for text in entry.not_match if is_taken(entry, shlex.split(text))]
    return missed + [f"not {text}" for text in taken]


def decides(rule, words):
    found = classify(CATALOGUE, words)
    return found is not None and rule in [action.rule for action in found.actions]


def adds(rule, words):
    return rule in option_rules_for(CATALOGUE, CATALOGUE.program_of(words[0]), words[1:])


def wraps(wrapper, words):
    found = unwrap(CATALOGUE, words)
    if found is None or found.wrapper != wrapper:
        return False
    if "tool" not in " ".join(words):
        return True
    # An example that starts `tool arg` also shows where the wrapper's own words end.
    started = found.script or " ".join(found.words)
    return started == "tool arg"


def asks_for_test(tasks, words):
    found = task_call(CATALOGUE, words)
    return found is not None and found.tasks == tasks and "test" in found.names


@each_file
def test_the_examples_of_generators_and_recipes_hold(file, make_repo):
    repo = make_repo({})

    def names(generator, words):
        found = generator_named_in(repo, " ".join(words))
        return found is not None and found.headers == generator.headers

    def calls(recipe, words):
        return calls_any(recipe.calls, [shlex.join(words)])

    wrong = []
    for generator in file.generators:
        if generator.headers:
            wrong += wrong_examples(generator, names)
    for recipe in file.recipes:
        if recipe.calls:
            wrong += wrong_examples(recipe, calls)
    assert wrong == []


@each_file
def test_the_examples_hold(file):
    wrong = []
    for rule in file.option_rules:
        wrong += wrong_examples(rule, adds)
    for tool in file.tools:
        for rule in tool.rules:
            wrong += wrong_examples(rule, decides)
        for rule in tool.option_rules:
            wrong += wrong_examples(rule, adds)
        for wrapper in tool.wraps:
            wrong += wrong_examples(wrapper, wraps)
        if tool.tasks:
            wrong += wrong_examples(tool.tasks, asks_for_test)
    assert wrong == []


@each_file
def test_the_examples_of_the_set_up_hold(file, make_repo):
    repo = make_repo({})

    def line(words):
        return SetUpLine(tuple(words), ".", Evidence("."))

    def installs(install, words):
        return is_call_of(repo, install, line(words))

    def prepares(preparation, words):
        return words_after(repo, line(words), preparation.commands) is not None

    wrong = []
    for install in file.installs:
        wrong += wrong_examples(install, installs)
    for preparation in file.preparations:
        wrong += wrong_examples(preparation, prepares)
    assert wrong == []
