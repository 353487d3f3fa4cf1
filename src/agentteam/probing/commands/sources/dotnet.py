"""Which of .NET's frameworks a solution's tests can run on, whatever the platform."""

import re

from agentteam.probing.projects.folders import below, upwards
from agentteam.repo.repo import Repo, folder_of, join, per_repo

_MAX_PROJECTS = 200
_TEST_FRAMEWORK = re.compile(r'(?i)"(Microsoft\.NET\.Test\.Sdk|xunit|nunit|mstest|tunit)[\w./]*"')
# A list with a `Condition` is not matched, since that usually keeps it to Windows.
_FRAMEWORKS = re.compile(r"<TargetFrameworks?>([^<]*)<")
_ONLY_FOR_WINDOWS = re.compile(r"\bnet4\d+\b")
_PORTABLE = re.compile(r"\bnet(\d+)\.0(?![\w-])")


@per_repo
def framework_option(repo: Repo, folder: str) -> str:
    """Return `-f` with the newest framework of every suite, if a suite also has .NET Framework."""
    targets = []
    for path in below(sorted(repo.find("*.csproj", "*.fsproj")), folder)[:_MAX_PROJECTS]:
        # A project inherits what it does not say itself from the nearest of these files.
        inherited = [join(place, "Directory.Build.props") for place in upwards(folder_of(path))]
        texts = [repo.text(file) for file in [path, *inherited]]
        lists = next(filter(None, map(_FRAMEWORKS.findall, texts)), [])
        if lists and any(map(_TEST_FRAMEWORK.search, texts)):
            targets.append(";".join(lists))
    if not any(map(_ONLY_FOR_WINDOWS.search, targets)):
        return ""
    shared = set.intersection(*(set(_PORTABLE.findall(target)) for target in targets))
    return f" -f net{max(shared, key=int)}.0" if shared else ""
