"""The simple commands of a shell script. Nothing is run or expanded.

tree-sitter-bash gives the structure. It is made for editors and accepts some text that bash reads another way, so each
word is read again from the source, and whatever the two readings disagree on is listed in `Script.problems`.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from tree_sitter import Language, Node, Parser

MAX_CHARACTERS = 200_000
MAX_DEPTH = 60


class Word(str):
    """A word without its quotes. Expansions stay as they were written: `"$HOME"/x` is `$HOME/x`."""

    source = ""
    expansions: tuple[str, ...] = ()
    """Each variable, substitution and calculation in it, as written."""
    splits = False
    """One of them is unquoted, so it may become several words."""
    globs = False
    """It holds an unquoted `*`, `?`, `[a]` or `{a,b}`."""

    @property
    def literal(self) -> bool:
        return not self.expansions and not self.globs


class Redirect(NamedTuple):
    operator: str
    target: Word
    """A file, a descriptor, or the text of a here-document or here-string."""

    @property
    def writes(self) -> bool:
        """Whether the target is opened for writing. `2>&1` opens nothing."""
        return ">" in self.operator and not re.fullmatch(r">&(\d+-?|-)", self.operator + self.target)


class Command(NamedTuple):
    """`words` is empty for bare assignments, and for the redirects of a whole group or loop."""

    words: tuple[Word, ...] = ()
    env: Mapping[str, Word] = {}
    redirects: tuple[Redirect, ...] = ()
    line: int = 1
    text: str = ""
    """As written, with its assignments and without the redirects that follow it."""
    after: str = ""
    """`&&` or `||`, where one joins it to what came before."""
    conditional: bool = False
    """In an `if`, a `case` or a loop, or after `||`. What follows `&&` is the ordinary course and does not count."""
    function: str = ""
    """The function whose body holds it."""
    piped: bool = False
    """Any part of a pipeline."""
    substituted: bool = False
    """In `$(...)`, backquotes or `<(...)`. It comes before the command that uses its output."""
    subshells: tuple[int, ...] = ()
    """The subshells around it, outermost first. A `cd` reaches the later commands whose own tuple starts with it."""
    loops: Mapping[str, tuple[Word, ...]] = {}
    """The values of each `for` variable around it."""


class Script(NamedTuple):
    commands: tuple[Command, ...]
    problems: tuple[str, ...] = ()
    """What was not understood. The commands are then a best effort."""

    @property
    def understood(self) -> bool:
        return not self.problems


def parse(text: str) -> Script:
    if len(text) > MAX_CHARACTERS:
        return Script((), (f"more than {MAX_CHARACTERS:,} characters",))
    reader = _Reader(text.removeprefix("\ufeff").replace("\r\n", "\n"))
    # One byte for each character, so that the parser's offsets are offsets into the text.
    root = _parser().parse(reader.text.encode("ascii", "replace").translate(_PLAIN) + b"\n").root_node
    if root.has_error:
        reader.problems.append("a syntax error")
    reader.check_gap(0, root.start_byte)
    reader.visit(root, Command(), 0)
    return Script(tuple(reader.commands), tuple(dict.fromkeys(reader.problems)))


@cache
def _parser() -> Parser:
    # The grammar's package imports importlib.resources, which takes longer than all the rest of a hook.
    from importlib.machinery import PathFinder
    from importlib.util import find_spec, module_from_spec

    package = find_spec("tree_sitter_bash")
    spec = package and PathFinder.find_spec("tree_sitter_bash._binding", package.submodule_search_locations)
    if not spec or not spec.loader:
        raise ModuleNotFoundError("No module named 'tree_sitter_bash._binding'")
    grammar = module_from_spec(spec)
    spec.loader.exec_module(grammar)
    return Parser(Language(grammar.language()))


# Ordinary letters to bash, which the grammar would take for spaces or for the end of the text.
_PLAIN = bytes.maketrans(b"\0\r\v\f", b"????")
_SUBSTITUTIONS = {"command_substitution", "process_substitution"}
_EXPANSIONS = {"simple_expansion", "expansion", "arithmetic_expansion", *_SUBSTITUTIONS}
_WORDS = {"word", "string", "raw_string", "ansi_c_string", "translated_string", "concatenation", "number", *_EXPANSIONS}
_REDIRECTS = {"file_redirect", "heredoc_redirect", "herestring_redirect"}
_SIMPLE = {"command", "declaration_command", "unset_command", "variable_assignment", "variable_assignments"}
_BRANCHES = {"if_statement", "case_statement", "for_statement", "c_style_for_statement", "while_statement"}
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "\\": "\\", "'": "'", '"': '"'}


def _word(text: str, source: str = "", expansions: Sequence[str] = ()) -> Word:
    word = Word(text)
    word.source, word.expansions = source or text, tuple(expansions)
    return word


def _outermost(nodes: Sequence[Node], types: set[str]) -> Iterator[Node]:
    stack = list(reversed(nodes))
    while stack:
        node = stack.pop()
        if node.type in types:
            yield node
        else:
            stack += reversed(node.children)


class _Reader:
    """Walks the tree. `place` is a command without words: it carries what surrounds the node."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.commands: list[Command] = []
        self.problems: list[str] = []
        self.line_ends = [match.start() for match in re.finditer("\n", text)]
        # The grammar hangs the redirect of `a && b > f` on the whole list. These wait for `b`, by its id.
        self.trailing: dict[int, list[Node]] = {}

    def source(self, node: Node) -> str:
        return self.text[node.start_byte : node.end_byte]

    def check_gap(self, start: int, end: int, blank: str = " \t\n") -> None:
        if self.text[start:end].replace("\\\n", "").strip(blank):
            self.problems.append("unusual spacing")

    def visit(self, node: Node, place: Command, depth: int) -> None:
        kind = node.type
        if depth > MAX_DEPTH:
            self.problems.append(f"more than {MAX_DEPTH} levels of nesting")
        elif kind in _SIMPLE:
            self.simple(node, [node] if kind == "variable_assignment" else node.children, place, depth)
        elif kind == "redirected_statement":
            self.redirected(node, place, depth)
        elif kind in _REDIRECTS:
            self.simple(node, [node], place, depth)
        elif kind == "test_command" or (kind == "compound_statement" and node.children[0].type == "(("):
            self.test(node, place, depth)
        elif kind in _WORDS:
            self.word([node], place, depth)
        elif kind == "comment":
            before = self.text[max(node.start_byte - 2, 0) : node.start_byte]
            if before[-1:] not in " \t\n;&|(" or before[:-1] == "\\":
                self.problems.append("a `#` that may not start a comment")
        elif node.child_count:
            self.compound(node, place, depth)
        else:
            self.check_substitutions(node, [])

    def compound(self, node: Node, place: Command, depth: int) -> None:
        children = node.children
        while node.type == "list" and children[0].type == "list":  # A long `a && b && c` is not deep.
            children = children[0].children + children[1:]
        if node.id in self.trailing:
            self.simple(node, [], place, depth)
        place = self.inside(node, place, depth)
        values = node.children_by_field_name("value") if node.type == "for_statement" else []
        end = node.start_byte
        for child in children:
            self.check_gap(end, child.start_byte)
            end = child.end_byte
            if child.type in ("&&", "||"):
                place = place._replace(after=child.type, conditional=place.conditional or child.type == "||")
            elif child.is_named and child not in values:
                apart = node.type == "pipeline" or self.text.startswith(("& ", " & ", "&\n", " &\n"), end)
                self.visit(child, place._replace(subshells=(*place.subshells, end)) if apart else place, depth + 1)
        self.check_gap(end, node.end_byte)

    def inside(self, node: Node, place: Command, depth: int) -> Command:
        kind = node.type
        if kind == "for_statement" and (variable := node.child_by_field_name("variable")):
            values = tuple(self.word([value], place, depth) for value in node.children_by_field_name("value"))
            place = place._replace(loops={**place.loops, self.source(variable): values})
        if kind in _BRANCHES:
            return place._replace(conditional=True, after="")
        if kind == "function_definition" and (name := node.child_by_field_name("name")):
            return place._replace(function=self.source(name), after="")
        if kind == "subshell" or kind in _SUBSTITUTIONS:
            return place._replace(subshells=(*place.subshells, node.start_byte))
        return place._replace(piped=True) if kind == "pipeline" else place

    def redirected(self, node: Node, place: Command, depth: int) -> None:
        body = node.child_by_field_name("body")
        redirects = [child for child in node.children if child != body]
        if body is None:
            self.simple(node, redirects, place, depth)
            return
        last = body
        while last.type in ("list", "pipeline", "negated_command", "redirected_statement"):
            last = last.children[0 if last.type == "redirected_statement" else -1]
        self.trailing[last.id] = redirects + self.trailing.pop(node.id, []) + self.trailing.get(last.id, [])
        self.visit(body, place, depth + 1)

    def test(self, node: Node, place: Command, depth: int) -> None:
        """`[ ]`, `[[ ]]` and `(( ))`. The words are the opening bracket and the operands."""
        opening = self.source(node.children[0])
        parts = list(_outermost(node.children, {*_WORDS, "test_operator"}))
        operands = [self.word([part], place, depth) for part in parts]
        self.check_substitutions(node, parts)
        if opening == "[" and re.search(r"[<>|&;(\n]", self.outside(node, parts)):
            self.problems.append("an operator inside `[ ]`")
        self.simple(node, [], place._replace(words=(_word(opening), *operands)), depth)

    def simple(self, node: Node, parts: Sequence[Node], place: Command, depth: int) -> None:
        words, env, redirects = list(place.words), {}, []
        followers: list[Node] = []
        place = place._replace(words=())
        pieces = [piece for part in (*parts, *self.trailing.pop(node.id, ())) for piece in self.pieces(part, followers)]
        operator = ""
        for group in self.groups(pieces, check=bool(parts)):
            kind = group[0].type
            if kind == "heredoc_redirect":
                redirects.append(Redirect("<<", self.here_document(group[0], place, depth)))
            elif _is_operator(group[0]):
                operator = kind.removesuffix("-")
                if kind.endswith("&-"):
                    redirects.append(Redirect(operator, _word("-")))
                    operator = ""
            elif operator:
                redirects.append(Redirect(operator, self.word(group, place, depth)))
                operator = ""
            elif kind == "variable_assignment" and not words:
                name, _, value = (whole := self.word(group, place, depth)).partition("=")
                env[name] = _word(value, whole.source.partition("=")[2], whole.expansions)
            else:
                words.append(self.word(group, place, depth))
        if words or env or redirects:
            line = bisect_left(self.line_ends, node.start_byte) + 1
            found = place._replace(words=tuple(words), env=env, redirects=tuple(redirects))
            self.commands.append(found._replace(line=line, text=self.source(node)))
        for follower in followers:
            self.visit(follower, place, depth + 1)

    def pieces(self, part: Node, followers: list[Node]) -> Iterator[Node]:
        """Words and redirect operators in order. The grammar files what follows a redirect under that redirect."""
        if part.type == "heredoc_redirect":
            yield part
            for index, child in enumerate(part.children):
                if part.field_name_for_child(index) in ("argument", "redirect"):
                    yield from self.pieces(child, followers)
                elif child.is_named and not child.type.startswith(("heredoc_", "file_descriptor")):
                    followers.append(child)
        elif part.type in _REDIRECTS:
            yield from (child for child in part.children if child.type != "file_descriptor")
        elif part.type in ("subshell", "comment", "ERROR"):
            followers.append(part)
        else:
            yield part

    def groups(self, pieces: Sequence[Node], *, check: bool) -> list[list[Node]]:
        """The pieces that bash reads as one word: the grammar ends a word at a backslash and line break."""
        groups: list[list[Node]] = []
        for piece in pieces:
            if groups and (last := groups[-1][-1]).end_byte <= piece.start_byte:
                gap = self.text[last.end_byte : piece.start_byte].replace("\\\n", "")
                if not gap and not _is_operator(last) and not _is_operator(piece):
                    groups[-1].append(piece)
                    continue
                if not gap and _is_operator(piece) and self.source(last).isdecimal() and len(groups[-1]) == 1:
                    groups.pop()  # The descriptor of `0<file`.
                if check and gap.rstrip("0123456789" if _is_operator(piece) else "").strip(" \t"):
                    self.problems.append("unusual spacing")
            groups.append([piece])
        return groups

    def here_document(self, node: Node, place: Command, depth: int) -> Word:
        parts = {child.type: child for child in node.children}
        if not {"heredoc_start", "heredoc_body", "heredoc_end"} <= parts.keys():
            self.problems.append("a here-document without an end")
            return _word("")
        opening, body, closing = self.source(parts["heredoc_start"]), parts["heredoc_body"], parts["heredoc_end"]
        start = self.text.find("\n", parts["heredoc_start"].end_byte) + 1
        *lines, last = self.text[start : closing.end_byte].split("\n")
        if "<<-" in parts:
            lines, last = [line.lstrip("\t") for line in lines], last.lstrip("\t")
        name = re.fullmatch(r"""(['"]?)([\w.-]+)\1|\\([\w.-]+)""", opening, re.ASCII)
        ends = name and last == (name[2] or name[3]) and self.text[closing.end_byte :][:1] in "\n"
        if not ends or last in lines:
            self.problems.append("a here-document whose end is unclear")
        found = [] if opening != last else list(_outermost([body], _EXPANSIONS))
        for expansion in found:
            self.expansion(expansion, place, depth)
        if opening == last and re.search(r"`|\$[(\[]|\\\n", re.sub(r"\\[^\n]", "", self.outside(body, found, start))):
            self.problems.append("a substitution or backslash in a here-document")
        return _word("".join(f"{line}\n" for line in lines), expansions=[self.source(each) for each in found])

    def expansion(self, node: Node, place: Command, depth: int) -> None:
        found = list(_outermost([node], _SUBSTITUTIONS))
        self.check_substitutions(node, found)
        for substitution in found:
            if self.source(substitution).lstrip("$ ").startswith("`") and re.search(r"[\\`]", self.inner(substitution)):
                self.problems.append("nested backquotes")
            if depth > MAX_DEPTH:
                self.problems.append(f"more than {MAX_DEPTH} levels of nesting")
            else:
                self.compound(substitution, place._replace(substituted=True, after="", piped=False), depth + 1)

    def inner(self, substitution: Node) -> str:
        return self.source(substitution).lstrip("$ ")[1:-1]

    def outside(self, node: Node, parts: Sequence[Node], start: int | None = None) -> str:
        """The text of `node` without that of `parts`."""
        starts = [node.start_byte if start is None else start, *(part.end_byte for part in parts)]
        ends = [*(part.start_byte for part in parts), node.end_byte]
        return " ".join(self.text[a:b] for a, b in zip(starts, ends, strict=True))

    def check_substitutions(self, node: Node, known: Sequence[Node]) -> None:
        if re.search(r"`|\$\((?!\()|[<>]\(", self.outside(node, known)):
            self.problems.append("a substitution inside an expansion")

    def word(self, nodes: Sequence[Node], place: Command, depth: int) -> Word:
        known = {}
        for node in _outermost(nodes, _EXPANSIONS):
            # In quotes, the grammar counts the spaces before an expansion as part of it.
            known[node.end_byte - len(self.source(node).lstrip())] = node.end_byte
            self.expansion(node, place, depth)
        word, clear = _unquote(self.text, nodes[0].start_byte, nodes[-1].end_byte, known)
        if not clear:
            self.problems.append("unusual quoting")
        return word


def _is_operator(node: Node) -> bool:
    return node.type == "heredoc_redirect" or (not node.is_named and node.type.startswith(("<", ">", "&>")))


_PIECE = re.compile(r"""\\.|\$'(?:[^'\\]|\\.)*'|'[^']*'|\$?"|\$(?:\w+|[-@*#?$!])|[\w./=:,+%-]+|.""", re.DOTALL | re.A)
_QUOTED_PIECE = re.compile(r"""\\[$`"\\\n]|\$(?:\w+|[-@*#?$!])|[^"$`\\]+|.""", re.DOTALL | re.A)


def _unquote(text: str, start: int, end: int, known: Mapping[int, int]) -> tuple[Word, bool]:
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
            hidden = piece == "`" or text.startswith(("$(", "${", "$[", "$\\\n"), position)
            bare.append("`" if hidden else "" if quoted else piece)
        position += len(piece) or 1
    word, unquoted = _word("".join(value), text[start:end], expansions), "".join(bare)
    word.splits, word.globs = splits, _globs(unquoted)
    is_array = re.match(r"\w+\+?=\(", word.source)
    return word, not quoted and not re.search(r"[`'<>;&|]" if is_array else r"[`'<>;&|() \t\n]", unquoted)


def _single_quoted(piece: str, bare: list[str]) -> str:
    if piece[0] == "'":
        return piece[1:-1]
    if not set(re.findall(r"\\(.)", piece, re.DOTALL)) <= _ESCAPES.keys():
        bare.append("'")  # Such as `$'\x2d'`, which we leave undecoded: the word is not clear.
    return re.sub(r"\\(.)", lambda match: _ESCAPES.get(match[1], match[0]), piece[2:-1])


def _globs(unquoted: str) -> bool:
    in_braces = unquoted.partition("{")[2].rpartition("}")[0]
    return (
        "*" in unquoted or "?" in unquoted or "]" in unquoted.partition("[")[2] or "," in in_braces or ".." in in_braces
    )
