"""JSON and TOML, with failures as errors that name the file and line."""

import json
from typing import Any

from agentteam.errors import AgentteamError
from agentteam.repo.yaml_reader import MAX_DEPTH, whitespace_hint


def parse_json(text: str, path: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise AgentteamError(
            f"is not valid JSON: {error.msg}", path=path, line=error.lineno
        ) from None
    except (RecursionError, ValueError):
        raise AgentteamError(
            "is nested too deeply, or holds too long a number", path=path
        ) from None


def parse_jsonc(text: str, path: str) -> Any:
    """JSON with comments and trailing commas, for the tools that allow them."""
    import pyjson5

    try:
        return pyjson5.decode(text, MAX_DEPTH)
    except pyjson5.Json5Exception as error:
        raise AgentteamError(f"is not valid JSON: {error.message}", path=path) from None


def parse_toml(text: str, path: str) -> dict[str, Any]:
    import tomli

    try:
        return tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        hint = whitespace_hint(text, error.lineno)
        raise AgentteamError(
            f"is not valid TOML: {error.msg}", path=path, line=error.lineno, hint=hint
        ) from None
    except (RecursionError, ValueError):
        raise AgentteamError(
            "is nested too deeply, or holds too long a number", path=path
        ) from None


def dig(data: Any, *keys: str) -> Any:
    """The value under a chain of keys, or None where the data has another shape."""
    for key in keys:
        if not isinstance(data, dict):
            return None
        data = data.get(key)
    return data


def as_map(value: Any) -> dict[str, Any]:
    """The value if it is a mapping, or else an empty one."""
    return value if isinstance(value, dict) else {}


def as_text(value: Any) -> str:
    """The value if it is text, or else nothing."""
    return value if isinstance(value, str) else ""


def as_list(value: Any) -> list[Any]:
    """The value as a list. Most formats take one item where they take a list."""
    if isinstance(value, list):
        return value
    if value is None:
        return []
    return [value]


def as_strings(value: Any) -> list[str]:
    """The items of `as_list` that are text."""
    return [item for item in as_list(value) if isinstance(item, str)]
