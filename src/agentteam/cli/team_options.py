"""Reading the flags that say which team is wanted."""

import argparse
from pathlib import Path

from agentteam.configure import TeamOptions, apply_options
from agentteam.pipeline import Inspection, inspect
from agentteam.repo.reading import read_text
from agentteam.team.library import Layer


def inspect_with_options(arguments: argparse.Namespace) -> Inspection:
    """Return the repository's inspection, with the flags of `init` and `update` applied."""
    inspection = inspect(arguments.path, read_library(arguments.library))
    options = TeamOptions(
        with_roles=arguments.with_roles,
        without_roles=arguments.without_roles,
        workflows=arguments.workflows,
        clients=arguments.clients,
        models=arguments.models,
        no_hooks=arguments.no_hooks,
    )
    return apply_options(inspection, options)


def read_library(path: str | None) -> Layer | None:
    """Return the library that `--library` names, or None if the flag is not given."""
    if path is None:
        return None
    return Layer(path, read_text(Path(path), path))
