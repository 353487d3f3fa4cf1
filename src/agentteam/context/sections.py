"""The sections of a Markdown file, and replacing some while every other byte stays."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from markdown_it import MarkdownIt

from agentteam.context.line import TITLES
from agentteam.sync.disk import BOM, plain, styled_like


class Section(NamedTuple):
    start: int
    end: int
    """Line numbers from 0. The empty lines before the next heading are not part of it."""
    text: str


def find_sections(text: str) -> dict[str, Section]:
    """Those with one of our titles, at any level and in any letter case. Of two, the later, as drafts go last."""
    lines = plain(text).split("\n")
    tokens = (
        MarkdownIt("commonmark")
        .disable(["inline", "text_join"])
        .parse(plain(text).replace("\r", " "))
    )
    headings = [
        (
            token.map[0],
            token.tag,
            " ".join(re.findall(r"[^\W\d_]+", tokens[number + 1].content)).capitalize(),
        )
        for number, token in enumerate(tokens)
        if token.type == "heading_open" and token.level == 0 and token.map
    ]
    found = {}
    for position, (start, level, title) in enumerate(headings):
        if title in TITLES:
            end = next(
                (line for line, other, _ in headings[position + 1 :] if other <= level), len(lines)
            )
            while not lines[end - 1].strip():
                end -= 1
            found[title] = Section(start, end, "\n".join(lines[start:end]) + "\n")
    return found


def with_sections(text: str, wanted: Mapping[str, str]) -> str:
    """An empty text removes its section. A new section goes last, so that no line of the user's changes its number."""
    model, present = text.removeprefix(BOM), find_sections(text)
    lines = re.findall(r"[^\n]*\n|[^\n]+", model)
    for title, (start, end, old) in sorted(present.items(), key=lambda entry: -entry[1].start):
        if wanted.get(title, old) != old:
            takes_gap = not wanted[title] and start > 0 and not lines[start - 1].strip()
            lines[start - takes_gap : end] = [styled_like(model, wanted[title])]
    result = "".join(lines)
    for section in (
        section for title, section in wanted.items() if section and title not in present
    ):
        ending = plain(result)[-2:]
        gap = (
            ""
            if not result.strip() or ending == "\n\n"
            else "\n"
            if ending.endswith("\n")
            else "\n\n"
        )
        result += styled_like(model, gap + section)
    return BOM * text.startswith(BOM) + result


def items_of(section: str) -> list[str]:
    return re.findall(r"(?m)^- (.+)", section)
