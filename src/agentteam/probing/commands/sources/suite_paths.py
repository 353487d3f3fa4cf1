"""The folders that pytest must be given, where the project never runs it on the whole tree."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from agentteam.probing.commands.sources.mentions import CI, all_that_ci_runs, mentions
from agentteam.probing.commands.sources.pasting import quoted
from agentteam.probing.commands.tracing.trace import TracedCall
from agentteam.probing.projects.folders import below, upwards
from agentteam.probing.setup.pytest_config import OPTIONS_FOR_OTHER_PATHS, pytest_settings
from agentteam.probing.testing.files import test_files
from agentteam.repo.repo import Repo, join

_MAX_PATHS = 6
_SAYS_WHAT_TO_COLLECT = re.compile(r"\b(testpaths|norecursedirs|collect_ignore)")
# The word after such an option names no tests to run.
_OPTIONS_WITH_A_VALUE = (*OPTIONS_FOR_OTHER_PATHS, "-k", "-m", "-p")
_ROOT_OF_TOX = re.compile(r"^\{tox_?(inidir|root)\}/")


def with_suite_paths(repo: Repo, command: str, folder: str, in_tasks: Sequence[TracedCall]) -> str:
    """Return bare pytest with the project's paths, if it would collect more than those hold."""
    if "pytest" not in command.split():
        return command
    if _SAYS_WHAT_TO_COLLECT.search(pytest_settings(repo, folder)):
        return command
    in_ci = all_that_ci_runs(repo).calls
    in_guides = [call for one in mentions(repo) if one.source != CI for call in one.trace.calls]
    documented = _paths_by_call(repo, in_guides, folder)
    # A task may be bare only because it is handed its paths, so a guide goes before it.
    witnesses = [*_paths_by_call(repo, in_ci, folder), *documented[:1]]
    automated = _paths_by_call(repo, [*in_ci, *in_tasks], folder)
    if any(not paths or "." in paths for paths in witnesses or automated):
        return command

    tests = sorted(path for path in test_files(repo, folder) if path.endswith(".py"))
    counts = {}
    for paths in [*documented, *automated]:
        if held := _held(tests, folder, paths):
            counts[paths] = len(held)
    if not counts or max(counts.values()) == len(tests):
        return command
    # A guide starts with the everyday suite.
    told = [paths for paths in documented if paths in counts]
    best = list(told[0] if told else max(counts, key=lambda paths: counts[paths]))
    # A change counts as approved on this command, so it leaves out no test that CI runs.
    for path in _given_to_pytest(in_ci, folder):
        place = join(folder, path)
        is_covered = any(join(folder, other) in upwards(place) for other in best)
        if not is_covered and (repo.is_folder(place) or place in tests):
            best.append(path)
        if len(best) > _MAX_PATHS or len(_held(tests, folder, best)) == len(tests):
            return command
    return " ".join([command, *quoted(repo, best, folder)])


def _held(tests: Sequence[str], folder: str, paths: Iterable[str]) -> set[str]:
    places = {join(folder, path) for path in paths}
    return places.intersection(tests).union(*(below(tests, place) for place in places))


def _given_to_pytest(calls: Iterable[TracedCall], folder: str) -> list[str]:
    """Return each argument that may be a file or a folder."""
    paths = []
    for call in calls:
        if call.words[0] == "pytest" and call.identity.dir == folder:
            paths += [word.partition("::")[0] for word in _arguments(call)]
    return list(dict.fromkeys(paths))


def _arguments(call: TracedCall) -> dict[str, str]:
    """Return the words that may name tests, each with the word before it."""
    found = {}
    for before, word in pairwise(call.words):
        if word and not word.startswith("-") and before not in _OPTIONS_WITH_A_VALUE:
            found[_ROOT_OF_TOX.sub("", word)] = before
    return found


def _paths_by_call(repo: Repo, calls: Iterable[TracedCall], folder: str) -> list[tuple[str, ...]]:
    """Return the folders that each run of pytest is given. A run of single files is left out."""
    found = []
    for call in calls:
        if call.words[0] != "pytest" or call.identity.dir != folder:
            continue
        paths = []
        names_other_tests = False
        for word, before in _arguments(call).items():
            if repo.is_folder(join(folder, word)):
                paths.append(word)
            elif ".py" in word or (word[:1].isalpha() and not before.startswith("-")):
                names_other_tests = True
        if paths or not names_other_tests:
            found.append(tuple(paths))
    return found
