"""The catalogue of tools as it applies to one repository."""

from typing import Any

from agentteam.commands.catalogue import Catalogue, with_own_tools
from agentteam.commands.reading import joined, own_tools
from agentteam.repo.repo import Repo, per_repo


@per_repo
def catalogue_of(repo: Repo) -> Catalogue:
    """The shipped catalogue, with the repository's `.agentteam/tools.yaml` before it."""
    return with_own_tools(own_tools_of(repo))


@per_repo
def own_tools_of(repo: Repo) -> dict[str, Any]:
    """The validated data of `.agentteam/tools.yaml`, and after it that of the libraries."""
    return joined([*repo.library_tools, own_tools(repo.root)])
