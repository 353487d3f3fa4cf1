"""From the syntax tree to commands, noting where bash may read the text otherwise."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from tree_sitter import Node

from agentteam.shell.model import TOO_LARGE, Command, Redirect, Word
from agentteam.shell.words import make_word, unquote

MAX_DEPTH = 60

_SUBSTITUTIONS = {"command_substitution", "process_substitution"}
_EXPANSIONS = {"simple_expansion", "expansion", "arithmetic_expansion", *_SUBSTITUTIONS}
_WORDS = {
    "word",
    "string",
    "raw_string",
    "ansi_c_string",
    "translated_string",
    "concatenation",
    "number",
    *_EXPANSIONS,
}
_REDIRECTS = {"file_redirect", "heredoc_redirect", "herestring_redirect"}
_SIMPLE = {
    "command",
    "declaration_command",
    "unset_command",
    "variable_assignment",
    "variable_assignments",
}
_BRANCHES = {
    "if_statement",
    "case_statement",
    "for_statement",
    "c_style_for_statement",
    "while_statement",
}


class Reader:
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
            self.problems.append(TOO_LARGE)
        elif kind in _SIMPLE:
            self.simple(
                node, [node] if kind == "variable_assignment" else node.children, place, depth
            )
        elif kind == "redirected_statement":
            self.redirected(node, place, depth)
        elif kind in _REDIRECTS:
            self.simple(node, [node], place, depth)
        elif kind == "test_command" or (
            kind == "compound_statement" and node.children[0].type == "(("
        ):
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
        children = list(node.children)
        while (
            node.type == "list" and children[0].type == "list"
        ):  # A long `a && b && c` is not deep.
            children[:1] = children[0].children
        if node.id in self.trailing:
            self.simple(node, [], place, depth)
        place = self.inside(node, place, depth)
        values = node.children_by_field_name("value") if node.type == "for_statement" else []
        end = node.start_byte
        for child in children:
            self.check_gap(end, child.start_byte)
            end = child.end_byte
            if child.type in ("&&", "||"):
                place = place._replace(
                    after=child.type, conditional=place.conditional or child.type == "||"
                )
            elif child.is_named and child not in values:
                apart = node.type == "pipeline" or self.text.startswith(
                    ("& ", " & ", "&\n", " &\n"), end
                )
                self.visit(
                    child,
                    place._replace(subshells=(*place.subshells, end)) if apart else place,
                    depth + 1,
                )
        self.check_gap(end, node.end_byte)

    def inside(self, node: Node, place: Command, depth: int) -> Command:
        kind = node.type
        if kind == "for_statement" and (variable := node.child_by_field_name("variable")):
            values = tuple(
                self.word([value], place, depth) for value in node.children_by_field_name("value")
            )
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
        self.trailing[last.id] = (
            redirects + self.trailing.pop(node.id, []) + self.trailing.get(last.id, [])
        )
        self.visit(body, place, depth + 1)

    def test(self, node: Node, place: Command, depth: int) -> None:
        """`[ ]`, `[[ ]]` and `(( ))`. The words are the opening bracket and the operands."""
        opening = self.source(node.children[0])
        parts = list(_outermost(node.children, {*_WORDS, "test_operator"}))
        operands = [self.word([part], place, depth) for part in parts]
        self.check_substitutions(node, parts)
        if opening == "[" and re.search(r"[<>|&;(\n]", self.outside(node, parts)):
            self.problems.append("an operator inside `[ ]`")
        self.simple(node, [], place._replace(words=(make_word(opening), *operands)), depth)

    def simple(self, node: Node, parts: Sequence[Node], place: Command, depth: int) -> None:
        words, env, redirects = list(place.words), {}, []
        followers: list[Node] = []
        place = place._replace(words=())
        pieces = [
            piece
            for part in (*parts, *self.trailing.pop(node.id, ()))
            for piece in self.pieces(part, followers)
        ]
        if parts:
            self.check_gap(node.start_byte, parts[0].start_byte)
        operator = ""
        for group in self.groups(pieces, check=bool(parts)):
            kind = group[0].type
            if kind == "heredoc_redirect":
                redirects.append(Redirect("<<", self.here_document(group[0], place, depth)))
            elif _is_operator(group[0]):
                operator = kind.removesuffix("-")
                if kind.endswith("&-"):
                    redirects.append(Redirect(operator, make_word("-")))
                    operator = ""
            elif operator:
                redirects.append(Redirect(operator, self.word(group, place, depth)))
                operator = ""
            elif kind == "variable_assignment" and not words:
                name, _, value = (whole := self.word(group, place, depth)).partition("=")
                env[name] = make_word(value, whole.source.partition("=")[2], whole.expansions)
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
            if part.children[0].type == "file_descriptor" and not self.is_descriptor(
                part.children[0]
            ):
                self.problems.append("unusual spacing")
            yield part
            for index, child in enumerate(part.children):
                if part.field_name_for_child(index) in ("argument", "redirect"):
                    yield from self.pieces(child, followers)
                elif child.is_named and not child.type.startswith(("heredoc_", "file_descriptor")):
                    followers.append(child)
        elif part.type in _REDIRECTS:
            yield from (child for child in part.children if not self.is_descriptor(child))
        elif part.type in ("subshell", "comment", "ERROR"):
            followers.append(part)
        else:
            yield part

    def is_descriptor(self, node: Node) -> bool:
        """The grammar also takes the option in `sort -o2>x` for one."""
        return node.type == "file_descriptor" and not self.source(node).startswith("-")

    def groups(self, pieces: Sequence[Node], *, check: bool) -> list[list[Node]]:
        """The pieces that bash reads as one word: the grammar ends a word at a backslash and line break."""
        groups: list[list[Node]] = []
        for piece in pieces:
            if groups and (last := groups[-1][-1]).end_byte <= piece.start_byte:
                gap = self.text[last.end_byte : piece.start_byte].replace("\\\n", "")
                if not gap and not _is_operator(last) and not _is_operator(piece):
                    groups[-1].append(piece)
                    continue
                if (
                    not gap
                    and _is_operator(piece)
                    and self.source(last).isdecimal()
                    and len(groups[-1]) == 1
                ):
                    groups.pop()  # The descriptor of `0<file`.
                if check and gap.rstrip("0123456789" if _is_operator(piece) else "").strip(" \t"):
                    self.problems.append("unusual spacing")
            groups.append([piece])
        return groups

    def here_document(self, node: Node, place: Command, depth: int) -> Word:
        parts = {child.type: child for child in node.children}
        if not {"heredoc_start", "heredoc_body", "heredoc_end"} <= parts.keys():
            self.problems.append("a here-document without an end")
            return make_word("")
        opening, body, closing = (
            self.source(parts["heredoc_start"]),
            parts["heredoc_body"],
            parts["heredoc_end"],
        )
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
        if opening == last and re.search(
            r"`|\$[(\[]|\\\n", re.sub(r"\\[^\n]", "", self.outside(body, found, start))
        ):
            self.problems.append("a substitution or backslash in a here-document")
        return make_word(
            "".join(f"{line}\n" for line in lines), expansions=[self.source(each) for each in found]
        )

    def expansion(self, node: Node, place: Command, depth: int) -> None:
        found = list(_outermost([node], _SUBSTITUTIONS))
        self.check_substitutions(node, found)
        for substitution in found:
            if self.source(substitution).lstrip("$ ").startswith("`") and re.search(
                r"[\\`]", self.inner(substitution)
            ):
                self.problems.append("nested backquotes")
            if depth > MAX_DEPTH:
                self.problems.append(TOO_LARGE)
            else:
                self.compound(
                    substitution, place._replace(substituted=True, after="", piped=False), depth + 1
                )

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
        word, clear = unquote(self.text, nodes[0].start_byte, nodes[-1].end_byte, known)
        if not clear:
            self.problems.append("unusual quoting")
        return word


def _is_operator(node: Node) -> bool:
    return node.type == "heredoc_redirect" or (
        not node.is_named and node.type.startswith(("<", ">", "&>"))
    )


def _outermost(nodes: Sequence[Node], types: set[str]) -> Iterator[Node]:
    stack = list(reversed(nodes))
    while stack:
        node = stack.pop()
        if node.type in types:
            yield node
        else:
            stack += reversed(node.children)
