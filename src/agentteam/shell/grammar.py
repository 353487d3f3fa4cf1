"""Running tree-sitter-bash, within bounds."""

from functools import cache

from tree_sitter import Language, Node, Parser

MAX_CHARACTERS = 200_000
MAX_NODES = 40_000
MAX_PIPES = 3_000  # An error in a pipeline costs the grammar memory by the square of its length.
# Ordinary letters to bash, which the grammar would take for spaces or for the end of the text.
_CONTROLS_AS_LETTERS = bytes.maketrans(b"\0\r\v\f", b"????")


def syntax_tree(text: str) -> Node | None:
    """The root of the text's syntax tree.

    It is None past a limit, or where the grammar keeps rereading the text, as it does for
    thousands of stray brackets.
    """
    if len(text) > MAX_CHARACTERS or text.count("|") > MAX_PIPES:
        return None
    # One byte for each character, so that the parser's offsets are offsets into the text.
    data = text.encode("ascii", "replace").translate(_CONTROLS_AS_LETTERS) + b"\n"
    reads_left = 2_000 + len(data) // 8

    def read(offset: int, _point: object) -> bytes:
        nonlocal reads_left
        reads_left -= 1
        if reads_left <= 0:
            return b""
        return data[offset : offset + 512]

    root = _parser().parse(read).root_node
    if reads_left <= 0 or root.descendant_count > MAX_NODES:
        return None
    return root


@cache
def _parser() -> Parser:
    # Only the binding is loaded. The package imports importlib.resources, which would take longer
    # than all the rest of a hook.
    from importlib.machinery import PathFinder
    from importlib.util import find_spec, module_from_spec

    package = find_spec("tree_sitter_bash")
    spec = None
    if package:
        spec = PathFinder.find_spec("tree_sitter_bash._binding", package.submodule_search_locations)
    if not spec or not spec.loader:
        raise ModuleNotFoundError("No module named 'tree_sitter_bash._binding'")
    grammar = module_from_spec(spec)
    spec.loader.exec_module(grammar)
    return Parser(Language(grammar.language()))
