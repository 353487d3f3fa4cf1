"""Whether the files call the repository public or private. Only its host knows for sure."""

import re
from collections.abc import Iterator

from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.projects.copies import LICENCES
from agentteam.repo.repo import Repo

_READMES = (
    "README.md",
    "README.rst",
    "README.adoc",
    "README",
    ".github/README.md",
    "docs/README.md",
)
_OPEN_LICENCE = re.compile(
    r"(?i)permission is hereby granted|apache license|general public license|mozilla public"
    r"|eclipse public|redistribution and use|permission to use, copy|public domain|MIT license"
)
_CONFIDENTIAL = re.compile(
    r"(?i)proprietary and confidential|confidential and proprietary"
    r"|this (repository|repo) is (private|confidential)"
)
# These badges work only for something that anyone can fetch.
_PUBLIC_BADGE = re.compile(
    r"shields\.io/(npm|pypi|crates|gem|hexpm|nuget|maven-central|packagist|pub|github|docker"
    r"|cocoapods|hackage|clojars)"
    r"|pkg\.go\.dev/badge|goreportcard\.com|badge\.fury\.io|docs\.rs/[\w-]+/badge"
    r"|securityscorecards\.dev"
)
_COMMUNITY_FILES = (".github/FUNDING.yml", "CODE_OF_CONDUCT.md", ".github/CODE_OF_CONDUCT.md")
_NOTE = "going by its files"


def find_visibility(repo: Repo) -> Iterator[Fact]:
    licence = repo.locate(".", *LICENCES)
    readme = repo.locate(".", *_READMES)
    if licence and _OPEN_LICENCE.search(repo.skim(licence)):
        # Companies put an open licence on private code too, so it takes a second sign.
        second_sign = repo.locate(".", *_COMMUNITY_FILES)
        if readme and _PUBLIC_BADGE.search(repo.skim(readme)):
            second_sign = readme
        if second_sign:
            evidence = (Evidence(licence), Evidence(second_sign))
            yield Fact("visibility", "public", evidence, note=_NOTE)
        return
    for path in (licence, readme):
        if path and _CONFIDENTIAL.search(repo.skim(path)):
            yield Fact("visibility", "private", (Evidence(path),), note=_NOTE)
            return
