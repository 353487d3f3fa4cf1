"""The config as people write it: with comments anywhere, and with new lines added at the end."""

import re
from collections import Counter
from collections.abc import Collection, MutableMapping
from difflib import SequenceMatcher
from typing import Any

from agentteam import layout
from agentteam.errors import AgentteamError
from agentteam.repo.parsers import as_map, parse_toml

# The four kinds of string are matched too, since a `#` in one starts no comment.
_STRING_OR_COMMENT = re.compile(
    r'"""(?:\\.|[^\\])*?"{3,5}'
    r"|'''.*?'{3,5}"
    r'|"(?:\\.|[^"\\\n])*"'
    r"|'[^'\n]*'"
    r"|(?P<comment>#[^\r\n]*)",
    re.DOTALL,
)
# These hold a table for each role or agent.
_TABLES_OF_TABLES = ("allow", "deny", "adopted")
# These hold a text for each role, and a role may be named like a key.
_TEXT_BY_ROLE = ("models", "use")


def take_misplaced(
    settings: MutableMapping[str, Any], top_keys: Collection[str], roles: Collection[str]
) -> dict[str, Any]:
    """Return the top-level keys that stand inside a table, and take them out of it.

    To TOML, a line that someone adds to the end of the file belongs to the last table.
    """
    misplaced = {}
    for name in list(settings):
        tables = [as_map(settings[name])]
        if name in _TABLES_OF_TABLES:
            tables = [as_map(table) for table in tables[0].values()]
        for table in tables:
            for key in list(table):
                is_role = name in _TEXT_BY_ROLE and key in roles and isinstance(table[key], str)
                if key in top_keys and not is_role:
                    misplaced[key] = table.pop(key)
    return misplaced


def changed_list(written: Any, wanted: list[Any]) -> Any:
    """Return a list of the document, holding `wanted`. Items that stay keep their lines."""
    import tomlkit

    for position in reversed(range(len(written))):
        if written[position] not in wanted:
            del written[position]
    for position, value in enumerate(wanted):
        if position == len(written) or written[position] != value:
            written.insert(position, value)
    while len(written) > len(wanted):
        del written[len(written) - 1]
    if _reads_as(written.as_string(), wanted):
        return written

    # After several items on one line, tomlkit writes a new one into that line's comment.
    rewritten = tomlkit.array()
    rewritten.extend(wanted)
    return rewritten.multiline(True)


def _reads_as(text: str, wanted: list[Any]) -> bool:
    try:
        return bool(parse_toml(f"list = {text}", layout.CONFIG) == {"list": wanted})
    except AgentteamError:
        return False


def with_comments_of(before: str, after: str) -> str:
    """Return `after` with each comment of `before` that it lost, on a line where that one stood."""
    unmatched = Counter(_comments(after).values())
    lost = {}
    for number, comment in _comments(before).items():
        unmatched[comment] -= 1
        if unmatched[comment] < 0:
            lost[number] = comment + "\n"
    if not lost:
        return after

    lines = after.split("\n")
    text = ""
    matcher = SequenceMatcher(None, before.split("\n"), lines, autojunk=False)
    for _, start, end, new_start, new_end in matcher.get_opcodes():
        text += "".join(lost.get(number, "") for number in range(start, end))
        text += "".join(f"{line}\n" for line in lines[new_start:new_end])
    text = text.removesuffix("\n")
    try:
        if parse_toml(text, layout.CONFIG) == parse_toml(after, layout.CONFIG):
            return text
    except AgentteamError:
        pass
    # A comment's old place is inside a string now, so they all go to the end of the file.
    return after.rstrip("\n") + "\n" + "".join(lost.values())


def _comments(text: str) -> dict[int, str]:
    """Return each comment by its line, counted from 0."""
    comments = {}
    number = 0
    counted_to = 0
    for found in _STRING_OR_COMMENT.finditer(text):
        if found["comment"]:
            number += text.count("\n", counted_to, found.start())
            counted_to = found.start()
            comments[number] = found["comment"].rstrip()
    return comments
