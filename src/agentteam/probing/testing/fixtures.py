"""Whether a `conftest.py` has something that tests ask for, beyond hooks and set-up."""

import re

from agentteam.probing.projects.folders import below
from agentteam.probing.testing.sampling import Tests, sampled_texts
from agentteam.repo.repo import Repo, folder_of

_FIXTURE = re.compile(r"(?ms)^@[\w.]*fixture\b(?P<options>.*?)^(?:async )?def (?P<function>\w+)")
_GIVEN_NAME = re.compile(r"""\bname=["'](\w+)""")
_WORD = re.compile(r"\w+")
_MIN_USERS = 2


def has_fixtures_in_use(repo: Repo, conftest: str, tests: Tests) -> bool:
    """Whether tests name its fixtures. Any other applies by itself, or overrides a plugin's."""
    names = _fixtures_to_ask_for(repo.skim(conftest))
    texts = sampled_texts(repo, tests.files)
    served = below(list(texts), folder_of(conftest))
    users = [test for test in served if not names.isdisjoint(_WORD.findall(texts[test]))]
    return len(users) >= _MIN_USERS


def _fixtures_to_ask_for(text: str) -> set[str]:
    names = set()
    for fixture in _FIXTURE.finditer(text):
        if "autouse=True" not in fixture["options"]:
            given = _GIVEN_NAME.search(fixture["options"])
            names.add(given[1] if given else fixture["function"])
    return names
