"""Reading the flags that say which team is wanted."""

import argparse

from agentteam.configure import TeamOptions, apply_options
from agentteam.pipeline import Inspection, inspect
from agentteam.sources.libraries import LibraryRequest


def inspect_with_options(arguments: argparse.Namespace) -> Inspection:
    """Return the repository's inspection, with the flags of `init` and `update` applied."""
    request = LibraryRequest(sources=tuple(arguments.libraries), upgrade=arguments.upgrade)
    inspection = inspect(arguments.path, request, here=arguments.here)
    inspection.repo.chooses_afresh = getattr(arguments, "afresh", False)  # `init` has none.
    options = TeamOptions(
        with_roles=arguments.with_roles,
        without_roles=arguments.without_roles,
        workflows=arguments.workflows,
        clients=arguments.clients,
        models=arguments.models,
        no_hooks=arguments.no_hooks,
        use=arguments.use,
        private=arguments.private,
    )
    return apply_options(inspection, options)
