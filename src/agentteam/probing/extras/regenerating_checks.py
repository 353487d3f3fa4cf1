"""Whether a check of CI's writes a generated file anew, to see if that changes it."""

import re

from agentteam.probing.extras.calls import Offer
from agentteam.probing.generated.regenerating import is_named_for_generating
from agentteam.probing.projects.folders import name_of
from agentteam.repo.repo import Repo, folder_of, join

# A script that starts a line or fills a string, as one that a message only speaks of does not.
_STARTED_SCRIPT = re.compile(
    r"""(?m)(?:['"]|^[ \t]*(?:(?:python3?|node|bash|sh) +)?)"""
    r"(?P<path>[\w./-]{1,200})\.(?P<suffix>py|sh|[cm]?js|ts|rb|pl)\b(?P<rest>.*)"
)
_ONLY_COMPARES = re.compile(r"--(check|dry|diff|verify|stdout)")


def runs_a_generator(repo: Repo, check: Offer) -> bool:
    """Whether a script that the check starts goes on to start one that is named for generating."""
    for word in check.command.split():
        script = join(check.dir, word)
        if not repo.is_file(script):
            continue
        for started in _STARTED_SCRIPT.finditer(repo.skim(script)):
            path = f"{started['path']}.{started['suffix']}"
            places = (folder_of(script), check.dir, ".")
            is_own = any(repo.is_file(join(place, path)) for place in places)
            generates = is_named_for_generating(name_of(started["path"]))
            if is_own and generates and not _ONLY_COMPARES.search(started["rest"]):
                return True
    return False
