"""Merging Codex's TOML agents key by key. The prompt is a string, and merges as Markdown."""

import re
from collections.abc import Mapping
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Item

from agentteam.clients.others.codex import PROMPT, triple_quoted
from agentteam.errors import AgentteamError
from agentteam.repo.parsers import parse_toml
from agentteam.sync.merge.body.adoption import adopt_markdown
from agentteam.sync.merge.body.blocks import parse
from agentteam.sync.merge.body.merge import markdown_parts, merge_markdown
from agentteam.sync.merge.log import MergeLog, part_name


def merge_toml(base: str, mine: str, new: str, log: MergeLog) -> str:
    """Return `mine` with the changes from `base` to `new`. Its comments and layout stay."""
    base_values = parse_toml(base, "")
    my_values = parse_toml(mine, "")
    new_values = parse_toml(new, "")
    wanted: dict[str, Any] = {}
    for key in {**base_values, **new_values}:
        base_value = base_values.get(key)
        my_value = my_values.get(key)
        new_value = new_values.get(key)
        if new_value in (base_value, my_value):
            continue
        are_texts = all(isinstance(value, str) for value in (base_value, my_value, new_value))
        if key == PROMPT and are_texts:
            wanted[key] = merge_markdown(base_values[key], my_values[key], new_values[key], log)
        elif my_value is None and (key in base_values or log.was_deleted("field", key)):
            log.left_out(_line(key, new_value))  # The user has deleted the key.
        elif my_value == base_value:
            wanted[key] = new_value
        else:
            answer = log.settle(f"the key `{key}`", _line(key, my_value), _line(key, new_value))
            wanted[key] = None  # Unless the answer sets it again.
            wanted.update(parse_toml(answer, ""))
    changes = {key: value for key, value in wanted.items() if value != my_values.get(key)}
    return _with_values(mine, changes)


def adopt_toml(mine: str, new: str, from_heading: str) -> str:
    """Return the user's agent, with what its prompt lacks of the generated one."""
    my_prompt = toml_prompt(mine)
    new_prompt = toml_prompt(new)
    prompt = adopt_markdown(my_prompt, new_prompt, from_heading)
    if prompt == my_prompt:
        return mine
    return _with_values(mine, {PROMPT: prompt})


def toml_prompt(text: str) -> str:
    return str(parse_toml(text, "").get(PROMPT, ""))


def with_toml_prompt(text: str, prompt: str) -> str:
    return _with_values(text, {PROMPT: prompt})


def toml_parts(text: str) -> set[str]:
    """Return the name of each key, and of each unit of the prompt."""
    values = parse_toml(text, "")
    parts = {part_name("field", key) for key in values}
    return parts | markdown_parts(str(values.get(PROMPT, "")))


def toml_meaning(text: str) -> tuple[dict[str, Any], list[str]]:
    """Return the values and the comments, in a form that formatting does not change."""
    values = parse_toml(text, "")
    prompt = values.get(PROMPT)
    if isinstance(prompt, str):
        values[PROMPT] = parse(prompt).meaning
        text = _with_values(text, {PROMPT: ""})  # Its headings would count as comments.
    return values, [comment.strip() for comment in re.findall("#.*", text)]


def _with_values(text: str, values: Mapping[str, Any]) -> str:
    """Return `text` with these keys set. None takes a key out, and leaves its comment."""
    try:
        document = tomlkit.parse(text)
    except TOMLKitError as error:
        raise AgentteamError(f"is not valid TOML: {error}") from None
    for key, value in values.items():
        if value is None:
            removed = document.item(key)
            del document[key]
            if isinstance(removed, Item) and removed.trivia.comment:
                document.add(tomlkit.comment(removed.trivia.comment.lstrip("# ")))
        elif isinstance(value, str) and "\n" in value:
            document[key] = tomlkit.value(triple_quoted(value))
        else:
            document[key] = value
    return document.as_string()


def _line(key: str, value: Any) -> str:
    if value is None:
        return ""
    return tomlkit.dumps({key: value}).strip()
