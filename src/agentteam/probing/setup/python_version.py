"""Which version of Python a virtual environment is best made with."""

import re
from collections.abc import Sequence

from agentteam.probing.projects.folders import upwards
from agentteam.probing.setup.ci_jobs import matrix_of
from agentteam.probing.setup.suites import Suite
from agentteam.repo.parsers import dig
from agentteam.repo.repo import Repo, join

_VERSION = r"(3\.\d{1,2})\b"
# Files that hold a project to one Python, and how each says so.
_VERSION_FILES = {
    ".python-version": rf"\A\s*{_VERSION}",
    ".tool-versions": rf"(?m)^python +{_VERSION}",
    "runtime.txt": rf"python-{_VERSION}",
}
# These are numbered by the year and come out several times in each, so they date a list.
_DATED_PIN = re.compile(r"(?i)(?:certifi|pytz|tzdata) *== *(20\d\d)\.")
# A Python comes out each October: 3.11 was the newest for most of 2023.
_YEAR_OF_PYTHON_3_0 = 2012
# Few machines still have an older Python than this, and most old packages run on it.
_OLDEST_MINOR = 10
# Packages of the most years have builds for this one.
_MIDDLE_MINOR = 12
# A build for one version of Python, and one that suits all later versions too.
_BUILD_FOR_ONE = re.compile(r"-cp3(\d+)-cp3")
_BUILD_FOR_ALL = re.compile(r"-(abi3|py3-none)-")


def interpreters_for(version: str) -> list[str]:
    """The programs to try in turn for a version such as `3.9`, the nearest first."""
    programs = [f"python{version}"]
    if int(version.removeprefix("3.")) < _OLDEST_MINOR:
        programs.append(f"python3.{_OLDEST_MINOR}")
    return [*programs, "python3"]


def python_for_poetry_lock(repo: Repo, folder: str) -> str:
    """The newest Python for which all locked packages have builds, if that is an older one."""
    limits = []
    for entry in repo.skim(join(folder, "poetry.lock")).split("[[package]]"):
        minors = _BUILD_FOR_ONE.findall(entry)
        if minors and not _BUILD_FOR_ALL.search(entry):
            limits.append(max(map(int, minors)))
    if not limits or min(limits) > _MIDDLE_MINOR:
        return ""
    pyproject = repo.toml(join(folder, "pyproject.toml"))
    allowed = dig(pyproject, "project", "requires-python")
    allowed = allowed or dig(pyproject, "tool", "poetry", "dependencies", "python")
    oldest = re.match(r"[>=^~ ]*3\.(\d{1,2})", str(allowed))
    minor = min(limits)
    if oldest:
        minor = max(minor, int(oldest[1]))
    return f"3.{minor}" if minor <= _MIDDLE_MINOR else ""


def python_for_pins(repo: Repo, folder: str, suites: Sequence[Suite], pins: Sequence[str]) -> str:
    """The Python that exact versions of packages were most likely chosen for."""
    minor = _MIDDLE_MINOR
    if tested := _tested_python(repo, folder, suites):
        minor = int(tested.removeprefix("3."))
    elif years := _DATED_PIN.findall("\n".join(pins)):
        minor = int(max(years)) - _YEAR_OF_PYTHON_3_0
    return f"3.{max(minor, _OLDEST_MINOR)}"


def pinned_python(repo: Repo, folder: str) -> str:
    """The version of Python, such as `3.12`, that the project holds itself to, or nothing."""
    for place in upwards(folder):
        for name, pattern in _VERSION_FILES.items():
            if found := re.search(pattern, repo.text(join(place, name))):
                return found[1]
    allowed = str(dig(repo.toml(join(folder, "pyproject.toml")), "project", "requires-python"))
    if only := re.search(rf"(?:==|~=) *{_VERSION}\.", allowed):
        return only[1]
    if limit := re.search(r"< *3\.(\d{1,2})\b", allowed):
        return f"3.{int(limit[1]) - 1}"
    return ""


def _tested_python(repo: Repo, folder: str, suites: Sequence[Suite]) -> str:
    """The newest Python that CI tests with, or else the one in the Dockerfile, or nothing."""
    given = []
    for suite in suites:
        for job in suite.jobs:
            given += [step.inputs.get("python-version", "") for step in job.earlier]
            for axis, values in matrix_of(repo, job).items():
                if axis.startswith("py"):
                    given += values
    versions = re.findall(rf"(?m)^{_VERSION}", "\n".join(given))
    if not versions:
        dockerfile = repo.text(join(folder, "Dockerfile")) or repo.text("Dockerfile")
        versions = re.findall(rf"(?mi)^FROM .*\bpython:{_VERSION}", dockerfile)
    return str(max(versions, key=lambda version: int(version.removeprefix("3.")), default=""))
