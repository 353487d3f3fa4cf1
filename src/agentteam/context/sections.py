"""The sections of a Markdown file, and replacing some while every other byte stays."""

import re
from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

from agentteam import markdown
from agentteam.context.line import TITLES
from agentteam.sync.disk import BOM, plain, styled_like

# An item is a drafted line if the two share this much of their words.
_MIN_SHARED_WORDS = 0.8
_LETTERS = re.compile(r"[^\W\d_]+")
_LINE_WITH_ENDING = re.compile(r"[^\n]*\n|[^\n]+")


class Section(NamedTuple):
    start: int
    end: int
    """Line numbers from 0. The empty lines before the next heading are not part of it."""
    text: str


def find_sections(text: str, drafted: str = "") -> dict[str, Section]:
    """Return the sections that have one of our titles, at any level and in any letter case.

    If two have the same title, the later one counts, since a draft goes last. A section of the
    `drafted` text is also found under a heading that someone has renamed.
    """
    lines = plain(text).split("\n")
    headings = []
    for block in markdown.blocks(text):
        if (
            block.kind is markdown.BlockKind.HEADING
            and not block.list_depth
            and not block.is_quoted
        ):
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
        found[title] = _section(lines, heading.start, end)

    if drafted:
        for title, section in find_sections(drafted).items():
            if title not in found and (renamed := _renamed(section, lines, headings, found)):
                found[title] = renamed
    return found


def _section(lines: list[str], start: int, end: int) -> Section:
    while not lines[end - 1].strip():
        end -= 1
    return Section(start, end, "\n".join(lines[start:end]) + "\n")


def _renamed(
    drafted: Section, lines: list[str], headings: list[markdown.Block], found: Mapping[str, Section]
) -> Section | None:
    """Return the section that holds the most drafted lines, of those that are not `found` yet."""
    drafted_items = items_of(drafted.text)
    best = None
    most = 0
    for start, end in pairwise([*(heading.start for heading in headings), len(lines)]):
        if any(taken.start <= start < taken.end for taken in found.values()):
            continue
        section = _section(lines, start, end)
        held = 0
        for item in items_of(section.text):
            if any(_are_alike(item, line) for line in drafted_items):
                held += 1
        if held > most:
            best = section
            most = held
    return best


def _are_alike(one: str, other: str) -> bool:
    words = set(re.findall(r"\w+", one))
    other_words = set(re.findall(r"\w+", other))
    average_length = (len(words) + len(other_words)) / 2
    return len(words & other_words) >= _MIN_SHARED_WORDS * average_length


def with_sections(text: str, wanted: Mapping[str, str], drafted: str = "") -> str:
    """Return `text` with the wanted text for each title. An empty text removes its section."""
    original = text.removeprefix(BOM)
    present = find_sections(text, drafted)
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
