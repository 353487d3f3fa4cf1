"""Saving choices in `.agentteam/config.toml` without disturbing the rest of the file."""

from collections.abc import MutableMapping
from dataclasses import asdict, replace
from typing import Any, NamedTuple

from agentteam.probing.stated import as_written
from agentteam.runtime.policy import STRICT
from agentteam.team.config import lift_misplaced, read_settings
from agentteam.team.config_defaults import models_to_save
from agentteam.team.config_layout import changed_list, with_comments_of
from agentteam.team.model import Config


class _Place(NamedTuple):
    """Where a value stands in the file."""

    table: str
    """Empty for the top level."""
    key: str


def config_text(text: str, saved: Config, wanted: Config) -> str:
    """`text`, which holds `saved`, changed to hold `wanted`. Comments and layout stay."""
    if _values_by_place(saved) == _values_by_place(wanted):
        return text
    import tomlkit

    roles = [*saved.models, *saved.use]
    # `saved` also has the models that a library gives, which the file does not list.
    in_file = {key.strip().lower() for key in read_settings(text, roles).get("models", ())}
    own_models = {role: model for role, model in saved.models.items() if role in in_file}
    new_models = models_to_save(wanted.models, saved.models, own_models)
    before = _values_by_place(replace(saved, models=own_models))
    after = _values_by_place(replace(wanted, models=new_models))

    if not text.endswith("\n"):
        text += "\n"
    document = tomlkit.parse(text)
    lift_misplaced(document, roles)
    for place in after | before:
        if before.get(place) == after.get(place):
            continue
        table: MutableMapping[str, Any] = document
        if place.table:
            table = document.setdefault(place.table, tomlkit.table())
        _set_key(table, place.key, after.get(place))
        if place.table in ("use", "adopted") and not table:
            del document[place.table]  # Release 0.1.0 refuses even an empty one.
    return with_comments_of(text, tomlkit.dumps(document))


def _set_key(table: MutableMapping[str, Any], key: str, value: object) -> None:
    """Set the key, or remove it if `value` is None. The key in another letter case is removed."""
    for written in list(table):
        if written != key and written.lower() == key:
            del table[written]
    if isinstance(value, list) and isinstance(table.get(key), list):
        table[key] = changed_list(table[key], value)
    elif value is not None:
        table[key] = value
    elif key in table:
        del table[key]


def _values_by_place(config: Config) -> dict[_Place, object]:
    """What flags, the picker and `verify --save` can change, as it is written in the file."""
    values: dict[_Place, object] = {
        _Place("", "workflows"): list(config.workflows),
        _Place("", "clients"): list(config.clients),
        _Place("", "hooks"): config.hooks,
        _Place("roles", "with"): list(config.with_roles),
        _Place("roles", "without"): list(config.without_roles),
    }
    if config.guard != STRICT:  # Release 0.1.0 refuses the key, so the default is not written.
        values[_Place("", "guard")] = config.guard
    if config.private:
        values[_Place("", "private")] = True
    for role, agent in config.use.items():
        values[_Place("use", role)] = agent
    for agent, adoption in config.adopted.items():
        entry = {key: value for key, value in asdict(adoption).items() if value}
        values[_Place("adopted", agent)] = entry
    for role, model in config.models.items():
        values[_Place("models", role)] = model
    for kind, texts in config.facts.items():
        place = _Place("facts", kind)
        if not texts:
            values[place] = ""
        elif len(texts) == 1:
            values[place] = as_written(texts[0])
        else:
            values[place] = list(map(as_written, texts))
    # Release 0.1.0 refuses `[verify]`, so an empty list is never written.
    for key in ("commands", "red", "slow", "rewrites"):
        if commands := getattr(config.verify, key):
            values[_Place("verify", key)] = list(commands)
    return values
