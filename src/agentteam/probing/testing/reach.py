"""The tests that the test command runs. A new test among the others would pass unseen."""

import re
from collections.abc import Sequence
from itertools import pairwise

from agentteam.commands import effects
from agentteam.commands.model import TestLanguage
from agentteam.probing.commands.ranking.contender import Contender
from agentteam.probing.commands.ranking.winners import winners
from agentteam.probing.commands.tracing.trace import TracedCall
from agentteam.probing.projects.folders import (
    by_folder,
    downwards,
    name_of,
    purpose_of,
    upwards,
)
from agentteam.probing.testing.files import spread, test_files
from agentteam.probing.testing.marks import framework_of
from agentteam.probing.testing.sampling import Tests
from agentteam.repo.repo import Repo, folder_of, join, per_repo

MIN_TESTS = 5
CLEAR_MAJORITY = 0.6
_NOT_FOR_UNITS = re.compile(r"(?i)(integration|functional|acceptance|system|smoke)([-_]?tests?)?")
_SETTINGS_OF_A_RUNNER = re.compile(r"(vitest|jest|playwright|karma)\.conf\w*\.\w+")
# A path from its first part with a wildcard on.
_WILDCARD_TAIL = re.compile(r"/?[^/]*[*{].*")
_OPTION_THAT_EXCLUDES = re.compile(r"ignore|exclude|omit|skip|watch|^-\w$")
_READ_IN_A_FOLDER = 3


@per_repo
def tests_that_run(repo: Repo, tests: Tests) -> Tests:
    """Those that the test command is not known to pass over, or all if few are left."""
    found = []
    for folder, paths in by_folder(tests.files).items():
        if not is_left_out(repo, folder) and not _are_for_another(repo, tests.language, paths):
            found += paths
    return tests._replace(files=tuple(sorted(found))) if len(found) >= MIN_TESTS else tests


@per_repo
def main_suite(repo: Repo, tests: Tests) -> Tests:
    """The tests that run. Where most are the root's, without those of parts that run their own."""
    tests = tests_that_run(repo, tests)
    of_the_root = []
    for folder, paths in by_folder(tests.files).items():
        if all(command.dir == "." for command in _commands_around(repo, folder)):
            of_the_root += paths
    if len(of_the_root) >= CLEAR_MAJORITY * len(tests.files):
        return tests._replace(files=tuple(sorted(of_the_root)))
    return tests


@per_repo
def runners_around(repo: Repo, folder: str) -> frozenset[str]:
    """The programs that the test commands around a folder call. An unknown one has no name."""
    programs: set[str] = set()
    for command in _commands_around(repo, folder):
        calls = command.trace.calls_doing(effects.TEST)
        programs.update(call.identity.program for call in calls)
        if len(calls) < max(1, len(set(command.work))):
            programs.add("")
    return frozenset(programs)


def _are_for_another(repo: Repo, language: TestLanguage, tests: Sequence[str]) -> bool:
    """Whether a folder's tests are written for a framework that no test command calls."""
    runners = runners_around(repo, folder_of(tests[0]))
    called = [framework for framework in language.frameworks if framework.name in runners]
    if not called or len(called) < len(runners):
        return False
    # Such a runner also runs what is written for another.
    if any(framework.takes_over or not framework.matches for framework in called):
        return False
    shown = [
        framework_of(repo.skim(path), language, called) for path in spread(tests, _READ_IN_A_FOLDER)
    ]
    return all(framework and framework not in called for framework in shown)


def _commands_around(repo: Repo, folder: str) -> list[Contender]:
    outer_folders = set(upwards(folder))
    commands = [winner.contender for winner in winners(repo, effects.TEST)]
    return [command for command in commands if command.dir in outer_folders]


@per_repo
def is_left_out(repo: Repo, folder: str) -> bool:
    """Whether every test command around a folder is known to pass over it."""
    around = _commands_around(repo, folder)
    return bool(around) and all(_passes_over(command, folder) for command in around)


def _passes_over(command: Contender, folder: str) -> bool:
    repo = command.repo
    calls = command.trace.calls_doing(effects.TEST)
    given = [_folders_given(repo, call) for call in calls]
    if given and all(given) and len(calls) >= len(set(command.work)):
        return not any(outer in folders for folders in given for outer in upwards(folder))
    if "unit" not in command.name_words or "unit" in folder.lower():
        return False
    inner = [outer for outer in downwards(folder) if outer not in upwards(command.dir)]
    return any(_is_a_suite_apart(repo, outer) for outer in inner)


@per_repo
def _folders_given(repo: Repo, call: TracedCall) -> Sequence[str]:
    """The test folders that a runner is given. Empty unless they are certainly all that it runs."""
    folders = []
    for before, word in pairwise(call.words):
        if "/" not in word:  # A bare `test` may be the subcommand.
            continue
        folder = join(call.identity.dir or ".", _WILDCARD_TAIL.sub("", word))
        if not test_files(repo, folder) and folder not in test_files(repo, "."):
            continue
        # After an option, it may as well be what is ignored.
        is_pattern_to_run = "*" in word and not _OPTION_THAT_EXCLUDES.search(before)
        if before.startswith("-") and not is_pattern_to_run:
            return ()
        if purpose_of(folder) != "tests" or not repo.is_folder(folder):
            return ()
        folders.append(folder)
    return folders


@per_repo
def _is_a_suite_apart(repo: Repo, folder: str) -> bool:
    """Whether a test folder is named for another sort of test, or has a runner's own settings."""
    if purpose_of(folder) != "tests":
        return False
    names = [path.removeprefix(f"{folder}/") for path in repo.under(folder)]
    has_settings = any(map(_SETTINGS_OF_A_RUNNER.fullmatch, names))
    return has_settings or bool(_NOT_FOR_UNITS.fullmatch(name_of(folder)))
