"""Merging frontmatter field by field. The user's order, comments and own keys stay."""

import re
from dataclasses import replace
from typing import Any

from agentteam.claude_code.frontmatter import Field, Frontmatter, as_written, tool_names
from agentteam.clients.header import plain_value
from agentteam.sync.merge.log import MergeLog, part_name

_TOOL_LISTS = ("tools", "disallowedTools")  # These merge as sets.
_ABSENT = object()  # The meaning of a missing field. None is that of an empty one.
# Each `#` after white space, with the rest of its line. The lookahead lets matches overlap.
_POSSIBLE_COMMENT = re.compile(r"(?<=\s)(?=(#.*))")
_LINE = re.compile(r".*\n")


def merge_frontmatter(base: Frontmatter, mine: Frontmatter, new: Frontmatter, log: MergeLog) -> str:
    """Return the merged frontmatter, with the lines that open and close it."""
    text = mine.opening
    for field in _fields_in_order(mine, new):
        base_field = base.field(field.key)
        new_field = new.field(field.key)
        text += _merge_comments(
            _comments_above(base_field), field.comments, _comments_above(new_field)
        )
        text += _merge_field(base_field, mine.field(field.key), new_field, log)
    text += _merge_comments(base.trailing, mine.trailing, new.trailing)
    return text + mine.closing.rstrip("\n") + "\n"


def frontmatter_meaning(header: Frontmatter) -> tuple[dict[str, Any], list[str]]:
    """Return the values and the comments, in a form that formatting does not change."""
    values = {}
    lines = header.trailing.split("\n")
    for field in header.fields:
        values[field.key] = _meaning(field)
        lines += field.comments.split("\n")
        lines += _comments_inside(field)
    return values, sorted(line.strip() for line in lines if line.strip())


def frontmatter_parts(header: Frontmatter) -> set[str]:
    """Return the name of each field and each tool."""
    parts = set()
    for field in header.fields:
        parts.add(part_name("field", field.key))
        if field.key in _TOOL_LISTS and isinstance(field.value, str | list):
            parts.update(part_name(field.key, tool) for tool in tool_names(field.value))
    return parts


def _fields_in_order(mine: Frontmatter, new: Frontmatter) -> list[Field]:
    """Return the user's fields, and an empty one in the place of each that only `new` has."""
    fields = list(mine.fields)
    position = 0
    for new_field in new.fields:
        if my_field := mine.field(new_field.key):
            position = fields.index(my_field) + 1
        else:
            fields.insert(position, replace(new_field, raw="", comments=""))
            position += 1
    return fields


def _meaning(field: Field | None) -> Any:
    if field is None:
        return _ABSENT
    if field.key in _TOOL_LISTS and isinstance(field.value, str | list):
        return frozenset(tool_names(field.value))
    if isinstance(field.value, str):
        return " ".join(field.value.split())
    return field.value


def _raw(field: Field | None) -> str:
    return field.raw if field else ""


def _comments_above(field: Field | None) -> str:
    return field.comments if field else ""


def _merge_field(base: Field | None, mine: Field | None, new: Field | None, log: MergeLog) -> str:
    """Return the lines of one field, or an empty text if it goes."""
    base_value = _meaning(base)
    my_value = _meaning(mine)
    new_value = _meaning(new)
    if mine and isinstance(base_value, frozenset) and isinstance(new_value, frozenset):
        # A tool that the user deleted earlier counts as if the base still had it.
        for tool in sorted(new_value - base_value):
            if log.was_deleted(mine.key, tool):
                base_value |= {tool}
                log.left_out(f"{mine.key}: {tool}")
    if new_value in (base_value, my_value):
        return _raw(mine)
    if mine is None:
        if base is None and new and not log.was_deleted("field", new.key):
            return new.raw
        log.left_out(_raw(new))
        return ""
    if my_value == base_value:
        return _with_comments_of(mine, _raw(new))

    # Both sides changed it.
    are_sets = all(isinstance(value, frozenset) for value in (base_value, my_value, new_value))
    if are_sets and new and (merged := _merge_tools(base_value, mine, new)):
        return _with_comments_of(mine, merged)
    my_text = mine.raw.rstrip("\n")
    answer = log.settle(f"the field `{mine.key}`", my_text, _raw(new).rstrip("\n"))
    if answer == my_text:
        return mine.raw
    if answer:
        answer += "\n"
    return _with_comments_of(mine, answer)


def _merge_tools(base: frozenset[str], mine: Field, new: Field) -> str:
    """Return the field's line, or an empty text if no tool is left, which neither side wanted."""
    new_names = tool_names(new.value)
    names = []
    for name in tool_names(mine.value):
        is_withdrawn = name in base and name not in new_names
        if not is_withdrawn and name not in names:
            names.append(name)
    for name in new_names:
        if name not in base and name not in names:
            names.append(name)
    if not names:
        return ""
    if isinstance(mine.value, list) or isinstance(new.value, list):
        return f"{mine.key}: [{', '.join(map(plain_value, names))}]\n"
    return f"{mine.key}: {plain_value(', '.join(names))}\n"


def _with_comments_of(mine: Field, raw: str) -> str:
    """Return `raw` under the user's comments. On their own lines, no value can swallow them."""
    above = ""
    for comment in _comments_inside(mine):
        if comment not in raw:
            above += f"{comment}\n"
    return above + raw


def _comments_inside(field: Field) -> list[str]:
    """Return the comments on a field's own lines."""
    comments = []
    last_comment_end = 0
    for found in _POSSIBLE_COMMENT.finditer(field.raw):
        if found.start() < last_comment_end:
            continue
        # A `#` starts a comment if the value is the same without the rest of that line.
        without_it = field.raw[: found.start()] + field.raw[found.end(1) :]
        header = as_written(f"---\n{without_it}---\n")
        if header and not header.error and header.get(field.key) == field.value:
            last_comment_end = found.end(1)
            comments.append(found[1])
    return comments


def _merge_comments(base: str, mine: str, new: str) -> str:
    """Return the comment lines that `new` adds, then the user's without those that it drops."""
    base_lines = _LINE.findall(base)
    my_lines = _LINE.findall(mine)
    new_lines = _LINE.findall(new)
    merged = ""
    for line in new_lines:
        if line not in base_lines and line not in my_lines:
            merged += line
    for line in my_lines:
        if line in new_lines or line not in base_lines:
            merged += line
    return merged
