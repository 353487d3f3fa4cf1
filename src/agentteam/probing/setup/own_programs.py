"""Tests that start the project's own program by its name, and so need it on the PATH."""

import re

from agentteam.probing.setup.python_environment import PlainEnvironment, PythonEnvironment
from agentteam.probing.setup.suites import Suite
from agentteam.probing.testing.files import test_files
from agentteam.repo.parsers import as_map, dig
from agentteam.repo.repo import join

_MAX_TESTS_READ = 100
_STARTS_A_PROCESS = (
    r"(?:subprocess\.\w+|\bPopen|\bcheck_output|\bcheck_call|pexpect\.\w+|os\.system)"
)


def path_for_own_program(
    command: str, folder: str, suite: Suite, environment: PythonEnvironment
) -> str:
    """The setting of PATH that must stand before a test command in a folder, or nothing."""
    # A package manager's `run` sets the PATH itself.
    if not isinstance(environment, PlainEnvironment) or re.search(r"\bPATH=", command):
        return ""
    repo = environment.repo
    scripts = dig(repo.toml(join(environment.folder, "pyproject.toml")), "project", "scripts")
    names = "|".join(map(re.escape, as_map(scripts)))
    if not names or suite.test.work[0].tool not in ("pytest", "unittest"):
        return ""
    call = re.compile(rf"""{_STARTS_A_PROCESS}\(\s*[\[(]?\s*f?["']({names})["' ]""")
    tests = test_files(repo, suite.test.dir)[:_MAX_TESTS_READ]
    if any(call.search(repo.skim(path)) for path in tests):
        return environment.around(folder)
    return ""
