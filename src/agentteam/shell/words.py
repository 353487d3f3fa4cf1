"""Reading one word as bash does."""

import re
from collections.abc import Mapping, Sequence

from agentteam.shell.model import Word

_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "\\": "\\", "'": "'", '"': '"'}
_VARIABLE = r"\$(?:\w+|[-@*#?$!])"
# An escape, a string in single quotes, a double quote, a variable, plain text, or one character.
_PIECE = re.compile(
    rf"""\\.|\$'(?:[^'\\]|\\.)*'|'[^']*'|\$?"|{_VARIABLE}|[\w./=:,+%-]+|.""", re.DOTALL | re.ASCII
)
# Between double quotes: an escape, a variable, plain text, or one character.
_QUOTED_PIECE = re.compile(rf"""\\[$`"\\\n]|{_VARIABLE}|[^"$`\\]+|.""", re.DOTALL | re.ASCII)
_STARTS_EXPANSION = re.compile(r"""\$[^'"]""")
_ESCAPE = re.compile(r"\\(.)", re.DOTALL)
_ARRAY_ASSIGNMENT = re.compile(r"\w+\+?=\(")
# Unquoted, these would have ended the word or meant more to bash than the grammar saw.
_SPECIAL = set("`'<>;&|")
_SPECIAL_OUTSIDE_ARRAYS = set("() \t\n")


def make_word(text: str, source: str = "", expansions: Sequence[str] = ()) -> Word:
    word = Word(text)
    word.source = source or text
    word.expansions = tuple(expansions)
    return word


def unquote(
    text: str, start: int, end: int, expansion_ends: Mapping[int, int]
) -> tuple[Word, bool]:
    """The word between two offsets as bash reads it, and whether all of it was clear.

    `expansion_ends` maps the start of each expansion that the grammar found to its end.
    """
    value = []
    expansions = []
    unquoted = []
    in_quotes = False
    splits = False
    is_clear = True
    position = start
    while position < min(end, len(text)):
        if position in expansion_ends:
            piece = text[position : expansion_ends[position]]
        else:
            piece = _next_piece(text, position, end, in_quotes)
        if position in expansion_ends or _STARTS_EXPANSION.match(piece):
            value.append(piece)
            expansions.append(piece)
            splits = splits or not in_quotes
        elif piece in ('"', '$"'):
            in_quotes = not in_quotes
        elif len(piece) > 1 and piece[0] == "\\":
            if piece[1] != "\n":  # After a backslash, a line break only joins two lines.
                value.append(piece[1])
        elif len(piece) > 1 and piece[-1] == "'" and not in_quotes:
            content, is_decoded = _single_quoted(piece)
            value.append(content)
            is_clear = is_clear and is_decoded
        else:
            value.append(piece)
            if piece == "`" or text.startswith(("$(", "${", "$["), position):
                is_clear = False  # The grammar has missed an expansion.
            elif not in_quotes:
                unquoted.append(piece)
        position += max(len(piece), 1)
    word = make_word("".join(value), text[start:end], expansions)
    word.splits = splits
    word.globs = _globs("".join(unquoted))
    return word, is_clear and not in_quotes and not _has_special(word, "".join(unquoted))


def _next_piece(text: str, position: int, end: int, in_quotes: bool) -> str:
    pattern = _QUOTED_PIECE if in_quotes else _PIECE
    match = pattern.match(text, position, end)
    return match[0] if match else ""


def _single_quoted(piece: str) -> tuple[str, bool]:
    """The text of `'...'` or `$'...'`, and whether all its escapes are ones that we decode."""
    if piece.startswith("'"):
        return piece[1:-1], True
    content = _ESCAPE.sub(lambda escape: _ESCAPES.get(escape[1], escape[0]), piece[2:-1])
    return content, all(letter in _ESCAPES for letter in _ESCAPE.findall(piece))


def _has_special(word: Word, unquoted: str) -> bool:
    """Whether a word's unquoted characters hold one that bash would take for syntax."""
    if _SPECIAL.intersection(unquoted):
        return True
    if _ARRAY_ASSIGNMENT.match(word.source):
        return False
    return bool(_SPECIAL_OUTSIDE_ARRAYS.intersection(unquoted))


def _globs(unquoted: str) -> bool:
    """Whether a word's unquoted characters hold a wildcard or braces that bash would expand."""
    if "*" in unquoted or "?" in unquoted:
        return True
    after_bracket = unquoted.partition("[")[2]
    in_braces = unquoted.partition("{")[2].rpartition("}")[0]
    return "]" in after_bracket or "," in in_braces or ".." in in_braces
