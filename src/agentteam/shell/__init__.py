"""The simple commands of a shell script. Nothing is run or expanded.

tree-sitter-bash gives the structure. It is made for editors, and accepts some text that bash reads
another way. So each word is read again from the source, and whatever the two readings disagree on
is listed in `Script.problems`.
"""

import re

from agentteam.shell.grammar import syntax_tree
from agentteam.shell.model import TOO_LARGE, Command, Redirect, Script, Word
from agentteam.shell.reader import Reader

__all__ = ["TOO_LARGE", "Command", "Redirect", "Script", "Word", "parse"]

_MAX_REREADINGS = 4


def parse(text: str) -> Script:
    """The script's simple commands in order, and whatever was not understood."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n")
    # The grammar loses the dash of `python - <<EOF`, but not another letter in its place.
    for_grammar = text
    if "<<" in text:
        for_grammar = re.sub(r"(?<= )-(?= +<<)", "x", text)
    # After a pipeline of three, the grammar can run the next lines into its last command. It is
    # then given the text again, with a `;` where that command ends.
    reader = _read(text, for_grammar)
    for _ in range(_MAX_REREADINGS):
        if reader is None or not reader.missed_ends:
            break
        characters = list(for_grammar)
        for position in reader.missed_ends:
            characters[position] = ";"
        for_grammar = "".join(characters)
        reader = _read(text, for_grammar)
    if reader is None:
        return Script((), (TOO_LARGE,))
    return Script(tuple(reader.commands), tuple(dict.fromkeys(reader.problems)))


def _read(text: str, for_grammar: str) -> Reader | None:
    """The reader once it has walked the syntax tree, or None if the text is too large."""
    root = syntax_tree(for_grammar)
    if root is None:
        return None
    reader = Reader(text)
    if root.has_error:
        reader.problems.append("a syntax error")
    if "$\\\n" in reader.text:
        reader.problems.append("a line break inside an expansion")
    reader.check_gap(0, root.start_byte)
    reader.visit(root, Command(), 0)
    return reader
