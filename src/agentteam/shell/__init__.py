"""The simple commands of a shell script. Nothing is run or expanded.

tree-sitter-bash gives the structure. It is made for editors, and accepts some text that bash reads
another way. So each word is read again from the source, and whatever the two readings disagree on
is listed in `Script.problems`.
"""

from agentteam.shell.grammar import syntax_tree
from agentteam.shell.model import TOO_LARGE, Command, Redirect, Script, Word
from agentteam.shell.reader import Reader

__all__ = ["TOO_LARGE", "Command", "Redirect", "Script", "Word", "parse"]


def parse(text: str) -> Script:
    text = text.removeprefix("\ufeff").replace("\r\n", "\n")
    root = syntax_tree(text)
    if root is None:
        return Script((), (TOO_LARGE,))
    reader = Reader(text)
    if root.has_error:
        reader.problems.append("a syntax error")
    if "$\\\n" in reader.text:
        reader.problems.append("a line break inside an expansion")
    reader.check_gap(0, root.start_byte)
    reader.visit(root, Command(), 0)
    return Script(tuple(reader.commands), tuple(dict.fromkeys(reader.problems)))
