"""Why a generated file changed, in a few words."""

import re

from agentteam.claude_code.frontmatter import as_written
from agentteam.text import listed

_LONGEST_VALUE = 30


def changed_parts(base: str, new: str) -> str:
    """For a change that no fact explains, such as "model: sonnet → opus; new text under Roster"."""
    old_head, new_head = as_written(base), as_written(new)
    old_fields, new_fields = (
        {each.key: each.value for each in head.fields} if head else {}
        for head in (old_head, new_head)
    )
    changes = [
        _field(key, old_fields.get(key), new_fields.get(key))
        for key in {**new_fields, **old_fields}
        if old_fields.get(key) != new_fields.get(key)
    ]
    old, fresh = (
        _sections(old_head.body if old_head else base),
        _sections(new_head.body if new_head else new),
    )
    titles = [title for title in {**fresh, **old} if old.get(title) != fresh.get(title)]
    if titles:
        named = [f'"{title}"' if title else "the instructions" for title in titles]
        changes.append(f"{listed(named if len(named) <= 3 else [*named[:2], 'more'])} changed")
    return "; ".join(changes)


def _field(key: str, old: object, new: object) -> str:
    if old is None or new is None:
        return f"{key} {'added' if old is None else 'removed'}"
    return (
        f"{key}: {old} → {new}"
        if max(len(str(old)), len(str(new))) <= _LONGEST_VALUE
        else f"{key} changed"
    )


def _sections(text: str) -> dict[str, str]:
    parts = ["", *re.split(r"^#{2,3} (.+)$", text, flags=re.MULTILINE)]
    return {title: body.strip() for title, body in zip(parts[::2], parts[1::2], strict=True)}
