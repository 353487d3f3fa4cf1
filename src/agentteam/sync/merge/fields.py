"""Merging frontmatter field by field. The user's order, comments and own keys stay."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from agentteam.claude_code.frontmatter import Field, Frontmatter, as_written, tool_names
from agentteam.clients.header import plain_value
from agentteam.sync.merge.ledger import Ledger

_SETS = ("tools", "disallowedTools")
ABSENT = object()


def merge_head(base: Frontmatter, mine: Frontmatter, new: Frontmatter, ledger: Ledger) -> str:
    fields = list(mine.fields)
    index = 0
    for each in new.fields:
        if found := mine.field(each.key):
            index = fields.index(found) + 1
        else:
            fields.insert(index, replace(each, raw="", comments=""))
            index += 1
    lines = []
    for each in fields:
        old, fresh = base.field(each.key), new.field(each.key)
        raw = _merge_field(old, mine.field(each.key), fresh, ledger)
        comments = _merge_comments(
            old.comments if old else "", each.comments, fresh.comments if fresh else ""
        )
        lines += [comments, raw]
    trailing = _merge_comments(base.trailing, mine.trailing, new.trailing)
    return "".join([mine.opening, *lines, trailing, mine.closing.rstrip("\n"), "\n"])


def head_meaning(header: Frontmatter) -> tuple[dict[str, Any], list[str]]:
    comments = [
        line for each in header.fields for line in (*each.comments.split("\n"), *_comments_in(each))
    ]
    words = sorted(
        line.strip() for line in (*comments, *header.trailing.split("\n")) if line.strip()
    )
    return {each.key: _meaning(each) for each in header.fields}, words


def _meaning(field: Field | None) -> Any:
    if field is None:
        return ABSENT
    if field.key in _SETS and isinstance(field.value, str | list):
        return frozenset(tool_names(field.value))
    return " ".join(field.value.split()) if isinstance(field.value, str) else field.value


def _merge_field(base: Field | None, mine: Field | None, new: Field | None, ledger: Ledger) -> str:
    old_value, my_value, new_value = _meaning(base), _meaning(mine), _meaning(new)
    new_raw = new.raw if new else ""
    if new_value in (old_value, my_value):
        return mine.raw if mine else ""
    if mine is None:
        if base:
            ledger.left_out(new_raw)
        return "" if base else new_raw
    if my_value == old_value:
        return _with_comments_of(mine, new_raw)
    are_sets = all(isinstance(value, frozenset) for value in (old_value, my_value, new_value))
    if are_sets and new and (raw := _merge_set(old_value, mine, new)):
        return _with_comments_of(mine, raw)
    answer = ledger.settle(f"the field `{mine.key}`", mine.raw.rstrip("\n"), new_raw.rstrip("\n"))
    return (
        mine.raw
        if answer == mine.raw.rstrip("\n")
        else _with_comments_of(mine, answer and answer + "\n")
    )


def _merge_set(base: frozenset[str], mine: Field, new: Field) -> str:
    """Empty if no tool is left: that would be neither side's wish."""
    my_names, new_names = tool_names(mine.value), tool_names(new.value)
    kept = [name for name in my_names if name in new_names or name not in base]
    names = list(dict.fromkeys([*kept, *(name for name in new_names if name not in base)]))
    if isinstance(mine.value, list) or isinstance(new.value, list):
        value = f"[{', '.join(map(plain_value, names))}]"
    else:
        value = plain_value(", ".join(names))
    return f"{mine.key}: {value}\n" if names else ""


def _with_comments_of(mine: Field, raw: str) -> str:
    """They go on lines of their own, where no value can swallow them."""
    return "".join(f"{comment}\n" for comment in _comments_in(mine) if comment not in raw) + raw


def _comments_in(field: Field) -> Iterator[str]:
    """A `#` starts a comment if the value is the same without the rest of that line."""
    done = 0
    for found in re.finditer(r"(?<=\s)(?=(#.*))", field.raw):
        if found.start() >= done:
            without = as_written(
                f"---\n{field.raw[: found.start()]}{field.raw[found.end(1) :]}---\n"
            )
            if without and not without.error and without.get(field.key) == field.value:
                done = found.end(1)
                yield found[1]


def _merge_comments(base: str, mine: str, new: str) -> str:
    old_lines, my_lines, new_lines = (re.findall(r".*\n", text) for text in (base, mine, new))
    kept = [line for line in my_lines if line in new_lines or line not in old_lines]
    return "".join(
        [*(line for line in new_lines if line not in old_lines and line not in my_lines), *kept]
    )
