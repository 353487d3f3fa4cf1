"""The sections of a Markdown file, and replacing some while every other byte stays."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from agentteam import markdown
from agentteam.context.line import TITLES
from agentteam.sync.disk import BOM, plain, styled_like

_LETTERS = re.compile(r"[^\W\d_]+")
_LINE_WITH_ENDING = re.compile(r"[^\n]*\n|[^\n]+")


class Section(NamedTuple):
    start: int
    end: int
    """Line numbers from 0. The empty lines before the next heading are not part of it."""
    text: str


def find_sections(text: str) -> dict[str, Section]:
    """Return the sections that have one of our titles, at any level and in any letter case.

    Of two with one title, it is the later, as a draft goes last.
    """
    lines = plain(text).split("\n")
    headings = []
    for block in markdown.blocks(text):
        if block.kind is markdown.Kind.HEADING and not block.list_depth and not block.is_quoted:
            headings.append(block)
    found = {}
    for position, heading in enumerate(headings):
        # People number their headings, and add emphasis or emoji.
        title = " ".join(_LETTERS.findall(heading.text)).capitalize()
        if title not in TITLES:
            continue
        end = len(lines)
        for later in headings[position + 1 :]:
            if later.level <= heading.level:
                end = later.start
                break
        while not lines[end - 1].strip():
            end -= 1
        found[title] = Section(heading.start, end, "\n".join(lines[heading.start : end]) + "\n")
    return found


def with_sections(text: str, wanted: Mapping[str, str]) -> str:
    """Return `text` with the wanted text for each title. An empty text removes its section."""
    original = text.removeprefix(BOM)
    present = find_sections(text)
    lines = _LINE_WITH_ENDING.findall(original)
    # From the bottom up, so that the line numbers of the others still hold.
    for title in sorted(present, key=lambda title: present[title].start, reverse=True):
        start, end, old_text = present[title]
        if title not in wanted or wanted[title] == old_text:
            continue
        if not wanted[title] and start > 0 and not lines[start - 1].strip():
            start -= 1  # The empty line above a section goes with it.
        lines[start:end] = [styled_like(original, wanted[title])]

    # A new section goes last, so that no line of the user's changes its number.
    result = "".join(lines)
    for title, section in wanted.items():
        if section and title not in present:
            result += styled_like(original, _gap_after(plain(result)) + section)
    if text.startswith(BOM):
        return BOM + result
    return result


def _gap_after(text: str) -> str:
    """Return the line breaks that leave one empty line between `text` and a heading."""
    if not text.strip() or text.endswith("\n\n"):
        return ""
    if text.endswith("\n"):
        return "\n"
    return "\n\n"


def items_of(section: str) -> list[str]:
    """Return the text of each list item of a drafted section."""
    return [block.text for block in markdown.blocks(section) if block.starts_item]
