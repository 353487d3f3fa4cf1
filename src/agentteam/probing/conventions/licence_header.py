"""Whether every source file starts with a licence header."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase

from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.projects.folders import purpose_of
from agentteam.probing.projects.languages import main_language, sources_by_folder
from agentteam.probing.testing.sampling import stable_sample
from agentteam.repo.repo import Repo

_HEADER = re.compile(
    r"(?im)^\W{1,8}(SPDX-License-Identifier|Licensed (to|under) |Copyright (\(c\)|©|\d{4}|The )"
    r"|This Source Code Form|This file is part of )"
)
_TOP = 600
_SAMPLE = 20
_MIN_FILES = 5
_MAX_WITHOUT = 0.1
_MAX_WITHOUT_ONCE_CHOSEN = 0.4


def find_licence_header(repo: Repo) -> Iterator[Fact]:
    with_header = _sampled_with_header(repo, _MAX_WITHOUT)
    if len(with_header) >= _MIN_FILES:
        suffix = with_header[0].rpartition(".")[2]
        yield Fact("licence_header", f"*.{suffix}", (Evidence(with_header[0]),))


def a_file_with_the_header(repo: Repo, pattern: str) -> str | None:
    """Return a file of this pattern that has the header, as long as most source files do."""
    for path in _sampled_with_header(repo, _MAX_WITHOUT_ONCE_CHOSEN):
        if fnmatchcase(path, pattern):
            return path
    return None


def _sampled_with_header(repo: Repo, max_without: float) -> list[str]:
    """Return the sampled files that have a header, or none if too great a share lacks it."""
    files = []
    for folder, paths in sources_by_folder(repo, main_language(repo) or "").items():
        if purpose_of(folder) == "code":
            files += paths
    sample = stable_sample(files, _SAMPLE)
    with_header = []
    without = 0
    for path in sample:
        text = repo.skim(path)
        if _HEADER.search(text[:_TOP]):
            with_header.append(path)
        elif text.strip():
            without += 1
        if without > max_without * len(sample):
            return []
    return with_header
