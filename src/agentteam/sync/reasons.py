"""Why a generated file changed, in a few words."""

from agentteam import markdown
from agentteam.claude_code.frontmatter import as_written
from agentteam.text import listed

_LONGEST_VALUE = 30
_MOST_SECTIONS = 3
_SECTION_LEVELS = (2, 3)


def changed_parts(base: str, new: str) -> str:
    """Return the changed fields and sections, as in `model: sonnet → opus; "Roster" changed`."""
    base_fields, base_body = _fields_and_body(base)
    new_fields, new_body = _fields_and_body(new)
    changes = []
    for key in new_fields | base_fields:
        if base_fields.get(key) != new_fields.get(key):
            changes.append(_field_change(key, base_fields.get(key), new_fields.get(key)))

    base_sections = _sections(base_body)
    new_sections = _sections(new_body)
    names = []
    for title in new_sections | base_sections:
        if base_sections.get(title) != new_sections.get(title):
            names.append(f'"{title}"' if title else "the instructions")
    if len(names) > _MOST_SECTIONS:
        names = [*names[: _MOST_SECTIONS - 1], "more"]
    if names:
        changes.append(f"{listed(names)} changed")
    return "; ".join(changes)


def _fields_and_body(text: str) -> tuple[dict[str, object], str]:
    header = as_written(text)
    if header is None:
        return {}, text
    return {field.key: field.value for field in header.fields}, header.body


def _field_change(key: str, old: object, new: object) -> str:
    if old is None:
        return f"{key} added"
    if new is None:
        return f"{key} removed"
    if max(len(str(old)), len(str(new))) > _LONGEST_VALUE:
        return f"{key} changed"
    return f"{key}: {old} → {new}"


def _sections(body: str) -> dict[str, str]:
    """Return the text under each title. What comes before the first has an empty title."""
    lines = body.split("\n")
    sections = {}
    title = ""
    start = 0
    for block in markdown.blocks(body, frontmatter=False, ignore_tags=True):
        if block.level in _SECTION_LEVELS:
            sections[title] = "\n".join(lines[start : block.start]).strip()
            title = " ".join(block.text.split())
            start = block.end
    sections[title] = "\n".join(lines[start:]).strip()
    return sections
