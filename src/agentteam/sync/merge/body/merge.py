"""Merging Markdown: which text each sentence, row or other block ends up with."""

import re
from collections.abc import Sequence
from itertools import groupby

from agentteam.sync.merge.body.align import ALIKE_IN_PLACE, likeness
from agentteam.sync.merge.body.blocks import (
    HEADER,
    PROSE,
    QUOTE,
    ROW,
    BodyBlock,
    Unit,
    cells,
    parse,
    prose_key,
)
from agentteam.sync.merge.body.order import Track, track_units, tracks_by_unit
from agentteam.sync.merge.body.references import note_changed_references
from agentteam.sync.merge.body.render import MergedUnit, render
from agentteam.sync.merge.log import MergeLog, part_name
from agentteam.sync.merge.parts import merge_lines, merge_parts


def merge_markdown(base: str, mine: str, new: str, log: MergeLog) -> str:
    """Return `mine` with the changes from `base` to `new`. None of the three has frontmatter."""
    if new in (base, mine):
        return mine
    if mine == base and not log.deleted:
        return new
    my_document = parse(mine)
    base_units = parse(base).units
    new_units = parse(new).units
    units = _merge_units(base_units, my_document.units, new_units, log)
    merged = render(units, my_document, log)
    merged_document = parse(merged)
    if merged_document.meaning == my_document.meaning:
        return mine  # A change of formatting alone is not worth touching the user's file for.
    note_changed_references([*base_units, *new_units], my_document, merged_document, log)
    return merged


def markdown_parts(text: str) -> set[str]:
    """Return the name of each unit of a text that has no frontmatter."""
    return {part_name("text", unit.key) for unit in parse(text).units}


def _merge_units(
    base: Sequence[Unit], mine: Sequence[Unit], new: Sequence[Unit], log: MergeLog
) -> list[MergedUnit]:
    """Return the units of the merged text, in order. What the user deleted does not come back."""
    tracks = track_units(base, mine, new)
    track_of = tracks_by_unit(tracks)
    returning = _deleted_earlier(new, track_of, log)
    left_out = []
    for unit in new:
        if unit in returning or _is_for_deleted_text(unit, track_of):
            left_out.append(unit)
    unwanted = {track_of[unit] for unit in left_out}
    texts = {}
    for track in tracks:
        if track not in unwanted:
            texts[track] = _merged_text(track, log)

    for new_unit in _update_my_quotations(tracks, texts):
        left_out.remove(new_unit)
    for _, units in groupby(left_out, key=lambda unit: unit.block):
        log.left_out(" ".join(unit.text for unit in units))
    _keep_table_headers(texts, track_of)
    return [MergedUnit(track, text) for track, text in texts.items() if text]


def _deleted_earlier(new: Sequence[Unit], track_of: dict[Unit, Track], log: MergeLog) -> set[Unit]:
    """Return the units that the user deleted, and that the generated text dropped for a while."""
    returning = set()
    needed = set()  # A heading or a table's header comes back with anything new under it.
    for unit in new:
        if track_of[unit].base or track_of[unit].mine:
            continue
        if log.was_deleted("text", unit.key):
            returning.add(unit)
        else:
            needed.update([unit.block.heading, unit.block.header])
    return {unit for unit in returning if unit.block not in needed}


def _update_my_quotations(tracks: Sequence[Track], texts: dict[Track, str]) -> list[Unit]:
    """Change the sentences that look deleted, but that the user has put into a quotation.

    Return the new units that went into `texts` that way.
    """
    quotations = {}
    for track in tracks:
        if track.mine and not track.base and track.mine.block.kind == QUOTE:
            quotations[track] = track.mine.text
    used = []
    for track in tracks:
        if track.mine or not track.base or not track.new:
            continue
        if track.base.block.kind != PROSE or track.base.key == track.new.key:
            continue
        for quotation, text in quotations.items():
            if _has_whole_sentence(text, track.base.text):
                texts[quotation] = texts[quotation].replace(track.base.text, track.new.text, 1)
                used.append(track.new)
                break
    return used


def _has_whole_sentence(quotation: str, sentence: str) -> bool:
    start_of_sentence = r"(?:^[ \t>]*|[.!?] )"
    pattern = rf"{start_of_sentence}{re.escape(sentence)}(?!\S)"
    return re.search(pattern, quotation, re.MULTILINE) is not None


def _keep_table_headers(texts: dict[Track, str], track_of: dict[Unit, Track]) -> None:
    """Put a table's header back if it would go while a row of the user's stays."""
    for track, text in list(texts.items()):
        if text and track.mine and track.mine.block.header:
            header = track.mine.block.header.units[0]
            if not texts.get(track_of[header]):
                texts[track_of[header]] = header.text


def _is_for_deleted_text(new: Unit, track_of: dict[Unit, Track]) -> bool:
    """Return whether this changes or adds to something that the user deleted."""
    track = track_of[new]
    if track.mine:
        return False
    if track.base:
        return track.base.key != new.key
    if _is_deleted(new.block, track_of) or _is_deleted(new.block.header, track_of):
        return True
    # A section is deleted if its heading is, and the user kept nothing that stands under it.
    heading = new.block.heading
    if not _is_deleted(heading, track_of):
        return False
    section = [unit for unit in track_of if unit.block.heading is heading]
    return not any(track_of[unit].mine for unit in section)


def _is_deleted(block: BodyBlock | None, track_of: dict[Unit, Track]) -> bool:
    """Return whether the base had part of a block of the new text, and the user kept none of it."""
    if block is None:
        return False
    from_base = [track_of[unit] for unit in block.units if track_of[unit].base]
    return bool(from_base) and not any(track.mine for track in from_base)


def _merged_text(track: Track, log: MergeLog) -> str:
    """Return the text that a unit ends up with, or an empty one if it goes."""
    if track.mine is None:
        if track.new and not track.base:
            return track.new.text
        return ""
    if track.base is None:  # The user added it, and the new text may have too.
        if track.new is None or track.new.key == track.mine.key:
            return track.mine.text
        return log.settle(_where(track.mine), track.mine.text, track.new.text)
    if text := _changed_between_my_lines(track.base, track.mine, track.new):
        return text
    if track.new is None:
        return _text_of_dropped(track.base, track.mine, log)
    return _text_of_kept(track.base, track.mine, track.new, log)


def _text_of_dropped(base: Unit, mine: Unit, log: MergeLog) -> str:
    """Return the text of a unit that the new text no longer has."""
    if base.key == mine.key:
        return ""
    if likeness(base, mine) < ALIKE_IN_PLACE:  # Rewritten so far that it is the user's own.
        return mine.text
    return log.settle(_where(mine), mine.text, "")


def _text_of_kept(base: Unit, mine: Unit, new: Unit, log: MergeLog) -> str:
    """Return the text of a unit that all three versions have."""
    if mine.text == base.text:
        return new.text
    if new.key in (base.key, mine.key):
        return mine.text
    if mine.key == base.key:  # The user only formatted it.
        return new.text
    if text := _merged_by_parts(base, mine, new):
        return text
    return log.settle(_where(mine), mine.text, new.text)


def _changed_between_my_lines(base: Unit, mine: Unit, new: Unit | None) -> str:
    """Return the merged text if the user only put lines around a sentence, or else an empty one.

    A line with no full stop runs on into the next sentence, but is no edit of it.
    """
    if mine.block.kind != PROSE or mine.text == base.text:
        return ""
    if new and new.key in (base.key, mine.key):
        return ""
    pattern = rf"(?P<above>.+\n[ \t]*)?{re.escape(base.text)}(?P<below>[ \t]*\n.+)?"
    found = re.fullmatch(pattern, mine.text, re.DOTALL)
    if found is None:
        return ""
    above, below = found.groups(default="")
    if new is None:
        return (above.rstrip() + below).strip()
    return above + new.text + below


def _merged_by_parts(base: Unit, mine: Unit, new: Unit) -> str | None:
    """Return a row merged cell by cell, or a block line by line. None means a conflict."""
    if mine.block.kind in (PROSE, HEADER):
        return None
    if mine.block.kind != ROW:
        return merge_lines(base.text, mine.text, new.text)
    row = merge_parts(cells(base.text), cells(mine.text), cells(new.text), prose_key)
    if not row:
        return None
    return f"| {' | '.join(row)} |"


def _where(unit: Unit) -> str:
    if unit.block.heading is None:
        return "the text"
    title = unit.block.heading.key.lstrip("# ")
    return f'the text under "{title}"'
