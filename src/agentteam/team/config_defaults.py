"""A library's `config`: values that hold wherever the repository's own config gives none."""

from collections.abc import Mapping, Sequence
from typing import Any

from agentteam import layout
from agentteam.repo.fields import Fields, spelling
from agentteam.repo.parsers import as_map, parse_toml
from agentteam.team.model import EVERY_ROLE

# The keys of the config that a library may not set, each with what to do instead.
_NOT_FOR_A_LIBRARY = {
    "format": "Remove it.",
    "libraries": "Pass --library once for each.",
    "plugins": "A plugin is code, so only a repository's own config can turn one on.",
    "private": "Each user chooses that, with `init --private`.",
    "use": "Each repository has its own agents, and names them with --use.",
    "adopted": "`update --adopt` writes it in each repository.",
    "roles": "Give the role 'include: always' or 'include: opt-in'.",
}


def refuse_reserved_keys(defaults: Fields) -> None:
    for key, hint in _NOT_FOR_A_LIBRARY.items():
        if key in defaults:
            raise defaults.error(key, f"a library cannot set '{key}'", hint)


def merged_settings(layers: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    """Return the layers as one, the last on top. Tables are merged by key, and lists replaced."""
    merged: dict[str, Any] = {}
    for layer in layers:
        # A model for every role replaces the models below it, as `--model MODEL` does.
        if spelling(EVERY_ROLE, as_map(layer.get("models"))):
            merged.pop("models", None)
        merged = _overlaid(merged, layer)
    return merged


def _overlaid(below: Mapping[str, Any], above: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(below)
    for key, value in above.items():
        if isinstance(value, dict):
            merged[key] = _overlaid(as_map(below.get(key)), value)
        elif value is not None:
            merged[key] = value
    return merged


def models_to_save(
    wanted: Mapping[str, str], saved: Mapping[str, str], own: Mapping[str, str]
) -> dict[str, str]:
    """Return the models that the config must list to get `wanted`.

    `saved` are those in force, of which the config lists `own`. The rest are a library's, and stay
    out of the config so that a newer library can change them.
    """
    loses_a_model = any(role not in wanted for role in saved)
    if loses_a_model or wanted.get(EVERY_ROLE) != saved.get(EVERY_ROLE):
        return dict(wanted)
    models = {}
    for role, model in wanted.items():
        if role in own or model != saved.get(role):
            models[role] = model
    return models


def without_starting_values(text: str, starting_text: str, keys: Sequence[str]) -> str:
    """Return the config without those of `keys` that are still as `init` first wrote them.

    Nobody chose such a line, and it would hide a library's default.
    """
    starting = parse_toml(starting_text, layout.CONFIG)
    values = parse_toml(text, layout.CONFIG)
    untouched = [key for key in keys if key in starting and values.get(key) == starting[key]]
    if not untouched:
        return text
    import tomlkit

    document = tomlkit.parse(text)
    for key in untouched:
        # A line with a comment is somebody's choice.
        line = document.item(key)
        if isinstance(line, tomlkit.items.Item) and not line.trivia.comment:
            del document[key]
    return tomlkit.dumps(document)
