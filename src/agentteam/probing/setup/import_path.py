"""How tests get to import code that is not installed: by `python -m pytest`, or by PYTHONPATH."""

import re
import sys

from agentteam.probing.choices.stored import stored_choices
from agentteam.probing.projects.folders import upwards
from agentteam.probing.setup.ci_jobs import runs_of
from agentteam.probing.setup.isolated import isolated_test_calls
from agentteam.probing.setup.lines import followed, lines_of
from agentteam.probing.setup.pip_lines import relative
from agentteam.probing.setup.pytest_config import conftests, pytest_settings
from agentteam.probing.setup.python_environment import PythonEnvironment
from agentteam.probing.setup.suites import Suite
from agentteam.probing.testing.files import test_files
from agentteam.repo.repo import Repo, folder_of, join

_MAX_MENTIONS = 10
_MAX_TESTS_READ = 8
# What may stand before `pytest` in a command that starts it directly, such as `uv run --group a `.
_BEFORE_PYTEST = re.compile(r"(\w+=\S* )*(\w+ run (--(group|extra) \S+ |--\S+ )*)?(?=pytest\b)")
_EXTENDS_PATH = re.compile(r"pythonpath|sys\.path")
_SERVES_TESTS = re.compile(r"^test|settings$")
_DJANGO_SETTINGS = re.compile(r"""(?:DJANGO_SETTINGS_MODULE *= *["']?|--ds[ =])(\w+)""")
_IMPORT = re.compile(r"(?m)^\s{0,8}(?:from|import) (\w+)")


def with_folder_on_path(command: str, suite: Suite, environment: PythonEnvironment) -> str:
    """The command with `python -m`, if the project starts pytest so or its tests need that."""
    before = _BEFORE_PYTEST.match(command)
    if before is None:
        return command
    repo = environment.repo
    modules = _imported_from(repo, suite.folders[0])
    # An install leaves out the tests' own helpers and settings.
    if environment.installs_the_code():
        modules = {module for module in modules if _SERVES_TESTS.search(module)}
    if modules or _was_chosen(suite) or _is_started_as_module(suite, environment.folder):
        return f"{before[0]}python -m {command[before.end() :]}"
    return command


def import_root(suite: Suite, environment: PythonEnvironment) -> str:
    """The folder below the tests' own from which they import, such as `src`, or nothing."""
    repo = environment.repo
    folder = suite.test.dir
    is_python = suite.test.work[0].tool in ("pytest", "unittest")
    if suite.test.candidate.task or not is_python or environment.installs_the_code():
        return ""
    if _EXTENDS_PATH.search(pytest_settings(repo, folder)):
        return ""
    external_modules = {*sys.stdlib_module_names, *environment.installed_packages()}
    for path in _sampled_test_files(repo, folder):
        text = repo.skim(path)
        if _EXTENDS_PATH.search(text):
            return ""
        for module in _IMPORT.findall(text):
            if module in external_modules or _has_module(repo, folder, module):
                continue
            if root := _root_of(repo, module, path, folder):
                return relative(root, folder)
    return ""


def _root_of(repo: Repo, module: str, test: str, folder: str) -> str:
    """`src`, or the folder around the test, that has the module and that pytest does not add."""
    # pytest adds the first folder above a test that is no package.
    added = folder_of(test)
    while added != "." and repo.is_file(join(added, "__init__.py")):
        added = folder_of(added)
    for place in upwards(added):
        for root in (place, join(place, "src")):
            if _has_module(repo, root, module):
                return "" if root == added or repo.is_file(join(root, "conftest.py")) else root
        if place == folder:
            break
    return ""


def _has_module(repo: Repo, folder: str, module: str) -> bool:
    return repo.is_folder(join(folder, module)) or repo.is_file(join(folder, f"{module}.py"))


def _sampled_test_files(repo: Repo, folder: str) -> list[str]:
    tests = [path for path in test_files(repo, folder) if path.endswith(".py")]
    return conftests(repo, folder) + tests[:_MAX_TESTS_READ]


def _was_chosen(suite: Suite) -> bool:
    """Whether the team already says `python -m pytest`, which a few sampled tests cannot undo."""
    stored = stored_choices(suite.test.repo).facts
    for fact in (*stored.all("test_command"), *stored.all("single_test_command")):
        if fact.dir in (suite.test.dir, *suite.folders) and "python -m pytest" in fact.value:
            return True
    return False


def _is_started_as_module(suite: Suite, folder: str) -> bool:
    """Whether CI, tox or the docs start pytest through `python -m` or `coverage run`."""
    repo = suite.test.repo
    written = suite.ci_calls + isolated_test_calls(repo, folder)
    for mention in runs_of(suite.test)[:_MAX_MENTIONS]:
        written += followed(repo, lines_of(repo, mention.command, mention.dir, mention.evidence))
    for line in written:
        if line.words[0] == "pytest" and line.through[-1:] in (("python",), ("coverage run",)):
            return True
    return False


def _imported_from(repo: Repo, folder: str) -> set[str]:
    """The modules of the folder that the tests import, unless a setting puts it on the path."""
    settings = pytest_settings(repo, folder)
    if re.search(r"""pythonpath *= *\[?\s*["']?\.""", settings):
        return set()
    modules = set()
    for path in _sampled_test_files(repo, folder):
        modules.update(_IMPORT.findall(repo.skim(path)))
    # For a package of tests, pytest adds the folder itself, but after it has loaded the settings.
    if repo.is_file(join(folder, "tests/__init__.py")):
        modules.discard("tests")
    if not repo.is_file(join(folder, "manage.py")):
        modules.update(_DJANGO_SETTINGS.findall(settings))
    return {module for module in modules if _has_module(repo, folder, module)}
