"""Writing someone's JSON file again, with no loss of what they wrote."""

import json
import re
from typing import Any

from agentteam.errors import AgentteamError

_STRING = r'"(?:[^"\\]|\\.)*"'
# A list of strings. A lone string is matched too, since a bracket in one starts no list.
_STRING_OR_LIST = re.compile(rf"{_STRING}|(?P<list>\[\s*{_STRING}(?:\s*,\s*{_STRING})*\s*\])")
_SURROGATE = re.compile("[\ud800-\udfff]")


def refuse_lossy(text: str) -> None:
    """Raise if the JSON has something that would not outlast being read and written."""
    data = json.loads(text.removeprefix("\ufeff").strip() or "{}", object_pairs_hook=_unique_keys)
    if found := _SURROGATE.search(json.dumps(data, ensure_ascii=False)):
        raise AgentteamError(f"holds \\u{ord(found[0]):x}, which is only half of a character")


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data = {}
    for key, value in pairs:
        if key in data:
            raise AgentteamError(f"has the key {json.dumps(key)} twice")
        data[key] = value
    return data


def with_lists_of(before: str, after: str) -> str:
    """Return `after` with each list of strings on one line, if `before` has it so."""
    on_one_line = {}
    for found in _STRING_OR_LIST.finditer(before):
        if found["list"] and "\n" not in found[0]:
            on_one_line[tuple(json.loads(found[0]))] = found[0]

    def as_before(found: re.Match[str]) -> str:
        if not found["list"]:
            return found[0]
        return on_one_line.get(tuple(json.loads(found[0])), found[0])

    return _STRING_OR_LIST.sub(as_before, after)
