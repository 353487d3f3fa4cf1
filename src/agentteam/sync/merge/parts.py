"""A plain three-way merge of short sequences: the cells of a row, the lines of a code block."""

from collections.abc import Callable, Sequence
from difflib import SequenceMatcher


def merge_lines(base: str, mine: str, new: str) -> str | None:
    """Return the texts merged line by line, or None if they conflict or no line is left."""
    lines = merge_parts(base.split("\n"), mine.split("\n"), new.split("\n"), str.rstrip)
    if not lines:
        return None
    return "\n".join(lines)


def merge_parts(
    base: Sequence[str], mine: Sequence[str], new: Sequence[str], key: Callable[[str], str]
) -> list[str] | None:
    """Return the merged parts, which are compared by `key`.

    Return None if both sides changed one part, or added different parts at one place.
    """
    my_edits = _edits(base, mine, key)
    new_edits = _edits(base, new, key)
    edits = new_edits | my_edits  # Where both made the same edit, the user's spelling stays.
    merged: list[str] = []
    merged_up_to = 0
    for (start, end), parts in sorted(edits.items()):
        new_parts = new_edits.get((start, end), parts)
        overlaps = start < merged_up_to
        if overlaps or list(map(key, parts)) != list(map(key, new_parts)):
            return None
        merged += base[merged_up_to:start]
        merged += parts
        merged_up_to = end
    merged += base[merged_up_to:]
    return merged


def _edits(
    base: Sequence[str], other: Sequence[str], key: Callable[[str], str]
) -> dict[tuple[int, int], list[str]]:
    """Return what replaces each changed range of the base."""
    edits: dict[tuple[int, int], list[str]] = {}
    matcher = SequenceMatcher(None, list(map(key, base)), list(map(key, other)), autojunk=False)
    for tag, start, end, other_start, other_end in matcher.get_opcodes():
        parts = list(other[other_start:other_end])
        if tag == "replace" and end - start == len(parts):
            # One edit for each part, so that the two sides can change neighbouring parts.
            for number, part in enumerate(parts, start):
                edits[number, number + 1] = [part]
        elif tag != "equal":
            edits[start, end] = parts
    return edits
