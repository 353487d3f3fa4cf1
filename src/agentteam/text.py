"""Putting text from a repository into Markdown or onto a terminal, where it must stay text."""

import re
from collections.abc import Sequence

# Terminal controls, marks that hide or reorder text, and the stand-ins for bytes that were not UTF-8.
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u200e\u200f\u2028-\u202e\u2060-\u2069\ufeff\ud800-\udfff\U000e0000-\U000e007f]"
)


def printable(text: str) -> str:
    """Keep lines and tabs, and replace whatever else could steer a terminal or hide from a reader."""
    return _UNPRINTABLE.sub("\ufffd", text.replace("\r\n", "\n"))


def one_line(text: str) -> str:
    return printable(re.sub(r"\s*[\r\n\t]\s*", " ", text.strip()))


def code(text: str) -> str:
    """A Markdown code span that `text` cannot close."""
    text = one_line(text)
    if "`" not in text:
        return f"`{text}`"
    fence = "`" * (max(map(len, re.findall("`+", text))) + 1)
    return f"{fence} {text} {fence}"


def quoted(text: str) -> str:
    """A quotation inside a paragraph. Its code spans stay; outside them it can open no tag, link or span."""
    parts = re.split(r"(`[^`]+`)", one_line(text))
    parts[::2] = [re.sub(r"([\\`<\[])", r"\\\1", prose) for prose in parts[::2]]
    return '"' + "".join(parts) + '"'


def table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """A Markdown table. It is not padded, so a changed cell changes one line."""
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(
        "| " + " | ".join(one_line(cell).replace("|", "\\|") for cell in line) + " |"
        for line in lines
    )


def listed(items: Sequence[str], conjunction: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`."""
    return (
        f"{', '.join(items[:-1])} {conjunction} {items[-1]}" if len(items) > 1 else "".join(items)
    )


def few(items: Sequence[str], limit: int = 3) -> str:
    """Like `listed`, in at most `limit` parts: `a, b and 7 more`."""
    return listed(
        items if len(items) <= limit else [*items[: limit - 1], f"{len(items) - limit + 1} more"]
    )


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"
