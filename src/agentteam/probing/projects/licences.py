"""The folders that come under a licence of their own, as copied code does."""

import re

from agentteam.probing.projects.components import component_at
from agentteam.probing.projects.folders import downwards
from agentteam.repo.repo import Repo, per_repo

LICENCES = (
    "LICENSE",
    "LICENSE.md",
    "LICENSE.txt",
    "LICENSE.rst",
    "LICENCE",
    "LICENCE.md",
    "LICENSE-MIT",
    "COPYING",
)


@per_repo
def has_other_licence(repo: Repo, folder: str) -> bool:
    """Whether a folder lies in a tree whose licence is not the root's, and that no workspace lists.

    Without a licence at the root, nothing tells the project's own from another's.
    """
    own = _terms(repo, ".")
    for outer in downwards(folder):
        terms = _terms(repo, outer)
        component = component_at(repo, outer)
        if own and terms and terms != own and not (component and component.is_member):
            return True
    return False


@per_repo
def _terms(repo: Repo, folder: str) -> str:
    """The letters of a folder's licence. Copies of one licence differ in years and wrapping."""
    licence = repo.locate(folder, *LICENCES)
    return re.sub(r"[^a-z]", "", repo.skim(licence).lower()) if licence else ""
