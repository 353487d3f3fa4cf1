"""Whether the files say that the repository is public or private. Only its host knows, so this is a hint."""

import re
from collections.abc import Iterator

from agentteam.probing.facts import Evidence, Fact
from agentteam.repo.repo import Repo

_LICENCES = (
    "LICENSE",
    "LICENSE.md",
    "LICENSE.txt",
    "LICENSE.rst",
    "LICENCE",
    "LICENCE.md",
    "LICENSE-MIT",
    "COPYING",
)
_READMES = (
    "README.md",
    "README.rst",
    "README.adoc",
    "README",
    ".github/README.md",
    "docs/README.md",
)
_OPEN_LICENCE = re.compile(
    r"(?i)permission is hereby granted|apache license|general public license|mozilla public|eclipse public"
    r"|redistribution and use|permission to use, copy|public domain|MIT license"
)
_CONFIDENTIAL = re.compile(
    r"(?i)proprietary and confidential|confidential and proprietary|this (repository|repo) is (private|confidential)"
)
# These badges work only for something that anyone can fetch.
_PUBLIC_BADGE = re.compile(
    r"shields\.io/(npm|pypi|crates|gem|hexpm|nuget|maven-central|packagist|pub|github|docker|cocoapods|hackage|clojars)"
    r"|pkg\.go\.dev/badge|goreportcard\.com|badge\.fury\.io|docs\.rs/[\w-]+/badge|securityscorecards\.dev"
)


def find_visibility(repo: Repo) -> Iterator[Fact]:
    licence, readme = repo.locate(".", *_LICENCES), repo.locate(".", *_READMES)
    # Companies put an open licence on private code too, so it takes a second sign.
    if licence and _OPEN_LICENCE.search(repo.skim(licence)):
        welcome = repo.locate(
            ".", ".github/FUNDING.yml", "CODE_OF_CONDUCT.md", ".github/CODE_OF_CONDUCT.md"
        )
        if second := readme if readme and _PUBLIC_BADGE.search(repo.skim(readme)) else welcome:
            yield Fact(
                "visibility",
                "public",
                (Evidence(licence), Evidence(second)),
                note="going by its files",
            )
    elif marked := next(
        (path for path in (licence, readme) if path and _CONFIDENTIAL.search(repo.skim(path))), None
    ):
        yield Fact("visibility", "private", (Evidence(marked),), note="going by its files")
