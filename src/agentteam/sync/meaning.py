"""Whether two texts say the same, however they are formatted."""

import posixpath
from collections.abc import Callable
from typing import Any

from agentteam.errors import AgentteamError
from agentteam.repo.parsers import parse_json, parse_toml
from agentteam.repo.yaml_reader import parse_yaml

_PARSERS: dict[str, Callable[[str, str], Any]] = {".json": parse_json, ".toml": parse_toml, ".yaml": parse_yaml}


def same_data(path: str, one: str, other: str) -> bool:
    parse = _PARSERS.get(posixpath.splitext(path)[1])
    try:
        return one == other or (parse is not None and parse(one, path) == parse(other, path))
    except AgentteamError:
        return False


def same_text(path: str, one: str, other: str) -> bool:
    """For files that people edit, where a comment counts."""
    return one == other
