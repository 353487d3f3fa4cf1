"""Telling a call that runs only some of the tests from one that runs them all."""

import re
from collections.abc import Sequence
from itertools import pairwise

from agentteam.probing.testing.files import test_files
from agentteam.repo.parsers import dig
from agentteam.repo.repo import Repo, join

# `tests/test_a.py`, `a.spec.ts` or `module::test_name`.
_ONE_TEST = re.compile(r"\w::\w|(test_\w+|[._](test|spec))\.\w+$")


def runs_only_some_tests(repo: Repo, words: Sequence[str], folder: str) -> bool:
    """Whether a call names a test file or a Go package, or leaves out a Cargo workspace."""
    if words[0] == "go":
        packages = [word for word in words if word.startswith("./")]
        return bool(packages) and not any(word.endswith("...") for word in packages)
    if words[0] == "cargo" and "--workspace" not in words and "--all" not in words:
        manifest = repo.toml(join(folder, "Cargo.toml"))
        return bool(dig(manifest, "package") and dig(manifest, "workspace", "members"))
    for before, word in pairwise(words):
        is_pattern_or_code = "*" in word or "(" in word
        if not before.startswith("-") and not is_pattern_or_code and _ONE_TEST.search(word):
            return True
    return words[0] == "pytest" and len(words) == 2 and _has_no_tests(repo, join(folder, words[1]))


def _has_no_tests(repo: Repo, path: str) -> bool:
    """Whether it is a folder with no tests, as when a README still names their old place."""
    return repo.is_folder(path) and not test_files(repo, path)
