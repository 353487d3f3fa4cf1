"""Where pytest must be started as `python -m pytest`, which lets tests import from the folder."""

import re

from agentteam.probing.setup.ci_jobs import runs_of
from agentteam.probing.setup.isolated import isolated_test_calls
from agentteam.probing.setup.lines import followed, lines_of
from agentteam.probing.setup.python_environment import PythonEnvironment
from agentteam.probing.setup.suites import Suite
from agentteam.probing.testing.files import test_files
from agentteam.repo.repo import Repo, join

_MAX_MENTIONS = 10
_MAX_TESTS_READ = 8
# What may stand before `pytest` in a command that starts it directly, such as `uv run --group a `.
_BEFORE_PYTEST = re.compile(r"(\w+=\S* )*(\w+ run (--(group|extra) \S+ |--\S+ )*)?(?=pytest\b)")
_IMPORT = re.compile(r"(?m)^\s{0,8}(?:from|import) (\w+)")


def with_folder_on_path(command: str, suite: Suite, environment: PythonEnvironment) -> str:
    """The command with `python -m`, if the project starts pytest so or its tests need that."""
    before = _BEFORE_PYTEST.match(command)
    if before is None:
        return command
    repo = environment.repo
    is_needed = not environment.installs_the_code() and _imports_from(repo, suite.folders[0])
    if is_needed or _is_started_as_module(suite, environment.folder):
        return f"{before[0]}python -m {command[before.end() :]}"
    return command


def _is_started_as_module(suite: Suite, folder: str) -> bool:
    repo = suite.test.repo
    written = suite.ci_calls + isolated_test_calls(repo, folder)
    for mention in runs_of(suite.test)[:_MAX_MENTIONS]:
        written += followed(repo, lines_of(repo, mention.command, mention.dir, mention.evidence))
    for line in written:
        if line.words[0] == "pytest" and line.through[-1:] in (("python",), ("coverage run",)):
            return True
    return False


def _imports_from(repo: Repo, folder: str) -> bool:
    """Whether the tests import a module of the folder, which no setting puts on the path."""
    for name in ("pyproject.toml", "pytest.ini"):
        if re.search(r"""pythonpath *= *\[?["']?\.""", repo.text(join(folder, name))):
            return False
    sample = repo.find("conftest.py")[:2] + test_files(repo, folder)[:_MAX_TESTS_READ]
    for path in sample:
        for module in _IMPORT.findall(repo.skim(path)):
            if repo.is_folder(join(folder, module)) or repo.is_file(join(folder, f"{module}.py")):
                return True
    return False
