"""The paths that pytest must be given, where by itself it would collect the wrong files."""

import re
import shlex
from collections.abc import Sequence

from agentteam.commands import effects
from agentteam.probing.ci import all_steps
from agentteam.probing.commands.tracing.trace import Trace
from agentteam.probing.commands.tracing.tracer import tracer
from agentteam.probing.projects.folders import below, name_of
from agentteam.probing.setup.ci_jobs import runs_of
from agentteam.probing.setup.pip_lines import relative
from agentteam.probing.setup.pytest_config import OPTIONS_FOR_OTHER_PATHS, pytest_settings
from agentteam.probing.setup.suites import Suite
from agentteam.probing.testing.files import test_files
from agentteam.probing.testing.marks import shows_a_framework
from agentteam.repo.repo import Repo, join

_MAX_PATHS = 3
_MAX_SCRIPTS = 40
_CHOOSES_FILES = re.compile(r"testpaths|python_files|collect_ignore|norecursedirs|--doctest")
_FILES_OF_A_FOLDER = re.compile(r"[\w/]+/\w*\*\w*\.py")
# CI runs such a file by itself, once it has set up what that one needs.
_ONE_SLOW_FILE = re.compile(r"\b(integration|e2e)/\w+\.py")


def with_paths(command: str, suite: Suite) -> str:
    """The command with the paths to collect, if it calls pytest itself and needs them."""
    repo = suite.test.repo
    folder = suite.test.dir
    calls = suite.test.trace.calls
    if suite.test.candidate.task or len(calls) != 1 or calls[0].words[0] != "pytest":
        return command
    has_paths = any(repo.exists(join(folder, word)) for word in calls[0].words[1:])
    if has_paths or " && " in command:
        return command
    in_ci = _folders_in_ci(suite)
    # A pattern leaves out the folders below it, whatever the settings collect.
    has_pattern = any("*" in path for path in in_ci)
    if not has_pattern and _CHOOSES_FILES.search(pytest_settings(repo, folder)):
        return command

    collected = below(sorted(repo.find("test_*.py", "*_test.py")), folder)
    if collected:
        paths = in_ci or _folder_without_scripts(repo, folder, collected)
        if not _files_outside(paths, collected):
            return command
    else:
        # Such as `tests.py`, a name that pytest does not look for.
        paths = [path for path in test_files(repo, folder) if path.endswith(".py")]
    operands = [relative(path, folder) for path in paths]
    names = {name_of(path) for path in paths}
    if not collected and len(paths) > _MAX_PATHS and len(names) == 1:
        return f"{command} -o {shlex.quote(f'python_files={names.pop()}')}"
    if not 0 < len(paths) <= _MAX_PATHS or any(word.startswith("-") for word in operands):
        return command
    words = [word if _FILES_OF_A_FOLDER.fullmatch(word) else shlex.quote(word) for word in operands]
    return " ".join([command, *words])


def _files_outside(folders: Sequence[str], files: Sequence[str]) -> list[str]:
    starts = tuple(f"{folder}/" for folder in folders)
    return [path for path in files if not path.startswith(starts)]


def _folders_in_ci(suite: Suite) -> list[str]:
    """The folders or patterns that CI's calls name, or none if any call names neither."""
    repo = suite.test.repo
    folders: list[str] = []
    traces = [mention.trace for mention in runs_of(suite.test) if mention.step]
    for trace in traces or _handed_to_actions(repo, suite.test.dir):
        for call in trace.calls:
            if call.identity.job != effects.TEST or call.words[0] != "pytest":
                continue
            named = []
            for before, word in zip(call.words, call.words[1:], strict=False):
                path = join(call.identity.dir, word)
                holds_tests = repo.is_folder(path) or _FILES_OF_A_FOLDER.fullmatch(word)
                if holds_tests and before not in OPTIONS_FOR_OTHER_PATHS:
                    named.append(path)
            if not named and _ONE_SLOW_FILE.search(" ".join(call.words)):
                continue
            if not named or suite.test.dir in named:
                return []
            folders += named
    return list(dict.fromkeys(folders))


def _handed_to_actions(repo: Repo, folder: str) -> list[Trace]:
    """The calls of pytest that an action or a shared workflow is given to run."""
    inputs = [text for step in all_steps(repo) for text in step.inputs.values()]
    return [tracer(repo).script(text, folder) for text in inputs if text.startswith("pytest ")]


def _folder_without_scripts(repo: Repo, folder: str, collected: Sequence[str]) -> list[str]:
    """The folder of tests, where all else that is named like a test is a script to run by hand.

    pytest would import those, and they often call a live server or exit.
    """
    tests = repo.locate(folder, "tests", "test")
    if tests is None or not below(test_files(repo, folder), tests):
        return []
    others = _files_outside([tests], collected)
    if len(others) > _MAX_SCRIPTS or any(shows_a_framework(repo, path) for path in others):
        return []
    return [tests]
