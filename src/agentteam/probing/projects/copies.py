"""Trees that were copied from another project, where no name such as `vendor` says so."""

import re

from agentteam.probing.projects.components import component_at
from agentteam.probing.projects.folders import name_of
from agentteam.repo.repo import Repo, folder_of, per_repo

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
# As an unpacked release is named. With two numbers, as in `scala-2.13`, it is more often a target.
_NAME_OF_A_RELEASE = re.compile(r"(?i)[a-z][\w.+-]*[-_]v?\d+\.\d+\.\d+")


@per_repo
def is_copied(repo: Repo, folder: str) -> bool:
    """Whether a folder lies in a tree that is named for a release or has a licence of its own.

    What a workspace lists is the project's own.
    """
    if folder == ".":
        return False
    if is_copied(repo, folder_of(folder)):
        return True
    component = component_at(repo, folder)
    if component and component.is_member:
        return False
    return bool(_NAME_OF_A_RELEASE.fullmatch(name_of(folder))) or _has_other_licence(repo, folder)


def _has_other_licence(repo: Repo, folder: str) -> bool:
    """Without a licence at the root, nothing tells the project's own from another's."""
    own = _terms(repo, ".")
    return bool(own) and _terms(repo, folder) not in ("", own)


@per_repo
def _terms(repo: Repo, folder: str) -> str:
    """The letters of a folder's licence. Copies of one licence differ in years and wrapping."""
    licence = repo.locate(folder, *LICENCES)
    return re.sub(r"[^a-z]", "", repo.skim(licence).lower()) if licence else ""
