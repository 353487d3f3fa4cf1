"""A plain three-way merge of short sequences: the cells of a row, the lines of a code block."""

from collections.abc import Callable, Sequence
from difflib import SequenceMatcher


def merge_parts(
    base: Sequence[str], mine: Sequence[str], new: Sequence[str], key: Callable[[str], str]
) -> list[str] | None:
    """None if both sides changed one part, or added different parts at one place."""
    mine_edits, new_edits = _edits(base, mine, key), _edits(base, new, key)
    merged: list[str] = []
    done = 0
    for start, end in sorted({*mine_edits, *new_edits}):
        versions = [edits[start, end] for edits in (mine_edits, new_edits) if (start, end) in edits]
        if start < done or list(map(key, versions[0])) != list(map(key, versions[-1])):
            return None
        merged += [*base[done:start], *versions[0]]
        done = end
    return [*merged, *base[done:]]


def _edits(
    base: Sequence[str], other: Sequence[str], key: Callable[[str], str]
) -> dict[tuple[int, int], list[str]]:
    """What replaces each changed range of the base."""
    edits: dict[tuple[int, int], list[str]] = {}
    matcher = SequenceMatcher(None, list(map(key, base)), list(map(key, other)), autojunk=False)
    for tag, start, end, other_start, other_end in matcher.get_opcodes():
        parts = list(other[other_start:other_end])
        if tag == "replace" and end - start == len(parts):
            edits |= {(number, number + 1): [part] for number, part in enumerate(parts, start)}
        elif tag != "equal":
            edits[start, end] = parts
    return edits
