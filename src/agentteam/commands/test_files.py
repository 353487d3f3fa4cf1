"""Which paths are tests, by the catalogue's `test_files`. No file is read here."""

import re
from collections.abc import Sequence
from fnmatch import fnmatchcase, translate
from functools import cache

from agentteam.commands.catalogue import Catalogue
from agentteam.commands.model import TestFileRule


def is_test_path(catalogue: Catalogue, path: str) -> bool:
    """Whether a path from the root is a test by its name, lies in a test folder, or is test
    support. A folder ends in `/`.
    """
    return any(fits_rule(rule, path) for rule in catalogue.test_files)


def fits_rule(rule: TestFileRule, path: str) -> bool:
    """Whether one rule takes a path for a test or for test support."""
    *folders, name = path.split("/")
    suffix = name.rpartition(".")[2]
    if suffix in rule.except_suffixes or (rule.suffixes and suffix not in rule.suffixes):
        return False
    if _lies_in(folders, rule.folders, rule.any_case):
        return True
    return bool(name and rule.names and name_pattern(rule.names).match(name))


def may_be_test_folder(catalogue: Catalogue, name: str) -> bool:
    """Whether a folder of this name is one in which the probe looks for tests."""
    as_spelt, in_lower_case = _folder_patterns(catalogue)
    return bool(as_spelt.match(name) or in_lower_case.match(name.lower()))


@cache
def name_pattern(patterns: tuple[str, ...]) -> re.Pattern[str]:
    """One regular expression for some name patterns, since the probe tries them on every file."""
    choices = []
    for pattern in patterns:
        if pattern.endswith(".*"):
            # `translate` ends its result with two characters that stand for the end of the text.
            stem = translate(pattern.removesuffix(".*"))[:-2]
            choices.append(stem + r"\.\w+$")
        else:
            choices.append(translate(pattern))
    never = "(?!)"
    return re.compile("|".join(choices) or never)


@cache
def _folder_patterns(catalogue: Catalogue) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """The patterns for a folder's name as it is spelt, and those for it in lower case."""
    as_spelt: list[str] = []
    in_lower_case: list[str] = []
    for rule in catalogue.test_files:
        if rule.support:
            continue
        if rule.any_case:
            in_lower_case += rule.folders + rule.possible_folders
        else:
            as_spelt += rule.folders + rule.possible_folders
    return name_pattern(tuple(as_spelt)), name_pattern(tuple(in_lower_case))


def _lies_in(folders: Sequence[str], patterns: Sequence[str], any_case: bool) -> bool:
    """Whether some folders in a row, of those that lead to a file, fit one of the patterns."""
    if any_case:
        folders = [folder.lower() for folder in folders]
    for pattern in patterns:
        parts = pattern.strip("/").split("/")
        starts = range(len(folders) - len(parts) + 1)
        if pattern.startswith("/"):
            starts = starts[:1]
        for start in starts:
            if all(map(fnmatchcase, folders[start : start + len(parts)], parts)):
                return True
    return False
