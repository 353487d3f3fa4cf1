"""The folders whose generated files and migrations are not the product's."""

import re

from agentteam.probing.projects.components import is_in_a_demo
from agentteam.repo.repo import Repo

# Further down, such a name may be that of a module of the product.
_SAMPLES_OR_SUITE_AT_THE_TOP = re.compile(r"(_?(example|sample|demo)s?|integration|e2e)(/|$)")


def is_in_a_sample_or_suite(repo: Repo, folder: str) -> bool:
    return bool(_SAMPLES_OR_SUITE_AT_THE_TOP.match(folder)) or is_in_a_demo(repo, folder)
