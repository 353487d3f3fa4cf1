"""The folders whose generated files and migrations are not the product's."""

import re

from agentteam.probing.projects.components import is_in_a_demo
from agentteam.probing.projects.file_kinds import is_test
from agentteam.probing.projects.folders import files_in, name_of, upwards
from agentteam.probing.projects.languages import language_of
from agentteam.repo.repo import Repo, per_repo

# Further down, such a name may be that of a module of the product.
_SAMPLES_OR_SUITE_AT_THE_TOP = re.compile(r"(_?(example|sample|demo)s?|integration|e2e)(/|$)")


def is_in_a_sample_or_suite(repo: Repo, folder: str) -> bool:
    if _SAMPLES_OR_SUITE_AT_THE_TOP.match(folder) or is_in_a_demo(repo, folder):
        return True
    named = [above for above in upwards(folder) if name_of(above) in ("integration", "e2e")]
    return any(_holds_mostly_tests(repo, above) for above in named)


@per_repo
def _holds_mostly_tests(repo: Repo, folder: str) -> bool:
    """Whether over two thirds of the source files right in a folder are tests."""
    own = [path for path in files_in(repo, folder) if language_of(path)]
    return sum(is_test(repo, path) for path in own) > len(own) * 2 / 3
