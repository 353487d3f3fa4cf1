"""The literal data in a JavaScript config, read without running it."""

import re
from collections.abc import Iterator
from typing import Any

from agentteam.repo.yaml_reader import MAX_DEPTH

_TOKEN = re.compile(
    r"""(?P<comment>//[^\n]*|/\*(?s:.*?)(?:\*/|\Z))
    | (?P<string>'(?:[^'\\\n]|\\.)*'?|"(?:[^"\\\n]|\\.)*"?|`[^`]*`?)
    | [\w$.]+ | \S""",
    re.VERBOSE,
)
_OPENERS = ("{", "[", "(")
_CLOSERS = ("}", "]", ")")


class Computed(list[Any]):
    """An expression that only running it would settle, with the objects and arrays inside it."""


def literals_in(text: str) -> list[Any]:
    """The objects, arrays and strings of a program, nested as they are written.

    A variable is None, and any longer expression is `Computed`.
    """
    tokens = (match for match in _TOKEN.finditer(text) if not match["comment"])
    return _as_list(_items(tokens, MAX_DEPTH))


def _items(tokens: Iterator[re.Match[str]], levels: int) -> list[tuple[str, Any]]:
    """The key and the value of each item up to the closing bracket. The key may be empty."""
    items = []
    key = ""
    parts: list[Any] = []
    word = ""
    for token in tokens:
        text = token[0]
        if text in _CLOSERS or (text in _OPENERS and levels == 0):
            break
        if text == ",":
            items.append((key, _value(parts)))
            key = ""
            parts = []
        elif text == ":" and not key and len(parts) == 1:
            key = word
            parts = []
        elif text == "{":
            parts.append(dict(_items(tokens, levels - 1)))
        elif text in _OPENERS:
            parts.append(_as_list(_items(tokens, levels - 1)))
        else:
            word = text.strip("'\"`")
            is_literal = (token["string"] and "${" not in text) or text.isdigit()
            parts.append(word if is_literal else None)
    if parts:
        items.append((key, _value(parts)))
    return items


def _value(parts: list[Any]) -> Any:
    if len(parts) == 1:
        return parts[0]
    return Computed(part for part in parts if isinstance(part, dict | list))


def _as_list(items: list[tuple[str, Any]]) -> list[Any]:
    return [value for _, value in items]
