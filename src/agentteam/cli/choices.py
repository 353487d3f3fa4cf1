"""The flags that `init` and `update` share, laid over the saved config."""

import argparse
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

from agentteam.claude_code.names import model_name
from agentteam.cli.terminal import is_interactive
from agentteam.clients.render import known_clients
from agentteam.errors import AgentteamError, did_you_mean
from agentteam.pipeline import Inspection, inspect
from agentteam.repo.fields import spelling
from agentteam.repo.reading import read_text
from agentteam.team.library import Layer
from agentteam.team.model import EVERY_ROLE, Config, Library


def inspect_with_flags(arguments: argparse.Namespace) -> Inspection:
    inspection = inspect(arguments.path, library_file(arguments.library))
    library, saved = inspection.library, inspection.config
    added = known_names("--with", "role", arguments.with_roles, library.roles)
    dropped = known_names("--without", "role", arguments.without_roles, library.roles)
    if both := [name for name in added if name in dropped]:
        raise AgentteamError(f"'{both[0]}' is given to both --with and --without", hint="Keep one.")
    clients = known_names("--client", "client", arguments.clients, known_clients())
    # A first team is for the clients named. Later the flag only adds, so that it never takes a colleague's files away.
    kept_clients = saved.clients if inspection.survey.has_team or not clients else ()
    config = replace(
        with_roles(saved, added, dropped),
        workflows=_union(
            saved.workflows,
            known_names("--workflow", "workflow", arguments.workflows, library.workflows),
        ),
        clients=_union(kept_clients, clients),
        models=_models(arguments.models, saved, library),
        hooks=saved.hooks and not arguments.no_hooks,
    )
    return replace(inspection, config=config, restored=frozenset(added))


def with_roles(config: Config, added: Sequence[str], dropped: Sequence[str]) -> Config:
    return replace(
        config,
        with_roles=_union([name for name in config.with_roles if name not in dropped], added),
        without_roles=_union([name for name in config.without_roles if name not in added], dropped),
    )


def library_file(path: str | None) -> Layer | None:
    return None if path is None else Layer(path, read_text(Path(path), path))


def known_names(flag: str, noun: str, given: Sequence[str], choices: Collection[str]) -> list[str]:
    for name in given:
        if spelling(name, choices) is None:
            hint = (
                "Repeat the flag for several values."
                if "," in name
                else did_you_mean(name, choices)
            )
            raise AgentteamError(f"{flag}: unknown {noun} '{name}'", hint=hint)
    return [spelling(name, choices) or name for name in given]


def _models(given: Sequence[str], saved: Config, library: Library) -> dict[str, str]:
    models = {}
    for value in given:
        role, has_role, model = value.rpartition("=")
        (name,) = (
            known_names("--model", "role", [role], library.roles) if has_role else [EVERY_ROLE]
        )
        models[name] = model_name(model)
    return models if EVERY_ROLE in models else {**saved.models, **models}


def _union(first: Sequence[str], second: Sequence[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*first, *second)))


def should_ask(arguments: argparse.Namespace) -> bool:
    return is_interactive() and not (arguments.yes or arguments.dry_run or arguments.json)


def nobody_to_ask() -> AgentteamError:
    return AgentteamError(
        "nothing was written, as nobody can be asked", hint="Pass --yes to accept the proposal."
    )
