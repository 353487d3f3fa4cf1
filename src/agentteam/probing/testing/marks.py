"""Which framework a test is written for, by the marks in its text."""

import re
from collections.abc import Sequence

from agentteam.commands.model import TestFramework, TestLanguage
from agentteam.probing.known_tools import catalogue_of
from agentteam.repo.repo import Repo


def shows_a_framework(repo: Repo, path: str) -> bool:
    """Whether a file is written for a test framework, unlike a script that is only named so."""
    for language in catalogue_of(repo).test_languages:
        if path.rpartition(".")[2] in language.suffixes:
            return framework_of(repo.skim(path), language, ()) is not None
    return False


def framework_of(
    text: str, language: TestLanguage, available: Sequence[TestFramework]
) -> TestFramework | None:
    """The framework that a test shows, or else one that is set up and needs no import."""
    for framework in language.frameworks:
        if framework.matches and re.search(framework.matches, text, re.MULTILINE):
            for successor in available:
                if successor.takes_over == framework.name:
                    return successor
            return framework
    for framework in available:
        if not framework.always_imported:
            return framework
    return None
