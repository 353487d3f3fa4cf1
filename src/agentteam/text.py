"""Putting text from a repository into Markdown or onto a terminal, where it must stay text."""

import re
from collections.abc import Sequence

_UNPRINTABLE = re.compile(
    "["
    "\x00-\x08\x0b-\x1f\x7f-\x9f"  # Terminal controls, but for tab and newline.
    "\u200b\u2060-\u2065\ufeff"  # Characters without width.
    "\u200e\u200f\u202a-\u202e\u2066-\u2069"  # Marks that change the direction of text.
    "\u2028\u2029"  # Line and paragraph separators.
    "\ud800-\udfff"  # Python's stand-ins for bytes that were not UTF-8.
    "\U000e0000-\U000e007f"  # Tag characters, which a model reads and a person cannot see.
    "]"
)
# A line break or a tab, with the white space around it.
_LINE_BREAK = re.compile(r"\s*[\r\n\t]\s*")
_BACKTICKS = re.compile("`+")
# Either a whole code span, or one character that could open a span, a tag, a link, an escape or
# emphasis. An underscore inside a word opens nothing.
_CODE_SPAN_OR_MARKUP = re.compile(r"(?P<span>`[^`]+`)|[\\`<\[*]|(?<![^\W_])_|_(?![^\W_])")


def printable(text: str) -> str:
    """Return the text with U+FFFD for whatever could steer a terminal or hide from a reader."""
    return _UNPRINTABLE.sub("\ufffd", text.replace("\r\n", "\n"))


def one_line(text: str) -> str:
    """Return the text as one printable line."""
    return printable(_LINE_BREAK.sub(" ", text.strip()))


def code(text: str) -> str:
    """Return a Markdown code span that `text` cannot close."""
    text = one_line(text)
    if "`" not in text:
        return f"`{text}`"
    longest_run = max(_BACKTICKS.findall(text), key=len)
    fence = longest_run + "`"
    return f"{fence} {text} {fence}"


def quoted(text: str) -> str:
    """Return a quotation for a Markdown paragraph. Its code spans stay; other markup is escaped."""
    escaped = _CODE_SPAN_OR_MARKUP.sub(_escape_unless_code_span, one_line(text))
    return f'"{escaped}"'


def _escape_unless_code_span(match: re.Match[str]) -> str:
    if match["span"]:
        return match["span"]
    return "\\" + match[0]


def table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """Return a Markdown table. It is not padded, so a changed cell changes one line."""
    rule = ["---"] * len(header)
    lines = []
    for row in [header, rule, *rows]:
        cells = [one_line(cell).replace("|", "\\|") for cell in row]
        lines.append("| " + " | ".join(cells) + " |")
    return "\n".join(lines)


def committed_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """Return a table for a file that users commit. Prettier would pad it, and is told not to."""
    return f"<!-- prettier-ignore -->\n{table(header, rows)}"


def listed(items: Sequence[str], conjunction: str = "and") -> str:
    """Return the items as in a sentence: `a`, `a and b`, or `a, b and c`."""
    if not items:
        return ""
    *others, last = items
    if not others:
        return last
    return f"{', '.join(others)} {conjunction} {last}"


def few(items: Sequence[str], limit: int = 3) -> str:
    """Return the items as `listed` does, in at most `limit` parts: `a, b and 7 more`."""
    if len(items) <= limit:
        return listed(items)
    shown = items[: limit - 1]
    return listed([*shown, f"{len(items) - len(shown)} more"])


def counted(number: int, noun: str) -> str:
    """Return words such as `1 file` or `2,000 files`."""
    if number == 1:
        return f"1 {noun}"
    return f"{number:,} {noun}s"


def line_with(wanted: str, text: str) -> int | None:
    """Return the number of the line on which `wanted` first starts, or None if it is not there."""
    position = text.find(wanted)
    if position < 0:
        return None
    return text.count("\n", 0, position) + 1
