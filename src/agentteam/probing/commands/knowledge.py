"""The tables in probes/commands/, in the shape that lookups need."""

import re
from collections.abc import Iterable, Mapping
from fnmatch import fnmatchcase
from functools import cache, lru_cache
from typing import Any, NamedTuple

from agentteam.repo.yaml_reader import parse_yaml
from agentteam.shipped import DATA


class Tool(NamedTuple):
    languages: tuple[str, ...]
    """Empty for a tool that covers any language."""
    rules: str


class Knowledge(NamedTuple):
    tools: Mapping[str, Tool]
    goals: Mapping[str, Mapping[str, str]]
    flags: Mapping[str, str]
    """The effect of each flag that means the same to every tool."""
    flag_stems: Mapping[str, str]
    subcommands: Mapping[str, str]
    recording: str
    wrappers: Mapping[str, str]
    aliases: Mapping[str, str]
    plumbing: frozenset[str]
    names: Mapping[str, str]
    """The effect that each word of a task's name suggests."""
    hooks: Mapping[str, str]
    actions: Mapping[str, str]
    programs: frozenset[str]
    """The first word of every tool and wrapper."""


@cache
def table(name: str) -> Any:
    path = DATA / "probes" / "commands" / f"{name}.yaml"
    return parse_yaml(path.read_text(encoding="utf-8"), str(path))


@cache
def knowledge() -> Knowledge:
    data = table("tools")
    tools = {
        name: Tool(() if languages == "any" else tuple(languages.split()), rules)
        for languages, rows in data["tools"].items()
        for names, rules in rows.items()
        for name in names.split(", ")
    }
    wrappers = _inverted(data["wrappers"], ", ")
    flags = _inverted(data["flags"])
    return Knowledge(
        tools,
        data["goals"],
        flags,
        {flag[:-1]: effect for flag, effect in flags.items() if flag.endswith("*")},
        _inverted(data["subcommands"]),
        data["recording"],
        wrappers,
        _inverted(data["aliases"]),
        frozenset(data["plumbing"].split()),
        _inverted(data["names"]),
        data["hooks"],
        data["actions"],
        frozenset(name.partition(" ")[0] for name in (*tools, *data["goals"], *wrappers)),
    )


def _inverted(lists: Mapping[str, str], separator: str = " ") -> dict[str, str]:
    return {item: key for key, items in lists.items() for item in items.split(separator)}


def any_fits(words: Iterable[str], patterns: str) -> bool:
    """Whether a word fits one of the space-separated glob patterns."""
    return any(_fits(word, pattern) for word in words for pattern in patterns.split())


def _fits(word: str, pattern: str) -> bool:
    # A glob is compiled only once its longest plain part is found, which is seldom.
    return word == pattern or (
        "*" in pattern and _longest_part(pattern) in word and fnmatchcase(word, pattern)
    )


@cache
def _longest_part(pattern: str) -> str:
    return str(max(re.split(r"\*|\[.*?\]", pattern), key=len))


@lru_cache(maxsize=1024)
def program_of(word: str) -> str:
    """`./node_modules/.bin/eslint`, `eslint@9` and `${PREFIX}eslint` are all `eslint`. `$GO` is taken for `go`."""
    if variable := re.fullmatch(r"\$\{?(\w+)(?::?-([^}]*))?\}?", word):
        word = variable[2] or variable[1].lower()
    name = re.sub(r"/v\d+(@.*)?$|(?<=\w)@[\w.^~-]*$|==.*|\.(exe|cmd|bat|phar)$", "", word)
    name = re.split(r"[/\\}#]", name)[-1]
    name = "python" if name.startswith("python3.") else name
    if name.endswith(".js") and "node_modules" in word:
        name = name.removesuffix(".js")
    return knowledge().aliases.get(name, name)
