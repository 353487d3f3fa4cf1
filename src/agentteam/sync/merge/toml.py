"""Merging Codex's TOML agents key by key. The prompt is a string there, and merges as Markdown."""

import re
from collections.abc import Mapping
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Item

from agentteam.clients.others.codex import PROMPT, triple_quoted
from agentteam.errors import AgentteamError
from agentteam.repo.parsers import parse_toml
from agentteam.sync.merge.blocks import parse
from agentteam.sync.merge.ledger import Ledger
from agentteam.sync.merge.markdown import merge_markdown


def merge_toml(base: str, mine: str, new: str, ledger: Ledger) -> str:
    old, my, fresh = (parse_toml(text, "") for text in (base, mine, new))
    changes: dict[str, Any] = {}
    for key in {**old, **fresh}:
        old_value, my_value, new_value = old.get(key), my.get(key), fresh.get(key)
        if new_value in (old_value, my_value):
            continue
        if key == PROMPT and all(
            isinstance(value, str) for value in (old_value, my_value, new_value)
        ):
            changes[key] = merge_markdown(old[key], my[key], fresh[key], ledger)
        elif my_value == old_value:
            changes[key] = new_value
        elif my_value is None:
            ledger.left_out(_line(key, new_value))
        else:
            answer = ledger.settle(f"the key `{key}`", _line(key, my_value), _line(key, new_value))
            changes |= {key: None, **parse_toml(answer, "")}
    return with_values(mine, {key: value for key, value in changes.items() if value != my.get(key)})


def with_values(text: str, values: Mapping[str, Any]) -> str:
    """None takes a key out."""
    document = _document(text)
    for key, value in values.items():
        if value is not None:
            document[key] = _item(value)
        elif isinstance(old := document.item(key), Item) and (comment := old.trivia.comment):
            del document[key]
            document.add(tomlkit.comment(comment.lstrip("# ")))
        else:
            del document[key]
    return document.as_string()


def toml_meaning(text: str) -> tuple[dict[str, Any], list[str]]:
    values = parse_toml(text, "")
    if isinstance(prompt := values.get(PROMPT), str):
        values[PROMPT] = parse(prompt).meaning
        text = with_values(text, {PROMPT: ""})
    return values, [comment.strip() for comment in re.findall("#.*", text)]


def _document(text: str) -> tomlkit.TOMLDocument:
    try:
        return tomlkit.parse(text)
    except TOMLKitError as error:
        raise AgentteamError(f"is not valid TOML: {error}") from None


def _item(value: Any) -> Any:
    return (
        tomlkit.value(triple_quoted(value)) if isinstance(value, str) and "\n" in value else value
    )


def _line(key: str, value: Any) -> str:
    return "" if value is None else tomlkit.dumps({key: value}).strip()
