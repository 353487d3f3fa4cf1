"""A floor for coverage that every run enforces, and that one test alone cannot reach."""

import re

from agentteam.probing.commands.sources.signs import matching_paths
from agentteam.probing.commands.tracing.trace import Work
from agentteam.probing.setup.pytest_config import pytest_settings
from agentteam.repo.repo import Repo, join

# The value of `addopts` goes on to the closing quotes, or else over indented lines.
_PYTEST_OPTIONS = re.compile(r"""(?m)^addopts *= *(?:["']{3}(?s:.*?)["']{3}|.*(?:\n[ \t].*)*)""")
_MEASURES = re.compile(r"(?m)^[^#\n]*--cov(?![\w-])")
_PYTHON_FLOOR = re.compile(r"(?m)^fail_under *= *[1-9]")
_SCRIPT_CONFIGS = ("package.json", "jest.config.*", "vitest.config.*", "vite.config.*")
_SCRIPT_FLOOR = re.compile(r"\b(coverageThreshold|thresholds)\b")
_JEST_ALWAYS_MEASURES = re.compile(r"""(?m)^[ \t]*["']?collectCoverage["']?: *true""")
_VITEST_ALWAYS_MEASURES = re.compile(r"\bcoverage: *\{[^{}]*\benabled: *true")


def option_against_the_floor(repo: Repo, work: Work) -> str:
    """Return the option, after a space, that turns off the measuring which a config turns on."""
    if work.tool == "pytest" and _pytest_enforces_a_floor(repo, work.dir):
        return " --no-cov"
    if work.tool == "jest" and has_script_floor(repo, work.dir):
        return " --coverage=false" if _JEST_ALWAYS_MEASURES.search(_configs(repo, work.dir)) else ""
    if work.tool == "vitest" and has_script_floor(repo, work.dir):
        always_measures = _VITEST_ALWAYS_MEASURES.search(_configs(repo, work.dir))
        return " --coverage.enabled=false" if always_measures else ""
    return ""


def has_script_floor(repo: Repo, folder: str) -> bool:
    """Whether Jest or Vitest is set to fail a run that covers too little."""
    return bool(_SCRIPT_FLOOR.search(_configs(repo, folder)))


def _pytest_enforces_a_floor(repo: Repo, folder: str) -> bool:
    settings = pytest_settings(repo, folder)
    options = "\n".join(_PYTEST_OPTIONS.findall(settings))
    if not _MEASURES.search(options):
        return False
    settings += "\n" + repo.text(join(folder, ".coveragerc"))
    return "--cov-fail-under" in options or bool(_PYTHON_FLOOR.search(settings))


def _configs(repo: Repo, folder: str) -> str:
    paths = [path for name in _SCRIPT_CONFIGS for path in matching_paths(repo, folder, name)]
    return "\n".join(map(repo.text, paths))
