"""Reading one word as bash does."""

import re
from collections.abc import Mapping, Sequence

from agentteam.shell.model import Word

_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "\\": "\\", "'": "'", '"': '"'}
_PIECE = re.compile(
    r"""\\.|\$'(?:[^'\\]|\\.)*'|'[^']*'|\$?"|\$(?:\w+|[-@*#?$!])|[\w./=:,+%-]+|.""",
    re.DOTALL | re.A,
)
_QUOTED_PIECE = re.compile(r"""\\[$`"\\\n]|\$(?:\w+|[-@*#?$!])|[^"$`\\]+|.""", re.DOTALL | re.A)


def make_word(text: str, source: str = "", expansions: Sequence[str] = ()) -> Word:
    word = Word(text)
    word.source, word.expansions = source or text, tuple(expansions)
    return word


def unquote(text: str, start: int, end: int, known: Mapping[int, int]) -> tuple[Word, bool]:
    """Read a word as bash does, and say whether it was all clear. `known` maps where expansions start to their ends."""
    value, expansions = [], []
    bare: list[str] = []
    quoted = splits = False
    position = start
    while position < min(end, len(text)):
        match = (_QUOTED_PIECE if quoted else _PIECE).match(text, position, end)
        piece = text[position : known[position]] if position in known else match[0] if match else ""
        if position in known or re.match(r"""\$[^'"]""", piece):
            expansions.append(piece)
            splits = splits or not quoted
            value.append(piece)
        elif piece in ('"', '$"'):
            quoted = not quoted
        elif len(piece) > 1 and piece[0] == "\\":
            value.append(piece[1].strip("\n"))
        elif not quoted and len(piece) > 1 and piece[-1] == "'":
            value.append(_single_quoted(piece, bare))
        else:
            value.append(piece)
            hidden = piece == "`" or text.startswith(("$(", "${", "$["), position)
            bare.append("`" if hidden else "" if quoted else piece)
        position += len(piece) or 1
    word, unquoted = make_word("".join(value), text[start:end], expansions), "".join(bare)
    word.splits, word.globs = splits, _globs(unquoted)
    is_array = re.match(r"\w+\+?=\(", word.source)
    return word, not quoted and not re.search(
        r"[`'<>;&|]" if is_array else r"[`'<>;&|() \t\n]", unquoted
    )


def _single_quoted(piece: str, bare: list[str]) -> str:
    if piece[0] == "'":
        return piece[1:-1]
    if not set(re.findall(r"\\(.)", piece, re.DOTALL)) <= _ESCAPES.keys():
        bare.append("'")  # Such as `$'\x2d'`, which we leave undecoded: the word is not clear.
    return re.sub(r"\\(.)", lambda match: _ESCAPES.get(match[1], match[0]), piece[2:-1])


def _globs(unquoted: str) -> bool:
    in_braces = unquoted.partition("{")[2].rpartition("}")[0]
    return (
        "*" in unquoted
        or "?" in unquoted
        or "]" in unquoted.partition("[")[2]
        or "," in in_braces
        or ".." in in_braces
    )
